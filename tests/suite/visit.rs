//! Visitors, iterators, and the accessors that work on any instruction.

use ptx_instructions::form::{OperandMut, OperandRef};
use ptx_instructions::prelude::*;
use ptx_instructions::visit::{walk, walk_mut};
use ptx_instructions::{LineIndex, MAX_NESTING, parse_recovering};

const SOURCE: &str = include_str!("../data/every_node.ptx");

fn words(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}

#[derive(Default)]
struct AllNames<'a>(Vec<&'a Name>);

impl<'a> Visit<'a, Instruction> for AllNames<'a> {
    fn visit_name(&mut self, name: &'a Name) {
        self.0.push(name);
    }
}

#[test]
fn iterators_reach_each_kind_of_node() {
    let module = parse(SOURCE).unwrap();
    assert_eq!(words(module.functions().map(Function::name)), "outside old older helper kernel");
    assert_eq!(words(module.kernels().map(Function::name)), "kernel");
    assert_eq!(words(module.variables().map(|(_, variable)| &variable.name)), "pair bytes more table pointers sampler");
    assert_eq!(
        words(module.instructions().map(|each| each.opcode())),
        "ret ld ld ld setp mov mov vmad tex call brx.idx"
    );

    let kernel = module.function("kernel").unwrap();
    assert_eq!(words(kernel.parameters().map(|parameter| parameter.name())), "data count");
    assert_eq!(words(kernel.variables().map(|(declaration, _)| declaration.storage.ty)), ".b32 .pred .pred");
    assert_eq!(kernel.instructions().count(), 10);
    assert_eq!(words(module.function("outside").unwrap().results()), ".param .b32 result");
    assert!(module.function("inner").is_none());
}

#[test]
fn mutable_iterators_change_the_tree() {
    let module = |name: &str| {
        let kernel = format!(".entry k(.param .u8 {name}) {{ {{ .reg .b8 {name}; }} }}");
        parse(format!(".version 8.0 .target sm_80 .const .u8 {name}; .func f(.reg .b8 a); {kernel}")).unwrap()
    };
    let mut changed = module("a");
    changed.variables_mut().for_each(|variable| variable.name = Name::new("b"));
    for kernel in changed.kernels_mut() {
        kernel.parameters_mut().for_each(|parameter| parameter.variable.name = Name::new("b"));
        kernel.variables_mut().for_each(|variable| variable.name = Name::new("b"));
    }
    assert_eq!(changed, module("b"));
}

#[test]
fn a_definition_is_found_before_its_declarations() {
    let module = parse(".version 8.0 .target sm_80 .func f(); .func f() { ret; } .func f();").unwrap();
    assert!(module.function("f").unwrap().body.is_some());
}

#[test]
fn accessors_work_on_any_instruction() {
    let module = parse(SOURCE).unwrap();
    let load = module.instructions().find(|instruction| instruction.guard.is_some()).unwrap();
    assert_eq!(load.guard.as_ref().unwrap().to_string(), "@!p");
    assert_eq!(words(load.modifiers()), ".global .v2 .u32");
    assert_eq!(words(load.operands()), "{%r2, _} [table+-4]");
    assert_eq!((load.state_space(), load.types().next()), (Some(StateSpace::Global), Some(ScalarType::U32)));
    let access = load.memory_access().unwrap();
    assert_eq!((access.loads, access.stores, access.bytes, access.address.offset()), (true, false, Some(8), -4));

    let position = LineIndex::new(SOURCE).position(load.span.start);
    assert_eq!(SOURCE.lines().nth(position.line as usize - 1).unwrap()[1..], SOURCE[load.span.range()]);
    assert_eq!(position.column, 2);
}

#[test]
fn visit_reaches_every_name_in_order() {
    let module = parse(SOURCE).unwrap();
    let mut names = AllNames::default();
    names.visit_module(&module);
    let expected = "pair bytes more table pointers table bytes sampler outside result blob old y older other helper helper \
        kernel data count %r p q inner x %r1 count name again p %r2 table %r3 bytes %r1 p q %r1 q %r4 %tid %r5 table \
        %r6 %r1 %r2 %r3 %r0 %r1 %r2 %r3 texture sampler %r4 %r5 signature %r7 outside %r1 places again case \
        callees helper outside %r1 places name finish again";
    assert_eq!(words(names.0), expected);
}

#[test]
fn an_override_decides_whether_the_walk_goes_on() {
    struct KernelAddresses(Vec<String>);
    impl<'a> Visit<'a, Instruction> for KernelAddresses {
        fn visit_instruction(&mut self, instruction: &'a Guarded<Instruction>) {
            if instruction.opcode() == "ld" && instruction.guard.is_none() {
                walk::instruction(self, instruction);
            }
        }

        fn visit_operand(&mut self, operand: OperandRef<'a>) {
            self.0.extend(matches!(operand, OperandRef::Address(_)).then(|| operand.to_string()));
        }
    }
    let mut addresses = KernelAddresses(Vec::new());
    addresses.visit_module(&parse(SOURCE).unwrap());
    assert_eq!(addresses.0, ["[count]", "bytes[%r1+1]"]);
}

