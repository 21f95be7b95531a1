//! What a constraint says about an operand.

use ptx_instructions::tree::ScalarType;

#[derive(Clone, Debug)]
pub struct Constraint {
    /// As it was written, less the name.
    pub text: String,
    pub name: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Register(ScalarType),
    /// A constant of unknown value.
    Constant,
    /// The name of a function or a variable.
    Symbol,
    /// The same register as the operand with this number.
    Tied(usize),
}

impl Constraint {
    /// Reads `name = constraint`, or a constraint alone.
    pub fn with_name(text: &str) -> Self {
        match text.split_once('=').filter(|(name, _)| !name.is_empty()) {
            Some((name, text)) => Self { text: text.trim().into(), name: Some(name.trim().into()) },
            None => Self { text: text.into(), name: None },
        }
    }

    /// Whether the template may write the operand.
    pub fn is_output(&self) -> bool {
        let direction = self.text.split('(').next().unwrap_or_default();
        self.text.starts_with(['=', '+'])
            || direction.trim().ends_with("out")
            || matches!(self.kind(), Some(Kind::Tied(_)))
    }

    /// Nothing if its text is made at compile time, as with `C`, or if it belongs to another processor.
    pub fn kind(&self) -> Option<Kind> {
        let class = self.text.split_once('(').map_or(&*self.text, |(_, class)| class.trim_end_matches(')').trim());
        Some(Kind::Register(match class.trim_start_matches(['=', '+', '&']) {
            "b" => ScalarType::Pred,
            "c" | "h" | "reg16" => ScalarType::B16,
            "r" | "reg32" => ScalarType::B32,
            "l" | "N" | "reg64" => ScalarType::B64,
            "q" => ScalarType::B128,
            "f" => ScalarType::F32,
            "d" => ScalarType::F64,
            "n" | "i" | "const" => return Some(Kind::Constant),
            "sym" => return Some(Kind::Symbol),
            number => return number.parse().ok().map(Kind::Tied),
        }))
    }
}
