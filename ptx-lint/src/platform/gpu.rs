use std::fmt;
use std::str::FromStr;

use ptx_instructions::tree::{Features, Target};

use super::UnknownName;

/// What `ptxas -arch` compiles for. It parses from and prints as `sm_86` or `sm_90a`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Gpu(Target);

/// What one multiprocessor holds at a time.
pub(crate) struct Capacity {
    pub threads: u64,
    pub blocks: u64,
}

impl Gpu {
    pub(crate) const LARGEST_CAPACITY: Capacity = Capacity { threads: 2048, blocks: 32 };

    /// Those that some known [`Cuda`](crate::Cuda) release compiles for, in ascending order.
    pub fn known() -> impl Iterator<Item = Self> + Clone {
        Target::known().filter(|target| target.number >= 30).map(Self)
    }

    /// The GPUs that run a module with this `.target`, each under its plainest name.
    pub fn running(target: Target) -> impl Iterator<Item = Self> {
        let features = if target.features == Features::Specific { Features::Specific } else { Features::Portable };
        Self::known().filter(move |gpu| gpu.0.features == features && gpu.runs(target))
    }

    /// The `.target` of the same name.
    pub fn target(self) -> Target {
        self.0
    }

    /// Whether a module with this `.target` can be compiled for it.
    ///
    /// A plain target runs on every later GPU, an `f` target on the later ones of its family, and an
    /// `a` target only on the `a` GPU of its own number.
    pub fn runs(self, target: Target) -> bool {
        Target { features: self.0.features.max(Features::Family), ..self.0 }.provides(target)
    }

    pub(crate) fn capacity(self) -> Capacity {
        let (threads, blocks) = match self.0.number {
            75 | 107 => (1024, 16),
            86..=88 => (1536, 16),
            89 | 101 | 110.. => (1536, 24),
            ..50 => (2048, 16),
            _ => return Self::LARGEST_CAPACITY,
        };
        Capacity { threads, blocks }
    }
}

impl FromStr for Gpu {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        Self::known().find(|gpu| gpu.to_string() == name).ok_or_else(|| UnknownName::new(name, "GPU", Self::known()))
    }
}

impl fmt::Display for Gpu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
