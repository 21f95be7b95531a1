//! Checks vectors, in braces or in one register.

use ptx_core::form::{Role, Trait, Typing};
use ptx_core::internal::constant;
use ptx_core::internal::quoted;
use ptx_core::internal::{Size, untyped};
use ptx_core::tree::{Number, Operand, ScalarType, TypeClass};

use super::operand::{Fault, OperandChecker, Verdict, evaluate, require, select};
use crate::check::SymbolKind;

/// The type of an integer constant. No register has it, so one among registers makes the vector mixed.
const INTEGER: ScalarType = ScalarType::S4;

/// What the elements in braces have in vector. ptxas types a vector as a whole.
#[derive(Default)]
struct VectorType {
    /// The type of the first element.
    ty: Option<ScalarType>,
    /// Whether another element has another type, which makes the vector one of plain bits.
    mixed: bool,
    /// Whether the first element is a constant.
    starts_constant: bool,
    /// The kind of the latest element, unless it is plain bits. ptxas compares only neighbours.
    family: Option<ScalarType>,
    /// The size of the registers; nothing if there are only constants.
    bits: Option<u32>,
    constant: Option<Number>,
    undeclared: bool,
}

impl VectorType {
    #[inline]
    fn add(&mut self, ty: ScalarType, is_register: bool) -> Verdict {
        let clash = |what: &str| Err(Fault::Other(format!("the elements of a vector must not mix {what}")));
        let bits = if ty == ScalarType::Pred { 32 } else { ty.bits().unwrap_or(0) };
        self.starts_constant |= self.ty.is_none() && !is_register;
        if is_register && *self.bits.get_or_insert(bits) != bits && !self.starts_constant {
            return clash(&format!("sizes, but these have {} and {bits} bits", self.bits.unwrap_or(0)));
        }
        self.mixed |= *self.ty.get_or_insert(ty) != ty;
        let family = match ty.class() {
            TypeClass::Bits => None,
            TypeClass::Signed | TypeClass::Unsigned => Some(ScalarType::U32),
            TypeClass::Float if ty != ScalarType::F16x2 => Some(ScalarType::F32),
            _ => Some(ty),
        };
        match std::mem::replace(&mut self.family, family).zip(family) {
            Some((previous, own)) if previous != own => clash("integers, floats and predicates"),
            _ => Ok(()),
        }
    }
}

