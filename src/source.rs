//! An input, read whole, and the modules in it.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read};
use std::ops::Deref;
use std::path::{Path, PathBuf};

use ptx_instructions::tree::Module;
use ptx_instructions::{
    Diagnostic, InstructionSet, MAX_ERRORS, ModuleText, Severity, Span, parse_lenient_with, parse_parallel_with,
    parse_recovering_parallel_with, parse_recovering_with, split_modules,
};

use crate::report::{self, MessageFormat, printable};
use crate::status::{Outcome, Status};

/// The library refuses a source of this size, so no more is ever read.
const TOO_LARGE: u64 = 1 << 32;

/// Below this size, starting threads takes longer than the work.
pub const WORTH_THREADS: u64 = 256 << 10;

pub struct Source {
    /// The real name, for programs to read.
    pub path: PathBuf,
    /// The name, safe to show on a terminal.
    pub name: String,
    pub bytes: Vec<u8>,
}

pub fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

fn real_name(path: &Path) -> &Path {
    if is_standard_input(path) { Path::new("<stdin>") } else { path }
}

/// How messages name a path.
pub fn name_of(path: &Path) -> String {
    printable(real_name(path).as_os_str().as_encoded_bytes())
}

impl Source {
    pub fn read(path: &Path) -> Result<Self, Outcome> {
        let name = name_of(path);
        match read_unless_too_large(path) {
            Ok(Some(bytes)) => Ok(Self { path: real_name(path).into(), name, bytes }),
            Ok(None) => Err(Outcome::error(Status::BadInput, &format!("{name} is too large: the limit is 4 GiB"))),
            Err(error) => Err(Outcome::error(Status::Failure, &format!("cannot read {name}: {error}"))),
        }
    }

    /// Its modules: one, unless it is the output of `cuobjdump`.
    pub fn units(&self) -> Result<Vec<Unit<'_>>, Diagnostic> {
        let texts = split_modules(&self.bytes)?;
        let count = texts.len();
        Ok(texts.into_iter().zip(1..).map(|(text, number)| Unit { source: self, text, number, count }).collect())
    }

    /// The diagnostics that `job` finds in each module, at their places in the file.
    pub fn diagnose(&self, job: impl Fn(&Unit<'_>) -> Vec<Diagnostic>) -> Vec<Diagnostic> {
        match self.units() {
            Ok(units) => units.iter().flat_map(|unit| unit.relocate(job(unit))).take(MAX_ERRORS).collect(),
            Err(error) => vec![error],
        }
    }

    /// The source with each of `units` replaced by its text; nothing if one has none.
    pub fn rewrite(&self, units: &[Unit<'_>], texts: impl Iterator<Item = Option<Vec<u8>>>) -> Option<Vec<u8>> {
        let (mut result, mut copied) = (Vec::new(), 0);
        for (unit, text) in units.iter().zip(texts) {
            let (text, range) = (text?, unit.text.range());
            if range.len() == self.bytes.len() {
                return Some(text);
            }
            result.extend([&self.bytes[copied..range.start], &text].concat());
            copied = range.end;
        }
        result.extend(&self.bytes[copied..]);
        Some(result)
    }

    /// The errors, for people to read.
    pub fn errors(&self, errors: &[Diagnostic]) -> Outcome {
        report::diagnostics(self, errors, MessageFormat::Human)
    }
}

/// One module of a source.
#[derive(Clone, Copy)]
pub struct Unit<'a> {
    pub source: &'a Source,
    pub text: ModuleText<'a>,
    /// Counted from 1.
    number: usize,
    count: usize,
}

impl Unit<'_> {
    /// The same, as the only module that is read.
    pub fn alone(self) -> Self {
        Self { number: 1, count: 1, ..self }
    }

    pub fn is_large(&self) -> bool {
        self.text.bytes.len() as u64 >= WORTH_THREADS
    }

    /// A comment that sets its output apart from that of the other modules; empty if there are none.
    pub fn heading(&self) -> String {
        let Self { number, count, text, .. } = *self;
        let gap = if number > 1 { "\n" } else { "" };
        if count > 1 { format!("{gap}// Module {number} of {count}, from line {}\n", text.line) } else { String::new() }
    }

    /// The tree, with text in place of what has errors.
    pub fn parse_recovering<I: InstructionSet>(&self) -> (Module<I>, Vec<Diagnostic>) {
        if self.is_large() { parse_recovering_parallel_with(self.text) } else { parse_recovering_with(self.text) }
    }

    /// The tree, for a subcommand that reads one file.
    pub fn parse<I: InstructionSet>(&self) -> Result<Tree<I>, Outcome> {
        let (module, errors) = self.parse_recovering();
        let tree = self.keep(module);
        if errors.is_empty() { Ok(tree) } else { Err(self.errors(errors)) }
    }

    /// The tree of a module that may be of a later release. What it has that is unknown is reported at once.
    pub fn parse_lenient<I: InstructionSet>(&self) -> Result<Tree<I>, Outcome> {
        if let Some(module) = self.is_large().then(|| parse_parallel_with(self.text).ok()).flatten() {
            return Ok(self.keep(module));
        }
        let (module, warnings) = parse_lenient_with(self.text).map_err(|error| self.errors(self.broken::<I>(error)))?;
        self.errors(warnings).report();
        Ok(self.keep(module))
    }

    /// All errors of a module whose lenient parse failed with `first`. What is merely unknown gets a warning.
    pub fn broken<I: InstructionSet>(&self, first: Diagnostic) -> Vec<Diagnostic> {
        let (module, mut errors) = self.parse_recovering::<I>();
        let unknown = module.unparsed().filter(|unparsed| unparsed.unknown.is_some());
        let unknown = HashSet::<Span>::from_iter(unknown.map(|unparsed| unparsed.error.span));
        errors
            .iter_mut()
            .filter(|error| unknown.contains(&error.span))
            .for_each(|error| error.severity = Severity::Warning);
        // Past a limit on unknown text, the recovering parse has stopped before that error.
        if !errors.iter().any(|error| error.severity == Severity::Error && error.span == first.span) {
            errors.insert(0, first);
        }
        errors
    }

    pub fn keep<I>(&self, module: Module<I>) -> Tree<I> {
        Tree { module, is_last: self.number == self.count }
    }

    /// Errors of this module, for people to read.
    pub fn errors(&self, errors: Vec<Diagnostic>) -> Outcome {
        self.source.errors(&self.relocate(errors))
    }

    pub fn relocate(&self, errors: Vec<Diagnostic>) -> Vec<Diagnostic> {
        errors.into_iter().map(|error| self.text.relocate(error)).collect()
    }
}

/// A module's tree. The last one is left to the end of the process, which frees it faster than a drop.
pub struct Tree<I> {
    module: Module<I>,
    is_last: bool,
}

impl<I> Deref for Tree<I> {
    type Target = Module<I>;

    fn deref(&self) -> &Module<I> {
        &self.module
    }
}

impl<I> Drop for Tree<I> {
    fn drop(&mut self) {
        if self.is_last {
            std::mem::forget(std::mem::take(&mut self.module.items));
        }
    }
}

fn read_unless_too_large(path: &Path) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    if is_standard_input(path) {
        io::stdin().lock().take(TOO_LARGE).read_to_end(&mut bytes)?;
    } else {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        if size >= TOO_LARGE {
            return Ok(None);
        }
        bytes.try_reserve_exact(size as usize)?;
        file.take(TOO_LARGE).read_to_end(&mut bytes)?;
    }
    Ok(((bytes.len() as u64) < TOO_LARGE).then_some(bytes))
}
