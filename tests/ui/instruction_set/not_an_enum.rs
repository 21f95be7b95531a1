ptx_instructions::instruction_set! { frob, ptx_instructions::Instruction }

fn main() {}
