//! Which form some operands fit, and which of its fields each one goes to.

use super::mnemonic::Candidate;
use crate::form::{Facts, Form, Joint, MAX_OPERANDS, OperandSlot, Parts, Plan, Property, Rule, Shape, Trait, Values};

/// As much about an operand as the choice of a form depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Plain,
    Vector,
    Sink,
    Selection,
    Element,
    Address,
    Unified,
    List,
}

impl Kind {
    pub fn fits(self, shape: Shape) -> bool {
        match shape {
            Shape::Address { unified } => {
                matches!(self, Self::Address | Self::Element) || (unified && self == Self::Unified)
            }
            Shape::List => self == Self::List,
            Shape::Sink => self == Self::Sink,
            Shape::Part { required: true, .. } => self == Self::Selection,
            _ => !matches!(self, Self::Address | Self::Unified | Self::List),
        }
    }
}

/// The kinds and joints of an instruction's operands, a byte each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Signature(u128);

impl Signature {
    /// A signature that no instruction has.
    pub const NONE: Self = Self(1);

    #[inline(always)]
    pub fn byte(kind: Kind, joint: Joint) -> u8 {
        0x80 | (joint as u8) << 4 | kind as u8
    }

    /// The last operand's byte is the lowest.
    #[inline(always)]
    pub fn of_bytes(bytes: u64) -> Self {
        Self(bytes.into())
    }

    #[inline(always)]
    pub fn last_bytes(self) -> u64 {
        self.0 as u64
    }

    pub fn push(&mut self, kind: Kind, joint: Joint) {
        self.0 = self.0 << 8 | u128::from(Self::byte(kind, joint));
    }

    pub fn operands(self) -> Vec<(Kind, Joint)> {
        use Kind::*;
        const KINDS: [Kind; 8] = [Plain, Vector, Sink, Selection, Element, Address, Unified, List];
        const JOINTS: [Joint; 3] = [Joint::Comma, Joint::Pipe, Joint::Inside];
        let bytes = self.0.to_be_bytes().into_iter().filter(|&byte| byte != 0).map(usize::from);
        bytes.map(|byte| (KINDS[byte & 7], JOINTS[byte >> 4 & 3])).collect()
    }
}

/// A plan, and the operands that it is good for.
#[derive(Debug)]
pub(super) struct Fit {
    pub signature: Signature,
    /// The operands that must have a given value, by index.
    pub literals: Box<[(usize, i64)]>,
    /// The addresses that have no brackets, and so no suffix of their own, by index.
    pub bare: Box<[usize]>,
    pub plan: Plan,
}

impl Fit {
    #[inline(always)]
    pub fn takes(&self, signature: Signature, values: &Values) -> bool {
        self.signature == signature && self.literals.iter().all(|&(index, value)| has_value(values, index, value))
    }

    /// What the instruction with these operands is built from.
    #[inline(always)]
    pub fn parts<'a>(&'a self, values: &'a mut Values) -> Parts<'a> {
        self.bare.iter().for_each(|&index| values.read_as_address(index));
        Parts { plan: &self.plan, values }
    }
}

pub(super) fn has_value(values: &Values, index: usize, value: i64) -> bool {
    values.operands[index].value().and_then(|number| number.as_integer()) == Some(value)
}

/// The fit of the lowest rank. The flag tells whether it is the best for all operands that it takes, which it may
/// not be if another form wanted a literal.
pub(super) fn find_fit(candidates: &[Candidate], signature: Signature, values: &Values) -> Option<(Fit, bool)> {
    let mut wants_literal = false;
    candidates.chunk_by(|a, b| a.rank == b.rank).find_map(|rank| {
        let found = best_fit(rank, signature, values).or_else(|| fit_without_sink(rank, signature, values));
        let found = found.map(|(fit, general)| (fit, general && !wants_literal));
        let mut slots = rank.iter().flat_map(|candidate| candidate.mnemonic.form.operands);
        wants_literal |= slots.any(|slot| matches!(slot.shape, Shape::Literal(_)));
        found
    })
}

/// The first of the fits that go against the fewest hints.
fn best_fit(candidates: &[Candidate], signature: Signature, values: &Values) -> Option<(Fit, bool)> {
    let operands = signature.operands();
    let mut best: Option<(usize, Fit)> = None;
    let mut general = true;
    for candidate in candidates {
        placements(candidate.mnemonic.form, &operands, &mut |presence| {
            let penalty = penalty(Facts { mnemonic: candidate.mnemonic, presence }, &operands);
            if best.as_ref().is_none_or(|(least, _)| penalty < *least) {
                let fit = fit_of(candidate, presence, signature);
                if fit.takes(signature, values) {
                    best = Some((penalty, fit));
                } else {
                    general = false;
                }
            }
        });
        if matches!(best, Some((0, _))) {
            break;
        }
    }
    best.map(|(_, fit)| (fit, general))
}

