//! The registers and labels that a builder has handed out.

use ptx_core::internal::{code, numbered, quoted, stem, untyped};
use ptx_core::tree::{Declaration, Name, ScalarType, StateSpace, Storage, Variable};
use ptx_core::{Diagnostic, FreshNames, Span};

#[derive(Clone, Debug)]
pub(super) struct LocalNames {
    pub fresh: FreshNames,
    /// One range for each type.
    registers: Vec<(ScalarType, Range)>,
    labels: Option<Range>,
}

#[derive(Clone, Debug)]
struct Range {
    prefix: Name,
    count: u32,
}

impl Range {
    fn new(prefix: Name) -> Self {
        Self { prefix, count: 0 }
    }

    fn next(&mut self) -> Name {
        self.count += 1;
        numbered(&self.prefix, self.count - 1)
    }
}

impl LocalNames {
    pub fn new(fresh: FreshNames) -> Self {
        Self { fresh, registers: Vec::new(), labels: None }
    }

    pub fn register(&mut self, ty: ScalarType) -> Name {
        let (ty, prefix) = declared_as(ty);
        let index = self.registers.iter().position(|&(own, _)| own == ty).unwrap_or_else(|| {
            self.registers.push((ty, Range::new(self.fresh.fresh_range(prefix))));
            self.registers.len() - 1
        });
        self.registers[index].1.next()
    }

    pub fn label(&mut self) -> Name {
        self.labels.get_or_insert_with(|| Range::new(self.fresh.fresh_range("$L_"))).next()
    }

    pub fn type_of(&self, name: &Name) -> Option<ScalarType> {
        self.type_of_range(stem(name)?)
    }

    fn type_of_range(&self, prefix: &[u8]) -> Option<ScalarType> {
        self.registers.iter().find(|(_, range)| range.prefix.as_bytes() == prefix).map(|&(ty, _)| ty)
    }

    /// Notes a name or a range that the user's statements declare.
    pub fn declare(&mut self, name: &Name, is_range: bool) -> Result<(), Diagnostic> {
        let prefix = stem(name).or(is_range.then_some(name.as_bytes()));
        if let Some(ty) = prefix.and_then(|prefix| self.type_of_range(prefix)) {
            let message = format!("{} clashes with the names of the builder's `{ty}` registers", quoted(name));
            return Err(Diagnostic::new(Span::default(), message)
                .with_code(code::INVALID_REQUEST)
                .with_help("rename it, or ask the builder for it"));
        }
        self.fresh.avoid(name, is_range);
        Ok(())
    }

    pub fn declarations(self) -> impl Iterator<Item = Declaration> {
        self.registers.into_iter().map(|(ty, Range { prefix, count })| {
            Declaration::new(Storage::new(StateSpace::Reg, ty), Variable::range(prefix, count))
        })
    }
}

/// The type of a register for values of `ty`, and the prefix of its name.
fn declared_as(ty: ScalarType) -> (ScalarType, &'static str) {
    use ScalarType::*;
    #[rustfmt::skip]
    const PREFIXES: [(ScalarType, &str); 18] = [
        (Pred, "%p"), (B32, "%r"), (U32, "%u"), (S32, "%s"), (F32, "%f"), (B64, "%rd"), (U64, "%ud"), (S64, "%sd"),
        (F64, "%fd"), (B16, "%rs"), (U16, "%us"), (S16, "%ss"), (F16, "%h"), (F16x2, "%hh"), (B8, "%rc"), (U8, "%uc"),
        (S8, "%sc"), (B128, "%rq"),
    ];
    let listed = |ty| PREFIXES.into_iter().find(|&(own, _)| own == ty);
    let bits = ty.bits().unwrap_or(64);
    listed(ty).or_else(|| listed(untyped(bits))).expect("every size of plain bits is listed")
}
