//! The headers of functions, and `.callprototype`.

use ptx_core::Spanned;
use ptx_core::internal::{code, quoted};
use ptx_core::tree::{Attribute, FunctionHeader, FunctionKind, Linkage, Parameter, Signature, StateSpace};

use super::{Context, Need, declaration, linkage, tuning};
use crate::layout::{Layout, is_handle, is_unsized};

const MOST_PARAMETER_BYTES: u64 = 32764;

/// What a signature belongs to.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Owner {
    Kernel,
    Function,
    Prototype,
}

pub(super) fn check_header(header: &FunctionHeader, has_body: bool, cx: &mut Context<'_>) {
    let (name, is_kernel) = (&header.name, header.kind == FunctionKind::Kernel);
    match header.linkage {
        Some(Linkage::Common) => cx.error(code::INVALID_SIGNATURE, ".common", "a function cannot be `.common`"),
        Some(Linkage::Extern) if has_body => {
            cx.error_with_help(
                code::INVALID_SIGNATURE,
                ".extern",
                "an `.extern` function cannot have a body",
                "write `.visible` instead",
            );
        }
        Some(other) => linkage::check_version(other, cx),
        None => {}
    }
    for &attribute in &header.attributes {
        let word = declaration::check_attribute(attribute, cx);
        if is_kernel || attribute == Attribute::Managed {
            cx.error(code::INVALID_SIGNATURE, word, format!("`{}` functions cannot be `{word}`", header.kind));
        }
    }
    if is_kernel && has_body {
        check_kernel_size(header, cx);
    } else if is_kernel {
        cx.needs(name, "a kernel with no body", Need::new(3, 0));
    }
    check(&header.signature, if is_kernel { Owner::Kernel } else { Owner::Function }, has_body, cx);
}

fn check_kernel_size(header: &FunctionHeader, cx: &Context<'_>) {
    let (name, parameters) = (&header.name, &header.signature.parameters);
    let total = parameters.iter().fold(0, |end, each| Layout::of(&each.storage, &each.variable).end_from(end));
    match total {
        _ if parameters.is_empty() => {}
        ..=256 => cx.needs(name, "a kernel's list of parameters", Need::new(1, 4)),
        257..=4352 => cx.needs(name, "a kernel with over 256 bytes of parameters", Need::new(1, 5)),
        4353..=MOST_PARAMETER_BYTES => {
            cx.needs(name, "a kernel with over 4352 bytes of parameters", Need::new(8, 1).on(70))
        }
        _ => {
            let message = format!("the parameters of {} take {total} bytes", quoted(name));
            cx.error_with_help(
                code::INVALID_SIGNATURE,
                name,
                message,
                format!("a kernel may have at most {MOST_PARAMETER_BYTES}"),
            );
        }
    }
}

pub(super) fn check(signature: &Signature, owner: Owner, has_body: bool, cx: &mut Context<'_>) {
    let Signature { results, parameters, .. } = signature;
    let whole = cx.span;
    for (index, Spanned { node: parameter, span }) in results.iter().chain(parameters).enumerate() {
        cx.span = *span;
        if let Some(unparsed) = &parameter.unparsed {
            cx.unparsed(unparsed);
            continue;
        }
        let (storage, variable, is_result) = (&parameter.storage, &parameter.variable, index < results.len());
        if is_result && owner == Owner::Kernel {
            cx.error(code::INVALID_SIGNATURE, "", "a kernel cannot have a result");
        } else if is_result && results.len() > 1 && storage.space != StateSpace::Reg {
            cx.error(
                code::INVALID_SIGNATURE,
                storage.space.as_str(),
                "a function with several results must have them all in `.reg`",
            );
        }
        if is_unsized(variable) {
            let is_last = !is_result && index + 1 == results.len() + parameters.len();
            if is_last && owner != Owner::Kernel && storage.space == StateSpace::Param {
                cx.needs(&variable.name, "a parameter that is an array with no size", Need::new(6, 0).on(30));
            } else {
                let help = "only the last input of a `.func` may lack one, and it must be in `.param`";
                cx.error_with_help(
                    code::INVALID_SIGNATURE,
                    &variable.name,
                    format!("the array {} has no size", quoted(&variable.name)),
                    help,
                );
            }
        }
        check_parameter(parameter, owner, cx);
        if has_body {
            check_defined_parameter(parameter, owner, cx);
        }
    }
    tuning::check(signature, owner, has_body, cx);
    cx.span = whole;
}

fn check_parameter(parameter: &Parameter, owner: Owner, cx: &Context<'_>) {
    let Parameter { hidden, storage, pointer, variable, .. } = parameter;
    let (space, name) = (storage.space.as_str(), &variable.name);
    declaration::check_type(storage, cx);
    match (owner, storage.space) {
        (Owner::Kernel, StateSpace::Param) => {}
        (Owner::Kernel, _) => cx.error(code::INVALID_SIGNATURE, space, "a kernel's parameter must be in `.param`"),
        (_, StateSpace::Param) => cx.needs(space, "a function's parameter in `.param`", Need::new(2, 0).on(20)),
        (_, StateSpace::Reg) => {}
        _ => cx.error(code::INVALID_SIGNATURE, space, "a function's parameter must be in `.reg` or `.param`"),
    }
    if variable.count.is_some() || variable.dimensions.len() > 1 || variable.initializer.is_some() {
        cx.error(
            code::INVALID_SIGNATURE,
            name,
            "a parameter is one name, with at most one dimension and no initial value",
        );
    }
    if owner == Owner::Function && name == "_" {
        cx.error(
            code::INVALID_SIGNATURE,
            name,
            "a function's parameter needs a name; `_` will do only in a `.callprototype`",
        );
    }
    if owner == Owner::Function && (*hidden || pointer.is_some()) {
        let message = "only a kernel's parameter can have `.hidden`, `.ptr`, or an `.align` after its type";
        return cx.error(code::INVALID_SIGNATURE, if *hidden { ".hidden" } else { ".ptr" }, message);
    }
    if *hidden {
        cx.needs(".hidden", "", Need::new(8, 8));
    }
    if let Some(pointer) = pointer {
        declaration::check_alignment(pointer.align, cx);
        if pointer.explicit {
            cx.needs(".ptr", "", Need::new(2, 2));
        }
        if let Some(space @ (StateSpace::Reg | StateSpace::Param | StateSpace::Tex)) = pointer.space {
            cx.error(code::INVALID_SIGNATURE, ".ptr", format!("a parameter cannot point to `{space}`"));
        }
    }
}

/// What ptxas asks of a parameter only once it has to make room for it.
fn check_defined_parameter(Parameter { storage, variable, .. }: &Parameter, owner: Owner, cx: &Context<'_>) {
    declaration::check_storage(storage, cx);
    declaration::check_shape(storage, variable, cx);
    if owner == Owner::Function {
        declaration::check_parameter_alignment(storage, variable, cx);
    }
    if is_handle(storage) && variable.dimensions.is_empty() {
        declaration::check_handle(storage, owner == Owner::Kernel, cx);
    }
}
