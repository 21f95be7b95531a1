ptx_instructions::ptx_instruction! {
    hop.swizzle.u32 d, a;
    .swizle = { .none, .full };
}

fn main() {}
