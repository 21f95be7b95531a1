//! Checks addresses: their bases, and the state spaces of the variables in them.

use ptx_core::form::{Trait, Typing};
use ptx_core::internal::Size;
use ptx_core::internal::constant;
use ptx_core::internal::{one_of, quoted};
use ptx_core::tree::{Address, Element, Name, Operand, ScalarType, StateSpace, TypeClass};

use super::operand::{Fault, OperandChecker, Verdict, evaluate, require};
use crate::check::{Need, Origin, Symbol, SymbolKind};

const HANDLE: (&str, Need) = ("a handle of a texture, sampler or surface", Need::new(3, 1).on(20));

fn refuse_if(wrong: bool, message: impl FnOnce() -> String) -> Verdict {
    if wrong { Err(Fault::Other(message())) } else { Ok(()) }
}

fn holds_address(symbol: &Symbol<'_>) -> bool {
    matches!(symbol.class, TypeClass::Bits | TypeClass::Unsigned | TypeClass::Signed) && symbol.bits <= 64
}

impl<'a> OperandChecker<'a> {
    #[inline]
    pub(super) fn address(self, address: &Address) -> Verdict {
        if address.unified {
            let is_global = self.expected.spaces.contains(&".global");
            refuse_if(!is_global, || "only a generic or `.global` address may be `.unified`".into())?;
        }
        match &address.base {
            base if self.is(Trait::Untyped) => {
                base.for_each_name(&mut |name| _ = self.cx.resolve(name));
                Ok(())
            }
            Operand::Name(name) => self.cx.resolve(name).map_or(Ok(()), |symbol| self.base(address, name, symbol)),
            Operand::Element(element) => {
                refuse_if(!self.is(Trait::Indexed), || format!("{} must be an address in brackets", self.title()))?;
                self.element(element)?.map_or(Ok(()), |array| self.base(address, &element.array, array))
            }
            constant!() => {
                require(evaluate(&address.base)?.as_integer().is_some(), || "a float constant".into())?;
                refuse_if(*self.expected.spaces != [".local"], || "only a `.local` address may be a bare number".into())
            }
            _ => require(false, || "neither a register nor a variable".into()),
        }
    }

    #[inline]
    fn base(self, address: &Address, name: &Name, symbol: &Symbol<'_>) -> Verdict {
        let suits = match symbol.kind {
            SymbolKind::Register | SymbolKind::SpecialRegister if symbol.vector > 0 => false,
            SymbolKind::SpecialRegister if !self.is(Trait::Special) => false,
            _ if self.is(Trait::Handle) => {
                refuse_if(address.offset() != 0, || format!("{} takes no offset", self.title()))?;
                return self.handle(name, symbol);
            }
            SymbolKind::Register | SymbolKind::SpecialRegister => {
                refuse_if(self.cx.in_kernel && *self.expected.spaces == [".param::func"], || {
                    "in a kernel, a `.param::func` address must name an argument of a call".into()
                })?;
                (holds_address(symbol) || !self.expected.types.is_empty()) && self.takes_register(symbol.ty, Size::Same)
            }
            SymbolKind::Variable | SymbolKind::Parameter if !self.is(Trait::Register) => {
                return self.named_memory(address, name, symbol);
            }
            // As elsewhere, ptxas lets a function pass for a register of the type that it wants.
            SymbolKind::Function | SymbolKind::Kernel => self.is(Trait::Register) && !self.denies(Trait::Function),
            _ => false,
        };
        require(suits, || symbol.describe())
    }

