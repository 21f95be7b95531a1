ptx_instructions::ptx_instruction! {
    #[opcode(frob.async)]
    frob.async.type d;
    .type = { .u32, .s32 };
}

fn main() {}
