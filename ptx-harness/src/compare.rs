//! Sets the checker's verdicts against those of ptxas.

use std::collections::BTreeMap;
use std::{fmt, io};

use ptx_core::form::Set;
use ptx_core::{Diagnostic, InstructionSet};

use crate::ptxas::gist;
use crate::{Mutant, Ptxas, Verdict};

/// The instruction set under test.
#[derive(Clone, Copy, Debug)]
pub struct Subject {
    /// Its forms.
    pub set: Set,
    check: fn(&str) -> Vec<Diagnostic>,
}

impl Subject {
    /// The set `I`.
    pub fn of<I: InstructionSet>() -> Self {
        Self { set: I::SET, check: |source| ptx_analysis::check_source_with::<I>(source) }
    }

    /// The first error that the parser or the checker finds in a module.
    pub fn error(self, module: &str) -> Option<String> {
        (self.check)(module).into_iter().next().map(|error| error.message)
    }
}

/// How often the checker and ptxas agree, and where they do not.
#[derive(Debug, Default)]
pub struct Report {
    /// The cases that ptxas takes.
    pub valid: usize,
    /// Those of them that the checker refuses.
    pub false_errors: usize,
    /// The cases that ptxas refuses.
    pub invalid: usize,
    /// Those of them that the checker takes.
    pub misses: usize,
    /// The cases on which ptxas crashes.
    pub crashes: usize,
    /// How many cases of each group are shown.
    pub examples: usize,
    groups: BTreeMap<Cause, Vec<String>>,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Cause {
    section: String,
    is_miss: bool,
    step: &'static str,
    gist: String,
}

impl Cause {
    fn kind(&self) -> &'static str {
        if self.is_miss { "missed" } else { "FALSE ERROR" }
    }
}

/// Judges each mutant both ways.
pub fn compare(subject: Subject, ptxas: &Ptxas, mutants: &[Mutant]) -> io::Result<Report> {
    let cases: Vec<_> = mutants.iter().map(|mutant| mutant.case.clone()).collect();
    let mut report = Report { examples: 2, ..Report::default() };
    for (mutant, mut verdict) in mutants.iter().zip(ptxas.judge(&cases)?) {
        let ours = subject.error(&mutant.case.module());
        // What ptxas has read earlier in a batch can sway it, so a disagreement must hold up alone.
        if ours.is_none() != (verdict == Verdict::Valid) {
            verdict = ptxas.judge_module(&mutant.case.module(), mutant.case.header.target)?;
        }
        let example = format!("{}; [{}]", abridged(&mutant.case.text), mutant.case.header);
        report.record(mutant.section, mutant.step, example, verdict, ours);
    }
    Ok(report)
}

/// An instruction with its long vectors cut short.
pub(crate) fn abridged(text: &str) -> String {
    let parts = text.split_inclusive(['{', '}']).map(|part| {
        let mut elements: Vec<_> = part.split(", ").collect();
        let length = elements.len();
        elements.dedup_by_key(|element| element.split('_').next());
        match part.ends_with('}') && length > 4 {
            true => format!("{} ({length} in all)}}", elements.join(", ").trim_end_matches('}')),
            false => part.into(),
        }
    });
    parts.collect()
}

impl Report {
    pub(crate) fn record(
        &mut self,
        section: &str,
        step: &'static str,
        example: String,
        theirs: Verdict,
        ours: Option<String>,
    ) {
        self.valid += usize::from(theirs == Verdict::Valid);
        self.invalid += usize::from(matches!(theirs, Verdict::Invalid(_)));
        self.crashes += usize::from(theirs == Verdict::Crash);
        let (is_miss, message) = match (theirs, ours) {
            (Verdict::Valid, Some(message)) => (false, message),
            (Verdict::Invalid(mut messages), None) => (true, messages.swap_remove(0)),
            _ => return,
        };
        *(if is_miss { &mut self.misses } else { &mut self.false_errors }) += 1;
        let cause = Cause { section: section.into(), is_miss, step, gist: gist(&message) };
        self.groups.entry(cause).or_default().push(format!("{example} {message}"));
    }

    /// A line for each disagreement: its block, its kind, the case, and the message of whoever refuses it.
    pub fn disagreements(&self) -> String {
        let lines = self.groups.iter().flat_map(|(cause, examples)| {
            examples.iter().map(move |example| format!("{}: {}: {example}\n", cause.section, cause.kind()))
        });
        lines.collect()
    }

    /// The percentage of valid cases that the checker takes.
    pub fn accepted(&self) -> f64 {
        percentage(self.valid - self.false_errors, self.valid)
    }

    /// The percentage of invalid cases that the checker refuses.
    pub fn refused(&self) -> f64 {
        percentage(self.invalid - self.misses, self.invalid)
    }
}

fn percentage(part: usize, whole: usize) -> f64 {
    100.0 * part as f64 / whole as f64
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (cause, examples) in &self.groups {
            writeln!(f, "{}: {} {} ({})", cause.section, examples.len(), cause.kind(), cause.step)?;
            examples.iter().take(self.examples).try_for_each(|example| writeln!(f, "    {example}"))?;
        }
        let Self { valid, invalid, false_errors, misses, crashes, .. } = self;
        writeln!(f, "accepted {:.3}% of {valid} valid cases ({false_errors} false errors)", self.accepted())?;
        writeln!(f, "refused {:.3}% of {invalid} invalid cases ({misses} missed)", self.refused())?;
        write!(f, "ptxas crashed on {crashes} more")
    }
}
