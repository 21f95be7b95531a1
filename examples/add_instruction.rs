//! Teaches the library an instruction that it lacks, then parses and prints a kernel that uses it.
//!
//! `cargo run --example add_instruction`

use ptx_instructions::prelude::*;

// The instruction is made up. A real one is pasted just so from the Syntax block of its reference.
ptx_instruction! {
    lerp{.rnd}{.sat}.type  d, a, b, t;

    .rnd  = { .rn, .rz };
    .type = { .f32, .f64 };
}

instruction_set! {
    enum Extended { lerp, Instruction }
}

pub(crate) const SOURCE: &str = "
.version 9.5
.target sm_90
.address_size 64

.visible .entry halfway(.param .f32 x)
{
    .reg .f32 %f<2>;
    ld.param.f32 %f0, [x];
    lerp.f32.rn %f1, %f0, 1.0, 0.5;
    ret;
}";

/// The module with `.sat` added to each `lerp`.
pub(crate) fn saturated(source: &str) -> Result<String, Diagnostic> {
    let mut module = parse_with::<Extended>(source)?;
    for mut statement in module.instructions_mut() {
        if let Extended::Lerp(lerp::Form::Lerp(lerp)) = &mut statement.instruction {
            lerp.sat = true;
        }
    }
    Ok(module.to_string())
}

pub(crate) fn main() -> Result<(), Diagnostic> {
    print!("{}", saturated(SOURCE)?);
    Ok(())
}
