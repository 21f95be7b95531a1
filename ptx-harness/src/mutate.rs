//! Changes instructions by one step.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use fastrand::Rng;
use ptx_core::form::{Facts, Section, Set};
use ptx_core::tree::Version;

use crate::header::TARGETS;
use crate::program::{REGISTER_TYPES, words};
use crate::{Case, Header, generate};

/// An instruction to start from.
#[derive(Clone, Debug)]
pub struct Seed {
    /// Its text and its header.
    pub case: Case,
    /// Its form and its modifiers.
    pub facts: Facts,
}

/// A seed after one step.
#[derive(Clone, Debug)]
pub struct Mutant {
    /// Its text and its header.
    pub case: Case,
    /// The module of the seed's block.
    pub section: &'static str,
    /// The kind of step.
    pub step: &'static str,
}

/// A seeded source of mutants.
#[derive(Debug)]
pub struct Mutator {
    rng: Rng,
    /// The modifiers of the opcodes that start with each word, without their dots.
    vocabulary: BTreeMap<&'static str, Vec<&'static str>>,
    /// More modifiers, of no opcode in the set.
    foreign: Vec<&'static str>,
    /// Instructions from real code, by the module of their block.
    real: BTreeMap<&'static str, Vec<Seed>>,
}

/// Operands other than plain registers.
pub(crate) const KINDS: [&str; 20] = [
    "1",
    "1.5",
    "0f3F800000",
    "0d3FF0000000000000",
    "_",
    "%tid.x",
    "%laneid",
    "%clock64",
    "global_array",
    "global_scalar",
    "shared_array",
    "local_array",
    "const_array",
    "kernel_param",
    "label",
    "function_0_0",
    "%v2_b32_0",
    "%v4_b32_0.y",
    "%b32_0+4",
    "undeclared",
];

/// Integers at the edges of common ranges.
pub(crate) const INTEGERS: [&str; 14] =
    ["-1", "0", "1", "2", "3", "4", "7", "8", "16", "32", "33", "128", "256", "70000"];

/// An instruction in pieces.
#[derive(Clone)]
struct Draft<'a> {
    header: Header,
    opcode: &'a str,
    modifiers: Vec<&'a str>,
    operands: Vec<String>,
}

type Step = for<'a> fn(&mut Mutator, &mut Draft<'a>, Facts) -> Option<()>;

/// The steps, each with its share.
const STEPS: [(&str, usize, Step); 17] = [
    ("none", 2, |_, _, _| Some(())),
    ("drop modifier", 4, |mutator, draft, _| mutator.place(&draft.modifiers).map(|at| _ = draft.modifiers.remove(at))),
    ("add own modifier", 4, |mutator, draft, _| mutator.add_modifier(draft, true)),
    ("add other modifier", 3, |mutator, draft, _| mutator.add_modifier(draft, false)),
    ("replace by own modifier", 5, |mutator, draft, _| mutator.replace_modifier(draft, true)),
    ("replace by other modifier", 2, |mutator, draft, _| mutator.replace_modifier(draft, false)),
    ("swap modifiers", 3, |mutator, draft, _| {
        let (one, other) = (mutator.place(&draft.modifiers)?, mutator.place(&draft.modifiers)?);
        draft.modifiers.swap(one, other);
        Some(())
    }),
    ("repeat modifier", 1, |mutator, draft, _| {
        let at = mutator.place(&draft.modifiers)?;
        draft.modifiers.insert(at, draft.modifiers[at]);
        Some(())
    }),
    ("operand type", 5, |mutator, draft, _| mutator.change_type(draft)),
    ("operand kind", 4, |mutator, draft, _| mutator.replace_word(draft, &KINDS)),
    ("operand value", 2, |mutator, draft, _| mutator.replace_word(draft, &INTEGERS)),
    ("operand shape", 1, |mutator, draft, _| mutator.change_shape(draft)),
    ("vector length", 1, |mutator, draft, _| mutator.change_length(draft)),
    ("drop operand", 1, |mutator, draft, _| mutator.place(&draft.operands).map(|at| _ = draft.operands.remove(at))),
    ("add operand", 1, |mutator, draft, _| {
        let operand = mutator.rng.choice(["%b32_0", "%b64_0", "%pred_0", "%f32_0", "%b16_0", "1"])?;
        let at = if mutator.rng.bool() { draft.operands.len() } else { mutator.rng.usize(..=draft.operands.len()) };
        draft.operands.insert(at, operand.into());
        Some(())
    }),
    ("version", 3, |mutator, draft, facts| {
        let older = Version::KNOWN.iter().rev().filter(|&&version| version < draft.header.version);
        let headers = older.map(|&version| draft.header.at(version, Some(facts))).collect();
        mutator.choose_header(draft, headers, facts)
    }),
    ("target", 4, |mutator, draft, facts| {
        let known = TARGETS.iter().rev().filter(|&&(_, first)| first <= draft.header.version);
        let headers = known.map(|&(target, _)| Header { target, ..draft.header }).collect();
        mutator.choose_header(draft, headers, facts)
    }),
];

