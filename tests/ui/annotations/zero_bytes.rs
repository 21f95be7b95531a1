ptx_instructions::ptx_instruction! {
    hop.u32 d, [a];
    #![operands(a: bytes(0))]
}

fn main() {}
