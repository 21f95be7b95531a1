//! Which forms an opcode and a bag of modifiers can be.

use crate::form::{Codes, Form, Mnemonic, ModifierSlot, Set, pieces};
use crate::tree::{ScalarType, StateSpace, TypeClass};

/// The modifiers that ptxas lets one repeat.
const REPEATABLE: [&str; 9] = [".sat", ".uni", ".sync", ".cc", ".approx", ".relu", ".satfinite", ".NaN", ".shiftamt"];

/// Kinds of modifier that ptxas passes over on an instruction that has no use for them, each with
/// how many of its kind there may be.
#[rustfmt::skip]
const INERT: [(usize, &[&str]); 4] = [
    (1, &[".acc::f16", ".acc::f32"]),
    (1, &[".finite", ".infinite", ".number", ".notanumber", ".normal", ".subnormal"]),
    (2, &[".b8x16", ".b6x16_p32", ".b4x16_p64"]),
    (1, &[
        ".global_address", ".rank", ".box_dim", ".global_dim", ".global_stride", ".element_stride", ".elemtype",
        ".interleave_layout", ".swizzle_mode", ".swizzle_atomicity", ".fill_mode",
    ]),
];

/// More modifiers than any form can hold.
pub(super) const MAX_MODIFIERS: usize = 64;

/// A form that has just the modifiers that were written.
#[derive(Debug)]
pub(super) struct Candidate {
    pub mnemonic: Mnemonic,
    pub path: Box<[u16]>,
}

/// An opcode and its modifiers as they were written.
pub(super) struct Written {
    /// Without white space.
    text: String,
    /// How much of it came before any white space.
    unspaced: usize,
    /// Whether white space stood before a `::`.
    split_scope: bool,
}

impl Written {
    /// `spaced` has one space wherever the source has white space or comments.
    pub fn new(spaced: &[u8]) -> Self {
        let spaced = String::from_utf8_lossy(spaced);
        let unspaced = spaced.replace(" ::", "::").find(' ').unwrap_or(spaced.len());
        Self { text: spaced.replace(' ', ""), unspaced, split_scope: spaced.contains(" ::") }
    }

    pub fn first_word(&self) -> &str {
        pieces(&self.text).next().unwrap_or_default()
    }

    /// The modifiers after `name`, if the text starts with it.
    fn after(&self, name: &str) -> Option<&str> {
        self.text.strip_prefix(name).filter(|rest| rest.is_empty() || rest.starts_with('.'))
    }

    /// The form's opcode, by its place among the form's opcodes, and the modifiers after it.
    pub fn split(&self, form: &'static Form) -> Option<(usize, Vec<&str>)> {
        form.opcodes().iter().enumerate().find_map(|(index, opcode)| {
            let mut modifiers = Vec::new();
            for piece in pieces(self.after(opcode)?) {
                if modifiers.len() > MAX_MODIFIERS {
                    break;
                } else if !(REPEATABLE.contains(&piece) && modifiers.contains(&piece)) {
                    modifiers.push(piece);
                }
            }
            drop_inert(&mut modifiers, form);
            for implied in form.section.implied {
                modifiers.extend((!modifiers.contains(implied)).then_some(implied));
            }
            Some((index, modifiers))
        })
    }

    /// The opcode and the modifiers that ptxas reads as one token with it, if they are not written so.
    pub fn broken_name(&self, mnemonic: Mnemonic) -> Option<String> {
        let attached = mnemonic.modifiers().take_while(|piece| mnemonic.form.section.attached.contains(piece));
        let name: String = std::iter::once(mnemonic.opcode()).chain(attached).collect();
        (self.after(&name).is_none() || self.unspaced < name.len()).then_some(name)
    }

    /// Only the `::` of a name is a token of its own.
    pub fn broken_scope(&self, form: &Form) -> bool {
        self.split_scope
            && !pieces(&self.text).any(|piece| piece.contains("::") && form.section.attached.contains(&piece))
    }

    /// The forms that take it; if there are none, those that take it less a modifier that they ignore.
    pub fn candidates(&self, set: Set) -> Vec<Candidate> {
        let mut candidates = self.candidates_among(set, &|_| true);
        if candidates.is_empty() {
            let mut ignored: Vec<&str> = Vec::new();
            set.walk(Some(self.first_word()), &mut Vec::new(), &mut |form, _| ignored.extend(form.section.ignored));
            let all: Vec<_> = pieces(&self.text).take(MAX_MODIFIERS).collect();
            for (at, piece) in all.iter().enumerate().rev().filter(|(_, piece)| ignored.contains(piece)) {
                let (before, after) = self.text.split_at(all[..at].concat().len());
                let shorter = Self { text: format!("{before}{}", &after[piece.len()..]), ..*self };
                candidates.extend(shorter.candidates_among(set, &|form| form.section.ignored.contains(piece)));
            }
        }
        candidates
    }

