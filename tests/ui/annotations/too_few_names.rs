ptx_instructions::ptx_instruction! {
    hop.u32 d, a;
    hop.far.u32 d, a;
    #![structs(Hop)]
}

fn main() {}
