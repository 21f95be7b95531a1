//! `max`, `cvt`, `setp`, the video instructions and the old floating-point forms, field by field.

use std::any::type_name;
use std::fmt::Display;
use std::str::FromStr;

use ptx_instructions::tree::{Negatable, Operand};
use ptx_instructions::{
    Diagnostic, Instruction, InstructionSet, check_source, cvt, cvt_pack, div_float, mad_float, max_float, max_half,
    max_integer, set_half, setp, setp_half, vadd, vadd2, vadd4, vmad,
};

/// Parses `text`. Among all instructions it must land in `T`, and print as `printed`.
#[track_caller]
pub(crate) fn read_as<T: Display + FromStr<Err = Diagnostic>>(text: &str, printed: &str) -> T {
    let form: T = text.parse().unwrap();
    let chosen = text.parse::<Instruction>().unwrap().form();
    assert_eq!(type_name::<T>().rsplit("::").take(2).collect::<Vec<_>>(), [chosen.name, chosen.section.module]);
    assert_eq!(form.to_string(), printed);
    form
}

#[track_caller]
pub(crate) fn read<T: Display + FromStr<Err = Diagnostic>>(text: &str) -> T {
    read_as(text, text)
}

fn texts<const N: usize>(operands: [&Operand; N]) -> [String; N] {
    operands.map(Operand::to_string)
}

fn condition(c: &Negatable) -> (bool, String) {
    (c.negated, c.operand.to_string())
}

#[test]
fn max_of_integers() {
    let max: max_integer::Max = read("max.u16x2 d, a, 7;");
    assert_eq!(max.ty, max_integer::Type::U16x2);
    assert_eq!(texts([&max.d, &max.a, &max.b]), ["d", "a", "7"]);

    let max: max_integer::MaxRelu = read_as("max.s32.relu d, a, b;", "max.relu.s32 d, a, b;");
    assert_eq!((max.relu, max.ty), (true, max_integer::ReluType::S32));
    assert_eq!(texts([&max.d, &max.a, &max.b]), ["d", "a", "b"]);
    assert!(!read::<max_integer::MaxRelu>("max.s8x4 d, a, b;").relu);
}

#[test]
fn max_of_floats() {
    let max: max_float::MaxF32 = read_as("max.abs.NaN.f32.xorsign d, a, b;", "max.NaN.xorsign.abs.f32 d, a, b;");
    assert_eq!((max.ftz, max.nan, max.xorsign_abs), (false, true, true));
    assert_eq!(texts([&max.d, &max.a, &max.b]), ["d", "a", "b"]);

    let max: max_float::MaxF32ThreeInputs = read("max.ftz.abs.f32 d, a, b, 0f3F800000;");
    assert_eq!((max.ftz, max.nan, max.abs), (true, false, true));
    assert_eq!(texts([&max.d, &max.a, &max.b, &max.c]), ["d", "a", "b", "0f3F800000"]);

    let max: max_float::MaxF64 = read("max.f64 d, a, b;");
    assert_eq!(texts([&max.d, &max.a, &max.b]), ["d", "a", "b"]);

    for text in ["max.abs.f32 d, a, b;", "max.xorsign.f32 d, a, b;", "max.xorsign.abs.f32 d, a, b, c;"] {
        assert!(text.parse::<Instruction>().is_err(), "{text}");
    }
}

#[test]
fn max_of_halves() {
    let max: max_half::MaxF16 = read("max.ftz.f16 d, a, b;");
    assert_eq!((max.ftz, max.nan, max.xorsign_abs), (true, false, false));
    assert_eq!(texts([&max.d, &max.a, &max.b]), ["d", "a", "b"]);

    let max: max_half::MaxF16x2 = read("max.NaN.xorsign.abs.f16x2 d, a, b;");
    assert_eq!((max.ftz, max.nan, max.xorsign_abs), (false, true, true));
    assert_eq!(texts([&max.d, &max.a, &max.b]), ["d", "a", "b"]);

    let max: max_half::MaxBf16 = read("max.NaN.bf16 d, a, b;");
    assert_eq!((max.nan, max.xorsign_abs), (true, false));
    assert_eq!(texts([&max.d, &max.a, &max.b]), ["d", "a", "b"]);

    let max: max_half::MaxBf16x2 = read("max.xorsign.abs.bf16x2 d, a, b;");
    assert_eq!((max.nan, max.xorsign_abs), (false, true));
    assert_eq!(texts([&max.d, &max.a, &max.b]), ["d", "a", "b"]);
}

