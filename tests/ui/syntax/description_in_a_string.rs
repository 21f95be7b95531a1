ptx_instructions::ptx_instruction! {
    r"Syntax
    hop.u32 d, a;
    Description
    Moves a’s value into d."
}

fn main() {}
