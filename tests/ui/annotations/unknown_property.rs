ptx_instructions::ptx_instruction! {
    #![operands(a: immediate)]
    frob.type d, a;
    .type = { .u32, .s32 };
}

fn main() {}
