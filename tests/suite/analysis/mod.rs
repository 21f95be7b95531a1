//! Name resolution and the analyses.

mod dead_code;
mod extract;
mod flow;
mod interpret;
mod layout;
mod lists;
mod names;

use ptx_instructions::analysis::{ControlFlow, Destination, EdgeKind, Names, SymbolKind, dot};
use ptx_instructions::tree::{Function, Item, Target, Version};
use ptx_instructions::{Instruction, InstructionSet, Module, check_source, parse};

const REGISTERS: &str = ".reg .pred %p<4>; .reg .b32 %r<8>; .reg .b64 %rd<4>; .reg .f32 %f<8>; .reg .v2 .b32 v;";

/// A valid module with these items, and then a kernel with this body.
fn module(items: &str, body: &str) -> Module {
    let source =
        format!(".version 8.0\n.target sm_90a\n.address_size 64\n{items}\n.entry k() {{ {REGISTERS}\n{body} }}");
    assert_eq!(check_source(&source), []);
    parse(source).unwrap()
}

fn kernel(module: &Module) -> &Function<Instruction> {
    match &module.items.last().unwrap().node {
        Item::Function(function) => function,
        other => panic!("{other:?} is no function"),
    }
}

fn words(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}

#[test]
fn reads_and_writes() {
    let items = ".func (.reg .b32 r) f(.reg .b32 a, .param .b32 b); .global .b32 table[4];";
    let cases = [
        ("add.s32 %r1, %r1, %r1;", "%r1", "%r1"),
        ("@!%p1 add.s32 %r1, %r2, 4;", "%p1 %r2", "%r1"),
        ("setp.lt.and.s32 %p1|%p2, %r1, %r2, !%p3;", "%r1 %r2 %p3", "%p1 %p2"),
        ("setp.lt.s32 _|%p2, %r1, %r2;", "%r1 %r2", "%p2"),
        ("ld.global.v4.b32 {%r1, _, %r3, %r4}, [%rd1+16];", "%rd1", "%r1 %r3 %r4"),
        ("mov.b64 {%r1, _}, %rd1;", "%rd1", "%r1"),
        ("mov.b32 v.x, %tid.y;", "%tid", "v"),
        ("st.global.v2.b32 [%rd1], {%r1, %r2};", "%rd1 %r1 %r2", ""),
        ("st.global.b32 table[%r1], %r2;", "%r1 %r2", ""),
        ("mov.u64 %rd1, table;", "", "%rd1"),
        ("atom.global.add.u32 _, [%rd1], %r1;", "%rd1 %r1", ""),
        ("shfl.sync.up.b32 %r1|%p1, %r2, 1, 0, %r3;", "%r2 %r3", "%r1 %p1"),
        ("bar.sync %r1, %r2;", "%r1 %r2", ""),
        ("nanosleep.u32 %r1;", "%r1", ""),
        (".param .b32 x; call (%r1), f, (%r2, x);", "%r2", "%r1"),
        ("p: .callprototype _ (.reg .b32 _); call %rd1, (%r2), p;", "%rd1 %r2", ""),
        ("list: .branchtargets end; @%p1 brx.idx %r1, list; end:", "%p1 %r1", ""),
        (
            "wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {%f1, %f2, %f3, %f4}, %rd1, %rd2, %p1, 1, 1, 0, 0;",
            "%f1 %f2 %f3 %f4 %rd1 %rd2 %p1",
            "%f1 %f2 %f3 %f4",
        ),
    ];
    for (body, reads, writes) in cases {
        let module = module(items, body);
        let instruction = ControlFlow::of(kernel(&module)).blocks[0].instructions[0].node;
        let registers = Names::of(&module).registers(instruction);
        assert_eq!((words(registers.reads), words(registers.writes)), (reads.into(), writes.into()), "{body}");
    }
}

#[test]
fn names_follow_scopes() {
    let body = "mov.b32 %r3, 0; { .reg .b64 %r<4>; mov.b64 %r3, 0; mov.b32 %r5, 0; } mov.b32 %r03, 0; mov.b32 %r5, 0;";
    let module = module("", body);
    let names = Names::of(&module);
    let graph = ControlFlow::of(kernel(&module));
    let written: Vec<_> = graph.blocks[0].instructions.iter().map(|one| names.registers(one.node).writes[0]).collect();
    assert_ne!(written[0], written[1]);
    assert_ne!(written[0], written[2]);
    assert_eq!(written[0], written[3]);
    assert_eq!(written[2], written[4]);
    assert_eq!(words(written.iter().map(|register| register.ty.unwrap())), ".b32 .b64 .b32 .b32 .b32");
}

