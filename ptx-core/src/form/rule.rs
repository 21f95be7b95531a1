//! What annotations say: the things that the Syntax lines do not. None of it is public interface.

#![allow(missing_docs)]

use super::Flow;
use crate::tree::{Target, Version};

/// One clause of an annotation. Of two rules that set the same thing, the later one counts.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Rule {
    /// `needs(when => then)`: the instruction is invalid if the first holds and the second does not.
    Needs(Condition, Condition),
    /// `operands(a, b: properties if condition)`. Names that a form lacks are passed over.
    Operands(&'static [&'static str], &'static [Property], Condition),
    /// `flow(jump)`
    Flow(Flow),
    /// `effects(loads ordered if condition)`. These add up.
    Effects(&'static [Effect], Condition),
}

impl Rule {
    /// The instructions that it is about.
    pub(crate) fn condition(&self) -> &Condition {
        match self {
            Self::Needs(when, _) | Self::Operands(_, _, when) | Self::Effects(_, when) => when,
            Self::Flow(_) => &Condition::Always,
        }
    }
}

/// A word of `effects(…)`: the field of [`Effects`](super::Effects) with that name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    ReadsCarry,
    WritesCarry,
    Loads,
    Stores,
    Ordered,
    Collective,
    Traps,
    Stateful,
}

/// When `ignored(…)` drops a modifier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surplus {
    /// If no form takes the instruction with it.
    Any,
    /// `if foreign`: likewise, unless a line of the opcode has one of the listed modifiers.
    Foreign,
    /// `if last`: likewise, unless a type follows it.
    Last,
    /// `if repeated`: each time but the first.
    Repeated,
}

