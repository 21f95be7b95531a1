//! A block with every name resolved: what `expand` writes out.

use crate::syntax::{Correction, Data, Joint};

#[derive(Debug, Default)]
pub struct Section {
    pub module: String,
    pub docs: Vec<String>,
    pub forms: Vec<Form>,
    pub choices: Vec<Choice>,
    pub attached: Vec<String>,
    pub implied: Vec<String>,
    pub ignored: Vec<Data>,
    pub typed: bool,
    pub rules: Vec<Data>,
    /// How many of the first rules follow from the Syntax lines.
    pub implied_rules: usize,
    pub corrections: Vec<Correction>,
}

/// The enum of a set.
#[derive(Debug)]
pub struct Choice {
    pub name: String,
    pub set: String,
    pub values: Vec<String>,
}

#[derive(Debug)]
pub struct Form {
    pub name: String,
    pub docs: Vec<String>,
    pub lines: Vec<String>,
    pub boxed: bool,
    /// Empty if the first modifier is a set of opcodes.
    pub opcode: String,
    pub modifiers: Vec<Modifier>,
    pub operands: Vec<Operand>,
    pub rules: Vec<Data>,
    /// How many of the first rules follow from the Syntax lines.
    pub implied_rules: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Modifier {
    /// The set's name; empty for a literal.
    pub set: String,
    /// Empty for a required literal.
    pub field: String,
    pub values: Vec<String>,
    pub optional: bool,
    pub class: u8,
    /// What `#[name(…)]` calls its set's enum.
    pub enum_name: Option<String>,
    /// The index of its enum, unless it is a literal.
    pub choice: Option<usize>,
}

#[derive(Debug)]
pub struct Operand {
    pub name: String,
    /// Empty for `_` and for a number.
    pub field: String,
    pub shape: Shape,
    pub joint: Joint,
    pub group: u8,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Shape {
    Value,
    Vector(u8),
    Negatable,
    Part { signed: bool, selectors: Vec<String>, required: bool },
    Address { unified: bool },
    List,
    Sink,
    Literal(i64),
}

impl Form {
    pub fn opcodes(&self) -> &[String] {
        match self.modifiers.first() {
            Some(set) if self.opcode.is_empty() => &set.values,
            _ => std::slice::from_ref(&self.opcode),
        }
    }
}

/// The modifiers in a value such as `.xorsign.abs`, each with its dot.
pub fn pieces(value: &str) -> impl Iterator<Item = String> {
    value.split('.').skip(1).map(|piece| format!(".{piece}"))
}
