//! This library beside its peers, on the files that both sides accept.

use std::io::{BufRead, BufReader, Write};
use std::panic::{self, catch_unwind};
use std::path::Path;
use std::process::{Command, Stdio};

use ptx_instructions::{json, lexer, parse};
use ptx_syntax::{PtxUnlexer, PtxUnparser};

use crate::inputs::{Class, File, bytes};
use crate::timing::{Sampler, figure, over, race, speed};
use crate::{Result, chart, heading, row};

/// A peer's trees take a hundred times their source, so only this much source is kept parsed.
const KEPT_PARSED: usize = 8 << 20;

struct Comparison {
    peer: String,
    job: &'static str,
    files: usize,
    ours: f64,
    theirs: f64,
}

impl Comparison {
    fn new(peer: &str, job: &'static str, files: &[&File], ours: Sampler<'_>, theirs: Sampler<'_>) -> Self {
        let [ours, theirs] = race([ours, theirs]);
        let size = bytes(files.iter().copied());
        Self { peer: peer.into(), job, files: files.len(), ours: speed(size, ours), theirs: speed(size, theirs) }
    }
}

pub fn table(classes: &[Class], external: &[String], chart: Option<&Path>) -> Result {
    heading("Beside the peers", ["Input", "Job", "Peer", "Files", "Ours, MB/s", "Peer, MB/s", "Ratio"]);
    for (index, class) in classes.iter().enumerate() {
        let mut all = Vec::new();
        for peer in external {
            let (name, program) = peer.split_once('=').ok_or("write --peer NAME=PROGRAM")?;
            all.push(external_peer(class, name, program)?);
        }
        all.push(ptx_ir(class));
        all.extend(ptx_syntax(class));
        all.retain(|comparison| comparison.files > 0);
        for Comparison { peer, job, files, ours, theirs } in &all {
            let files = format!("{files} of {}", class.files.len());
            row(
                &class.name,
                [(*job).into(), peer.clone(), files, figure(*ours), figure(*theirs), figure(ours / theirs)],
            );
        }
        if let Some(path) = chart.filter(|_| index == 0) {
            let parsers = all.iter().filter(|comparison| comparison.job == "parse");
            let pairs: Vec<_> =
                parsers.map(|comparison| (&*comparison.peer, comparison.ours, comparison.theirs)).collect();
            std::fs::write(path, chart::svg(&class.name, &pairs))?;
        }
    }
    Ok(())
}

/// A peer that panics on a file does not accept it.
fn accepted(class: &Class, accepts: fn(&str) -> bool) -> Vec<&File> {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let files = class.files.iter().filter(|file| catch_unwind(|| accepts(&file.text)).unwrap_or(false)).collect();
    panic::set_hook(hook);
    files
}

fn our_parse<'a>(files: &'a [&File]) -> Sampler<'a> {
    over(files, |file| parse(&file.text))
}

fn ptx_ir(class: &Class) -> Comparison {
    let files = accepted(class, |text| ptx_ir::Module::from_ptx(text, 0).is_ok());
    Comparison::new(
        "ptx-ir",
        "parse",
        &files,
        our_parse(&files),
        over(&files, |file| ptx_ir::Module::from_ptx(&file.text, 0)),
    )
}

fn ptx_syntax(class: &Class) -> [Comparison; 4] {
    const PEER: &str = "ptx-syntax";
    let files = accepted(class, |text| ptx_syntax::parse_ptx(text).is_ok());
    let parsing = Comparison::new(
        PEER,
        "parse",
        &files,
        our_parse(&files),
        over(&files, |file| ptx_syntax::parse_ptx(&file.text)),
    );

    let mut room = KEPT_PARSED;
    let files: Vec<_> =
        files.into_iter().filter(|file| room.checked_sub(file.text.len()).map(|left| room = left).is_some()).collect();
    let ours: Vec<_> = files.iter().flat_map(|file| parse(&file.text)).collect();
    let theirs: Vec<_> = files.iter().flat_map(|file| ptx_syntax::parse_ptx(&file.text)).collect();
    let our_tokens = over(&files, |file| Vec::from(lexer::tokenize(&file.text)).len());
    [
        parsing,
        Comparison::new(PEER, "lex", &files, our_tokens, over(&files, |file| ptx_syntax::tokenize(&file.text))),
        Comparison::new(
            PEER,
            "print",
            &files,
            over(&ours, ToString::to_string),
            over(&theirs, |module| PtxUnlexer::to_string(&module.to_tokens_spaced())),
        ),
        Comparison::new(PEER, "to JSON", &files, over(&ours, json::to_string), over(&theirs, serde_json::to_string)),
    ]
}

/// The program reads lines of a count and some paths, all separated by tabs. For each it parses the
/// files that many times, and prints a line with the seconds that took, or `refused`.
fn external_peer(class: &Class, name: &str, program: &str) -> Result<Comparison> {
    let mut child = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut requests, answers) = child.stdin.take().zip(child.stdout.take()).ok_or("no pipes")?;
    let mut answers = BufReader::new(answers).lines();
    let mut ask = |passes: u32, files: &[&File]| {
        let paths: String = files.iter().map(|file| format!("\t{}", file.path.display())).collect();
        writeln!(requests, "{passes}{paths}").expect("the peer reads its requests");
        answers.next().and_then(|answer| answer.ok()).expect("the peer answers").parse::<f64>().ok()
    };
    let files: Vec<_> = class.files.iter().filter(|file| ask(1, &[file]).is_some()).collect();
    let theirs = Box::new(|passes| ask(passes, &files).expect("the peer accepted these files"));
    let comparison = Comparison::new(name, "parse", &files, our_parse(&files), theirs);
    drop(requests);
    child.wait()?;
    Ok(comparison)
}