#[test]
fn cvt_keeps_the_order_of_its_types() {
    use cvt::{Atype, Dtype, Frnd, Irnd};

    let widen: cvt::Cvt = read("cvt.u64.u32 d, a;");
    assert_eq!((widen.irnd, widen.dtype, widen.atype), (None, Dtype::U64, Atype::U32));

    let floor: cvt::Cvt = read_as("cvt.s32.sat.f32.ftz.rmi d, a;", "cvt.rmi.ftz.sat.s32.f32 d, a;");
    assert_eq!((floor.irnd, floor.ftz, floor.sat), (Some(Irnd::Rmi), true, true));
    assert_eq!((floor.dtype, floor.atype), (Dtype::S32, Atype::F32));
    assert_eq!(texts([&floor.d, &floor.a]), ["d", "a"]);

    let narrow: cvt::CvtFloatRounding = read("cvt.rn.f16.f32 d, a;");
    assert_eq!((narrow.frnd, narrow.dtype, narrow.atype), (Some(Frnd::Rn), Dtype::F16, Atype::F32));

    let clamped: cvt::CvtF16 = read("cvt.rz.relu.f16.f32 d, a;");
    assert_eq!((clamped.frnd, clamped.relu, clamped.satfinite, clamped.pzo), (cvt::NarrowFrnd::Rz, true, false, false));

    let down: cvt::CvtF8x2FromHalves = read("cvt.rn.satfinite.e4m3x2.f16x2 d, a;");
    assert_eq!((down.dtype, down.atype), (cvt::F8x2Type::E4m3x2, cvt::Fp16x2Type::F16x2));
    let up: cvt::CvtF16x2FromF8x2 = read("cvt.rn.f16x2.e5m2x2 d, a;");
    assert_eq!((up.relu, up.atype), (false, cvt::F8x2Type::E5m2x2));
}

#[test]
fn cvt_tells_a_second_source_from_a_scale_factor() {
    let pair: cvt::CvtF8x2 = read("cvt.rn.satfinite.e4m3x2.f32 d, x, y;");
    assert_eq!(texts([&pair.d, &pair.a, &pair.b]), ["d", "x", "y"]);
    assert_eq!((pair.scaled, pair.scale_factor), (false, None));

    let scaled: cvt::CvtF8x2FromHalves = read("cvt.rn.satfinite.scaled::n1::ue8m0.e4m3x2.bf16x2 d, x, y;");
    assert!(scaled.scaled);
    assert_eq!(texts([&scaled.d, &scaled.a, scaled.scale_factor.as_ref().unwrap()]), ["d", "x", "y"]);
}

#[test]
fn cvt_of_many_sources() {
    let two: cvt::CvtF16x2Stochastic = read("cvt.rs.f16x2.f32 d, x, y, random;");
    assert_eq!(texts([&two.d, &two.a, &two.b, &two.rbits]), ["d", "x", "y", "random"]);

    let four: cvt::CvtF4x4Stochastic = read("cvt.rs.relu.satfinite.e2m1x4.f32 d, {w, x, y, z}, random;");
    assert!(four.relu);
    assert_eq!(four.a.to_string(), "{w, x, y, z}");
    assert_eq!(texts([&four.d, &four.rbits]), ["d", "random"]);

    let pack: cvt_pack::CvtPackMerge = read("cvt.pack.sat.u4.s32.b32 d, x, y, 0;");
    assert_eq!(pack.convert_type, cvt_pack::MergeConvertType::U4);
    assert_eq!(texts([&pack.d, &pack.a, &pack.b, &pack.c]), ["d", "x", "y", "0"]);
}

#[test]
fn comparisons() {
    let one: setp::Setp = read("setp.lo.u32 p, a, 4;");
    assert_eq!((one.cmp_op, one.ftz, one.ty, &one.q), (setp::CmpOp::Lo, false, setp::Type::U32, &None));
    assert_eq!(texts([&one.p, &one.a, &one.b]), ["p", "a", "4"]);

    let two: setp::SetpBoolOp = read_as("setp.f32.xor.ftz.ltu _|q, a, b, !c;", "setp.ltu.xor.ftz.f32 _|q, a, b, !c;");
    assert_eq!((two.cmp_op, two.bool_op, two.ftz), (setp::CmpOp::Ltu, setp::BoolOp::Xor, true));
    assert_eq!(texts([&two.p, two.q.as_ref().unwrap(), &two.a, &two.b]), ["_", "q", "a", "b"]);
    assert_eq!(condition(&two.c), (true, "c".into()));

    let pairs: setp_half::SetpF16x2BoolOp = read("setp.nan.or.f16x2 p|q, a, b, c;");
    assert_eq!((pairs.cmp_op, pairs.bool_op), (setp_half::CmpOp::Nan, setp_half::BoolOp::Or));
    assert_eq!(texts([&pairs.p, &pairs.q, &pairs.a, &pairs.b]), ["p", "q", "a", "b"]);
    assert_eq!(condition(&pairs.c), (false, "c".into()));

    let mask: set_half::SetBf16 = read("set.nan.bf16.bf16 d, a, a;");
    assert_eq!((mask.cmp_op, mask.stype), (set_half::CmpOp::Nan, set_half::Stype::Bf16));
}

