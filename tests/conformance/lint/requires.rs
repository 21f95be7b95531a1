//! The header of `requires`, against ptxas.

use std::fs;
use std::process::Command;

use ptx_instructions::analysis::requires;
use ptx_instructions::parse;
use ptx_instructions::tree::Version;

use crate::support::{Sample, cases, corpus, for_all, ptxas_accepts, shared};

#[test]
fn the_version_before_is_refused_where_a_statement_demands_it() {
    for_all(corpus().iter().chain(&cases("accept")), |Sample { source, .. }| {
        let mut needed = requires(&parse(source).map_err(|error| error.to_string())?);
        if let Err(messages) = ptxas_accepts(&needed.apply(source).ok_or("no header suits it")?) {
            return if ptxas_accepts(source).is_ok() { Err(format!("{needed}is refused: {messages}")) } else { Ok(()) };
        }
        // 5.1 is another name of 6.0.
        let is_before = |&&version: &&Version| version < needed.version && version != Version::new(5, 1);
        let Some(&before) = Version::KNOWN.iter().rfind(is_before).filter(|_| needed.version_demand.is_some()) else {
            return Ok(());
        };
        needed.version = before;
        ptxas_accepts(&needed.apply(source).unwrap()).map_or(Ok(()), |()| Err(format!("{before} will do too")))
    });
}

/// Set `WHOLE_CORPUS=1` to generate code for every file under 40 kB.
#[test]
fn the_header_keeps_the_machine_code() {
    let step = if std::env::var_os("WHOLE_CORPUS").is_some() { 1 } else { 12 };
    let faults = cases("faults");
    let small = corpus().iter().filter(|sample| sample.source.len() < 40_000).step_by(step);
    for_all(
        small.chain(faults.iter().filter(|sample| sample.name.contains("requires"))),
        |Sample { source, .. }| {
            let folder = tempfile::tempdir().unwrap();
            let paths = ["original.ptx", "other.ptx"].map(|name| folder.path().join(name));
            let lowered = requires(&parse(source).unwrap()).apply(source).ok_or("no header suits it")?;
            fs::write(&paths[0], source).and_then(|()| fs::write(&paths[1], lowered)).unwrap();
            let output = Command::new(shared("bin/same-code")).args(&paths).output().unwrap();
            let verdict = String::from_utf8_lossy(&output.stdout);
            // That note records the `.target`. With status 3 or 4, ptxas generates no code for the original.
            match output.status.code() {
                Some(0 | 3 | 4) => Ok(()),
                _ if verdict == "differs in .note.nv.cuinfo\n" => Ok(()),
                _ => Err(verdict.into()),
            }
        },
    );
}
