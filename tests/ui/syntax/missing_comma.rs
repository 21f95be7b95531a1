ptx_instructions::ptx_instruction! {
    frob.type d, a b;
    .type = { .u32, .s32 };
}

fn main() {}
