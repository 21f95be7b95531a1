use super::*;
use crate::tree::{ScalarType, StateSpace};

/// For each modifier field of a form, its value's place in the set counted from 1, or 0 if absent.
#[doc(hidden)]
pub type Codes = [u8; 16];

/// Any instruction, seen through its descriptor.
#[derive(Clone, Debug, PartialEq)]
pub struct View<'a> {
    pub(crate) mnemonic: Mnemonic,
    /// One for each operand field.
    pub(crate) fields: [Option<OperandRef<'a>>; MAX_OPERANDS],
}

impl<'a> View<'a> {
    #[doc(hidden)]
    pub fn new<const C: usize, const N: usize>(
        form: &'static Form,
        codes: [u8; C],
        operands: [Option<OperandRef<'a>>; N],
    ) -> Self {
        let mut view = Self { mnemonic: Mnemonic { form, codes: Codes::default() }, fields: [None; MAX_OPERANDS] };
        view.mnemonic.codes[..C].copy_from_slice(&codes);
        view.fields[..N].copy_from_slice(&operands);
        view
    }

    /// Its form and its modifiers.
    pub fn mnemonic(&self) -> Mnemonic {
        self.mnemonic
    }

    /// What stands in each operand field of its struct.
    #[doc(hidden)]
    #[inline]
    pub fn fields(&self) -> &[Option<OperandRef<'a>>] {
        &self.fields
    }

    /// Each operand slot of the form with what stands in it. A slot with no field has nothing.
    #[inline]
    pub fn slots(&self) -> impl Iterator<Item = (&'static OperandSlot, Option<OperandRef<'a>>)> + use<'a, '_> {
        let mut fields = self.fields.iter();
        let slots = self.mnemonic.form.operands.iter();
        slots.map(move |slot| (slot, if slot.field.is_empty() { None } else { *fields.next().unwrap_or(&None) }))
    }

    /// The operands that are there, in order.
    pub fn operands(self) -> impl Iterator<Item = OperandRef<'a>> {
        self.fields.into_iter().take(self.mnemonic.form.operands.len()).flatten()
    }

    /// The operands that are there, each with what the instruction does with its registers.
    pub fn roles(self) -> impl Iterator<Item = (Role, OperandRef<'a>)> {
        let facts = self.facts();
        self.indexed_operands().map(move |(index, operand)| (facts.role(index), operand))
    }

    /// The operands that are there, each with the index of its slot.
    pub(super) fn indexed_operands(self) -> impl Iterator<Item = (usize, OperandRef<'a>)> {
        let slots = self.mnemonic.form.operands.iter().enumerate().filter(|(_, slot)| !slot.field.is_empty());
        slots.zip(self.fields).filter_map(|((index, _), operand)| Some((index, operand?)))
    }

    #[doc(hidden)]
    #[inline]
    pub fn facts(&self) -> Facts {
        let filled =
            self.slots().map(|(slot, operand)| operand.is_some() || (slot.field.is_empty() && slot.group == 0));
        let presence = filled.enumerate().fold(0, |bits, (index, filled)| bits | u16::from(filled) << index);
        Facts { mnemonic: self.mnemonic, presence }
    }
}

/// An instruction without its operands, such as `ld.global.f32`. It is a cheap key for tables.
#[derive(Clone, Copy, Debug)]
pub struct Mnemonic {
    pub(crate) form: &'static Form,
    pub(crate) codes: Codes,
}

impl PartialEq for Mnemonic {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.form, other.form) && self.codes == other.codes
    }
}

impl Eq for Mnemonic {}

impl std::hash::Hash for Mnemonic {
    #[inline]
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.form, state);
        state.write_u128(u128::from_le_bytes(self.codes));
    }
}

impl Mnemonic {
    /// The form's descriptor.
    pub fn form(self) -> &'static Form {
        self.form
    }

    /// Each modifier slot of the form with the value in it.
    #[inline]
    pub fn slots(self) -> impl Iterator<Item = (&'static ModifierSlot, Option<&'static str>)> + Clone {
        let mut codes = self.codes.into_iter();
        self.form.modifiers.iter().map(move |slot| {
            let code = if slot.field.is_empty() { 1 } else { codes.next().unwrap_or(0) };
            (slot, slot.values.get(usize::from(code).wrapping_sub(1)).copied())
        })
    }

    /// The value in the slot of the set `name`, such as `.dtype`.
    pub fn value(self, name: &str) -> Option<&'static str> {
        self.slots().find(|(slot, _)| slot.name == name)?.1
    }

    /// The opcode: `ld`, `cp.async`.
    pub fn opcode(self) -> &'static str {
        match self.form.opcode {
            "" => self.slots().find_map(|(_, value)| value).unwrap_or_default(),
            opcode => opcode,
        }
    }

    /// The modifiers with their dots, in the order in which they are printed.
    pub fn modifiers(self) -> impl Iterator<Item = &'static str> + Clone {
        let values = self.slots().filter_map(|(_, value)| value);
        values.filter(|value| value.starts_with('.')).flat_map(pieces)
    }

    /// The type modifiers, in order.
    pub fn types(self) -> impl Iterator<Item = ScalarType> + Clone {
        self.of_kind(ModifierSlot::holds_types, move |text| self.form.scalar_type(text), ScalarType::Other)
    }

    /// The state-space modifiers, in order.
    pub fn state_spaces(self) -> impl Iterator<Item = StateSpace> + Clone {
        self.of_kind(ModifierSlot::holds_spaces, StateSpace::of_modifier, StateSpace::Other)
    }

    /// The 4 of `.v4`.
    pub fn vector_length(self) -> Option<u32> {
        self.modifiers().find_map(|modifier| modifier.strip_prefix(".v")?.parse().ok())
    }

    fn of_kind<T>(
        self,
        holds: fn(&ModifierSlot) -> bool,
        known: impl Fn(&str) -> Option<T> + Clone,
        other: fn(&'static str) -> T,
    ) -> impl Iterator<Item = T> + Clone {
        let pieces =
            self.slots().flat_map(|(slot, value)| pieces(value.unwrap_or_default()).map(move |piece| (slot, piece)));
        pieces.filter_map(move |(slot, piece)| known(piece).or_else(|| holds(slot).then(|| other(piece))))
    }
}

impl ModifierSlot {
    /// A value that the library does not know is a type if its neighbours are, or by the set's name.
    pub(crate) fn holds_types(&self) -> bool {
        let named = self.name.trim_end_matches(|c: char| c.is_ascii_digit()).ends_with("type");
        (named && !self.values.iter().any(|value| value.contains("::")))
            || self.values.iter().any(|value| ScalarType::from_text(value.as_bytes()).is_some())
    }

    pub(crate) fn holds_spaces(&self) -> bool {
        let single = |value: &&&str| pieces(value).count() == 1;
        matches!(self.name, ".ss" | ".space")
            || self.values.iter().filter(single).any(|value| StateSpace::of_modifier(value).is_some())
    }
}
