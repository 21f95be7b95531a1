//! Takes seeds from real modules.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::Path;

use ptx_core::form::{Facts, Flow};
use ptx_core::tree::{Block, Item, StateSpace, Statement, Storage, TypeClass, Variable};
use ptx_core::{InstructionSet, Module};

use crate::header::TARGETS;
use crate::program::words;
use crate::{Case, Header, Seed};

/// One instruction for each mnemonic in these modules, with its operands renamed so that it stands alone.
pub fn seeds_from<I: InstructionSet>(sources: impl IntoIterator<Item: AsRef<[u8]>>) -> Vec<Seed> {
    let mut collector = Collector::default();
    sources.into_iter().for_each(|source| collector.module(&ptx_core::parse_recovering_with::<I>(source).0));
    collector.seeds
}

/// The content of each `.ptx` file under `folder`.
pub(crate) fn read_all(folder: &Path) -> io::Result<Vec<Vec<u8>>> {
    let mut sources = Vec::new();
    for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
        let path = entry?.into_path();
        if path.extension().is_some_and(|extension| extension == "ptx") {
            sources.push(std::fs::read(path)?);
        }
    }
    Ok(sources)
}

#[derive(Default)]
struct Collector {
    seeds: Vec<Seed>,
    seen: HashSet<Facts>,
    /// The new name, or its stem, for each name or stem of names that was declared last.
    names: HashMap<String, String>,
}

impl Collector {
    fn module<I: InstructionSet>(&mut self, module: &Module<I>) {
        let is_known = |target: &_| TARGETS.iter().any(|(known, _)| known == target);
        let (Some(version), Some(target)) = (module.version(), module.target().filter(is_known)) else { return };
        self.names.clear();
        for item in &module.items {
            match &item.node {
                Item::Declaration(all) => all.variables.iter().for_each(|one| self.declare(&all.storage, one)),
                Item::Function(function) => {
                    let name = if function.is_kernel() { "kernel" } else { "function_0_0" };
                    self.names.insert(function.name().to_string(), name.into());
                    let signature = &function.header.signature;
                    signature
                        .parameters
                        .iter()
                        .chain(&signature.results)
                        .for_each(|one| self.declare(&one.storage, &one.variable));
                    function.body.iter().for_each(|body| self.block(body, Header { version, target, options: &[] }));
                }
                _ => {}
            }
        }
    }

    fn declare(&mut self, storage: &Storage, variable: &Variable) {
        let (ty, space) = (&storage.ty.as_str()[1..], &storage.space.as_str()[1..]);
        let name = match (storage.space, storage.vector) {
            _ if storage.ty.class() == TypeClass::Opaque => format!("{ty}_variable"),
            (StateSpace::Reg, Some(length)) => format!("%v{length}_{ty}_"),
            (StateSpace::Reg, None) => format!("%{ty}_"),
            _ => format!("{space}_array"),
        };
        self.names.insert(variable.name.to_string(), name);
    }

    fn block<I: InstructionSet>(&mut self, block: &Block<I>, header: Header) {
        for statement in &block.statements {
            match &statement.node {
                Statement::Declaration(all) => all.variables.iter().for_each(|one| self.declare(&all.storage, one)),
                Statement::Block(inner) => self.block(inner, header),
                // Labels and signatures would not come along.
                Statement::Instruction(guarded) if guarded.flow() == Flow::Next => {
                    let facts = guarded.view().facts();
                    if self.seen.insert(facts) {
                        let text = self.renamed(guarded.instruction.to_string().trim_end_matches(';'));
                        self.seeds.push(Seed { case: Case { header, text }, facts });
                    }
                }
                _ => {}
            }
        }
    }

    fn renamed(&self, text: &str) -> String {
        let mut text = Vec::from_iter(text.split_whitespace()).join(" ");
        for (number, word) in Vec::from_iter(words(&text).enumerate().skip(1)).into_iter().rev() {
            let name = text[word.clone()].split('.').next().unwrap_or_default();
            let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
            if let Some(new) = self.names.get(name).or_else(|| self.names.get(stem)) {
                let new = if new.ends_with('_') { format!("{new}{number}") } else { new.clone() };
                text.replace_range(word.start..word.start + name.len(), &new);
            }
        }
        text
    }
}