    fn candidates_among(&self, set: Set, is_wanted: &dyn Fn(&Form) -> bool) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        set.walk(Some(self.first_word()), &mut Vec::new(), &mut |form, path| {
            let mnemonic = self.mnemonic(form, true).filter(|_| is_wanted(form));
            let whole = mnemonic.filter(|&mnemonic| self.broken_name(mnemonic).is_none() && !self.broken_scope(form));
            candidates.extend(whole.map(|mnemonic| Candidate { mnemonic, path: path.into() }));
        });
        candidates
    }

    /// Puts each modifier in a slot of `form`, keeping the order within classes if `ordered`.
    pub fn mnemonic(&self, form: &'static Form, ordered: bool) -> Option<Mnemonic> {
        let (opcode, modifiers) = self.split(form).filter(|(_, modifiers)| modifiers.len() <= MAX_MODIFIERS)?;
        let mut search = Search { modifiers: &modifiers, taken: Vec::new(), codes: Codes::default(), ordered };
        let skipped = usize::from(form.opcode.is_empty());
        search.codes[0] = (skipped * (opcode + 1)) as u8;
        search.fill(&form.modifiers[skipped..], skipped).then_some(Mnemonic { form, codes: search.codes })
    }
}

fn drop_inert(modifiers: &mut Vec<&str>, form: &Form) {
    let offers = |test: &dyn Fn(&str) -> bool| {
        let siblings = form.section.forms.iter().filter(|other| other.opcode == form.opcode);
        siblings.flat_map(|form| form.modifiers).flat_map(|slot| slot.values).flat_map(|value| pieces(value)).any(test)
    };
    // ptxas also passes over a surplus type: a sizeless one in most arithmetic on floats or packed values, else `.b2`.
    let is_arithmetic = |piece: &str| {
        piece == ".ftz" || ScalarType::from_text(piece.as_bytes()).is_some_and(|ty| ty.class() == TypeClass::Alternate)
    };
    const SIZELESS: &[&str] = &[".pred", ".texref", ".samplerref", ".surfref"];
    let has_surplus = modifiers.iter().any(|piece| SIZELESS.contains(piece))
        && modifiers.iter().any(|piece| !SIZELESS.contains(piece) && ScalarType::from_text(piece.as_bytes()).is_some());
    let surplus: &[_] = if has_surplus && offers(&is_arithmetic) { SIZELESS } else { &[".b2"] };
    for (most, kind) in INERT.into_iter().chain([(1, surplus)]) {
        let count = modifiers.iter().filter(|piece| kind.contains(piece)).count();
        if (1..=most).contains(&count) && !offers(&|piece| kind.contains(&piece)) {
            modifiers.retain(|piece| !kind.contains(piece));
        }
    }
}

/// Modifiers of one class keep their relative order.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Free,
    Type,
    Space,
    Layout,
    Declared(u8),
}

impl Class {
    fn of(slot: &ModifierSlot, piece: &str) -> Self {
        if slot.class != 0 {
            Self::Declared(slot.class)
        } else if ScalarType::from_text(piece.as_bytes()).is_some() || slot.holds_types() {
            Self::Type
        } else if StateSpace::of_modifier(piece).is_some() || slot.holds_spaces() {
            Self::Space
        } else if matches!(piece, ".row" | ".col") {
            Self::Layout
        } else {
            Self::Free
        }
    }
}

struct Search<'a> {
    modifiers: &'a [&'a str],
    /// The modifiers that have a slot, by index.
    taken: Vec<(usize, Class)>,
    codes: Codes,
    ordered: bool,
}

impl Search<'_> {
    fn fill(&mut self, slots: &[ModifierSlot], field: usize) -> bool {
        let Some((slot, later)) = slots.split_first() else { return self.taken.len() == self.modifiers.len() };
        let has_field = !slot.field.is_empty();
        let before = self.taken.len();
        let values = slot.values.iter().copied().zip(1..);
        for (value, code) in values.chain(slot.optional.then_some(("", 0))) {
            if pieces(value).all(|piece| self.take(slot, piece)) && self.fill(later, field + usize::from(has_field)) {
                if has_field {
                    self.codes[field] = code as u8;
                }
                return true;
            }
            self.taken.truncate(before);
        }
        false
    }

    fn take(&mut self, slot: &ModifierSlot, piece: &str) -> bool {
        let is_free = |index| self.taken.iter().all(|&(taken, _)| taken != index);
        let Some(index) = (0..self.modifiers.len()).find(|&index| self.modifiers[index] == piece && is_free(index))
        else {
            return false;
        };
        let class = if self.ordered { Class::of(slot, piece) } else { Class::Free };
        let in_order = class == Class::Free || self.taken.iter().all(|&(taken, other)| other != class || taken < index);
        self.taken.push((index, class));
        in_order
    }
}
