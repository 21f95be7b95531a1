//! Names that clash with nothing.

use std::collections::{HashMap, HashSet};

use crate::lexer::{TokenKind, tokenize};
use crate::tree::{Item, Module, Name, Statement, Unparsed, Variable};
use crate::visit::{Visit, walk};
use crate::{InstructionSet, Spanned};

/// Hands out names that differ from each other, and from all those of a module in any scope.
#[derive(Clone, Debug, Default)]
pub struct FreshNames {
    taken: HashSet<Name>,
    /// The stems of ranges such as `%r<8>`. Every name with such a stem counts as taken.
    ranges: HashSet<Vec<u8>>,
    /// The stems of the names in `taken` that end in a digit, which a new range must not have.
    numbered: HashSet<Vec<u8>>,
    /// For each prefix that was asked for, the one that is used and how many names it has given.
    handed_out: HashMap<String, (Name, u32)>,
}

impl FreshNames {
    /// Avoids every name that `module` declares or uses, those in text that was not parsed included.
    pub fn of<I: InstructionSet>(module: &Module<I>) -> Self {
        let mut names = Collector(Self::default());
        names.visit_module(module);
        names.0
    }

    /// `wanted` if it is free, and else a name such as `wanted_0`.
    ///
    /// # Panics
    /// If `wanted` is not a PTX identifier.
    #[track_caller]
    pub fn fresh(&mut self, wanted: &str) -> Name {
        let name = Name::new(wanted);
        if self.taken.contains(&name) || stem(&name).is_some_and(|stem| self.ranges.contains(stem)) {
            let (prefix, count) = self.extend_range(&format!("{wanted}_"));
            return numbered(&prefix, count - 1);
        }
        self.take(&name);
        name
    }

    /// Adds a name to the range for `wanted`, which ends in `_`. Gives its real prefix and its new length.
    pub(super) fn extend_range(&mut self, wanted: &str) -> (Name, u32) {
        let (prefix, count) = self.handed_out.entry(wanted.into()).or_insert_with(|| {
            let mut prefix = wanted.as_bytes().to_vec();
            while self.numbered.contains(&prefix) || !self.ranges.insert(prefix.clone()) {
                prefix.push(b'_');
            }
            (Name::copied(&prefix), 0)
        });
        *count += 1;
        (prefix.clone(), *count)
    }

    fn take(&mut self, name: &Name) {
        if !self.taken.contains(name) {
            self.taken.insert(name.clone());
            self.numbered.extend(stem(name).map(Vec::from));
        }
    }

    fn take_range(&mut self, prefix: &Name) {
        self.ranges.insert(stem(prefix).unwrap_or(prefix.as_bytes()).into());
    }

    /// Any word of the text may be a name, or the prefix of a range.
    fn take_words(&mut self, unparsed: &Unparsed) {
        let words =
            tokenize(&unparsed.text).filter(|word| matches!(word.kind, TokenKind::Name | TokenKind::DottedName));
        for word in words {
            let name = Name::copied(word.text.split(|&byte| byte == b'.').next().unwrap_or_default());
            self.take(&name);
            self.take_range(&name);
        }
    }
}

pub(super) fn numbered(prefix: &Name, number: u32) -> Name {
    Name::copied(&[prefix.as_bytes(), itoa::Buffer::new().format(number).as_bytes()].concat())
}

/// The name without its final digits, if it has any.
fn stem(name: &Name) -> Option<&[u8]> {
    let text = name.as_bytes();
    let digits = text.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    (digits > 0).then(|| &text[..text.len() - digits])
}

struct Collector(FreshNames);

impl<'a, I: InstructionSet> Visit<'a, I> for Collector {
    fn visit_item(&mut self, item: &'a Spanned<Item<I>>) {
        match &item.node {
            Item::Unparsed(unparsed) => self.0.take_words(unparsed),
            _ => walk::item(self, item),
        }
    }

    fn visit_statement(&mut self, statement: &'a Spanned<Statement<I>>) {
        match &statement.node {
            Statement::Unparsed(unparsed) => self.0.take_words(unparsed),
            _ => walk::statement(self, statement),
        }
    }

    fn visit_variable(&mut self, variable: &'a Variable) {
        if variable.count.is_some() {
            self.0.take_range(&variable.name);
        }
        walk::variable::<I>(self, variable);
    }

    fn visit_name(&mut self, name: &'a Name) {
        self.0.take(name);
    }
}
