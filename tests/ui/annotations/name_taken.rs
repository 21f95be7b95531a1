ptx_instructions::ptx_instruction! {
    #[name(Frob)]
    frob.type d;
    #[name(Frob)]
    frob.type d, a;
    .type = { .u32, .s32 };
}

fn main() {}
