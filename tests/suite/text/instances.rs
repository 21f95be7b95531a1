//! Generated instances of every form, through JSON and through edits.

use ptx_harness::{Rng, generate};
use ptx_instructions::prelude::*;
use ptx_instructions::{Places, json};

#[test]
fn every_form_goes_through_json_and_edits() {
    let (mut rng, mut count) = (Rng::with_seed(1), 0);
    for form in Instruction::SET.forms() {
        let instances = generate::sample(form, 4, &mut rng);
        let body = String::from_iter(instances.iter().map(|instance| format!("{};\n", instance.case().text)));
        let source = format!(".version 8.0 .target sm_80 .entry k {{\n{body}}}");
        let module = parse(&source).unwrap();
        let document = json::to_string(&module);
        // A space at the start keeps a document off the reader's fast path.
        for document in [format!(" {document}"), document] {
            assert!(json::from_slice::<Instruction>(document).unwrap() == module, "{body}");
        }

        let (mut replaced, mut respelled) = (Edits::new(&source), Edits::new(&source));
        for instruction in module.instructions() {
            count += 1;
            replaced.replace(&instruction, &instruction.instruction);
            let mut names = Vec::from_iter(instruction.guard.iter().map(|guard| guard.predicate.as_str()));
            for (index, operand) in instruction.operands().enumerate() {
                respelled.replace_operand(&instruction, index, format!("/* {index} */{operand}"));
                operand.for_each_name(&mut |name| names.push(name.as_str()));
            }
            let places = Places::of::<Instruction>(&source, &instruction).unwrap();
            assert!(places.names().map(|name| &source[name.range()]).eq(names), "{instruction}");
            assert_eq!(&source[places.opcode.range()], instruction.opcode());
        }
        for edits in [replaced, respelled] {
            let text = edits.apply().unwrap_or_else(|error| panic!("{body}{error}"));
            assert!(parse(text).unwrap() == module, "{body}");
        }
    }
    assert!(count > 2 * Instruction::SET.forms().len(), "{count}");
}
