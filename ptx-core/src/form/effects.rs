//! What an instruction does besides reading and writing the registers in its operands.

use super::*;

/// What an instruction does to the flow of control.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flow {
    /// It goes on to the next statement.
    Next,
    /// It goes to its label, or to one of its list of targets.
    Jump,
    /// It calls a function.
    Call,
    /// It returns to the caller.
    Return,
    /// It ends the thread.
    Exit,
}

/// What makes it wrong to delete or to move an instruction, besides the registers in its operands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Effects {
    /// It reads the carry flag, as `addc` does.
    pub reads_carry: bool,
    /// It writes the carry flag, as `add.cc` does.
    pub writes_carry: bool,
    /// It reads memory: at an address, or through a texture, a surface or a descriptor.
    pub loads: bool,
    /// It writes memory, in any of those ways.
    pub stores: bool,
    /// It is volatile or atomic, or it orders or awaits other accesses to memory, as a fence does.
    pub ordered: bool,
    /// Other threads take part in it, or its result depends on which of them run it: `bar`, `shfl`, `mma`.
    pub collective: bool,
    /// It may abort the kernel, or stop it for a debugger, by design. A bad address does not count.
    pub traps: bool,
    /// It reads or changes other state: a clock, a counter, the stack pointer, a cache.
    pub stateful: bool,
    /// Its [`Flow`] is not [`Next`](Flow::Next).
    pub branches: bool,
    /// Its block declares no effects, so all of the above but `branches` are assumed.
    pub unknown: bool,
}

impl Effects {
    /// Whether the instruction must stay even if nothing reads the registers that it writes.
    ///
    /// Writing the carry counts. Reading it does not, nor does a plain load.
    pub fn has_side_effects(self) -> bool {
        let Self { writes_carry, stores, ordered, collective, traps, stateful, branches, .. } = self;
        writes_carry || stores || ordered || collective || traps || stateful || branches
    }

    /// The effects less those on the carry, for a pass that follows the carry as it does a register.
    pub fn without_carry(self) -> Self {
        Self { reads_carry: false, writes_carry: false, ..self }
    }

    fn add(&mut self, effect: Effect) {
        *match effect {
            Effect::ReadsCarry => &mut self.reads_carry,
            Effect::WritesCarry => &mut self.writes_carry,
            Effect::Loads => &mut self.loads,
            Effect::Stores => &mut self.stores,
            Effect::Ordered => &mut self.ordered,
            Effect::Collective => &mut self.collective,
            Effect::Traps => &mut self.traps,
            Effect::Stateful => &mut self.stateful,
        } = true;
    }
}

impl Facts {
    /// The effects of any instruction with these facts, less that of a volatile special register in it.
    pub fn effects(self) -> Effects {
        let form = self.mnemonic.form;
        let mut effects = Effects { branches: form.flow() != Flow::Next, unknown: true, ..Effects::default() };
        for rule in form.all_rules() {
            let Rule::Effects(declared, when) = rule else { continue };
            effects.unknown = false;
            if self.holds(when, None) {
                declared.iter().for_each(|&effect| effects.add(effect));
            }
        }
        if effects.unknown {
            use Effect::*;
            let all = [ReadsCarry, WritesCarry, Loads, Stores, Ordered, Collective, Traps, Stateful];
            all.into_iter().for_each(|effect| effects.add(effect));
        }
        for (loads, stores) in (0..form.operands.len()).filter_map(|index| self.direction(index)) {
            effects.loads |= loads;
            effects.stores |= stores;
        }
        effects
    }
}

impl View<'_> {
    /// What it does besides reading and writing the registers in its operands.
    pub fn effects(&self) -> Effects {
        self.effects_in((self.mnemonic.form.section.release)())
    }

    pub(super) fn effects_in(&self, release: &Release) -> Effects {
        let effects = self.facts().effects();
        Effects { stateful: effects.stateful || self.reads_volatile_register(release), ..effects }
    }

    /// Whether it names a special register whose value can change while the thread runs.
    #[doc(hidden)]
    pub fn reads_volatile_register(&self, release: &Release) -> bool {
        let is_volatile = |name| release.special_register(name).is_some_and(|register| register.volatile);
        let mut found = false;
        self.fields.iter().flatten().for_each(|operand| operand.for_each_name(&mut |name| found |= is_volatile(name)));
        found
    }
}
