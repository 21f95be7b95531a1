ptx_instructions::ptx_instruction! {
    hop.u32 d, a;
    #![operands(a: exact)]
}

fn main() {}
