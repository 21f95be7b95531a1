//! The examples about building, editing, analysing and extending.

use ptx_instructions::analysis::{ControlFlow, Names};
use ptx_instructions::{check, parse};

#[path = "../../examples/add_instruction.rs"]
mod add_instruction;
#[path = "../../examples/analyse.rs"]
#[expect(dead_code, reason = "`main` only reads the file and prints")]
mod analyse;
#[path = "../../examples/build_kernel.rs"]
mod build_kernel;
#[path = "../../examples/instrument.rs"]
#[expect(dead_code, reason = "`main` only reads the file")]
mod instrument;

fn instrumented(source: &str) -> String {
    let text = String::from_utf8(instrument::instrument(source.as_bytes()).unwrap()).unwrap();
    assert_eq!(check(&parse(&text).unwrap()), [], "{text}");
    text
}

#[test]
fn instrument_counts_global_accesses_under_their_guards() {
    let expected = "\
.version 7.0 // old
.target sm_80
.address_size 64
+.global .u64 global_accesses;
.entry k()
{
  .reg .pred p; .reg .b32 r; .reg .b64 a;
+  red.global.add.u64 [global_accesses], 1;
  ld.global.nc.u32   r,[a+0x10]; // first
  ld.shared.u32 r, [a];
  ld.u32 r, [a];
again:
  {
+    @!p red.global.add.u64 [global_accesses], 1;
    @!p st.global.u32 [a], r;
  }
+  red.global.add.u64 [global_accesses], 1;
  atom.global.inc.u32 r, [a], 9;
+  red.global.add.u64 [global_accesses], 1;
  cp.async.ca.shared.global [r], [a], 4;
}
";
    let source: String = expected.split_inclusive('\n').filter(|line| !line.starts_with('+')).collect();
    assert_eq!(instrumented(&source), expected.replace("\n+", "\n"));
}

#[test]
fn instrument_takes_old_and_empty_modules() {
    assert_eq!(
        instrumented(".version 2.0\n.target sm_20"),
        ".version 2.0\n.target sm_20\n.global .u64 global_accesses;"
    );
    let oldest = ".version 1.0\n.target sm_10, map_f64_to_f32\n.entry k { .reg .b32 r; ld.global.u32 r, [r]; }";
    assert!(instrumented(oldest).starts_with(".version 1.2\n.target sm_12, map_f64_to_f32\n"));
    let narrow = ".version 2.3\n.target sm_20\n.address_size 32\n.entry k { .reg .b32 r; ld.global.u32 r, [r]; }";
    assert!(instrumented(narrow).contains("; red.global.add.u64 [global_accesses], 1; ld.global"));
}

#[test]
fn instrument_avoids_the_names_of_the_module() {
    let source = ".version 8.0\n.target sm_80\n.address_size 64\n.entry k() {
        .reg .b64 global_accesses, global_accesses_<3>;
        st.global.u64 [global_accesses], global_accesses_0;\n}";
    assert!(instrumented(source).contains("red.global.add.u64 [global_accesses__0], 1;"));
}

#[test]
fn build_kernel_prints_a_valid_kernel() {
    build_kernel::main();
    let module = build_kernel::vector_add();
    assert_eq!(parse(module.to_string()).unwrap(), module);
    assert!(module.to_string().contains("\tadd.f32 %f2, %f0, %f1;\n\tst.global.f32 [%ud2], %f2;\n"));
}

#[test]
fn add_instruction_parses_what_the_library_refuses() {
    add_instruction::main().unwrap();
    assert!(parse(add_instruction::SOURCE).unwrap_err().message.contains("`lerp"));
    assert!(add_instruction::saturated(add_instruction::SOURCE).unwrap().contains("\tlerp.rn.sat.f32 %f1, %f0, "));
}

#[test]
fn analyse_keeps_a_register_that_is_only_partly_written() {
    let source = ".version 8.0 .target sm_80 .entry k {
        .reg .v2 .b32 v; .reg .b32 r; mov.b32 r, 0; mov.b32 v.x, r; mov.b32 r, v.y; }";
    let module = parse(source).unwrap();
    let graph = ControlFlow::of(module.function("k").unwrap());
    let (inputs, _) = analyse::data_flow(&graph.blocks[0], &Names::of(&module));
    assert_eq!(Vec::from_iter(inputs.iter().map(|register| register.name)), ["v"]);
}
