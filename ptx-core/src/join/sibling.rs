//! Which known form a pasted one is a new version of, and which of their parts go together.

use std::cmp::Reverse;

use crate::form::{Form, Mnemonic, ModifierSlot, OperandSlot, pieces};

/// A known form with the opcode of a pasted one.
#[derive(Clone, Copy)]
pub(super) struct Sibling {
    pub form: &'static Form,
    pub opcode: &'static str,
    /// How many of the pasted form's first modifiers are a part of that opcode.
    pub absorbed: usize,
}

/// Whether `known` was made from the first line of `pasted`, as it stands or corrected.
pub(super) fn has_line(known: &Form, pasted: &Form) -> bool {
    let line = pasted.syntax.lines().next().unwrap_or_default();
    // Several corrections may follow one another on a line.
    let mut texts = vec![line];
    for correction in known.section.corrections {
        texts.extend(texts.contains(&correction.pasted).then_some(correction.used));
    }
    known.syntax.lines().any(|own| texts.contains(&own))
}

/// Whether the text that `twin` was made from has each modifier of `mnemonic`, in the same set.
pub(super) fn has_values(twin: &'static Form, mnemonic: Mnemonic) -> bool {
    let was_published = |piece: &str| {
        let mut words = twin.section.corrections.iter().flat_map(|each| each.pasted.split([' ', ',', '{', '}']));
        words.any(|word| pieces(word).any(|own| own == piece))
    };
    mnemonic.slots().filter(|(slot, _)| !slot.name.is_empty()).all(|(slot, value)| {
        let namesake = twin.modifiers.iter().find(|other| other.name == slot.name);
        let sets = namesake.map_or(twin.modifiers, std::slice::from_ref);
        pieces(value.unwrap_or_default()).all(|piece| sets.iter().any(|set| has(set, piece)) || was_published(piece))
    })
}

fn has(slot: &ModifierSlot, piece: &str) -> bool {
    slot.values.iter().any(|value| pieces(value).any(|own| own == piece))
}

fn overlap(slot: &ModifierSlot, others: &[ModifierSlot]) -> usize {
    let has_all = |value: &&&str| pieces(value).all(|piece| others.iter().any(|other| has(other, piece)));
    slot.values.iter().filter(has_all).count()
}

pub(super) fn closest(pasted: &'static Form, known: &[&'static Form]) -> Option<Sibling> {
    let siblings = known.iter().filter_map(|&form| Sibling::new(pasted, form));
    siblings.min_by_key(|sibling| Reverse(sibling.likeness(pasted)))
}

impl Sibling {
    fn new(pasted: &'static Form, form: &'static Form) -> Option<Self> {
        if pasted.opcode.is_empty() {
            let is_shared = pasted.opcodes().iter().any(|opcode| form.opcodes().contains(opcode));
            return is_shared.then_some(Self { form, opcode: "", absorbed: 0 });
        }
        form.opcodes().iter().find_map(|&opcode| {
            let (mut rest, mut literals) = (opcode.strip_prefix(pasted.opcode)?, pasted.modifiers.iter());
            while !rest.is_empty() {
                let literal = literals.next().filter(|slot| slot.field.is_empty())?;
                rest = rest.strip_prefix(literal.values[0])?;
            }
            Some(Self { form, opcode, absorbed: pasted.modifiers.len() - literals.len() })
        })
    }

    /// The parts that count most come first.
    fn likeness(self, pasted: &Form) -> impl Ord + use<> {
        let (own, theirs) = (&pasted.modifiers[self.absorbed..], self.form.modifiers);
        let shared_slots = own.iter().filter(|slot| overlap(slot, theirs) > 0).count();
        let shared_values: usize = own.iter().map(|slot| overlap(slot, theirs)).sum();
        let names = pasted.operands.iter().zip(self.form.operands).filter(|(a, b)| a.name == b.name).count();
        let has_operands = self.has_operands_of(pasted);
        (self.absorbed, shared_slots, has_operands, Reverse(self.unmatched(pasted)), shared_values, names)
    }

    /// How many of its required modifiers the pasted form cannot have.
    pub fn unmatched(self, pasted: &Form) -> usize {
        self.form.modifiers.iter().filter(|slot| !slot.optional && overlap(slot, pasted.modifiers) == 0).count()
    }

    /// Whether the operands of the two look alike, but for optional ones at the end.
    pub fn has_operands_of(self, pasted: &Form) -> bool {
        let (own, theirs) = (pasted.operands, self.form.operands);
        let shared = own.len().min(theirs.len());
        own.iter().zip(theirs).all(|(a, b)| (a.shape, a.joint) == (b.shape, b.joint))
            && own[shared..].iter().chain(&theirs[shared..]).all(|slot| slot.group != 0)
    }

    /// Its operand with the name of the pasted one at `index`, or else in the same place.
    pub fn operand(self, pasted: &Form, index: usize) -> Option<&'static OperandSlot> {
        let is_free = |slot: &&OperandSlot| pasted.operands.iter().all(|own| own.name != slot.name);
        let namesake = self.form.operands.iter().find(|slot| slot.name == pasted.operands[index].name);
        namesake.or_else(|| self.form.operands.get(index).filter(is_free).filter(|_| self.has_operands_of(pasted)))
    }

    /// Its slot with the name of the pasted one at `index`, or else with the same place among the types or the
    /// most values in common.
    pub fn modifier(self, pasted: &Form, index: usize) -> Option<&'static ModifierSlot> {
        let (slot, theirs) = (&pasted.modifiers[index], self.form.modifiers);
        let is_free =
            |other: &&ModifierSlot| other.name.is_empty() || pasted.modifiers.iter().all(|own| own.name != other.name);
        let namesake = theirs.iter().find(|other| !slot.name.is_empty() && other.name == slot.name);
        namesake.or_else(|| {
            if slot.holds_types() {
                let nth = pasted.modifiers[..index].iter().filter(|slot| slot.holds_types()).count();
                return theirs.iter().filter(|other| other.holds_types()).nth(nth).filter(is_free);
            }
            // `.kind::new` goes with `.kind::old`.
            let family = |slot: &ModifierSlot| slot.values[0].rsplit_once("::").map(|(family, _)| family);
            let is_related = |other: &ModifierSlot| family(slot).is_some() && family(slot) == family(other);
            let shared =
                |other: &&ModifierSlot| 2 * overlap(slot, std::slice::from_ref(other)) + usize::from(is_related(other));
            theirs.iter().filter(is_free).max_by_key(shared).filter(|other| shared(other) > 0)
        })
    }
}
