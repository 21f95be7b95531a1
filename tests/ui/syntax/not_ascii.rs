ptx_instructions::ptx_instruction! {
    frob.größe d;
}

fn main() {}
