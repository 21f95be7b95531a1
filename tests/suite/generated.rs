//! Instances of every form, made from the descriptors.

use ptx_harness::{Rng, round_trip_faults};
use ptx_instructions::{Instruction, InstructionSet};

#[test]
fn every_form_is_reached_and_survives_printing() {
    let faults = round_trip_faults::<Instruction>(&Instruction::SET.forms(), 8, &mut Rng::with_seed(1));
    assert_eq!(faults, Vec::from_iter(include_str!("../data/forms_without_instance.txt").lines()));
}

ptx_instructions::ptx_instruction! {
    #![name(shadowed)]

    twin{.x}.b32 d, a;
    #[name(Second)]
    twin.b32 d, a;
    twin.b64 d{, a}{, b};
}

#[test]
fn a_hidden_form_and_an_ambiguous_operand_are_found() {
    let faults = round_trip_faults::<shadowed::Form>(&shadowed::Form::SET.forms(), 20, &mut Rng::with_seed(1));
    let [hidden, ambiguous] = &faults[..] else { panic!("{faults:?}") };
    assert_eq!(hidden, "shadowed::Second: earlier forms take all of its instances");
    assert!(ambiguous.ends_with("lands in another field"), "{ambiguous}");
}
