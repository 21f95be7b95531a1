ptx_instructions::ptx_instruction! {
    frob.type d;
    .type = { .u32, .s32 };
    .type = { .f32 };
}

fn main() {}
