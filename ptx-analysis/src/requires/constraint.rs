//! What the statements of a module ask of its header.

use ptx_core::form::{Condition, Facts, Platform, Rule};
use ptx_core::internal::quoted;
use ptx_core::{InstructionSet, Module, Span};
use rustc_hash::FxHashSet;

use super::Demand;
use crate::check::{Need, check_with_demands};

pub(super) struct Constraints<'a> {
    /// In the order of the text.
    pub list: Vec<Constraint<'a>>,
    /// What the module's own header says.
    pub header: Platform<'a>,
}

pub(super) struct Constraint<'a> {
    item: usize,
    span: Span,
    test: Test<'a>,
}

enum Test<'a> {
    /// A `needs(when => then)` rule of an instruction.
    Rule {
        facts: Facts,
        when: &'static Condition,
        then: &'static Condition,
        text: &'a dyn ToString,
    },
    Feature(Need, String),
}

impl<'a> Constraints<'a> {
    pub fn of<I: InstructionSet>(module: &'a Module<I>) -> Self {
        let (mut seen, mut list) = (FxHashSet::default(), Vec::new());
        let (report, header) = check_with_demands(module, |item, instruction, view| {
            if seen.insert(view.facts()) {
                let tests = header_rules(view.facts(), instruction.node);
                list.extend(tests.map(|test| Constraint { item, span: instruction.span, test }));
            }
        });
        let mut needs: Vec<_> = report.demands.into_iter().flatten().collect();
        needs.sort_by(|(_, one), (_, other)| one.cmp(other));
        let feature = |(need, (item, span, text))| Constraint { item, span, test: Test::Feature(need, text) };
        list.extend(needs.into_iter().map(feature));
        list.sort_by_key(|constraint| (constraint.item, constraint.span.start));
        Self { list, header }
    }
}

/// The rules of an instruction that some header could break.
fn header_rules(facts: Facts, text: &dyn ToString) -> impl Iterator<Item = Test<'_>> {
    facts.mnemonic.form().all_rules().filter_map(move |rule| match rule {
        Rule::Needs(when, then) if when.is_about_header() => Some(Test::Rule { facts, when, then, text }),
        Rule::Needs(when, then) if then.is_about_header() && facts.holds(when, None) => {
            Some(Test::Rule { facts, when: &Condition::Always, then, text })
        }
        _ => None,
    })
}

impl Constraint<'_> {
    pub fn allows(&self, platform: &Platform<'_>) -> bool {
        match self.test {
            Test::Rule { facts, when, then, .. } => {
                facts.holds(then, Some(platform)) || !facts.holds(when, Some(platform))
            }
            Test::Feature(need, _) => need.is_met(platform),
        }
    }

    pub fn demand(&self) -> Demand {
        let text = match &self.test {
            Test::Rule { text, .. } => quoted(text.to_string()),
            Test::Feature(_, text) => text.clone(),
        };
        Demand { span: self.span, text, position: None }
    }
}
