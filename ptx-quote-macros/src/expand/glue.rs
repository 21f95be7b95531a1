//! Decides where the white space was that Rust dropped, and so where statements start and what holes are for.
//!
//! It goes by the text of the tokens, since those that other macros make have no useful places.

use proc_macro2::Spacing;
use ptx_instructions::{Instruction, InstructionSet};

use super::tokens::{HoleKind, PieceKind, Quote};

/// A PTX token, as far as it has been put together.
#[derive(Default)]
struct Token {
    text: String,
    /// Whether it is the first of its statement, the guard apart: an opcode, a label or inserted statements.
    is_head: bool,
}

impl Token {
    fn is_name(&self) -> bool {
        self.text.starts_with(|c: char| c.is_alphabetic() || "_$%".contains(c)) && self.text != "%"
    }

    fn is_directive(&self) -> bool {
        self.text.starts_with('.')
    }

    fn is_word(&self) -> bool {
        self.is_name()
            || self.is_directive()
            || self.text.starts_with(|c: char| c.is_ascii_digit() || "\"\n".contains(c))
    }
}

#[derive(Default)]
struct Gluer {
    current: Token,
    previous: Token,
    /// Where the open instruction or label starts.
    head: Option<usize>,
    in_initializer: bool,
    /// The open brackets of all kinds.
    open: Vec<char>,
    /// How many numbers of a `.loc` are still to come.
    location: usize,
}

pub fn glue(quote: &mut Quote) {
    let mut gluer = Gluer::default();
    for at in 0..quote.pieces.len() {
        if gluer.continues(quote, at) {
            quote.pieces[at].spaced = false;
            if gluer.current.text.ends_with('.') {
                quote.set_hole(at, HoleKind::Modifier);
            }
        } else {
            gluer.start_token(quote, at);
        }
        gluer.current.text += quote.text(at);
    }
}

impl Gluer {
    /// Whether the piece `at` belongs to the current token.
    fn continues(&self, quote: &Quote, at: usize) -> bool {
        let Some(last) = quote.pieces.get(at.wrapping_sub(1)) else { return false };
        let (piece, token) = (&quote.pieces[at], &self.current);
        let is_word = matches!(piece.kind, PieceKind::Word | PieceKind::Number);
        let is_number = |at: usize| quote.pieces.get(at).is_some_and(|piece| piece.kind == PieceKind::Number);
        let is_joint = |kind| kind == PieceKind::Punctuation(Spacing::Joint);
        // Only a line break tells `.b64 end $start:` from `.b64 end$start`.
        let same_line = || last.span.start().line == piece.span.start().line;
        match (last.text.as_str(), piece.text.as_str()) {
            (".", _) => is_word || piece.kind == PieceKind::Hole,
            ("%", next) => (is_word || next == "$") && !self.is_remainder(piece.kind, next),
            ("$", next) if is_word || next == "$" => token.text == "$" || same_line(),
            (_, "$") => last.kind != PieceKind::Hole && self.may_hold_dollar() && same_line(),
            (_, ".") => token.is_name() && self.head.is_some(),
            (":", next) => token.is_word() && (is_word || next == ":"),
            (_, ":") if is_joint(piece.kind) && quote.text(at + 1) == ":" => token.is_word(),
            (_, ":") => token.text.contains("::") && is_number(at - 1) && is_number(at + 1),
            ("<" | ">" | "=" | "!", "=") | ("<", "<") | (">", ">") | ("&", "&") | ("|", "|") => is_joint(last.kind),
            _ => false,
        }
    }

    /// Whether `%` stands between two constants.
    fn is_remainder(&self, kind: PieceKind, next: &str) -> bool {
        let previous = &self.previous;
        let follows_value =
            previous.text == ")" || (previous.is_word() && !previous.is_directive() && !previous.is_head);
        let in_operands = self.in_initializer || (self.head.is_some() && !self.current.is_head);
        in_operands && follows_value && (kind == PieceKind::Number || next == "WARP_SZ")
    }

    /// A `$` goes on with any name but an opcode or a keyword.
    fn may_hold_dollar(&self) -> bool {
        let Token { text, is_head } = &self.current;
        let is_opcode = || Instruction::SET.sections().iter().any(|section| section.words.contains(&text.as_str()));
        self.current.is_name() && !text.contains('.') && text != "function_name" && !(*is_head && is_opcode())
    }

