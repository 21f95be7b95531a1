//! What an instruction is to the checks. This is the only place that matches on opcodes.

use std::cell::RefCell;

use ptx_instructions::InstructionSet;
use ptx_instructions::form::{Facts, Flow, OperandRef, View};
use ptx_instructions::prelude::{AsOperation, Operation};
use ptx_instructions::tree::{Operand, ScalarType, StateSpace, TypeClass};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Class {
    pub kind: Kind,
    /// The size of the integer or the address that it makes; 0 if it makes none.
    pub bits: u8,
    /// Whether its result is garbage if any of its sources is.
    pub is_arithmetic: bool,
    /// Whether it is a load, a store or an atomic operation, and no more.
    pub is_plain_access: bool,
    pub stores: bool,
    /// Whether ptxas compiles it as a call of a routine of its own.
    pub is_routine: bool,
    /// Whether ptxas takes the width of its global or generic address for that of all the module's.
    pub sets_address_width: bool,
    accesses: [Option<Access>; 3],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A `mov` of one value.
    Copy,
    /// A `mov` from or to a vector.
    Pack,
    Add,
    Subtract,
    Multiply,
    MultiplyAdd,
    ShiftLeft,
    And,
    OrXor,
    Select,
    /// A `cvt`, from an integer of so many bits or from something else.
    Convert(u8),
    ToGeneric(Space),
    FromGeneric(Space),
    Load,
    Jump,
    Call,
    Alloca,
    Wgmma,
    WgmmaCommit,
    WgmmaWait,
    RaiseRegisters,
    LowerRegisters,
    /// A `tcgen05` instruction for a single CTA, or for a pair.
    CtaGroup {
        is_pair: bool,
    },
    Other,
}

/// An address in an instruction.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Access {
    /// The index of its operand field.
    pub field: u8,
    /// Nothing for a generic address.
    pub space: Option<Space>,
    /// How many bytes are touched, which is also their alignment; 0 if that is not certain.
    pub bytes: u8,
}

/// A state space that has addresses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Space {
    Global,
    Shared,
    Local,
    Const,
    Param,
}

impl Space {
    pub fn of(space: StateSpace) -> Option<Self> {
        Some(match space {
            StateSpace::Global => Self::Global,
            StateSpace::Shared => Self::Shared,
            StateSpace::Local => Self::Local,
            StateSpace::Const => Self::Const,
            StateSpace::Param => Self::Param,
            _ => return None,
        })
    }

    pub fn as_str(self) -> &'static str {
        [".global", ".shared", ".local", ".const", ".param"][self as usize]
    }
}

thread_local! {
    /// Reading the descriptors is slow, so it is done once for each mnemonic.
    static CLASSES: RefCell<FxHashMap<Facts, Class>> = RefCell::default();
}

impl Class {
    pub fn of<I: InstructionSet>(instruction: &I) -> Self {
        let view = instruction.view();
        let mut class =
            CLASSES.with_borrow_mut(|classes| *classes.entry(view.facts()).or_insert_with(|| Self::new(instruction)));
        let is_vector = |field: &Option<OperandRef<'_>>| matches!(field, Some(OperandRef::Value(Operand::Vector(_))));
        if class.kind == Kind::Copy && view.fields()[..2].iter().any(is_vector) {
            class.kind = Kind::Pack;
        }
        class
    }

    #[cold]
    fn new<I: InstructionSet>(instruction: &I) -> Self {
        use Operation::*;
        let operation = instruction.operation();
        let is_plain = matches!(operation, Ld(_) | Ldu(_) | St(_) | Atom(_) | Red(_));
        let is_hint = matches!(operation, Prefetch(_) | Prefetchu(_) | Applypriority(_) | Discard(_));
        let is_barrier = instruction.opcode().starts_with("mbarrier.");
        let is_multimem = matches!(operation, MultimemLdReduce(_) | MultimemSt(_) | MultimemRed(_));
        let bits = integer_bits(instruction.types().next()) << u8::from(instruction.has_modifier(".wide"));
        Self {
            kind: kind(instruction, bits > 0),
            bits,
            is_arithmetic: matches!(
                operation,
                Add(_)
                    | Sub(_)
                    | Mul(_)
                    | Mad(_)
                    | Fma(_)
                    | Div(_)
                    | Rem(_)
                    | Neg(_)
                    | Abs(_)
                    | Min(_)
                    | Max(_)
                    | Addc(_)
                    | Subc(_)
                    | Madc(_)
                    | Mul24(_)
                    | Mad24(_)
                    | Dp4a(_)
                    | Dp2a(_)
                    | Setp(_)
                    | Set(_)
                    | Rcp(_)
                    | Sqrt(_)
                    | Rsqrt(_)
                    | Sin(_)
                    | Cos(_)
                    | Lg2(_)
                    | Ex2(_)
                    | Tanh(_)
                    | Mma(_)
            ),
            is_routine: match operation {
                Div(_) | Rem(_) if bits > 0 => bits != 32,
                Div(_) | Rcp(_) | Sqrt(_) => !instruction.has_modifier(".approx") && !instruction.has_modifier(".full"),
                Rsqrt(_) => instruction.has_modifier(".f64") && !instruction.has_modifier(".ftz"),
                _ => false,
            },
            is_plain_access: is_plain,
            stores: instruction.memory_accesses().any(|access| access.stores),
            sets_address_width: is_plain || is_hint || is_barrier || is_multimem,
            accesses: accesses(&instruction.view(), is_plain || is_barrier, is_hint),
        }
    }

