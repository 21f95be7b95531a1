ptx_instructions::ptx_instruction! {
    #![needs(ptx 7)]
    frob.type d;
    .type = { .u32, .s32 };
}

fn main() {}
