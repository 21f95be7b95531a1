ptx_instructions::ptx_instruction! {
    .type = { .u32, .s32 };
}

fn main() {}
