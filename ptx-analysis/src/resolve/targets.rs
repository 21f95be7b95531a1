//! The lists of `.branchtargets` and `.calltargets`.
//!
//! The entry `L<1000>` stands for a thousand names, and a thousand lists can have it. So that time
//! and memory stay linear, `L0`, `L1`, … are looked up once, into a *run* that the lists share.

use std::hash::{Hash, Hasher};

use ptx_core::tree::{Name, Parameter, Signature, TargetList};
use rustc_hash::{FxHashMap, FxHashSet};

use super::function::Resolver;
use super::{Declared, FunctionScope, ModuleScope, Symbol, SymbolId, SymbolKind, Usage, address, split};

/// The most different signatures among the functions of a `.calltargets` list that a call names.
pub(crate) const MAX_SIGNATURES: usize = 64;

/// The most names of ranges that a function looks up, for each of its statements and each entry of
/// its lists. Only lists that cannot share a run come near it.
pub(crate) const LOOKUPS_PER_STATEMENT: usize = 64;

/// What a list stands for.
#[derive(Clone, Debug)]
pub(crate) struct Targets<'a> {
    pub list: &'a TargetList,
    pub position: u32,
    /// One for each entry of the list.
    pub entries: Vec<TargetEntry>,
    /// One function for each different signature, up to one more than [`MAX_SIGNATURES`].
    pub signatures: Vec<SymbolId>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum TargetEntry {
    One(SymbolId),
    /// The first `length` members of a run, and why the range has more names than that.
    Range {
        run: RunId,
        length: u32,
        stop: Option<Stop>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum RunId {
    Labels(u32),
    Functions(u32),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Stop {
    /// The next name is undeclared, or of the wrong kind.
    At(SymbolId),
    /// [`LOOKUPS_PER_STATEMENT`] is reached.
    Limit,
}

/// The name with this number in a range.
pub(crate) fn member(prefix: &Name, index: u32) -> Name {
    Name::copied(format!("{prefix}{index}").as_bytes())
}

impl FunctionScope<'_> {
    pub fn run<'s>(&'s self, run: RunId, module: &'s ModuleScope<'_>) -> &'s [SymbolId] {
        match run {
            RunId::Labels(index) => &self.runs[index as usize],
            RunId::Functions(index) => &module.runs.runs[index as usize].members,
        }
    }

    /// What an entry of a list stands for.
    pub fn members<'s>(&'s self, entry: &'s TargetEntry, module: &'s ModuleScope<'_>) -> &'s [SymbolId] {
        match entry {
            TargetEntry::One(symbol) => std::slice::from_ref(symbol),
            TargetEntry::Range { run, length, .. } => &self.run(*run, module)[..*length as usize],
        }
    }
}

/// A signature, less the names in it.
#[derive(Clone, Copy, Debug)]
struct Types<'a>(&'a Signature);

impl Types<'_> {
    fn parameters(&self) -> impl Iterator<Item = impl Hash + Eq> {
        self.0.results.iter().chain(&self.0.parameters).map(|parameter| {
            let Parameter { storage, variable, .. } = &parameter.node;
            (storage.space, storage.ty, storage.vector, storage.align, &variable.dimensions)
        })
    }
}

impl PartialEq for Types<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.0.results.len() == other.0.results.len() && self.parameters().eq(other.parameters())
    }
}

impl Eq for Types<'_> {}

impl Hash for Types<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.parameters().for_each(|parameter| parameter.hash(state));
    }
}

/// The runs of functions, which all bodies of a module share.
#[derive(Clone, Debug, Default)]
pub(crate) struct FunctionRuns<'a> {
    runs: Vec<FunctionRun>,
    by_prefix: FxHashMap<&'a Name, u32>,
    /// By the [`address`] of a range's prefix, its run and how many of its functions are declared there.
    entries: FxHashMap<usize, (u32, u32)>,
    /// For each function in a list, the first with the same signature.
    representatives: FxHashMap<SymbolId, SymbolId>,
    by_types: FxHashMap<Types<'a>, SymbolId>,
}

#[derive(Clone, Debug, Default)]
struct FunctionRun {
    members: Vec<SymbolId>,
    /// The representatives of the members, each with the number of the first member that has it.
    signatures: Vec<(u32, SymbolId)>,
}

impl<'a> FunctionRuns<'a> {
    /// Looks up the functions of a `.calltargets` list among the module's symbols.
    pub(super) fn add<'s>(&mut self, list: &'a TargetList, find: impl Fn(&[u8]) -> Option<(SymbolId, &'s Symbol<'a>)>)
    where
        'a: 's,
    {
        let mut function = |name: &Name| {
            let (id, &Symbol { declaration: Declared::Function(header), .. }) = find(name.as_bytes())? else {
                return None;
            };
            let first = || *self.by_types.entry(Types(&header.signature)).or_insert(id);
            Some((id, *self.representatives.entry(id).or_insert_with(first)))
        };
        for (prefix, count) in &list.targets {
            let Some(count) = *count else {
                function(prefix);
                continue;
            };
            let index = *self.by_prefix.entry(prefix).or_insert_with(|| {
                self.runs.push(FunctionRun::default());
                self.runs.len() as u32 - 1
            });
            let FunctionRun { members, signatures } = &mut self.runs[index as usize];
            for number in members.len() as u32..count {
                let Some((id, signature)) = function(&member(prefix, number)) else { break };
                members.push(id);
                if signatures.len() <= MAX_SIGNATURES && signatures.iter().all(|&(_, known)| known != signature) {
                    signatures.push((number, signature));
                }
            }
            self.entries.insert(address(prefix), (index, count.min(members.len() as u32)));
        }
    }
}

