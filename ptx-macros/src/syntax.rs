//! A block as it is written, before any name in it is resolved.

use proc_macro2::Span;

/// Text glued from one or more Rust tokens, with the span of the first.
#[derive(Clone, Debug)]
pub struct Word {
    pub text: String,
    pub span: Span,
}

impl Word {
    pub fn error(&self, message: impl std::fmt::Display) -> syn::Error {
        syn::Error::new(self.span, message)
    }
}

#[derive(Debug, Default)]
pub struct Block {
    pub annotations: Annotations,
    /// Annotations for any block. One that names something which this block lacks does not apply.
    pub defaults: Annotations,
    pub forms: Vec<Form>,
    pub definitions: Vec<Definition>,
    pub corrections: Vec<Correction>,
    /// The first word of the text, which names the module if no form can be read.
    pub first_word: Option<Word>,
}

/// Where a form or a definition stands.
#[derive(Clone, Copy, Debug, Default)]
pub struct Place {
    /// How many separators are before it.
    pub scope: usize,
    /// How many forms are before it.
    pub forms: usize,
}

#[derive(Debug)]
pub struct Form {
    pub annotations: Annotations,
    pub place: Place,
    /// The line, with its white space normalised.
    pub text: String,
    pub opcode: Word,
    pub modifiers: Vec<Part>,
    pub operands: Vec<Operand>,
}

/// A piece of a mnemonic or of a set's value.
#[derive(Clone, Debug)]
pub enum Part {
    /// `.global` or `::cta`, with its punctuation.
    Text(Word),
    /// `{.hi,.lo}` if it is optional, `.{1d,2d}` if not.
    Group { alternatives: Vec<Vec<Part>>, optional: bool, span: Span },
}

impl Part {
    /// Whether it starts a modifier, rather than going on with one.
    pub fn starts_modifier(&self) -> bool {
        match self {
            Self::Text(word) => !word.text.starts_with(':'),
            Self::Group { alternatives, .. } => alternatives.iter().flatten().next().is_some_and(Self::starts_modifier),
        }
    }

    pub fn span(&self) -> Span {
        match self {
            Self::Text(Word { span, .. }) | Self::Group { span, .. } => *span,
        }
    }
}

/// `.a = .b = { … }`
#[derive(Clone, Debug)]
pub struct Definition {
    pub place: Place,
    pub names: Vec<Word>,
    pub values: Vec<Vec<Part>>,
    pub enum_name: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Operand {
    pub name: Word,
    pub shape: Shape,
    pub joint: Joint,
    /// Zero if it is required; else the number of the braces that make it optional.
    pub group: u8,
}

#[derive(Clone, Debug)]
pub enum Shape {
    Value,
    Vector(u8),
    /// `{ name }`
    OptionalVector,
    Negatable,
    Part {
        signed: bool,
        selector: Option<Word>,
        required: bool,
    },
    Address {
        unified: bool,
    },
    List,
    Sink,
    Literal(i64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Joint {
    Comma,
    Pipe,
    Inside,
}

/// What the attributes of a block or of a form say.
#[derive(Debug, Default)]
pub struct Annotations {
    pub docs: Vec<String>,
    pub name: Option<Word>,
    pub opcodes: Vec<Word>,
    pub attached: Vec<Word>,
    pub implied: Vec<Word>,
    /// Each list with the variant of `Surplus` that says when.
    pub ignored: Vec<(Vec<Word>, String)>,
    /// The modifiers that `ignored(!.a)` takes back.
    pub not_ignored: Vec<Word>,
    pub boxed: bool,
    /// The names of enums, each with its set: `.shape`, or `Line.shape` for the one that this line uses.
    pub enums: Vec<(Word, Word)>,
    /// The line after which an addition belongs.
    pub after: Option<Word>,
    /// Each list is a class of modifiers that keep their order.
    pub ordered: Vec<Vec<Word>>,
    pub renames: Vec<(Word, Word)>,
    pub typed: bool,
    pub rules: Vec<Data>,
}

impl Annotations {
    /// Whether they say something that has no meaning for a set.
    pub fn needs_form(&self) -> bool {
        self.typed
            || self.boxed
            || !(self.docs.is_empty() && self.ordered.is_empty() && self.renames.is_empty() && self.rules.is_empty())
    }
}

#[derive(Clone, Debug)]
pub struct Correction {
    /// The variant of `CorrectionKind`.
    pub kind: &'static str,
    pub reason: String,
    pub pasted: String,
    pub used: String,
}

/// A constant of one of `ptx-core`'s descriptor types.
#[derive(Clone, Debug)]
pub enum Data {
    /// `Enum::Variant(fields)`
    Variant(&'static str, String, Vec<Data>),
    /// `&[…]`
    Slice(Vec<Data>),
    Tuple(Vec<Data>),
    Reference(Box<Data>),
    Text(String),
    Number(i64),
    Target {
        number: u16,
        features: &'static str,
    },
    /// A name that the block must have.
    Name(Word, Meaning),
}

/// What a name in an annotation must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Set,
    Value,
    Operand,
    /// A type, or a set of types.
    Type,
    /// A state space, or a set of them.
    Space,
    /// A set, a modifier, an operand or an opcode, which becomes the condition that it is there.
    Presence,
}

impl Data {
    pub fn variant(of: &'static str, name: &str, fields: impl Into<Vec<Data>>) -> Self {
        Self::Variant(of, name.into(), fields.into())
    }

    pub fn condition(name: &str, fields: impl Into<Vec<Data>>) -> Self {
        Self::variant("Condition", name, fields)
    }
}
