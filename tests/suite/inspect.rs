//! Statistics, explanations and the outline.

use ptx_instructions::analysis::stats;
use ptx_instructions::{Instruction, InstructionSet, parse, ptx_instruction};
use serde_json::{Value, json};

#[test]
fn stats_find_the_variables_of_the_module_by_scope() {
    let source = ".version 8.0 .target sm_80 .global .u64 x; .const .u16 c<3>;
        .entry k { .reg .u64 a; { .reg .b32 x; } mov.u64 a, x; mov.u64 a, c1; mov.u64 a, c2; }";
    let stats = ptx_instructions::analysis::stats(&ptx_instructions::parse(source).unwrap());
    let bytes: Vec<_> = stats.functions[0].memory.values().map(|memory| memory.bytes).collect();
    assert_eq!(bytes, [8, 6]);
}

#[test]
fn stats_count_instructions_registers_and_memory() {
    let source = "
        .version 8.0 .target sm_80
        .const .u16 table[][2] = {{1, 2}, {3, 4}, {5, 6}};
        .global .u64 unused, shadowed;
        .extern .func declared();
        .func (.reg .b32 result) helper(.param .b8 blob[12]) { ret; }
        .entry k(.param .u64 data) {
            .reg .b32 %r<5>, shadowed;
            .reg .v4 .f32 v;
            .shared .v2 .f32 tile[16][2];
            ld.const.u16 %r0, [table];
            ld.const.u16 %r0, [table+2];
            st.u32 [%r1], shadowed;
            { .reg .b32 inner; .param .b32 argument; atom.shared.add.u32 %r0, [tile], 1; }
        }";
    let kernel = json!({
        "name": "k",
        "demangled_name": null,
        "peak_live_registers": 2,
        "parameters": [{"name": "data", "offset": 0, "size": 8}],
        "parameter_bytes": 8,
        "launch_bounds": {},
        "shared_bytes": 256,
        "dynamic_shared": false,
        "local_bytes": 0,
        "instruction_count": 4,
        "instructions": {"atom": 1, "ld": 2, "st": 1},
        "register_count": 11,
        "registers": {".b32": 7, ".f32": 4},
        "memory": {
            ".const": {"bytes": 12, "loads": 2, "stores": 0},
            ".param": {"bytes": 8, "loads": 0, "stores": 0},
            ".shared": {"bytes": 256, "loads": 1, "stores": 1},
            "generic": {"bytes": 0, "loads": 0, "stores": 1},
        },
    });
    let helper = json!({
        "name": "helper",
        "demangled_name": null,
        "peak_live_registers": 1,
        "instruction_count": 1,
        "instructions": {"ret": 1},
        "register_count": 1,
        "registers": {".b32": 1},
        "memory": {".param": {"bytes": 12, "loads": 0, "stores": 0}},
    });
    let counted: Value = stats(&parse(source).unwrap()).to_json().parse().unwrap();
    assert_eq!(counted, json!({"format_version": 1, "kernels": [kernel], "functions": [helper]}));
}

#[test]
fn an_explanation_has_syntax_needs_corrections_and_types() {
    ptx_instruction! {
        #![needs(ptx 8.0 & sm_80)]
        #![needs(.fast => sm_90a | sm_100f)]
        frob{.fast}.type d, [a]{, b};
        .type = { .b32, .b64 };

        #[legacy("ptxas still takes it.")]
        frob.old.type {!}p;
        .type = { .b16, .b8 };
    }
    let expected = "\
== frob ==

Syntax
   1  frob{.fast}.type d, [a]{, b};
      .type = { .b32, .b64 };

   2  frob.old.type {!}p;
      .type = { .b16, .b8 };

Versions and targets
      every form: PTX 8.0 and sm_80
      .fast: sm_90a or sm_100f

Corrections
      Legacy: ptxas still takes it.
        used: frob.old.type {!}p;

Rust types
   1  frob::Frob { fast: bool, ty: Type, d: Operand, a: Address, b: Option<Operand> }
   2  frob::FrobOld { ty: OldType, p: Negatable }
";
    assert_eq!(frob::Form::SET.explain("frob").unwrap(), expected);
}

fn explain(query: &str) -> String {
    Instruction::SET.explain(query).unwrap_or_else(|error| error.to_string())
}

#[test]
fn every_form_is_explained_under_its_opcode_and_its_module() {
    for section in Instruction::SET.sections() {
        let opcodes = section.forms.iter().flat_map(|form| form.opcodes());
        for query in opcodes.chain([&section.module]).collect::<std::collections::BTreeSet<_>>() {
            let text = explain(query);
            let mut asked =
                section.forms.iter().filter(|form| *query == section.module || form.opcodes().contains(query));
            assert!(asked.all(|form| form.syntax.lines().all(|line| text.contains(line))), "{query}");
        }
    }
}

#[test]
fn a_query_may_have_modifiers_or_name_a_family() {
    assert!(explain("ld.global.nc").contains("ld_global_nc::") && !explain("ld.global.nc").contains("ld.volatile"));
    assert!(explain("mul.lo").contains("mul_integer::") && !explain("mul.lo").contains("mul_float::"));
    assert_eq!(explain("@p mul.lo %r1, %r2, 3;"), explain("mul.lo"));
    assert_eq!(explain("\ncall.uni\r\n(r), f;"), explain("call.uni"));
    assert!(explain("tcgen05").contains("tcgen05_commit::") && explain("tcgen05").contains("tcgen05_ld::"));
    assert!(explain("tcgen05.wait").contains("tcgen05_wait::"));
    assert!(explain("cp.async").contains("cp_async::") && explain("cp.async").contains("cp.async.bulk"));
}

#[test]
fn an_unknown_query_gets_a_guess() {
    assert_eq!(explain("sqtr"), "unknown instruction `sqtr`; did you mean `sqrt`?");
    assert_eq!(explain("mbarier.init"), "unknown instruction `mbarier.init`; did you mean `mbarrier.init`?");
    assert_eq!(explain("ld.globl"), "`ld` has no modifier `.globl`; did you mean `.global`?");
    assert_eq!(explain("ld.nc.volatile"), "no form of `ld` takes all of `.nc.volatile`");
    assert_eq!(explain("\u{e9}\u{e9}.\x1b"), r"unknown instruction `\xc3\xa9\xc3\xa9.\x1b`");
    assert_eq!(explain("ld.\u{e9}"), r"`ld` has no modifier `.\xc3\xa9`");
}

#[test]
fn the_outline_shows_each_field() {
    let module = parse(".version 8.0 .target sm_80 .func f(.reg .b32 x) { { l: @!p bra.uni l; } }").unwrap();
    let expected = "\
Module
  Version .version 8.0
  Target .target sm_80
  Function .func f
    Parameter .reg .b32 x
    Block
      Block
        Label l:
        Instruction @!p bra.uni (bra::Bra)
          uni: .uni
          target: Name l
";
    assert_eq!(module.outline().to_string(), expected);
}
