ptx_instructions::ptx_instruction! {
    Hop
    hop.u32 d, a;
}

fn main() {}
