//! The tree to canonical text. Bytes go straight into a buffer, with no `fmt` machinery.

mod debug;
mod declaration;
mod instruction;
mod module;
mod operand;
mod outline;

use std::fmt;
use std::sync::LazyLock;

pub use instruction::display_instruction;

use crate::InstructionSet;
use crate::form::{Mnemonic, OperandRef, View};
use crate::tree::*;

/// The buffer goes to its sink when it is this full, while it is still in the cache.
const CHUNK: usize = 32 << 10;

/// A node that can be printed.
pub(crate) trait Print {
    fn print(&self, out: &mut Printer<'_>);
}

type Sink<'a> = &'a mut dyn FnMut(&[u8]);

/// Where text goes.
pub(crate) struct Printer<'a> {
    pub bytes: Vec<u8>,
    /// How many blocks are open.
    pub depth: usize,
    sink: Option<Sink<'a>>,
}

impl<'a> Printer<'a> {
    /// A printer that keeps all of its text in `bytes`.
    pub fn new() -> Self {
        Self { bytes: Vec::with_capacity(128), depth: 0, sink: None }
    }

    /// Prints `node` to `sink`, a chunk at a time. No chunk ends inside a character.
    pub fn stream(node: &dyn Print, sink: Sink<'a>) {
        let mut printer = Self { sink: Some(sink), ..Self::new() };
        node.print(&mut printer);
        printer.flush();
    }

    #[inline(always)]
    pub fn put(&mut self, node: &(impl Print + ?Sized)) -> &mut Self {
        node.print(self);
        self
    }

    #[inline(always)]
    pub fn byte(&mut self, byte: u8) -> &mut Self {
        self.bytes.push(byte);
        self
    }

    /// The nodes with commas between them.
    #[inline]
    pub fn separated<T: Print>(&mut self, nodes: &[T]) -> &mut Self {
        for (index, node) in nodes.iter().enumerate() {
            if index > 0 {
                self.put(", ").pause();
            }
            node.print(self);
        }
        self
    }

    /// The same for bytes, of which a table has millions.
    pub fn separated_bytes(&mut self, bytes: &[u8]) -> &mut Self {
        /// For each value, its digits and a separator, and last the length of those.
        static TEXTS: LazyLock<[[u8; 8]; 256]> = LazyLock::new(|| {
            std::array::from_fn(|value| {
                let (mut padded, text) = ([0; 8], format!("{value}, "));
                padded[..text.len()].copy_from_slice(text.as_bytes());
                padded[7] = text.len() as u8;
                padded
            })
        });
        let (Some((last, others)), texts) = (bytes.split_last(), &*TEXTS) else { return self };
        for chunk in others.chunks(64) {
            let (mut run, mut length) = ([0; 64 * 8], 0);
            for text in chunk.iter().map(|&byte| &texts[usize::from(byte)]) {
                run[length..length + 8].copy_from_slice(text);
                length += usize::from(text[7]);
            }
            self.bytes.extend_from_slice(&run[..length]);
            self.pause();
        }
        self.put(last)
    }

    /// `node` between `before` and `after`, if there is one.
    #[inline]
    pub fn optional<T: Print>(&mut self, before: &str, node: &Option<T>, after: &str) -> &mut Self {
        match node {
            Some(node) => self.put(before).put(node).put(after),
            None => self,
        }
    }

    /// Ends the line and indents the next.
    #[inline]
    pub fn new_line(&mut self, depth: usize) -> &mut Self {
        const BREAK: &[u8; 16] = b"\n\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t";
        self.pause();
        // Indentation stops growing, so that deep nesting cannot blow the text up.
        let end = self.bytes.len() + BREAK.len().min(depth + 1);
        self.bytes.extend_from_slice(BREAK);
        self.bytes.truncate(end);
        self
    }

    /// A point between tokens, where a full buffer may be flushed.
    #[inline(always)]
    pub fn pause(&mut self) {
        if self.bytes.len() >= CHUNK {
            self.flush();
        }
    }

    fn flush(&mut self) {
        if let Some(sink) = &mut self.sink {
            sink(&self.bytes);
            self.bytes.clear();
        }
    }
}

impl Print for str {
    #[inline(always)]
    fn print(&self, out: &mut Printer<'_>) {
        out.bytes.extend_from_slice(self.as_bytes());
    }
}

impl<T: Print> Print for crate::Spanned<T> {
    #[inline]
    fn print(&self, out: &mut Printer<'_>) {
        self.node.print(out);
    }
}

macro_rules! print_as_text {
    (|$node:ident| $text:expr; $($ty:ty),*) => {$(
        impl Print for $ty {
            #[inline]
            fn print(&self, out: &mut Printer<'_>) {
                let $node = *self;
                out.put($text);
            }
        }
    )*};
}

print_as_text!(|integer| itoa::Buffer::new().format(integer); u8, u32, u64, i64);
print_as_text!(|keyword| keyword.as_str(); Linkage, FunctionKind, Tuning, Width, ScalarType, StateSpace);

/// Only text that could not be parsed may be invalid UTF-8.
fn display(node: &dyn Print, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let mut result = Ok(());
    Printer::stream(node, &mut |chunk| {
        result = result.and_then(|()| match str::from_utf8(chunk) {
            Ok(text) => f.write_str(text),
            Err(_) => f.write_str(&String::from_utf8_lossy(chunk)),
        });
    });
    result
}

macro_rules! display {
    ($([$($generics:tt)*] $node:ty),*) => {$(
        impl<$($generics)*> fmt::Display for $node {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                display(self, f)
            }
        }
    )*};
    ($($node:ty),*) => { display!($([] $node),*); };
}

display!(Text, Number, Expr, Operand, OperandList, Address, Negatable, OperandRef<'_>, Guard, Mnemonic, View<'_>);
display!(Declaration, Storage, Attribute, Variable, Initializer, FunctionHeader, Signature, Parameter);
display!(FunctionDirective, Language, Alias, File, Location, Loc, LineMarker, Section, DwarfLine, CodeBlock);
display!(MetadataSection, Metadata, MetadataValue, Unparsed);
display!([I: InstructionSet] Module<I>, [I: InstructionSet] Item<I>, [I: InstructionSet] Function<I>);
display!([I: InstructionSet] Block<I>, [I: InstructionSet] Statement<I>);

/// What starts the alternate form of an instruction that has no guard.
pub(crate) const NO_GUARD: &str = "/* no guard */ ";

/// With `{:#}`, a comment tells that there is no guard. That is how an edit knows not to keep the old one.
impl<I: InstructionSet> fmt::Display for Guarded<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() && self.guard.is_none() {
            f.write_str(NO_GUARD)?;
        }
        display(self, f)
    }
}

impl<I: InstructionSet> Module<I> {
    /// Writes what `Display` prints, and keeps the exact bytes of any text that could not be parsed.
    pub fn write_to(&self, mut writer: impl std::io::Write) -> std::io::Result<()> {
        let mut result = Ok(());
        Printer::stream(self, &mut |chunk| {
            if result.is_ok() {
                result = writer.write_all(chunk);
            }
        });
        result
    }
}
