//! The built-in versions and targets.

use crate::tree::{Features, Target, Version};

macro_rules! versions {
    ($($major:literal: $($minor:literal)*;)*) => { &[$($(Version::new($major, $minor),)*)*] };
}

impl Version {
    /// The versions that the checker knows, oldest first.
    pub const KNOWN: &[Self] = versions! {
        1: 0 1 2 3 4 5; 2: 0 1 2 3; 3: 0 1 2; 4: 0 1 2 3; 5: 0 1; 6: 0 1 2 3 4 5;
        7: 0 1 2 3 4 5 6 7 8; 8: 0 1 2 3 4 5 6 7 8; 9: 0 1 2 3 4 5;
    };
}

/// The latest of the known versions.
pub const NEWEST: Version = Version::KNOWN[Version::KNOWN.len() - 1];

/// Each architecture, and the first version that has it.
#[rustfmt::skip]
const ARCHITECTURES: &[(u16, u8, u8)] = &[
    (10, 1, 0), (11, 1, 0), (12, 1, 2), (13, 1, 2), (20, 2, 0), (30, 3, 0), (32, 4, 0), (35, 3, 1), (37, 4, 1),
    (50, 4, 0), (52, 4, 1), (53, 4, 2), (60, 5, 0), (61, 5, 0), (62, 5, 0), (70, 5, 1), (72, 6, 1), (75, 6, 3),
    (80, 7, 0), (86, 7, 1), (87, 7, 4), (88, 9, 0), (89, 7, 8), (90, 7, 8), (100, 8, 6), (101, 8, 6), (103, 8, 8),
    (107, 9, 4), (110, 9, 0), (120, 8, 7), (121, 8, 8),
];

/// ptxas takes these, but the reference does not list them, so they are never proposed.
pub(super) const UNDOCUMENTED: [(Target, Version); 2] =
    [(Target::sm(21), Version::new(2, 0)), (Target::sm(82), Version::new(6, 2))];

/// Every documented target in order, with the first version that has it.
pub(super) fn targets() -> impl Iterator<Item = (Target, Version)> + Clone {
    const SUFFIXES: [(Features, u16, Version); 3] = [
        (Features::Portable, 0, Version::new(1, 0)),
        (Features::Family, 100, Version::new(8, 8)),
        (Features::Specific, 90, Version::new(8, 0)),
    ];
    ARCHITECTURES.iter().flat_map(|&(number, major, minor)| {
        let suffixes = SUFFIXES.into_iter().filter(move |&(_, first, _)| number >= first);
        suffixes.map(move |(features, _, since)| (Target { number, features }, since.max(Version::new(major, minor))))
    })
}

impl Target {
    /// The targets that the checker knows and the reference lists, in ascending order.
    pub fn known() -> impl Iterator<Item = Self> + Clone {
        targets().map(|(target, _)| target)
    }

    /// The first version that has it; nothing if the checker does not know it.
    pub fn first_version(self) -> Option<Version> {
        targets().chain(UNDOCUMENTED).find(|&(known, _)| known == self).map(|(_, version)| version)
    }
}
