//! `FromStr` reads what `Display` prints, for every kind of node.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use ptx_instructions::lexer::{TokenStream, tokenize};
use ptx_instructions::tree::*;
use ptx_instructions::{Diagnostic, Instruction, ld, parse, parse_statements};

const SOURCE: &str = include_str!("../data/every_node.ptx");

fn same<T: FromStr<Err = Diagnostic> + Display + Debug + PartialEq>(node: &T) {
    assert_eq!(node.to_string().parse().as_ref(), Ok(node), "{node}");
}

/// Each text is canonical, and is refused with more after it.
fn texts<T: FromStr<Err = Diagnostic> + Display + Debug>(texts: &[&str]) {
    for text in texts {
        assert_eq!(text.parse::<T>().unwrap().to_string(), *text);
        assert!(format!("{text}\n`").parse::<T>().is_err(), "{text}");
    }
}

#[test]
fn every_item_and_statement_reads_back() {
    let module = parse(SOURCE).unwrap();
    same(&module);
    module.items.iter().for_each(|item| same(&item.node));
    module.statements().for_each(|statement| same(&statement.node));
    for function in module.functions() {
        same(function);
        same(&function.header.node);
        function.parameters().for_each(|parameter| same(&parameter.node));
        function.body.iter().for_each(|body| same(&body.node));
    }
    for instruction in module.instructions() {
        same(instruction.node);
        same(&instruction.instruction);
    }
    for (declaration, variable) in module.variables() {
        same(declaration);
        same(&declaration.storage);
        same(variable);
        variable.initializer.iter().for_each(same);
    }
}

#[test]
fn small_nodes_read_back() {
    texts::<Name>(&["%r1", "$a_name_too_long_to_be_inline"]);
    texts::<Text>(&["\"a b\""]);
    texts::<Number>(&["-1", "1U", "18446744073709551615", "0f7FC00001", "0d8000000000000000"]);
    texts::<Number>(&["-9223372036854775808"]);
    texts::<Expr>(&["(.s64)WARP_SZ % 3 ? -1 : ~2"]);
    texts::<Operand>(&["_", "{a, 1}", "%tid.x", "a+4", "a[i+1]", "!p", "-a.b0"]);
    texts::<OperandList>(&["()", "(a, 1)"]);
    texts::<Address>(&["[a+-4]", "[8]", "a[1]", "[a].unified"]);
    texts::<Negatable>(&["p", "!p"]);
    texts::<Guard>(&["@p", "@!p"]);
    texts::<Version>(&["8.7"]);
    texts::<Target>(&["sm_80", "sm_90a", "sm_100f"]);
    texts::<ScalarType>(&[".bf16x2"]);
    texts::<StateSpace>(&[".shared"]);
    texts::<Linkage>(&[".weak"]);
    texts::<FunctionKind>(&[".entry"]);
    texts::<Tuning>(&[".maxnreg"]);
    texts::<Width>(&[".b16"]);
    texts::<Attribute>(&[".managed", ".unified(1, 2)"]);
    texts::<Signature>(&["(.param .b32 _) _ (.reg .b64 _) .noreturn"]);
    texts::<FunctionDirective>(&[".reqntid 1, 2", ".language \"ptx\", 3"]);
    texts::<Language>(&["3"]);
    texts::<Alias>(&[".alias a, b;"]);
    texts::<File>(&[".file 1 \"a.cu\", 2, 3"]);
    texts::<Location>(&["1 2 3"]);
    texts::<Loc>(&[".loc 1 2 3, function_name f+1, inlined_at 4 5 6"]);
    texts::<LineMarker>(&["#line 1 \"a\"", "# 1 \"a\" 3"]);
    texts::<Section>(&[".section .debug_loc\n{\n\t.b8 1, 2\n}"]);
    texts::<DwarfLine>(&["@@DWARF .byte 1"]);
    texts::<Metadata>(&[".metadata 1 { \"a\", .b32 2 }"]);
    texts::<MetadataValue>(&[".metadata_index 1"]);
    texts::<ld::Ld>(&["ld.global.f32 a, [b];"]);
    texts::<ld::Form>(&["ld.volatile.u8 a, [b];"]);
    texts::<ld::Type>(&[".f32"]);
}

#[test]
fn inline_assembly_needs_no_header() {
    let block = parse_statements(".reg .b32 t;\nagain: add.u32 t, %0, %1;").unwrap();
    assert_eq!(block.statements.len(), 3);
    assert!(parse_statements("ret; }").is_err());
}

#[test]
fn tokens_go_out_and_come_back_in() {
    let instruction: Guarded<Instruction> = "@p ld.u32 a,[b+4]".parse().unwrap();
    let tokens = TokenStream::of(&instruction);
    let texts: Vec<_> = tokens.iter().map(|token| str::from_utf8(token.text).unwrap()).collect();
    assert_eq!(texts, ["@", "p", "ld.u32", "a", ",", "[", "b", "+", "4", "]", ";"]);
    assert_eq!(tokens.parse(), Ok(instruction));
    assert_eq!(tokenize(SOURCE).collect::<TokenStream>().parse(), parse(SOURCE));
}

#[test]
fn a_table_prints_every_value_of_a_byte() {
    for length in [1, 2, 64, 65, 66, 100_000] {
        let values: Vec<_> = (0..length).map(|index| (index % 256).to_string()).collect();
        let text = format!("{{{}}}", values.join(", "));
        assert_eq!(text.parse::<ptx_instructions::tree::Initializer>().unwrap().to_string(), text);
    }
}
