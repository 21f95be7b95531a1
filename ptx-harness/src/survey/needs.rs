//! Learns the `needs` rules of blocks from the verdicts of ptxas.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use fastrand::Rng;
use ptx_core::form::Section;
use ptx_core::tree::{Features, Target, Version};

use super::learn::{Point, Space};
use super::{find_headers, judge};
use crate::compare::abridged;
use crate::generate::{self, Instance};
use crate::header::TARGETS;
use crate::ptxas::gist;
use crate::{Header, Ptxas, Verdict};

/// What ptxas says of an instance.
enum Finding {
    /// It is refused under every header.
    Refused(String),
    /// It is taken under this header, but not under a plain one of the newest version.
    Only(Header),
    /// It is taken for these targets, from this version on.
    Taken(BTreeSet<Target>, Version),
}

pub(crate) fn needs(ptxas: &Ptxas, sections: &[&'static Section], count: usize, rng: &mut Rng) -> io::Result<()> {
    let forms = sections.iter().flat_map(|section| section.forms);
    let instances: Vec<_> = forms.flat_map(|form| generate::sample(form, count, rng)).collect();
    let findings = findings(ptxas, &instances)?;
    for section in sections {
        let own = instances
            .iter()
            .zip(&findings)
            .filter(|(one, _)| std::ptr::eq(one.facts.mnemonic.form().section, *section));
        print(section, own.collect());
    }
    Ok(())
}

fn findings(ptxas: &Ptxas, instances: &[Instance]) -> io::Result<Vec<Finding>> {
    let mut findings = Vec::from_iter(find_headers(ptxas, instances)?.into_iter().map(|found| match found {
        Ok(header) if header == Header::newest(header.target) => Finding::Taken(BTreeSet::new(), header.version),
        Ok(header) => Finding::Only(header),
        Err(errors) => Finding::Refused(errors.into_iter().next().unwrap_or_else(|| "ptxas crashes".into())),
    }));
    let (taken, places): (Vec<_>, Vec<_>) =
        instances.iter().zip(&mut findings).filter(|(_, finding)| matches!(finding, Finding::Taken(..))).unzip();
    let targets = find_targets(ptxas, &taken)?;
    let ladders = targets.iter().map(|targets| {
        let earliest = TARGETS.iter().filter(|(target, _)| targets.contains(target)).min_by_key(|(_, first)| *first);
        let (target, first) = *earliest.unwrap_or(&TARGETS[0]);
        Vec::from_iter(Version::KNOWN.iter().filter(|&&version| version >= first).map(|&version| Header {
            version,
            target,
            options: &[],
        }))
    });
    let oldest = climb(ptxas, &taken, ladders.collect())?;
    for ((place, targets), oldest) in places.into_iter().zip(targets).zip(oldest) {
        *place = Finding::Taken(targets, oldest.version);
    }
    Ok(findings)
}

/// The targets that take each instance. What the newest portable one takes, a run of them does.
fn find_targets(ptxas: &Ptxas, instances: &[&Instance]) -> io::Result<Vec<BTreeSet<Target>>> {
    let all = || TARGETS.iter().map(|&(target, _)| target);
    let portable: Vec<_> = all().filter(|target| target.features == Features::Portable).map(Header::newest).collect();
    let verdicts = judge(ptxas, instances.iter().map(|&instance| (instance, portable[portable.len() - 1])))?;
    let (lasting, others): (Vec<_>, Vec<_>) =
        (0..instances.len()).partition(|&index| verdicts[index] == Verdict::Valid);
    let mut targets = vec![BTreeSet::new(); instances.len()];
    let climbers: Vec<_> = lasting.iter().map(|&index| instances[index]).collect();
    for (&index, oldest) in lasting.iter().zip(climb(ptxas, &climbers, vec![portable; lasting.len()])?) {
        targets[index].extend(all().filter(|target| target.provides(oldest.target)));
    }
    for target in all() {
        let verdicts = judge(ptxas, others.iter().map(|&index| (instances[index], Header::newest(target))))?;
        others
            .iter()
            .zip(verdicts)
            .filter(|(_, verdict)| *verdict == Verdict::Valid)
            .for_each(|(&at, _)| _ = targets[at].insert(target));
    }
    Ok(targets)
}

/// The first header on each instance's ladder that takes it, or else the last.
fn climb(ptxas: &Ptxas, instances: &[&Instance], ladders: Vec<Vec<Header>>) -> io::Result<Vec<Header>> {
    let mut rungs = vec![0; instances.len()];
    let mut open: Vec<_> = (0..instances.len()).collect();
    while !open.is_empty() {
        let verdicts = judge(ptxas, open.iter().map(|&index| (instances[index], ladders[index][rungs[index]])))?;
        let climbing = open.into_iter().zip(verdicts).filter_map(|(index, verdict)| {
            let Verdict::Invalid(errors) = verdict else { return None };
            // Most messages say which version or target it takes.
            let is_named = |header: &Header| {
                let names = [format!(".version {} or", header.version), format!(".target {} or", header.target)];
                errors.iter().any(|error| names.iter().any(|name| error.contains(name)))
            };
            rungs[index] = (rungs[index] + 1).max(ladders[index].iter().rposition(is_named).unwrap_or(0));
            (rungs[index] < ladders[index].len()).then_some(index)
        });
        open = climbing.collect();
    }
    Ok(ladders.iter().zip(rungs).map(|(ladder, rung)| ladder[rung.min(ladder.len() - 1)]).collect())
}

fn print(section: &Section, found: Vec<(&Instance, &Finding)>) {
    let space = Space::of(section);
    let points: Vec<_> = found.iter().map(|(instance, _)| space.point(instance.facts)).collect();
    let select =
        |test: &dyn Fn(&Finding) -> bool| Vec::from_iter((0..found.len()).filter(|&index| test(found[index].1)));
    let cover = |inside: &[usize], outside: &[usize]| {
        let [inside, outside] =
            [inside, outside].map(|indices| Vec::<&Point>::from_iter(indices.iter().map(|&at| &points[at])));
        space.cover(&inside, &outside)
    };
    let taken = select(&|finding| matches!(finding, Finding::Taken(..)));
    println!("// {}: ptxas takes {} of {}", section.module, taken.len(), found.len());

    let (mut targets, mut versions, mut refusals) = (BTreeMap::new(), BTreeMap::new(), BTreeMap::new());
    for (index, (_, finding)) in found.iter().enumerate() {
        match finding {
            Finding::Refused(error) => refusals.entry(gist(error)).or_insert_with(Vec::new).push(index),
            Finding::Only(header) => refusals.entry(header.to_string()).or_insert_with(Vec::new).push(index),
            Finding::Taken(set, version) => {
                targets.entry((usize::MAX - set.len(), set)).or_insert_with(Vec::new).push(index);
                versions.entry(*version).or_insert_with(Vec::new).push(index);
            }
        }
    }
    let mut demands: Vec<(String, Vec<String>)> = Vec::new();
    let mut demand = |inside: &[usize], outside: &[usize], what: String| {
        for (when, _) in cover(inside, outside) {
            match demands.iter_mut().find(|(known, _)| *known == when) {
                Some((_, known)) => known.push(what.clone()),
                None => demands.push((when, vec![what.clone()])),
            }
        }
    };
    for (version, inside) in versions.into_iter().filter(|(version, _)| *version > Version::KNOWN[0]) {
        demand(
            &inside,
            &select(&|finding| matches!(finding, Finding::Taken(_, own) if *own < version)),
            format!("ptx {version}"),
        );
    }
    for ((_, set), inside) in targets.into_iter().filter(|((_, set), _)| set.len() < TARGETS.len()) {
        demand(
            &inside,
            &select(&|finding| matches!(finding, Finding::Taken(own, _) if !own.is_subset(set))),
            describe(set),
        );
    }
    let mut clauses = BTreeMap::<_, Vec<_>>::new();
    demands.into_iter().for_each(|(when, what)| clauses.entry((!when.is_empty(), what)).or_default().push(when));
    for ((is_conditional, what), whens) in clauses {
        println!("{}{}{};", whens.join(" | "), if is_conditional { " => " } else { "" }, what.join(" & "));
    }
    for inside in refusals.into_values() {
        for (when, example) in cover(&inside, &taken) {
            let (instance, finding) = found[inside[example]];
            let reason = match finding {
                Finding::Refused(error) if error.starts_with("Arguments") => {
                    format!("{}: {error}", abridged(&instance.case().text))
                }
                Finding::Refused(error) => format!("{}: {error}", instance.mnemonic()),
                Finding::Only(header) => format!("{}: but taken under {header}", instance.mnemonic()),
                Finding::Taken(..) => continue,
            };
            println!("{when} => never; // {reason}");
        }
    }
}

/// A condition that just these targets meet.
fn describe(set: &BTreeSet<Target>) -> String {
    let all = || TARGETS.iter().map(|&(target, _)| target);
    let is_portable = |target: &Target| target.features == Features::Portable;
    let last = set.last().filter(|last| is_portable(last));
    let removed = last.and_then(|last| all().filter(is_portable).find(|target| target > last));
    let mut candidates: Vec<_> = all().collect();
    candidates.sort_by_key(|target| target.features);
    let (mut left, mut names) = (set.clone(), Vec::new());
    for needed in candidates {
        let before = |target: &Target| removed.is_none_or(|removed| !target.provides(removed));
        let meeting: BTreeSet<_> = all().filter(|target| target.provides(needed)).filter(before).collect();
        if meeting.is_subset(set) && !meeting.is_disjoint(&left) {
            left.retain(|target| !meeting.contains(target));
            names.push(needed.to_string());
        }
    }
    names.extend(left.iter().map(|target| format!("/* just */ {target}")));
    let text = if names.len() == 1 { names.concat() } else { format!("({})", names.join(" | ")) };
    text + &removed.map_or(String::new(), |removed| format!(" & !{removed}"))
}
