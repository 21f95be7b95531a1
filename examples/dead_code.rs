//! Removes the instructions that have no side effects and whose results nothing needs, and prints the module.
//!
//! `cargo run --example dead_code -- FILE`

use std::error::Error;
use std::io::stdout;

use ptx_instructions::analysis::{ControlFlow, Liveness, remove_instructions};
use ptx_instructions::{Module, parse};

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("usage: dead_code FILE")?;
    let mut module = parse(std::fs::read(path)?).map_err(|error| error.to_string())?;
    let removed = remove_dead_code(&mut module);
    module.write_to(&mut stdout().lock())?;
    eprintln!("dead instructions removed: {removed}");
    Ok(())
}

/// Gives how many instructions it removed.
pub(crate) fn remove_dead_code(module: &mut Module) -> usize {
    let mut removed = 0;
    for function in module.functions_mut() {
        let graph = ControlFlow::of(function);
        // Strong liveness ignores the reads of dead instructions, so one round finds whole chains.
        // It follows the carry flag, and knows that a guarded write may leave the old value.
        let liveness = Liveness::strong(&graph);
        let dead: Vec<_> = graph.body.instructions().filter(|&id| liveness.is_dead(id)).collect();

        // The numbers borrow nothing, so the function is now free to change.
        removed += dead.len();
        remove_instructions(function, dead);
    }
    removed
}
