//! Calls, against the signatures of what they may reach.

use ptx_core::Spanned;
use ptx_core::form::{OperandRef, View};
use ptx_core::internal::{code, quoted};
use ptx_core::tree::{
    Initializer, Name, Number, Operand, Parameter, ScalarType, Signature, Storage, TypeClass, Variable,
};

use super::{Context, Need, Origin, Symbol, SymbolKind};
use crate::layout::{Layout, alignment, element_size, is_unsized};
use crate::resolve::{Declared, MAX_SIGNATURES};

/// The operands of a call, which their shapes and their order tell apart.
#[derive(Default)]
struct Call<'a> {
    results: &'a [Operand],
    callee: Option<&'a Operand>,
    arguments: Option<&'a [Operand]>,
    prototype: Option<&'a Operand>,
}

/// Checks the operands of an instruction whose flow is a call.
pub(crate) fn check(view: &View<'_>, cx: &Context<'_>) {
    let mut call = Call::default();
    for operand in view.slots().filter_map(|(_, operand)| operand) {
        match (operand, call.callee) {
            (OperandRef::List(list), None) => call.results = list,
            (OperandRef::List(list), Some(_)) => call.arguments = Some(list),
            (other, None) => call.callee = other.values().first(),
            (other, Some(_)) => call.prototype = other.values().first(),
        }
    }
    let mut well_formed = true;
    for (operands, is_result) in [(call.results, true), (call.arguments.unwrap_or_default(), false)] {
        operands.iter().for_each(|operand| well_formed &= check_operand(operand, is_result, cx));
    }
    let Some(callee) = call.callee.and_then(|callee| plain_name(callee, cx)) else { return };
    let mut check_against = |signature| well_formed = well_formed && call.fits(callee, signature, cx);
    match call.prototype {
        None => direct(callee, cx).into_iter().for_each(check_against),
        Some(prototype) => {
            check_pointer(callee, cx);
            let Some(name) = plain_name(prototype, cx) else { return };
            match cx.resolve(name) {
                Some(Symbol { declaration: Declared::Prototype(prototype), .. }) => check_against(&prototype.signature),
                Some(list) if list.kind == SymbolKind::CallTargets => listed(name, list, cx).for_each(check_against),
                Some(other) => table(name, other, cx).into_iter().for_each(&mut check_against),
                None => {}
            }
        }
    }
}

fn plain_name<'o>(operand: &'o Operand, cx: &Context<'_>) -> Option<&'o Name> {
    if operand.as_name().is_none() {
        let text = operand.to_string();
        cx.error(code::INVALID_CALL, &text, format!("the call needs a name in place of {}", quoted(&text)));
    }
    operand.as_name()
}

fn direct<'a>(callee: &Name, cx: &Context<'a>) -> Option<&'a Signature> {
    let help = match cx.lookup(callee) {
        Some(Symbol { kind: SymbolKind::Function, declaration: Declared::Function(header), .. }) => {
            return Some(&header.signature);
        }
        Some(symbol) if symbol.kind == SymbolKind::Register => {
            "a call through a pointer ends with a `.callprototype` or a `.calltargets` list".into()
        }
        Some(symbol) => format!("it is {}", symbol.describe()),
        None => {
            cx.note_undeclared(callee, Some("ptxas needs a declaration of every callee, such as `.extern .func`"));
            return None;
        }
    };
    cx.error_with_help(
        code::INVALID_CALL,
        callee,
        format!("{} is not a `.func` that can be called", quoted(callee)),
        help,
    );
    None
}

fn check_pointer(callee: &Name, cx: &Context<'_>) {
    cx.needs(callee, "an indirect call", Need::new(2, 1).on(20));
    let Some(symbol) = cx.resolve(callee) else { return };
    let is_integer = matches!(symbol.class, TypeClass::Bits | TypeClass::Unsigned | TypeClass::Signed);
    if !(symbol.kind == SymbolKind::Register && is_integer && symbol.vector == 0 && matches!(symbol.bits, 32 | 64)) {
        let found = format!("{} is {}", quoted(callee), symbol.describe());
        cx.error(
            code::INVALID_CALL,
            callee,
            format!("an indirect call needs an integer register of 32 or 64 bits, but {found}"),
        );
    }
}

