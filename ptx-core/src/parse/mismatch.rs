//! The words for an instruction that fits no form.

use std::cmp::Reverse;

use super::fit::{Kind, Signature, filled, has_value, placements};
use super::mnemonic::{Candidate, MAX_MODIFIERS, Written};
use crate::diagnostic::{closest, code, one_of, quoted};
use crate::form::{Form, Joint, ModifierSlot, OperandSlot, Set, Shape, Values, pieces};
use crate::{Diagnostic, Span};

/// Why no form has the mnemonic `text`, which stands at `span`.
pub(super) fn of_mnemonic(set: Set, text: &[u8], source: &[u8], span: Span) -> Diagnostic {
    let written = Written::new(text);
    let mut attempts = Vec::new();
    set.walk(Some(written.first_word()), &mut Vec::new(), &mut |form, _| attempts.extend(Attempt::new(form, &written)));
    let best =
        attempts.iter().min_by_key(|attempt| (attempt.distance(), Reverse(attempt.opcode.len()), attempt.foreign()));
    let Some(best) = best else { return unknown_opcode(set, text, span) };
    let opcode = quoted(best.opcode);
    let at = |modifier: &str| locate(modifier, source, span);

    if best.modifiers.len() > MAX_MODIFIERS {
        return Diagnostic::new(span, format!("{opcode} has more than {MAX_MODIFIERS} modifiers"))
            .with_code(code::INVALID_MODIFIER);
    }
    let is_known = |modifier| attempts.iter().any(|attempt| attempt.vocabulary().any(|known| known == modifier));
    if let Some(&unknown) = best.extra.iter().find(|&&modifier| !is_known(modifier)) {
        let error = Diagnostic::new(at(unknown), format!("{opcode} has no modifier {}", quoted(unknown)))
            .with_code(code::INVALID_MODIFIER);
        let missing = best.missing.iter().flat_map(|slot| slot.values.iter().copied());
        let guess = closest(unknown, missing.chain(attempts.iter().flat_map(Attempt::vocabulary)));
        let error = error.with_help(closest_form(best.form)).with_optional_suggestion(guess);
        return Diagnostic { fix: error.fix.clone().filter(|_| error.span.range().len() == unknown.len()), ..error };
    }
    let error = match (best.extra.first(), best.missing.first()) {
        (Some(&extra), Some(slot)) => Diagnostic::new(
            at(extra),
            format!("{opcode} cannot have {} here, and lacks {}", quoted(extra), wanted(slot)),
        ),
        (Some(&extra), None) if best.modifiers.iter().filter(|&&modifier| modifier == extra).count() > 1 => {
            Diagnostic::new(at(extra), format!("the modifier {} is repeated", quoted(extra)))
        }
        (Some(&extra), None) => Diagnostic::new(
            at(extra),
            format!("{opcode} cannot have {} together with its other modifiers", quoted(extra)),
        ),
        (None, Some(slot)) => Diagnostic::new(span, format!("{opcode} lacks {}", wanted(slot))),
        (None, None) => Diagnostic::new(span, misplaced(&written, best)),
    };
    error.with_code(code::INVALID_MODIFIER).with_help(closest_form(best.form))
}

/// What is wrong when all of a form's modifiers are there and no others.
fn misplaced(written: &Written, attempt: &Attempt<'_>) -> String {
    let Some(mnemonic) = written.mnemonic(attempt.form, false) else {
        return format!("no form of {} has these modifiers together", quoted(attempt.opcode));
    };
    match written.broken_name(mnemonic) {
        Some(name) => format!("`{name}` is one name: write it first, in this order and without spaces"),
        None if written.broken_scope(attempt.form) => "a modifier cannot have white space before its `::`".into(),
        None => format!("the modifiers are out of order: write `{mnemonic}`"),
    }
}

fn unknown_opcode(set: Set, text: &[u8], span: Span) -> Diagnostic {
    let text = String::from_utf8_lossy(text).replace(' ', "");
    let words = |count| pieces(&text).take(count).collect::<String>();
    let sections = set.sections();
    let first_words = || sections.iter().flat_map(|section| section.words.iter().copied());
    let first = words(1);
    let (unknown, guess) = if first_words().any(|word| word == first) {
        let mut opcodes = Vec::new();
        set.walk(Some(&first), &mut Vec::new(), &mut |form, _| opcodes.extend(form.opcodes()));
        let guess = (2..=5).rev().find_map(|count| closest(&words(count), opcodes.iter().copied()));
        (words(guess.map_or(2, |guess| pieces(guess).count())), guess)
    } else {
        (first.clone(), closest(&first, first_words()))
    };
    let span = Span { end: span.end.min(span.start + unknown.len() as u32), ..span };
    let error =
        Diagnostic::new(span, format!("unknown instruction {}", quoted(unknown))).with_code(code::UNKNOWN_INSTRUCTION);
    error.with_optional_suggestion(guess)
}

/// The last place of `modifier` inside `span`.
fn locate(modifier: &str, source: &[u8], span: Span) -> Span {
    let (text, start) = (&source[span.range()], span.start as usize);
    let ends = |at: &usize| text.get(at + modifier.len()).is_none_or(|byte| !byte.is_ascii_alphanumeric());
    let found = memchr::memmem::rfind_iter(text, modifier).find(ends);
    found.map_or(span, |at| Span::new(start + at, start + at + modifier.len()))
}

fn wanted(slot: &ModifierSlot) -> String {
    match slot.values {
        [only] => format!("the modifier `{only}`"),
        values => format!("a `{}` modifier ({})", slot.name, one_of(values)),
    }
}

