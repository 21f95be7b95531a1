use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::Args;
use ptx_instructions::{Diagnostic, Formatter, Indent, InstructionSet, MAX_ERRORS};

use crate::batch;
use crate::replace::replace;
use crate::source::{Source, is_standard_input};
use crate::status::{Outcome, Status};

/// Lay files out in one style, keeping every comment
#[derive(Args)]
#[command(after_help = "\
Examples:
  ptx fmt kernel.ptx
  ptx fmt --write kernels/
  ptx fmt --check kernels/
  ptx fmt --indent 4 --keep-alignment by_hand.ptx

Text from a comment `// fmt: off` to a comment `// fmt: on` is left as it is.")]
pub struct Fmt {
    /// Replace the files, instead of printing the result
    #[arg(long)]
    write: bool,
    /// Change nothing: list the files that would change, and exit with 1 if there are any
    #[arg(long, conflicts_with = "write")]
    check: bool,
    #[command(flatten)]
    layout: Layout,
    /// Files, folders to search for .ptx files, or `-` for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
}

// The options of the formatter.
#[derive(Args)]
pub struct Layout {
    /// Indent with a tab, or with this many spaces
    #[arg(long, value_name = "tab|NUMBER", default_value_t)]
    indent: Indent,
    /// Keep the spacing inside statements and before the comments after them
    #[arg(long)]
    keep_alignment: bool,
}

impl Layout {
    pub fn formatter(&self) -> Formatter {
        Formatter::new().indent(self.indent).keep_alignment(self.keep_alignment)
    }
}

impl Fmt {
    pub fn run<I: InstructionSet>(self) -> Status {
        if self.write && self.files.iter().any(|path| is_standard_input(path)) {
            return Outcome::error(Status::Failure, "`--write` cannot replace standard input").finish();
        }
        let formatter = self.layout.formatter();
        batch::run(&self.files, &batch::is_ptx_file, |source| match formatted::<I>(formatter, source) {
            (Some(text), warnings) => {
                let outcome = self.deliver(source, text);
                Outcome { messages: source.errors(&warnings).messages + &outcome.messages, ..outcome }
            }
            (None, errors) => source.errors(&errors),
        })
    }

    fn deliver(&self, source: &Source, text: Vec<u8>) -> Outcome {
        let Source { path, name, bytes } = source;
        if !self.write && !self.check {
            Outcome::output(text)
        } else if text == *bytes {
            Outcome::default()
        } else if self.check {
            let name = if io::stdout().is_terminal() { name.as_bytes() } else { path.as_os_str().as_encoded_bytes() };
            Outcome { status: Status::BadInput, ..Outcome::output([name, b"\n"].concat()) }
        } else {
            replace(source, &text)
        }
    }
}

/// The source with each module laid out, unless one is broken; and the errors, or the warnings of what is unknown.
fn formatted<I: InstructionSet>(formatter: Formatter, source: &Source) -> (Option<Vec<u8>>, Vec<Diagnostic>) {
    let units = match source.units() {
        Ok(units) => units,
        Err(error) => return (None, vec![error]),
    };
    let mut diagnostics = Vec::new();
    let texts = Vec::from_iter(units.iter().map(|unit| {
        let result =
            if unit.is_large() { formatter.format_parallel::<I>(unit.text) } else { formatter.format::<I>(unit.text) };
        let (text, own) =
            result.map_or_else(|error| (None, unit.broken::<I>(error)), |done| (Some(done.text), done.unknown));
        diagnostics.extend(unit.relocate(own).into_iter().take(MAX_ERRORS - diagnostics.len()));
        text
    }));
    (source.rewrite(&units, texts.into_iter()), diagnostics)
}
