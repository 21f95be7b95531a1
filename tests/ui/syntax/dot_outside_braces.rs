ptx_instructions::ptx_instruction! {
    frob.{relu}.type d;
    .type = { .u32, .s32 };
}

fn main() {}
