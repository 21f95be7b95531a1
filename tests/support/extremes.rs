//! Inputs of a size or a shape that no compiler writes, and the answers that the command must give.

use super::command::{PTX, colourless, run};

/// What the command should make of an input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Valid,
    /// It parses, and the checker refuses it.
    Invalid,
    /// It is well formed with unknown words, which `fmt`, `stats` and `cfg` keep.
    Unknown,
    Ungrammatical,
}

pub struct Extreme {
    pub name: &'static str,
    pub verdict: Verdict,
    pub source: Vec<u8>,
}

const HEADER: &str = ".version 8.0\n.target sm_80\n.address_size 64\n";

fn module(items: impl AsRef<str>) -> Vec<u8> {
    [HEADER, items.as_ref(), "\n"].concat().into()
}

fn kernel(statements: impl AsRef<str>) -> Vec<u8> {
    module([".entry k()\n{\n.reg .b32 r; .reg .pred p;\n", statements.as_ref(), "\nret;\n}"].concat())
}

fn constant(expression: impl AsRef<str>) -> Vec<u8> {
    kernel(["mov.b32 r, ", expression.as_ref(), ";"].concat())
}

fn numbered(count: usize, text: impl Fn(usize) -> String) -> String {
    (0..count).map(text).collect()
}

fn nested(depth: usize, open: &str, inner: &str, close: &str) -> String {
    [&open.repeat(depth), inner, &close.repeat(depth)].concat()
}

