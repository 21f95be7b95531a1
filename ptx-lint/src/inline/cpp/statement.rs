//! Finds the `asm` statements of a C++ file.

use std::collections::HashSet;
use std::iter::Peekable;

use ptx_instructions::Span;

use super::lexer::{Kind, Lexer, Token};
use crate::inline::Derived;
use crate::inline::check::stem;
use crate::inline::constraint::Constraint;

pub struct Statement {
    /// The word `asm`.
    pub keyword: Span,
    /// Its strings, joined.
    pub text: Derived,
    /// Nothing if the statement needs the preprocessor.
    pub constraints: Option<Vec<Constraint>>,
    /// Whether an `#if` on the architecture decides if it is compiled.
    pub depends_on_architecture: bool,
}

#[derive(Default)]
pub struct File {
    pub statements: Vec<Statement>,
    /// The stems of the names in declarations such as `__shared__ int x;`, which PTX can refer to.
    pub device_names: HashSet<Vec<u8>>,
}

pub fn scan(source: &[u8]) -> File {
    let mut scanner = Scanner { tokens: Lexer::new(source).peekable(), open: Vec::new() };
    let (mut file, mut in_declaration, mut last_word) = (File::default(), false, None);
    while let Some(token) = scanner.next() {
        match token.text {
            b"asm" | b"__asm" | b"__asm__" if !scanner.branch().is_dead => {
                file.statements.extend(scanner.statement(token))
            }
            b"__shared__" | b"__device__" | b"__constant__" | b"__managed__" | b"__global__" | b"extern" => {
                in_declaration = true
            }
            b";" | b"(" | b"[" | b"=" | b"," | b"{" if in_declaration => {
                file.device_names.extend(last_word.map(|word| stem(word).into()));
                let is_attribute = last_word.is_some_and(|word: &[u8]| word.starts_with(b"__") || word == b"alignas");
                in_declaration = matches!(token.text, b"[" | b",") || (token.text == b"(" && is_attribute);
            }
            _ => {}
        }
        last_word = (token.kind == Kind::Word).then_some(token.text);
    }
    file
}

/// What the open `#if` lines say about the text under them.
#[derive(Clone, Copy, Default)]
struct Branch {
    /// It is under `#if 0`.
    is_dead: bool,
    depends_on_architecture: bool,
}

struct Scanner<'a> {
    tokens: Peekable<Lexer<'a>>,
    open: Vec<Branch>,
}

impl<'a> Scanner<'a> {
    fn branch(&self) -> Branch {
        self.open.last().copied().unwrap_or_default()
    }

    fn next(&mut self) -> Option<Token<'a>> {
        let token = self.tokens.next()?;
        if token.kind == Kind::Conditional {
            let line = token.text[1..].trim_ascii();
            let earlier = if line.starts_with(b"if") { None } else { self.open.pop() };
            if !line.starts_with(b"endif") {
                let (outer, words) = (self.branch(), Lexer::new(line).map(|word| word.text));
                let depends_on_architecture =
                    earlier.unwrap_or(outer).depends_on_architecture || memchr::memmem::find(line, b"ARCH").is_some();
                let is_dead = outer.is_dead || words.eq([&b"if"[..], b"0"]);
                self.open.push(Branch { is_dead, depends_on_architecture });
            }
        }
        Some(token)
    }

    fn eat(&mut self, text: &[u8]) -> Option<()> {
        self.tokens.next_if(|token| token.text == text).map(drop)
    }

    fn eat_kind(&mut self, kind: Kind) -> Option<Token<'a>> {
        self.tokens.next_if(|token| token.kind == kind)
    }

    /// Adjacent strings, joined.
    fn strings(&mut self) -> Option<Derived> {
        let mut text = Derived::default();
        self.eat_kind(Kind::String)?.unescape(&mut text);
        while let Some(string) = self.eat_kind(Kind::String) {
            string.unescape(&mut text);
        }
        Some(text)
    }

    fn statement(&mut self, keyword: Token<'a>) -> Option<Statement> {
        let depends_on_architecture = self.branch().depends_on_architecture;
        while self.eat_kind(Kind::Word).is_some() {}
        self.eat(b"(")?;
        let text = self.strings();
        let constraints = text.as_ref().and_then(|_| self.operands());
        Some(Statement {
            keyword: keyword.span(),
            text: text.unwrap_or_default(),
            constraints,
            depends_on_architecture,
        })
    }

    /// The outputs, the inputs, the clobbers and the closing parenthesis.
    fn operands(&mut self) -> Option<Vec<Constraint>> {
        let mut constraints = Vec::new();
        for _ in 0..2 {
            let mut more =
                self.eat(b":").is_some() && self.tokens.peek().is_some_and(|next| !matches!(next.text, b":" | b")"));
            while more {
                constraints.push(self.operand()?);
                // nvcc lets the comma be left out.
                more = self.eat(b",").is_some() || self.tokens.peek().is_some_and(|next| next.kind == Kind::String);
            }
        }
        if self.eat(b":").is_some() {
            while self.strings().is_some() && self.eat(b",").is_some() {}
        }
        self.eat(b")").map(|()| constraints)
    }

    /// `[name] "=r"(expression)`
    fn operand(&mut self) -> Option<Constraint> {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let name = match self.eat(b"[") {
            Some(()) => Some(self.eat_kind(Kind::Word).filter(|_| self.eat(b"]").is_some())?),
            None => None,
        };
        let constraint = Constraint { text: text(&self.strings()?.bytes), name: name.map(|name| text(name.text)) };
        self.eat(b"(")?;
        let mut depth = 1_usize;
        while depth > 0 {
            match self.next().filter(|token| token.kind != Kind::Conditional)?.text {
                b"(" => depth += 1,
                b")" => depth -= 1,
                _ => {}
            }
        }
        Some(constraint)
    }
}
