ptx_instructions::ptx_instruction! { ld.frob d; }
ptx_instructions::instruction_set! { pub enum Both { ld, ptx_instructions::ld } }

fn main() {}
