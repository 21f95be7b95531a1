ptx_instructions::ptx_instruction! {
    #[requires(sm_80)]
    frob.type d;
    .type = { .u32, .s32 };
}

fn main() {}
