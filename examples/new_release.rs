//! Teaches the library a release that it does not know, and builds the `ptx` command around it.
//!
//! The release is invented. Try `cargo run --example new_release -- explain %tileid`, or `check FILE`.

use ptx_instructions::{Instruction, instruction_set, ptx_instruction, ptx_release};

ptx_release! {
    .version 9.6
    .target sm_130, sm_130f, sm_130a
    #![includes(sm_100f) for sm_130f]

    .sreg .u32 %tileid;
    .maxtmemcols ncols
    #![fundamental(.f8x4 = 32)]
    #![alternate(.e3m4x2 = 16)]
    #![needs(sm_130)]
}

// A new instruction.
ptx_instruction! {
    softmax.approx{.ftz}.f32  d[|p], a, b;

    #![name(softmax)]
    #![needs(ptx 9.6 & sm_130)]
    #![operands()]
    #![effects()]
}

// A new line of a known one. It takes over the rules of `cvt`.
ptx_instruction! {
    cvt.rn.satfinite{.relu}.e3m4x2.f32  d, a, b;

    #![name(cvt_e3m4)]
    #![needs(ptx 9.6 & sm_130f)]
}

// A known line with one more value. The old values are read and checked as before.
ptx_instruction! {
    tcgen05.mma.cta_group.kind  [d-tmem], a-desc, b-desc, idesc,
                                { disable-output-lane }, enable-input-d {, scale-input-d};

    .kind      = { .kind::f16, .kind::tf32, .kind::f8f6f4, .kind::f6e3 }
    .cta_group = { .cta_group::1, .cta_group::2 }

    #![needs(.kind::f6e3 => ptx 9.6 & sm_130a)]
}

instruction_set! {
    /// PTX ISA 9.5 and all of the above.
    pub enum Next { release, softmax, cvt_e3m4, tcgen05_mma, Instruction }
}

fn main() -> std::process::ExitCode {
    ptx_cli::main::<Next>()
}
