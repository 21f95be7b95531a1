//! Declarations of variables.

use ptx_core::Diagnostic;
use ptx_core::internal::{code, quoted};
use ptx_core::tree::{
    Attribute, Declaration, Linkage, Name, ScalarType, StateSpace, Storage, TypeClass, Variable, Version,
};

use super::header::INDEPENDENT;
use super::{Context, Need, Origin, Symbol, SymbolKind, initializer, linkage};
use crate::layout::{is_handle, is_unsized, length};
use crate::resolve::{Conflict, Declared};
use crate::unknown_variant;

/// Checks a declaration in the module or in a body.
pub(super) fn check(declaration: &Declaration, origin: Origin, cx: &Context<'_>) {
    let Declaration { linkage, storage, variables, .. } = declaration;
    check_type(storage, cx);
    check_bank(storage, cx);
    let Some(first) = variables.first() else {
        if is_handle(storage) && origin == Origin::Body {
            check_handle(storage, false, cx);
        }
        return;
    };
    check_storage(storage, cx);
    let has_scalar = variables.iter().any(|variable| variable.dimensions.is_empty());
    let has_handle = is_handle(storage) && (has_scalar || origin == Origin::Body);
    check_place(*linkage, storage, has_handle, origin, cx);
    if has_handle {
        check_handle(storage, origin == Origin::Module && storage.space == StateSpace::Global, cx);
    }
    check_parameter_alignment(storage, first, cx);
    for variable in variables {
        check_shape(storage, variable, cx);
        check_size(*linkage, storage, variable, cx);
        match earlier_symbol(&variable.name, cx) {
            Some(earlier) if linkage::may_redeclare(earlier, declaration, variable) => {
                linkage::check_redeclaration(earlier, declaration, variable, cx);
            }
            _ => check_name(&variable.name, cx),
        }
        if let Some(value) = &variable.initializer {
            initializer::check(*linkage, storage, variable, value, cx);
        }
    }
}

/// The symbol of the same scope that the declaration of `name` repeats.
pub(super) fn earlier_symbol<'a>(name: &Name, cx: &Context<'a>) -> Option<&'a Symbol<'a>> {
    if let Some(Conflict::Redeclares(earlier)) = cx.conflict(name) { cx.symbols.get(earlier) } else { None }
}

/// Reports a declaration of a name that is not free.
pub(super) fn check_name(name: &Name, cx: &Context<'_>) {
    match cx.conflict(name) {
        None => {}
        Some(Conflict::Redeclares(_)) => {
            earlier_symbol(name, cx).into_iter().for_each(|earlier| duplicate(name, earlier, cx))
        }
        Some(Conflict::Overlaps(index)) => {
            let member = quoted(format!("{name}{index}"));
            cx.error(
                code::REDECLARED,
                name,
                format!("{member} is declared twice: on its own, and again by this range"),
            );
        }
        Some(Conflict::HidesLabel) => {
            let message = format!("{} is declared in a block that has already named it as a label", quoted(name));
            cx.error_with_help(
                code::INVALID_DECLARATION,
                name,
                message,
                "ptxas takes this declaration for the label, so rename one of the two",
            );
        }
    }
}

fn duplicate(name: &Name, earlier: &Symbol<'_>, cx: &Context<'_>) {
    if let Declared::Predefined = earlier.declaration {
        let what = if earlier.kind == SymbolKind::SpecialRegister {
            "a special register"
        } else {
            "a register that ptxas predefines"
        };
        return cx.error(
            code::REDECLARED,
            name,
            format!("{} is {what}, which only a function may declare anew", quoted(name)),
        );
    }
    let help = match earlier.count {
        Some(count) => {
            let range = quoted(format!("{}<{count}>", earlier.name));
            format!("this scope already has the range {range}")
        }
        None => format!("it is already {} in this scope", earlier.describe()),
    };
    let nth = usize::from(earlier.span == cx.span && name == earlier.name);
    let error = Diagnostic::new(cx.span, format!("{} is declared twice", quoted(name))).with_code(code::REDECLARED);
    let error =
        if earlier.span == cx.span { error } else { error.with_related(earlier.span, "it is first declared here") };
    cx.report_at(name, nth, error.with_help(help));
}

