//! The output of `cuobjdump -ptx`: modules with banners between them.

use std::ops::Range;

use crate::diagnostic::code;
use crate::{Diagnostic, Position, Span};

/// The text of one module, and where it stands in its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ModuleText<'a> {
    /// The text, in whole lines.
    pub bytes: &'a [u8],
    /// The offset of its first byte in the file.
    pub offset: usize,
    /// The number of its first line in the file.
    pub line: u32,
}

impl ModuleText<'_> {
    /// Its bytes' range in the file.
    pub fn range(&self) -> Range<usize> {
        self.offset..self.offset + self.bytes.len()
    }

    /// Where a position in this text is in the file.
    pub fn position_in_file(&self, position: Position) -> Position {
        Position { line: position.line + self.line - 1, ..position }
    }

    /// Moves a diagnostic about this text to its place in the file.
    pub fn relocate(&self, mut diagnostic: Diagnostic) -> Diagnostic {
        for (span, position) in diagnostic.places_mut() {
            *span = Span::new(self.offset + span.start as usize, self.offset + span.end as usize);
            *position = position.map(|position| self.position_in_file(position));
        }
        diagnostic
    }
}

impl AsRef<[u8]> for ModuleText<'_> {
    fn as_ref(&self) -> &[u8] {
        self.bytes
    }
}

/// The modules in the output of `cuobjdump -ptx`, without its banners. Any other source is one module.
///
/// It is an error if the output holds no PTX.
///
/// ```
/// let dump = "Fatbin ptx code:\n================\narch = sm_80\n\n.version 8.0\n.target sm_80\n";
/// let modules = ptx_core::split_modules(dump)?;
/// assert_eq!((modules[0].bytes, modules[0].line), (&b".version 8.0\n.target sm_80\n"[..], 5));
/// # Ok::<(), ptx_core::Diagnostic>(())
/// ```
pub fn split_modules(source: &(impl AsRef<[u8]> + ?Sized)) -> Result<Vec<ModuleText<'_>>, Diagnostic> {
    let source = source.as_ref();
    if !is_dump(source) {
        return Ok(vec![ModuleText { bytes: source, offset: 0, line: 1 }]);
    }
    enum Within {
        PtxBanner,
        Module,
        Other,
    }
    let (mut modules, mut within) = (Vec::<ModuleText<'_>>::new(), Within::Other);
    for ((offset, text), line) in lines(source).zip(1..) {
        let content = text.trim_ascii();
        if is_heading(content) {
            within = if content == b"Fatbin ptx code:" { Within::PtxBanner } else { Within::Other };
        } else if matches!(within, Within::PtxBanner) && matches!(content, [] | [b'.' | b'/', ..]) {
            let offset = if content.is_empty() { offset + text.len() } else { offset };
            modules.push(ModuleText { bytes: &[], offset, line: line + u32::from(content.is_empty()) });
            within = Within::Module;
        }
        // The blank lines before the next banner belong to it.
        if let (Within::Module, Some(module), [_, ..]) = (&within, modules.last_mut(), content) {
            module.bytes = &source[module.offset..offset + text.len()];
        }
    }
    if modules.is_empty() {
        let error =
            Diagnostic::new(Span::default(), "this output of `cuobjdump` holds no PTX").with_code(code::NOT_PTX);
        return Err(error.with_help("`nvcc -gencode arch=compute_NN,code=compute_NN` keeps the PTX").located(source));
    }
    Ok(modules)
}

pub(crate) fn is_dump(source: &[u8]) -> bool {
    let text = source[crate::lexer::content(source)].trim_ascii_start();
    matches!(text, [b'F' | b'm', ..]) && lines(text).next().is_some_and(|(_, line)| is_heading(line.trim_ascii()))
}

/// The first line of a banner, or the line that names a member of an archive.
fn is_heading(line: &[u8]) -> bool {
    (line.starts_with(b"Fatbin ") && line.ends_with(b" code:"))
        || (line.starts_with(b"member ") && line.ends_with(b":"))
}

/// Each line with its offset and its line break. A byte-order mark is left out.
fn lines(source: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let ends = memchr::memchr_iter(b'\n', source).map(|at| at + 1).chain([source.len()]);
    ends.scan(crate::lexer::content(source).start, |start, end| {
        let start = std::mem::replace(start, end);
        Some((start, &source[start..end]))
    })
}
