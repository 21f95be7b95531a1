//! What PTX has besides instructions: versions, targets, special registers, types and the directives of functions.
//!
//! `ptx_release!` declares them, and [`Set::release`] gathers all that an instruction set knows.

pub(crate) mod current;
mod declaration;
pub(crate) mod known;

use std::fmt;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

pub use declaration::{Declarations, Directive, Needs, SpecialRegister, TypeDefinition};

use crate::form::Set;
use crate::tree::{ScalarType, Target, Version};

/// All that an instruction set knows besides its instructions.
pub struct Release {
    declarations: Vec<&'static Declarations>,
    versions: Vec<Version>,
    /// In ascending order, each with the first version that has it.
    targets: Vec<(Target, Version)>,
    /// A target, and an older one whose features it has.
    inclusions: Vec<(Target, Target)>,
    registers: FxHashMap<&'static [u8], &'static SpecialRegister>,
    directives: FxHashMap<&'static [u8], &'static Directive>,
}

impl Set {
    /// The built-in versions, targets and so on, with those that its members declare.
    pub fn release(self) -> &'static Release {
        match self {
            Self::Form(form) => (form.section.release)(),
            Self::Section(section) => (section.release)(),
            Self::Release(declarations) => (declarations.release)(),
            Self::Union(union) => union.release(),
        }
    }
}

impl Release {
    /// The built-in versions and targets, and nothing that is declared.
    #[doc(hidden)]
    pub fn bare() -> &'static Self {
        static BARE: LazyLock<Release> = LazyLock::new(|| Release::new(Vec::new()));
        &BARE
    }

    /// Of two declarations of one name, the later counts.
    #[doc(hidden)]
    pub fn new(declarations: Vec<&'static Declarations>) -> Self {
        let mut release = Self {
            declarations: Vec::new(),
            versions: Version::KNOWN.into(),
            targets: known::targets().collect(),
            inclusions: Vec::new(),
            registers: FxHashMap::default(),
            directives: FxHashMap::default(),
        };
        for each in &declarations {
            release.versions.extend(each.version);
            release.targets.extend(each.targets.iter().map(|&(target, since, _)| (target, since)));
            for &(target, _, included) in each.targets {
                release.inclusions.extend(included.iter().map(|&older| (target, older)));
            }
            release.registers.extend(each.registers.iter().map(|register| (register.name.as_bytes(), register)));
            release.directives.extend(each.directives.iter().map(|directive| (directive.name.as_bytes(), directive)));
        }
        release.versions.sort_unstable();
        release.versions.dedup();
        release.targets.sort_unstable();
        release.targets.dedup_by_key(|&mut (target, _)| target);
        Self { declarations, ..release }
    }

    pub(crate) fn union(members: &[Set]) -> Self {
        let inherited = members.iter().flat_map(|member| member.release().declarations.iter().copied());
        let own = members.iter().filter_map(|member| if let Set::Release(own) = member { Some(*own) } else { None });
        let mut all: Vec<&Declarations> = Vec::new();
        for each in inherited.chain(own) {
            all.extend(all.iter().all(|known| !std::ptr::eq(*known, each)).then_some(each));
        }
        Self::new(all)
    }

    /// The versions, oldest first.
    pub fn versions(&self) -> &[Version] {
        &self.versions
    }

    /// The latest version.
    pub fn newest(&self) -> Version {
        self.versions[self.versions.len() - 1]
    }

    /// The documented targets in ascending order, each with the first version that has it.
    pub fn targets(&self) -> impl Iterator<Item = (Target, Version)> + Clone {
        self.targets.iter().copied()
    }

    /// The first version that has `target`; nothing if it is unknown.
    pub fn first_version(&self, target: Target) -> Option<Version> {
        self.targets().chain(known::UNDOCUMENTED).find(|&(known, _)| known == target).map(|(_, version)| version)
    }

    /// As [`Target::provides`], with the older families that a declared target includes.
    #[inline]
    pub fn provides(&self, target: Target, needed: Target) -> bool {
        target.provides(needed)
            || self.inclusions.iter().any(|&(newer, older)| target.provides(newer) && older.provides(needed))
    }

    /// The special register with this name, such as `%tid`.
    #[inline]
    pub fn special_register(&self, name: impl AsRef<[u8]>) -> Option<&'static SpecialRegister> {
        let name = name.as_ref();
        if name.starts_with(b"%") { self.registers.get(name).copied() } else { None }
    }

    /// The special registers, in the order of their declarations.
    pub fn special_registers(&self) -> impl Iterator<Item = &'static SpecialRegister> + Clone {
        let all = self.declarations.iter().flat_map(|each| each.registers);
        all.filter(|register| std::ptr::eq(*register, self.registers[register.name.as_bytes()]))
    }

    /// The directive of a function with this name, such as `.maxntid`.
    pub fn directive(&self, name: impl AsRef<[u8]>) -> Option<&'static Directive> {
        self.directives.get(name.as_ref()).copied()
    }

    /// The directives of functions, in the order of their declarations.
    pub fn directives(&self) -> impl Iterator<Item = &'static Directive> + Clone {
        let all = self.declarations.iter().flat_map(|each| each.directives);
        all.filter(|directive| std::ptr::eq(*directive, self.directives[directive.name.as_bytes()]))
    }

    /// The types that are declared. A built-in one is among them only if it needs something of the header.
    pub fn declared_types(&self) -> impl Iterator<Item = &'static TypeDefinition> + Clone {
        self.declarations.iter().flat_map(|each| each.types)
    }

    /// The type with this name, built in or declared.
    pub fn scalar_type(&self, name: impl AsRef<[u8]>) -> Option<ScalarType> {
        let name = name.as_ref();
        let declared = || self.declared_types().find(|ty| ty.name.as_bytes() == name).map(ScalarType::Declared);
        ScalarType::from_text(name).or_else(declared)
    }
}

/// A program has one for each instruction set, so equal ones are the same one.
impl PartialEq for Release {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Release {}

impl fmt::Debug for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PTX ISA {}", self.newest())
    }
}
