ptx_instructions::ptx_instruction! {
    [a] frob.type;
    .type = { .u32, .s32 };
}

fn main() {}
