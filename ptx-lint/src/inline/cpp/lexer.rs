//! As much of the tokens of C++ as it takes to find `asm` statements.

use ptx_instructions::Span;

use crate::inline::Derived;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    String,
    /// `#if`, `#else`, `#endif` or the like, to the end of its line.
    Conditional,
    Other,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a [u8],
    pub start: usize,
}

#[derive(Clone)]
pub struct Lexer<'a> {
    source: &'a [u8],
    at: usize,
    at_line_start: bool,
}

impl<'a> Lexer<'a> {
    pub fn new(source: &'a [u8]) -> Self {
        Self { source, at: 0, at_line_start: true }
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            let (start, rest) = (self.at, &self.source[self.at..]);
            let (kind, length) = match rest {
                [] => return None,
                [b'\\', ..] if let Some(length) = splice(rest) => (None, length),
                [byte, ..] if byte.is_ascii_whitespace() => (None, 1),
                [b'/', b'/', ..] => (None, logical_line(rest)),
                [b'/', b'*', inside @ ..] => {
                    (None, memchr::memmem::find(inside, b"*/").map_or(rest.len(), |end| end + 4))
                }
                [b'#', name @ ..] if self.at_line_start && is_conditional(name) => {
                    (Some(Kind::Conditional), logical_line(rest))
                }
                [b'"', ..] => (Some(Kind::String), quoted_length(rest)),
                [b'\'', ..] => (Some(Kind::Other), quoted_length(rest)),
                [byte, ..] if is_word(byte) => word(rest),
                _ => (Some(Kind::Other), 1),
            };
            self.at += length;
            self.at_line_start = rest[0] == b'\n' || (self.at_line_start && kind.is_none());
            if let Some(kind) = kind {
                return Some(Token { kind, text: &rest[..length], start });
            }
        }
    }
}

fn is_word(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_$".contains(byte)
}

fn is_conditional(after_hash: &[u8]) -> bool {
    let name = &after_hash[after_hash.iter().take_while(|byte| b" \t".contains(byte)).count()..];
    [&b"if"[..], b"el", b"endif"].iter().any(|start| name.starts_with(start))
}

/// The length of a backslash that ends its line, with the line break.
fn splice(rest: &[u8]) -> Option<usize> {
    [&b"\\\n"[..], b"\\\r\n"].iter().find(|splice| rest.starts_with(splice)).map(|splice| splice.len())
}

fn logical_line(rest: &[u8]) -> usize {
    let ends = |&at: &usize| !rest[..at].strip_suffix(b"\r").unwrap_or(&rest[..at]).ends_with(b"\\");
    memchr::memchr_iter(b'\n', rest).find(ends).unwrap_or(rest.len())
}

/// A literal that is never closed ends with its line.
fn quoted_length(rest: &[u8]) -> usize {
    let mut at = 1;
    while let Some(&byte) = rest.get(at).filter(|&&byte| byte != b'\n') {
        at += if byte == b'\\' { splice(&rest[at..]).unwrap_or(2) } else { 1 };
        if byte == rest[0] {
            break;
        }
    }
    at.min(rest.len())
}

/// A name, a number, or a string with a prefix.
fn word(rest: &[u8]) -> (Option<Kind>, usize) {
    let is_number = rest[0].is_ascii_digit();
    let length = rest.iter().take_while(|&byte| is_word(byte) || (is_number && *byte == b'\'')).count();
    match (&rest[..length], &rest[length..]) {
        (b"R" | b"u8R" | b"uR" | b"UR" | b"LR", raw @ [b'"', ..]) if let Some(delimiter) = raw_delimiter(raw) => {
            let close = [b")", delimiter, b"\""].concat();
            let end = memchr::memmem::find(raw, &close).map_or(raw.len(), |at| at + close.len());
            (Some(Kind::String), length + end)
        }
        (b"u8", string @ [b'"', ..]) => (Some(Kind::String), length + quoted_length(string)),
        _ => (Some(Kind::Word), length),
    }
}

fn raw_delimiter(from_quote: &[u8]) -> Option<&[u8]> {
    const LONGEST: usize = 16;
    let length = from_quote[1..].iter().take(LONGEST + 1).position(|&byte| byte == b'(')?;
    Some(&from_quote[1..=length]).filter(|delimiter| !delimiter.iter().any(|byte| b") \\\n".contains(byte)))
}

impl Token<'_> {
    pub fn span(&self) -> Span {
        Span { start: self.start as u32, end: (self.start + self.text.len()) as u32 }
    }

    /// Adds the content of a string literal to `out`.
    pub fn unescape(&self, out: &mut Derived) {
        let quote = memchr::memchr(b'"', self.text).unwrap_or(0);
        let delimiter = raw_delimiter(&self.text[quote..]).filter(|_| self.text[..quote].ends_with(b"R"));
        let margin = delimiter.map_or(1, |delimiter| delimiter.len() + 2);
        let (mut at, end) = (quote + margin, self.text.len().saturating_sub(margin));
        while at < end {
            let rest = &self.text[at..end];
            let (byte, length) =
                if rest[0] == b'\\' && delimiter.is_none() { escape(rest) } else { (Some(rest[0]), 1) };
            out.push(byte.as_slice(), Span { start: (self.start + at) as u32, end: (self.start + at + length) as u32 });
            at += length;
        }
    }
}

/// The byte that the escape at the start of `rest` stands for, and the escape's length.
fn escape(rest: &[u8]) -> (Option<u8>, usize) {
    let number = |from: usize, radix: u32, most: usize| {
        let digits = rest[from..].iter().take(most).map_while(|&byte| char::from(byte).to_digit(radix));
        let (value, count) = digits.fold((0, 0), |(value, count), digit| (value * radix + digit, count + 1));
        (Some(value as u8), from + count)
    };
    match rest.get(1) {
        _ if let Some(length) = splice(rest) => (None, length),
        Some(b'x') => number(2, 16, 2),
        Some(b'0'..=b'7') => number(1, 8, 3),
        Some(&letter) => {
            let control = b"abtnvfr".iter().position(|&own| own == letter).map(|index| 7 + index as u8);
            (Some(control.unwrap_or(letter)), 2)
        }
        None => (None, 1),
    }
}
