//! Prints a module with a counter update before every global load and store.
//!
//! `cargo run --example instrument FILE`
//!
//! An instruction counts if its text says that it reads or writes `.global` memory, so atomics and
//! asynchronous copies do too. An access through a generic address does not: its state space is
//! known only at run time. A target older than `sm_12` is raised to that.

use std::error::Error;
use std::io::Write;

use ptx_instructions::prelude::*;
use ptx_instructions::red;

pub(crate) fn instrument(source: &[u8]) -> Result<Vec<u8>, Diagnostic> {
    let module = parse(source)?;
    let mut edits = Edits::new(source);

    // Older targets have no 64-bit atomics.
    let (version, target) = (Version::new(1, 2), Target::sm(12));
    let is_too_old = |name: &Name| Target::from_name(name).is_some_and(|own| own < target);
    for item in &module.items {
        match &item.node {
            Item::Version(own) if *own < version => _ = edits.replace(item, format!(".version {version}")),
            Item::Target(names) if names.iter().any(is_too_old) => {
                let raised = names.iter().map(|name| if is_too_old(name) { Name::new("sm_12") } else { name.clone() });
                edits.replace(item, Item::<Instruction>::Target(raised.collect()));
            }
            _ => {}
        }
    }

    let counter = FreshNames::of(&module).fresh("global_accesses");
    let declaration = Declaration::new(Storage::new(StateSpace::Global, ScalarType::U64), &counter);
    let header = module.items.iter().rfind(|item| matches!(item.node, Item::Target(_) | Item::AddressSize(_)));
    edits.insert_after(header.expect("a module that parses has a `.target`"), declaration);

    let count = red::Red::new(red::Op::Add, red::Type::U64, &counter, 1).with_space(red::Space::Global);
    for instruction in module.instructions() {
        if instruction.memory_accesses().any(|access| access.space == Some(StateSpace::Global)) {
            edits.insert_before(&instruction, Guarded { guard: instruction.guard.clone(), instruction: count.clone() });
        }
    }
    edits.apply()
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("usage: instrument FILE")?;
    let text = instrument(&std::fs::read(path)?).map_err(|error| error.to_string())?;
    Ok(std::io::stdout().write_all(&text)?)
}
