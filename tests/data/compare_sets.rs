// The `main` of a crate that pastes the whole reference beside `Instruction`, as the set `Again`.
// Its arguments are files of modules with NUL between them. It prints each module that the two sets tell apart.

use ptx_instructions::analysis::{dot, requires};
use ptx_instructions::prelude::*;
use ptx_instructions::{check_source_with, json};

fn describe<I: InstructionSet>(source: &[u8]) -> Option<Vec<String>> {
    let module = parse_with::<I>(source).ok()?;
    let mut seen = std::collections::HashSet::new();
    let kinds = module.instructions().filter(|each| seen.insert(each.mnemonic()));
    let kinds = kinds.map(|each| {
        format!("{:?}", (each.opcode(), each.operation(), each.flow(), Vec::from_iter(each.roles()), each.effects()))
    });
    let verdict = format!("{:?}", check_source_with::<I>(source));
    Some(vec![verdict, json::to_string(&module), dot(module.functions()), requires(&module).to_string(), kinds.collect()])
}

fn main() {
    let (mut total, mut read) = (0, 0);
    for path in std::env::args().skip(1) {
        for source in std::fs::read(path).unwrap().split(|&byte| byte == 0) {
            let expected = describe::<Instruction>(source);
            if describe::<Again>(source) != expected {
                println!("differs: {}", source[source.len().saturating_sub(300)..].escape_ascii());
            }
            (total, read) = (total + 1, read + usize::from(expected.is_some()));
        }
    }
    println!("{total} {read}");
}
