//! Initial values.

use ptx_core::internal::{code, one_of, quoted};
use ptx_core::tree::{
    Initializer, Linkage, Name, Number, Operand, ScalarType, StateSpace, Storage, SymbolAddress, TypeClass, Variable,
};

use super::{Context, Need, SymbolKind};
use crate::layout::{is_handle, list_length};
use crate::unknown_variant;

const SHAPE_FIELDS: &str = "width height depth channel_data_type channel_order array_size";
const SAMPLING_FIELDS: &str = "filter_mode addr_mode_0 addr_mode_1 addr_mode_2";
const FIELD_VALUES: [&str; 7] =
    ["nearest", "linear", "wrap", "mirror", "clamp_ogl", "clamp_to_edge", "clamp_to_border"];

pub(super) fn check(
    linkage: Option<Linkage>,
    storage: &Storage,
    variable: &Variable,
    value: &Initializer,
    cx: &Context<'_>,
) {
    let name = &variable.name;
    if !matches!(storage.space, StateSpace::Global | StateSpace::Const) {
        let message = format!("{} cannot have an initial value, because it is in `{}`", quoted(name), storage.space);
        cx.error_with_help(code::INVALID_INITIALIZER, name, message, "only `.global` and `.const` variables can");
    } else if linkage == Some(Linkage::Extern) {
        cx.error(
            code::INVALID_INITIALIZER,
            name,
            format!("{} cannot have an initial value, because it is `.extern`", quoted(name)),
        );
    } else if let Err((focus, cause)) = (Checker { storage, cx }).value(value, &variable.dimensions, storage.vector) {
        let focus = if focus.is_empty() { name.as_str() } else { &focus };
        cx.error(code::INVALID_INITIALIZER, focus, format!("the initial value of {} {cause}", quoted(name)));
    }
}

/// The first fault of an initial value: the text to point at, if any, and the cause.
type Verdict = Result<(), (String, String)>;

fn fault(focus: impl ToString, cause: impl Into<String>) -> Verdict {
    Err((focus.to_string(), cause.into()))
}

struct Checker<'c, 'a> {
    storage: &'c Storage,
    cx: &'c Context<'a>,
}

impl Checker<'_, '_> {
    /// A value for an array of these dimensions, whose elements may be vectors.
    fn value(&self, value: &Initializer, dimensions: &[Option<u64>], vector: Option<u8>) -> Verdict {
        let (dimensions, vector) = match (dimensions, vector, list_length(value)) {
            ([], None, _) | (_, _, None) if matches!(value, Initializer::Fields(_)) => return self.scalar(value),
            ([], None, _) => return self.scalar(value),
            (_, _, None) => return fault("", "needs a pair of braces for each dimension, and for a vector"),
            ([Some(length @ 1..), ..], _, Some(count)) if count > *length => {
                return fault("", format!("has too many elements: {count} for a dimension of {length}"));
            }
            ([_, inner @ ..], vector, _) => (inner, vector),
            ([], Some(length), Some(count)) if count != u64::from(length) => {
                return fault("", format!("must have all {length} elements of the vector, but has {count}"));
            }
            ([], Some(_), _) => (dimensions, None),
        };
        match value {
            Initializer::List(values) => values.iter().try_for_each(|value| self.value(value, dimensions, vector)),
            _ => self.value(&Initializer::Constant(0.into()), dimensions, vector),
        }
    }

    fn scalar(&self, value: &Initializer) -> Verdict {
        let ty = self.storage.ty;
        match value {
            Initializer::Fields(fields) if is_handle(self.storage) => {
                fields.iter().try_for_each(|(field, value)| self.field(field, value))
            }
            // ptxas takes this type for a structure, as it does the handles.
            Initializer::Fields(_) if ty == ScalarType::F16x2 => Ok(()),
            Initializer::List(values) if is_handle(self.storage) && values.is_empty() => Ok(()),
            _ if is_handle(self.storage) => fault("", format!("must name the fields of the `{ty}`: `{{ width = 4 }}`")),
            _ if matches!(ty, ScalarType::F16 | ScalarType::F16x2) => {
                fault("", format!("is not allowed for the type `{ty}`; declare it with untyped bits"))
            }
            Initializer::Constant(constant) => self.number(evaluate(constant)?),
            Initializer::Address(address) => self.address(address, &[ScalarType::U32, ScalarType::U64]),
            Initializer::Masked(masked) => self.masked(masked.mask, &masked.value),
            Initializer::Fields(_) => fault("", format!("names fields, which the type `{ty}` does not have")),
            Initializer::List(_) | Initializer::Bytes(_) => {
                fault("", "has more levels of braces than it has dimensions")
            }
            _ => unknown_variant(),
        }
    }

