//! Random constant expressions against the data that ptxas generates for them.

use std::process::Command;

use fastrand::Rng;
use ptx_instructions::tree::{Number, Operand};

use crate::support::ptxas;

const HEADER: &str = ".version 8.0\n.target sm_80\n.address_size 64\n";

#[rustfmt::skip]
const INTEGERS: [&str; 16] = [
    "0", "1", "2", "7", "8", "63", "64", "0U", "3U", "017", "0b101", "WARP_SZ", "0xFFFFFFFF", "9223372036854775807",
    "0x8000000000000001", "0xFFFFFFFFFFFFFFF8U",
];
#[rustfmt::skip]
const FLOATS: [&str; 10] = [
    "0.0", "1.", ".5", "3e2", "1e300", "1e-300", "0dC004000000000000", "0d7FF0000000000000", "(0f3F800000)", "(0fC0200000)",
];
const ARITHMETIC: [&str; 4] = ["+", "-", "*", "/"];
const COMPARISONS: [&str; 6] = ["<", ">", "<=", ">=", "==", "!="];
const OTHERS: [&str; 8] = ["%", "<<", ">>", "&", "^", "|", "&&", "||"];

/// Parentheses are often left out, to test precedence. The types may then no longer fit.
fn expression(rng: &mut Rng, float: bool, depth: u8) -> String {
    let inner = |rng: &mut Rng, float| match expression(rng, float, depth - 1) {
        text if rng.bool() => format!("({text})"),
        text => text,
    };
    let binary = |rng: &mut Rng, float, operators: &[&str]| {
        format!("{} {} {}", inner(rng, float), rng.choice(operators).unwrap(), inner(rng, float))
    };
    match (if depth == 0 { 0 } else { rng.u8(..12) }, float) {
        (0, true) => rng.choice(FLOATS).unwrap().into(),
        (0, false) => rng.choice(INTEGERS).unwrap().into(),
        (1..4, true) => format!("{} {}", rng.choice(["-", "+"]).unwrap(), inner(rng, true)),
        (1..4, false) => {
            format!("{} {}", rng.choice(["-", "-", "+", "!", "~", "(.s64)", "(.u64)"]).unwrap(), inner(rng, false))
        }
        (4..6, _) | (_, true) => binary(rng, float, &ARITHMETIC),
        (6, _) => binary(rng, false, &COMPARISONS),
        (7, _) => binary(rng, true, &COMPARISONS),
        (8, _) => format!("{} ? {} : {}", inner(rng, false), inner(rng, false), inner(rng, false)),
        _ => binary(rng, false, &OTHERS),
    }
}

/// The 64-bit values that ptxas stores for a table of these expressions.
fn compiled(ty: &str, prefix: &str, expressions: &[String]) -> Vec<u64> {
    /// It starts the table, so that the table can be found in the cubin.
    const MARK: u64 = 0x0123_4567_89ab_cdef;
    let folder = tempfile::tempdir().unwrap();
    let (input, cubin) = (folder.path().join("table.ptx"), folder.path().join("table.cubin"));
    std::fs::write(&input, format!("{HEADER}.global {ty} t[] = {{{prefix}{MARK:016X}, {}}};", expressions.join(",\n")))
        .unwrap();
    let program = std::env::var_os("PTXAS").expect("set PTXAS to the path of ptxas");
    let output = Command::new(program).arg("-arch=sm_80").arg(input).arg("-o").arg(&cubin).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let cubin = std::fs::read(cubin).unwrap();
    let start = cubin.windows(8).position(|bytes| bytes == MARK.to_le_bytes()).unwrap() + 8;
    cubin[start..].as_chunks().0[..expressions.len()].iter().map(|&bytes| u64::from_le_bytes(bytes)).collect()
}

#[test]
fn random_expressions_have_the_values_that_ptxas_stores() {
    let mut rng = Rng::with_seed(1);
    let (mut integers, mut floats, mut refused) = (Vec::new(), Vec::new(), Vec::new());
    while integers.len() / 2 + floats.len() < 5000 {
        let (float, depth) = (rng.u8(..4) == 0, rng.u8(1..5));
        let text = expression(&mut rng, float, depth);
        match value(&text) {
            // The second shows whether the first is signed.
            Some(Number::Int(_) | Number::UInt(_)) => integers.extend([format!("(({text}) * 0 - 1) >> 1"), text]),
            Some(_) => floats.push(text),
            None => refused.push(text),
        }
    }
    for (ty, prefix, texts) in [(".u64", "0x", &integers), (".f64", "0d", &floats)] {
        for (text, stored) in texts.iter().zip(compiled(ty, prefix, texts)) {
            let bits = match value(text).unwrap() {
                Number::F32(bits) => bits.into(),
                Number::F64(bits) => bits,
                integer => integer.as_integer().unwrap() as u64,
            };
            // Which NaN an operation gives depends on the processor.
            let both_nan = ty == ".f64" && f64::from_bits(bits).is_nan() && f64::from_bits(stored).is_nan();
            assert!(bits == stored || both_nan, "{text} is {stored:#x}, not {bits:#x}");
        }
    }
    for text in &refused[..100] {
        let verdict = |ty| ptxas(format!("{HEADER}.global {ty} x = {text};").as_bytes(), &["-arch=compute_80"]);
        assert!(verdict(".u64").is_err() && verdict(".f64").is_err(), "{text} has a value");
    }
}

fn value(text: &str) -> Option<Number> {
    text.parse::<Operand>().unwrap().value()
}
