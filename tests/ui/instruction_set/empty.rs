ptx_instructions::instruction_set! { pub enum Nothing {} }

fn main() {}
