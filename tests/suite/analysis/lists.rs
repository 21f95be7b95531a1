//! Lists of targets are checked whole, or refused at a stated limit.

use ptx_instructions::check_source;

fn each(count: usize, text: impl Fn(usize) -> String) -> String {
    (0..count).map(text).collect()
}

fn errors(items: &str, body: &str) -> Vec<String> {
    let source = format!(".version 8.0 .target sm_80 .address_size 64 {items} .entry k {{ .reg .b64 a; {body} }}");
    check_source(source).into_iter().map(|error| error.message).collect()
}

#[test]
fn the_last_name_of_the_last_list_is_checked() {
    let labels = each(500, |i| format!("L{i}: {{ T: .branchtargets L<500>; }}"));
    assert_eq!(errors("", &format!("{labels} T: .branchtargets L<501>;")), ["`L500` is not declared"]);
    let hidden = errors("", &format!("{labels} {{ .reg .b32 L499; T: .branchtargets L<500>; }}"));
    assert_eq!(hidden, ["the list needs a label, but `L499` is a `.b32` register"]);

    let functions = each(500, |i| format!(".extern .func f{i}();"))
        + &each(500, |i| format!(".func g{i} {{ T: .calltargets f<500>; }}"));
    assert_eq!(
        errors(&functions, "T: .calltargets f<501>; .extern .func f500(); U: .calltargets f<501>;"),
        ["`f500` is used before it is declared"]
    );
    assert_eq!(
        errors(&functions, ".reg .b32 f9; T: .calltargets f<500>;"),
        ["the list needs a function, but `f9` is a `.b32` register"]
    );
}

#[test]
fn ranges_that_cannot_be_shared_are_refused_at_the_limit() {
    let body = |count| each(count, |i| format!("L{i}: {{ L0: T: .branchtargets L<{count}>; }}"));
    assert_eq!(errors("", &body(200)), [""; 0]);
    assert!(errors("", &body(400))[0].contains("the limit of 64 names"));
}

#[test]
fn a_call_must_fit_every_function_of_its_list() {
    let parameter = |number: usize, bit: usize| format!(".reg {} p{bit},", [".b64", ".u64"][number >> bit & 1]);
    let functions =
        |count| each(count, |i| format!(".extern .func f{i}({} .reg .b64 z);", each(7, |bit| parameter(i, bit))));
    let call = |count| format!("T: .calltargets f<{count}>; call a, (a, a, a, a, a, a, a, a), T;");
    assert_eq!(errors(&functions(64), &call(64)), [""; 0]);
    assert_eq!(
        errors(&(functions(63) + ".extern .func f63();"), &call(64)),
        ["the call of `a` needs 0 arguments, but has 8"]
    );
    assert!(errors(&functions(65), &call(65))[0].contains("the limit of 64 different signatures"));
}

#[test]
fn threads_keep_the_first_errors() {
    let functions = each(120, |i| format!(".func f{i} {{ .reg .b64 r; {} call g; }}", "add.s32 r, r, r;".repeat(40)));
    let source = format!(".version 8.0 .target sm_80 {functions} .func g {{}}");
    let threads = rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
    let errors = threads.install(|| ptx_instructions::check_source_parallel(&source));
    assert!(errors.len() == ptx_instructions::MAX_ERRORS && errors == check_source(&source));
}
