ptx_instructions::ptx_instruction! {
    frob.type d;
    #[needs(sm_80)]
    .type = { .u32, .s32 };
}

fn main() {}