/// What holds for every type, even in a prototype.
pub(super) fn check_type(storage: &Storage, cx: &Context<'_>) {
    let (ty, bits) = (storage.ty, storage.ty.bits());
    let is_fundamental = match ty.class() {
        TypeClass::Bits | TypeClass::Unsigned | TypeClass::Signed => matches!(bits, Some(8..=128)),
        TypeClass::Alternate => false,
        _ => !matches!(ty, ScalarType::Other(_)),
    };
    if !is_fundamental {
        let help = bits.filter(|bits| (8..=64).contains(bits)).map(|bits| format!("declare it as `.b{bits}`"));
        cx.error_at(
            code::INVALID_DECLARATION,
            ty.as_str(),
            0,
            format!("`{ty}` is a type of instructions, not of variables"),
            help,
        );
    }
    if let Some(definition) = cx.platform.release.declared_types().find(|each| each.name == ty.as_str()) {
        cx.needs(ty.as_str(), "", definition.needs.into());
    }
    if let Some(length) = storage.vector {
        let fault = match bits {
            _ if !matches!(length, 2 | 4) => Some("a vector variable has 2 or 4 elements".into()),
            None | Some(1) => Some(format!("there are no vectors of `{ty}`")),
            Some(bits) => (bits * u32::from(length) > 128).then(|| "a vector variable holds at most 128 bits".into()),
        };
        fault
            .into_iter()
            .for_each(|message: String| cx.error(code::INVALID_DECLARATION, format!(".v{length}"), message));
    }
    check_alignment(storage.align, cx);
}

pub(super) fn check_alignment(align: Option<u32>, cx: &Context<'_>) {
    if let Some(align) = align.filter(|align| !align.is_power_of_two()) {
        cx.error(
            code::INVALID_DECLARATION,
            format!(".align {align}"),
            format!("the alignment {align} is not a power of two"),
        );
    }
}

pub(super) fn check_parameter_alignment(storage: &Storage, variable: &Variable, cx: &Context<'_>) {
    if let Some(align) = storage.align.filter(|&align| align > 128 && storage.space == StateSpace::Param) {
        let message = format!("the parameter {} can be aligned to at most 128 bytes", quoted(&variable.name));
        cx.error(code::INVALID_DECLARATION, format!(".align {align}"), message);
    }
}

/// What holds wherever room is set aside, so not in a prototype.
pub(super) fn check_storage(storage: &Storage, cx: &Context<'_>) {
    let ty = storage.ty.as_str();
    match storage.ty {
        ScalarType::B128 => cx.needs(ty, "", Need::new(8, 3).on(70)),
        ScalarType::Pred if storage.space != StateSpace::Reg => {
            cx.error(code::INVALID_DECLARATION, ty, "a predicate must be declared in `.reg`")
        }
        _ => {}
    }
    for attribute in &storage.attributes {
        let word = check_attribute(*attribute, cx);
        if storage.space != StateSpace::Global {
            cx.error(code::INVALID_DECLARATION, word, format!("only a `.global` variable can be `{word}`"));
        }
    }
}

