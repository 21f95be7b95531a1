//! What the views of operations are made of. `instruction_set!` generates the views themselves.

mod modifier;

use std::fmt;

pub use modifier::{Modifier, SharedModifier};

use crate::InstructionSet;
use crate::form::{Mnemonic, OperandRef, OperandType, View, pieces};
use crate::tree::{Address, Negatable, Operand, ScalarType, StateSpace};

/// A borrowed instruction of any set. Every view of an operation dereferences to it.
#[derive(Clone, Copy)]
pub struct AnyInstruction<'a> {
    instruction: &'a dyn Viewed,
    /// Whether the view was generated without knowing its form.
    is_guest: bool,
}

trait Viewed: fmt::Display + Sync {
    fn view(&self) -> View<'_>;
}

impl<I: InstructionSet> Viewed for I {
    fn view(&self) -> View<'_> {
        InstructionSet::view(self)
    }
}

impl<'a> AnyInstruction<'a> {
    /// The instruction as its descriptor sees it, which tells roles, types and accesses to memory.
    pub fn view(self) -> View<'a> {
        self.instruction.view()
    }

    /// Its opcode and modifiers.
    pub fn mnemonic(self) -> Mnemonic {
        self.view().mnemonic
    }

    /// Its opcode: `ld`, `cp.async`.
    pub fn opcode(self) -> &'static str {
        self.mnemonic().opcode()
    }

    /// Its modifiers with their dots, in the order in which they are printed.
    pub fn modifiers(self) -> impl Iterator<Item = &'static str> {
        self.mnemonic().modifiers()
    }

    /// Whether it has this modifier, given with its dot.
    pub fn has_modifier(self, modifier: &str) -> bool {
        self.modifiers().any(|own| own == modifier)
    }

    /// Its type modifiers, in order.
    pub fn types(self) -> impl Iterator<Item = ScalarType> {
        self.mnemonic().types()
    }

    /// Its operands, in order.
    pub fn operands(self) -> impl Iterator<Item = OperandRef<'a>> {
        self.view().operands()
    }

    /// The type in which it reads or writes one of its operands: `.s64` for the `d` of `mul.wide.s32`.
    ///
    /// # Panics
    /// If `operand` is not borrowed from this instruction.
    #[track_caller]
    pub fn operand_type(self, operand: impl Into<OperandRef<'a>>) -> OperandType {
        self.view().operand_type(operand.into())
    }
}

/// What the accessors of the views call.
#[doc(hidden)]
impl<'a> AnyInstruction<'a> {
    #[inline]
    pub fn listed(instruction: &'a impl InstructionSet) -> Self {
        Self { instruction, is_guest: false }
    }

    #[inline]
    pub fn guest(instruction: &'a impl InstructionSet) -> Self {
        Self { instruction, is_guest: true }
    }

    /// The index of its opcode in `views`, if it has all that this view promises.
    pub fn find_view(self, views: &[(&str, &[Promise])]) -> Option<usize> {
        let index = views.binary_search_by_key(&self.opcode(), |&(opcode, _)| opcode).ok()?;
        (!self.is_guest || views[index].1.iter().all(|promise| promise.is_kept(self))).then_some(index)
    }

    /// The `nth` of its modifiers that are values of `T`.
    pub fn modifier<T: SharedModifier>(self, nth: usize) -> Option<T> {
        self.text_among(nth, |text| T::known(text).is_some()).map(T::new)
    }

    /// The part of the state space that its `nth` state-space modifier names.
    pub fn sub_space<T: SharedModifier>(self, nth: usize) -> Option<T> {
        self.text_among(nth, |text| StateSpace::known(text).is_some()).filter(|text| text.contains("::")).map(T::new)
    }

