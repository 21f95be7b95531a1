//! Descriptors: the static data that `ptx_instruction!` makes of a Syntax block.
//!
//! Matching, printing, the accessors, the checker and the test generator all read these, so no
//! code anywhere is about one instruction.
//!
//! Their structs are not `#[non_exhaustive]` only because the macro must construct them in your
//! crate. Fields may be added in a minor version, so construct none yourself, and match with `..`.

mod effects;
pub(crate) mod equality;
pub(crate) mod evaluate;
mod expect;
mod field;
mod memory;
mod operand_type;
mod rule;
mod set;
pub(crate) mod typing;
mod view;

pub use effects::{Effects, Flow};
pub use evaluate::{Facts, Platform};
pub use expect::{Expected, Role, Typing};
pub(crate) use field::{AddressSuffix, MAX_OPERANDS, Plan, Values};
pub use field::{Field, OperandMut, OperandRef, Parts};
pub use memory::MemoryAccess;
pub use operand_type::{OperandType, TypedOperand};
#[doc(hidden)]
pub use rule::*;
pub use set::{Contains, InstructionSet, Member, place_member};
pub use view::{Codes, Mnemonic, View};

pub use crate::join::{Counterparts, Union};
use crate::release::{Declarations, Release, TypeDefinition};
use crate::tree::ScalarType;

/// The forms of an instruction set, as a tree that mirrors its nested enums.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Set {
    /// The struct of one form.
    Form(&'static Form),
    /// The `Form` enum of one `ptx_instruction!`.
    Section(&'static Section),
    /// The enum of an `instruction_set!`.
    Union(&'static Union),
    /// The module of a `ptx_release!`, which has no forms.
    Release(&'static Declarations),
}

impl Set {
    /// The sections as they were pasted, in the order of the members.
    pub fn sections(self) -> Vec<&'static Section> {
        match self {
            Self::Form(form) => vec![form.section],
            Self::Section(section) => vec![section],
            Self::Union(union) => union.members().iter().flat_map(|member| member.sections()).collect(),
            Self::Release(_) => Vec::new(),
        }
    }

    /// The forms, in the order of the members. Each has the rules that it takes over from the set that it extends.
    pub fn forms(self) -> Vec<&'static Form> {
        let mut forms = Vec::new();
        self.walk(None, &mut Vec::new(), &mut |form, _| forms.push(form));
        forms
    }

    /// Visits the forms whose opcode may start with `word`, each with the variants that lead to it.
    pub(crate) fn walk(self, word: Option<&str>, path: &mut Vec<u16>, visit: &mut dyn FnMut(&'static Form, &[u16])) {
        let mut enter = |index: usize, member: Set, visit: &mut dyn FnMut(&'static Form, &[u16])| {
            path.push(index as u16);
            member.walk(word, path, visit);
            path.pop();
        };
        match self {
            Self::Form(form) => visit(form, path),
            Self::Section(section) if word.is_none_or(|word| section.words.contains(&word)) => {
                section.forms.iter().enumerate().for_each(|(index, form)| enter(index, Self::Form(form), visit));
            }
            Self::Union(union) => {
                let visit = &mut |form, path: &[u16]| visit(union.joined(form), path);
                union.members().iter().enumerate().for_each(|(index, &member)| enter(index, member, visit));
            }
            Self::Section(_) | Self::Release(_) => {}
        }
    }
}

/// One `ptx_instruction!`, which is usually one section of the reference.
#[derive(Debug)]
pub struct Section {
    /// The name of the Rust module.
    pub module: &'static str,
    /// The first words of its opcodes.
    pub words: &'static [&'static str],
    /// Its forms.
    pub forms: &'static [Form],
    /// Modifiers that ptxas reads as part of the opcode, so that they cannot be moved or spaced.
    #[doc(hidden)]
    pub attached: &'static [&'static str],
    /// Required modifiers that ptxas lets one leave out. They are printed all the same.
    #[doc(hidden)]
    pub implied: &'static [&'static str],
    /// Surplus modifiers that ptxas passes over. They are dropped.
    #[doc(hidden)]
    pub ignored: &'static [(&'static [&'static str], Surplus)],
    /// Whether it has an `operands` annotation. If not, nothing is assumed about operand types.
    #[doc(hidden)]
    pub typed: bool,
    /// The rules for all of its forms.
    #[doc(hidden)]
    pub rules: &'static [Rule],
    /// How many of the first rules follow from the Syntax lines, and not from annotations.
    #[doc(hidden)]
    pub implied_rules: usize,
    /// The built-in release.
    #[doc(hidden)]
    pub release: fn() -> &'static Release,
    /// The types that its set declares.
    #[doc(hidden)]
    pub types: &'static [&'static TypeDefinition],
    /// Where it departs from the reference.
    pub corrections: &'static [Correction],
}

/// A departure from the reference's text.
#[derive(Debug)]
pub struct Correction {
    /// What kind of departure it is.
    pub kind: CorrectionKind,
    /// Why it is made.
    pub reason: &'static str,
    /// The pasted line that it replaces; empty for an addition.
    pub pasted: &'static str,
    /// The line or the set that is used; empty for a note.
    pub used: &'static str,
}

/// The kinds of [`Correction`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CorrectionKind {
    /// The reference is wrong or incomplete.
    Erratum,
    /// An old form that ptxas still takes.
    Legacy,
    /// A form that ptxas takes and the reference does not describe.
    Undocumented,
}