/// The different signatures among the functions of a `.calltargets` list.
fn listed<'a>(name: &Name, list: &Symbol<'_>, cx: &Context<'a>) -> impl Iterator<Item = &'a Signature> {
    let functions = cx.function.map_or(&[][..], |function| &function.lists[list.number as usize].signatures);
    if functions.len() > MAX_SIGNATURES {
        let message = format!(
            "the functions of {} have more than the limit of {MAX_SIGNATURES} different signatures",
            quoted(name)
        );
        cx.error_with_help(code::INVALID_CALL, name, message, "call through a `.callprototype`");
    }
    functions.iter().filter_map(|&function| signature_of(cx.symbols.get(function)?))
}

fn signature_of<'a>(symbol: &Symbol<'a>) -> Option<&'a Signature> {
    if let Declared::Function(header) = symbol.declaration { Some(&header.signature) } else { None }
}

/// The signature that a table of functions stands for, which is that of its first entry.
fn table<'a>(name: &Name, symbol: &Symbol<'a>, cx: &Context<'a>) -> Option<&'a Signature> {
    let first = match symbol.declaration {
        Declared::Variable(_, Variable { dimensions, initializer: Some(Initializer::List(values)), .. }) => {
            values.first().filter(|_| dimensions.len() == 1)
        }
        _ => None,
    };
    let first = first.map(|value| if let Initializer::Masked(masked) = value { &masked.value } else { value });
    if let Some(Initializer::Address(address)) = first
        && let function = cx.symbols.get(cx.symbols.module.find(address.name.as_bytes(), u32::MAX)?)
        && let Some(signature) = signature_of(function.filter(|function| function.position as usize <= cx.item)?)
    {
        return Some(signature);
    }
    let wanted = "a `.callprototype`, a `.calltargets` list or an array initialised with functions";
    cx.error(
        code::INVALID_CALL,
        name,
        format!("the call must end with {wanted}, but {} is {}", quoted(name), symbol.describe()),
    );
    None
}

/// Whether a result or an argument is of a kind that can be passed at all.
fn check_operand(operand: &Operand, is_result: bool, cx: &Context<'_>) -> bool {
    let cause = match operand {
        Operand::Name(name) => match cx.resolve(name) {
            None => return false,
            Some(symbol) => match (symbol.kind, symbol.origin) {
                (SymbolKind::Register, _) | (SymbolKind::Parameter, Origin::Body) => return true,
                (SymbolKind::Parameter, _) => "it is the caller's own parameter, which must be copied first".into(),
                _ => format!("it is {}", symbol.describe()),
            },
        },
        _ if operand.literal().is_some() => return true,
        Operand::Sink if is_result => return true,
        Operand::Expr(expr) => match expr.evaluate() {
            Ok(_) => return true,
            Err(error) => error.to_string(),
        },
        _ => "only a register, a `.param` variable or a constant will do".into(),
    };
    let text = operand.to_string();
    cx.error(code::INVALID_CALL, &text, format!("a call cannot pass {}: {cause}", quoted(&text)));
    false
}

impl Call<'_> {
    fn fits(&self, callee: &Name, signature: &Signature, cx: &Context<'_>) -> bool {
        let arguments = self.arguments.unwrap_or_default();
        let parameters = match &signature.parameters[..] {
            [given @ .., last]
                if self.arguments.is_some() && given.len() == arguments.len() && is_unsized(&last.variable) =>
            {
                given
            }
            all => all,
        };
        list_fits(callee, "result", self.results, &signature.results, cx)
            & list_fits(callee, "argument", arguments, parameters, cx)
    }
}

