//! What an instruction or a name is.

use ptx_instructions::analysis::{Binding, Declared};
use ptx_instructions::form::{Form, Joint};
use ptx_instructions::lexer::{TokenKind, Tokens};
use ptx_instructions::tree::{Declaration, Item, Statement};
use ptx_instructions::{InstructionSet, Places, Span};

use super::cursor::{Place, Typed};
use super::mnemonic::{Header, can_become, forms_of};
use super::{Document, touches};

/// What is said about the text under the pointer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hover {
    /// The text that it is about.
    pub span: Span,
    /// A declaration, or what `explain` says. It is laid out for a font of fixed width.
    pub text: String,
}

/// A Syntax line that the instruction under the cursor may have.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Signature {
    /// The line.
    pub line: String,
    /// The place in the line of the name of each operand. Of `d|p` and `[a, b]`, that is the first.
    pub operands: Vec<Span>,
    /// The operand that the cursor is in.
    pub active: Option<usize>,
}

impl<I: InstructionSet> Document<I> {
    /// The declaration of the name at `offset`, or the form, the operands' types and the needs of the instruction.
    pub fn hover(&self, offset: u32) -> Option<Hover> {
        let explained = |span, query: &str| {
            let whole = I::SET.explain(query).ok()?;
            let for_authors = whole.split_inclusive("\n\n").filter(|part| !part.starts_with("Rust types"));
            Some(Hover { span, text: for_authors.collect() })
        };
        let holder = match self.statement_before(offset) {
            Some((span, Some(statement @ (Statement::Instruction(_) | Statement::Unparsed(_))))) => {
                match (Places::of::<I>(&self.text, span).map(|places| places.mnemonic()), statement) {
                    (Some(own), Statement::Instruction(instruction)) if touches(own, offset) => {
                        return explained(own, &instruction.mnemonic().to_string());
                    }
                    (Some(own), _) if touches(own, offset) => return explained(own, self.text.get(own.range())?),
                    _ => span,
                }
            }
            Some((span, _)) => span,
            None => match self.item_before(offset).map(|item| (item.span, &item.node))? {
                (_, Item::Function(function)) => function.header.span,
                (span, _) => span,
            },
        };
        let tokens =
            Tokens::within(self.text.as_bytes(), holder.range()).take_while(|token| token.span().start <= offset);
        let token =
            tokens.filter(|token| token.kind != TokenKind::Punctuation && touches(token.span(), offset)).last()?;
        if token.kind == TokenKind::Directive {
            return explained(token.span(), str::from_utf8(token.text).ok()?);
        }
        self.with_name_at(offset, |span, binding, _| match declaration(&binding) {
            Some(text) => Some(Hover { span, text }),
            None => explained(span, self.text.get(span.range())?),
        })?
    }

    /// The Syntax lines that fit what is typed before `offset`.
    pub fn signatures(&self, offset: u32) -> Vec<Signature> {
        let (mnemonic, active) = match self.typed(offset) {
            Some(Typed { place: Place::Operand { mnemonic, index, .. }, .. }) => (mnemonic, Some(index)),
            Some(Typed { place: Place::Mnemonic, word }) if !word.is_empty() => {
                (self.text[word.range()].trim_end_matches('.'), None)
            }
            _ => return Vec::new(),
        };
        // An instruction that the header rules out still has its line.
        let header = Header { version: None, target: None };
        let forms = forms_of(I::SET, mnemonic).into_iter().filter(|form| can_become(form, mnemonic, header));
        let mut all: Vec<_> =
            forms.flat_map(|form| form.syntax.lines().map(move |line| signature(form, line, active))).collect();
        all.sort_by_key(|each| active.is_some_and(|active| active >= each.operands.len()));
        all
    }
}

fn signature(form: &Form, line: &str, active: Option<usize>) -> Signature {
    let is_word = |c: char| c.is_alphanumeric() || "_-".contains(c);
    let mut from = line.find(' ').unwrap_or(line.len());
    let operands = form.operands.iter().filter_map(|slot| {
        let stands_alone = |&at: &usize| {
            !line[..at].ends_with(|c| is_word(c) || c == '.') && !line[at + slot.name.len()..].starts_with(is_word)
        };
        let start = line[from..].match_indices(slot.name).map(|(at, _)| from + at).find(stands_alone)?;
        from = start + slot.name.len();
        (slot.joint == Joint::Comma).then_some(Span { start: start as u32, end: from as u32 })
    });
    Signature { operands: operands.collect(), line: line.into(), active }
}

/// A declaration of this name alone, without its initialiser; nothing for a predefined name.
fn declaration(binding: &Binding<'_>) -> Option<String> {
    Some(match binding.declaration {
        Declared::Variable(whole, variable) => {
            let mut own = ptx_instructions::tree::Variable::from(&variable.name);
            (own.count, own.dimensions) = (variable.count, variable.dimensions.clone());
            let mut declaration = Declaration::new(whole.storage.clone(), own);
            declaration.linkage = whole.linkage;
            declaration.to_string()
        }
        Declared::Parameter(parameter) => parameter.to_string(),
        Declared::Function(header) => header.to_string(),
        Declared::Prototype(prototype) => format!("{}: .callprototype {};", prototype.label, prototype.signature),
        Declared::Predefined => return None,
        _ => format!("{binding}:"),
    })
}
