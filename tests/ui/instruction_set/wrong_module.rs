use ptx_instructions::{Instruction, instruction_set, ptx_instruction};

ptx_instruction! { frob.sync.b32 d, a; }
instruction_set! { enum Extended { frob, Instruction } }

fn main() {}
