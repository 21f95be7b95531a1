//! The example that removes dead code, on real files.

use std::sync::atomic::{AtomicUsize, Ordering};

use ptx_instructions::parse;

use super::cubin::Cubin;
use super::share;
use crate::support::{for_all, ptxas_accepts};

#[path = "../../../examples/dead_code.rs"]
#[expect(dead_code)]
mod example;

/// The files whose machine code changes. In each, no remaining instruction names what a removed one wrote.
const CHANGED: &[&str] = &[
    // With `.target debug`, ptxas keeps dead moves and loads.
    "numba/matmul.debug.sm_90.ptx",
    "nvcc/cub_block.debug.sm_90.ptx",
    "zluda/_Z9vectorAddPKfS0_Pfi.ptx",
    // Without five unused `cvt`, one kernel has as many instructions and registers, allocated differently.
    "warp/mesh_tile.sm_86.ptx",
];

#[test]
fn ptxas_accepts_the_output_and_the_code_stays() {
    let (files, instructions) = (AtomicUsize::new(0), AtomicUsize::new(0));
    for_all(share(8), |sample| {
        let mut module = parse(&sample.source).unwrap();
        let removed = example::remove_dead_code(&mut module);
        if removed == 0 {
            return Ok(());
        }
        files.fetch_add(1, Ordering::Relaxed);
        instructions.fetch_add(removed, Ordering::Relaxed);
        let text = module.to_string();
        let Some(before) = Cubin::of(&sample.source) else {
            return ptxas_accepts(&sample.source).map_or(Ok(()), |()| ptxas_accepts(text.as_bytes()));
        };
        let is_same = before.like(text)?.code() == before.code();
        if is_same != CHANGED.contains(&&*sample.name) { Ok(()) } else { Err(format!("the same code: {is_same}")) }
    });
    println!("{instructions:?} instructions removed from {files:?} files");
    assert!(files.into_inner() > 5);
}
