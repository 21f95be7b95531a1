//! What must not compile, with the messages checked in. `TRYBUILD=overwrite` refreshes them.

#[test]
fn mistakes_get_helpful_errors() {
    let cases = trybuild::TestCases::new();
    cases.compile_fail("tests/ui/*/*.rs");
    cases.pass("tests/ui/*/pass/*.rs");
}
