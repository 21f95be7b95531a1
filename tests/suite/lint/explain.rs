//! What `explain` says of a whole mnemonic, and of sizes.

use ptx_instructions::{Instruction, InstructionSet};

fn explain(query: &str) -> String {
    Instruction::SET.explain(query).unwrap()
}

fn operands(query: &str) -> Vec<String> {
    let text = explain(query);
    assert_eq!(text.matches("\nSyntax\n").count(), 1, "{text}");
    let lines = text.split("\nOperands\n").nth(1).unwrap().lines().take_while(|line| !line.is_empty());
    lines.map(|line| Vec::from_iter(line.split_whitespace()).join(" ")).collect()
}

#[test]
fn a_whole_mnemonic_gets_one_form_with_the_type_of_each_operand() {
    assert_eq!(operands("@p mul.wide.s32 d, a, b;"), ["d written .s64", "a read .s32", "b read .s32"]);
    assert_eq!(operands("st.shared.v4.f32"), ["a read an address", "b read a vector of 4 .f32"]);
    let mma = operands("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32");
    assert!(mma[0] == "d written a vector of 4 .f32" && mma[2].starts_with("b read a vector of 2 "), "{mma:?}");
    assert!(explain("ld.global.v8.f32").contains("sm_100") && !explain("ld.global.v4.f32").contains("sm_100"));
}

#[test]
fn rules_about_sizes_are_spelled_out() {
    assert!(explain("ld").contains(".vec * the bits of .type > 128: PTX 8.8 and sm_100"), "{}", explain("ld"));
}
