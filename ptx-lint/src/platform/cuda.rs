use std::fmt;
use std::str::FromStr;

use ptx_instructions::tree::{Features, Target, Version};

use super::{Gpu, UnknownName};

/// A release of CUDA: its ptxas, and the driver that came with it. It parses from and prints as `12.2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cuda {
    number: (u8, u8),
    version: Version,
}

macro_rules! releases {
    ($($major:literal $minor:literal => $ptx_major:literal $ptx_minor:literal),* $(,)?) => {
        &[$(Cuda { number: ($major, $minor), version: Version::new($ptx_major, $ptx_minor) }),*]
    };
}

/// From each of these releases on, ptxas compiles for no architecture before this one.
const DROPPED: [((u8, u8), u16); 4] = [((9, 0), 30), ((11, 0), 35), ((12, 0), 50), ((13, 0), 75)];

impl Cuda {
    /// The releases, oldest first.
    pub const KNOWN: &[Self] = releases! {
        9 0 => 6 0, 9 1 => 6 1, 9 2 => 6 2, 10 0 => 6 3, 10 1 => 6 4, 10 2 => 6 5,
        11 0 => 7 0, 11 1 => 7 1, 11 2 => 7 2, 11 3 => 7 3, 11 4 => 7 4, 11 5 => 7 5, 11 6 => 7 6, 11 7 => 7 7,
        11 8 => 7 8, 12 0 => 8 0, 12 1 => 8 1, 12 2 => 8 2, 12 3 => 8 3, 12 4 => 8 4, 12 5 => 8 5, 12 6 => 8 5,
        12 7 => 8 6, 12 8 => 8 7, 12 9 => 8 8, 13 0 => 9 0, 13 1 => 9 1, 13 2 => 9 2, 13 3 => 9 3, 13 4 => 9 4,
        13 5 => 9 5,
    };

    /// The last of them.
    pub const NEWEST: Self = Self::KNOWN[Self::KNOWN.len() - 1];

    /// The newest `.version` that it reads.
    pub fn version(self) -> Version {
        self.version
    }

    /// The oldest known release that reads this `.version`.
    pub fn oldest_for(version: Version) -> Option<Self> {
        Self::KNOWN.iter().copied().find(|cuda| cuda.version >= version)
    }

    /// Whether it compiles for `gpu`.
    pub fn supports(self, gpu: Gpu) -> bool {
        let target = gpu.target();
        let is_dropped = DROPPED.iter().any(|&(release, oldest)| self.number >= release && target.number < oldest);
        // sm_101 became sm_110.
        let is_renamed = target.number == 101 && self.number >= (13, 0);
        target.first_version().is_some_and(|first| first <= self.version) && !is_dropped && !is_renamed
    }

    /// The GPU that it compiles a module with this `.target` for, unless told otherwise: the oldest that runs it.
    pub(crate) fn default_gpu(self, target: Target) -> Option<Gpu> {
        Gpu::known().find(|gpu| self.supports(*gpu) && gpu.runs(target) && gpu.target() >= target)
    }

    /// The most bytes of static shared memory that it lets a kernel have.
    pub(crate) fn shared_limit(self, gpu: Gpu) -> u64 {
        let Target { number, features } = gpu.target();
        let kibibytes = match (features, self.number, number) {
            (Features::Specific, (13.., _), 120..) => 99,
            (Features::Specific, (13.., _), _) => 227,
            (Features::Specific, (12, 4..=6), _) => 164,
            _ => 48,
        };
        kibibytes << 10
    }

    /// Whether `-c` takes a module of any version, if that needs one of the routines of ptxas, which are newer.
    pub(crate) fn takes_version_from_routines(self) -> bool {
        self.number >= (12, 4)
    }

    pub(crate) fn compiles_32_bit_addresses(self, gpu: Gpu) -> bool {
        self.number <= (12, 0) && gpu.target().number < 90
    }
}

impl FromStr for Cuda {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        let found = Self::KNOWN.iter().copied().find(|cuda| cuda.to_string() == name);
        found.ok_or_else(|| UnknownName::new(name, "release of CUDA", Self::KNOWN))
    }
}

impl fmt::Display for Cuda {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.number.0, self.number.1)
    }
}
