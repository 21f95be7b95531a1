ptx_instructions::ptx_instruction! {
    Syntax
    hop.u32 d, a;
    Description
    Moves a into d.
}

fn main() {}
