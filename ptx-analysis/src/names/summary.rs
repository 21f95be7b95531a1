//! What the descriptors say of an instruction. Reading them is slow, so each thread does it once for each mnemonic.

use std::cell::RefCell;

use ptx_core::form::{Facts, Flow, Role, View};
use rustc_hash::FxHashMap;

/// What an instruction does with its operands, the carry flag and the flow of control.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Summary {
    /// A bit for each operand field whose registers it reads.
    pub reads: u16,
    pub writes: u16,
    pub reads_carry: bool,
    pub writes_carry: bool,
    /// Whether its block was pasted without annotations, so that all of this is only assumed.
    pub is_assumed: bool,
    pub is_guarded: bool,
    pub flow: Flow,
}

thread_local! {
    static SUMMARIES: RefCell<FxHashMap<Facts, Summary>> = RefCell::default();
}

impl Summary {
    #[inline]
    pub fn of(view: &View<'_>) -> Self {
        let facts = view.facts();
        SUMMARIES.with_borrow_mut(|summaries| *summaries.entry(facts).or_insert_with(|| Self::new(facts)))
    }

    #[cold]
    fn new(facts: Facts) -> Self {
        let (form, effects) = (facts.mnemonic.form(), facts.effects());
        let fields = |test: fn(Role) -> bool| {
            let slots = form.operands.iter().enumerate().filter(|(_, slot)| !slot.field.is_empty());
            slots.enumerate().fold(0, |bits, (field, (slot, _))| bits | u16::from(test(facts.role(slot))) << field)
        };
        Self {
            reads: fields(Role::reads),
            writes: fields(Role::writes),
            reads_carry: effects.reads_carry,
            writes_carry: effects.writes_carry,
            is_assumed: effects.unknown,
            is_guarded: false,
            flow: form.flow(),
        }
    }
}
