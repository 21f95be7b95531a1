ptx_instructions::ptx_instruction! {
    frob.type d, a;
    Only on newer targets
    .type = { .u32, .s32 };
}

fn main() {}
