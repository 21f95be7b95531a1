//! The view of each opcode, the way to a line's struct, and equality across lines.

use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, RandomState};

use ptx_harness::{Rng, generate};
use ptx_instructions::modifier::{CacheOperator, MatrixLayout};
use ptx_instructions::prelude::*;
use ptx_instructions::{add_integer, cvt, ld, mov, operation};

fn instruction(text: &str) -> Instruction {
    text.parse().unwrap()
}

/// Parses the text, and binds its view.
macro_rules! view {
    ($name:ident: $variant:ident = $text:expr) => {
        let parsed = instruction($text);
        let Operation::$variant($name) = parsed.operation() else { panic!("{parsed:?}") };
    };
}

#[test]
fn one_view_covers_every_block_of_an_opcode() {
    for (text, ty, rounding) in [
        ("add.u64 d, a, b;", ScalarType::U64, None),
        ("add.s32 d, a, b;", ScalarType::S32, None),
        ("add.cc.u32 d, a, b;", ScalarType::U32, None),
        ("add.rm.f32 d, a, b;", ScalarType::F32, Some(Rounding::Rm)),
        ("add.rn.bf16x2 d, a, b;", ScalarType::Bf16x2, Some(Rounding::Rn)),
        ("add.f32.f16 d, a, b;", ScalarType::F32, None),
        ("add.rz.bf16x2.f32x2.f32x2 d, a, b;", ScalarType::Bf16x2, Some(Rounding::Rz)),
    ] {
        view!(add: Add = text);
        assert_eq!((add.ty(), add.rounding(), add.cc()), (ty, rounding, text.contains(".cc")), "{text}");
        assert_eq!([add.d(), add.a(), add.b()].map(Operand::to_string), ["d", "a", "b"], "{text}");
    }
    view!(cvt: Cvt = "cvt.rn.f16.f32 d, a;");
    assert_eq!((cvt.dtype(), cvt.atype(), cvt.rounding()), (ScalarType::F16, ScalarType::F32, Some(Rounding::Rn)));
}

#[test]
fn modifiers_come_in_shared_enums_however_a_line_spells_them() {
    view!(load: Ld = "ld.acquire.gpu.shared::cluster.v2.f32 {x, y}, [a+8];");
    assert_eq!((load.space(), load.sub_space()), (Some(StateSpace::Shared), Some(SubSpace::SharedCluster)));
    assert_eq!((load.order(), load.scope()), (Some(MemoryOrder::Acquire), Some(Scope::Gpu)));
    assert_eq!((load.vector().map(VectorLength::count), load.a().offset()), (Some(2), 8));
    view!(load: Ld = "ld.global.cs.nc.u8 x, [a];");
    assert_eq!(
        (load.space(), load.nc(), load.cache_operator()),
        (Some(StateSpace::Global), true, Some(CacheOperator::Cs))
    );
    view!(load: Ld = "ld.relaxed.sys.u8 x, [a].unified;");
    assert_eq!((load.space(), load.order(), load.scope()), (None, Some(MemoryOrder::Relaxed), Some(Scope::Sys)));

    view!(mad: Mad = "mad.hi.sat.s32 d, a, b, c;");
    assert_eq!(mad.mode(), Some(ProductMode::Hi));
    view!(setp: Setp = "setp.hi.and.u32 p, a, b, !c;");
    assert_eq!((setp.comparison(), setp.op()), (Comparison::Hi, Some(Operator::And)));

    view!(copy: CpAsyncBulk = "cp.async.bulk.global.shared::cta.bulk_group [d], [s], 16;");
    assert_eq!((copy.dst_space(), copy.dst_sub_space()), (StateSpace::Global, None));
    assert_eq!((copy.src_space(), copy.src_sub_space()), (StateSpace::Shared, Some(SubSpace::SharedCta)));
    view!(mma: Mma = "mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32 {d}, {a}, {b}, {c};");
    assert_eq!(
        (mma.shape(), mma.blayout(), mma.atype()),
        (operation::MmaShape::M16n8k8, MatrixLayout::Col, ScalarType::Tf32)
    );
}

