//! The bytes that a variable starts with.

use ptx_core::Diagnostic;
use ptx_core::internal::{code, quoted};
use ptx_core::tree::{Initializer, Linkage, Name, Number, StateSpace, SymbolAddress};

use super::{Layout, is_handle};
use crate::names::Binding;

/// What a `.global` or `.const` variable holds when its module is loaded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InitialValue<'a> {
    written: Vec<u8>,
    size: u64,
    relocations: Vec<Relocation<'a>>,
}

/// An address that the loader writes into an [`InitialValue`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Relocation<'a> {
    /// Where it goes, in bytes from the start of the variable.
    pub offset: u64,
    /// How many bytes it fills.
    pub size: u64,
    /// The variable or the function whose address it is, borrowed from the tree.
    pub symbol: &'a Name,
    /// The bytes added to the address.
    pub addend: i64,
    /// Whether it is a generic address, rather than one in the variable's state space.
    pub generic: bool,
    /// Which byte of the address a mask picks, from the lowest on; nothing for the whole address.
    pub byte: Option<u32>,
}

impl<'a> Binding<'a> {
    /// What the variable holds when its module is loaded: its initial value, and zeros after that.
    ///
    /// As in ptxas, the values of inner braces follow each other directly, even if a row is short:
    /// `x[2][2] = {{1}, {2}}` holds 1, 2, 0, 0.
    ///
    /// # Errors
    /// If it is not in `.global` or `.const`, is `.extern` or opaque, or has an invalid initial value.
    pub fn initial_value(&self) -> Result<InitialValue<'a>, Diagnostic> {
        let fail = |cause: &str| {
            Diagnostic::new(self.span, format!("{} {cause}", quoted(self.to_string()))).with_code(code::INVALID_REQUEST)
        };
        let declared = self.declaration.variable();
        let declared = declared.filter(|(storage, _)| matches!(storage.space, StateSpace::Global | StateSpace::Const));
        let (storage, variable) =
            declared.ok_or_else(|| fail("is no `.global` or `.const` variable, so it has no initial value"))?;
        if self.declaration.linkage() == Some(Linkage::Extern) {
            return Err(fail("is `.extern`, so another module has its initial value"));
        }
        let bits = storage.ty.bits().filter(|bits| (8..=128).contains(bits) && !is_handle(storage));
        let width = bits.ok_or_else(|| fail("has a type with no known bytes"))? as usize / 8;
        let mut value =
            InitialValue { written: Vec::new(), size: Layout::of(storage, variable).size, relocations: Vec::new() };
        let is_valid = variable.initializer.iter().all(|initializer| value.append(initializer, width).is_some());
        if is_valid && value.written.len() as u64 <= value.size {
            Ok(value)
        } else {
            Err(fail("has an invalid initial value"))
        }
    }
}

impl<'a> InitialValue<'a> {
    /// All of the variable's bytes. Those of a relocation are zero.
    pub fn bytes(&self) -> impl Iterator<Item = u8> {
        self.written.iter().copied().chain((self.written.len() as u64..self.size).map(|_| 0))
    }

    /// The first bytes, which the text spells out. The rest are zero, and may be far too many to store.
    pub fn written(&self) -> &[u8] {
        &self.written
    }

    /// The addresses in it, in order.
    pub fn relocations(&self) -> &[Relocation<'a>] {
        &self.relocations
    }

    /// Adds a value whose scalars have `width` bytes; nothing if it is invalid.
    fn append(&mut self, value: &'a Initializer, width: usize) -> Option<()> {
        match value {
            Initializer::List(values) => values.iter().try_for_each(|value| self.append(value, width))?,
            Initializer::Bytes(bytes) if width == 1 => self.written.extend_from_slice(bytes),
            Initializer::Bytes(bytes) => bytes.iter().for_each(|&byte| self.push(byte.into(), width)),
            Initializer::Constant(constant) => self.push(bits(constant.value()?, width), width),
            Initializer::Address(address) => self.relocate(address, None, width),
            Initializer::Masked(masked) => {
                let byte = (0..8).find(|byte| masked.mask == 0xFF << (8 * byte))?;
                match &masked.value {
                    Initializer::Address(address) => self.relocate(address, Some(byte), width),
                    Initializer::Constant(constant) => {
                        self.push((constant.value()?.as_integer()? >> (8 * byte) & 0xFF).into(), width);
                    }
                    _ => return None,
                }
            }
            _ => return None,
        }
        Some(())
    }

    fn push(&mut self, bits: i128, width: usize) {
        self.written.extend_from_slice(&bits.to_le_bytes()[..width]);
    }

    fn relocate(
        &mut self,
        &SymbolAddress { ref name, generic, offset: addend }: &'a SymbolAddress,
        byte: Option<u32>,
        width: usize,
    ) {
        let size = if byte.is_some() { 1 } else { width as u64 };
        self.relocations.push(Relocation {
            offset: self.written.len() as u64,
            size,
            symbol: name,
            addend,
            generic,
            byte,
        });
        self.push(0, width);
    }
}

/// ptxas rounds a double for a variable of 32 bits. It cuts short or extends the bits of any other number.
fn bits(number: Number, width: usize) -> i128 {
    match number {
        Number::F64(bits) if width == 4 => (f64::from_bits(bits) as f32).to_bits().into(),
        Number::F64(bits) | Number::UInt(bits) => bits.into(),
        Number::F32(bits) => bits.into(),
        Number::Int(value) => value.into(),
    }
}
