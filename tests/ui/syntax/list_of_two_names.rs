ptx_instructions::ptx_instruction! {
    frob (a, b);
}

fn main() {}
