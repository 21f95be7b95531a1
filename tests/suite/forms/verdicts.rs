//! The errors of the instructions in `tests/data/instructions.txt`.

use ptx_instructions::check_source;

#[path = "../../conformance/forms/listed.rs"]
mod listed;

#[test]
fn each_listed_instruction_gets_just_its_error() {
    let mut wrong = Vec::new();
    for (case, expected) in listed::instructions() {
        let module = case.module();
        let errors = check_source(&module).into_iter();
        let errors =
            Vec::from_iter(errors.map(|error| format!("{} => {}", &module[error.span.range()], error.message)));
        if errors != Vec::from_iter(expected) {
            wrong.push(format!("{}\n    {}", case.text, errors.join("\n    ")));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