fn list_fits(callee: &Name, noun: &str, actual: &[Operand], formal: &[Spanned<Parameter>], cx: &Context<'_>) -> bool {
    if actual.len() != formal.len() {
        let plural = if formal.len() == 1 { "" } else { "s" };
        let expected = format!("{} {noun}{plural}", formal.len());
        cx.error(
            code::INVALID_CALL,
            callee,
            format!("the call of {} needs {expected}, but has {}", quoted(callee), actual.len()),
        );
        return false;
    }
    let mut fits = true;
    for (index, (operand, parameter)) in actual.iter().zip(formal).enumerate() {
        let Some((wanted, found)) = mismatch(operand, parameter, cx) else { continue };
        let text = operand.to_string();
        let place = format!("{noun} {} of {}", index + 1, quoted(callee));
        cx.error(code::INVALID_CALL, &text, format!("{place} needs {wanted}, but {} {found}", quoted(&text)));
        fits = false;
    }
    fits
}

/// What `parameter` needs and what `operand` is instead, if they do not agree.
fn mismatch(operand: &Operand, parameter: &Parameter, cx: &Context<'_>) -> Option<(String, String)> {
    let Parameter { storage: formal, variable: shape, .. } = parameter;
    let wanted = || format!("the type {}", type_text(formal, shape));
    let Some(name) = operand.as_name() else {
        let number = operand.value()?;
        let found = if number.as_integer().is_some() { "is an integer" } else { "is a float" };
        return (!shape.dimensions.is_empty() || !takes_constant(formal, number)).then(|| (wanted(), found.into()));
    };
    let (actual, variable) = cx.lookup(name)?.declaration.variable()?;
    let types_agree = match (shape.dimensions.is_empty(), variable.dimensions.is_empty()) {
        (true, true) => elements_agree(formal, actual),
        (false, false) if is_unsized(shape) => true,
        (false, false) if shape.dimensions == variable.dimensions => elements_agree(formal, actual),
        (false, false) => Layout::of(formal, shape).size == Layout::of(actual, variable).size,
        _ => false,
    };
    if !types_agree {
        return Some((wanted(), format!("has the type {}", type_text(actual, variable))));
    }
    let (wanted, found) = (alignment(formal), alignment(actual));
    (wanted != found).then(|| (format!("an alignment of {wanted}"), format!("has an alignment of {found}")))
}

/// ptxas compares a vector or a packed type by its size alone.
fn is_aggregate(storage: &Storage) -> bool {
    storage.vector.is_some() || storage.ty == ScalarType::F16x2
}

fn elements_agree(a: &Storage, b: &Storage) -> bool {
    use TypeClass::*;
    let classes_agree = match (a.ty.class(), b.ty.class()) {
        (a, b) if a == b => true,
        (Predicate, _) | (_, Predicate) => false,
        (Bits, _) | (_, Bits) | (Signed | Unsigned, Signed | Unsigned) => true,
        _ => false,
    };
    element_size(a) == element_size(b) && (classes_agree || is_aggregate(a) || is_aggregate(b))
}

fn takes_constant(formal: &Storage, number: Number) -> bool {
    match formal.ty.class() {
        _ if is_aggregate(formal) => element_size(formal) == if matches!(number, Number::F32(_)) { 4 } else { 8 },
        TypeClass::Bits => true,
        TypeClass::Signed | TypeClass::Unsigned => number.as_integer().is_some(),
        TypeClass::Float => number.as_float().is_some(),
        _ => false,
    }
}

fn type_text(storage: &Storage, variable: &Variable) -> String {
    let vector = storage.vector.map(|length| format!(".v{length} ")).unwrap_or_default();
    let lengths = variable.dimensions.iter().map(|length| length.map_or("[]".into(), |length| format!("[{length}]")));
    quoted(format!("{vector}{}{}", storage.ty, lengths.collect::<String>()))
}