/// One form of an instruction, which is one struct.
pub struct Form {
    /// The section that holds it.
    pub section: &'static Section,
    /// The name of the struct.
    pub name: &'static str,
    /// Its Syntax lines, one to a line.
    pub syntax: &'static str,
    /// Whether the enum of its block holds the struct in a [`Boxed`](crate::tree::Boxed).
    pub boxed: bool,
    /// The opcode, such as `ld` or `cp.async`; empty if the first modifier slot is a set of opcodes.
    pub opcode: &'static str,
    /// The modifiers, in the order in which they are printed.
    pub modifiers: &'static [ModifierSlot],
    /// The operands.
    pub operands: &'static [OperandSlot],
    /// The rules for this form alone, which come after those of its section.
    #[doc(hidden)]
    pub rules: &'static [Rule],
    /// As for a [`Section`].
    #[doc(hidden)]
    pub implied_rules: usize,
    /// For a pasted form of a known opcode, how its parts go with those of its sibling.
    #[doc(hidden)]
    pub counterparts: Option<&'static Counterparts>,
}

impl Form {
    /// The rules that annotations state.
    pub(crate) fn written_rules(&self) -> impl Iterator<Item = &'static Rule> + use<> {
        self.section.rules[self.section.implied_rules..].iter().chain(&self.rules[self.implied_rules..])
    }

    /// The type that a modifier names, built in or declared.
    #[inline]
    pub(crate) fn scalar_type(&self, modifier: &str) -> Option<ScalarType> {
        let declared = || self.section.types.iter().find(|ty| ty.name == modifier).map(|ty| ScalarType::Declared(ty));
        ScalarType::from_text(modifier.as_bytes()).or_else(declared)
    }

    /// The rules of its section, then its own.
    #[doc(hidden)]
    pub fn all_rules(&self) -> impl Iterator<Item = &'static Rule> + use<> {
        self.section.rules.iter().chain(self.rules)
    }

    /// What its instructions do to the flow of control.
    pub fn flow(&self) -> Flow {
        self.all_rules().fold(Flow::Next, |flow, rule| if let Rule::Flow(stated) = rule { *stated } else { flow })
    }

    /// Its opcode, or each of them if it has a set of opcodes.
    pub fn opcodes(&'static self) -> &'static [&'static str] {
        match self.modifiers.first() {
            Some(slot) if self.opcode.is_empty() => slot.values,
            _ => std::slice::from_ref(&self.opcode),
        }
    }
}

impl std::fmt::Debug for Form {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}::{}", self.section.module, self.name)
    }
}

/// A place for a modifier in a [`Form`].
#[derive(Clone, Copy, Debug)]
pub struct ModifierSlot {
    /// The name of its set as the Syntax line has it, such as `.type`; empty for a literal.
    pub name: &'static str,
    /// The struct's field; empty for a required literal, which has none.
    pub field: &'static str,
    /// The name of the field's enum; empty if the field is a `bool`, or if there is none.
    pub choice: &'static str,
    /// What may stand here, with dots. A value may be several modifiers: `.xorsign.abs`.
    pub values: &'static [&'static str],
    /// Whether it may be left out.
    pub optional: bool,
    /// Slots with the same number other than zero keep their relative order. Types and state
    /// spaces do so without one.
    #[doc(hidden)]
    pub class: u8,
}

/// A place for an operand in a [`Form`].
#[derive(Debug)]
pub struct OperandSlot {
    /// Its name in the Syntax line. A vector `{a, b}` goes by the name of its first element.
    pub name: &'static str,
    /// The struct's field; empty for `_` and for a literal, which have none.
    pub field: &'static str,
    /// What it looks like.
    pub shape: Shape,
    /// How it is joined to the operand before it.
    pub joint: Joint,
    /// Zero if it is required. Slots with the same other number are there or left out together.
    pub group: u8,
}

/// What an operand looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// `a`: any [`Operand`](crate::tree::Operand).
    Value,
    /// `{a, b}`: an operand that is a vector of this length, in braces or in one register.
    Vector(u8),
    /// `{!}a`
    Negatable,
    /// `{-}a{.asel}` or `d.dsel`: an operand with a sign or a selector.
    Part {
        /// Whether `-` may stand before it.
        signed: bool,
        /// The selectors that may follow it. In one, `[0-3]` stands for any such digit.
        selectors: &'static [&'static str],
        /// Whether a selector must follow it.
        required: bool,
    },
    /// `[a]`, or the start of `[a, b]`.
    Address {
        /// Whether `.unified` may follow it.
        unified: bool,
    },
    /// `(list)`
    List,
    /// `_`
    Sink,
    /// `16`
    Literal(i64),
}

/// How an operand is joined to the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Joint {
    /// `a, b`, or the first operand.
    Comma,
    /// `a|b`
    Pipe,
    /// `[a, b]`: inside the brackets that an address opened.
    Inside,
}

/// The modifiers in a value such as `.xorsign.abs`, each with its dot.
#[doc(hidden)]
pub fn pieces(mut value: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        let length =
            value.as_bytes().get(1..)?.iter().position(|&byte| byte == b'.').map_or(value.len(), |dot| dot + 1);
        let (piece, rest) = value.split_at(length);
        value = rest;
        Some(piece)
    })
}