    fn number(&self, number: Number) -> Verdict {
        let ty = self.storage.ty;
        match (ty.class(), number.as_integer()) {
            (TypeClass::Float, Some(_)) => {
                fault("", format!("is an integer, but the type `{ty}` needs a float, such as `1.0`"))
            }
            (TypeClass::Signed | TypeClass::Unsigned, None) => {
                fault("", format!("is a float, but the type `{ty}` needs an integer"))
            }
            _ => Ok(()),
        }
    }

    fn masked(&self, mask: u64, value: &Initializer) -> Verdict {
        self.cx.needs("", "a mask in an initial value", Need::new(7, 1));
        if !(0..8).any(|byte| mask == 0xFF << (8 * byte)) {
            return fault("", format!("has the mask {mask:#X}, but a mask picks one whole byte, as 0xFF00 does"));
        }
        match value {
            Initializer::Address(address) => self.address(address, &[ScalarType::U8, ScalarType::U32, ScalarType::U64]),
            Initializer::Constant(constant) if evaluate(constant)?.as_integer().is_some() => {
                self.cx.needs("", "a mask of a constant", Need::new(7, 2));
                self.number(Number::Int(0))
            }
            _ => fault("", "masks something that is neither an integer nor an address"),
        }
    }

    fn address(&self, &SymbolAddress { ref name, generic, offset }: &SymbolAddress, types: &[ScalarType]) -> Verdict {
        let cx = self.cx;
        let Some(symbol) = cx.resolve(name) else { return Ok(()) };
        match symbol.kind {
            SymbolKind::Function | SymbolKind::Kernel if generic || offset != 0 => {
                return fault(name, "applies `generic()` or an offset to a function");
            }
            SymbolKind::Function => cx.needs(name, "a function as an initial value", Need::new(2, 1).on(20)),
            SymbolKind::Kernel => cx.needs(name, "a kernel as an initial value", Need::new(3, 1).on(35)),
            _ if matches!(symbol.space, StateSpace::Global | StateSpace::Const) => {
                cx.needs(name, "an address as an initial value", Need::new(2, 1));
            }
            _ => {
                let allowed = "only functions and `.global` or `.const` variables have a fixed address";
                return fault(name, format!("names {}; {allowed}", symbol.describe()));
            }
        }
        if generic {
            cx.needs("generic", "`generic()`", Need::new(3, 1));
        }
        if types.contains(&self.storage.ty) {
            return Ok(());
        }
        fault(name, format!("is an address, which needs the type {}", one_of(types.iter().map(|ty| ty.as_str()))))
    }

    fn field(&self, field: &Name, value: &Operand) -> Verdict {
        let groups: &[&str] = match self.storage.ty {
            ScalarType::TexRef => &[SHAPE_FIELDS, SAMPLING_FIELDS, "normalized_coords num_mipmap_levels num_samples"],
            ScalarType::SurfRef => &[SHAPE_FIELDS, "memory_layout"],
            _ => &[SAMPLING_FIELDS, "force_unnormalized_coords"],
        };
        if !groups.iter().flat_map(|group| group.split(' ')).any(|known| field == known) {
            return fault(field, format!("sets {}, which is no field of a `{}`", quoted(field), self.storage.ty));
        }
        match value.as_name() {
            Some(word) if FIELD_VALUES.contains(&word.as_str()) => Ok(()),
            Some(word) => fault(word, format!("has {} in place of a number or {}", quoted(word), one_of(FIELD_VALUES))),
            None => evaluate(value).map(drop),
        }
    }
}

fn evaluate(constant: &Operand) -> Result<Number, (String, String)> {
    match constant {
        Operand::Expr(expr) => expr.evaluate().map_err(|error| (expr.to_string(), format!("is invalid: {error}"))),
        _ => constant.value().ok_or_else(|| (constant.to_string(), "is not a constant".into())),
    }
}
