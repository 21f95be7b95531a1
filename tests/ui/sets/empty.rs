ptx_instructions::ptx_instruction! {
    frob.type d;
    .type = { };
}

fn main() {}
