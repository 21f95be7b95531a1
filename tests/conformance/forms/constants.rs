//! The bits that `tests/data/constants.txt` gives a constant make the same machine code as the constant.

use std::fs;
use std::process::Command;

fn cubin(body: &str) -> Option<Vec<u8>> {
    let folder = tempfile::tempdir().unwrap();
    let (input, output) = (folder.path().join("k.ptx"), folder.path().join("k.cubin"));
    let kernel = format!(".entry k(.param .u64 p) {{ .reg .b64 a; ld.param.u64 a, [p]; {body} }}");
    fs::write(&input, format!(".version 8.0 .target sm_80 .address_size 64 {kernel}")).unwrap();
    let mut ptxas = Command::new(std::env::var_os("PTXAS").expect("set PTXAS to the path of ptxas"));
    ptxas.arg("-arch=sm_80").arg(input).arg("-o").arg(&output).output().unwrap();
    fs::read(output).ok()
}

fn moved(ty: &str, constant: &str) -> Option<Vec<u8>> {
    cubin(&match ty {
        ".pred" => format!(".reg .pred x; .reg .b32 r; mov.pred x, {constant}; selp.b32 r, 5, 9, x; st.b32 [a], r;"),
        _ => format!(".reg .b{0} x; mov{ty} x, {constant}; st.b{0} [a], x;", &ty[2..]),
    })
}

#[test]
fn ptxas_gives_constants_the_listed_bits() {
    assert_ne!(moved(".u32", "1"), moved(".u32", "2"));
    for line in include_str!("../../data/constants.txt").lines().filter(|line| !line.starts_with("//")) {
        let [ty, constant, bits] = Vec::from_iter(line.split_whitespace())[..] else { panic!("{line}") };
        let prefix = match ty {
            ".f32" => "0f",
            ".f64" => "0d",
            _ => "0x",
        };
        let expected = (bits != "-").then(|| moved(ty, &format!("{prefix}{bits}")).unwrap());
        assert!(moved(ty, constant) == expected, "{line}");
    }
}
