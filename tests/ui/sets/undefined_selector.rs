ptx_instructions::ptx_instruction! {
    frob.type d, a{.asel};
    .type = { .u32, .s32 };
}

fn main() {}
