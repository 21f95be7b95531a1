//! Sizes, initial bytes, parameters, memory and calls.

use ptx_instructions::analysis::{CallGraph, FunctionId, Globals, LaunchBounds, Memory, Parameters, demangle};
use ptx_instructions::tree::Target;
use ptx_instructions::{Instruction, parse};

use super::{module, words};

#[test]
fn variables_have_sizes_and_initial_bytes() {
    let cases: [(&str, u64, &[u8]); 7] = [
        (".u16 x[2][2] = {{1}, {258}}", 2, &[1, 0, 2, 1, 0, 0, 0, 0]),
        (".align 8 .s8 x[] = {-1, 300}", 8, &[255, 44]),
        (".align 1 .v2 .u16 x", 4, &[0; 4]),
        (".f32 x = 1.5", 4, &[0, 0, 0xC0, 0x3F]),
        (".f64 x = 0f3F800000", 8, &[0, 0, 0x80, 0x3F, 0, 0, 0, 0]),
        (".u8 x[2] = {0xFF00(0x1234), WARP_SZ + 1}", 1, &[0x12, 33]),
        (".u32 x[] = {7}", 4, &[7, 0, 0, 0]),
    ];
    for (declaration, align, bytes) in cases {
        let module = module(&format!(".global {declaration};"), "");
        let variable = Globals::of(&module).get("x").unwrap();
        let layout = variable.layout().unwrap();
        assert_eq!((layout.size, layout.align), (bytes.len() as u64, align), "{declaration}");
        assert_eq!(Vec::from_iter(variable.initial_value().unwrap().bytes()), bytes, "{declaration}");
    }
}

#[test]
fn addresses_are_relocations() {
    let items = ".func f(); .const .b8 c; .global .u64 table[1099511627776] = {1, generic(c)+4, f, 0xFF00(c)};
        .extern .global .b8 other; .shared .b8 tile;";
    let module = module(items, "");
    let globals = Globals::of(&module);
    let value = globals.get("table").unwrap().initial_value().unwrap();
    let found =
        value.relocations().iter().map(|it| (it.offset, it.size, it.symbol.as_str(), it.addend, it.generic, it.byte));
    assert!(found.eq([(8, 8, "c", 4, true, None), (16, 8, "f", 0, false, None), (24, 1, "c", 0, false, Some(1))]));
    assert_eq!(value.written().len(), 32);
    assert!(["other", "tile", "f"].iter().all(|name| globals.get(name).unwrap().initial_value().is_err()));
}

#[test]
fn parameters_are_padded_as_on_the_gpu() {
    let module = module(
        ".entry j(.param .u8 a, .param .u64 .ptr .align 32 b, .param .align 64 .b8 c[3]) .maxntid 32, 2 .maxnreg 40 {}",
        "",
    );
    let header = &module.function("j").unwrap().header;
    for (gpu, last) in [(80, 32), (90, 48), (100, 64)] {
        let Parameters { list, size, .. } = Parameters::of(header, Target::sm(gpu));
        assert!(list.iter().map(|each| (each.offset, each.size)).eq([(0, 1), (8, 8), (last, 3)]) && size == last + 3);
    }
    let bounds = LaunchBounds::of(header);
    assert_eq!((bounds.max_threads, bounds.max_registers, bounds.required_threads), (Some([32, 2, 1]), Some(40), None));
}

fn function(globals: &Globals<'_, Instruction>, name: &str) -> FunctionId {
    globals.get(name).unwrap().function().unwrap()
}

#[test]
fn memory_counts_each_callee_once() {
    let items = ".shared .align 16 .b8 tile[17], unused[99]; .extern .shared .b8 dynamic[];
        .func leaf() { .local .b32 a[3]; .shared .b64 own; st.shared.b8 [own], 0; st.shared.b8 [tile], 0; }
        .func left() { .local .b8 a; .local .b64 b; call leaf; }
        .func right() { st.shared.b8 [dynamic], 0; call leaf; }
        .func plain() { call plain; call leaf; }
        .global .u64 table = leaf; .func holder() { .reg .b64 a; mov.u64 a, table; }
        .func deep() { .local .b8 a; call deep; }";
    let module = module(items, ".shared .b8 first; st.shared.b8 [first], 0; call left; call right;");
    let globals = Globals::of(&module);
    let memory = Memory::of(&globals);
    let of = |name| function(&globals, name);
    let found = ["k", "left", "plain", "deep", "holder"]
        .map(of)
        .map(|id| (memory.shared_bytes(id), memory.has_dynamic_shared(id), memory.local_bytes(id)));
    assert_eq!(
        found,
        [(48, true, Some(28)), (32, false, Some(28)), (32, false, Some(12)), (0, false, None), (32, false, Some(0))]
    );
}

