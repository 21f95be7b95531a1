//! Inline assembly: templates with their constraints, and the `asm` statements of CUDA C++.
//!
//! ```
//! use ptx_instructions::Instruction;
//! use ptx_lint::inline::{Style, Template};
//!
//! let template = Template::new(Style::Cuda, "ld.global.u64 %0, [%1+%2];", "=r, l, n");
//! let errors = template.check::<Instruction>(None);
//! assert!(errors[0].message.ends_with("but `%0` is a `.b32` register"));
//! ```

mod check;
pub(crate) mod codes;
mod constraint;
mod cpp;
mod expand;

use ptx_instructions::internal::locate_all;
use ptx_instructions::tree::Target;
use ptx_instructions::{Diagnostic, InstructionSet, Span};

use self::check::Surroundings;
use self::constraint::Constraint;
pub(crate) use self::cpp::check_cpp;
pub use self::cpp::{CppReport, is_cpp_file};

/// How a template refers to its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// CUDA C++: `%0`, `%[name]`, `%%` and `%=`.
    Cuda,
    /// LLVM and Triton: `$0`, `${0:r}`, `$$` and `${:uid}`.
    Llvm,
    /// Rust's `asm!`: `{}`, `{0}`, `{name}`, `{{` and `}}`.
    Rust,
}

/// The text of one piece of inline assembly, and the constraints of its operands.
#[derive(Clone, Debug)]
pub struct Template {
    style: Style,
    text: Vec<u8>,
    constraints: Vec<Constraint>,
}

impl Template {
    /// `text` has no quotes or escapes. `constraints` has commas between them, outputs first: `=r, +f, l, n`. For
    /// Rust they are `out(reg32)`, `inout(reg64)`, `in(reg16)`, `const` and `sym`. Each may start with `name =`.
    pub fn new(style: Style, text: impl AsRef<[u8]>, constraints: &str) -> Self {
        let listed = constraints.split(',').map(str::trim).filter(|each| !each.is_empty() && !each.starts_with('~'));
        Self { style, text: text.as_ref().into(), constraints: listed.map(Constraint::with_name).collect() }
    }

    /// Its errors and warnings, with their places in its text. With no `target`, any target will do.
    ///
    /// If it cannot be checked, as when a constant operand is a part of an opcode, there is one warning that says so.
    pub fn check<I: InstructionSet>(&self, target: Option<Target>) -> Vec<Diagnostic> {
        let checked = expand::expand(self).map(|text| check::check::<I>(self, &text, target, &Surroundings::default()));
        let mut found = checked.unwrap_or_else(|unreadable| vec![unreadable]);
        locate_all(&mut found, &self.text);
        found
    }
}

/// Text that was made from other text, with the place that each byte came from.
#[derive(Clone, Debug, Default)]
struct Derived {
    bytes: Vec<u8>,
    origins: Vec<Span>,
}

impl Derived {
    fn push(&mut self, bytes: &[u8], origin: Span) {
        self.bytes.extend(bytes);
        self.origins.resize(self.bytes.len(), origin);
    }

    /// The place that `span` came from. One past the end is the end of the last byte.
    fn origin(&self, span: Span) -> Span {
        let (start, end) = (span.start as usize, (span.end as usize).min(self.origins.len()));
        let after = |at: usize| at.checked_sub(1).map(|last| self.origins[last].end);
        if start < end {
            return Span { start: self.origins[start].start, end: self.origins[end - 1].end };
        }
        let at = after(end).or(self.origins.first().map(|first| first.start)).unwrap_or(0);
        Span { start: at, end: at }
    }

    /// Moves `found` to `original`. Its fix stays only if the text there is spelled the same.
    fn relocate(&self, found: &mut Diagnostic, original: &[u8]) {
        let is_same = self.bytes.get(found.span.range()) == original.get(self.origin(found.span).range());
        found.fix.take_if(|_| !is_same);
        found.places_mut().for_each(|(span, _)| *span = self.origin(*span));
    }
}
