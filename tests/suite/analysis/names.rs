//! Bindings, their numbers, and the queries of an editor.

use ptx_instructions::analysis::{Body, ControlFlow, Declared, Destination, Globals, InstructionId, Names, SymbolKind};
use ptx_instructions::tree::Name;
use ptx_instructions::{InstructionSet, parse};

use super::{kernel, module, words};

#[test]
fn a_branch_takes_its_own_label_then_a_defined_one_then_a_later_one() {
    let cases = [
        ("L: pmevent 1; { { bra L; } L: pmevent 3; }", "pmevent 1;"),
        ("L: pmevent 1; { bra L; L: pmevent 3; }", "pmevent 3;"),
        ("{ { bra L; } L: pmevent 3; } L: pmevent 1;", "pmevent 3;"),
        ("L: pmevent 1; { L: pmevent 2; { { bra L; } L: pmevent 3; } }", "pmevent 2;"),
        ("L: pmevent 1; { { T: .branchtargets L; brx.idx %r1, T; } L: pmevent 3; }", "pmevent 1;"),
        (
            "L0: pmevent 1; { U: .branchtargets L<1>; { T: .branchtargets L<1>; brx.idx %r1, T; } L0: pmevent 3; }",
            "pmevent 1;",
        ),
        (
            "L0: pmevent 1; U: .branchtargets L<1>; { T: .branchtargets L<1>; brx.idx %r1, T; L0: pmevent 3; }",
            "pmevent 3;",
        ),
        (
            "{ L0: pmevent 3; U: .branchtargets L<1>; } T: .branchtargets L<1>; brx.idx %r1, T; L0: pmevent 1;",
            "pmevent 1;",
        ),
    ];
    for (body, target) in cases {
        let module = module("", body);
        let graph = ControlFlow::of(kernel(&module));
        let branch =
            graph.body.instructions().find(|&id| graph.body.instruction(id).opcode().starts_with("br")).unwrap();
        let Destination::Block(to) = graph.blocks[graph.block_of(branch)].successors[0].to else { panic!("{body}") };
        assert_eq!(graph.blocks[to].instructions[0].to_string(), target, "{body}");
    }
}

#[test]
#[should_panic = "is not borrowed from the module"]
fn the_registers_of_a_copied_instruction_are_refused() {
    let module = module("", "add.s32 %r1, %r2, %r3;");
    Names::of(&module).registers(&module.instructions().next().unwrap().node.clone());
}

#[test]
#[should_panic = "is not borrowed from the module"]
fn a_copied_name_is_refused() {
    let module = module("", "");
    Names::of(&module).resolve(&kernel(&module).name().clone());
}

#[test]
fn every_name_in_a_tree_can_be_asked_for() {
    struct Ask<'a>(Names<'a>, usize);

    impl<'a> ptx_instructions::visit::Visit<'a, ptx_instructions::Instruction> for Ask<'a> {
        fn visit_name(&mut self, name: &'a Name) {
            self.1 += usize::from(self.0.resolve(name).is_some());
        }
    }

    let module = parse(include_str!("../../data/every_node.ptx")).unwrap();
    let mut ask = Ask(Names::of(&module), 0);
    ptx_instructions::visit::Visit::visit_module(&mut ask, &module);
    assert!(ask.1 > 20);
}

#[test]
fn a_return_reads_the_results_in_registers() {
    let module = module(".func (.reg .b32 out, .reg .b32 more) f(.reg .b32 in) { mov.b32 out, in; ret; }", "");
    let last = module.instructions().last().unwrap();
    assert_eq!(words(Names::of(&module).registers(last.node).reads), "out more");
    let body = Body::of(module.function("f").unwrap());
    assert_eq!(words(body.reads(InstructionId::new(1)).map(|register| body.register(register))), "out more");
}

#[test]
fn numbers_are_dense_whatever_the_ranges() {
    let items = ".extern .global .b32 g; .func f(); .const .b8 c; .visible .global .b32 g = 1; .func f() {}";
    let module = module(
        items,
        ".reg .b32 x<4000000000>; .local .b32 own; first: mov.b32 x3999999999, x7; { .reg .b32 x7; inner: mov.b32 x7, x07; }
         ld.b32 x7, [g]; st.b32 [own], x7; call f; bra first; end:",
    );
    let globals = Globals::of(&module);
    assert_eq!(words(globals.variables().map(|variable| globals.variable(variable))), "g c");
    assert_eq!(words(globals.functions().map(|function| globals.function(function))), "f k");
    let body = globals.body(globals.get("k").unwrap().function().unwrap()).unwrap();
    assert_eq!(words(body.registers().map(|register| body.register(register))), "x3999999999 x7 x7");
    let second = InstructionId::new(1);
    assert_eq!(words(body.writes(second).chain(body.reads(second)).map(|register| register.index())), "2 1");
    let targets = body
        .labels()
        .map(|label| format!("{}:{:?}", body.label(label), body.label_target(label).map(InstructionId::index)));
    assert_eq!(words(targets), "first:Some(0) inner:Some(1) end:None");

    let named = |instruction, name| body.resolve(InstructionId::new(instruction), &Name::new(name)).unwrap();
    assert_eq!([named(2, "g"), named(3, "own")].map(|binding| binding.variable().unwrap().index()), [0, 2]);
    assert!(matches!(named(2, "g").declaration, Declared::Variable(_, variable) if variable.initializer.is_some()));
    assert!(globals.definition(named(4, "f").function().unwrap()).unwrap().body.is_some());
    assert_eq!((named(5, "first").label().unwrap().index(), named(2, "x7").register().unwrap().index()), (0, 1));
}

#[test]
fn an_editor_finds_uses_and_the_names_in_scope() {
    let source = ".version 8.0 .target sm_80 .global .b32 g; .func f(.reg .b32 in) {
        .reg .b32 r<2>, x; { .reg .b64 x; /*here*/ mov.b64 x, g; .reg .b32 later; own: } { .reg .b32 closed; }
        mov.b32 x, r1; T: .branchtargets L<1>; L0: L1: } .global .b32 after;";
    let module = parse(source).unwrap();
    let (globals, here) = (Globals::of(&module), source.find("/*here*/").unwrap() as u32);
    let body = globals.body_at(here).unwrap();
    let visible = body.in_scope(here);
    assert_eq!(
        words(visible.iter().filter(|binding| binding.kind != SymbolKind::SpecialRegister)),
        "x own r L1 L0 in g f"
    );

    let uses = body.occurrences().filter(|occurrence| occurrence.binding == Some(visible[0]));
    let uses = uses.map(|occurrence| (&source[occurrence.span.range()], occurrence.is_declaration));
    assert_eq!(Vec::from_iter(uses), [(".reg .b64 x;", true), ("mov.b64 x, g;", false)]);
    assert_eq!(body.occurrences().filter(|each| each.binding.unwrap().shares_declaration(&visible[2])).count(), 2);
    assert_eq!([3, 4].map(|index| body.is_in_target_range(&visible[index])), [false, true]);
    assert_eq!(words(globals.occurrences().map(|occurrence| occurrence.name)), "g f after");

    let list = body.occurrences().filter_map(|each| each.binding).find(|each| each.kind == SymbolKind::BranchTargets);
    assert_eq!(words(body.targets(&list.unwrap()).flatten()), "L0");
}