/// The inputs, with `n` in place of a million.
pub fn extremes(n: usize) -> Vec<Extreme> {
    use Verdict::*;
    let deepest = ptx_instructions::MAX_NESTING;
    let mut random = fastrand::Rng::with_seed(7);
    let noise: Vec<u8> = (0..n).map(|_| random.u8(..)).collect();
    let soup: String = (0..n)
        .map(|_| random.choice("{}()[];:,.@#\"/*%_|!-+<>= \n\tax0".as_bytes()))
        .map(|byte| char::from(*byte.unwrap()))
        .collect();
    let (tenth, fifth) = (n / 10, n / 5);
    let many_kinds = if fifth < ptx_instructions::MAX_ERRORS { Unknown } else { Ungrammatical };
    let deep_array = format!(".global .u32 a{} = {};", "[1]".repeat(deepest), nested(deepest, "{", "300", "}"));
    let inputs = [
        ("an empty file", Ungrammatical, Vec::new()),
        ("only white space", Ungrammatical, " \n".repeat(n).into()),
        ("only NULs", Ungrammatical, vec![0; n]),
        ("binary data", Ungrammatical, noise.clone()),
        ("binary data after a header", Ungrammatical, [HEADER.as_bytes(), &noise].concat()),
        ("token soup in a kernel", Ungrammatical, kernel(&soup)),
        ("token soup at the top level", Ungrammatical, module(&soup)),
        ("nested blocks", Ungrammatical, kernel(nested(n, "{", "", "}"))),
        ("nested blocks on their own lines", Ungrammatical, kernel(nested(n, "{\n", "", "}\n"))),
        ("unclosed blocks", Ungrammatical, kernel("{".repeat(n))),
        ("stray closing braces", Ungrammatical, kernel("}".repeat(n))),
        ("nested initialisers", Ungrammatical, module(format!(".global .u32 a[1] = {};", nested(n, "{", "1", "}")))),
        ("nested vectors", Ungrammatical, constant(nested(n, "{", "r", "}"))),
        ("nested brackets", Ungrammatical, constant(nested(n, "a[", "1", "]"))),
        ("nested masks", Ungrammatical, module(format!(".global .u8 a = {};", nested(n, "0xFF(", "1", ")")))),
        ("the deepest blocks", Valid, kernel(nested(deepest, "{", &"mov.b32 r, r;".repeat(fifth), "}"))),
        ("the deepest initialiser", Valid, module(&deep_array)),
        ("the deepest initialiser in the deepest block", Valid, kernel(nested(deepest, "{", &deep_array, "}"))),
        (
            "shadowing at every depth",
            Valid,
            kernel(nested(deepest, "{ .reg .b32 x<9>;", &"mov.b32 r, x1;".repeat(fifth), "}")),
        ),
        ("empty blocks", Valid, kernel("{}".repeat(n))),
        ("nested parentheses", Valid, constant(nested(n, "(", "1", ")"))),
        ("unclosed parentheses", Ungrammatical, constant("(".repeat(n))),
        ("unary operators", Valid, constant("-~!".repeat(n / 3) + "1")),
        ("casts", Valid, constant("(.s64)".repeat(n) + "1")),
        ("conditionals", Valid, constant(nested(n, "1?", "1", ":0"))),
        ("a long sum", Valid, constant("1+".repeat(n) + "1")),
        ("a long sum in an address", Valid, kernel(format!(".local .b32 a; ld.local.b32 r, [a{}];", "+0".repeat(n)))),
        ("negated predicates", Ungrammatical, kernel(format!("@{}p ret;", "!".repeat(n)))),
        ("division by zero", Invalid, constant("1/0")),
        ("remainder by zero", Invalid, constant("1 % 0")),
        ("division by zero in an address", Ungrammatical, kernel("ld.b32 r, [r+1/0];")),
        ("overflow", Valid, constant("(-9223372036854775807-1)/-1 * 9223372036854775807 + (1 << 200) - (1 >> -1)")),
        ("a long integer", Ungrammatical, constant("9".repeat(n))),
        ("a long float", Valid, kernel(format!("mov.f32 r, 1.{};", "3".repeat(n)))),
        ("a huge exponent", Ungrammatical, constant("1e".to_owned() + &"9".repeat(n))),
        ("repeatable modifiers", Valid, kernel(format!("add{}.s32 r, r, r;", ".sat".repeat(tenth)))),
        ("repeated modifiers", Ungrammatical, kernel(format!("add{} r, r, r;", ".s32".repeat(tenth)))),
        ("spaced modifiers", Unknown, kernel(format!("ld{} r, [r];", numbered(tenth, |i| format!(" .m{i}"))))),
        ("distinct unknown opcodes", many_kinds, kernel(numbered(fifth, |i| format!("op{i}.b32 r;\n")))),
        ("distinct unknown modifiers", many_kinds, kernel(numbered(fifth, |i| format!("mma.sync.m{i} r;\n")))),
        ("many operands", Ungrammatical, constant("r, ".repeat(n) + "r")),
        ("a long vector", Invalid, constant(format!("{{{}r}}", "r, ".repeat(n)))),
        ("a long call", Invalid, kernel(format!("call k, ({}r);", "r, ".repeat(n)))),
        ("a huge range of registers", Valid, kernel(".reg .b32 %r<2000000000>; mov.b32 %r1999999999, %r0;")),
        ("many ranges of registers", Valid, kernel(numbered(tenth, |i| format!(".reg .b32 a{i}_<2000000000>;\n")))),
        ("a huge range of targets", Invalid, kernel("list: .branchtargets l<2000000000>; brx.idx r, list;")),
        (
            "many lists of one range of labels",
            Valid,
            kernel(numbered(tenth, |i| format!("l{i}: list{i}_: .branchtargets l<{tenth}>;\n"))),
        ),
        (
            "many lists of one range of functions",
            Valid,
            module(
                numbered(tenth, |i| format!(".extern .func f{i}();\n"))
                    + &numbered(tenth, |i| format!(".func g{i}_ {{ l: .calltargets f<{tenth}>; }}\n")),
            ),
        ),
        (
            "many branches through lists of different lengths",
            Valid,
            kernel(numbered(tenth, |i| format!("l{i}: {{ t: .branchtargets l<{}>; brx.idx r, t; }}\n", i + 1))),
        ),
        (
            "many calls through lists of different lengths",
            Valid,
            module(numbered(tenth, |i| {
                format!(".func f{i} {{ .reg .b64 a; l: .calltargets f<{}>; call a, l; }}\n", i + 1)
            })),
        ),
        (
            "many registers live in many nested loops",
            Valid,
            kernel(
                format!(".reg .b32 x<{tenth}>;")
                    + &numbered(tenth, |i| format!("l{i}: mov.b32 x{i}, r;\n"))
                    + &numbered(tenth, |i| format!("add.s32 r, r, x{0}; @p bra l{0};\n", tenth - 1 - i)),
            ),
        ),
        (
            "a chain of backward branches",
            Valid,
            kernel(
                format!(".reg .b32 x<{tenth}>; l0:")
                    + &numbered(tenth, |i| format!("l{}: add.s32 r, r, x{i}; @p bra l{i};\n", i + 1)),
            ),
        ),
        (
            "many kernels over one chain of calls with shared memory",
            Valid,
            module(
                ".func f0 {}".to_owned()
                    + &numbered(tenth / 2, |i| {
                        format!(".func f{0} {{ .shared .b8 s; call f{i}; }} .entry k{0} {{ call f{0}; }}\n", i + 1)
                    }),
            ),
        ),
        (
            "many returns of many results",
            Valid,
            module(format!(
                ".func ({}.reg .pred p) f {{ {} }}",
                numbered(tenth, |i| format!(".reg .b32 a{i},")),
                "@p ret;".repeat(tenth)
            )),
        ),
        ("a huge array", Invalid, kernel(".shared .b64 a[18446744073709551615][18446744073709551615] = {{1}};")),
        ("many dimensions", Valid, module(format!(".global .u32 a{};", "[1]".repeat(n)))),
        ("a long initialiser", Valid, module(format!(".global .u32 a[] = {{{}1}};", "1000,".repeat(n)))),
        ("syntax errors on one line", Ungrammatical, kernel("mov ?; ".repeat(fifth))),
        ("stray semicolons", Ungrammatical, kernel(";".repeat(n))),
        ("missing semicolons", Ungrammatical, kernel("mov.b32 r, r\n".repeat(fifth))),
        ("undeclared names on one line", Invalid, kernel(numbered(fifth, |i| format!("mov.b32 r, x{i}; ")))),
        (
            "undeclared names among many",
            Invalid,
            kernel(numbered(tenth, |i| format!(".reg .b32 a{i}; mov.b32 r, b{i};\n"))),
        ),
        (
            "errors after a long comment",
            Invalid,
            kernel(format!("/*{}*/{}", "\u{e9}".repeat(n), "bra x;".repeat(fifth))),
        ),
        ("labels", Valid, kernel(numbered(3 * tenth, |i| format!("l{i}: @p bra l{};\n", 3 * tenth - 1 - i)))),
        ("one label again and again", Invalid, kernel("l:".repeat(3 * tenth))),
        ("statements", Valid, kernel("add.s32 r, r, 1;".repeat(n))),
        ("functions", Valid, module(numbered(tenth, |i| format!(".func f{i}()\n{{\nret;\n}}\n")))),
        ("unclosed functions", Ungrammatical, module(numbered(tenth, |i| format!(".func f{i}()\n{{\nret;\n")))),
        ("one function again and again", Invalid, module(".func f() { ret; }\n".repeat(tenth))),
        ("variables", Valid, module(numbered(fifth, |i| format!(".global .u32 v{i};\n")))),
        (
            "parameters",
            Valid,
            module(format!(".func f({}.reg .b32 z) {{ ret; }}", numbered(tenth, |i| format!(".reg .b32 a{i},")))),
        ),
        (
            "target options",
            Invalid,
            format!(".version 8.0 .target sm_80{}", numbered(tenth, |i| format!(",o{i}"))).into(),
        ),
        ("line markers", Valid, kernel("#line 1 \"a\"\n".repeat(fifth))),
        ("a long name", Valid, kernel(format!(".reg .b32 {0}; mov.b32 r, {0};", "x".repeat(n)))),
        ("a long undeclared name", Invalid, constant("x".repeat(n))),
        ("a long opcode", Unknown, kernel("x".repeat(n) + " r;")),
        ("a long string", Valid, module(format!(".file 1 \"{}\"", "x".repeat(n)))),
        ("an unclosed string", Ungrammatical, module(".pragma \"".to_owned() + &"x\n".repeat(n))),
        ("an unclosed comment", Ungrammatical, kernel("/*".to_owned() + &"* ".repeat(n))),
        ("unclosed comments", Ungrammatical, kernel("/* ;\n".repeat(fifth))),
        ("comments inside an instruction", Valid, constant("/**/".repeat(n) + "1")),
        ("unclosed embedded sources", Ungrammatical, kernel("x? .source_begin ;\n".repeat(fifth))),
        ("unclosed embedded sources in one statement", Ungrammatical, kernel(" .source_begin".repeat(fifth))),
        ("unclosed comments after braces", Ungrammatical, module("\n} /* ".repeat(n))),
        ("changing targets", Valid, kernel(".target sm_80 mov.b32 r, r; .target sm_75 mov.b32 r, r;".repeat(tenth))),
        ("one variable again and again", Invalid, kernel(format!(".reg .b32 {}x;", "x,".repeat(n)))),
        ("undeclared names in a vector", Invalid, constant(format!("{{{}r}}", numbered(fifth, |i| format!("x{i},"))))),
        ("a name with a huge index", Invalid, kernel(".reg .b32 x<5>; mov.b32 r, x".to_owned() + &"1".repeat(n) + ";")),
        ("unclosed headers", Ungrammatical, kernel(".func f(.reg .b32 a, ".repeat(fifth))),
        ("section data", Valid, module(format!(".section .debug_info {{ {} }}", ".b8 1\n.b32 2\n".repeat(n / 2)))),
        ("blank lines", Valid, kernel("\r\n".repeat(n))),
    ];
    inputs.into_iter().map(|(name, verdict, source)| Extreme { name, verdict, source }).collect()
}

