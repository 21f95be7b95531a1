//! Tries every type and kind of operand in each place.

use std::collections::{BTreeMap, HashSet};
use std::io;

use fastrand::Rng;
use ptx_core::form::{Section, Shape};

use super::find_headers;
use crate::compare::abridged;
use crate::generate::{self, Instance};
use crate::mutate::{INTEGERS, KINDS};
use crate::{Case, Ptxas, Subject, Verdict};

/// One operand of one instance, and what is tried in its place.
struct Trial {
    instance: Instance,
    slot: usize,
    /// A short name for each candidate, and the instruction with it.
    candidates: Vec<(String, Case)>,
}

pub(crate) fn operands(
    subject: Subject,
    ptxas: &Ptxas,
    sections: &[&'static Section],
    count: usize,
    rng: &mut Rng,
) -> io::Result<()> {
    const POOL: usize = 40;
    let forms = sections.iter().flat_map(|section| section.forms);
    let pool: Vec<_> = forms.flat_map(|form| generate::sample(form, POOL, rng)).collect();
    let found: Vec<_> = pool.iter().zip(find_headers(ptxas, &pool)?).collect();
    let mut trials = Vec::new();
    for own in
        found.chunk_by(|(one, _), (other, _)| std::ptr::eq(one.facts.mnemonic.form(), other.facts.mnemonic.form()))
    {
        let taken =
            own.iter().filter_map(|(one, header)| Some(Instance { header: *header.as_ref().ok()?, ..(*one).clone() }));
        let mut chosen = diverse(taken.collect(), count);
        if let (true, (first, Err(errors))) = (chosen.is_empty(), &own[0]) {
            println!(
                "{:?} is refused as generated: {}; {}",
                first.facts.mnemonic.form(),
                abridged(&first.case().text),
                errors.join("; ")
            );
            chosen.push((*first).clone());
        }
        trials.extend(
            chosen
                .iter()
                .flat_map(|instance| (0..instance.operands.len()).filter_map(|slot| Trial::new(instance, slot))),
        );
    }
    let cases: Vec<_> = trials.iter().flat_map(|trial| &trial.candidates).map(|(_, case)| case.clone()).collect();
    let mut verdicts = ptxas.judge_whole_programs(&cases)?.into_iter();
    let mut lines = BTreeMap::<_, Vec<String>>::new();
    for trial in &trials {
        let form = trial.instance.facts.mnemonic.form();
        if let Some(difference) = trial.difference(subject, &mut verdicts) {
            lines
                .entry((form.section.module, form.operands[trial.slot].name, difference))
                .or_default()
                .push(trial.instance.mnemonic());
        }
    }
    for ((section, operand, difference), mnemonics) in lines {
        let more = if mnemonics.len() > 2 { format!(" and {} more", mnemonics.len() - 2) } else { String::new() };
        println!("{section} `{operand}` in {}{more}:{difference}", mnemonics[..mnemonics.len().min(2)].join(", "));
    }
    Ok(())
}

/// Instances that differ in their types, the one with the most operands first.
fn diverse(mut instances: Vec<Instance>, count: usize) -> Vec<Instance> {
    instances.sort_by_key(|instance| instance.facts.presence.count_zeros());
    let mut seen = HashSet::new();
    instances.retain(|instance| seen.insert(Vec::from_iter(instance.facts.mnemonic.types())));
    instances.truncate(count);
    instances
}

impl Trial {
    fn new(instance: &Instance, slot: usize) -> Option<Self> {
        let text = instance.operands[slot].as_ref()?;
        let elements: Vec<_> = text.trim_matches(['{', '}']).split(", ").collect();
        let braces = |first: &str, rest: &str, length| format!("{{{first}{}}}", format!(", {rest}").repeat(length - 1));
        let types =
            ["pred", "b8", "b16", "u16", "f16", "b32", "u32", "s32", "f32", "f16x2", "b64", "u64", "f64", "b128"];
        let mut texts = Vec::from_iter(types.map(|ty| format!("%{ty}_0")));
        let (first, length) = (elements[0], elements.len());
        match instance.facts.mnemonic.form().operands[slot].shape {
            Shape::List => return None,
            Shape::Address { .. } => {
                texts.extend(
                    ["0", "%laneid", "%b64_0+16", "texref_variable", "surfref_variable", "kernel_param"]
                        .map(String::from),
                );
                texts.extend(["global", "shared", "local", "const"].map(|space| format!("{space}_array")));
            }
            _ if text.starts_with('{') => {
                texts.extend(["1", "1.5"].map(String::from));
                texts = texts.iter().map(|element| braces(element, element, length)).collect();
                texts.extend([
                    braces("_", first, length),
                    braces("1", first, length),
                    first.into(),
                    "%v2_b32_0".into(),
                    "%v4_b32_0".into(),
                ]);
            }
            _ => texts.extend(KINDS.iter().chain(&INTEGERS).map(|&text| text.into()).chain([format!("!{text}")])),
        }
        if !matches!(instance.facts.mnemonic.form().operands[slot].shape, Shape::Address { .. }) {
            texts.extend([1, 2, 3, 4, 8, length * 2].map(|length| braces(first, first, length)));
        }
        let mut seen = HashSet::new();
        let candidates = texts.into_iter().map(|text| {
            let mut changed = instance.clone();
            let name = short(&text);
            changed.operands[slot] = Some(text);
            (name, changed.case())
        });
        Some(Self {
            instance: instance.clone(),
            slot,
            candidates: candidates.filter(|(name, _)| seen.insert(name.clone())).collect(),
        })
    }

    /// The candidates on which the verdicts differ, with a telling message of ptxas.
    fn difference(&self, subject: Subject, verdicts: &mut impl Iterator<Item = Verdict>) -> Option<String> {
        let (mut takes, mut refuses, mut reason, mut takes_any) = (String::new(), String::new(), String::new(), false);
        for ((name, case), verdict) in self.candidates.iter().zip(verdicts) {
            takes_any |= verdict == Verdict::Valid;
            match (verdict, subject.error(&case.module())) {
                (Verdict::Valid, Some(_)) => takes += &format!(" {name}"),
                (Verdict::Invalid(errors), None) => {
                    refuses += &format!(" {name}");
                    reason = if errors[0].starts_with("Arguments") { reason } else { format!(" ({})", errors[0]) };
                }
                _ => {}
            }
        }
        let takes = if takes.is_empty() { takes } else { format!(" ALSO TAKES{takes};") };
        let refuses = if refuses.is_empty() { refuses } else { format!(" refuses{refuses}{reason}") };
        Some(takes + &refuses).filter(|difference| takes_any && !difference.is_empty())
    }
}

/// `b32` for `%b32_0`, and `{b32*4}` for a vector of four.
fn short(text: &str) -> String {
    let name = |text: &str| match text.strip_prefix('%').and_then(|rest| rest.rsplit_once('_')) {
        Some((ty, rest)) => ty.to_owned() + rest.trim_start_matches(|c: char| c.is_ascii_digit()),
        None if text.starts_with('!') => "!it".into(),
        None => text.into(),
    };
    let mut elements: Vec<_> = text.trim_matches(['{', '}']).split(", ").map(name).collect();
    let length = elements.len();
    elements.dedup();
    if text.starts_with('{') { format!("{{{}*{length}}}", elements.join(",")) } else { elements.concat() }
}