/// What a function remembers of the ranges in its lists.
#[derive(Default)]
pub(super) struct RangeCache<'a> {
    /// By stem and then by prefix, the runs of labels that still hold at the current position.
    runs: FxHashMap<&'a [u8], FxHashMap<&'a Name, u32>>,
    /// The stems of the function's first `stems_of` symbols.
    stems: FxHashSet<&'a [u8]>,
    stems_of: usize,
    lookups_left: usize,
}

impl<'a> RangeCache<'a> {
    pub fn allow(&mut self, statements: usize) {
        self.lookups_left += LOOKUPS_PER_STATEMENT * statements;
    }

    /// Drops the runs that may change because `name` comes into scope or leaves it.
    pub fn forget(&mut self, name: &'a str) {
        if !self.runs.is_empty() {
            self.runs.remove(split(name.as_bytes()).0);
        }
    }
}

impl<'a> Resolver<'_, 'a> {
    pub(super) fn targets(&mut self, list: &'a TargetList, is_call: bool) -> Targets<'a> {
        self.ranges.allow(list.targets.len());
        let entry = |(name, count): &'a (Name, Option<u32>)| match *count {
            None => TargetEntry::One(self.refer(name, Usage::Source)),
            Some(count) if is_call => self.function_range(name, count),
            Some(count) => self.label_range(name, count),
        };
        let entries: Vec<_> = list.targets.iter().map(entry).collect();
        Targets { list, position: self.scope.names.position(), signatures: self.signatures(&entries), entries }
    }

    /// What a member of a range stands for; nothing once the limit is reached.
    fn find_member(&mut self, name: &Name) -> Option<SymbolId> {
        // A long name takes longer to look up.
        self.ranges.lookups_left = self.ranges.lookups_left.checked_sub(1 + name.as_bytes().len() / 256)?;
        Some(self.find(name.as_bytes()))
    }

    fn label_range(&mut self, prefix: &'a Name, count: u32) -> TargetEntry {
        let stem = split(prefix.as_bytes()).0;
        let run = *self.ranges.runs.entry(stem).or_default().entry(prefix).or_insert_with(|| {
            self.scope.runs.push(Vec::new());
            self.scope.runs.len() as u32 - 1
        });
        let range = |length, stop| TargetEntry::Range { run: RunId::Labels(run), length, stop };
        for number in self.scope.runs[run as usize].len() as u32..count {
            let name = member(prefix, number);
            let Some(id) = self.find_member(&name) else { return range(number, Some(Stop::Limit)) };
            if self.symbols().get(id).is_none_or(|symbol| symbol.kind != SymbolKind::Label) {
                return range(number, Some(Stop::At(id)));
            }
            // Which of two labels a name stands for depends on where the list is.
            if self.labels.single(name.as_bytes()).is_some_and(|label| label.hides_another()) {
                self.ranges.forget(prefix.as_str());
            }
            self.scope.runs[run as usize].push(id);
        }
        range(count, None)
    }

    fn function_range(&mut self, prefix: &'a Name, count: u32) -> TargetEntry {
        let module = self.module;
        let Some(&(run, declared)) = module.runs.entries.get(&address(prefix)) else {
            // The function is resolved without its module.
            self.scope.runs.push(Vec::new());
            let run = RunId::Labels(self.scope.runs.len() as u32 - 1);
            return TargetEntry::Range { run, length: 0, stop: Some(Stop::At(SymbolId::UNDECLARED)) };
        };
        let RangeCache { stems, stems_of, .. } = &mut self.ranges;
        let locals = &self.scope.names.symbols;
        stems.extend(locals[*stems_of..].iter().map(|symbol| split(symbol.name.as_bytes()).0));
        *stems_of = locals.len();
        // Only a name of the function's own with the same stem can hide a member.
        let first = if stems.contains(split(prefix.as_bytes()).0) { 0 } else { declared };
        let range = |length, stop| TargetEntry::Range { run: RunId::Functions(run), length, stop };
        for number in first..count {
            match self.find_member(&member(prefix, number)) {
                None => return range(number, Some(Stop::Limit)),
                Some(id) if number == declared || id.as_local().is_some() => return range(number, Some(Stop::At(id))),
                Some(_) => {}
            }
        }
        range(count, None)
    }

    fn signatures(&self, entries: &[TargetEntry]) -> Vec<SymbolId> {
        let (runs, mut found) = (&self.module.runs, Vec::new());
        let mut note = |signature: SymbolId| {
            if found.len() <= MAX_SIGNATURES && !found.contains(&signature) {
                found.push(signature);
            }
        };
        for entry in entries {
            match *entry {
                TargetEntry::One(id) => runs.representatives.get(&id).copied().into_iter().for_each(&mut note),
                TargetEntry::Range { run: RunId::Functions(run), length, .. } => {
                    let signatures = runs.runs[run as usize].signatures.iter();
                    signatures.take_while(|&&(first, _)| first < length).for_each(|&(_, signature)| note(signature));
                }
                TargetEntry::Range { .. } => {}
            }
        }
        found
    }
}
