//! The fast path for a document that is laid out as it is written here, with a line for each statement.
//!
//! The commonest statements are vetted and copied straight into PTX text, of which the parser reads
//! many at once. Serde reads each other statement and item. After any fault, the whole document takes
//! the general path, which words the error.

use std::mem;

use serde::Deserialize;

use super::Input;
use super::choice::OneKey;
use super::statement::Statements;
use super::verify::Order;
use crate::lexer::{self, TokenKind};
use crate::tree::{Block, Item, Module, Statement};
use crate::{InstructionSet, MAX_NESTING, Span, Spanned, parse_statements_with};

pub(super) fn module<I: InstructionSet>(document: &str) -> Option<Module<I>> {
    let mut reader = Reader { document, rest: document.as_bytes(), text: Vec::new() };
    let (mut items, mut order) = (Vec::new(), Order::Start);
    reader.take(super::OPENING)?;
    while reader.next_element(items.is_empty())? {
        let item = reader.item()?;
        order.advance::<I, serde_json::Error>(&item).ok()?;
        items.push(item.into());
    }
    reader.take("}").filter(|()| reader.rest.iter().all(|&byte| byte == b'\n'))?;
    order.finish::<I, serde_json::Error>(Module { items }).ok()
}

struct Reader<'a> {
    document: &'a str,
    rest: &'a [u8],
    /// Statements that are yet to be parsed.
    text: Vec<u8>,
}

impl<'a> Reader<'a> {
    #[inline(always)]
    fn take(&mut self, literal: &str) -> Option<()> {
        self.rest = self.rest.strip_prefix(literal.as_bytes())?;
        Some(())
    }

    /// Takes `literal`, and writes `text` for it.
    #[inline(always)]
    fn turn(&mut self, literal: &str, text: &str) -> Option<()> {
        self.take(literal).map(|()| self.text.extend_from_slice(text.as_bytes()))
    }

    /// Moves to the line of an array's next element; or past its end, and then gives false.
    #[inline(always)]
    fn next_element(&mut self, is_first: bool) -> Option<bool> {
        if self.take("\n]").is_some() {
            return Some(false);
        }
        if is_first { self.take("\n") } else { self.take(",\n") }.map(|()| true)
    }

