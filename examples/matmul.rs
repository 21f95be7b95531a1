//! Prints a tiled matrix product for the tensor cores of `sm_80`, written as plain PTX that the compiler checks.
//!
//! `cargo run --example matmul`

use ptx_instructions::prelude::*;
use ptx_instructions::tree::ScalarType::{B32, F16, F32, Pred, U32, U64};
use ptx_quote::ptx;

/// `c = max(a · bᵀ, 0)`, with each row's sum added to `sums`. The rows of `a` and `b` have `k` elements of type `ty`,
/// and those of `c` have `n`. Each block is one warp, and computes 16 × 16 results.
pub(crate) fn matmul(ty: ScalarType, n: u32, k: u32) -> Module {
    let mut relu = KernelBuilder::device_function("relu");
    let x = relu.argument("x", F32);
    relu.extend(ptx! { max.f32 #x, #x, 0.0; }).return_value(F32, &x);
    let relu = relu.finish();

    let mut kernel = KernelBuilder::new("matmul");
    let [a, b, c, sums] = ["a", "b", "c", "sums"].map(|name| kernel.argument(name, U64));
    let [lane, row, column, top, left, tile, i] = kernel.registers(U32);
    let [x, y] = [(); 2].map(|()| kernel.registers::<4>(B32));
    let totals = [(); 2].map(|()| kernel.registers::<4>(F32));
    let ([sum, other], p, again) = (kernel.registers(F32), kernel.register(Pred), kernel.label());
    kernel.launch_bounds(32, None).extend(ptx! {
        .shared .align 16 .b8 tiles[1024];
        #([&a, &b, &c, &sums].map(|pointer| ptx! { cvta.to.global.u64 #pointer, #pointer; }))
        mov.u32 #lane, %laneid; mov.u32 #top, %ctaid.y; mov.u32 #left, %ctaid.x; mov.u32 #tile, tiles;
        // Each lane copies, and then hands to `ldmatrix`, half a row of each tile.
        and.b32 #row, #lane, 15; and.b32 #column, #lane, 16;
        mad.lo.u32 #tile, #row, 32, #tile; add.u32 #tile, #tile, #column;
        #([(&a, &top), (&b, &left)].map(|(pointer, block)| ptx! {
            mad.lo.u32 #i, #block, 16, #row; mad.wide.u32 #pointer, #i, #(2 * k), #pointer;
            mad.wide.u32 #pointer, #column, 1, #pointer;
        }))
        #(totals.iter().flatten().map(|total| ptx! { mov.f32 #total, 0.0; }))
        mov.u32 #i, 0;
    #again:
        cp.async.cg.shared.global [#tile], [#a], 16; cp.async.cg.shared.global [#tile+512], [#b], 16;
        cp.async.wait_all; bar.sync 0;
        ldmatrix.sync.aligned.m8n8.x4.shared.b16 {#x}, [#tile];
        ldmatrix.sync.aligned.m8n8.x4.shared.b16 {#y}, [#tile+512];
        #(totals.iter().enumerate().map(|(j, total)| ptx! {
            mma.sync.aligned.m16n8k16.row.col.f32.#ty.#ty.f32 {#total}, {#x}, {#(y[j]), #(y[j + 2])}, {#total};
        }))
        bar.sync 0; add.u64 #a, #a, 32; add.u64 #b, #b, 32; add.u32 #i, #i, 16;
        setp.lt.u32 #p, #i, #k; @#p bra #again;
        // A lane now has two neighbouring columns of two rows, in each half of the tile.
        shr.u32 #row, #lane, 2; mad.lo.u32 #row, #top, 16, #row; mad.wide.u32 #sums, #row, 4, #sums;
        and.b32 #column, #lane, 3; setp.eq.u32 #p, #column, 0; mad.lo.u32 #column, #left, 8, #column;
        mad.wide.u32 #c, #row, #(4 * n), #c; mad.wide.u32 #c, #column, 8, #c;
    });
    for lower in 0..2 {
        kernel.extend(ptx! { mov.f32 #sum, 0.0; });
        for (j, e) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let result = &kernel.call(&relu, [&totals[j][2 * lower + e]])[0];
            let offset = 4 * (8 * n as usize * lower + 8 * j + e);
            kernel.extend(ptx! { st.global.f32 [#c+#offset], #result; add.f32 #sum, #sum, #result; });
        }
        kernel.extend(ptx! {
            #([1, 2].map(|mask| ptx! { shfl.sync.bfly.b32 #other, #sum, #mask, 31, -1; add.f32 #sum, #sum, #other; }))
            @#p red.global.add.f32 [#sums+#(32 * lower)], #sum;
        });
    }
    ptx! { .version 7.0 .target sm_80 .address_size 64 #relu #(kernel.finish()) }
}

pub(crate) fn main() {
    let module = matmul(F16, 1024, 1024);
    assert_eq!(check(&module), []);
    print!("{module}");
}
