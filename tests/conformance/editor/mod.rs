//! The inline assembly of real headers: those beside ptxas, and those in the folder `MORE_HEADERS` if that is set.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use ptx_instructions::{Instruction, LineIndex};
use ptx_lint::Linter;
use ptx_lint::inline::{CppReport, is_cpp_file};
use rayon::prelude::*;

struct Header {
    path: PathBuf,
    text: String,
    report: CppReport,
}

static HEADERS: LazyLock<Vec<Header>> = LazyLock::new(|| {
    let include = Path::new(&std::env::var_os("PTXAS").expect("set PTXAS")).with_file_name("../include/cccl");
    let folders = std::iter::once(include).chain(std::env::var_os("MORE_HEADERS").map(PathBuf::from));
    let paths = folders
        .flat_map(|folder| walkdir::WalkDir::new(folder).sort_by_file_name())
        .map(|entry| entry.unwrap().into_path());
    let read = |path: PathBuf| {
        let text = Some(String::from_utf8_lossy(&std::fs::read(&path).unwrap()).into_owned())
            .filter(|text| text.contains("asm"))?;
        Some(Header { report: Linter::new().check_cpp::<Instruction>(&text), path, text })
    };
    paths.filter(|path| is_cpp_file(path)).filter_map(read).collect()
});

#[test]
fn real_headers_are_read_and_draw_only_known_errors() {
    let count = |of: fn(&CppReport) -> usize| HEADERS.iter().map(|header| of(&header.report)).sum::<usize>();
    let (checked, unread) = (count(|report| report.checked.len()), count(|report| report.unread.len()));
    println!("{checked} statements are read, and {unread} are not");
    assert!(checked > 1000 && checked >= 9 * unread);
    let errors = HEADERS.iter().flat_map(|Header { path, report, .. }| {
        report.diagnostics.iter().filter(|each| each.is_error()).map(move |error| format!("{}:{error}", path.display()))
    });
    // CUTLASS has two `dp2a` with neither `.lo` nor `.hi`, which ptxas refuses too.
    assert_eq!(Vec::from_iter(errors.filter(|error| !error.contains("`dp2a` lacks"))), [""; 0]);
}

/// Given a statement and the place of its first mnemonic: where to put what, and a place on the line to be blamed.
type Fault = fn(&str, Range<usize>) -> Option<(Range<usize>, &'static str, usize)>;

const FAULTS: [(&str, Fault); 6] = [
    ("opcode", |_, mnemonic| Some((mnemonic.start..mnemonic.start, "q", mnemonic.start))),
    ("modifier", |_, mnemonic| Some((mnemonic.end..mnemonic.end, ".oops", mnemonic.start))),
    ("operand count", |text, mnemonic| {
        let end = mnemonic.end + text[mnemonic.end..].lines().next()?.find(';').filter(|&length| length > 1)?;
        Some((end..end, ", 1, 1, 1, 1", end))
    }),
    ("placeholder", |text, mnemonic| placeholder(text, mnemonic.end).map(|at| (at + 1..at + 1, "999", at))),
    ("name", |text, mnemonic| placeholder(text, mnemonic.end).map(|at| (at..at + 1, "nowhere", at))),
    ("width", |text, mnemonic| {
        // No result of 32 or 64 bits fits a register of 16.
        let is_wide = ["32", "64"].iter().any(|bits| text[mnemonic.clone()].ends_with(bits));
        let first = text.find("\"=")?;
        let at = placeholder(text, mnemonic.end).filter(|&at| is_wide && text[at..].starts_with("%0"))?;
        matches!(&text[first + 2..first + 4], "r\"" | "f\"" | "l\"" | "d\"").then_some((first + 2..first + 3, "h", at))
    }),
];

fn placeholder(text: &str, from: usize) -> Option<usize> {
    let line = text[from..].split([';', '\n']).next()?;
    line.as_bytes().windows(2).position(|pair| pair[0] == b'%' && pair[1].is_ascii_digit()).map(|at| from + at)
}

/// The first word with a modifier in the strings of a statement.
fn first_mnemonic(text: &str) -> Option<Range<usize>> {
    let is_word = |c: char| c.is_ascii_alphanumeric() || "_.:%\\".contains(c);
    let (open, close) = (text.find('"')?, text.find(");")?);
    let mut words = text
        .get(open..close)?
        .split(|c| !is_word(c))
        .map(|word| word.trim_start_matches("\\n").trim_start_matches("\\t"));
    let word = words.find(|word| word.starts_with(|c: char| c.is_ascii_lowercase()) && word.contains('.'))?;
    let (start, word) = (word.as_ptr().addr() - text.as_ptr().addr(), word.split('\\').next()?);
    let line = &text[text[..start].rfind('\n').map_or(0, |at| at + 1)..start];
    let is_operand = text[..start].trim_end().ends_with('(') && !line.contains("R\"");
    (!line.contains("//") && !is_operand && !word.ends_with(['.', ':'])).then_some(start..start + word.len())
}

/// Each kind of fault is planted in one of this many statements.
const STRIDE: usize = 41;

/// Plants faults in a header, all at once. Gives the kind and the place of each, and whether it is found.
fn plant(Header { path, text, report }: &Header, first: usize) -> Vec<(&'static str, String, bool)> {
    let (index, mut faulty, mut copied, mut planted) = (LineIndex::new(text), String::new(), 0, Vec::new());
    let ends = report.checked.iter().skip(1).map(|next| next.start as usize).chain([text.len()]);
    for (number, (start, end)) in (first..).zip(report.checked.iter().map(|word| word.start as usize).zip(ends)) {
        let (statement, Some((kind, fault))) = (&text[start..end], FAULTS.get(number % STRIDE)) else { continue };
        if let Some((place, new, blamed)) = first_mnemonic(statement).and_then(|mnemonic| fault(statement, mnemonic)) {
            faulty.extend([&text[copied..start + place.start], new]);
            copied = start + place.end;
            planted.push((*kind, index.position((start + blamed) as u32).line));
        }
    }
    let found = Linter::new().check_cpp::<Instruction>(faulty + &text[copied..]).diagnostics;
    let is_found = |line| found.iter().any(|each| each.is_error() && each.position.unwrap().line == line);
    planted.into_iter().map(|(kind, line)| (kind, format!("{}:{line}", path.display()), is_found(line))).collect()
}

#[test]
fn planted_faults_are_found_on_their_lines() {
    let planted: Vec<_> = HEADERS.par_iter().enumerate().flat_map(|(number, header)| plant(header, number)).collect();
    let missed: Vec<_> = planted.iter().filter(|(_, _, is_found)| !is_found).collect();
    let counts = FAULTS.map(|(kind, _)| (kind, planted.iter().filter(|(own, ..)| *own == kind).count()));
    println!("of {counts:?}, these are missed: {missed:#?}");
    assert!(counts.iter().all(|&(_, count)| count >= 10) && missed.len() * 100 <= planted.len());
}
