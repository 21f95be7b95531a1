ptx_instructions::ptx_instruction! {
    frob.b32 d;
    .mode += { .fast };
}

fn main() {}
