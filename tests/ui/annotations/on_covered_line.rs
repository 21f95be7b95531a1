ptx_instructions::ptx_instruction! {
    frob.type d;
    #[needs(sm_80)]
    frob.u32 d;
    .type = { .u32, .s32 };
}

fn main() {}
