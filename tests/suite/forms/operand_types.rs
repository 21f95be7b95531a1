//! The types of operands, and the bits of constants.

use ptx_instructions::form::TypedOperand;
use ptx_instructions::tree::{Number, ScalarType};
use ptx_instructions::{Instruction, InstructionSet, mul_integer, ptx_instruction};

fn instruction(text: &str) -> Instruction {
    format!("{text};").parse().unwrap()
}

fn types(instruction: &impl InstructionSet) -> String {
    let describe = |TypedOperand { ty, length, .. }| {
        ty.map_or("?", ScalarType::as_str).to_owned() + &length.map_or(String::new(), |length| format!("[{length}]"))
    };
    Vec::from_iter(instruction.typed_operands().map(describe)).join(" ")
}

#[test]
fn each_operand_has_its_own_type_and_length() {
    for (text, expected) in [
        ("mul.wide.s32 d, a, b", ".s64 .s32 .s32"),
        ("mad.wide.u16 d, a, b, c", ".u32 .u16 .u16 .u32"),
        ("shl.b64 d, a, 1", ".b64 .b64 .u32"),
        ("setp.lt.and.f32 p|q, a, b, !c", ".pred .pred .f32 .f32 .pred"),
        ("cvt.rn.f16x2.f32 d, a, b", ".f16x2 .f32 .f32"),
        ("cvt.u64.u8 d, a", ".u64 .u8"),
        ("add.f32.f16 d, a, c", ".f32 .f16 .f32"),
        ("ld.v4.f32 v, [a]", ".f32[4] ?"),
        ("ld.u8 d, [a]", ".u8 ?"),
        ("mov.b64 {lo, hi}, a", ".b32[2] .b64"),
        ("mov.b32 d, {a, b, c, e}", ".b32 .b8[4]"),
        ("ldmatrix.sync.aligned.m8n8.x2.b16 {a, b}, [p]", ".b32[2] ?"),
        ("tex.2d.v4.u32.f32 {a, b, c, d}, [t, {x, y}]", ".u32[4] ? .f32[2]"),
        ("movmatrix.sync.aligned.m8n8.trans.b16 d, a", ".b32 .b32"),
        ("atom.add.noftz.v2.f16 {a, b}, [p], v", ".f16[2] ? .f16[2]"),
        ("isspacep.global p, a", ".pred ?"),
        ("bra L", "?"),
        ("call (r), f, (a)", "? ? ?"),
    ] {
        assert_eq!(types(&instruction(text)), expected, "{text}");
    }
}

#[test]
fn an_unannotated_paste_guesses_no_type() {
    ptx_instruction! { bare.u32 d, a; }
    assert_eq!(types(&"bare.u32 d, {a, b};".parse::<bare::Form>().unwrap()), "? ?[2]");
}

#[test]
fn a_field_leads_to_its_type() {
    let mul: mul_integer::Mul = "mul.wide.u32 d, d, 2;".parse().unwrap();
    assert_eq!([&mul.d, &mul.a].map(|field| mul.operand_type(field).ty), [ScalarType::U64, ScalarType::U32].map(Some));
}

#[test]
#[should_panic(expected = "not a copy")]
fn a_copy_of_an_operand_has_no_type() {
    let mul: mul_integer::Mul = "mul.wide.u32 d, a, b;".parse().unwrap();
    mul.operand_type(&mul.d.clone());
}

#[test]
fn constants_have_the_bits_that_ptxas_gives_them() {
    for line in include_str!("../../data/constants.txt").lines().filter(|line| !line.starts_with("//")) {
        let [ty, constant, bits] = Vec::from_iter(line.split_whitespace())[..] else { panic!("{line}") };
        let mov = instruction(&format!("mov{ty} d, {constant}"));
        assert_eq!(mov.typed_operands().last().unwrap().bits(), u64::from_str_radix(bits, 16).ok(), "{line}");
    }
    let bits = |text| Vec::from_iter(instruction(text).typed_operands().map(|operand| operand.bits()));
    assert_eq!(bits("mad.wide.s16 d, a, -1, -1"), [None, None, Some(0xffff), Some(0xffff_ffff)]);
    assert_eq!(Number::Int(1).to_bits(ScalarType::F16), None);
}
