//! The names that ptxas predefines: the special registers, and three that the reference does not list.

use std::sync::LazyLock;

use ptx_core::Span;
use ptx_core::tree::ScalarType::{self, B32, Pred, U32, U64};
use ptx_core::tree::StateSpace;
use rustc_hash::FxHashMap;

use super::{Declared, Origin, Symbol, SymbolId, SymbolKind};
use crate::need::Need;

/// Names, type, vector length and need. In a name, `{2..4}` stands for each of 2 and 3.
const REGISTERS: &[(&str, ScalarType, u8, Need)] = &[
    ("%tid %ntid %ctaid %nctaid", U32, 4, Need::NOTHING),
    ("%gridid", U64, 0, Need::NOTHING),
    ("%clock", U32, 0, Need::NOTHING),
    ("%envreg{0..32}", B32, 0, Need::NOTHING),
    ("%laneid %warpid %smid %pm{0..4}", U32, 0, Need::new(1, 3)),
    ("%nwarpid %nsmid", U32, 0, Need::new(2, 0).on(20)),
    ("%lanemask_eq %lanemask_le %lanemask_lt %lanemask_ge %lanemask_gt", U32, 0, Need::new(2, 0).on(20)),
    ("%clock64", U64, 0, Need::new(2, 0).on(20)),
    ("%pm{4..8}", U32, 0, Need::new(3, 0).on(20)),
    ("%globaltimer", U64, 0, Need::new(3, 1).on(30)),
    ("%globaltimer_lo %globaltimer_hi", U32, 0, Need::new(3, 1).on(30)),
    ("%pm{0..8}_64", U64, 0, Need::new(4, 0).on(50)),
    ("%total_smem_size %dynamic_smem_size", U32, 0, Need::new(4, 1).on(20)),
    ("%clock_hi", U32, 0, Need::new(5, 0).on(20)),
    ("%reserved_smem_offset_begin %reserved_smem_offset_end", B32, 0, Need::new(7, 6).on(80)),
    ("%reserved_smem_offset_cap %reserved_smem_offset_{0..2}", B32, 0, Need::new(7, 6).on(80)),
    ("%clusterid %nclusterid %cluster_ctaid %cluster_nctaid", U32, 4, Need::new(7, 8).on(90)),
    ("%cluster_ctarank %cluster_nctarank", U32, 0, Need::new(7, 8).on(90)),
    ("%is_explicit_cluster", Pred, 0, Need::new(7, 8).on(90)),
    ("%current_graph_exec", U64, 0, Need::new(8, 0).on(50)),
    ("%aggr_smem_size", U32, 0, Need::new(8, 1).on(90)),
    ("%perctamemoryoffset", U64, 0, Need::new(9, 4).on(80)),
    ("%perctamemorysize", U32, 0, Need::new(9, 4).on(80)),
    ("%locality_domain_id %locality_domain_supplemental_sm", U32, 0, Need::new(9, 5).on(100)),
];

/// The first versions gave these 16 bits, and code may still read them so.
const NARROW: [&str; 5] = ["%tid", "%ntid", "%ctaid", "%nctaid", "%gridid"];

/// A kernel may read the registers that start so only if it has `.minperctamemory`.
pub(crate) const PER_CTA_MEMORY: &[u8] = b"%perctamemory";

/// ptxas declares these special registers, and refuses any use of them.
pub(crate) const RESERVED: [&str; 2] = ["%sm_ctaid", "%tcgen05_tmem_cols"];

/// ptxas declares this as an ordinary `.b32` register of the module.
const ORDINARY: &str = "A7";

struct Predefined {
    symbols: Vec<Symbol<'static>>,
    by_name: FxHashMap<&'static [u8], u32>,
}

static PREDEFINED: LazyLock<Predefined> = LazyLock::new(|| {
    let register = |name, kind, ty, vector| Symbol {
        origin: Origin::Module,
        narrow: NARROW.contains(&name),
        ..Symbol::new(name, kind, Declared::Predefined, Span::default()).typed(StateSpace::Reg, ty, vector)
    };
    let mut symbols = vec![register(ORDINARY, SymbolKind::Register, B32, 0)];
    symbols.extend(RESERVED.map(|name| register(name, SymbolKind::SpecialRegister, B32, 0)));
    for &(patterns, ty, vector, need) in REGISTERS {
        let names = patterns.split(' ').flat_map(expand);
        symbols.extend(names.map(|name| Symbol { need, ..register(name, SymbolKind::SpecialRegister, ty, vector) }));
    }
    let by_name = symbols.iter().map(|symbol| symbol.name.as_bytes()).zip(0..).collect();
    Predefined { symbols, by_name }
});

fn expand(pattern: &'static str) -> Vec<&'static str> {
    let [prefix, first, "", end, suffix] = pattern.split(['{', '.', '}']).collect::<Vec<_>>()[..] else {
        return vec![pattern];
    };
    let bound = |digits: &str| digits.parse::<u8>().expect("the table's ranges are numbers");
    (bound(first)..bound(end)).map(|index| &*format!("{prefix}{index}{suffix}").leak()).collect()
}

pub(super) fn find(name: &[u8]) -> Option<SymbolId> {
    PREDEFINED.by_name.get(name).map(|&index| SymbolId::predefined(index))
}

pub(super) fn symbol(index: usize) -> &'static Symbol<'static> {
    &PREDEFINED.symbols[index]
}

/// The special registers that a program can read.
pub(crate) fn registers<'s, 'a: 's>() -> impl Iterator<Item = &'s Symbol<'a>> {
    PREDEFINED.symbols[1 + RESERVED.len()..].iter()
}
