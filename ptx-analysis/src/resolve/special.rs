//! The predefined names: a release's special registers, and three that the reference does not list.

use std::sync::Mutex;

use ptx_core::Span;
use ptx_core::release::Release;
use ptx_core::tree::{ScalarType, StateSpace};
use rustc_hash::FxHashMap;

use super::{Declared, Origin, Symbol, SymbolId, SymbolKind};

/// ptxas declares these special registers, and refuses any use of them.
const RESERVED: [&str; 2] = ["%sm_ctaid", "%tcgen05_tmem_cols"];

/// ptxas declares this as an ordinary `.b32` register of the module.
const ORDINARY: &str = "A7";

#[derive(Debug)]
pub(crate) struct Predefined {
    symbols: Vec<Symbol<'static>>,
    by_name: FxHashMap<&'static [u8], u32>,
}

impl Default for &Predefined {
    fn default() -> Self {
        Predefined::of(Release::bare())
    }
}

impl Predefined {
    /// The table is made once for each release, of which a program has one for each instruction set.
    pub fn of(release: &'static Release) -> &'static Self {
        static TABLES: Mutex<Vec<(&Release, &Predefined)>> = Mutex::new(Vec::new());
        let mut tables = TABLES.lock().expect("nothing panics under the lock");
        let known = tables.iter().find(|(owner, _)| std::ptr::eq(*owner, release)).map(|&(_, table)| table);
        known.unwrap_or_else(|| tables.push_mut((release, Box::leak(Box::new(Self::new(release))))).1)
    }

    fn new(release: &Release) -> Self {
        let register = |name, kind, ty, vector| Symbol {
            origin: Origin::Module,
            ..Symbol::new(name, kind, Declared::Predefined, Span::default()).typed(StateSpace::Reg, ty, vector)
        };
        let mut symbols = vec![register(ORDINARY, SymbolKind::Register, ScalarType::B32, 0)];
        symbols.extend(RESERVED.map(|name| register(name, SymbolKind::SpecialRegister, ScalarType::B32, 0)));
        symbols.extend(release.special_registers().map(|special| {
            let ty = release.scalar_type(special.ty).expect("the macro checks the type of a register");
            let symbol = register(special.name, SymbolKind::SpecialRegister, ty, special.vector.unwrap_or(0));
            Symbol { narrow: special.narrow, special: Some(special), ..symbol }
        }));
        let by_name = symbols.iter().map(|symbol| symbol.name.as_bytes()).zip(0..).collect();
        Self { symbols, by_name }
    }

    pub(super) fn find(&self, name: &[u8]) -> Option<SymbolId> {
        self.by_name.get(name).map(|&index| SymbolId::predefined(index))
    }

    pub(super) fn symbol(&self, index: usize) -> &Symbol<'static> {
        &self.symbols[index]
    }

    /// The special registers that a program can read.
    pub fn registers<'s, 'a: 's>(&'s self) -> impl Iterator<Item = &'s Symbol<'a>> {
        self.symbols[1 + RESERVED.len()..].iter()
    }
}
