//! Names that clash with nothing.

use std::collections::{HashMap, HashSet};
use std::mem;
use std::sync::Arc;

use crate::lexer::{TokenKind, tokenize};
use crate::tree::{Function, Item, Module, Name, Statement, Unparsed, Variable};
use crate::visit::{Visit, walk};
use crate::{InstructionSet, Spanned};

/// Hands out names that differ from each other, and from all those of a module in any scope.
#[derive(Clone, Debug, Default)]
pub struct FreshNames {
    /// The module's top level. A new function shares it, so that starting one takes constant time.
    top_level: Arc<Taken>,
    /// All that is inside functions.
    local: Taken,
    /// Whether the names that it hands out are local to one function.
    in_function: bool,
    /// For each name that was taken when it was asked for, the prefix and the number to try next.
    next: HashMap<Name, (Name, u32)>,
}

#[derive(Clone, Debug, Default)]
struct Taken {
    names: HashSet<Name>,
    /// The stems of ranges such as `%r<8>`. Every name with such a stem counts as taken.
    ranges: HashSet<Vec<u8>>,
    /// The stems of the `names` that end in a digit, which a new range must not have.
    numbered: HashSet<Vec<u8>>,
}

impl FreshNames {
    /// Avoids every name that `module` declares or uses, those in text that was not parsed included.
    pub fn of<I: InstructionSet>(module: &Module<I>) -> Self {
        let mut collector = Collector::default();
        collector.visit_module(module);
        collector.finish()
    }

    /// Avoids only the names of the module's own variables and functions.
    pub(super) fn of_top_level<I: InstructionSet>(module: &Module<I>) -> Self {
        let mut collector = Collector::default();
        for item in &module.items {
            match &item.node {
                Item::Function(function) => collector.current.take(function.name()),
                _ => collector.visit_item(item),
            }
        }
        collector.finish()
    }

    /// `wanted` if it is free, and else a name such as `wanted_0`.
    ///
    /// # Panics
    /// If `wanted` is not a PTX identifier.
    #[track_caller]
    pub fn fresh(&mut self, wanted: &str) -> Name {
        let wanted = Name::new(wanted);
        let name = if self.is_taken(&wanted) { self.numbered(wanted) } else { wanted };
        if self.in_function { &mut self.local } else { Arc::make_mut(&mut self.top_level) }.take(&name);
        name
    }

    fn numbered(&mut self, wanted: Name) -> Name {
        let (prefix, first) = self.next.remove(&wanted).unwrap_or_else(|| (Name::new(&format!("{wanted}_")), 0));
        let prefix = self.underscored(prefix, |taken, prefix| taken.ranges.contains(prefix));
        let mut names = (first..).map(|number| (numbered(&prefix, number), number));
        let (name, number) = names.find(|(name, _)| !self.is_taken(name)).expect("few numbers are taken");
        self.next.insert(wanted, (prefix, number + 1));
        name
    }

    fn is_taken(&self, name: &Name) -> bool {
        self.top_level.has(name) || self.local.has(name)
    }

    /// `prefix` with as few underscores after it as keep it from clashing.
    fn underscored(&self, prefix: Name, clashes: impl Fn(&Taken, &[u8]) -> bool) -> Name {
        let mut prefix = prefix.as_bytes().to_vec();
        while clashes(&self.top_level, &prefix) || clashes(&self.local, &prefix) {
            prefix.push(b'_');
        }
        Name::copied(&prefix)
    }

    /// Names for the inside of a new function, which may repeat those inside other functions.
    #[doc(hidden)]
    pub fn for_function(&self) -> Self {
        Self { top_level: Arc::clone(&self.top_level), in_function: true, ..Self::default() }
    }

    /// Reserves a range, and gives its prefix: `wanted`, which ends in no digit, unless that is taken.
    #[doc(hidden)]
    pub fn fresh_range(&mut self, wanted: &str) -> Name {
        let clashes = |taken: &Taken, prefix: &[u8]| taken.ranges.contains(prefix) || taken.numbered.contains(prefix);
        let prefix = self.underscored(Name::copied(wanted.as_bytes()), clashes);
        self.local.take_range(&prefix);
        prefix
    }

    /// Avoids a name or a range that the function declares.
    #[doc(hidden)]
    pub fn avoid(&mut self, name: &Name, is_range: bool) {
        if is_range { self.local.take_range(name) } else { self.local.take(name) }
    }
}

impl Taken {
    fn has(&self, name: &Name) -> bool {
        self.names.contains(name) || stem(name).is_some_and(|stem| self.ranges.contains(stem))
    }

    fn take(&mut self, name: &Name) {
        if !self.names.contains(name) {
            self.names.insert(name.clone());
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

/// The name `number` of the range `prefix`.
pub fn numbered(prefix: &Name, number: u32) -> Name {
    Name::copied(&[prefix.as_bytes(), itoa::Buffer::new().format(number).as_bytes()].concat())
}

/// The name without its final digits, if it has any.
#[inline]
pub fn stem(name: &Name) -> Option<&[u8]> {
    let text = name.as_bytes();
    let digits = text.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    (digits > 0).then(|| &text[..text.len() - digits])
}

/// Gathers names into `current`. The two tables change places for the time of a function.
#[derive(Default)]
struct Collector {
    current: Taken,
    other: Taken,
}

impl Collector {
    fn finish(self) -> FreshNames {
        FreshNames { top_level: Arc::new(self.current), local: self.other, ..FreshNames::default() }
    }
}

impl<'a, I: InstructionSet> Visit<'a, I> for Collector {
    fn visit_item(&mut self, item: &'a Spanned<Item<I>>) {
        match &item.node {
            Item::Unparsed(unparsed) => self.current.take_words(unparsed),
            _ => walk::item(self, item),
        }
    }

    fn visit_function(&mut self, function: &'a Function<I>) {
        self.current.take(function.name());
        mem::swap(&mut self.current, &mut self.other);
        walk::function(self, function);
        mem::swap(&mut self.current, &mut self.other);
    }

    fn visit_statement(&mut self, statement: &'a Spanned<Statement<I>>) {
        match &statement.node {
            Statement::Unparsed(unparsed) => self.current.take_words(unparsed),
            // A function that a body declares belongs to the top level.
            Statement::Function(header) => self.other.take(&header.name),
            _ => {}
        }
        walk::statement(self, statement);
    }

    fn visit_variable(&mut self, variable: &'a Variable) {
        if variable.count.is_some() {
            self.current.take_range(&variable.name);
        }
        walk::variable::<I>(self, variable);
    }

    fn visit_name(&mut self, name: &'a Name) {
        self.current.take(name);
    }
}
