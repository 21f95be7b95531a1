//! Builds an instruction whose form was found earlier, as `ptx!` finds it at compile time.

use std::cell::Cell;

use rustc_hash::FxHashMap;

use crate::form::{AddressSuffix, Codes, MAX_OPERANDS, Mnemonic, OperandRef, Parts, Plan, Values};
use crate::tree::{Operand, Statement};
use crate::{InstructionSet, Span, Spanned};

/// Beyond this many uses, an assembler starts afresh.
const CAPACITY: usize = 1 << 16;

thread_local! {
    static SPARE: Cell<Option<Box<Assembler>>> = const { Cell::new(None) };
}

/// The variants that lead to the form of `mnemonic` in the set `I`, and the values of its modifiers.
pub fn locate<I: InstructionSet>(mnemonic: Mnemonic) -> (Vec<u16>, Codes) {
    let mut found = Vec::new();
    I::SET.walk(mnemonic.opcode().split('.').next(), &mut Vec::new(), &mut |form, path| {
        if std::ptr::eq(form, mnemonic.form) {
            found = path.to_vec();
        }
    });
    (found, mnemonic.codes)
}

/// Takes the operands of an instruction field by field, and then builds it.
pub struct Assembler {
    plan: Plan,
    values: Values,
    /// A bit for each field that is an address.
    addresses: u16,
    /// The uses that were found valid, by the address of the quoted text and a hash of what was inserted.
    known: FxHashMap<(usize, u64), Vec<Use>>,
}

struct Use {
    modifiers: Vec<&'static str>,
    plan: Plan,
}

impl Assembler {
    /// Lends `work` the thread's assembler.
    #[inline]
    pub fn with<T>(work: impl FnOnce(&mut Self) -> T) -> T {
        let mut assembler = SPARE.try_with(Cell::take).ok().flatten().unwrap_or_else(Self::new);
        let result = work(&mut assembler);
        // A thread that is ending has no more use for it.
        let _ = SPARE.try_with(|spare| spare.set(Some(assembler)));
        result
    }

    #[cold]
    fn new() -> Box<Self> {
        let plan = Plan { path: Box::default(), codes: Codes::default(), sources: [Plan::ABSENT; MAX_OPERANDS] };
        Box::new(Self { plan, values: Values::default(), addresses: 0, known: FxHashMap::default() })
    }

    /// Starts an instruction, from what [`locate`] gave.
    #[inline]
    pub fn start(&mut self, path: impl ExactSizeIterator<Item = u16>, codes: Codes) {
        if self.plan.path.len() == path.len() {
            self.plan.path.iter_mut().zip(path).for_each(|(old, new)| *old = new);
        } else {
            self.plan.path = path.collect();
        }
        (self.plan.codes, self.plan.sources, self.addresses) = (codes, [Plan::ABSENT; MAX_OPERANDS], 0);
    }

    /// The place for a field: its operand, the base of its address, or its list as a vector.
    #[inline(always)]
    pub fn field(&mut self, field: u8) -> &mut Operand {
        self.plan.sources[usize::from(field)] = field;
        &mut self.values.operands[usize::from(field)]
    }

    /// Makes an address of a field.
    #[inline(always)]
    pub fn suffix(&mut self, field: u8, offset: i64, shows_zero: bool, unified: bool) {
        self.values.suffixes[usize::from(field)] = AddressSuffix { offset, shows_zero, unified };
        self.addresses |= 1 << field;
    }

    /// Adds the instruction to `out`.
    #[inline]
    pub fn finish<I: InstructionSet>(&mut self, out: &mut Vec<Spanned<Statement<I>>>) {
        push(Parts { plan: &self.plan, values: &mut self.values }, out);
    }

    /// Adds the instruction to `out`, if a use with this key and these modifiers is remembered.
    #[inline]
    pub fn finish_known<I: InstructionSet>(
        &mut self,
        key: (usize, u64),
        modifiers: impl Iterator<Item = &'static str> + Clone,
        out: &mut Vec<Spanned<Statement<I>>>,
    ) -> bool {
        let mut uses = self.known.get(&key).into_iter().flatten();
        let known = uses.find(|known| known.modifiers.iter().copied().eq(modifiers.clone()));
        known.map(|Use { plan, .. }| push(Parts { plan, values: &mut self.values }, out)).is_some()
    }

    /// Notes that the operands and these modifiers make `instruction`, which is valid.
    pub fn remember<I: InstructionSet>(&mut self, key: (usize, u64), modifiers: Vec<&'static str>, instruction: &I) {
        let plan = if modifiers.is_empty() { Some(self.plan.clone()) } else { self.plan_for(instruction) };
        if self.known.len() == CAPACITY {
            self.known.clear();
        }
        self.known.entry(key).or_default().extend(plan.map(|plan| Use { modifiers, plan }));
    }

    /// The plan that makes `instruction` of the operands, if there is one. It uses them up.
    fn plan_for<I: InstructionSet>(&mut self, instruction: &I) -> Option<Plan> {
        let view = instruction.view();
        let (path, codes) = locate::<I>(view.mnemonic());
        let mut given = self.plan.sources.into_iter().filter(|&source| source != Plan::ABSENT);
        let mut sources = [Plan::ABSENT; MAX_OPERANDS];
        for (source, field) in sources.iter_mut().zip(view.fields()).filter(|(_, field)| field.is_some()) {
            let is_address = matches!(field, Some(OperandRef::Address(_)));
            *source = given.next().filter(|source| (self.addresses >> source & 1 == 1) == is_address)?;
        }
        let plan = Plan { path: path.into(), codes, sources };
        let built: I = Parts { plan: &plan, values: &mut self.values }.build();
        (given.next().is_none() && built == *instruction).then_some(plan)
    }
}

#[inline(always)]
fn push<I: InstructionSet>(parts: Parts<'_>, out: &mut Vec<Spanned<Statement<I>>>) {
    parts.place(&mut out.push_mut(Spanned { node: Statement::VACANT, span: Span::default() }).node);
}