impl Extreme {
    /// Runs each subcommand on the input, through `sh -c script` with the command as `"$@"`.
    pub fn answered(&self, script: &str) -> Result<(), String> {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("x.ptx"), &self.source).unwrap();
        let (is_read, valid) = (self.verdict != Verdict::Ungrammatical, self.verdict == Verdict::Valid);
        let parses = is_read && self.verdict != Verdict::Unknown;
        let runs = [
            ("check x.ptx", Some(valid)),
            ("check --message-format short x.ptx", Some(valid)),
            ("fmt x.ptx", Some(is_read)),
            ("ast --format tree x.ptx", Some(parses)),
            ("ast --format json x.ptx", Some(parses)),
            ("from-json output", parses.then_some(true)),
            ("stats x.ptx", Some(is_read)),
            ("cfg x.ptx", Some(is_read)),
            ("requires x.ptx", (valid || !parses).then_some(valid)),
        ];
        let has_kernel = self.source.windows(10).any(|text| text == b".entry k()");
        runs.into_iter().chain(has_kernel.then_some(("extract x.ptx k", Some(parses)))).try_for_each(
            |(arguments, succeeds)| {
                let mut command = colourless("sh");
                command.current_dir(&folder).arg("-c").arg(format!("{script} > new; s=$?; mv new output; exit $s"));
                let run = run(command.args(["sh", PTX]).args(arguments.split(' ')), "");
                let (count, width) = (run.err.lines().count(), run.err.lines().map(str::len).max().unwrap_or(0));
                let fault = if run.status > 1 || succeeds.is_some_and(|succeeds| succeeds != (run.status == 0)) {
                    format!("exits with {}", run.status)
                } else if count > ptx_instructions::MAX_ERRORS || width > 1000 {
                    format!("prints {count} lines of errors, up to {width} wide")
                } else if run.err.chars().any(|character| character.is_control() && character != '\n') {
                    "prints a control character".into()
                } else {
                    return Ok(());
                };
                Err(format!("{}: `ptx {arguments}` {fault}: {:.300}", self.name, run.err))
            },
        )
    }
}

/// Fails with every input that is not answered as it should be.
pub fn assert_answered(inputs: &[Extreme], script: &str) {
    use rayon::prelude::*;

    let faults: Vec<_> = inputs.par_iter().filter_map(|input| input.answered(script).err()).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
