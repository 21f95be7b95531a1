//! The example that removes dead code.

use ptx_instructions::analysis::{
    ControlFlow, Definition, InstructionId, Liveness, ReachingDefinitions, replace_instructions,
};
use ptx_instructions::prelude::*;
use ptx_instructions::{parse_recovering, trap};

use super::{kernel, module, words};

#[path = "../../../examples/dead_code.rs"]
#[expect(dead_code)]
mod example;

/// In `body`, the dead instructions stand between `«` and `»`.
fn assert_removes(items: &str, body: &str) {
    let whole = |text: &str| text.replace(['«', '»'], "");
    let rest = |text: &str| text.split(['«', '»']).step_by(2).collect::<String>();
    let mut found = module(&whole(items), &whole(body));
    example::remove_dead_code(&mut found);
    assert_eq!(found.to_string(), module(&rest(items), &rest(body)).to_string());
}

#[test]
fn it_removes_what_nothing_needs() {
    for body in [
        "«ld.global.b32 %r1, [%rd1]; add.s32 %r2, %r1, 1; mov.u32 %r3, %tid.x;»",
        "«add.cc.u32 %r1, %r2, %r3; addc.u32 %r4, %r5, 0;»",
        "«add.cc.u32 %r1, %r2, 1;» add.cc.u32 %r1, %r2, 2; addc.u32 %r4, 0, 0; st.b32 [%rd1], %r4;",
        "«mov.b32 %r1, 1;» mov.b32 %r1, 2; st.b32 [%rd1], %r1;",
        "again: «add.s32 %r1, %r1, 1;» @%p1 bra again;",
        "{ .reg .b32 %r1; «mov.b32 %r1, 1;» } st.b32 [%rd1], %r1;",
    ] {
        assert_removes("", body);
    }
}

#[test]
fn it_keeps_what_is_needed() {
    for body in [
        "add.cc.u32 %r1, %r2, %r3; bra next; next: addc.u32 %r4, 0, 0; st.b32 [%rd1], %r4;",
        "add.cc.u32 %r1, %r2, 1; @%p1 add.cc.u32 %r1, %r2, 2; addc.u32 %r4, 0, 0; st.b32 [%rd1], %r4;",
        "mov.b32 %r1, 1; setp.eq.s32 %p1, %r2, 0; @%p1 mov.b32 %r1, 2; st.b32 [%rd1], %r1;",
        "mov.b32 v.x, 1; mov.b32 v.y, 2; st.v2.b32 [%rd1], v;",
        "mov.b32 %r2, 1; shfl.sync.up.b32 %r1, %r2, 1, 0, -1;",
        "atom.global.add.u32 %r1, [%rd1], 1; ld.volatile.b32 %r2, [%rd1]; ld.acquire.gpu.b32 %r3, [%rd1];",
        "mov.b32 A7, 1;",
    ] {
        assert_removes("", body);
    }
    assert_removes(
        ".func (.reg .b32 out) f(.reg .pred p) { «mov.b32 out, 0;» mov.b32 out, 1; @p ret; mov.b32 out, 2; }",
        "",
    );
}

#[test]
fn nothing_is_dead_beside_what_is_not_understood() {
    const SOURCE: &str = ".version 8.0 .target sm_80 .entry k { .reg .b32 r; mov.b32 r, 1; frob.b32 r; }";
    let (mut module, _) = parse_recovering(SOURCE);
    assert_eq!(example::remove_dead_code(&mut module), 0);

    ptx_instruction! { frob.b32 a; }
    instruction_set! { enum Extended { frob, Instruction } }
    let module = parse_with::<Extended>(SOURCE).unwrap();
    let graph = ControlFlow::of(module.function("k").unwrap());
    assert!(graph.body.instructions().all(|id| !Liveness::strong(&graph).is_dead(id)));
}

#[test]
fn a_carry_leads_to_its_definition() {
    let module = module("", "add.cc.u32 %r1, %r2, 1; mov.b32 %r3, 0; addc.u32 %r4, 0, 0;");
    let graph = ControlFlow::of(kernel(&module));
    let [first, second, third] = [0, 1, 2].map(InstructionId::new);
    assert!(ReachingDefinitions::of(&graph).of_carry_before(third).eq([Definition::Instruction(first)]));
    assert_eq!([second, third].map(|id| Liveness::of(&graph).live_after(id).has_carry()), [true, false]);
}

#[test]
fn instructions_are_replaced_by_number() {
    let mut module = module("", "pmevent 0; { a: pmevent 1; } pmevent 2;");
    replace_instructions(module.functions_mut().next().unwrap(), |id, instruction| {
        let before = (id.index() == 1).then(|| Guarded::new(None, trap::Trap::new()));
        before.into_iter().chain([instruction]).map(Statement::Instruction)
    });
    assert_eq!(words(module.instructions()), "pmevent 0; trap; pmevent 1; pmevent 2;");
}