    fn item<I: InstructionSet>(&mut self) -> Option<Item<I>> {
        let line = &self.rest[..memchr::memchr(b'\n', self.rest)?];
        if !(line.starts_with(br#"{"function":"#) && line.ends_with(br#","body":["#)) {
            return self.by_serde(|input| Item::deserialize(input));
        }
        let Item::Function(mut function) = serde_json::from_slice(&[line, b"]}}"].concat()).ok()? else { return None };
        self.rest = &self.rest[line.len()..];
        function.body = Some(self.body()?.into());
        self.take("}}").map(|()| Item::Function(function))
    }

    fn body<I: InstructionSet>(&mut self) -> Option<Block<I>> {
        let (mut statements, mut outer, mut is_first) = (Vec::new(), Vec::new(), true);
        loop {
            let goes_on = self.next_element(mem::take(&mut is_first))?;
            let (rest, written) = (self.rest, self.text.len());
            if goes_on && self.statement().is_some() {
                continue;
            }
            self.rest = rest;
            self.text.truncate(written);
            self.parse_text(&mut statements)?;
            if !goes_on {
                statements.shrink_to_fit();
                let Some(enclosing) = outer.pop() else { return Some(Block { statements }) };
                let block = Block { statements: mem::replace(&mut statements, enclosing) };
                statements.push(Statement::Block(block).into());
                self.take("}")?;
            } else if outer.len() < MAX_NESTING && self.take(r#"{"block":["#).is_some() {
                outer.push(mem::take(&mut statements));
                is_first = true;
            } else {
                let seed = OneKey(Statements { into: &mut statements, depth: outer.len() });
                self.by_serde(|input| serde::de::DeserializeSeed::deserialize(seed, input))?;
            }
        }
    }

    /// Reads the value that fills the rest of its line, or the lines up to the end of its array.
    fn by_serde<T>(&mut self, read: impl FnOnce(&mut Input<'a>) -> serde_json::Result<T>) -> Option<T> {
        let line = memchr::memchr(b'\n', self.rest)?;
        let length = match self.rest[..line].last()? {
            b',' => line - 1,
            b'[' => memchr::memmem::find(self.rest, b"\n]}}")? + 4,
            _ => line,
        };
        let start = self.document.len() - self.rest.len();
        self.rest = &self.rest[length..];
        super::read_all(self.document.get(start..start + length)?, read).ok()
    }

    fn parse_text<I: InstructionSet>(&mut self, statements: &mut Vec<Spanned<Statement<I>>>) -> Option<()> {
        if !self.text.is_empty() {
            let block = parse_statements_with::<I>(&self.text).ok()?;
            statements.extend(block.statements.into_iter().map(|each| Spanned { span: Span::default(), ..each }));
            self.text.clear();
        }
        Some(())
    }

    /// Writes the next statement as text, if it is one of the common ones.
    #[inline(always)]
    fn statement(&mut self) -> Option<()> {
        if self.take(r#"{"instruction":{"#).is_some() {
            self.instruction()
        } else if self.take(r#"{"label":""#).is_some() {
            self.name()?;
            self.turn(r#""}"#, ":\n")
        } else {
            for (key, before) in [(r#"{"loc":{"file":"#, ".loc "), (r#","line":"#, " "), (r#","column":"#, " ")] {
                self.turn(key, before)?;
                self.digits()?;
            }
            self.turn("}}", "\n")
        }
    }

    #[inline(always)]
    fn instruction(&mut self) -> Option<()> {
        if self.take(r#""guard":{"predicate":""#).is_some() {
            let negated = self.rest.get(lexer::lex(self.rest).1..)?.starts_with(br#"","negated":true"#);
            self.text.extend_from_slice(if negated { b"@!" } else { b"@" });
            self.name()?;
            self.turn(if negated { r#"","negated":true},"# } else { r#""},"# }, " ")?;
        }
        self.take(r#""opcode":""#)?;
        self.token(|kind| matches!(kind, TokenKind::Name | TokenKind::DottedName))?;
        self.take(r#"","modifiers":["#)?;
        self.array("", |reader| reader.quoted(|reader| reader.token(|kind| kind == TokenKind::Directive)))?;
        self.turn(r#","operands":["#, " ")?;
        self.array(", ", Self::operand)?;
        self.text.pop_if(|last| *last == b' ');
        self.turn("}}", ";\n")
    }

    #[inline(always)]
    fn operand(&mut self) -> Option<()> {
        if self.rest.starts_with(b"\"") {
            self.quoted(Self::name)
        } else if self.take(r#"{"integer":""#).is_some() {
            self.integer()?;
            self.take(r#""}"#)
        } else if self.turn(r#"{"address":{"base":""#, "[").is_some() {
            self.name()?;
            if self.take(r#"","offset":"0"}}"#).is_none() {
                self.turn(r#"","offset":""#, "+")?;
                self.integer()?;
                self.take(r#""}}"#)?;
            }
            self.turn("", "]")
        } else if self.turn(r#"{"vector":["#, "{").is_some() {
            self.array(", ", |reader| reader.quoted(Self::name))?;
            self.turn("}", "}")
        } else if self.take(r#"{"selection":{"name":""#).is_some() {
            self.name()?;
            self.turn(r#"","selector":"."#, ".")?;
            self.name()?;
            self.take(r#""}}"#)
        } else {
            let single = self.turn(r#"{"f32":"0f"#, "0f").map(|()| 8);
            let digits = single.or_else(|| self.turn(r#"{"f64":"0d"#, "0d").map(|()| 16))?;
            self.hexadecimal(digits)
        }
    }

    /// The elements of an array, and its `]`.
    #[inline(always)]
    fn array(&mut self, separator: &str, element: impl Fn(&mut Self) -> Option<()>) -> Option<()> {
        if self.take("]").is_some() {
            return Some(());
        }
        loop {
            element(self)?;
            if self.turn(",", separator).is_none() {
                return self.take("]");
            }
        }
    }

    #[inline(always)]
    fn quoted(&mut self, content: impl FnOnce(&mut Self) -> Option<()>) -> Option<()> {
        self.take("\"")?;
        content(self)?;
        self.take("\"")
    }

    #[inline(always)]
    fn name(&mut self) -> Option<()> {
        self.token(|kind| kind == TokenKind::Name)
    }

    #[inline(always)]
    fn token(&mut self, is_wanted: impl FnOnce(TokenKind) -> bool) -> Option<()> {
        let (kind, length) = lexer::lex(self.rest);
        (is_wanted(kind) && !lexer::is_reserved(&self.rest[..length])).then(|| self.copy(length))
    }

    /// An integer that is short enough to fit, and has no sign before a zero.
    #[inline(always)]
    fn integer(&mut self) -> Option<()> {
        if !self.rest.starts_with(b"-0") {
            self.turn("-", "-");
        }
        self.digits()
    }

    /// At most 18 digits. PTX would take a leading zero for octal.
    #[inline(always)]
    fn digits(&mut self) -> Option<()> {
        let length = self.rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
        (length == 1 || (2..=18).contains(&length) && self.rest[0] != b'0').then(|| self.copy(length))
    }

    /// The digits of a float, and the end of its object.
    fn hexadecimal(&mut self, length: usize) -> Option<()> {
        self.rest.get(..length)?.iter().all(u8::is_ascii_hexdigit).then(|| self.copy(length))?;
        self.take(r#""}"#)
    }

    #[inline(always)]
    fn copy(&mut self, length: usize) {
        let (end, rest) = (self.text.len() + length, self.rest);
        // A copy of fixed length needs no call.
        match rest.first_chunk::<16>().filter(|_| length <= 16) {
            Some(chunk) => self.text.extend_from_slice(chunk),
            None => self.text.extend_from_slice(&rest[..length]),
        }
        self.text.truncate(end);
        self.rest = &rest[length..];
    }
}
