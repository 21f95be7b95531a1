ptx_instructions::ptx_instruction! {
    hop.u32 d, a;
    #![operands(a: [2 + 2 * 2])]
}

fn main() {}