impl Mutator {
    /// Mutants of instances of `set`, and of `real` instructions.
    pub fn new(set: Set, real: Vec<Seed>, seed: u64) -> Self {
        let mut vocabulary = BTreeMap::<_, BTreeSet<_>>::new();
        for form in set.forms() {
            let values = form.modifiers.iter().flat_map(|slot| slot.values).chain([&form.opcode]);
            let modifiers: Vec<_> = values.flat_map(|value| value.split('.').skip(1)).collect();
            for word in form.opcodes().iter().filter_map(|opcode| opcode.split('.').next()) {
                vocabulary.entry(word).or_default().extend(modifiers.iter().copied());
            }
        }
        let vocabulary = vocabulary.into_iter().map(|(word, modifiers)| (word, Vec::from_iter(modifiers))).collect();
        let mut mutator = Self { rng: Rng::with_seed(seed), vocabulary, foreign: Vec::new(), real: BTreeMap::new() };
        for seed in real {
            mutator.real.entry(seed.facts.mnemonic.form().section.module).or_default().push(seed);
        }
        mutator
    }

    /// Also draws on these modifiers, given without their dots.
    pub(crate) fn add_vocabulary(&mut self, modifiers: Vec<&'static str>) {
        self.foreign.extend(modifiers);
    }