#[test]
fn operands_have_one_name() {
    for (text, callee, results, arguments) in
        [("call f;", "f", 0, 0), ("call (r), f, (a, b);", "f", 1, 2), ("call.uni p, (a), proto;", "p", 0, 1)]
    {
        view!(call: Call = text);
        assert_eq!(
            (call.callee().to_string(), call.results().len(), call.arguments().len()),
            (callee.into(), results, arguments)
        );
    }
    view!(copy: CpAsync = "cp.async.cg.shared.global [d], [s], 16;");
    assert_eq!(copy.cp_size(), &Operand::from(16));
}

/// A view's `Debug` calls each of its accessors.
#[test]
fn no_field_of_any_form_is_out_of_reach() {
    let (mut rng, mut seen) = (Rng::with_seed(12), HashMap::new());
    for form in Instruction::SET.forms() {
        let wanted = 4 + form.modifiers.iter().map(|slot| slot.values.len()).max().unwrap_or(0).min(16);
        let instances = generate::sample(form, wanted, &mut rng).into_iter();
        let mut instances: Vec<_> = instances.map(|instance| instruction(&instance.case().text)).collect();
        // An earlier line may take most instances of this one.
        let others = (0..500).filter_map(|_| Some(instruction(&generate::valid(form, &mut rng)?.case().text)));
        let own = instances.iter().cloned().chain(others).find(|parsed| std::ptr::eq(parsed.form(), form));
        instances.push(own.unwrap_or_else(|| panic!("no instance of {form:?} is read as one")));
        for mut parsed in instances {
            let values = parsed.operands_mut().flat_map(|operand| operand.values());
            values.enumerate().for_each(|(index, value)| *value = Name::new(&format!("operand{index}_")).into());
            let shown = format!("{:?}", parsed.operation());
            assert!(!shown.starts_with('`') && !shown.contains("Other("), "{parsed}: {shown}");
            for (_, operand) in parsed.view().slots() {
                assert!(
                    operand.is_none_or(|each| each.values().iter().all(|value| shown.contains(&value.to_string()))),
                    "{parsed}: {shown}"
                );
            }
            // Two instructions that look the same through their view must differ in no modifier.
            let mut modifiers: Vec<_> = parsed.modifiers().collect();
            modifiers.sort_unstable();
            assert_eq!(*seen.entry(shown.clone()).or_insert_with(|| modifiers.clone()), modifiers, "{shown}");
        }
    }
}

#[test]
fn the_accessors_are_pinned() {
    let (mut rng, mut views) = (Rng::with_seed(1), BTreeMap::new());
    for form in Instruction::SET.forms() {
        for instance in generate::sample(form, if form.opcode.is_empty() { 60 } else { 1 }, &mut rng) {
            let parsed = instruction(&instance.case().text);
            let shown = format!("{:#?}", parsed.operation());
            let fields = shown.lines().filter_map(|line| line.strip_prefix("    ")?.split_once(": "));
            let names = fields.filter(|(name, _)| !name.starts_with(' ')).map(|(name, value)| {
                format!(" {name}{}", if value.starts_with("Some(") || value == "None," { "?" } else { "" })
            });
            views.insert(parsed.opcode(), names.collect::<String>());
        }
    }
    let lines = views.into_iter().map(|(opcode, names)| format!("{opcode}:{names}\n"));
    crate::snapshot::assert_current("tests/data/operations.txt", &lines.collect::<String>());
}

#[test]
fn the_enums_of_a_line_convert_to_and_from_the_shared_ones() {
    assert_eq!(ScalarType::from(ld::Type::F32), ScalarType::F32);
    assert_eq!(StateSpace::from(ld::Space::SharedCta), StateSpace::Shared);
    assert_eq!(Rounding::from(cvt::Irnd::Rzi), Rounding::Rzi);
    assert_eq!(ld::Type::try_from(ScalarType::U8), Ok(ld::Type::U8));
    assert!(ld::Type::try_from(ScalarType::Pred).unwrap_err().message.ends_with("found `.pred`"));
}

