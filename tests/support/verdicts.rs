//! The cases of `tests/data/verdicts.txt`, whose first lines describe its format.

const REGISTERS: &str = ".reg .pred %p<4>; .reg .b16 %h<4>; .reg .b32 %r<4>; .reg .b64 %rd<4>; .reg .f32 %f<4>;";

/// Each module, and its errors as "text at fault => message".
pub fn verdicts() -> Vec<(String, Vec<&'static str>)> {
    let (mut cases, mut header) = (Vec::<(String, Vec<_>)>::new(), "");
    for line in include_str!("../data/verdicts.txt").lines().filter(|line| !line.is_empty() && !line.starts_with("//"))
    {
        if let Some(error) = line.strip_prefix("    ") {
            cases.last_mut().unwrap().1.push(error);
        } else if let Some(new) = line.strip_prefix("header: ") {
            header = new;
        } else {
            let items =
                line.strip_prefix("body: ").map_or(line.into(), |body| format!(".entry k {{ REGISTERS\n{body}\n}}"));
            let module = format!("{header}\n{items}\n");
            cases.push((module.replace("REGISTERS", REGISTERS).replace("\\n", "\n"), Vec::new()));
        }
    }
    assert!(cases.len() > 300);
    cases
}
