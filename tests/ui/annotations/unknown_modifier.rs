ptx_instructions::ptx_instruction! {
    #![needs(.sta => .s32)]
    frob{.sat}.type d;
    .type = { .u32, .s32 };
}

fn main() {}
