ptx_instructions::ptx_instruction! {
    #![operands(b: .u32)]
    frob.type d, a;
    .type = { .u32, .s32 };
}

fn main() {}