impl OperandChecker<'_> {
    /// Whether `length` elements of the type `held` will do.
    pub(super) fn takes_vector(self, length: u32, held: ScalarType, size: Size) -> bool {
        let bits = if held == ScalarType::Pred { 32 } else { held.bits().unwrap_or(0) };
        let takes = |typing: Typing| match held {
            _ if self.is(Trait::Only) => typing.ty == held,
            // Where ptxas asks for plain bits whatever the modifiers, it counts a predicate as 32 of them.
            ScalarType::Pred
                if typing.ty.class() == TypeClass::Bits && !typing.from_modifier && !self.is(Trait::Strict) =>
            {
                typing.takes(untyped(bits), size)
            }
            _ if self.is(Trait::Strict) => Typing { from_modifier: false, ..typing }.takes(held, size),
            _ => typing.takes(held, size) || typing.has_bits_of(held),
        };
        let fills = |typing: Typing| match size {
            Size::Same => typing.ty.bits() == Some(length * bits),
            _ => typing.ty.bits() <= Some(length * bits),
        };
        (self.expected.takes_length(length) && self.any_type(takes))
            || (self.packs(length) && held != ScalarType::Pred && self.any_type(fills))
    }

    /// Whether this many elements may together make one value.
    fn packs(self, length: u32) -> bool {
        self.is(Trait::Packed)
            && matches!(length, 1 | 2 | 4)
            && self.expected.lengths.contains(&0)
            && self.any_type(|typing| typing.ty.class() == TypeClass::Bits)
    }

    pub(super) fn braces(self, elements: &[Operand]) -> Verdict {
        if self.is(Trait::Layered) {
            return self.layered(elements);
        }
        let mut vector = VectorType::default();
        // Each element is looked at, so that every undeclared name is reported.
        elements.iter().map(|element| self.add_element(element, &mut vector)).fold(Ok(()), Result::and)?;
        let length = u32::try_from(elements.len()).unwrap_or(u32::MAX);
        let counted = self.expected.takes_length(length) && length > 0;
        require(counted || self.packs(length), || format!("a vector of {length}"))?;
        match (vector.ty, vector.bits, vector.constant) {
            _ if vector.undeclared => Ok(()),
            // ptxas takes the size from the first element, and a constant has any.
            (_, Some(_), _) if vector.starts_constant && !self.is(Trait::Constant) => Ok(()),
            (Some(ty), Some(bits), _) => {
                let held = if vector.mixed { untyped(bits) } else { ty };
                let suits = !self.is(Trait::Constant) && self.takes_vector(length, held, self.size());
                require(suits, || format!("a vector of {length} `{held}` registers"))
            }
            (_, _, Some(number)) => {
                let is_lenient = number.as_integer().is_some() && !self.is(Trait::Strict);
                let takes = |typing: Typing| {
                    typing.takes_constant(number) || (is_lenient && typing.has_bits_of(ScalarType::S64))
                };
                let suits = (!counted && length > 1) || vector.mixed || self.any_type(takes);
                let kind = if number.as_float().is_some() { "float" } else { "integer" };
                let is_overlooked = number.as_float().is_some();
                require(suits && (is_overlooked || !self.is(Trait::Register)), || {
                    format!("a vector of {kind} constants")
                })
            }
            _ => Err(Fault::Other("not all elements of a vector may be `_`".into())),
        }
    }

    /// Whether an element passes the test, for an operand whose elements ptxas moves one by one as plain bits.
    #[inline]
    fn suits_alone(self, test: impl Fn(Typing) -> bool) -> bool {
        let bits = |typing: Typing| Typing { ty: untyped(typing.ty.bits().unwrap_or(0)), from_modifier: false };
        !self.is(Trait::Elementwise) || self.any_type(|typing| test(bits(typing)))
    }

    fn layered(self, elements: &[Operand]) -> Verdict {
        let mut coordinates = VectorType::default();
        for (index, element) in elements.iter().enumerate() {
            let mut own = VectorType::default();
            self.add_element(element, &mut own)?;
            require(own.bits.is_none_or(|bits| bits == 32), || "a vector with an element of another size".into())?;
            if index == 0 && own.family.is_some_and(|family| family != ScalarType::U32) {
                return Err(Fault::Other(format!("the first element of {} is an index, so an integer", self.title())));
            } else if index > 0 {
                self.add_element(element, &mut coordinates)?;
            }
        }
        let length = elements.len();
        require(self.expected.lengths.iter().any(|&own| own as usize == length), || format!("a vector of {length}"))
    }

    #[inline]
    fn add_element(self, element: &Operand, vector: &mut VectorType) -> Verdict {
        let refuse = |found: &str| {
            let element = quoted(element.to_string());
            Err(Fault::Other(format!("{element} is {found}, which cannot be an element of {}", self.title())))
        };
        let (name, selection) = match element {
            Operand::Name(name) => (name, None),
            Operand::Selection(selection) => (&selection.name, Some(selection)),
            Operand::Sink => return if self.is(Trait::Gaps) { Ok(()) } else { refuse("a sink") },
            constant!() if self.expected.role != Role::Read || self.denies(Trait::Constant) => {
                return refuse("a constant");
            }
            constant!() => {
                let number = *vector.constant.insert(evaluate(element)?);
                if !self.suits_alone(|bits| bits.takes_constant(number)) {
                    return refuse("a float of another size");
                }
                if !self.may_be_scalar() {
                    self.in_range(number)?;
                }
                return vector.add(type_of(number), false);
            }
            _ => return refuse("neither a register nor a constant"),
        };
        let Some(symbol) = self.cx.resolve(name) else {
            vector.undeclared = true;
            return Ok(());
        };
        if let Some(selection) = selection {
            select(selection, symbol)?;
            if self.denies(Trait::Component) {
                return Err(self.not_a_component(selection));
            }
        }
        let is_scalar =
            !symbol.array && (symbol.vector == 0 || selection.is_some()) && symbol.class != TypeClass::Opaque;
        match symbol.kind {
            SymbolKind::SpecialRegister if self.denies(Trait::Special) => refuse(&symbol.describe()),
            SymbolKind::Variable | SymbolKind::Parameter if self.denies(Trait::Variable) => refuse(&symbol.describe()),
            _ if !self.suits_alone(|bits| bits.takes(symbol.ty, Size::Same)) => refuse(&symbol.describe()),
            SymbolKind::SpecialRegister if is_scalar && symbol.class != TypeClass::Predicate => {
                vector.add(untyped(symbol.bits), true)
            }
            _ if is_scalar => vector.add(symbol.ty, true),
            _ => refuse(&symbol.describe()),
        }
    }
}

fn type_of(number: Number) -> ScalarType {
    match number {
        Number::Int(_) | Number::UInt(_) => INTEGER,
        Number::F32(_) => ScalarType::F32,
        Number::F64(_) => ScalarType::F64,
    }
}
