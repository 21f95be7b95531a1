use std::fmt;

use super::{Number, Operand, keywords};

/// A constant expression, such as `WARP_SZ * 2 - 1`. Make one with [`str::parse`].
///
/// It is stored flat, as written, so no length or depth of expression can overflow the stack.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Expr(pub(crate) Vec<Term>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Term {
    Number(Number),
    WarpSize,
    Unary(Unary),
    Binary(Binary),
    Open,
    Close,
    Question,
    Colon,
}

keywords! {
    pub(crate) enum Unary {
        Plus = "+", Minus = "-", Not = "!", Complement = "~", ToSigned = "(.s64)", ToUnsigned = "(.u64)",
    }
}

keywords! {
    pub(crate) enum Binary {
        Times = "*", Over = "/", Modulo = "%", Plus = "+", Minus = "-", Left = "<<", Right = ">>",
        Less = "<", Greater = ">", AtMost = "<=", AtLeast = ">=", Equal = "==", Unequal = "!=",
        BitAnd = "&", BitXor = "^", BitOr = "|", Both = "&&", Either = "||",
    }
}

/// Why a constant expression has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EvaluationError {
    /// A division or remainder by zero.
    DivisionByZero,
    /// An integer on one side of an operator and a float on the other.
    MixedTypes,
    /// A float where only an integer will do.
    IntegerExpected,
}

impl fmt::Display for EvaluationError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::DivisionByZero => "the constant expression divides by zero",
            Self::MixedTypes => "the constant expression mixes integers and floats",
            Self::IntegerExpected => "the constant expression has a float where it needs an integer",
        })
    }
}

impl std::error::Error for EvaluationError {}

type Evaluation<T = Number> = Result<T, EvaluationError>;

impl Expr {
    /// The value that ptxas gives it, in 64-bit wrapping integers or in doubles.
    ///
    /// Under any operator but a plus sign, the bits of a `0f` literal are read as those of a double.
    /// `-(0f3F800000)` is therefore a tiny number, and not -1.0.
    pub fn evaluate(&self) -> Result<Number, EvaluationError> {
        let mut evaluator = Evaluator::default();
        for &term in &self.0 {
            match term {
                Term::Number(number) => evaluator.values.push(number),
                Term::WarpSize => evaluator.values.push(Number::Int(32)),
                Term::Open | Term::Unary(_) => evaluator.operators.push(term),
                Term::Binary(_) | Term::Question => {
                    evaluator.reduce(term.precedence().max(CONDITIONAL + 1))?;
                    evaluator.operators.push(term);
                }
                Term::Colon | Term::Close => {
                    evaluator.reduce(CONDITIONAL)?;
                    evaluator.operators.pop();
                    evaluator.operators.extend((term == Term::Colon).then_some(term));
                }
            }
        }
        evaluator.reduce(CONDITIONAL)?;
        Ok(evaluator.pop())
    }
}

/// A lone literal becomes the operand that the parser makes of it.
impl From<Expr> for Operand {
    fn from(expr: Expr) -> Self {
        let literal = match expr.0[..] {
            [Term::Number(number)] => Some(number),
            [Term::Unary(Unary::Minus), Term::Number(number)] => number.negated(),
            _ => None,
        };
        literal.map_or_else(|| Self::Expr(expr.into()), Self::from)
    }
}

const CONDITIONAL: u8 = 1;

impl Term {
    fn precedence(self) -> u8 {
        use Binary::*;
        match self {
            Self::Unary(_) => 12,
            Self::Binary(Times | Over | Modulo) => 11,
            Self::Binary(Plus | Minus) => 10,
            Self::Binary(Left | Right) => 9,
            Self::Binary(Less | Greater | AtMost | AtLeast) => 8,
            Self::Binary(Equal | Unequal) => 7,
            Self::Binary(BitAnd) => 6,
            Self::Binary(BitXor) => 5,
            Self::Binary(BitOr) => 4,
            Self::Binary(Both) => 3,
            Self::Binary(Either) => 2,
            Self::Colon => CONDITIONAL,
            _ => 0,
        }
    }
}

/// The two stacks of the shunting-yard algorithm.
#[derive(Default)]
struct Evaluator {
    values: Vec<Number>,
    operators: Vec<Term>,
}

impl Evaluator {
    fn pop(&mut self) -> Number {
        self.values.pop().expect("the parser builds only well-formed expressions")
    }

