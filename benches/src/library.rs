//! Every operation of the library, on one thread.

use ptx_instructions::analysis::{ControlFlow, Globals, Liveness, Names, requires};
use ptx_instructions::{AsOperation, Edits, Instruction, InstructionSet, Module, Operation, json, lexer};

use crate::inputs::{Class, bytes};
use crate::timing::{figure, speed, time};
use crate::{Result, heading, row};

struct Prepared<'a> {
    text: &'a str,
    module: Module,
    json: String,
}

type Job = fn(&Prepared<'_>) -> usize;

const OPERATIONS: [(&str, Job); 16] = [
    ("lex", |input| lexer::tokenize(input.text).count()),
    ("`parse`", |input| ptx_instructions::parse(input.text).map_or(0, |module| module.items.len())),
    ("`parse_recovering`", |input| ptx_instructions::parse_recovering(input.text).1.len()),
    ("`Display`", |input| input.module.to_string().len()),
    ("`format`, with its parse", |input| ptx_instructions::format(input.text).map_or(0, |text| text.len())),
    ("`check_source`, with its parse", |input| ptx_instructions::check_source(input.text).len()),
    ("visit every operand", |input| {
        input.module.instructions().map(|instruction| instruction.operands().count()).sum()
    }),
    ("match on `operation()`", |input| {
        input
            .module
            .instructions()
            .filter(|each| matches!(each.operation(), Operation::Ld(_) | Operation::Add(_)))
            .count()
    }),
    ("edit each global access, write back", edit),
    ("to JSON", |input| json::to_string(&input.module).len()),
    ("from JSON", |input| json::from_slice::<Instruction>(&input.json).map_or(0, |module| module.items.len())),
    ("names, reads and writes, by number", numbered_registers),
    ("names, reads and writes, by reference", registers),
    ("control flow", |input| input.module.functions().map(|function| ControlFlow::of(function).blocks.len()).sum()),
    ("control flow and liveness", |input| {
        input.module.functions().map(|function| Liveness::of(&ControlFlow::of(function)).peak()).sum()
    }),
    ("`requires`", |input| size_of_val(&std::hint::black_box(requires(&input.module)))),
];

fn edit(input: &Prepared<'_>) -> usize {
    let mut edits = Edits::new(input.text);
    for instruction in input.module.instructions() {
        if instruction
            .memory_access()
            .is_some_and(|access| access.space == Some(ptx_instructions::tree::StateSpace::Global))
        {
            edits.insert_before(&instruction, "brkpt;");
        }
    }
    edits.apply().map_or(0, |text| text.len())
}

fn numbered_registers(input: &Prepared<'_>) -> usize {
    let mut count = 0;
    for body in Globals::of(&input.module).bodies() {
        count += body.instructions().map(|id| body.reads(id).chain(body.writes(id)).count()).sum::<usize>();
    }
    count
}

fn registers(input: &Prepared<'_>) -> usize {
    let names = Names::of(&input.module);
    input.module.instructions().map(|instruction| names.registers(instruction.node).reads.len()).sum()
}

pub fn table(classes: &[Class]) -> Result {
    let mut columns = Vec::new();
    for class in classes {
        let mut inputs = Vec::new();
        for file in &class.files {
            let module = ptx_instructions::parse(&file.text)?;
            inputs.push(Prepared { text: &file.text, json: json::to_string(&module), module });
        }
        columns.push(OPERATIONS.map(|(_, operation)| speed(bytes(&class.files), time(&inputs, operation))));
    }
    heading("The library, in MB of PTX a second", std::iter::once("").chain(classes.iter().map(|class| &*class.name)));
    row("size, kB", classes.iter().map(|class| figure(bytes(&class.files) as f64 / 1e3)));
    for (index, (name, _)) in OPERATIONS.iter().enumerate() {
        row(name, columns.iter().map(|column| figure(column[index])));
    }
    Ok(())
}