#[test]
fn shared_memory_is_the_padded_sum_of_any_variables() {
    let mut random = fastrand::Rng::with_seed(3);
    let layouts: Vec<(u64, u64)> = (0..2500).map(|_| (1 << random.u32(..8), random.u64(1..40))).collect();
    let items =
        layouts.iter().enumerate().map(|(i, (align, size))| format!(".shared .align {align} .b8 s{i}[{size}];"));
    let used = Vec::from_iter((0..layouts.len()).filter(|_| random.bool()));
    let module = module(&words(items), &words(used.iter().map(|i| format!("mov.u64 %rd1, s{i};"))));
    let globals = Globals::of(&module);
    let expected = used.iter().fold(0, |end: u64, &i| end.next_multiple_of(layouts[i].0) + layouts[i].1);
    assert_eq!(Memory::of(&globals).shared_bytes(function(&globals, "k")), expected);
}

#[test]
fn calls_go_through_lists_pointers_and_aliases() {
    let items =
        ".func f0() {} .func f1() {} .func f2() {} .func taken() {} .func stored() {} .func other(); .alias other, f2;
        .global .u64 table = stored;
        .func odd(); .func even() { call odd; } .func odd() { call even; }
        .func listed() { .reg .b64 a; T: .calltargets f<2>; U: .calltargets f2; call a, T; }
        .func pointer() { .reg .b64 a; mov.u64 a, taken; P: .callprototype _ (); call a, P; }";
    let module = module(items, "call other; call listed; call even; ld.b64 %rd1, [table];");
    let globals = Globals::of(&module);
    let calls = CallGraph::of(&globals);
    let (of, names) =
        (|name| function(&globals, name), |ids: Vec<FunctionId>| words(ids.into_iter().map(|id| globals.function(id))));
    assert_eq!(
        ["k", "listed", "pointer", "other"].map(|name| names(calls.callees(of(name)))),
        ["other even listed", "f0 f1", "taken stored", "f2"]
    );
    let marked = |marks: Vec<bool>| names(globals.functions().filter(|&id| marks[id]).collect());
    assert_eq!(marked(calls.reachable_from([of("k")])), "f0 f1 f2 other odd even listed k");
    assert_eq!(marked(calls.reaching([of("f1"), of("taken")])), "f1 taken listed pointer k");
    assert_eq!(["f0", "stored", "even"].map(|name| names(calls.callers(of(name)))), ["listed", "pointer", "odd k"]);
    assert_eq!(names(globals.functions().filter(|&id| calls.is_recursive(id)).collect()), "odd even");
    assert_eq!(names(globals.functions().filter(|&id| calls.has_unknown_callee(id)).collect()), "pointer");
    assert_eq!(words(calls.variables(of("k")).iter().map(|&id| globals.variable(id))), "table");
    let groups: Vec<_> = calls.bottom_up().collect();
    let place = |id| groups.iter().position(|group| group.contains(&id)).unwrap();
    assert!(globals.functions().all(|id| calls.callees(id).into_iter().all(|callee| place(callee) <= place(id))));
    assert_eq!(groups.len() + 1, globals.functions().len());
}

#[test]
fn an_undeclared_callee_is_unknown() {
    let module = parse(".version 8.0 .target sm_80 .entry k { call _optix_trace; }").unwrap();
    assert!(CallGraph::of(&Globals::of(&module)).has_unknown_callee(FunctionId::new(0)));
}

#[test]
fn names_are_demangled() {
    assert_eq!(demangle("_Z3addPKfPfi").unwrap(), "add(float const*, float*, int)");
    assert_eq!(demangle("_ZN4core3fmt5write17h0123456789abcdefE").unwrap(), "core::fmt::write");
    assert_eq!(demangle("_RNvCs1234_7kernels3add").unwrap(), "kernels::add");
    assert_eq!(["add", "i", "_Z"].map(demangle), [None, None, None]);
    // Each argument is a pair of the one before it.
    let doubling =
        (0..36).map(|index| format!("S_IS{0}_S{0}_E", char::from_digit(index, 36).unwrap().to_ascii_uppercase()));
    assert_eq!(demangle(&format!("_Z1f1pIiiE{}", doubling.collect::<String>())), None);
}
