ptx_instructions::ptx_instruction! { frob.type d; .type = { .u32, .s32 }; }
ptx_instructions::ptx_instruction! { twiddle.type d; .type = { .f32 } }

fn main() {}
