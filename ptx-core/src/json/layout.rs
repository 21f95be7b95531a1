//! How the text of a document looks: compact and ASCII, with a line for each item and statement.

use std::io::{Result, Write};

use serde_json::ser::Formatter;

#[derive(Default)]
pub(super) struct Layout {
    /// Whether the last string was the key of an array whose elements each get a line.
    after_key_of_lines: bool,
    /// How many other arrays are open. None of those holds such a one.
    inline_arrays: usize,
}

impl Formatter for Layout {
    #[inline]
    fn begin_array<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        self.inline_arrays += usize::from(self.inline_arrays > 0 || !self.after_key_of_lines);
        out.write_all(b"[")
    }

    #[inline]
    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> Result<()> {
        if !first {
            out.write_all(b",")?;
        }
        if self.inline_arrays == 0 { out.write_all(b"\n") } else { Ok(()) }
    }

    #[inline]
    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        if self.inline_arrays == 0 {
            out.write_all(b"\n")?;
        }
        self.inline_arrays = self.inline_arrays.saturating_sub(1);
        out.write_all(b"]")
    }

    #[inline]
    fn write_string_fragment<W: Write + ?Sized>(&mut self, out: &mut W, text: &str) -> Result<()> {
        self.after_key_of_lines = matches!(text, "body" | "block" | "entries");
        out.write_all(text.as_bytes())
    }
}

/// `json` with escapes for all that is not printable ASCII, or nothing if it needs none. Such characters
/// are rare and stand only in strings, and `serde_json` has escaped those below the space.
pub(super) fn escaped(json: &[u8]) -> Option<String> {
    const DELETE: u8 = 0x7f;
    if json.iter().fold(0, |most, &byte| byte.max(most)) < DELETE {
        return None;
    }
    let mut ascii = String::new();
    for unit in String::from_utf8_lossy(json).encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte @ ..DELETE) => ascii.push(byte.into()),
            _ => ascii += &format!("\\u{unit:04x}"),
        }
    }
    Some(ascii)
}

/// Escapes what is written to it. Each write must hold whole characters, as those of a `BufWriter` do.
pub(super) struct Escaping<W>(pub W);

impl<W: Write> Write for Escaping<W> {
    fn write(&mut self, json: &[u8]) -> Result<usize> {
        self.0.write_all(escaped(json).as_ref().map_or(json, String::as_bytes))?;
        Ok(json.len())
    }

    fn flush(&mut self) -> Result<()> {
        self.0.flush()
    }
}
