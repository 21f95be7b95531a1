//! A set that extends another: its pasted forms take over the rules of their siblings in the other.
//!
//! One macro cannot see another's input, so this happens once at run time. The result is a second descriptor for
//! each pasted form, which the set hands to the parser and the checker in place of the first.

mod inherit;
mod rename;
mod sibling;

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::form::{Condition, Facts, Form, Mnemonic, Rule, Set, View};
use crate::release::Release;

/// The members of an `instruction_set!`.
#[derive(Debug)]
pub struct Union {
    members: &'static [Set],
    release: OnceLock<Release>,
    join: OnceLock<Option<Join>>,
}

/// What the views of the known forms need to read a pasted one.
#[doc(hidden)]
#[derive(Debug)]
pub struct Counterparts {
    /// For each operand slot, what the views find it by.
    pub(crate) keys: Vec<&'static str>,
    /// For each modifier slot, the values that the sibling has in its place.
    pub(crate) values: Vec<&'static [&'static str]>,
}

#[derive(Debug)]
struct Join {
    /// The index of the member that the others extend.
    base: usize,
    /// By the address of the pasted form.
    joined: FxHashMap<usize, &'static Form>,
    /// By the address of the joined form.
    pastes: FxHashMap<usize, Paste>,
}

#[derive(Debug)]
struct Paste {
    /// The forms of the base that were made from the same Syntax line.
    twins: Vec<&'static Form>,
    /// The rules that the user wrote.
    rules: Vec<&'static Rule>,
}

/// Where a pasted form stands in the order in which forms are tried.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Precedence {
    /// One of its own rules is about the instruction.
    BeforeBase,
    AfterBase,
    /// The base has its line and these values, so the base alone says whether they are valid.
    Never,
}

fn address(form: &Form) -> usize {
    std::ptr::from_ref(form).addr()
}

impl Union {
    #[doc(hidden)]
    pub const fn new(members: &'static [Set]) -> Self {
        Self { members, release: OnceLock::new(), join: OnceLock::new() }
    }

    /// Its blocks, releases and sets.
    pub fn members(&self) -> &'static [Set] {
        self.members
    }

    pub(crate) fn release(&'static self) -> &'static Release {
        self.release.get_or_init(|| Release::union(self.members))
    }

    fn join(&'static self) -> Option<&'static Join> {
        self.join.get_or_init(|| Join::new(self)).as_ref()
    }

    /// The index of the set that the other members extend, if any.
    pub(crate) fn base(&'static self) -> Option<usize> {
        Some(self.join()?.base)
    }

    pub(crate) fn joined(&'static self, form: &'static Form) -> &'static Form {
        self.join().and_then(|join| join.joined.get(&address(form))).map_or(form, |joined| joined)
    }

    /// A member's view of an instruction, as the whole set sees it.
    #[doc(hidden)]
    pub fn view<'a>(&'static self, mut view: View<'a>) -> View<'a> {
        view.mnemonic.form = self.joined(view.mnemonic.form);
        view
    }

    pub(crate) fn precedence(&'static self, mnemonic: Mnemonic) -> Precedence {
        let Some(paste) = self.join().and_then(|join| join.pastes.get(&address(mnemonic.form))) else {
            return Precedence::BeforeBase;
        };
        let facts = Facts { mnemonic, presence: u16::MAX };
        let applies = |when: &Condition| when.is_about_header() || facts.holds(when, None);
        if paste.rules.iter().any(|rule| applies(rule.condition())) {
            Precedence::BeforeBase
        } else if paste.twins.iter().any(|twin| sibling::has_values(twin, mnemonic)) {
            Precedence::Never
        } else {
            Precedence::AfterBase
        }
    }
}

impl Join {
    fn new(union: &'static Union) -> Option<Self> {
        let sets = union.members.iter().enumerate().filter(|(_, member)| matches!(member, Set::Union(_)));
        let (base, known) = sets.map(|(index, set)| (index, set.forms())).max_by_key(|(_, forms)| forms.len())?;
        let mut join = Self { base, joined: FxHashMap::default(), pastes: FxHashMap::default() };
        let others = union.members.iter().enumerate().filter(|&(index, _)| index != base);
        for pasted in others.flat_map(|(_, member)| member.forms()) {
            if known.iter().any(|form| address(form) == address(pasted)) {
                continue;
            }
            let twins = Vec::from_iter(known.iter().copied().filter(|form| sibling::has_line(form, pasted)));
            let sibling = sibling::closest(pasted, if twins.is_empty() { &known } else { &twins });
            let joined = inherit::joined(pasted, sibling, union.release());
            join.joined.insert(address(pasted), joined);
            join.pastes.insert(address(joined), Paste { twins, rules: pasted.written_rules().collect() });
        }
        Some(join)
    }
}
