ptx_instructions::ptx_instruction! {
    r"hop.u32 d, “a”;"
}

fn main() {}
