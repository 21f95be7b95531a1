//! The kernel of `examples/matmul.rs` written with `format!`, for the tests and the benchmark to compare it with.

use ptx_instructions::tree::ScalarType;

pub(crate) fn matmul(ty: ScalarType, n: u32, k: u32) -> String {
    let mut text = String::from(
        ".version 7.0 .target sm_80 .address_size 64
        .func (.param .f32 result) relu(.param .f32 x) {
            .reg .f32 %x;
            ld.param.f32 %x, [x]; max.f32 %x, %x, 0.0; st.param.f32 [result], %x; ret;
        }
        .visible .entry matmul(.param .u64 a, .param .u64 b, .param .u64 c, .param .u64 sums) .maxntid 32 {
        .reg .u64 %a, %b, %c, %sums; .reg .u32 %lane, %row, %column, %top, %left, %tile, %i;
        .reg .b32 %x<4>, %y<4>; .reg .f32 %total<8>, %sum, %other, %result; .reg .pred %p;
        .shared .align 16 .b8 tiles[1024];",
    );
    text.extend(["a", "b", "c", "sums"].map(|name| format!("ld.param.u64 %{name}, [{name}];")));
    text.extend(["a", "b", "c", "sums"].map(|name| format!("cvta.to.global.u64 %{name}, %{name};")));
    text += "
        mov.u32 %lane, %laneid; mov.u32 %top, %ctaid.y; mov.u32 %left, %ctaid.x; mov.u32 %tile, tiles;
        and.b32 %row, %lane, 15; and.b32 %column, %lane, 16;
        mad.lo.u32 %tile, %row, 32, %tile; add.u32 %tile, %tile, %column;";
    for (pointer, block) in [("%a", "%top"), ("%b", "%left")] {
        text += &format!(
            "mad.lo.u32 %i, {block}, 16, %row; mad.wide.u32 {pointer}, %i, {}, {pointer};
            mad.wide.u32 {pointer}, %column, 1, {pointer};",
            2 * k
        );
    }
    text.extend((0..8).map(|index| format!("mov.f32 %total{index}, 0.0;")));
    text += "mov.u32 %i, 0;
    again:
        cp.async.cg.shared.global [%tile], [%a], 16; cp.async.cg.shared.global [%tile+512], [%b], 16;
        cp.async.wait_all; bar.sync 0;
        ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%x0, %x1, %x2, %x3}, [%tile];
        ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%y0, %y1, %y2, %y3}, [%tile+512];";
    for j in 0..2 {
        let total = [0, 1, 2, 3].map(|e| format!("%total{}", 4 * j + e)).join(", ");
        let operands = format!("{{{total}}}, {{%x0, %x1, %x2, %x3}}, {{%y{j}, %y{}}}, {{{total}}}", j + 2);
        text += &format!("mma.sync.aligned.m16n8k16.row.col.f32{ty}{ty}.f32 {operands};");
    }
    text += &format!(
        "bar.sync 0; add.u64 %a, %a, 32; add.u64 %b, %b, 32; add.u32 %i, %i, 16;
        setp.lt.u32 %p, %i, {k}; @%p bra again;
        shr.u32 %row, %lane, 2; mad.lo.u32 %row, %top, 16, %row; mad.wide.u32 %sums, %row, 4, %sums;
        and.b32 %column, %lane, 3; setp.eq.u32 %p, %column, 0; mad.lo.u32 %column, %left, 8, %column;
        mad.wide.u32 %c, %row, {}, %c; mad.wide.u32 %c, %column, 8, %c;",
        4 * n
    );
    for lower in 0..2 {
        text += "mov.f32 %sum, 0.0;";
        for (j, e) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let (total, offset) = (4 * j + 2 * lower + e, 4 * (8 * n * lower + 8 * j + e));
            text += &format!(
                "{{ .param .f32 param; st.param.f32 [param], %total{total}; .param .f32 retval;
                call (retval), relu, (param); ld.param.f32 %result, [retval]; }}
                st.global.f32 [%c+{offset}], %result; add.f32 %sum, %sum, %result;"
            );
        }
        for mask in [1, 2] {
            text += &format!("shfl.sync.bfly.b32 %other, %sum, {mask}, 31, -1; add.f32 %sum, %sum, %other;");
        }
        text += &format!("@%p red.global.add.f32 [%sums+{}], %sum;", 32 * lower);
    }
    text + "}"
}
