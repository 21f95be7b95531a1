//! What a feature needs of the version and the target.

use ptx_core::form::Platform;
use ptx_core::release::Needs;
use ptx_core::tree::{Features, Target, Version};

/// What a declaration, a directive or an operand needs of the module's header.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Need {
    version: Version,
    target: Target,
    /// Further targets, any of which will do in place of `target`.
    alternatives: &'static [Target],
    /// The first version that no longer has the feature.
    removed: Option<Version>,
    /// The first architecture that no longer has it.
    dropped: Option<u16>,
}

impl Need {
    pub const NOTHING: Self = Self::new(1, 0);

    /// This version or a later one.
    pub const fn new(major: u8, minor: u8) -> Self {
        Self {
            version: Version::new(major, minor),
            target: Target::sm(10),
            alternatives: &[],
            removed: None,
            dropped: None,
        }
    }

    /// Also `sm_number` or a later target.
    pub const fn on(self, number: u16) -> Self {
        Self { target: Target::sm(number), ..self }
    }

    /// Also a target with the features of the family of `sm_number`.
    pub const fn on_family(self, number: u16) -> Self {
        Self { target: Target { number, features: Features::Family }, ..self }
    }

    /// Also a version older than this one.
    pub const fn until(self, major: u8, minor: u8) -> Self {
        Self { removed: Some(Version::new(major, minor)), ..self }
    }

    /// Also a target older than `sm_number`.
    pub const fn below(self, number: u16) -> Self {
        Self { dropped: Some(number), ..self }
    }

    fn targets(self) -> impl Iterator<Item = Target> {
        std::iter::once(self.target).chain(self.alternatives.iter().copied())
    }

    #[inline]
    pub fn is_met(self, platform: &Platform<'_>) -> bool {
        platform.features() >= self.version
            && self.targets().any(|target| platform.provides(target))
            && self.removed.is_none_or(|removed| platform.version < removed)
            && self.dropped.is_none_or(|dropped| platform.target.number < dropped)
    }

    /// What `platform` lacks, as the words that follow the feature's name.
    pub fn shortfall(self, platform: &Platform<'_>) -> String {
        let Platform { version, target, .. } = *platform;
        let targets = self.targets().map(|target| match target.features {
            Features::Portable => format!("`.target {target}` or later"),
            Features::Family => format!("`.target {target}` or a later one of its family"),
            _ => format!("`.target {target}`"),
        });
        let lacks = [
            (platform.features() < self.version).then(|| format!("`.version {}` or later", self.version)),
            self.removed.filter(|&first| version >= first).map(|first| format!("a `.version` older than {first}")),
            (!self.targets().any(|target| platform.provides(target))).then(|| Vec::from_iter(targets).join(", or ")),
            self.dropped
                .filter(|&first| target.number >= first)
                .map(|first| format!("a `.target` older than sm_{first}")),
        ];
        format!("needs {}", lacks.into_iter().flatten().collect::<Vec<_>>().join(" and "))
    }
}

impl From<Needs> for Need {
    fn from(Needs { version, removed, targets }: Needs) -> Self {
        let (&target, alternatives) = targets.split_first().unwrap_or((&Self::NOTHING.target, &[]));
        Self { version, target, alternatives, removed, dropped: None }
    }
}
