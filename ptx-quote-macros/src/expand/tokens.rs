//! Rust's tokens as a flat list of pieces.

use std::ops::Range;

use proc_macro2::{Delimiter, Group, Spacing, Span, TokenStream, TokenTree};
use ptx_instructions::Instruction;
use quote::ToTokens;
use syn::{Error, Result};

/// How the names that stand in for holes start.
pub const STAND_IN: &str = "$_$";

#[derive(Default)]
pub struct Quote {
    pub pieces: Vec<Piece>,
    /// The pieces of each instruction, from its opcode to its `;`.
    pub instructions: Vec<Range<usize>>,
    /// The instructions whose form is known only at run time, in order.
    pub deferred: Vec<Deferred>,
}

pub struct Deferred {
    pub pieces: Range<usize>,
    /// If only its modifiers are in doubt, one instruction that it may be. The others have the same operands.
    pub example: Option<Instruction>,
}

/// One Rust token, or one hole. A PTX token may be several pieces: `%`, `tid`, `.`, `x`.
pub struct Piece {
    /// For a hole, what stands in for it.
    pub text: String,
    pub kind: PieceKind,
    pub span: Span,
    /// Whether a space goes before it.
    pub spaced: bool,
    pub hole: Option<Hole>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PieceKind {
    Word,
    Number,
    String,
    Punctuation(Spacing),
    Hole,
}

/// `#name` or `#(expression)`
pub struct Hole {
    pub kind: HoleKind,
    pub expression: TokenTree,
    pub span: Span,
    /// As the user wrote it.
    pub written: String,
    /// A PTX name of its own.
    pub name: String,
}

/// What the place of a hole says about its value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum HoleKind {
    Value,
    /// Alone in braces or parentheses, so it may be several operands.
    List,
    /// One of several operands in braces or parentheses.
    Element,
    /// First in brackets, so it may be a whole address.
    Base,
    /// The `offset` of `[base+offset]`.
    Offset,
    Number,
    Predicate,
    Label,
    Modifier,
    Statements,
    Items,
}

impl Quote {
    pub fn new(input: TokenStream) -> Result<Self> {
        let mut quote = Self::default();
        quote.flatten(input)?;
        for at in 0..quote.pieces.len() {
            let message = match [0, 1, 2].map(|ahead| quote.text(at + ahead)) {
                ["@", "@", _] | [".", "source_begin", _] => "Rust does not keep this text as it is; use `include_ptx!`",
                ["$", "_", "$"] => "names with `$_$` are reserved inside `ptx!`",
                _ => continue,
            };
            return Err(Error::new(quote.pieces[at].span, message));
        }
        Ok(quote)
    }

    /// The text of a piece; empty past either end.
    pub fn text(&self, at: usize) -> &str {
        self.pieces.get(at).map_or("", |piece| &piece.text)
    }

    pub fn hole_kind(&self, at: usize) -> Option<HoleKind> {
        Some(self.pieces.get(at)?.hole.as_ref()?.kind)
    }

    pub fn set_hole(&mut self, at: usize, kind: HoleKind) {
        self.pieces[at].hole.iter_mut().for_each(|hole| hole.kind = kind);
    }

    fn push(&mut self, text: impl ToString, kind: PieceKind, span: Span) -> &mut Piece {
        self.pieces.push_mut(Piece { text: text.to_string(), kind, span, spaced: true, hole: None })
    }

    fn flatten(&mut self, input: TokenStream) -> Result<()> {
        let tokens: Vec<_> = input.into_iter().collect();
        let mut rest = &tokens[..];
        while let [token, after @ ..] = rest {
            rest = after;
            match token {
                TokenTree::Punct(hash) if hash.as_char() == '#' => {
                    rest = &after[self.after_hash(hash.span(), after)?..]
                }
                TokenTree::Punct(mark) => _ = self.push(mark, PieceKind::Punctuation(mark.spacing()), mark.span()),
                TokenTree::Ident(word) => _ = self.push(word, PieceKind::Word, word.span()),
                TokenTree::Literal(literal) => {
                    let text = literal.to_string();
                    let kind = if text.ends_with('"') { PieceKind::String } else { PieceKind::Number };
                    self.push(text, kind, literal.span());
                }
                TokenTree::Group(group) => self.group(group)?,
            }
        }
        Ok(())
    }

    fn group(&mut self, group: &Group) -> Result<()> {
        let (open, close) = match group.delimiter() {
            Delimiter::Parenthesis => ('(', ')'),
            Delimiter::Brace => ('{', '}'),
            Delimiter::Bracket => ('[', ']'),
            Delimiter::None => return self.flatten(group.stream()),
        };
        self.push(open, PieceKind::Punctuation(Spacing::Alone), group.span_open());
        self.flatten(group.stream())?;
        self.push(close, PieceKind::Punctuation(Spacing::Alone), group.span_close());
        Ok(())
    }

    /// Reads a hole, a line marker, or a comment that Rust took for documentation. Gives the number of its tokens.
    fn after_hash(&mut self, hash: Span, tokens: &[TokenTree]) -> Result<usize> {
        use TokenTree::*;
        let is_comment = |group: &proc_macro2::Group| {
            let first = group.stream().into_iter().next();
            group.delimiter() == Delimiter::Bracket && first.is_some_and(|word| word.to_string() == "doc")
        };
        let is_literal = |token: &&TokenTree| matches!(token, Literal(_));
        match tokens {
            [Group(comment), ..] if is_comment(comment) => Ok(1),
            [Punct(_), Group(comment), ..] if is_comment(comment) => Ok(2),
            [first, Literal(_), ..] if is_literal(&first) || first.to_string() == "line" => {
                let length = 1 + tokens[1..].iter().take_while(is_literal).count();
                let words: Vec<_> = tokens[..length].iter().map(ToString::to_string).collect();
                let space = if is_literal(&first) { " " } else { "" };
                self.push(format!("\n#{space}{}\n", words.join(" ")), PieceKind::String, hash);
                Ok(length)
            }
            [variable @ Ident(_), ..] => Ok(self.hole(variable, variable.clone())),
            [written @ Group(group), ..] if matches!(group.delimiter(), Delimiter::Parenthesis | Delimiter::None) => {
                let mut expression = proc_macro2::Group::new(Delimiter::Parenthesis, group.stream());
                expression.set_span(group.span());
                Ok(self.hole(written, expression.into()))
            }
            _ => Err(Error::new(hash, "expected a variable or parentheses after `#`, as in `#name` and `#(x + 1)`")),
        }
    }

    fn hole(&mut self, written: &TokenTree, expression: TokenTree) -> usize {
        let (span, written) = (written.span(), format!("#{}", written.to_token_stream()));
        let name = format!("{STAND_IN}{}", self.pieces.len());
        let piece = self.push(&name, PieceKind::Hole, span);
        piece.hole = Some(Hole { kind: HoleKind::Value, expression, span, written, name });
        1
    }
}
