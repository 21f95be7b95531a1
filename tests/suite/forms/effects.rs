//! What instructions do besides writing their registers.

use ptx_instructions::form::Effects;
use ptx_instructions::{Instruction, InstructionSet, ptx_instruction};

fn words(effects: Effects) -> String {
    let Effects { reads_carry, writes_carry, loads, stores, ordered, collective, traps, stateful, branches, .. } =
        effects;
    let all = [reads_carry, writes_carry, loads, stores, ordered, collective, traps, stateful, branches];
    let names = "reads_carry writes_carry loads stores ordered collective traps stateful branches".split(' ');
    Vec::from_iter(names.zip(all).filter(|(_, has)| *has).map(|(name, _)| name)).join(" ")
}

#[test]
fn each_kind_of_instruction_has_its_effects() {
    for (text, expected, must_stay) in [
        ("add.s32 d, a, b", "", false),
        ("mov.u32 d, %tid.x", "", false),
        ("add.cc.u32 d, a, b", "writes_carry", true),
        ("addc.u32 d, a, b", "reads_carry", false),
        ("madc.hi.cc.u32 d, a, b, c", "reads_carry writes_carry", true),
        ("ld.global.u32 d, [a]", "loads", false),
        ("ld.global.nc.u32 d, [a]", "loads", false),
        ("ld.volatile.u32 d, [a]", "loads ordered", true),
        ("ld.volatile.u32 d, [a].unified", "loads ordered", true),
        ("ld.mmio.relaxed.sys.u32 d, [a]", "loads ordered", true),
        ("ld.acquire.gpu.u32 d, [a]", "loads ordered", true),
        ("st.u32 [a], b", "stores", true),
        ("atom.add.u32 d, [a], 1", "loads stores ordered", true),
        ("fence.sc.gpu", "ordered", true),
        ("bar.sync 0", "ordered collective", true),
        ("shfl.sync.up.b32 d, a, 1, 0, -1", "collective", true),
        ("activemask.b32 d", "collective", true),
        ("tex.1d.v4.f32.s32 {a, b, c, d}, [t, {x}]", "loads", false),
        ("suld.b.1d.b32.zero {d}, [s, {x}]", "loads", false),
        ("suld.b.1d.b32.trap {d}, [s, {x}]", "loads traps", true),
        ("sust.b.1d.b32.clamp [s, {x}], {v}", "stores", true),
        ("cp.async.bulk.tensor.1d.global.shared::cta.bulk_group [map, {x}], [s]", "loads stores", true),
        ("prefetch.global.L2 [a]", "stateful", true),
        ("mov.u64 d, %clock64", "stateful", true),
        ("mov.b64 d, {%globaltimer_lo, %globaltimer_hi}", "stateful", true),
        ("cvt.u64.u32 d, %pm3", "stateful", true),
        ("alloca.u64 p, 16", "stateful", true),
        ("stacksave.u64 p", "stateful", true),
        ("bra L", "branches", true),
        ("trap", "traps branches", true),
        ("call f", "loads stores ordered collective traps stateful branches", true),
    ] {
        let instruction: Instruction = format!("{text};").parse().unwrap();
        assert_eq!((&*words(instruction.effects()), instruction.has_side_effects()), (expected, must_stay), "{text}");
    }
}

#[test]
fn a_pass_that_follows_the_carry_may_drop_its_writer() {
    let must_stay = |text: &str| text.parse::<Instruction>().unwrap().effects().without_carry().has_side_effects();
    assert!(!must_stay("add.cc.u32 d, a, b;") && must_stay("st.u32 [a], b;"));
}

/// An instruction that writes no register would be deleted by any pass if it had no effect.
#[test]
fn every_form_declares_its_effects_and_does_something() {
    let rng = &mut ptx_harness::Rng::with_seed(1);
    for form in Instruction::SET.forms() {
        for instance in ptx_harness::generate::sample(form, 4, rng) {
            let (facts, text) = (instance.facts, instance.case().text);
            let effects = facts.effects();
            let writes = (0..form.operands.len()).any(|index| facts.role(index).writes());
            assert!(!effects.unknown && (writes || effects.has_side_effects()), "{text}");
            assert!(effects.collective || !facts.mnemonic.modifiers().any(|each| each == ".sync"), "{text}");
            assert!(effects.ordered || !facts.mnemonic.modifiers().any(|each| each == ".relaxed"), "{text}");
            assert_eq!(effects.writes_carry, facts.mnemonic.modifiers().any(|each| each == ".cc"), "{text}");
        }
    }
}

#[test]
fn a_paste_has_every_effect_until_it_declares_some() {
    ptx_instruction! { bare.u32 d, a; }
    ptx_instruction! {
        peek{.strong}.u32 d, [a];
        #![effects(ordered if .strong)]
    }
    let effects = "bare.u32 d, a;".parse::<bare::Form>().unwrap().effects();
    assert!(effects.unknown && effects.reads_carry && effects.without_carry().has_side_effects());
    let declared = |text: &str| words(text.parse::<peek::Form>().unwrap().effects());
    assert_eq!([declared("peek.u32 d, [a];"), declared("peek.strong.u32 d, [a];")], ["loads", "loads ordered"]);
}
