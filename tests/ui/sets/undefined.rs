ptx_instructions::ptx_instruction! {
    frob.rnd.type d, a;
    frob.rnd.sat.type d, a, b;
    .type = { .u32, .s32 };
}

fn main() {}
