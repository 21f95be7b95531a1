//! An extracted kernel compiles to the code that it had.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use ptx_instructions::analysis::extract;
use ptx_instructions::{check, parse};

use super::cubin::Cubin;
use super::share;
use crate::support::{Sample, for_all, samples};

/// The files in which the code of some kernel changes.
const CHANGED: &[&str] = &[
    // Their `.debug_info` is dropped, and under `.target debug` it shapes the code.
    "clang/image_opencl.debug.sm_86.ptx",
    "nvcc/cub_block.debug.sm_90.ptx",
    "nvcc/lang.debug.sm_100.ptx",
    "nvcc/lang.debug.sm_80.ptx",
    "nvcc/rdc.debug.sm_100f.ptx",
    "nvrtc/lang.debug.cuda11.sm_70.ptx",
    "zluda/_Z9vectorAddPKfS0_Pfi.ptx",
    // One function's registers or schedule depend on whether the other kernel is there, which it does not use.
    "clang/image_opencl.sm_60.ptx",
    "nvcc/rdc.sm_88.ptx",
    // It is too old for `-c`, and its `.const` variables move when the unused ones go.
    "ocelot/sdk2.2_dct8x8.ptx",
];

fn compare<'a>(samples: impl IntoIterator<Item = &'a Sample>) {
    let [kernels, changed] = [0, 0].map(AtomicUsize::new);
    for_all(samples, |sample| {
        let (module, before) = (parse(&sample.source).unwrap(), Cubin::of(&sample.source));
        let (code, mut differing) = (before.as_ref().map(Cubin::code), Vec::new());
        for kernel in module.kernels().filter(|kernel| kernel.body.is_some()) {
            let extracted = extract(&module, [kernel.name().as_str()]).map_err(|error| error.to_string())?.module;
            check(&extracted).first().map_or(Ok(()), |error| Err(error.to_string()))?;
            let Some((before, code)) = before.as_ref().zip(code.as_ref()) else { continue };
            kernels.fetch_add(1, Ordering::Relaxed);
            if extracted != module {
                let after = before.like(extracted.to_string())?.code();
                let is_same = after.contains_key(kernel.name().as_str())
                    && after.iter().all(|(name, own)| code.get(name) == Some(own));
                differing.extend((!is_same).then(|| kernel.name()));
            }
        }
        changed.fetch_add(differing.len(), Ordering::Relaxed);
        let is_expected = differing.is_empty() != CHANGED.contains(&&*sample.name);
        if is_expected {
            Ok(())
        } else {
            Err(format!("the code of {} kernels changes: {:.200}", differing.len(), format!("{differing:?}")))
        }
    });
    println!("{changed:?} of {kernels:?} kernels change");
    assert!(kernels.into_inner() > 10);
}

#[test]
fn kernels_of_the_corpus_keep_their_code() {
    compare(share(12));
}

/// Set `LIBRARY_PTX` to a folder that `../shared/bin/library-ptx` has filled.
#[test]
#[ignore = "it takes minutes"]
fn kernels_of_twenty_library_modules_keep_their_code() {
    let mut modules = samples(Path::new(&std::env::var_os("LIBRARY_PTX").expect("set LIBRARY_PTX")));
    modules.retain(|sample| parse(&sample.source).unwrap().kernels().count() > 1);
    modules.sort_by_key(|sample| sample.source.len());
    compare(&modules[..20]);
}
