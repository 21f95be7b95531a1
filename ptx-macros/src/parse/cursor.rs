//! Rust's tokens, cut again into words and single punctuation marks.
//!
//! Only the tokens' text is used, never their lines and columns, which editors may not supply.

use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use syn::{Error, Result};

use crate::syntax::Word;

#[derive(Clone, Debug)]
pub enum Atom {
    Word(Word),
    Mark(char, Span),
    Text(Word),
    Group(Delimiter, Vec<Atom>, Span),
}

/// Atoms are equal wherever they stand.
impl PartialEq for Atom {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Word(a), Self::Word(b)) | (Self::Text(a), Self::Text(b)) => a.text == b.text,
            (Self::Mark(a, _), Self::Mark(b, _)) => a == b,
            (Self::Group(a, inside_a, _), Self::Group(b, inside_b, _)) => a == b && inside_a == inside_b,
            _ => false,
        }
    }
}

/// Deeper than any Syntax line, and shallow enough for the compiler's stack.
const MAX_DEPTH: usize = 32;

pub fn atoms(tokens: TokenStream, depth: usize) -> Result<Vec<Atom>> {
    let mut out = Vec::new();
    for token in tokens {
        let span = token.span();
        match token {
            TokenTree::Punct(mark) => out.push(Atom::Mark(mark.as_char(), span)),
            TokenTree::Group(_) if depth == MAX_DEPTH => return Err(Error::new(span, "the brackets nest too deeply")),
            TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
                out.extend(atoms(group.stream(), depth + 1)?)
            }
            TokenTree::Group(group) => {
                out.push(Atom::Group(group.delimiter(), atoms(group.stream(), depth + 1)?, span))
            }
            token => {
                let text = token.to_string();
                if text.contains('"') {
                    out.push(Atom::Text(Word { text: syn::parse2::<syn::LitStr>(token.into())?.value(), span }));
                    continue;
                }
                if !text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.".contains(&byte)) {
                    return Err(Error::new(span, "write names with ASCII letters, digits and `_`"));
                }
                // Rust reads the `1.` of `.cta_group::1.2d` as part of a number.
                for (index, word) in text.split('.').enumerate() {
                    out.extend((index > 0).then_some(Atom::Mark('.', span)));
                    out.extend((!word.is_empty()).then(|| Atom::Word(Word { text: word.into(), span })));
                }
            }
        }
    }
    Ok(out)
}

/// The atoms as text, with a space where words would run together and after commas.
pub fn render(atoms: &[Atom]) -> String {
    let mut text = String::new();
    for atom in atoms {
        match atom {
            Atom::Word(word) | Atom::Text(word) => {
                if text.ends_with(|c: char| c.is_ascii_alphanumeric()) {
                    text.push(' ');
                }
                text += &word.text;
            }
            Atom::Mark(',', _) => text += ", ",
            Atom::Mark('=', _) if text.ends_with('+') => text.replace_range(text.len() - 1.., " += "),
            Atom::Mark('=', _) => text += " = ",
            Atom::Mark(mark, _) => text.push(*mark),
            Atom::Group(delimiter, inner, _) => {
                let (open, close) = match delimiter {
                    Delimiter::Brace if text.ends_with("= ") => ("{ ", " }"),
                    Delimiter::Brace => ("{", "}"),
                    Delimiter::Bracket => ("[", "]"),
                    _ => ("(", ")"),
                };
                text += &format!("{open}{}{close}", render(inner).trim_end());
            }
        }
    }
    text
}

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub rest: &'a [Atom],
    /// The last atom taken, or else the enclosing group.
    last: Span,
}

impl<'a> Cursor<'a> {
    pub fn new(atoms: &'a [Atom], around: Span) -> Self {
        Self { rest: atoms, last: around }
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    pub fn span(&self) -> Span {
        match self.rest.first() {
            Some(Atom::Word(word) | Atom::Text(word)) => word.span,
            Some(Atom::Mark(_, span) | Atom::Group(_, _, span)) => *span,
            None => self.last,
        }
    }

    pub fn error(&self, message: impl std::fmt::Display) -> Error {
        Error::new(self.span(), message)
    }

    fn advance(&mut self, count: usize) {
        for _ in 0..count {
            self.last = self.span();
            self.rest = &self.rest[1..];
        }
    }

    /// The atoms between `earlier` and here.
    pub fn since(&self, earlier: Self) -> &'a [Atom] {
        &earlier.rest[..earlier.rest.len() - self.rest.len()]
    }

    /// Takes all up to the first `marks` and those too, and gives what came before them.
    pub fn until(&mut self, marks: &str) -> Option<Self> {
        let start = *self;
        self.attempt(|ahead| {
            while !ahead.is_empty() && !ahead.at(marks) {
                ahead.advance(1);
            }
            let before = Self { rest: ahead.since(start), ..start };
            ahead.eat(marks).then_some(before)
        })
    }

