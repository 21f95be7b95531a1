//! How a kernel is launched.

use ptx_core::tree::{FunctionDirective, FunctionHeader, Name, Parameter, Target, Tuning};

use super::{Layout, is_handle, round_up};

/// The block of bytes that holds a kernel's parameters.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Parameters {
    /// Each parameter that a launch passes, in order.
    pub list: Vec<KernelParameter>,
    /// The `.hidden` ones, which take room among the others but which the cubin does not list.
    pub hidden: Vec<KernelParameter>,
    /// Where the last one ends.
    pub size: u64,
}

/// The place of one parameter among a kernel's [`Parameters`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct KernelParameter {
    /// Its name.
    pub name: Name,
    /// In bytes from the start of the block.
    pub offset: u64,
    /// In bytes; zero for a texture, sampler or surface.
    pub size: u64,
}

impl Parameters {
    /// The parameters of a kernel that is compiled for `gpu`.
    ///
    /// The GPU matters only for an alignment above 16. Before `sm_100`, ptxas aligns the address in
    /// the constant bank and not the offset: with `.align 64`, a first parameter is at 48 on `sm_90`.
    pub fn of(header: &FunctionHeader, gpu: Target) -> Self {
        let start = match gpu.number {
            ..90 => 0x160,
            90..100 => 0x210,
            _ => 0,
        };
        Self::at(start, header)
    }

    /// The parameters, if the block is at the address `start`.
    pub(crate) fn at(start: u64, header: &FunctionHeader) -> Self {
        let (mut end, mut list, mut hidden) = (start, Vec::new(), Vec::new());
        for parameter in &header.signature.parameters {
            let Parameter { storage, variable, .. } = &parameter.node;
            let Layout { size, align } = Layout::of(storage, variable);
            let address = round_up(end, if is_handle(storage) { align.max(4) } else { align });
            end = address.saturating_add(size);
            let place = KernelParameter { name: variable.name.clone(), offset: address - start, size };
            if parameter.hidden { &mut hidden } else { &mut list }.push(place);
        }
        Self { list, hidden, size: end - start }
    }
}

/// What a kernel's directives say of its launch. Sizes are in x, y and z, with 1 for those left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LaunchBounds {
    /// `.maxntid`: a block has at most as many threads as the product of these.
    pub max_threads: Option<[u64; 3]>,
    /// `.reqntid`: the size of a block.
    pub required_threads: Option<[u64; 3]>,
    /// `.minnctapersm`: how many blocks should fit on one multiprocessor.
    pub min_blocks_per_sm: Option<u64>,
    /// `.maxnreg`: the most registers for a thread.
    pub max_registers: Option<u64>,
    /// `.reqnctapercluster`: the size of a cluster, in blocks.
    pub required_cluster: Option<[u64; 3]>,
    /// `.maxclusterrank`: the most blocks in a cluster.
    pub max_cluster_blocks: Option<u64>,
    /// `.explicitcluster`: whether it must be launched with a size of cluster.
    pub explicit_cluster: bool,
}

impl LaunchBounds {
    /// Reads the directives of a kernel. Of a repeated one, the last counts.
    pub fn of(header: &FunctionHeader) -> Self {
        let mut bounds = Self::default();
        for directive in &header.signature.directives {
            let FunctionDirective::Tuning(tuning, values) = &directive.node else { continue };
            let (one, three) =
                (values.first().copied(), Some([0, 1, 2].map(|axis| values.get(axis).copied().unwrap_or(1))));
            match tuning {
                Tuning::MaxNtid => bounds.max_threads = three,
                Tuning::ReqNtid => bounds.required_threads = three,
                Tuning::MinNctaPerSm => bounds.min_blocks_per_sm = one,
                Tuning::MaxNreg => bounds.max_registers = one,
                Tuning::ReqNctaPerCluster => bounds.required_cluster = three,
                Tuning::MaxClusterRank => bounds.max_cluster_blocks = one,
                Tuning::ExplicitCluster => bounds.explicit_cluster = true,
                _ => {}
            }
        }
        bounds
    }
}