ptx_instruction! {
    lerp{.rnd}{.fast}.type d, a, b{, t};
    lerp.mode.f16 d, a, b;
    .rnd = { .rn, .rz };
    .mode = { .near, .far };
    .type = { .f32, .f64 };
}

instruction_set! {
    #[operations(pasted)]
    enum Extended { lerp, Instruction }
}

#[test]
fn a_pasted_instruction_gets_a_view() {
    let parsed: Extended = "lerp.rz.f64 d, a, b, 0.5;".parse().unwrap();
    let pasted::Operation::Lerp(view) = (&parsed).into() else { panic!() };
    assert_eq!(
        (view.ty(), view.rounding(), view.mode(), view.fast()),
        (ScalarType::F64, Some(Rounding::Rz), None, false)
    );
    assert_eq!((view.b().to_string(), view.t().is_some()), ("b".into(), true));
    assert!(matches!(parsed.operation(), Operation::Other(other) if other.opcode() == "lerp"));
    assert_eq!(Rounding::from(lerp::Rnd::Rn), Rounding::Rn);

    let known: Extended = "min.s32 d, a, b;".parse().unwrap();
    assert!(matches!(known.operation(), Operation::Min(min) if min.ty() == ScalarType::S32));
}

#[test]
fn get_reaches_a_struct_through_any_nesting() {
    let mut load: Extended = "ld.global.f32 x, [a];".parse().unwrap();
    assert!(load.get::<Instruction>().is_some() && load.get::<ld::Form>().is_some());
    assert!(load.get::<ld::LdVolatile>().is_none() && load.get::<lerp::Lerp>().is_none());
    load.get_mut::<ld::Ld>().unwrap().ty = ld::Type::U8;
    assert_eq!(load.to_string(), "ld.global.u8 x, [a];");
    assert!(matches!(load.get::<ld::Ld>().unwrap().operation(), Operation::Ld(view) if view.ty() == ScalarType::U8));

    let boxed = instruction("ld.relaxed.gpu.u8 x, [a].unified;");
    assert_eq!(boxed.get::<ld::LdStrong>().unwrap().ty, ld::Type::U8);
}

#[test]
fn equality_and_hashes_do_not_depend_on_the_line() {
    let (x, y, hasher) = (Name::new("x"), Name::new("y"), RandomState::new());
    let built: [Instruction; 3] = [
        cvt::CvtFloatRounding::new(cvt::Dtype::U32, cvt::Atype::U16, &x, &y).into(),
        cvt::CvtF16::new(cvt::NarrowFrnd::Rn, &x, &y).into(),
        mov::Mov::new(mov::Type::B64, &x, [&x, &y]).into(),
    ];
    for built in built {
        let parsed = instruction(&built.to_string());
        assert!(!std::ptr::eq(built.form(), parsed.form()), "{built}");
        assert_eq!((&built, hasher.hash_one(&built)), (&parsed, hasher.hash_one(&parsed)));
    }
    assert_ne!(instruction("cvt.u32.u16 x, y;"), instruction("cvt.u16.u32 x, y;"));
    assert_ne!(instruction("ld.u8 x, [y+1];"), instruction("ld.u8 x, [y];"));
    assert_ne!(instruction("add.u16 x, x, y;"), add_integer::Add::new(add_integer::Type::U16, &x, &y, &x).into());
}

/// The expansion must not take a user's `ptx` for its own.
mod ptx {
    ptx_instructions::ptx_instruction! { twirl.b32 d, a; }
}

instruction_set! { enum InModuleNamedPtx { ptx::twirl, Instruction } }

#[test]
fn a_module_may_be_named_ptx() {
    assert_eq!("twirl.b32 d, a;".parse::<InModuleNamedPtx>().unwrap().opcode(), "twirl");
}