    fn start_token(&mut self, quote: &mut Quote, at: usize) {
        self.previous = std::mem::take(&mut self.current);
        self.location = if self.previous.text == ".loc" { 3 } else { self.location.saturating_sub(1) };
        let is_name =
            matches!(quote.pieces[at].kind, PieceKind::Word | PieceKind::Hole) || matches!(quote.text(at), "%" | "$");
        self.current.is_head = is_name && self.starts_statement();
        if self.current.is_head {
            self.head = Some(at);
        }
        if quote.pieces[at].kind == PieceKind::Hole {
            quote.set_hole(at, self.hole_kind(quote, at));
        }
        quote.pieces[at].spaced = self.is_spaced(quote.text(at), is_name || quote.pieces[at].kind == PieceKind::Number);
        match quote.text(at) {
            _ if quote.hole_kind(at) == Some(HoleKind::Statements) => self.head = None,
            ":" if self.previous.is_head => self.head = None,
            "=" => self.in_initializer = true,
            ";" => {
                self.in_initializer = false;
                quote.instructions.extend(self.head.take().map(|head| head..at + 1));
            }
            bracket @ ("(" | "[" | "{") => self.open.extend(bracket.chars()),
            ")" | "]" | "}" => _ = self.open.pop(),
            _ => {}
        }
    }

    fn starts_statement(&self) -> bool {
        let previous = &self.previous;
        let may_end = previous.text.is_empty() || previous.text.starts_with([';', '{', '}', ':']);
        (may_end || (previous.is_word() && !previous.is_directive()))
            && self.head.is_none()
            && !self.in_initializer
            && self.location == 0
            && self.open.last().is_none_or(|&bracket| bracket == '{')
    }

    fn hole_kind(&self, quote: &Quote, at: usize) -> HoleKind {
        const OPERATORS: [&str; 15] = ["*", "/", "%", "<", ">", "&", "^", "~", "?", "<<", ">>", "<=", ">=", "==", "!="];
        let (before, after) = (self.previous.text.as_str(), quote.text(at + 1));
        let follows_base = || {
            let mut earlier = quote.pieces[..at - 1].iter().rev().map(|piece| piece.text.as_str());
            earlier.find(|text| !text.starts_with(|c: char| c.is_alphanumeric() || "_$%".contains(c))) == Some("[")
        };
        match (before, after) {
            (_, ":") if self.current.is_head => HoleKind::Label,
            _ if self.current.is_head => HoleKind::Statements,
            ("@" | "!", _) if self.head.is_none() && !self.in_initializer => HoleKind::Predicate,
            ("+", "]") if self.head.is_some() && follows_base() => HoleKind::Offset,
            ("+", _) | (_, "-" | "*" | "/" | "&" | "^" | "?") => HoleKind::Number,
            _ if OPERATORS.contains(&before) => HoleKind::Number,
            ("{", "}") | ("(", ")") => HoleKind::List,
            ("[", _) => HoleKind::Base,
            ("{" | "(" | ",", "," | "}" | ")") if self.is_in_list(quote, at) => HoleKind::Element,
            _ => HoleKind::Value,
        }
    }

    /// Whether a bracket of the open instruction is still open, and is not that of an address.
    fn is_in_list(&self, quote: &Quote, at: usize) -> bool {
        let operands = &quote.pieces[self.head.unwrap_or(at)..at];
        let bracket =
            operands.iter().rev().find(|piece| matches!(piece.text.as_str(), "{" | "(" | "[" | "}" | ")" | "]"));
        bracket.is_some_and(|bracket| bracket.text == "{" || bracket.text == "(")
    }

    /// Most of these spaces only make messages look as PTX usually does.
    fn is_spaced(&self, next: &str, is_word: bool) -> bool {
        let previous = &self.previous;
        match (previous.text.as_str(), next) {
            ("" | "(" | "[" | "{" | "@" | "!", _) | (_, "," | ";" | ")" | "]" | "}") => false,
            (_, "+" | "|" | ":" | "<" | ">") => !previous.is_word(),
            (_, "[" | "(") => !previous.is_name() || previous.is_head,
            ("+" | "|" | "<" | "-" | "~", _) => !is_word,
            _ => true,
        }
    }
}