/// ptxas reads a first operand `d|_` as `d`, so it fits a form that has no second result.
fn fit_without_sink(candidates: &[Candidate], signature: Signature, values: &Values) -> Option<(Fit, bool)> {
    let operands = signature.operands();
    let [(Kind::Plain, _), (Kind::Sink, Joint::Pipe), rest @ ..] = &operands[..] else { return None };
    values.operands[0].as_name().filter(|_| rest.first().is_none_or(|&(_, joint)| joint == Joint::Comma))?;
    let (mut shorter, mut moved) = (Signature::default(), Values::default());
    operands[..1].iter().chain(rest).for_each(|&(kind, joint)| shorter.push(kind, joint));
    moved.operands.clone_from(&values.operands);
    moved.operands[1..].rotate_left(1);
    let (mut fit, _) = best_fit(candidates, shorter, &moved)?;
    let sources = fit.plan.sources.iter_mut().filter(|source| **source != Plan::ABSENT);
    sources.for_each(|source| *source += u8::from(*source > 0));
    fit.bare.iter_mut().for_each(|index| *index += usize::from(*index > 0));
    Some((fit, false))
}

/// Calls `found` with each choice of slots that the operands fill. Early slots are filled first.
pub(super) fn placements(form: &Form, operands: &[(Kind, Joint)], found: &mut dyn FnMut(u16)) {
    fn place(form: &Form, at: usize, rest: &[(Kind, Joint)], presence: u16, found: &mut dyn FnMut(u16)) {
        let slots = form.operands;
        let Some(slot) = slots.get(at) else {
            if rest.is_empty() {
                found(presence);
            }
            return;
        };
        let decided = match slots[..at].iter().position(|earlier| earlier.group == slot.group) {
            _ if slot.group == 0 => Some(true),
            earlier => earlier.map(|index| presence >> index & 1 == 1),
        };
        if let [(kind, joint), rest @ ..] = rest
            && decided != Some(false)
            && (kind.fits(slot.shape) || (*kind == Kind::Plain && may_be_bare(form, slot)))
            && *joint == slot.joint
        {
            place(form, at + 1, rest, presence | 1 << at, found);
        }
        if decided != Some(true) {
            place(form, at + 1, rest, presence, found);
        }
    }
    place(form, 0, operands, 0, found);
}

fn may_be_bare(form: &Form, slot: &OperandSlot) -> bool {
    let is_bare = |property: &Property| matches!(property, Property::Is(Trait::Bare));
    form.all_rules().any(|rule| matches!(rule, Rule::Operands(names, properties, _) if names.contains(&slot.name) && properties.iter().any(is_bare)))
}

/// Each slot with the index of the operand in it.
pub(super) fn filled(slots: &[OperandSlot], presence: u16) -> impl Iterator<Item = (&OperandSlot, Option<usize>)> {
    slots.iter().enumerate().map(move |(at, slot)| {
        (slot, (presence >> at & 1 == 1).then(|| (presence & ((1 << at) - 1)).count_ones() as usize))
    })
}

fn fit_of(candidate: &Candidate, presence: u16, signature: Signature) -> Fit {
    let slots = || filled(candidate.mnemonic.form.operands, presence);
    let mut sources = [Plan::ABSENT; MAX_OPERANDS];
    for (source, (_, index)) in sources.iter_mut().zip(slots().filter(|(slot, _)| !slot.field.is_empty())) {
        *source = index.map_or(Plan::ABSENT, |index| index as u8);
    }
    let literals = slots().filter_map(|(slot, index)| match slot.shape {
        Shape::Literal(value) => Some((index?, value)),
        _ => None,
    });
    let plan = Plan { path: candidate.path.clone(), codes: candidate.mnemonic.codes, sources };
    let operands = signature.operands();
    let addresses = slots().filter(|(slot, _)| matches!(slot.shape, Shape::Address { .. }));
    let bare = addresses.filter_map(|(_, index)| index).filter(|&index| operands[index].0 == Kind::Plain);
    Fit { signature, literals: literals.collect(), bare: bare.collect(), plan }
}

/// How many hints a placement goes against.
fn penalty(facts: Facts, operands: &[(Kind, Joint)]) -> usize {
    let per_slot = filled(facts.mnemonic.form.operands, facts.presence).map(|(slot, index)| {
        let braced = index.map(|index| operands[index].0 == Kind::Vector);
        let (mut wants_braces, mut wants_presence) = (None, None);
        for property in facts.properties(slot, None) {
            match property {
                Property::Is(Trait::Braced) => wants_braces = Some(true),
                Property::Is(Trait::Unbraced) => wants_braces = Some(false),
                Property::IsNot(Trait::Braced | Trait::Unbraced) => wants_braces = None,
                Property::With(condition) => wants_presence = Some(facts.holds(condition, None)),
                _ => {}
            }
        }
        usize::from(braced.zip(wants_braces).is_some_and(|(is, wanted)| is != wanted))
            + 2 * usize::from(wants_presence.is_some_and(|wanted| wanted != index.is_some()))
    });
    per_slot.sum()
}