/// Checks the header against an attribute, and gives its name.
pub(super) fn check_attribute(attribute: Attribute, cx: &Context<'_>) -> &'static str {
    let (word, need) = match attribute {
        Attribute::Managed => (".managed", Need::new(4, 0).on(30)),
        Attribute::Unified(..) => (".unified", Need::new(8, 0).on(90)),
        _ => unknown_variant(),
    };
    cx.needs(word, "", need);
    word
}

/// The rules for one texture, sampler or surface. Outside a body, ptxas does not apply them to an array.
pub(super) fn check_handle(storage: &Storage, is_well_placed: bool, cx: &Context<'_>) {
    let ty = storage.ty.as_str();
    cx.needs(ty, "", Need::new(1, 5));
    if !is_well_placed {
        cx.error(
            code::INVALID_DECLARATION,
            ty,
            format!("a `{ty}` must be a `.global` variable of the module or a kernel's parameter"),
        );
    } else if storage.ty == ScalarType::SamplerRef && !cx.has_option(INDEPENDENT) {
        cx.error(code::INVALID_DECLARATION, ty, format!("`.samplerref` needs the `.target` option `{INDEPENDENT}`"));
    }
}

fn check_bank(storage: &Storage, cx: &Context<'_>) {
    let Some(bank) = storage.bank else { return };
    cx.needs(".const", "a bank of `.const`", if bank == 0 { Need::NOTHING } else { Need::new(1, 5) }.until(2, 2));
    if bank > 10 {
        cx.error(code::INVALID_DECLARATION, bank.to_string(), "the banks of `.const` are 0 to 10");
    }
}

/// Whether the state space and the linkage suit the module's top level or a body.
fn check_place(linkage: Option<Linkage>, storage: &Storage, has_handle: bool, origin: Origin, cx: &Context<'_>) {
    let (in_module, space) = (origin == Origin::Module, storage.space.as_str());
    match storage.space {
        StateSpace::Reg | StateSpace::Local if in_module => {
            cx.needs(space, "a `.reg` or `.local` variable outside a function", Need::NOTHING.until(3, 0));
        }
        StateSpace::Param if in_module => {
            cx.error(code::INVALID_DECLARATION, space, "a `.param` variable cannot be declared outside a function")
        }
        StateSpace::Param if cx.in_kernel && cx.platform.version < Version::new(1, 4) => {
            cx.needs(space, "a kernel's parameter in its body", Need::NOTHING.until(1, 4));
        }
        StateSpace::Param => cx.needs(space, "a `.param` variable in a body", Need::new(2, 0)),
        StateSpace::Tex if !in_module => {
            cx.error(code::INVALID_DECLARATION, space, "a `.tex` variable must be declared outside any function")
        }
        StateSpace::Tex => cx.needs(space, "", Need::NOTHING.until(1, 5)),
        StateSpace::Other(_) => {
            cx.error(code::INVALID_DECLARATION, space, format!("no variable can be declared in `{space}`"))
        }
        _ => {}
    }
    let Some(linkage) = linkage else { return };
    linkage::check_version(linkage, cx);
    if !in_module {
        cx.error(
            code::INVALID_DECLARATION,
            linkage.as_str(),
            format!("a variable in a function cannot be `{linkage}`"),
        );
    } else if linkage == Linkage::Common && (storage.space != StateSpace::Global || has_handle) {
        cx.error(
            code::INVALID_DECLARATION,
            linkage.as_str(),
            "only `.global` variables that are not textures, samplers or surfaces can be `.common`",
        );
    }
}

/// Whether the state space can hold a variable of this shape.
pub(super) fn check_shape(storage: &Storage, variable: &Variable, cx: &Context<'_>) {
    let is_array = !variable.dimensions.is_empty();
    let fault = match storage.space {
        StateSpace::Reg if is_array => "cannot be an array, because it is a register",
        StateSpace::Param if !is_array && (storage.vector.is_some() || storage.ty == ScalarType::F16x2) => {
            "cannot be a vector or `.f16x2` in `.param`, except as an array"
        }
        StateSpace::Tex
            if is_array || storage.vector.is_some() || !matches!(storage.ty, ScalarType::U32 | ScalarType::U64) =>
        {
            "must be one `.u32` or `.u64`, because it is in `.tex`"
        }
        _ if variable.count.is_some() && (is_array || variable.initializer.is_some()) => {
            "is a range of names, so it can have neither dimensions nor an initial value"
        }
        _ => return,
    };
    cx.error(code::INVALID_DECLARATION, &variable.name, format!("{} {fault}", quoted(&variable.name)));
}

fn check_size(linkage: Option<Linkage>, storage: &Storage, variable: &Variable, cx: &Context<'_>) {
    let (name, is_extern) = (&variable.name, linkage == Some(Linkage::Extern));
    if variable.dimensions.iter().skip(1).any(|length| matches!(length, None | Some(0))) {
        cx.error(
            code::INVALID_DECLARATION,
            name,
            format!("only the first dimension of {} may be empty or zero", quoted(name)),
        );
    } else if storage.bank.is_some_and(|bank| bank > 0) && !(is_extern && is_unsized(variable)) {
        cx.error(
            code::INVALID_DECLARATION,
            name,
            "a bank of `.const` other than 0 holds only `.extern` arrays with no size",
        );
    } else if !is_extern && storage.space != StateSpace::Reg && length(variable) == Some(0) {
        let help = "give it a size or an initial value, or declare it `.extern`";
        cx.error_with_help(code::INVALID_DECLARATION, name, format!("the array {} has no size", quoted(name)), help);
    }
}