    /// Runs `parse`, and takes nothing if it finds nothing.
    pub fn attempt<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        parse(&mut ahead).inspect(|_| *self = ahead)
    }

    pub fn at(&self, marks: &str) -> bool {
        let mut atoms = self.rest.iter();
        marks.chars().all(|mark| matches!(atoms.next(), Some(Atom::Mark(found, _)) if *found == mark))
    }

    pub fn eat(&mut self, marks: &str) -> bool {
        let found = self.at(marks);
        self.advance(if found { marks.len() } else { 0 });
        found
    }

    /// Takes all of these words, or none.
    pub fn eat_words(&mut self, words: &str) -> bool {
        self.attempt(|ahead| {
            words.split(' ').all(|word| ahead.word().is_some_and(|found| found.text == word)).then_some(())
        })
        .is_some()
    }

    pub fn word(&mut self) -> Option<Word> {
        let Atom::Word(word) = self.rest.first()? else { return None };
        self.advance(1);
        Some(word.clone())
    }

    pub fn text(&mut self) -> Option<String> {
        let Atom::Text(word) = self.rest.first()? else { return None };
        self.advance(1);
        Some(word.text.clone())
    }

    /// The inside of the group that comes next.
    pub fn group(&mut self, delimiter: Delimiter) -> Option<Self> {
        let Atom::Group(found, inner, span) = self.rest.first()? else { return None };
        (*found == delimiter).then(|| {
            self.advance(1);
            Self::new(inner, *span)
        })
    }

    /// What `parse` finds in the group that comes next, if the group holds nothing else.
    pub fn enclosed<T>(&mut self, delimiter: Delimiter, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.attempt(|ahead| {
            let mut inner = ahead.group(delimiter)?;
            parse(&mut inner).filter(|_| inner.is_empty())
        })
    }

    /// The inside of `name(…)`.
    pub fn call(&mut self, name: &str) -> Option<Self> {
        self.attempt(|ahead| ahead.eat_words(name).then(|| ahead.group(Delimiter::Parenthesis))?)
    }

    /// One of `words`, which have spaces between them.
    pub fn one_of(&mut self, words: &str) -> Result<Word> {
        let what = format!("one of: {}", words.replace(' ', ", "));
        self.need(&what, |input| input.word().filter(|word| words.split(' ').any(|known| known == word.text)))
    }

    /// `marks` and the word after them.
    pub fn marked(&mut self, marks: &str) -> Option<Word> {
        self.attempt(|ahead| {
            let word = ahead.eat(marks).then(|| ahead.word())??;
            Some(Word { text: format!("{marks}{}", word.text), ..word })
        })
    }

    /// `first` and all that `next` finds after it, as one word.
    fn glue(&mut self, mut first: Word, next: impl Fn(&mut Self) -> Option<Word>) -> Word {
        while let Some(more) = next(self) {
            first.text += &more.text;
        }
        first
    }

    /// `a-desc`
    pub fn hyphenated(&mut self) -> Option<Word> {
        let first = self.word()?;
        Some(self.glue(first, |ahead| ahead.marked("-")))
    }

    /// `::cta`, or the `::2:4` of a ratio.
    pub fn scope(&mut self) -> Option<Word> {
        let first = self.marked("::")?;
        let digits = |word: &Word| word.text[1..].starts_with(|c: char| c.is_ascii_digit());
        Some(self.glue(first, |ahead| ahead.attempt(|ahead| ahead.marked(":").filter(digits))))
    }

    /// `.level::cache_hint`: one modifier.
    pub fn modifier(&mut self) -> Option<Word> {
        let first = self.marked(".")?;
        Some(self.glue(first, Self::scope))
    }

    /// `.sem.sco`: all the modifiers that come next.
    pub fn dotted(&mut self) -> Option<Word> {
        let first = self.modifier()?;
        Some(self.glue(first, Self::modifier))
    }

    /// Any name: `a-desc`, `cp.async`, `.sem.sco` or `::op`.
    pub fn name(&mut self) -> Option<Word> {
        let first = self.hyphenated().or_else(|| self.modifier()).or_else(|| self.scope())?;
        let whole = first.text.starts_with(':');
        Some(if whole { first } else { self.glue(first, Self::modifier) })
    }

    pub fn number(&mut self) -> Option<i64> {
        self.attempt(|ahead| {
            let sign = if ahead.eat("-") { -1 } else { 1 };
            let text = ahead.word()?.text;
            let value = text.strip_prefix("0x").map_or_else(|| text.parse(), |digits| i64::from_str_radix(digits, 16));
            Some(sign * value.ok()?)
        })
    }

    /// One or more of `element`, with `separator` between them.
    pub fn separated<T>(&mut self, separator: &str, mut element: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut elements = vec![element(self)?];
        while self.eat(separator) && !self.is_empty() {
            elements.push(element(self)?);
        }
        Ok(elements)
    }

    /// What `parse` finds, or else an error that says what was expected.
    pub fn need<T>(&mut self, what: &str, parse: impl FnOnce(&mut Self) -> Option<T>) -> Result<T> {
        self.attempt(parse).ok_or_else(|| self.error(format!("expected {what}")))
    }

    /// What `parse` reads, which must be all that is left.
    pub fn all<T>(mut self, what_else: &str, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let value = parse(&mut self)?;
        if self.is_empty() { Ok(value) } else { Err(self.error(format!("expected {what_else}"))) }
    }
}