#[test]
fn video_selectors_stay_on_their_operands() {
    let merge: vadd::VopMerge = read("vabsdiff.s32.u32.s32.sat d.h1, a.b3, b, c;");
    assert_eq!((merge.op, merge.sat), (vadd::Op::Vabsdiff, true));
    assert_eq!((merge.dtype, merge.atype, merge.btype), (vadd::Dtype::S32, vadd::Atype::U32, vadd::Btype::S32));
    assert_eq!((merge.d, merge.a), (Operand::select("d", "h1"), Operand::select("a", "b3")));
    assert_eq!(texts([&merge.b, &merge.c]), ["b", "c"]);

    let chained: vadd::VopSecondary = read("vmin.u32.u32.u32.max d, a, b.h0, c;");
    assert_eq!((chained.op, chained.secondary), (vadd::Op::Vmin, vadd::Secondary::Max));
    assert_eq!(chained.b, Operand::select("b", "h0"));

    let mad: vmad::Vmad = read("vmad.s32.s32.u32.shr15 d, -a.h0, b.b1, c;");
    assert_eq!(mad.scale, Some(vmad::Scale::Shr15));
    assert_eq!(mad.a, Operand::Minus(Operand::select("a", "h0").into()));
    assert_eq!(mad.b, Operand::select("b", "b1"));

    let halves: vadd2::Vop2Add = read("vavrg2.u32.u32.u32.add d.h10, a.h03, b.h22, c;");
    assert_eq!(halves.op, vadd2::Op::Vavrg2);
    assert_eq!(texts([&halves.d, &halves.a, &halves.b, &halves.c]), ["d.h10", "a.h03", "b.h22", "c"]);

    let bytes: vadd4::Vop4 = read("vsub4.s32.s32.s32.sat d.b320, a.b0123, b.b7777, c;");
    assert_eq!((bytes.op, bytes.sat), (vadd4::Op::Vsub4, true));
    assert_eq!(texts([&bytes.d, &bytes.a, &bytes.b, &bytes.c]), ["d.b320", "a.b0123", "b.b7777", "c"]);
}

#[test]
fn old_forms_have_structs_of_their_own() {
    assert_eq!(read::<div_float::DivLegacy>("div.f64 d, a, b;").ty, div_float::Type::F64);
    assert!(read::<mad_float::MadF32Unrounded>("mad.sat.f32 d, a, b, c;").sat);
    assert_eq!(read::<mad_float::MadF32>("mad.rz.f32 d, a, b, c;").rnd, mad_float::Rnd::Rz);
}

/// The verdicts are those of ptxas 13.5.
#[test]
fn the_checker_knows_roundings_selectors_and_old_versions() {
    let cases = [
        ("1.3", 13, "div.f32 f, f, f", true),
        ("1.4", 13, "div.f32 f, f, f", false),
        ("1.3", 13, "sqrt.approx.f32 f, f", false),
        ("1.3", 13, "mad.f64 w, w, w, w", true),
        ("1.4", 13, "mad.f64 w, w, w, w", false),
        ("3.1", 20, "mad.f32 f, f, f, f", true),
        ("3.2", 20, "mad.f32 f, f, f, f", false),
        ("3.2", 13, "mad.f32 f, f, f, f", true),
        ("8.0", 90, "cvt.s32.f32 r, f", false),
        ("8.0", 90, "cvt.f32.f64 f, w", false),
        ("8.0", 90, "cvt.rn.f64.f32 w, f", false),
        ("8.0", 90, "cvt.rni.f32.f32 f, f", true),
        ("8.0", 90, "cvt.sat.s32.u32 r, r", true),
        ("8.0", 90, "cvt.sat.s64.u32 w, r", false),
        ("8.0", 90, "cvt.u8.u16 r, r", true),
        ("8.0", 90, "cvt.rn.bf16.f32 r, f", false),
        ("8.0", 89, "cvt.rn.satfinite.e4m3x2.f32 h, f, f", false),
        ("8.1", 89, "cvt.rn.satfinite.e4m3x2.f32 h, f, f", true),
        ("8.0", 90, "setp.lt.b32 p, r, r", false),
        ("8.0", 90, "setp.lo.s32 p, r, r", false),
        ("8.0", 90, "setp.eq.f16x2 p, r, r", true),
        ("8.0", 90, "vadd4.u32.u32.u32 r.b10, r.b7777, r, r", true),
        ("8.0", 90, "vadd4.u32.u32.u32 r.b01, r, r, r", false),
        ("8.0", 90, "vadd2.u32.u32.u32 r, r.h0, r, r", false),
    ];
    for (version, target, statement, valid) in cases {
        let registers = ".reg .pred p; .reg .b16 h; .reg .b32 r; .reg .f32 f; .reg .b64 w;";
        let errors =
            check_source(format!(".version {version}\n.target sm_{target}\n.entry k {{ {registers} {statement}; }}"));
        assert_eq!(errors.is_empty(), valid, "`{statement}` with {version} and sm_{target}: {errors:?}");
    }
}