#[test]
fn a_use_resolves_to_its_declaration() {
    let module = module(".func f(); .func f() {}", "call f; bra end; end:");
    let names = Names::of(&module);
    let graph = ControlFlow::of(kernel(&module));
    let used = |index: usize| {
        let operand = graph.blocks[0].instructions[index].node.operands().next().unwrap();
        names.resolve(operand.values()[0].as_name().unwrap()).unwrap()
    };
    assert_eq!((used(0).kind, used(1).kind), (SymbolKind::Function, SymbolKind::Label));
    assert_eq!(names.resolve(graph.blocks[1].labels[0]), Some(used(1)));
    for item in &module.items[3..5] {
        let Item::Function(function) = &item.node else { panic!("{item:?} is no function") };
        assert_eq!(names.resolve(function.name()), Some(used(0)));
    }
}

/// Each block's edges: the destination, `*` if it is indirect, and the guard.
fn edges(body: &str) -> Vec<String> {
    let module = module(".func f();", body);
    let graph = ControlFlow::of(kernel(&module));
    let lines = graph.blocks.iter().map(|block| {
        words(block.successors.iter().map(|edge| {
            let to = if let Destination::Block(index) = edge.to { index.to_string() } else { format!("{:?}", edge.to) };
            let star = if edge.kind == EdgeKind::Indirect { "*" } else { "" };
            format!("{to}{star}{}", words(&edge.guard))
        }))
    });
    lines.collect()
}

#[test]
fn control_flow() {
    assert_eq!(edges(""), ["Return"]);
    assert_eq!(edges("call f; @%p1 call f; ret;"), ["Return"]);
    assert_eq!(edges("@%p1 ret; @!%p2 exit; trap;"), ["Return@%p1 1@!%p1", "Exit@!%p2 2@%p2", "Exit"]);
    assert_eq!(edges("@%p1 exit;"), ["Exit@%p1 Return@!%p1"]);
    assert_eq!(edges("mov.b32 %r1, 0; a: b: add.s32 %r1, %r1, 1; @%p1 bra a; bra b;"), ["1", "1@%p1 2@!%p1", "1"]);
    assert_eq!(edges("bra end; mov.b32 %r1, 0; end:"), ["2", "2", "Return"]);
    assert_eq!(
        edges(
            "list: .branchtargets c<2>, c0, d; @%p1 brx.idx %r1, list; brx.idx %r1, list; c0: ret; c1: ret; d: exit;"
        ),
        ["2*@%p1 3*@%p1 4*@%p1 1@!%p1", "2* 3* 4*", "Return", "Return", "Exit"]
    );
}

#[test]
fn many_branches_through_a_long_list_of_few_labels_take_no_time() {
    const COUNT: usize = 20_000;
    let (list, branches) = ("a, b, ".repeat(COUNT), "brx.idx %r1, list;".repeat(COUNT));
    let edges = edges(&format!("a: ret; b: exit; list: .branchtargets {list} a; {branches}"));
    assert_eq!(edges[2..], vec!["0* 1*"; COUNT]);
}

#[test]
fn a_branch_goes_to_the_label_of_its_own_block() {
    assert_eq!(
        edges("x: ret; { bra x; x: ret; } { bra x; x: ret; } bra x;"),
        ["Return", "2", "Return", "4", "Return", "0"]
    );
}

#[test]
fn predecessors_are_listed_once() {
    let module = module("", "@%p1 bra a; a: @%p2 bra a; ret;");
    let predecessors: Vec<_> =
        ControlFlow::of(kernel(&module)).blocks.into_iter().map(|block| block.predecessors).collect();
    assert_eq!(predecessors, [vec![], vec![0, 1], vec![1]]);
}

#[test]
fn dot_output() {
    let module = module("", "a: @%p1 bra a; mov.b32 %r1, 6 & 3; exit;");
    let expected = r#"digraph "k" {
    node [shape=box, fontname="monospace"];
    b0 [label="a:\l@%p1 bra a;\l"];
    b1 [label="mov.b32 %r1, 6 &amp; 3;\lexit;\l"];
    exit [label="exit", shape=oval];
    b0 -> b0 [label="@%p1"];
    b0 -> b1 [label="@!%p1"];
    b1 -> exit;
}
"#;
    assert_eq!(ControlFlow::of(kernel(&module)).dot().to_string(), expected);
    let both = dot([kernel(&module), kernel(&module)]);
    assert!(both.contains("subgraph cluster_1 {") && both.contains("f1_b0 -> f1_b1"), "{both}");
}

#[test]
fn each_known_target_is_valid_from_its_first_version_on() {
    assert!(Version::KNOWN.is_sorted() && Target::known().is_sorted());
    for target in Target::known() {
        let is_valid = |version: &&Version| check_source(format!(".version {version}\n.target {target}\n")).is_empty();
        assert_eq!(Version::KNOWN.iter().find(is_valid).copied(), target.first_version(), "{target}");
    }
    assert_eq!(Target::sm(81).first_version(), None);
}
