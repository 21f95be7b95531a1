ptx_instructions::ptx_instruction! {
    #[erratum]
    frob.type d;
    .type = { .u32, .s32 };
}

fn main() {}