    /// A texture, a sampler or a surface, by its name or in a register.
    pub(super) fn handle(self, name: &Name, symbol: &Symbol<'_>) -> Verdict {
        if symbol.kind == SymbolKind::Register {
            self.cx.needs(name, HANDLE.0, HANDLE.1);
            return require(holds_address(symbol) && symbol.bits == 64 && symbol.vector == 0, || symbol.describe());
        }
        // Old versions declare a texture as an integer in `.tex`.
        let ty = if symbol.space == StateSpace::Tex { ScalarType::TexRef } else { symbol.ty };
        let is_reference = matches!(ty, ScalarType::TexRef | ScalarType::SamplerRef | ScalarType::SurfRef);
        let is_listed = |typing: &Typing| typing.ty == ty;
        let mut kinds = self.expected.types.iter().filter(|typing| typing.ty.class() == TypeClass::Opaque).peekable();
        let suits = is_reference && !self.is(Trait::Register) && (kinds.peek().is_none() || kinds.any(is_listed));
        require(suits, || symbol.describe())
    }

    /// A texture, a sampler or a surface that stands for its handle.
    pub(super) fn reference(self, name: &Name, symbol: &Symbol<'_>) -> Verdict {
        require(self.is(Trait::Variable) && self.any_type(|typing| typing.ty == ScalarType::U64), || {
            symbol.describe()
        })?;
        self.cx.needs(name, HANDLE.0, HANDLE.1);
        self.in_space(name, symbol)
    }

    fn named_memory(self, address: &Address, name: &Name, symbol: &Symbol<'_>) -> Verdict {
        let is = |what: &str| format!("{} is {what}", quoted(name));
        // Plain loads and stores refuse a reference; the others take it to be in any state space.
        if symbol.class == TypeClass::Opaque && symbol.kind == SymbolKind::Variable {
            return refuse_if(self.is(Trait::Indexed), || is("a reference, whose memory is opaque"));
        }
        self.in_space(name, symbol)?;
        refuse_if(address.unified && !symbol.unified, || is("not declared with `.attribute(.unified(…))`"))?;
        if symbol.kind != SymbolKind::Parameter {
            return Ok(());
        }
        let (stores, space) = (self.expected.is(Trait::Store), self.expected.spaces.first().copied());
        match symbol.origin {
            Origin::KernelInput | Origin::Input if stores => {
                refuse_if(true, || is("an input parameter, which cannot be written"))
            }
            Origin::KernelInput => {
                refuse_if(space == Some(".param::func"), || is("a kernel's parameter, not in `.param::func`"))
            }
            Origin::Result => refuse_if(!stores, || is("a return parameter, which cannot be read")),
            Origin::Body if self.cx.guarded => refuse_if(true, || is("an argument of a call, so no guard is allowed")),
            Origin::Body => {
                refuse_if(space == Some(".param::entry"), || is("an argument of a call, not in `.param::entry`"))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn in_space(self, name: &Name, symbol: &Symbol<'_>) -> Verdict {
        let spaces = &self.expected.spaces;
        refuse_if(!spaces.is_empty() && !spaces.iter().any(|space| space.starts_with(symbol.space.as_str())), || {
            format!("{} must be in {}, but {} is {}", self.title(), one_of(spaces), quoted(name), symbol.describe())
        })
    }

    /// Checks `array[index]`, and gives the array if it is declared.
    pub(super) fn element(self, Element { array, index }: &Element) -> Verdict<Option<&'a Symbol<'a>>> {
        let symbol = self.cx.resolve(array);
        let mut suits = true;
        index.for_each_name(&mut |name| {
            let is_register = |symbol: &Symbol<'_>| symbol.kind == SymbolKind::Register;
            suits &= self.cx.resolve(name).is_none_or(|symbol| !is_register(symbol) || holds_address(symbol));
        });
        if let constant!() = index {
            suits &= evaluate(index)?.as_integer().is_some();
        }
        refuse_if(!suits, || format!("the index {} is not an integer", quoted(index.to_string())))?;
        if let Some(symbol) = symbol.filter(|symbol| !symbol.array) {
            return Err(Fault::Other(format!(
                "only an array has an index, but {} is {}",
                quoted(array),
                symbol.describe()
            )));
        }
        Ok(symbol)
    }
}
