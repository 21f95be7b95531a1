//! The enums that the views of all [operations](crate::operation) share. Each prints as its modifier.
//!
//! The enum of a single Syntax line converts to its shared one with `From`, and back with `TryFrom`.

pub use crate::tree::{ScalarType, StateSpace};

ptx_core::__shared_modifiers! {
    /// The part of a state space that a modifier names.
    SubSpace as sub_space | dst_sub_space | src_sub_space {
        SharedCta = ".shared::cta", SharedCluster = ".shared::cluster",
        ParamEntry = ".param::entry", ParamFunc = ".param::func",
    }

    /// How a result is rounded. Those that end in `i` round to an integer.
    Rounding as rounding {
        Rn = ".rn", Rna = ".rna", Rz = ".rz", Rm = ".rm", Rp = ".rp", Rs = ".rs",
        Rni = ".rni", Rzi = ".rzi", Rmi = ".rmi", Rpi = ".rpi",
    }

    /// Which part of a product is kept.
    ProductMode as mode { Hi = ".hi", Lo = ".lo", Wide = ".wide" }

    /// How two values are compared. Those that end in `u` also hold if one is a NaN.
    Comparison as comparison {
        Eq = ".eq", Ne = ".ne", Lt = ".lt", Le = ".le", Gt = ".gt", Ge = ".ge",
        Lo = ".lo", Ls = ".ls", Hi = ".hi", Hs = ".hs",
        Equ = ".equ", Neu = ".neu", Ltu = ".ltu", Leu = ".leu", Gtu = ".gtu", Geu = ".geu", Num = ".num", Nan = ".nan",
    }

    /// How two values are combined, in an atomic operation, a reduction or a predicate.
    Operator as op {
        Add = ".add", Min = ".min", Max = ".max", Inc = ".inc", Dec = ".dec",
        And = ".and", Or = ".or", Xor = ".xor", Exch = ".exch", Cas = ".cas",
    }

    /// What happens to a shift or a position that is out of range.
    ShiftMode as mode { Clamp = ".clamp", Wrap = ".wrap" }

    /// How an access to memory is ordered with others.
    MemoryOrder as order {
        Weak = ".weak", Volatile = ".volatile", Relaxed = ".relaxed", Acquire = ".acquire", Release = ".release",
        AcqRel = ".acq_rel", Sc = ".sc",
    }

    /// The threads that an instruction synchronises with. `.gl` is `membar`'s word for `.gpu`.
    Scope as scope { Cta = ".cta", Cluster = ".cluster", Gpu = ".gpu", Gl = ".gl", Sys = ".sys" }

    /// How many elements an instruction works on.
    VectorLength as vector { V2 = ".v2", V4 = ".v4", V8 = ".v8" }

    /// How an access is cached.
    CacheOperator as cache_operator {
        Ca = ".ca", Cg = ".cg", Cs = ".cs", Lu = ".lu", Cv = ".cv", Wb = ".wb", Wt = ".wt",
    }

    /// How soon data leaves the L1 cache.
    L1Eviction as l1_eviction {
        Normal = ".L1::evict_normal", Unchanged = ".L1::evict_unchanged", First = ".L1::evict_first",
        Last = ".L1::evict_last", NoAllocate = ".L1::no_allocate",
    }

    /// How soon data leaves the L2 cache.
    L2Eviction as l2_eviction | primary_priority | secondary_priority {
        Normal = ".L2::evict_normal", Unchanged = ".L2::evict_unchanged", First = ".L2::evict_first",
        Last = ".L2::evict_last",
    }

    /// How much is fetched into a cache along with a load.
    PrefetchSize as prefetch_size { L1_32B = ".L1::32B", L2_64B = ".L2::64B", L2_128B = ".L2::128B", L2_256B = ".L2::256B" }

    /// The shape of a texture, a surface or a tensor. `A` stands for an array, and `ms` for multi-sample.
    Geometry as geometry {
        _1d = ".1d", _2d = ".2d", _3d = ".3d", _4d = ".4d", _5d = ".5d", A1d = ".a1d", A2d = ".a2d",
        Cube = ".cube", Acube = ".acube", _2dms = ".2dms", A2dms = ".a2dms",
    }

    /// What an access outside a surface does.
    Bounds as bounds { Trap = ".trap", Clamp = ".clamp", Zero = ".zero" }

    /// How a tensor is laid out in shared memory.
    LoadMode as load_mode {
        Tile = ".tile", TileGather4 = ".tile::gather4", TileScatter4 = ".tile::scatter4", Im2col = ".im2col",
        Im2colW = ".im2col::w", Im2colW128 = ".im2col::w::128", Im2colNoOffs = ".im2col_no_offs",
        Im2colNoOffsW = ".im2col_no_offs::w",
    }

    /// How the end of an asynchronous operation is signalled.
    Completion as completion {
        BulkGroup = ".bulk_group", CompleteTxBytes = ".mbarrier::complete_tx::bytes",
        CompleteTx16B = ".mbarrier::complete_tx::16B", ArriveOne = ".mbarrier::arrive::one",
    }

    /// The order of a matrix's elements.
    MatrixLayout as layout | alayout | blayout { Row = ".row", Col = ".col" }

    /// How many times an access is repeated.
    Repeat as num {
        X1 = ".x1", X2 = ".x2", X4 = ".x4", X8 = ".x8", X16 = ".x16", X32 = ".x32", X64 = ".x64", X128 = ".x128",
    }

    /// The formats that a matrix multiplication takes.
    MatrixKind as kind {
        F16 = ".kind::f16", Tf32 = ".kind::tf32", I8 = ".kind::i8", Ti16 = ".kind::ti16", F8f6f4 = ".kind::f8f6f4",
        Mxf8f6f4 = ".kind::mxf8f6f4", Mxf4 = ".kind::mxf4", Mxf4nvf4 = ".kind::mxf4nvf4",
    }

    /// How many CTAs work together on tensor memory.
    CtaGroup as cta_group { One = ".cta_group::1", Two = ".cta_group::2" }
}

impl VectorLength {
    /// The 4 of `.v4`.
    pub fn count(self) -> usize {
        self.as_str().trim_start_matches(|c: char| !c.is_ascii_digit()).parse().unwrap_or(1)
    }
}