fn closest_form(form: &Form) -> String {
    format!("the closest form is `{}`", form.syntax.lines().next().unwrap_or_default())
}

/// How near some modifiers come to a form, whatever their order.
struct Attempt<'a> {
    form: &'static Form,
    opcode: &'static str,
    modifiers: Vec<&'a str>,
    extra: Vec<&'a str>,
    missing: Vec<&'static ModifierSlot>,
}

impl<'a> Attempt<'a> {
    fn new(form: &'static Form, written: &'a Written) -> Option<Self> {
        let (opcode, modifiers) = written.split(form)?;
        let (mut extra, mut missing) = (modifiers.clone(), Vec::new());
        let mut slots: Vec<_> = form.modifiers[usize::from(form.opcode.is_empty())..].iter().collect();
        slots.sort_by_key(|slot| (slot.optional, slot.values.len() > 1));
        for slot in slots {
            let present = slot.values.iter().filter(|value| pieces(value).all(|piece| extra.contains(&piece)));
            let place = |value| extra.iter().position(|&modifier| Some(modifier) == pieces(value).next());
            let Some(value) = present.min_by_key(|value| (place(value), Reverse(value.len()))) else {
                missing.extend((!slot.optional).then_some(slot));
                continue;
            };
            for piece in pieces(value) {
                if let Some(index) = extra.iter().position(|&modifier| modifier == piece) {
                    extra.remove(index);
                }
            }
        }
        Some(Self { form, opcode: form.opcodes()[opcode], modifiers, extra, missing })
    }

    /// A wrong word is a likelier mistake than one too many and another too few.
    fn distance(&self) -> usize {
        let (extra, missing) = (self.extra.len(), self.missing.len());
        3 * extra.max(missing) + extra.min(missing) + usize::from(extra > 0)
    }

    /// How many of the extra modifiers have no place at all in the form. One that has is the likelier slip.
    fn foreign(&self) -> usize {
        self.extra.iter().filter(|&&modifier| self.vocabulary().all(|known| known != modifier)).count()
    }

    fn vocabulary(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.form.modifiers.iter().flat_map(|slot| slot.values).flat_map(|value| pieces(value))
    }
}

/// Why operands fit none of the forms that have the right modifiers.
pub(super) fn of_operands(candidates: &[Candidate], signature: Signature, values: &Values, span: Span) -> Diagnostic {
    let operands = signature.operands();
    let mnemonics = candidates.iter().map(|candidate| candidate.mnemonic);
    let faults = mnemonics.map(|mnemonic| (mnemonic, fault(mnemonic.form, &operands, values)));
    let (mnemonic, (_, fault)) = faults.min_by_key(|(_, (rank, _))| *rank).expect("an entry has candidates");
    Diagnostic::new(span, format!("`{mnemonic}` {fault}"))
        .with_code(code::WRONG_OPERANDS)
        .with_help(closest_form(mnemonic.form))
}

/// How far the operands are from the slots, and in what way.
fn fault(form: &Form, operands: &[(Kind, Joint)], values: &Values) -> (usize, String) {
    let slots = form.operands;
    let mut wrong_literal = None;
    placements(form, operands, &mut |presence| {
        wrong_literal = filled(slots, presence).find_map(|(slot, index)| match (slot.shape, index?) {
            (Shape::Literal(value), index) if !has_value(values, index, value) => Some((index, value)),
            _ => None,
        });
    });
    if let Some((index, value)) = wrong_literal {
        return (0, format!("needs the constant {value} as operand {}", index + 1));
    }
    let plural = |count| if count == 1 { "" } else { "s" };
    let mut slots = slots.iter().peekable();
    for (index, &(kind, joint)) in operands.iter().enumerate() {
        let fits = |slot: &OperandSlot| kind.fits(slot.shape) && slot.joint == joint;
        let (left, required) = (operands.len() - index, slots.clone().filter(|slot| slot.group == 0).count());
        while slots.next_if(|slot| slot.group != 0 && (!fits(slot) || left <= required)).is_some() {}
        match slots.next() {
            Some(slot) if fits(slot) => {}
            _ if joint == Joint::Pipe => return (left, "cannot have an operand after `|` here".into()),
            Some(slot) => return (left, format!("needs {} as operand {}", describe(slot, joint), index + 1)),
            None => return (left, format!("has {left} operand{} too many", plural(left))),
        }
    }
    let missing: Vec<_> = slots.filter(|slot| slot.group == 0).map(|slot| format!("`{}`", slot.name)).collect();
    match missing.len() {
        0 => (1, "lacks an operand that belongs with another".into()),
        count => (count, format!("lacks the operand{} {}", plural(count), missing.join(", "))),
    }
}

fn describe(slot: &OperandSlot, found: Joint) -> String {
    let name = slot.name;
    match (slot.joint, slot.shape) {
        (Joint::Pipe, _) => format!("`|{name}`"),
        (Joint::Inside, _) if found != Joint::Inside => format!("`{name}` inside the brackets"),
        (Joint::Comma, _) if found == Joint::Inside => format!("`{name}`, outside the brackets,"),
        (_, Shape::Address { .. }) => format!("an address in brackets, `[{name}]`,"),
        (_, Shape::List) => format!("a list in parentheses, `({name})`,"),
        (_, Shape::Sink) => "`_`".into(),
        (_, Shape::Part { required: true, .. }) => format!("`{name}` with a selector"),
        _ => format!("a value without brackets, `{name}`,"),
    }
}
