//! The checker: names, declarations, directives, calls, and how errors are reported.

use std::fmt::Write;

use ptx_instructions::tree::{Item, Target, Version};
use ptx_instructions::{
    Instruction, MAX_ERRORS, MAX_NESTING, Module, check, check_parallel, check_source, check_source_parallel, parse,
};

#[path = "../support/verdicts.rs"]
mod verdicts;

const HEADER: &str = ".version 8.0\n.target sm_80\n.address_size 64\n";

fn kernel(body: &str) -> String {
    format!("{HEADER}.entry k() {{\n{body}\n}}\n")
}

fn errors(source: impl AsRef<[u8]>) -> Vec<String> {
    check_source(source).iter().map(ToString::to_string).collect()
}

fn repeated(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).fold(String::new(), |mut text, index| {
        writeln!(text, "{}", line(index)).unwrap();
        text
    })
}

#[test]
fn each_case_has_its_errors() {
    let mut failures = String::new();
    for (source, expected) in verdicts::verdicts() {
        let errors = check_source(&source).into_iter();
        let found: Vec<_> =
            errors.map(|error| format!("{} => {}", &source[error.span.range()], error.message)).collect();
        if found != expected {
            writeln!(failures, "{source}expected {expected:#?}, found {found:#?}\n").unwrap();
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

#[test]
fn all_errors_come_in_one_run_and_in_order() {
    let body = ".reg .b32 %r<2>;\nmov.b32 %r2, /* %r7 */ %r7;\nmov.b32 %r1 0;\n@%r1 bra out;";
    let source = kernel(body) + ".global .align 3 .u8 x;";
    let places: Vec<_> = check_source(&source).iter().map(|error| error.position.unwrap().to_string()).collect();
    assert_eq!(places, ["6:9", "6:24", "7:13", "8:1", "8:10", "10:9"], "{:#?}", errors(&source));
    assert_eq!(errors(&source)[0], "6:9: `%r2` is not declared; `%r<2>` declares `%r0` to `%r1`");
}

#[test]
fn a_misspelt_name_gets_a_suggestion() {
    let source = kernel(".reg .b32 total; mov.b32 totl, %lanid; bra finsh; finish:");
    let helps: Vec<_> = check_source(source).into_iter().map(|error| error.help.unwrap()).collect();
    assert_eq!(helps, ["did you mean `total`?", "did you mean `%laneid`?", "did you mean `finish`?"]);
}

#[test]
fn one_mistake_gives_one_error() {
    let uses = "mov.b32 %r1, 0; mov.b32 %r2, %r1;";
    let sources = [
        kernel(&format!(".reg .b33 %r<4>; {uses}")),
        kernel(&format!(".reg .b32 %r<4; {uses}")),
        kernel(".reg .b64 p; shape: .callprototype _ (.param); call p, (1), shape;"),
        format!("{HEADER}.func f(.reg .b32 %r1, .reg %r2) {{ {uses} }} .entry k() {{ call f; }}"),
        format!("{HEADER}.global .u32 x[; .global .u64 y = x;"),
        ".target sm_80 .entry k() { ret; }".into(),
        ".version 8.0".into(),
        ".version 8.0 .entry k() { wgmma.fence.sync.aligned; }".into(),
        ".version 9.0 .target sm_1000 .entry k() { tcgen05.fence::after_thread_sync; }".into(),
        String::new(),
    ];
    for source in sources {
        assert_eq!(errors(&source).len(), 1, "{source}\n{:#?}", errors(&source));
    }
}

#[test]
fn bytes_that_ptxas_refuses_are_named() {
    let valid = kernel("ret; // é");
    assert_eq!(errors(&valid), [""; 0]);
    for (source, start) in [
        (format!("\u{feff}{valid}"), "1:1: ptxas refuses a file that starts with a byte-order mark"),
        (format!("{valid}\0\0"), "7:1: ptxas refuses a NUL byte"),
        (kernel("/* \0 */"), "5:4: ptxas refuses a NUL byte"),
        (format!("{valid}.file 1 \"é/é\""), "7:10: ptxas refuses a character that is not ASCII"),
    ] {
        assert!(parse(&source).is_ok());
        assert!(matches!(&errors(&source)[..], [only] if only.starts_with(start)), "{:?}", errors(&source));
    }
}

#[test]
fn a_tree_built_by_hand_is_checked() {
    let messages = |module: &Module| check(module).into_iter().map(|error| error.message).collect::<Vec<_>>();
    let mut module = Module::new(Version::new(8, 0), Target::sm(80));
    assert_eq!(messages(&module), [""; 0]);
    for text in [".entry k() { bra nowhere; }", ".global .pred p;"] {
        let item: Item<Instruction> = text.parse().unwrap();
        module.items.push(item.into());
    }
    assert_eq!(messages(&module), ["`nowhere` is not declared", "a predicate must be declared in `.reg`"]);
    module.items.truncate(3);
    module.items.remove(1);
    assert_eq!(messages(&module), ["the module needs a `.target` after its `.version`"]);
    module.items.clear();
    assert_eq!(messages(&module), ["the module must start with `.version`"]);
}

#[test]
fn text_that_was_not_read_is_an_error_of_the_tree() {
    let (module, syntax) = ptx_instructions::parse_recovering(kernel("frob;"));
    assert_eq!(check(&module).iter().map(|error| &error.message).collect::<Vec<_>>(), [&syntax[0].message]);
}

#[test]
fn threads_change_nothing() {
    for functions in [50, MAX_ERRORS] {
        let function = |index| format!(".func f{index}() {{ call f{}; bra x; }} .local .u32 v{index};", index ^ 1);
        let source = HEADER.to_string() + &repeated(functions, function);
        let errors = check_source(&source);
        assert_eq!(errors.len(), MAX_ERRORS.min(functions * 5 / 2));
        assert!(errors.is_sorted_by_key(|error| error.span.start));
        assert!(errors == check_source_parallel(&source));
        let module = parse(&source).unwrap();
        assert!(check(&module) == check_parallel(&module));
    }
}

/// Each of these would take minutes if a name cost time in proportion to the number of names.
#[test]
fn very_many_names_are_no_burden() {
    const COUNT: usize = 100_000;
    let labels = repeated(COUNT, |index| format!("bra L{}; L{index}:", COUNT - 1 - index));
    let registers = repeated(COUNT, |index| format!(".reg .b32 r{index}, x{index}_<2>;"));
    let lists = repeated(1000, |index| format!("list{index}: .branchtargets L<{COUNT}>;"));
    let range = ".reg .b32 %r<2000000000>; mov.b32 %r1999999999, 0;";
    assert_eq!(errors(kernel(&[&labels, &registers, &lists, range].concat())), [""; 0]);
    assert_eq!(check_source(kernel("list: .branchtargets L<2000000000>; L0:")).len(), 1);
    assert!(errors(kernel(&format!(".reg .b32 {}a;", "a, ".repeat(COUNT))))[0].contains("declared twice"));
}

#[test]
fn the_deepest_nesting_is_checked() {
    let depth = MAX_NESTING - 1;
    let blocks = "{ .reg .b64 x<2>; ".repeat(depth) + "mov.b64 x1, 0; mov.b32 x2, 0; bra end;" + &"}".repeat(depth);
    assert_eq!(errors(kernel(&format!(".reg .b32 x<3>; {blocks} end:"))), [""; 0]);
    let array =
        format!("{HEADER}.global .u32 x{} = {}1.0{};", "[1]".repeat(depth), "{".repeat(depth), "}".repeat(depth));
    assert!(errors(array)[0].contains("is a float"));
}