#[test]
fn visit_mut_renames_as_a_text_editor_would() {
    struct Rename;
    impl VisitMut<Instruction> for Rename {
        fn visit_name(&mut self, name: &mut Name) {
            if ["table", "helper", "%r1", "outside"].contains(&name.as_str()) {
                *name = Name::new(&format!("{name}$"));
            }
        }
    }
    let mut module = parse(SOURCE).unwrap();
    Rename.visit_module(&mut module);
    let renamed = ["table", "helper", "%r1", "outside"]
        .iter()
        .fold(SOURCE.into(), |text: String, name| text.replace(name, &format!("{name}$")));
    assert_eq!(module, parse(renamed).unwrap());
}

#[test]
fn statements_can_be_removed_and_operands_changed() {
    struct DropLocations;
    impl VisitMut<Instruction> for DropLocations {
        fn visit_block(&mut self, block: &mut Block<Instruction>) {
            block.statements.retain(|statement| !matches!(statement.node, Statement::Loc(_)));
            walk_mut::block(self, block);
        }
    }
    let module = |body: &str| parse(format!(".version 8.0 .target sm_80 .entry k {{ {body} }}")).unwrap();
    let mut changed = module(".loc 1 1 1 { .loc 1 2 1 ld.u32 a, [b]; } st.u32 [b+4], a;");
    DropLocations.visit_module(&mut changed);
    for mut instruction in changed.instructions_mut() {
        for operand in instruction.operands_mut() {
            if let OperandMut::Address(address) = operand {
                address.set_offset(address.offset() + 8);
            }
        }
    }
    assert_eq!(changed, module("{ ld.u32 a, [b+8]; } st.u32 [b+12], a;"));
}

#[test]
fn the_body_after_a_broken_header_is_walked() {
    let (mut module, errors) = parse_recovering(".version 8.0 .target sm_80 .entry k(?) { bra there; }");
    assert_eq!((errors.len(), module.instructions().count(), module.instructions_mut().count()), (1, 1, 1));
    let mut names = AllNames::default();
    names.visit_module(&module);
    assert_eq!(words(names.0), "there");
}

#[test]
fn the_deepest_tree_can_be_walked() {
    let (open, close) = ("{".repeat(MAX_NESTING), "}".repeat(MAX_NESTING));
    let source =
        format!(".version 8.0 .target sm_80 .global .u64 x = {open}y{close}; .entry k {{{open}bra z;{close}}}");
    let mut module = parse(source).unwrap();
    assert_eq!((module.statements().count(), module.instructions_mut().count()), (MAX_NESTING + 1, 1));
    let mut names = AllNames::default();
    names.visit_module(&module);
    assert_eq!(words(names.0), "x y k z");
}

#[test]
fn positions_on_a_long_line_count_characters_and_take_no_time() {
    // Four characters, of which one is cut short, in an odd number of bytes.
    const UNIT: &[u8] = b"a\xf0\x9f\x98\x80\xe2\x82\xc3\xa9";
    const UNITS: u32 = 100_000;
    let line = UNIT.repeat(UNITS as usize);
    let source = [&line[..], b"\nab"].concat();
    let index = LineIndex::new(&source);
    for unit in 0..UNITS {
        let position = index.position(unit * UNIT.len() as u32);
        assert_eq!((position.line, position.column), (1, 4 * unit + 1));
    }
    assert_eq!(index.position(line.len() as u32 + 2).to_string(), "2:2");
}

#[test]
fn names_in_texts_and_in_ranges_are_renamed() {
    struct Rename;
    impl VisitMut<Instruction> for Rename {
        fn visit_name(&mut self, name: &mut Name) {
            *name = Name::new(&name.as_str().replace("old", "newer").replace("case1", "other"));
        }
    }
    let module = |names: [&str; 4]| {
        let [dwarf, first, second, label] = names;
        parse(format!(
            ".version 8.0 .target sm_80\n@@DWARF {dwarf}\n@@DWARF .section .old, \"old\", @old
            .entry k {{ a: .branchtargets {first}; b: .branchtargets {second}; }}
            .metadata_section {{ .metadata 1 {{ \"old\", .metadata_label \"{label}\" }} }}"
        ))
        .unwrap()
    };
    let mut renamed = module([".quad old, old1", "old<2>", "case<3>", "old"]);
    Rename.visit_module(&mut renamed);
    assert_eq!(renamed, module([".quad newer, newer1", "newer<2>", "case0, other, case2", "newer"]));
}
