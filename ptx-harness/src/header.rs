//! The versions and targets that cases are tried under.

use std::fmt;
use std::sync::LazyLock;

use ptx_core::form::{Facts, Platform};
use ptx_core::release::Release;
use ptx_core::tree::{Features, Target, Version};

/// What a module starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Header {
    /// `.version`
    pub version: Version,
    /// The architecture of `.target`.
    pub target: Target,
    /// The other words of `.target`.
    pub options: &'static [&'static str],
}

/// Each target that ptxas can judge, in ascending order, with the first version that has it.
pub(crate) static TARGETS: LazyLock<Vec<(Target, Version)>> = LazyLock::new(|| {
    let renamed = 101;
    let current = Target::known().filter(|target| target.number != renamed);
    current.filter_map(|target| Some((target, target.first_version()?))).collect()
});

/// Few headers that between them suit every instruction. The most useful come first, because
/// cases that share a header share a run of ptxas.
pub(crate) static USUAL: LazyLock<Vec<Header>> = LazyLock::new(|| {
    let specific = TARGETS.iter().map(|&(target, _)| target).filter(|target| target.features == Features::Specific);
    let (early, late): (Vec<_>, Vec<_>) = specific.partition(|target| target.number < 100);
    let old = [Target::sm(60), Target::sm(13)];
    let mut headers: Vec<_> = late.into_iter().chain(early).chain(old).map(Header::newest).collect();
    headers.push(Header { options: &["texmode_independent"], ..headers[0] });
    headers.push(Header { version: Version::new(6, 3), ..Header::newest(Target::sm(75)) });
    headers.push(Header { version: Version::new(6, 2), ..Header::newest(Target::sm(72)) });
    headers.push(Header { version: Version::new(1, 4), ..Header::newest(Target::sm(13)) });
    headers.push(Header { version: Version::new(1, 3), ..Header::newest(Target::sm(13)) });
    headers
});

impl Header {
    /// The newest version, for this target.
    pub fn newest(target: Target) -> Self {
        Self { version: Version::KNOWN[Version::KNOWN.len() - 1], target, options: &[] }
    }

    pub(crate) fn platform(self) -> Platform<'static> {
        Platform { version: self.version, target: self.target, options: self.options, release: Release::bare() }
    }

    pub(crate) fn allows(self, facts: Facts) -> bool {
        facts.unmet(&self.platform()).next().is_none()
    }

    /// The same with another version, and with an older target if that version lacks this one.
    pub(crate) fn at(self, version: Version, facts: Option<Facts>) -> Self {
        let known = TARGETS.iter().rev().filter(|&&(_, first)| first <= version);
        let mut headers: Vec<_> = known.map(|&(target, _)| Self { version, target, ..self }).collect();
        let is_refused = |header: &Self| facts.is_some_and(|facts| !header.allows(facts));
        headers.sort_by_cached_key(|header| (header.target != self.target, is_refused(header)));
        headers[0]
    }
}

impl fmt::Display for Header {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.version, self.target)?;
        self.options.iter().try_for_each(|option| write!(f, ",{option}"))
    }
}
