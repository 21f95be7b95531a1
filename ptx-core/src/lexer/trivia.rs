//! What may stand between tokens. Comments are long, so `memchr` finds their ends, not logos.

use super::{TokenKind, lex};

/// The Ctrl-Z that old editors end a file with. ptxas takes it for a space wherever it stands.
const CONTROL_Z: u8 = 0x1a;

#[inline]
pub(crate) const fn is_space(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte == CONTROL_Z
}

/// Whether `byte` may separate the words of a directive that must stay on one line.
#[inline]
pub(crate) fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | CONTROL_Z)
}

/// The length of the first line of `rest`, without white space at its end.
#[inline]
pub fn line_length(rest: &[u8]) -> usize {
    rest[..memchr::memchr2(b'\n', 0, rest).unwrap_or(rest.len())].trim_ascii_end().len()
}

/// The comment that starts `rest`, and its length. One that is never closed is invalid.
#[inline]
pub fn comment(rest: &[u8]) -> Option<(TokenKind, usize)> {
    match rest {
        [b'/', b'/', ..] => Some((TokenKind::Comment, line_length(rest))),
        [b'/', b'*', body @ ..] => {
            let close = memchr::memchr_iter(b'*', body).find(|&at| body.get(at + 1) == Some(&b'/'));
            Some(close.map_or((TokenKind::Invalid, rest.len()), |at| (TokenKind::Comment, at + 4)))
        }
        _ => None,
    }
}

/// The length of the `#line N "file"` or `# N "file" flags` that starts `rest`, if one does.
pub(crate) fn line_marker(rest: &[u8]) -> Option<usize> {
    fn token(text: &[u8], kind: TokenKind) -> Option<&[u8]> {
        let text = &text[text.iter().take_while(|&&byte| is_blank(byte)).count()..];
        let (found, length) = lex(text);
        (found == kind && !text[..length].contains(&b'\n')).then(|| &text[length..])
    }
    let after_hash = rest.strip_prefix(b"#")?;
    let after_word = token(after_hash, TokenKind::Name).filter(|tail| {
        after_hash[..after_hash.len() - tail.len()].iter().skip_while(|&&byte| is_blank(byte)).eq(b"line")
    });
    let after_number = token(after_word.unwrap_or(after_hash), TokenKind::Integer)?;
    let mut tail = token(after_number, TokenKind::String)?;
    while let Some(after_flag) = token(tail, TokenKind::Integer) {
        tail = after_flag;
    }
    let next = tail.iter().find(|&&byte| !is_blank(byte) && byte != b'\r');
    next.is_none_or(|&byte| byte == b'\n').then_some(rest.len() - tail.len())
}

/// Hands `text` to `put` in pieces, without the carriage returns that end its lines.
#[inline]
pub(crate) fn unix_lines(text: &[u8], mut put: impl FnMut(&[u8])) {
    let mut from = 0;
    for end in memchr::memchr_iter(b'\n', text) {
        let returns = text[from..end].iter().rev().take_while(|&&byte| byte == b'\r').count();
        put(&text[from..end - returns]);
        from = end;
    }
    put(&text[from..]);
}
