//! The catalogue of errors and warnings.

mod errors;

use std::fmt;
use std::str::FromStr;

use ptx_instructions::{Diagnostic, Severity, Span};

use crate::{UnknownName, gpu, inline, warnings};

/// A kind of error or warning. It parses from and prints as the name in [`Diagnostic::code`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Code {
    pub(crate) name: &'static str,
    pub(crate) severity: Severity,
    pub(crate) doc: &'static str,
}

/// Declares codes. The doc comment is the explanation, and its two `ptx` blocks are the wrong and the right example.
macro_rules! codes {
    ($($(#[doc = $doc:literal])* $severity:ident $constant:ident = $name:expr;)+) => {
        $(
            $(#[doc = $doc])*
            pub(crate) const $constant: $crate::Code = $crate::Code {
                name: $name,
                severity: ptx_instructions::Severity::$severity,
                doc: concat!($($doc, "\n"),*),
            };
        )+

        pub(crate) const CODES: &[$crate::Code] = &[$($constant),+];
    };
}

pub(crate) use codes;

/// An example that starts with another directive than `.version` gets this.
const HEADER: &str = ".version 8.7\n.target sm_80\n.address_size 64\n";

impl Code {
    /// Every code: the errors of the parser and the checker, those for a GPU, and the warnings.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        [&[errors::CODES, inline::codes::CODES][..], gpu::CODES, warnings::CODES]
            .into_iter()
            .flatten()
            .copied()
            .flatten()
            .copied()
    }

    /// Its name: `out-of-bounds`.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// Its severity, unless it is denied.
    pub fn severity(self) -> Severity {
        self.severity
    }

    /// One sentence on what it means.
    pub fn summary(self) -> &'static str {
        self.doc.lines().next().unwrap_or_default().trim_start()
    }

    /// What it means, in Markdown. Its two `ptx` blocks are whole modules: one that is wrong, and one that is right.
    ///
    /// An example that needs options of `ptx check` names them in a comment on its first line.
    pub fn explanation(self) -> String {
        let (mut text, mut lacks_header) = (format!("# {} ({})\n\n", self.name, self.severity), false);
        for line in self.doc.lines().map(|line| line.strip_prefix(' ').unwrap_or(line)) {
            if !line.starts_with("//") {
                text +=
                    if lacks_header && line.starts_with('.') && !line.starts_with(".version") { HEADER } else { "" };
                lacks_header = line == "```ptx";
            }
            text += &format!("{line}\n");
        }
        text
    }

    pub(crate) fn at(self, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(span, message).with_code(self.name).with_severity(self.severity)
    }
}

impl FromStr for Code {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        Self::all().find(|code| code.name == name).ok_or_else(|| UnknownName::new(name, "code", Self::all()))
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}