    fn text_among(self, nth: usize, is_known: fn(&str) -> bool) -> Option<&'static str> {
        let mnemonic = self.mnemonic();
        if !self.is_guest {
            return mnemonic.modifiers().filter(|text| is_known(text)).nth(nth);
        }
        // A value that only a pasted block has is of the same kind as its neighbours, there or in the sibling.
        let found = mnemonic.slots().enumerate().flat_map(|(index, (slot, value))| {
            let inherited = mnemonic.form.counterparts.map_or(&[][..], |known| known.values[index]);
            let is_of_kind = slot.values.iter().chain(inherited).any(|value| is_known(value));
            pieces(value.unwrap_or_default()).filter(move |text| is_known(text) || is_of_kind)
        });
        { found }.nth(nth)
    }

    /// The type at the place that `places` gives for the number of types that it has.
    pub fn type_at(self, places: &[(usize, usize)]) -> Option<ScalarType> {
        let mut types = self.mnemonic().types();
        let count = types.clone().count();
        types.nth(places.iter().find(|&&(total, _)| total == count)?.1)
    }

    /// The operand that has one of these names.
    pub fn operand<T: OperandKind<'a>>(self, names: &[&str]) -> Option<T> {
        T::of(self.named(names)?)
    }

    fn named(self, names: &[&str]) -> Option<OperandRef<'a>> {
        let view = self.view();
        let keys = view.mnemonic.form.counterparts.filter(|_| self.is_guest).map_or(&[][..], |known| &known.keys);
        let (_, (slot, operand)) = view
            .slots()
            .enumerate()
            .find(|&(index, (slot, _))| names.contains(keys.get(index).unwrap_or(&slot.key())))?;
        operand.or_else(|| slot.prescribed())
    }
}

impl fmt::Display for AnyInstruction<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.instruction.fmt(f)
    }
}

impl fmt::Debug for AnyInstruction<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{self}`")
    }
}

/// Something that an accessor of a view gives without an `Option`.
#[doc(hidden)]
pub enum Promise {
    Value(&'static [&'static str]),
    Address(&'static [&'static str]),
    Negatable(&'static [&'static str]),
    Operand(&'static [&'static str]),
    Type(usize),
    TypeAt(&'static [(usize, usize)]),
    Modifier(fn(&str) -> bool, usize),
}

impl Promise {
    fn is_kept(&self, instruction: AnyInstruction<'_>) -> bool {
        match *self {
            Self::Value(names) => instruction.operand::<&Operand>(names).is_some(),
            Self::Address(names) => instruction.operand::<&Address>(names).is_some(),
            Self::Negatable(names) => instruction.operand::<&Negatable>(names).is_some(),
            Self::Operand(names) => instruction.named(names).is_some(),
            Self::Type(nth) => instruction.types().nth(nth).is_some(),
            Self::TypeAt(places) => instruction.type_at(places).is_some(),
            Self::Modifier(is_known, nth) => instruction.text_among(nth, is_known).is_some(),
        }
    }
}

/// Unwraps what a [`Promise`] covers.
#[doc(hidden)]
#[inline]
pub fn promised<T>(part: Option<T>) -> T {
    part.expect("an instruction gets a view only if it has the view's required parts")
}

/// What an accessor gives an operand as.
#[doc(hidden)]
pub trait OperandKind<'a>: Sized {
    fn of(operand: OperandRef<'a>) -> Option<Self>;
}

impl<'a> OperandKind<'a> for OperandRef<'a> {
    fn of(operand: OperandRef<'a>) -> Option<Self> {
        Some(operand)
    }
}

macro_rules! operand_kinds {
    ($($ty:ty => $variant:ident),*) => {$(
        impl<'a> OperandKind<'a> for &'a $ty {
            #[inline]
            fn of(operand: OperandRef<'a>) -> Option<Self> {
                if let OperandRef::$variant(inner) = operand { Some(inner) } else { None }
            }
        }
    )*};
}

operand_kinds!(Operand => Value, Address => Address, Negatable => Negatable, [Operand] => List);

#[doc(hidden)]
pub fn debug_view(f: &mut fmt::Formatter<'_>, view: &str, names: &[&str], parts: &[&dyn fmt::Debug]) -> fmt::Result {
    let mut out = f.debug_struct(view);
    names.iter().zip(parts).fold(&mut out, |out, (name, part)| out.field(name, part)).finish()
}
