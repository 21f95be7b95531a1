ptx_instructions::ptx_instruction! {
    frob.type d, , b;
    .type = { .u32, .s32 };
}

fn main() {}