/// A statement about an instruction and the module's header.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Condition {
    /// No condition.
    Always,
    /// `.sat`: the instruction has this modifier. `.shared*` is any that starts so.
    Modifier(&'static str),
    /// `.rnd`, `.dtype(.f16 | .f32)`: the slot of this set is filled, with one of these values if
    /// any are listed. A value may end in `*`.
    Slot(&'static str, &'static [&'static str]),
    /// `.dtype == .ctype`: the two slots hold the same value.
    Same(&'static str, &'static str),
    /// `bits(.dtype) < bits(.atype)`
    Less(Amount, Amount),
    /// `cache_policy`: this operand is there.
    Operand(&'static str),
    /// `ptx 7.0`: `.version` is this or later.
    Version(Version),
    /// `sm_80`, `sm_90a`, `sm_100f`: see [`Target::provides`].
    Target(Target),
    /// `target(texmode_independent)`: `.target` has this option.
    TargetOption(&'static str),
    /// `!a`
    Not(&'static Condition),
    /// `a & b`
    All(&'static [Condition]),
    /// `a | b`.
    Any(&'static [Condition]),
}

/// A number worked out from the modifiers, from left to right: `m * n / 32`. The first step adds.
pub type Amount = &'static [(Operator, Factor)];

/// A step of an [`Amount`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Operator {
    /// `+`
    Add,
    /// `-`
    Subtract,
    /// `*`
    Multiply,
    /// `/`, which rounds up.
    Divide,
}

/// A number in an [`Amount`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Factor {
    /// `32`
    Number(u32),
    /// `m`, `n` or `k`: the number after this letter in a modifier such as `.m16n8k16`.
    Dimension(u8),
    /// `.num`: the first number in the slot's value (4 for `.x4`), or 1 if the slot is empty.
    /// `.num.1` is the second (4 for `.sp::2:4`).
    Digits(&'static str, u8),
    /// `bits(.atype)`: the size of the type in the slot.
    Bits(&'static str),
    /// `(a + b)`
    Group(Amount),
}

/// Something that an `operands` annotation says about an operand.
///
/// Unless told otherwise, the first operand and one after its `|` are written, unless they are
/// addresses, and the others are read. An operand `x` has the type in the slot `.xtype`, or else
/// the instruction's first type, and then also the length of a `.v2`, `.v4` or `.v8` modifier.
/// `{!}c`, and an operand after `|`, are predicates.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Property {
    /// It starts each clause of `quirks(…)`, which only the parser and the checker heed.
    Quirk,
    /// `.u32`, `.atype`, `.u32 | .u64`: one of these types, each a type or the name of a slot.
    /// It also makes the operand a scalar, unless a length follows or came before.
    Type(&'static [&'static str]),
    /// `[4]`, `[.vec]`, `[2 | 4]`: a vector of one of these lengths. `[0]` is a scalar. `[?]` lists none.
    Length(&'static [Amount]),
    /// `in 0..=15`, `in 4 | 8 | 16`, `in 24..=256 step 8`: what a constant may be, as first, last and step.
    Values(&'static [(i64, i64, i64)]),
    /// `max(size)`: a constant must not exceed this operand.
    AtMost(&'static str),
    /// `space(.shared)`, `space(.src)`, `space(.const | .param)`: the state spaces, or the slot that
    /// holds the one, in which a variable named here may be. An address is in that space if there
    /// is one and the instruction has its modifier, and otherwise is generic. By default the nth
    /// address has the nth state-space modifier.
    Space(&'static [&'static str]),
    /// `bytes(16)`: how much memory one thread touches at an address. By
    /// default it is the size of the first type, times the length of a `.v2`, `.v4` or `.v8`.
    Bytes(Amount),
    /// `bytes(size)`: this operand says how much memory is touched.
    BytesIn(&'static str),
    /// `bytes(?)`
    BytesUnknown,
    /// `with(.L2::cache_hint)`: an optional operand is there exactly when this holds. The parser
    /// uses it to tell which optional operand was left out.
    With(Condition),
    /// A single word.
    Is(Trait),
    /// `!word` takes it back.
    IsNot(Trait),
}

/// The properties that are one word: the variant's name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trait {
    /// It is only read.
    Read,
    /// It is only written.
    Write,
    /// It is read and written.
    Update,
    /// The instruction reads memory at this address, as by default if it is not the first operand.
    Load,
    /// The instruction writes memory at this address, as by default if it is the first operand.
    Store,
    /// It is twice as wide as its type.
    Wide,
    /// A wider register will do, as for `ld`, `st` and `cvt`.
    Relaxed,
    /// A vector whose elements together have the size of the type will do, as for `mov`.
    Packed,
    /// A vector of integer registers does not pass for one of floats, as it does by default.
    Strict,
    /// Each element of its vector must be plain bits of the type's size: no predicate, and no wider float.
    Elementwise,
    /// Its registers must be declared with just its type.
    Only,
    /// `r+4` may stand for it, as by default if it is read.
    Sum,
    /// `v.x` may stand for it or for its elements, as by default.
    Component,
    /// Its first element is an integer, the index of a layer, and the others may be any 32 bits.
    Layered,
    /// It is added to the product of the operands before it, and only one of the two may be negated.
    Addend,
    /// Its type is not checked. Of an address, only the names are.
    Untyped,
    /// It must be a constant. `!constant` refuses one even as an element.
    Constant,
    /// It must be a register.
    Register,
    /// `_` may stand for it, as by default after `|`.
    Sink,
    /// `_` may stand for some of its elements, as by default if it is only written.
    Gaps,
    /// The address may be written without its brackets, whatever the clause's condition. It is printed with them.
    Bare,
    /// `table[3]` may stand for the address.
    Indexed,
    /// A special register may stand for it, as by default in an address. `!special` refuses one even as an element.
    Special,
    /// The name of a variable may stand for it, as its address. `!variable` refuses one even as an element.
    Variable,
    /// The name of a function may stand for it, as its address. `!function` refuses one even where ptxas
    /// would take it for a register.
    Function,
    /// It is a texture, sampler or surface: a reference or a 64-bit handle.
    Handle,
    /// It is a label in the code.
    Label,
    /// It is the label of a `.branchtargets` list.
    Targets,
    /// It is a `.metadata_label`.
    Metadata,
    /// Where several places would fit, the parser puts only a vector in braces here.
    Braced,
    /// Where several places would fit, the parser puts no vector in braces here.
    Unbraced,
}
