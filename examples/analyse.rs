//! Prints what a PTX file needs of its header, and for each function its basic blocks with the
//! registers that flow into them and out of them.
//!
//! `cargo run --example analyse -- FILE`

use std::collections::HashSet;
use std::error::Error;

use ptx_instructions::Instruction;
use ptx_instructions::analysis::{BasicBlock, Binding, ControlFlow, Destination, Names, requires};

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("usage: analyse FILE")?;
    let source = std::fs::read(path)?;
    let module = ptx_instructions::parse(&source).map_err(|error| error.to_string())?;

    print!("{}", requires(&module).located(&source));
    let names = Names::of(&module);
    for function in module.functions().filter(|function| function.body.is_some()) {
        let graph = ControlFlow::of(function);
        println!("\n{}: {} basic blocks", graph.name, graph.blocks.len());
        for (index, block) in graph.blocks.iter().enumerate() {
            let (inputs, outputs) = data_flow(block, &names);
            println!("  block {index}: {} instructions", block.instructions.len());
            println!("    reads:  {}", list(inputs));
            println!("    writes: {}", list(outputs));
            println!(
                "    next:   {}",
                list(block.successors.iter().map(|edge| match edge.to {
                    Destination::Block(next) => format!("block {next}"),
                    Destination::Return => "return".into(),
                    Destination::Exit => "exit".into(),
                }))
            );
        }
    }
    Ok(())
}

/// The registers that a block may read before it writes them, and those that it writes.
pub(crate) fn data_flow<'a>(
    block: &BasicBlock<'a, Instruction>,
    names: &Names<'a>,
) -> (Vec<Binding<'a>>, Vec<Binding<'a>>) {
    let (mut inputs, mut outputs) = (Vec::new(), Vec::new());
    let (mut accounted, mut written) = (HashSet::new(), HashSet::new());
    for instruction in &block.instructions {
        let registers = names.registers(instruction.node);
        inputs.extend(registers.reads.into_iter().filter(|&register| accounted.insert(register)));
        // A write under a guard, or to one element of a vector, can leave an old value to be read later.
        if instruction.guard.is_none() {
            accounted.extend(registers.writes.iter().filter(|register| register.vector.is_none()));
        }
        outputs.extend(registers.writes.into_iter().filter(|&register| written.insert(register)));
    }
    (inputs, outputs)
}

fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}
