//! Which forms an opcode and a bag of modifiers can be.

use crate::form::{Codes, Form, Mnemonic, ModifierSlot, Set, Surplus, pieces};
use crate::tree::{ScalarType, StateSpace};

/// More modifiers than any form can hold.
pub(super) const MAX_MODIFIERS: usize = 64;

/// A form that has just the modifiers that were written.
#[derive(Debug)]
pub(super) struct Candidate {
    pub mnemonic: Mnemonic,
    pub path: Box<[u16]>,
    /// Only if no candidate of a lower rank fits is this one tried.
    pub rank: u8,
}

/// What `text` is in each form of `set` that takes all of it.
pub(crate) fn mnemonics(set: Set, text: &str) -> Vec<Mnemonic> {
    Written::new(text.as_bytes()).candidates(set).into_iter().map(|candidate| candidate.mnemonic).collect()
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
        let is_repeatable =
            |piece| form.section.ignored.iter().any(|(list, when)| *when == Surplus::Repeated && list.contains(&piece));
        form.opcodes().iter().enumerate().find_map(|(index, opcode)| {
            let mut modifiers = Vec::new();
            for piece in pieces(self.after(opcode)?) {
                if modifiers.len() > MAX_MODIFIERS {
                    break;
                } else if !(modifiers.contains(&piece) && is_repeatable(piece)) {
                    modifiers.push(piece);
                }
            }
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
            let all: Vec<_> = pieces(&self.text).take(MAX_MODIFIERS).collect();
            for (at, piece) in all.iter().enumerate().skip(1).rev() {
                let (before, after) = self.text.split_at(all[..at].concat().len());
                let shorter = Self { text: format!("{before}{}", &after[piece.len()..]), ..*self };
                let found = shorter.candidates_among(set, &|form| ignores(form, piece, &all[at + 1..]));
                candidates.extend(found.into_iter().filter(|found| self.broken_name(found.mnemonic).is_none()));
            }
        }
        candidates
    }

    fn candidates_among(&self, set: Set, is_wanted: &dyn Fn(&Form) -> bool) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        set.walk(Some(self.first_word()), &mut Vec::new(), &mut |form, path| {
            let mnemonic = is_wanted(form).then(|| self.mnemonic(form, true)).flatten();
            let whole = mnemonic.filter(|&mnemonic| self.broken_name(mnemonic).is_none() && !self.broken_scope(form));
            candidates.extend(whole.map(|mnemonic| Candidate { mnemonic, path: path.into(), rank: 0 }));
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

/// Whether `form` passes over a surplus modifier that has `later` ones after it.
fn ignores(form: &Form, modifier: &str, later: &[&str]) -> bool {
    let siblings = || form.section.forms.iter().filter(|other| other.opcode == form.opcode);
    let offered =
        || siblings().flat_map(|form| form.modifiers).flat_map(|slot| slot.values).flat_map(|value| pieces(value));
    form.section.ignored.iter().filter(|(list, _)| list.contains(&modifier)).any(|(list, when)| match when {
        Surplus::Any => true,
        Surplus::Foreign => !offered().any(|piece| list.contains(&piece)),
        Surplus::Last => later.iter().all(|piece| ScalarType::from_text(piece.as_bytes()).is_none()),
        Surplus::Repeated => false,
    })
}

/// Modifiers of one class keep their relative order.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Free,
    Type,
    Space,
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
