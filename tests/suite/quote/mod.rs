//! `ptx!`, `include_ptx!` and what the builder does for them.

mod builder;
#[path = "../../support/formatted_matmul.rs"]
mod formatted;
mod holes;
#[path = "../../../examples/matmul.rs"]
mod matmul;
mod text;

use ptx_instructions::prelude::*;

fn block(text: &str) -> Block<Instruction> {
    ptx_instructions::parse_statements(text).unwrap()
}

#[test]
fn the_matmul_is_valid_and_no_longer_than_with_format() {
    matmul::main();
    let (quoted, formatted) = (matmul::matmul(ScalarType::Bf16, 64, 32), formatted::matmul(ScalarType::Bf16, 64, 32));
    assert_eq!(check(&quoted), []);
    assert_eq!(parse(quoted.to_string()).unwrap(), quoted);
    let mnemonics = |module: &Module| Vec::from_iter(module.instructions().map(|each| each.mnemonic()));
    assert_eq!(mnemonics(&quoted), mnemonics(&parse(formatted).unwrap()));

    let lines = |source: &str| {
        let function = source.lines().skip_while(|line| !line.contains("fn matmul")).take_while(|&line| line != "}");
        function.map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//")).count()
    };
    let quoted = lines(include_str!("../../../examples/matmul.rs"));
    assert!((1..=lines(include_str!("../../support/formatted_matmul.rs"))).contains(&quoted), "{quoted} lines");
}

#[test]
fn an_included_file_is_its_text() {
    const BESIDE: &str = ptx_quote::include_ptx!("../../../samples/vector_add.ptx");
    assert_eq!(BESIDE, include_str!("../../../samples/vector_add.ptx"));
    assert_eq!(ptx_quote::include_ptx!("samples/vector_add.ptx"), BESIDE);
    assert_eq!(ptx_quote::include_ptx!(concat!(env!("CARGO_MANIFEST_DIR"), "/samples/vector_add.ptx")), BESIDE);
}