    /// For `count` instances of each form: every modifier of any opcode added, and each of their
    /// own dropped, repeated, swapped with the next, and replaced by every one of their opcode.
    pub fn sweep(&mut self, sections: &[&'static Section], count: usize) -> Vec<Mutant> {
        let all = BTreeSet::from_iter(self.vocabulary.values().flatten().chain(&self.foreign).copied());
        let mut mutants = Vec::new();
        for form in sections.iter().flat_map(|section| section.forms).flat_map(|form| std::iter::repeat_n(form, count))
        {
            let Some(seed) = generate::valid(form, &mut self.rng).map(|instance| instance.case()) else { continue };
            let draft = Draft::new(&seed);
            let mut splice = |step, range: Range<usize>, new: &[_]| {
                let mut changed = draft.clone();
                changed.modifiers.splice(range, new.iter().copied());
                mutants.push(Mutant { case: changed.case(), section: form.section.module, step });
            };
            let (own, end) = (&draft.modifiers, draft.modifiers.len());
            all.iter().for_each(|&new| splice("add modifier", end..end, &[new]));
            for (at, &old) in own.iter().enumerate() {
                splice("drop modifier", at..at + 1, &[]);
                splice("repeat modifier", at..at, &[old]);
                own.get(at + 1).into_iter().for_each(|&next| splice("swap modifiers", at..at + 2, &[next, old]));
                if at >= form.opcode.matches('.').count() {
                    let types = REGISTER_TYPES.iter().filter(|_| REGISTER_TYPES.contains(&old));
                    let others = BTreeSet::from_iter(self.vocabulary[draft.opcode].iter().chain(types));
                    others.into_iter().for_each(|&new| splice("replace modifier", at..at + 1, &[new]));
                }
            }
        }
        mutants
    }

    /// `count` mutants, spread evenly over the sections.
    pub fn mutants(&mut self, sections: &[&'static Section], count: usize) -> Vec<Mutant> {
        const TRIES: usize = 20;
        let turns = sections.iter().cycle().take(count);
        turns.filter_map(|section| (0..TRIES).find_map(|_| self.mutant(section))).collect()
    }

    fn mutant(&mut self, section: &'static Section) -> Option<Mutant> {
        let seed = match self.real.get(section.module).filter(|_| self.rng.u8(..3) == 0) {
            Some(real) => self.rng.choice(real)?.clone(),
            None => {
                let instance = generate::valid(self.rng.choice(section.forms)?, &mut self.rng)?;
                Seed { case: instance.case(), facts: instance.facts }
            }
        };
        let shares = STEPS.iter().flat_map(|step| std::iter::repeat_n(step, step.1));
        let &(name, _, step) = self.rng.choice(Vec::from_iter(shares))?;
        let mut draft = Draft::new(&seed.case);
        step(self, &mut draft, seed.facts)?;
        let case = draft.case();
        (name == "none" || case != seed.case).then_some(Mutant { case, section: section.module, step: name })
    }

    fn place<T>(&mut self, items: &[T]) -> Option<usize> {
        self.rng.choice(0..items.len())
    }

    fn modifier(&mut self, opcode: &str, is_own: bool) -> Option<&'static str> {
        let modifiers = match is_own {
            true => self.vocabulary.get(opcode),
            false if !self.foreign.is_empty() && self.rng.bool() => Some(&self.foreign),
            false => self.rng.choice(self.vocabulary.values()),
        };
        self.rng.choice(modifiers?).copied()
    }

    fn add_modifier(&mut self, draft: &mut Draft<'_>, is_own: bool) -> Option<()> {
        let modifier = self.modifier(draft.opcode, is_own)?;
        // Later places are likelier, since a modifier inside a dotted opcode is always wrong.
        let places = 0..=draft.modifiers.len();
        draft.modifiers.insert(self.rng.usize(places.clone()).max(self.rng.usize(places)), modifier);
        Some(())
    }

    fn replace_modifier(&mut self, draft: &mut Draft<'_>, is_own: bool) -> Option<()> {
        let at = self.place(&draft.modifiers)?;
        draft.modifiers[at] = self.modifier(draft.opcode, is_own)?;
        Some(())
    }

    /// Gives one register, or all those of an operand, another type.
    fn change_type(&mut self, draft: &mut Draft<'_>) -> Option<()> {
        let ty = self.rng.choice(REGISTER_TYPES)?;
        if self.rng.bool() {
            return self.replace_word(draft, &[&format!("%{ty}_0")]);
        }
        let operand = self.rng.choice(&mut draft.operands)?;
        *operand = REGISTER_TYPES
            .iter()
            .fold(operand.clone(), |text, old| text.replace(&format!("%{old}_"), &format!("%{ty}_")));
        Some(())
    }

    fn replace_word(&mut self, draft: &mut Draft<'_>, choices: &[&str]) -> Option<()> {
        let operand = self.rng.choice(&mut draft.operands)?;
        let word = self.rng.choice(Vec::from_iter(words(operand)))?;
        operand.replace_range(word, self.rng.choice(choices)?);
        Some(())
    }

    fn change_shape(&mut self, draft: &mut Draft<'_>) -> Option<()> {
        let operand = self.rng.choice(&mut draft.operands)?;
        *operand = match operand.strip_prefix(['[', '{']).and_then(|rest| rest.strip_suffix([']', '}'])) {
            Some(inner) => inner.split(',').next()?.into(),
            None => {
                self.rng.choice(["[#]", "{#}", "{#, #}", "!#", "-#", "#|%pred_0", "#.b0", "#.x"])?.replace('#', operand)
            }
        };
        Some(())
    }

    fn change_length(&mut self, draft: &mut Draft<'_>) -> Option<()> {
        let operand =
            self.rng.choice(Vec::from_iter(draft.operands.iter_mut().filter(|operand| operand.contains('{'))))?;
        let inner = operand.rfind('{')? + 1..operand.rfind('}')?;
        let elements: Vec<_> = operand[inner.clone()].split(", ").collect();
        let length =
            self.rng.choice([elements.len() - 1, elements.len() + 1, elements.len() / 2, elements.len() * 2])?;
        let elements = Vec::from_iter(elements.into_iter().cycle().take(length.max(1))).join(", ");
        operand.replace_range(inner, &elements);
        Some(())
    }

    /// Half the time it takes a header beside one at which the rules change their verdict.
    fn choose_header(&mut self, draft: &mut Draft<'_>, headers: Vec<Header>, facts: Facts) -> Option<()> {
        let edges = headers.windows(2).filter(|pair| pair[0].allows(facts) != pair[1].allows(facts));
        let edges: Vec<_> = edges.flatten().copied().collect();
        let choices = if !edges.is_empty() && self.rng.bool() { edges } else { headers };
        draft.header = self.rng.choice(choices)?;
        Some(())
    }
}

impl<'a> Draft<'a> {
    fn new(case: &'a Case) -> Self {
        let (mnemonic, rest) = case.text.split_once(' ').unwrap_or((&case.text, ""));
        let mut modifiers: Vec<_> = mnemonic.split('.').collect();
        let mut depth = 0;
        let operands = rest.split(|c| {
            depth += i32::from("[{(".contains(c)) - i32::from("]})".contains(c));
            c == ',' && depth == 0
        });
        let operands = operands.map(str::trim).filter(|operand| !operand.is_empty()).map(String::from).collect();
        Self { header: case.header, opcode: modifiers.remove(0), modifiers, operands }
    }

    fn case(&self) -> Case {
        let mnemonic = [&[self.opcode], &self.modifiers[..]].concat().join(".");
        Case { header: self.header, text: format!("{mnemonic} {}", self.operands.join(", ")).trim_end().into() }
    }
}
