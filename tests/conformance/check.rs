//! The checker, against the corpus, the cases and ptxas.

use std::collections::HashMap;
use std::fs;

use ptx_instructions::check_source;

use crate::support::{Sample, cases, corpus, for_all, ptxas, ptxas_accepts, shared};

#[path = "../support/verdicts.rs"]
mod verdicts;

#[test]
fn valid_files_draw_no_error() {
    for_all(corpus().iter().chain(&cases("accept")), |sample| match check_source(&sample.source).first() {
        Some(error) => Err(error.to_string()),
        None => Ok(()),
    });
}

/// For each case that is not valid, words that its first error must have.
const REASONS: &str = include_str!("../data/reasons.txt");

#[test]
fn invalid_files_are_refused_for_the_right_reason() {
    let reasons: HashMap<_, _> = REASONS.lines().filter_map(|line| line.split_once(": ")).collect();
    let verdicts = fs::read_to_string(shared("cases/verdicts.tsv")).unwrap();
    let rows = verdicts.lines().map(|line| Vec::from_iter(line.split('\t')));
    let blamed: HashMap<_, u32> = rows.filter_map(|row| Some((row[0], row[2].parse().ok()?))).collect();
    let samples = Vec::from_iter(["reject-semantic", "reject-syntax", "tolerate"].into_iter().flat_map(cases));
    for_all(&samples, |Sample { name, source }| {
        let errors = check_source(source);
        let error = errors.first().ok_or("it is accepted")?;
        let reason = reasons.get(name.as_str()).ok_or_else(|| format!("no reason is listed; it has: {error}"))?;
        // ptxas may blame the line of the token after the fault, or the end of the file.
        let line = error.position.unwrap().line;
        let next_token = || {
            let rest = &source[error.span.end as usize..];
            let tokens = ptx_instructions::lexer::tokenize(rest);
            let after = tokens.map(|token| token.span().start as usize).find(|&at| rest[..at].contains(&b'\n'));
            let lines = source[..error.span.end as usize + after.unwrap_or(rest.len())].split(|&byte| byte == b'\n');
            lines.count() as u32
        };
        match blamed.get(name.as_str()) {
            _ if !error.to_string().contains(reason) => Err(format!("{error} lacks {reason:?}")),
            Some(theirs) if !(line..=next_token()).contains(theirs) => {
                Err(format!("{error}, but ptxas blames line {theirs}"))
            }
            _ => Ok(()),
        }
    });
}

#[test]
fn ptxas_agrees_with_the_verdicts_of_the_suite() {
    let (valid, invalid): (Vec<_>, Vec<_>) =
        verdicts::verdicts().into_iter().partition(|(_, errors)| errors.is_empty());
    for (cases, is_valid) in [(valid, true), (invalid, false)] {
        let samples = Vec::from_iter(cases.into_iter().map(|(name, _)| Sample { source: name.clone().into(), name }));
        for_all(&samples, |Sample { source, name }| {
            // `.unified` needs `-c`, and a `.target` in a body needs an `-arch` beyond the header's.
            let verdict = match name.contains(".unified") || name.contains("{.target sm_80") {
                true => ptxas(source, &["-c", "-arch=compute_100a"]),
                false => ptxas_accepts(source),
            };
            if verdict.is_ok() == is_valid { Ok(()) } else { Err(format!("ptxas says {verdict:?}")) }
        });
    }
}
