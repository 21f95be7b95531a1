ptx_instructions::ptx_instruction! {
    hop.u32 d, a;
    #![needs(sm_80) for Skip]
}

fn main() {}
