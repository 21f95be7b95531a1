//! Whatever `check` passes prints as text that parses back equal.

use ptx_instructions::prelude::*;
use ptx_instructions::tree::*;
use ptx_instructions::{Module, check_source, json, ld, not};

#[path = "../../support/trees.rs"]
mod trees;
use trees::{with_item, with_statement};

fn load(address: Address) -> Module {
    with_statement(Guarded::new(None, ld::Ld::new(ld::Type::U32, Name::new("r"), address).with_space(ld::Space::Local)))
}

fn parsed<T: std::str::FromStr<Err = Diagnostic>>(text: &str) -> T {
    text.parse().unwrap()
}

#[test]
fn generated_trees_are_refused_or_come_back_equal() {
    let (mut rng, mut passed, mut malformed) = (fastrand::Rng::with_seed(1), 0, 0);
    for _ in 0..4000 {
        let module = trees::random(&mut rng);
        let (errors, text) = (check(&module), module.to_string());
        if let Some(error) = errors.first() {
            malformed += usize::from(error.message.starts_with("this prints as"));
            continue;
        }
        passed += 1;
        assert!(check_source(&text).is_empty() && parse(&text).unwrap() == module, "{text}");
        assert!(json::from_slice::<Instruction>(json::to_string(&module)).is_ok_and(|read| read == module), "{text}");
    }
    assert!(passed > 400 && malformed > 100, "{passed} {malformed}");
}

#[test]
fn shapes_that_no_text_has_are_refused() {
    let (p, text) = (Name::new("p"), |text| Text::new(text).unwrap());
    let twice_negated = Operand::Not(Operand::from(!&p).into());
    for module in [
        load(Address::new(parsed::<Operand>("l[1]"), 4)),
        with_statement(Guarded::new(None, not::Not::new(not::Type::Pred, &p, twice_negated))),
        with_statement(Statement::Pragma(Vec::new())),
        with_statement(Statement::BranchTargets(Box::new(TargetList { label: Name::new("a"), targets: Vec::new() }))),
        with_item(File::new(2, text("caf\u{e9}.cu"))),
        with_item(Section { name: Name::new("debug_info"), entries: Vec::new() }),
        with_item(Item::Body(Block::default())),
        with_item(Item::SourceSection(vec![CodeBlock::new(text("ir"), 1, "\n.source_end\n}} .global .u32 x;\n")])),
    ] {
        assert_eq!(check(&module).len(), 1, "{module}");
    }
}

#[test]
fn other_ways_to_build_the_same_text_are_equal() {
    let mut moved = parsed::<Address>("[l+0]");
    moved.set_offset(4);
    let mut table = parsed::<Declaration>(".global .u8 bytes[2];");
    let elements = vec![Initializer::Constant(1.into()), Initializer::Constant(parsed::<Expr>("2").into())];
    table.variables[0].initializer = Some(Initializer::List(elements.into()));
    let mut section = parsed::<Section>(".section .debug_info { .b8 1 }");
    section.entries.push(SectionEntry::Unsigned(Width::B8, 2));
    let source = CodeBlock::new(Text::new("ir").unwrap(), 1, "\nend = span.source_end\n");
    for (module, printed) in [
        (load(Address::new(parsed::<Operand>("1 << 4"), 4)), "r, [20];"),
        (load(moved), "r, [l+4];"),
        (with_item(table), "= {1, 2};"),
        (with_item(section), ".b8 2"),
        (with_item(Item::SourceSection(vec![source])), "span.source_end\n.source_end\n"),
    ] {
        assert_eq!(check(&module), []);
        assert!(module.to_string().contains(printed) && parse(module.to_string()).unwrap() == module, "{module}");
    }
}

#[test]
fn an_f32_in_a_table_of_doubles_keeps_its_value() {
    let values = Initializer::List(vec![Initializer::Constant(1.5_f32.into())].into());
    let table = Variable::array(Name::new("x"), 1).with_initializer(values);
    let declaration = Declaration::new(Storage::new(StateSpace::Global, ScalarType::F64), table);
    assert_eq!(declaration.to_string(), ".global .f64 x[1] = {0d3FF8000000000000};");
}

#[test]
fn an_f32_for_a_double_operand_keeps_its_value() {
    use ptx_instructions::{mov, st};
    let x = Name::new("x");
    assert_eq!(mov::Mov::new(mov::Type::F64, &x, 1.5_f32).to_string(), "mov.f64 x, 0d3FF8000000000000;");
    assert_eq!(mov::Mov::new(mov::Type::F32, &x, 1.5_f32).to_string(), "mov.f32 x, 0f3FC00000;");
    assert!(st::St::new(st::Type::F64, &x, [1.5_f32]).to_string().ends_with("{0d3FF8000000000000};"));
}
