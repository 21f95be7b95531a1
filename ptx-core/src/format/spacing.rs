//! Whether a space stands between two tokens of a line.

use super::{Gap, Piece};
use crate::lexer::TokenKind;

/// What the last token was, as far as spacing goes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Last {
    /// An operator touches it: `table+4`, `p|q`.
    Name,
    /// An operator stands apart from it, so that `7 % 2` never becomes `7` and the name `%2`.
    Constant,
    /// A directive, or `_`.
    Keyword,
    /// A bracket or an operator that the next token touches.
    Prefix,
    /// A comma or an operator that the next token stands apart from.
    Separator,
    /// The `<` of `%r<8>`.
    CountOpener,
    /// The type of `(.s64)`.
    CastType,
}

#[derive(Clone, Copy)]
pub(super) struct Spacing {
    last: Last,
    /// Whether a word after a name is its selector, as in `%tid .x`.
    selectors: bool,
}

impl Spacing {
    pub const DIRECTIVE: Self = Self { last: Last::Separator, selectors: false };
    pub const OPERANDS: Self = Self { last: Last::Separator, selectors: true };

    /// The gap between the last token and this one.
    #[inline(always)]
    pub fn before(&mut self, token: &Piece<'_>) -> Gap {
        let (spaced, last) = match token.kind {
            TokenKind::Punctuation if token.text[0] != b'_' => self.punctuation(token.text),
            _ => self.word(token),
        };
        self.last = last;
        if spaced { Gap::Space } else { Gap::None }
    }

    #[inline(always)]
    fn word(self, token: &Piece<'_>) -> (bool, Last) {
        use {Last::*, TokenKind as Kind};
        let class = match (self.last, token.kind) {
            (Name, _) if self.selectors => return (false, Name),
            (CountOpener, _) => return (false, Name),
            (_, Kind::Name | Kind::DottedName) if token.text != b"WARP_SZ" => Name,
            (last, Kind::Directive | Kind::Punctuation) => match token.text {
                b".s64" | b".u64" if last == Prefix => CastType,
                b".attribute" | b".unified" => Name,
                _ => Keyword,
            },
            _ => Constant,
        };
        (self.last != Prefix, class)
    }

    #[inline(always)]
    fn punctuation(self, text: &[u8]) -> (bool, Last) {
        use Last::*;
        match (self.last, text) {
            (_, b"," | b";") => (false, Separator),
            (CastType, b")") => (false, Prefix),
            (Name, b")" | b">") | (_, b"]" | b"}") => (false, Name),
            (_, b")") => (false, Constant),
            (_, b"=") => (true, Separator),
            (Prefix, _) => (false, Prefix),
            (Separator, _) | (Keyword, b"(" | b"-") | (_, b"{") => (true, Prefix),
            (_, b"(" | b"[") => (false, Prefix),
            (Constant, _) => (true, Separator),
            (_, b":") => (false, Separator),
            (_, b"<") => (false, CountOpener),
            _ => (false, Prefix),
        }
    }
}