    /// Applies the pending operators that bind at least as tightly as `precedence`.
    fn reduce(&mut self, precedence: u8) -> Evaluation<()> {
        while let Some(operator) = self.operators.pop_if(|term| term.precedence() >= precedence) {
            let last = self.pop();
            let value = match operator {
                Term::Unary(operator) => unary(operator, last)?,
                Term::Binary(operator) => binary(operator, self.pop(), last)?,
                _ => {
                    let (first, condition) = (self.pop(), integer(self.pop())?);
                    integer(first).and(integer(last))?;
                    // Unlike in C, the other arm has no say in the type.
                    if condition != 0 { first } else { last }
                }
            };
            self.values.push(value);
        }
        Ok(())
    }
}

fn integer(number: Number) -> Evaluation<i64> {
    number.as_integer().ok_or(EvaluationError::IntegerExpected)
}

/// What ptxas computes with. It does not convert a `0f` literal: its bits become the low half of a double.
fn double(number: Number) -> Option<f64> {
    match number {
        Number::F32(bits) => Some(f64::from_bits(bits.into())),
        _ => number.as_float(),
    }
}

fn is_unsigned(number: Number) -> bool {
    matches!(number, Number::UInt(_))
}

fn typed(bits: i64, unsigned: bool) -> Number {
    if unsigned { Number::UInt(bits as u64) } else { Number::Int(bits) }
}

fn truth(holds: bool) -> Number {
    Number::Int(holds.into())
}

fn unary(operator: Unary, value: Number) -> Evaluation {
    Ok(match (operator, double(value)) {
        (Unary::Plus, _) => value,
        (Unary::Minus, Some(float)) => (-float).into(),
        (Unary::Minus, None) => typed(integer(value)?.wrapping_neg(), is_unsigned(value)),
        (Unary::Not, _) => truth(integer(value)? == 0),
        (Unary::Complement, _) => typed(!integer(value)?, true),
        (Unary::ToSigned | Unary::ToUnsigned, _) => typed(integer(value)?, operator == Unary::ToUnsigned),
    })
}

fn binary(operator: Binary, left: Number, right: Number) -> Evaluation {
    use Binary::*;
    let unsigned = is_unsigned(left) || is_unsigned(right);
    let (a, b) = match (double(left), double(right)) {
        (Some(a), Some(b)) => return float_binary(operator, a, b),
        (None, None) => (integer(left)?, integer(right)?),
        _ => return Err(EvaluationError::MixedTypes),
    };
    Ok(match operator {
        Over | Modulo if b == 0 => return Err(EvaluationError::DivisionByZero),
        Times => typed(a.wrapping_mul(b), unsigned),
        Over if unsigned => Number::UInt(a as u64 / b as u64),
        Over => Number::Int(a.wrapping_div(b)),
        Modulo => Number::UInt(a as u64 % b as u64),
        Plus => typed(a.wrapping_add(b), unsigned),
        Minus => typed(a.wrapping_sub(b), unsigned),
        Left => typed(a.wrapping_shl(b as u32), is_unsigned(left)),
        Right if is_unsigned(left) => Number::UInt((a as u64).wrapping_shr(b as u32)),
        Right => Number::Int(a.wrapping_shr(b as u32)),
        BitAnd => typed(a & b, unsigned),
        BitXor => typed(a ^ b, unsigned),
        BitOr => typed(a | b, unsigned),
        Both => truth(a != 0 && b != 0),
        Either => truth(a != 0 || b != 0),
        _ if unsigned => compare(operator, a as u64, b as u64)?,
        _ => compare(operator, a, b)?,
    })
}

fn float_binary(operator: Binary, a: f64, b: f64) -> Evaluation {
    match operator {
        Binary::Times => Ok((a * b).into()),
        Binary::Over if b == 0.0 => Err(EvaluationError::DivisionByZero),
        Binary::Over => Ok((a / b).into()),
        Binary::Plus => Ok((a + b).into()),
        Binary::Minus => Ok((a - b).into()),
        _ => compare(operator, a, b),
    }
}

fn compare<T: PartialOrd>(operator: Binary, a: T, b: T) -> Evaluation {
    Ok(truth(match operator {
        Binary::Less => a < b,
        Binary::Greater => a > b,
        Binary::AtMost => a <= b,
        Binary::AtLeast => a >= b,
        Binary::Equal => a == b,
        Binary::Unequal => a != b,
        _ => return Err(EvaluationError::IntegerExpected),
    }))
}
