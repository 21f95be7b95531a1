//! Literals and constant expressions.

use super::{Parse, Scanner};
use crate::Diagnostic;
use crate::lexer::{TokenKind, WARP_SIZE};
use crate::tree::{Binary, Boxed, EvaluationError, Expr, Number, Operand, Term, Unary};

impl Scanner<'_> {
    /// A literal, which may be negative, or else an expression.
    #[inline]
    pub(super) fn constant(&mut self) -> Parse<Operand> {
        let first = self.peek();
        let (start, end) = (self.at, self.end);
        let negative = first == b'-' && self.eat(b'-');
        if matches!(self.peek(), b'0'..=b'9' | b'.') {
            let number = self.number("an operand")?;
            let number = if negative { number.negated() } else { Some(number) };
            if let Some(number) = number.filter(|_| !continues_expression(self.peek())) {
                return Ok(number.into());
            }
        }
        (self.at, self.end) = (start, end);
        Ok(Operand::Expr(Boxed::new(self.expr()?)))
    }

    /// A constant expression that has an integer value.
    pub(super) fn offset(&mut self) -> Parse<i64> {
        self.peek();
        let start = self.at;
        let value = match self.constant()? {
            Operand::Expr(expr) => expr.evaluate().map(Some),
            literal => Ok(literal.value()),
        };
        let integer =
            value.and_then(|value| value.and_then(Number::as_integer).ok_or(EvaluationError::IntegerExpected));
        integer.map_err(|error| self.error_since(start, error.to_string()))
    }

    /// `+ offset`, or else zero.
    #[inline]
    pub(super) fn optional_offset(&mut self) -> Parse<i64> {
        match self.peek() {
            b'+' => {
                self.advance(1);
                self.offset()
            }
            b'-' => {
                let mut error = self.expected("`+`");
                error.help = Some("write a negative offset as `+-4`".into());
                Err(error)
            }
            _ => Ok(0),
        }
    }

    /// Whether the next token is a name rather than the start of a constant.
    #[inline]
    pub(super) fn at_name(&mut self) -> bool {
        match self.peek() {
            b'W' => self.token().1 != WARP_SIZE,
            first => matches!(first, b'%' | b'$' | b'_' | b'a'..=b'z' | b'A'..=b'Z'),
        }
    }

    pub(super) fn expr(&mut self) -> Parse<Expr> {
        let mut terms = Vec::new();
        // The `(` and `?` that wait for their `)` and `:`.
        let mut open = Vec::new();
        loop {
            self.term(&mut terms, &mut open)?;
            while open.last() == Some(&Term::Open) && self.eat(b')') {
                terms.extend(open.pop().map(|_| Term::Close));
            }
            if let Some(operator) = self.eat_with(Binary::from_text) {
                terms.push(Term::Binary(operator));
            } else if self.eat(b'?') {
                open.push(Term::Question);
                terms.push(Term::Question);
            } else {
                match open.pop() {
                    None => return Ok(Expr(terms)),
                    Some(Term::Open) => return Err(self.missing(b')')),
                    Some(_) => self.expect(b':')?,
                }
                terms.push(Term::Colon);
            }
        }
    }

    /// Prefix operators and opening parentheses, and the value after them.
    fn term(&mut self, terms: &mut Vec<Term>, open: &mut Vec<Term>) -> Parse<()> {
        loop {
            if let Some(operator) = self.eat_with(Unary::from_text) {
                terms.push(Term::Unary(operator));
            } else if !self.eat(b'(') {
                break;
            } else if self.token().0 == TokenKind::Directive {
                terms.push(Term::Unary(self.until(b')', Self::cast)?));
            } else {
                open.push(Term::Open);
                terms.push(Term::Open);
            }
        }
        if self.eat_word("WARP_SZ") {
            terms.push(Term::WarpSize);
            return Ok(());
        }
        let start = self.at;
        let number =
            self.number(if terms.is_empty() && !self.clone().at_name() { "an operand" } else { "a constant" })?;
        if let Number::F32(bits) = number
            && !(terms.last() == Some(&Term::Open) && self.peek() == b')')
        {
            return Err(self.single_in_expression(start, bits, terms.last() == Some(&Term::Unary(Unary::Minus))));
        }
        terms.push(Term::Number(number));
        Ok(())
    }

    /// Parentheses would quiet ptxas, but it then computes with another number, so the help avoids them.
    #[cold]
    fn single_in_expression(&mut self, start: usize, bits: u32, negated: bool) -> Box<Diagnostic> {
        let value = f32::from_bits(bits);
        let (message, help) = if negated && !continues_expression(self.peek()) {
            ("a `0f` literal cannot have a sign", format!("the negated number is `0f{:08X}`", (-value).to_bits()))
        } else {
            let double = f64::from(value).to_bits();
            ("a `0f` literal cannot be part of an expression", format!("write it as the double `0d{double:016X}`"))
        };
        Box::new(self.error_since(start, message).with_help(help))
    }

    fn cast(&mut self) -> Parse<Unary> {
        let cast = self.eat_with(|text| match text {
            b".s64" => Some(Unary::ToSigned),
            b".u64" => Some(Unary::ToUnsigned),
            _ => None,
        });
        cast.ok_or_else(|| self.expected("a cast to `.s64` or `.u64`"))
    }
}

#[inline]
fn continues_expression(byte: u8) -> bool {
    matches!(byte, b'*' | b'/' | b'%' | b'+' | b'-' | b'<' | b'>' | b'=' | b'!' | b'&' | b'^' | b'|' | b'?')
}
