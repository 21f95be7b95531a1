//! Asks ptxas, about hundreds of cases a run.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;
use std::process::Command;

use ptx_core::tree::{Target, Version};

use crate::program::{self, FIRST_LINE};
use crate::{Case, Header};

/// What ptxas says of a case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It takes it.
    Valid,
    /// It refuses it, with these messages.
    Invalid(Vec<String>),
    /// It crashes, which is no verdict.
    Crash,
}

/// The assembler, and a place for its files.
#[derive(Debug)]
pub struct Ptxas {
    program: PathBuf,
    folder: tempfile::TempDir,
}

/// One line of errors.
struct Message {
    line: Option<usize>,
    /// Whether the rest of the file went unread.
    is_fatal: bool,
    text: String,
}

const INPUT: &str = "cases.ptx";
const BATCH: usize = 500;

/// Older targets are assembled for this one, the oldest that ptxas still has.
const OLDEST: Target = Target::sm(75);

/// The first version that `-c` takes.
const RELOCATABLE: Version = Version::new(3, 1);

impl Ptxas {
    /// The ptxas at this path.
    pub fn new(program: impl Into<PathBuf>) -> io::Result<Self> {
        Ok(Self { program: program.into(), folder: tempfile::tempdir()? })
    }

    /// The verdict on each case: it is valid if ptxas takes it with or without `-c`.
    pub fn judge(&self, cases: &[Case]) -> io::Result<Vec<Verdict>> {
        let mut verdicts = self.judge_whole_programs(cases)?;
        let may_change = |&index: &usize| match &verdicts[index] {
            Verdict::Invalid(messages) => {
                cases[index].header.version >= RELOCATABLE && !messages.iter().any(|text| is_syntax(text))
            }
            _ => false,
        };
        let again: Vec<_> = (0..cases.len()).filter(may_change).collect();
        let cases: Vec<_> = again.iter().map(|&index| cases[index].clone()).collect();
        for (index, verdict) in again.into_iter().zip(self.judge_in_batches(&cases, true)?) {
            if verdict == Verdict::Valid {
                verdicts[index] = verdict;
            }
        }
        Ok(verdicts)
    }

    /// The verdicts without `-c`, which are quicker and seldom differ.
    pub(crate) fn judge_whole_programs(&self, cases: &[Case]) -> io::Result<Vec<Verdict>> {
        self.judge_in_batches(cases, false)
    }

    /// The verdict on a module for this target, with or without `-c`.
    pub fn judge_module(&self, module: &str, target: Target) -> io::Result<Verdict> {
        let judge = |relocatable| self.run(module, target, relocatable).map(|(verdict, _)| verdict);
        Ok(match judge(false)? {
            Verdict::Invalid(_) if judge(true)? == Verdict::Valid => Verdict::Valid,
            verdict => verdict,
        })
    }

    fn judge_in_batches(&self, cases: &[Case], relocatable: bool) -> io::Result<Vec<Verdict>> {
        let mut groups = BTreeMap::<Header, Vec<usize>>::new();
        cases.iter().enumerate().for_each(|(index, case)| groups.entry(case.header).or_default().push(index));
        let mut verdicts = vec![Verdict::Valid; cases.len()];
        for (header, group) in groups {
            // A case is valid only once it has been through a run with no error at all.
            let mut batches: Vec<_> = group.chunks(BATCH).map(<[_]>::to_vec).collect();
            while let Some(mut batch) = batches.pop() {
                let texts: Vec<_> = batch.iter().map(|&index| cases[index].text.as_str()).collect();
                let (verdict, messages) = self.run(&program::module(header, &texts), header.target, relocatable)?;
                let before = batch.len();
                blame(&mut batch, messages, &mut verdicts);
                match batch[..] {
                    _ if verdict == Verdict::Valid => {}
                    [] => {}
                    _ if batch.len() < before => batches.push(batch),
                    [only] => verdicts[only] = verdict,
                    _ => batches.extend(batch.chunks(before.div_ceil(2)).map(<[_]>::to_vec)),
                }
            }
        }
        Ok(verdicts)
    }

    fn run(&self, module: &str, target: Target, relocatable: bool) -> io::Result<(Verdict, Vec<Message>)> {
        let input = self.folder.path().join(INPUT);
        std::fs::write(&input, module)?;
        let arch = target.max(OLDEST).to_string().replace("sm_", "-arch=compute_");
        let mut command = Command::new(&self.program);
        command
            .args([&arch, "-w", "-o"])
            .arg(self.folder.path().join("output"))
            .arg(input)
            .args(relocatable.then_some("-c"));
        let output = command.output()?;
        let messages: Vec<_> = String::from_utf8_lossy(&output.stderr).lines().filter_map(Message::read).collect();
        let texts: Vec<_> = messages.iter().map(|message| message.text.clone()).collect();
        let verdict = match output.status.code() {
            Some(0) => Verdict::Valid,
            Some(_) if !texts.is_empty() && !texts.iter().any(|text| text.contains("nternal compiler error")) => {
                Verdict::Invalid(texts)
            }
            _ => Verdict::Crash,
        };
        Ok((verdict, messages))
    }
}

/// Records the errors and takes their cases out of the batch. Unread cases move to its front.
fn blame(batch: &mut Vec<usize>, messages: Vec<Message>, verdicts: &mut [Verdict]) {
    let mut unread = 0;
    for Message { line, is_fatal, text } in messages {
        let Some(place) = line.and_then(|line| line.checked_sub(FIRST_LINE)).filter(|&place| place < batch.len())
        else {
            continue;
        };
        match &mut verdicts[batch[place]] {
            Verdict::Invalid(texts) => texts.push(text),
            verdict => *verdict = Verdict::Invalid(vec![text]),
        }
        unread = if is_fatal { place + 1 } else { unread };
    }
    batch.rotate_left(unread);
    batch.retain(|&index| verdicts[index] == Verdict::Valid);
}

fn is_syntax(message: &str) -> bool {
    message.starts_with("Parsing error")
}

impl Message {
    /// Reads `ptxas cases.ptx, line 7; error   : Arguments mismatch`.
    fn read(line: &str) -> Option<Self> {
        let (place, text) = line.split_once(" : ").filter(|(_, text)| !text.contains("aborted due to errors"))?;
        let is_fatal = place.contains("fatal ");
        let number =
            place.split_once(&format!("{INPUT}, line ")).and_then(|(_, rest)| rest.split(';').next()?.parse().ok());
        (is_fatal || place.contains("error ")).then(|| Self { line: number, is_fatal, text: text.into() })
    }
}

/// A message without the names that it quotes, so that those of one kind are equal.
pub(crate) fn gist(message: &str) -> String {
    Vec::from_iter(message.split(['\'', '`']).step_by(2)).join("_")
}