    pub fn accesses(&self) -> impl Iterator<Item = Access> {
        self.accesses.into_iter().map_while(|access| access)
    }
}

fn integer_bits(ty: Option<ScalarType>) -> u8 {
    let integer = ty.filter(|ty| matches!(ty.class(), TypeClass::Bits | TypeClass::Unsigned | TypeClass::Signed));
    integer.and_then(ScalarType::bits).filter(|&bits| bits <= 64).map_or(0, |bits| bits as u8)
}

fn kind<I: InstructionSet>(instruction: &I, is_integer: bool) -> Kind {
    let has = |modifier| instruction.has_modifier(modifier);
    let wraps = is_integer && !has(".sat") && !has(".hi");
    match instruction.operation() {
        Operation::Mov(_) => Kind::Copy,
        Operation::Add(_) if wraps => Kind::Add,
        Operation::Sub(_) if wraps => Kind::Subtract,
        Operation::Mul(_) if wraps => Kind::Multiply,
        Operation::Mad(_) if wraps => Kind::MultiplyAdd,
        Operation::Shl(_) => Kind::ShiftLeft,
        Operation::And(_) if wraps => Kind::And,
        Operation::Or(_) | Operation::Xor(_) if wraps => Kind::OrXor,
        Operation::Selp(_) => Kind::Select,
        Operation::Cvt(_) => Kind::Convert(if wraps { integer_bits(instruction.types().nth(1)) } else { 0 }),
        Operation::Cvta(_) if let Some(space) = instruction.state_space().and_then(Space::of) => {
            if has(".to") {
                Kind::FromGeneric(space)
            } else {
                Kind::ToGeneric(space)
            }
        }
        Operation::Ld(_) => Kind::Load,
        Operation::Alloca(_) => Kind::Alloca,
        Operation::WgmmaMmaAsync(_) => Kind::Wgmma,
        Operation::WgmmaCommitGroup(_) => Kind::WgmmaCommit,
        Operation::WgmmaWaitGroup(_) => Kind::WgmmaWait,
        Operation::Setmaxnreg(_) => {
            if has(".inc") {
                Kind::RaiseRegisters
            } else {
                Kind::LowerRegisters
            }
        }
        _ if instruction.flow() == Flow::Jump => Kind::Jump,
        _ if instruction.flow() == Flow::Call => Kind::Call,
        _ if instruction.opcode().starts_with("tcgen05.") && (has(".cta_group::1") || has(".cta_group::2")) => {
            Kind::CtaGroup { is_pair: has(".cta_group::2") }
        }
        _ => Kind::Other,
    }
}

fn accesses(view: &View<'_>, is_sized: bool, is_hint: bool) -> [Option<Access>; 3] {
    let mut addresses = (0..).zip(view.fields()).filter_map(|(field, operand)| {
        let Some(OperandRef::Address(address)) = *operand else { return None };
        let (space, bytes) = match view.clone().memory_accesses().find(|access| std::ptr::eq(access.address, address)) {
            Some(access) => (access.space, access.bytes.filter(|_| is_sized)),
            None if is_hint => (view.mnemonic().state_spaces().next(), None),
            None => return None,
        };
        let space = match space {
            // A tensor map is named by its generic address.
            Some(StateSpace::Global) if view.mnemonic().opcode().ends_with(".tensor") => None,
            Some(space) => Some(Space::of(space)?),
            None => None,
        };
        Some(Access { field, space, bytes: bytes.and_then(|bytes| bytes.try_into().ok()).unwrap_or(0) })
    });
    std::array::from_fn(|_| addresses.next())
}
