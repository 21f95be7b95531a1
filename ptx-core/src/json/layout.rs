//! How the text of a document looks: compact and ASCII, with a line for each item and statement.

use std::io::{Result, Write};

use serde_json::ser::Formatter;

#[derive(Default)]
pub(super) struct Layout {
    /// Whether the last string was the key of an array whose elements each get a line.
    after_key_of_lines: bool,
    /// For each open array, whether it is such a one.
    arrays: Vec<bool>,
}

impl Formatter for Layout {
    #[inline]
    fn begin_array<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        self.arrays.push(std::mem::take(&mut self.after_key_of_lines));
        out.write_all(b"[")
    }

    #[inline]
    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> Result<()> {
        self.after_key_of_lines = false;
        if !first {
            out.write_all(b",")?;
        }
        if self.arrays.last() == Some(&true) { out.write_all(b"\n") } else { Ok(()) }
    }

    #[inline]
    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        if self.arrays.pop() == Some(true) { out.write_all(b"\n]") } else { out.write_all(b"]") }
    }

    #[inline]
    fn write_string_fragment<W: Write + ?Sized>(&mut self, out: &mut W, text: &str) -> Result<()> {
        self.after_key_of_lines = matches!(text, "items" | "body" | "block" | "entries");
        if text.bytes().all(is_plain) { out.write_all(text.as_bytes()) } else { write_escaped(out, text) }
    }
}

/// `serde_json` has already escaped the control characters below the space.
fn is_plain(byte: u8) -> bool {
    byte < 0x7f
}

#[cold]
fn write_escaped<W: Write + ?Sized>(out: &mut W, text: &str) -> Result<()> {
    text.encode_utf16().try_for_each(|unit| match u8::try_from(unit) {
        Ok(byte) if is_plain(byte) => out.write_all(&[byte]),
        _ => write!(out, "\\u{unit:04x}"),
    })
}
