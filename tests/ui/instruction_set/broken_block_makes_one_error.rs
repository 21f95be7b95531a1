ptx_instructions::ptx_instruction! { frob.b32 d a; }
ptx_instructions::instruction_set! { pub enum Extended { frob, ptx_instructions::Instruction } }

fn main() {}
