//! Finds the header that meets all constraints.

use std::cell::Cell;

use ptx_core::form::Platform;
use ptx_core::release::Release;
use ptx_core::tree::{Target, Version};

use super::Demand;
use super::constraint::{Constraint, Constraints};
use super::meaning::{FLOOR, difference};

/// ptxas takes this for an early name of 6.0. The reference does not list it.
const UNLISTED: Version = Version::new(5, 1);

pub(super) struct Solution {
    pub version: Version,
    pub targets: Vec<Target>,
    pub version_demand: Option<Demand>,
    pub target_demand: Option<Demand>,
}

/// A target, and the first version that has it.
type Candidate = (Target, Version);

/// `sm_101` became `sm_110`, so it is proposed only to a module that has it.
pub(super) fn proposed_targets(release: &Release, own: Target) -> impl Iterator<Item = Candidate> {
    release.targets().filter(move |(target, _)| target.number != 101 || own.number == 101)
}

pub(super) fn solve(constraints: &Constraints<'_>, fixed: Option<Target>) -> Solution {
    let Platform { version: own_version, target: own, release, .. } = constraints.header;
    let is_proposed = |&&version: &&Version| version >= FLOOR.min(own_version) && version != UNLISTED;
    let versions = release.versions().iter().filter(is_proposed).copied().collect();
    let solver = Solver { constraints, versions, objector: Cell::new(None) };

    let candidates: Vec<Candidate> = match fixed {
        Some(target) => Vec::from_iter(release.first_version(target).map(|since| (target, since))),
        None => proposed_targets(release, own).collect(),
    };
    let suitable = |test: &dyn Fn(Target) -> bool| -> Vec<Candidate> {
        candidates.iter().copied().filter(|&each| test(each.0) && solver.has_version(each)).collect()
    };
    let mut found = suitable(&|target| difference(own, target).is_none());
    if found.is_empty() {
        found = suitable(&|target| fixed.is_some() || target > own);
    }
    // Where the module's own target is too old for its content, any other will have to do.
    let loads = found.iter().any(|&(target, _)| own.provides(target));
    let choices = found.iter().copied().filter(|&(target, _)| !loads || own.provides(target));
    let Some(best) = solver.oldest(choices) else {
        let target_demand = solver.obstacle(&candidates).or(solver.objector.get()).map(Constraint::demand);
        return Solution { version: own_version, targets: Vec::new(), version_demand: None, target_demand };
    };
    let version_before = solver.versions.iter().rfind(|&&version| version < best.version);
    let version_demand = version_before.and_then(|&version| solver.first_refusing(&Platform { version, ..best }));
    let target_before = candidates.iter().take_while(|&&each| each != found[0]).last();
    let target_demand = target_before.and_then(|&before| solver.obstacle(&[before]));
    let others = found.iter().map(|&(target, _)| target).filter(|&target| target != best.target);
    Solution {
        version: best.version,
        targets: std::iter::once(best.target).chain(others).collect(),
        version_demand: version_demand.map(Constraint::demand),
        target_demand: target_demand.map(Constraint::demand),
    }
}

struct Solver<'a> {
    constraints: &'a Constraints<'a>,
    /// Those that may be proposed, oldest first.
    versions: Vec<Version>,
    /// What refused one header is likely to refuse the next, so it is asked first.
    objector: Cell<Option<&'a Constraint<'a>>>,
}

impl<'a> Solver<'a> {
    fn platforms(&self, (target, since): Candidate) -> impl DoubleEndedIterator<Item = Platform<'a>> {
        let versions = &self.versions[self.versions.partition_point(|&version| version < since)..];
        versions.iter().map(move |&version| Platform { version, target, ..self.constraints.header })
    }

    fn first_refusing(&self, platform: &Platform<'_>) -> Option<&'a Constraint<'a>> {
        self.constraints.list.iter().find(|constraint| !constraint.allows(platform))
    }

    fn suits(&self, platform: &Platform<'_>) -> bool {
        let refusing = self.objector.get().filter(|last| !last.allows(platform));
        let refusing = refusing.or_else(|| self.first_refusing(platform));
        self.objector.set(refusing.or(self.objector.get()));
        refusing.is_none()
    }

    /// The newest version is the likeliest to do.
    fn has_version(&self, candidate: Candidate) -> bool {
        self.platforms(candidate).rev().any(|platform| self.suits(&platform))
    }

    /// The header with the oldest version, and of those the one with the first target.
    fn oldest(&self, candidates: impl Iterator<Item = Candidate>) -> Option<Platform<'a>> {
        candidates.fold(None, |best, candidate| {
            let is_older = |platform: &Platform<'_>| best.is_none_or(|best| platform.version < best.version);
            self.platforms(candidate).take_while(is_older).find(|platform| self.suits(platform)).or(best)
        })
    }

    /// The first constraint that rules out all of the candidates on its own.
    fn obstacle(&self, candidates: &[Candidate]) -> Option<&'a Constraint<'a>> {
        let platforms = || candidates.iter().flat_map(|&candidate| self.platforms(candidate).rev());
        self.constraints.list.iter().find(|constraint| !platforms().any(|platform| constraint.allows(&platform)))
    }
}
