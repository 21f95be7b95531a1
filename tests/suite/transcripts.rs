//! The `console` blocks of the manual are run, and their output is a snapshot.
#![cfg(unix)]

use std::path::Path;
use std::{env, fs};

use crate::command::{PTX, colourless, run};
use crate::snapshot::{assert_current, in_repository};

/// The commands of a page run in order in one scratch folder, which has the samples.
fn assert_transcripts(page: &str) {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("samples")).unwrap();
    for sample in fs::read_dir(in_repository("samples")).unwrap().map(Result::unwrap) {
        fs::copy(sample.path(), folder.path().join("samples").join(sample.file_name())).unwrap();
    }
    let path = format!("{}:{}", Path::new(PTX).parent().unwrap().display(), env::var("PATH").unwrap());
    let (mut text, mut in_block, mut commands) = (String::new(), false, 0);
    for line in fs::read_to_string(in_repository(page)).unwrap().lines() {
        in_block &= line != "```";
        if !in_block {
            text += &format!("{line}\n");
            in_block = line == "```console";
        } else if let Some(command) = line.strip_prefix("$ ") {
            let script = format!("exec 2>&1; {command}");
            let output = run(colourless("sh").args(["-c", &script]).env("PATH", &path).current_dir(&folder), "").out;
            text += format!("{line}\n{output}").trim_end();
            text += "\n";
            commands += 1;
        }
    }
    assert!(commands > 0, "{page} has no command");
    assert_current(page, &text);
}

#[test]
fn the_page_on_the_command_shows_what_it_prints() {
    assert_transcripts("docs/command.md");
}

#[test]
fn the_page_on_json_shows_what_the_command_prints() {
    assert_transcripts("docs/json.md");
}

#[test]
fn the_page_on_warnings_shows_what_the_command_prints() {
    assert_transcripts("docs/warnings.md");
}
