//! All real code parses, and what is printed means the same to ptxas.

use std::fs;
use std::path::Path;
use std::process::Command;

use ptx_instructions::{Instruction, check_source, format, json, parse};

use crate::support::{Sample, cases, corpus, for_all, shared};

/// Generating code for the whole corpus takes many minutes, so by default a share of it is used.
const SHARE: usize = 8;

/// ptxas writes another line table when a kernel's header and code share one line of text. No tree
/// holds that, so this file must differ in that section, and in nothing else.
const ON_ONE_LINE: (&str, &str) = ("accept/whole-module-on-one-line.ptx", "differs in .debug_line\n");

fn same_code(original: &[u8], other: &[u8]) -> Result<(), String> {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["original.ptx", "other.ptx"].map(|name| folder.path().join(name));
    fs::write(&paths[0], original).and_then(|()| fs::write(&paths[1], other)).unwrap();
    let output = Command::new(shared("bin/same-code")).args(&paths).output().unwrap();
    match output.status.code() {
        Some(0) => Ok(()),
        // ptxas generates no code for the original, so the trees are compared instead.
        Some(3 | 4) if parse(original) == parse(other) => Ok(()),
        _ => Err(String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into()),
    }
}

/// The canonical text, after checking that it reads back as the same tree.
fn reprinted(source: &[u8]) -> Result<String, String> {
    let module = parse(source).map_err(|error| error.to_string())?;
    let text = module.to_string();
    match parse(&text) {
        Ok(again) if again == module => Ok(text),
        Ok(_) => Err("the printed text gives another tree".into()),
        Err(error) => Err(format!("the printed text does not parse: {error}")),
    }
}

#[test]
fn everything_parses_and_reads_back() {
    let cases = ["accept", "tolerate"].map(cases);
    for_all(corpus().iter().chain(cases.iter().flatten()), |sample| reprinted(&sample.source).map(drop));
}

/// Set `WHOLE_CORPUS=1` to generate code for every file.
#[test]
fn printing_and_formatting_keep_the_code() {
    let step = if std::env::var_os("WHOLE_CORPUS").is_some() { 1 } else { SHARE };
    // Debug builds are not optimised, so they show differences that the others hide.
    let chosen = corpus().iter().enumerate().filter(|(at, sample)| at % step == 0 || sample.name.contains(".debug."));
    for_all(chosen.map(|(_, sample)| sample).chain(&cases("accept")), |Sample { name, source }| {
        let printed = reprinted(source)?;
        let through_json = json::from_slice::<Instruction>(json::to_string(&parse(source).unwrap())).unwrap();
        assert!(through_json.to_string() == printed, "JSON changes the text");
        let expected = if name == ON_ONE_LINE.0 { Err(ON_ONE_LINE.1.into()) } else { Ok(()) };
        for (by, text) in [("Display", printed.into_bytes()), ("format", format(source).unwrap())] {
            let verdict = same_code(source, &text);
            if verdict != expected {
                return Err(format!("{by}: {verdict:?}"));
            }
        }
        Ok(())
    });
}

#[test]
fn library_modules_parse_check_and_read_back() {
    for (package, count) in [("nvidia-cusparse==12.9.8.2", 121), ("nvidia-curand==10.4.5.76", 93)] {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(package);
        if !folder.read_dir().is_ok_and(|entries| entries.count() == count) {
            assert!(Command::new(shared("bin/library-ptx")).arg(package).arg(&folder).status().unwrap().success());
        }
        let modules = crate::support::samples(&folder);
        assert_eq!(modules.len(), count);
        for_all(&modules, |module| match check_source(&module.source).first() {
            Some(error) => Err(error.to_string()),
            None => reprinted(&module.source).map(drop),
        });
    }
}
