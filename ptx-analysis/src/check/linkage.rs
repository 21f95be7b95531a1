//! Names that a module declares more than once: `.extern` variables, prototypes and aliases.

use ptx_core::internal::quoted;
use ptx_core::tree::{Alias, FunctionHeader, Linkage, Name, Parameter, Signature, Tuning, Variable};
use rustc_hash::FxHashSet;

use super::declaration::duplicate;
use super::symbol::{Detail, alignment};
use super::{Context, Need, Symbol, SymbolKind, initializer, special};
use crate::unknown_variant;

pub(super) fn check_version(linkage: Linkage, cx: &Context<'_>) {
    match linkage {
        Linkage::Weak => cx.needs(linkage.as_str(), "", Need::new(3, 1)),
        Linkage::Common => cx.needs(linkage.as_str(), "", Need::new(5, 0)),
        Linkage::Visible | Linkage::Extern => {}
        _ => unknown_variant(),
    }
}

pub(super) fn check_not_special(name: &[u8], cx: &Context<'_>) {
    if special::find(name).is_some() {
        cx.error(name, format!("{} is a special register, which only a function may declare anew", quoted(name)));
    }
}

/// Compares two declarations of a variable, one of them `.extern`, and tells whether `new` is the definition.
pub(super) fn redeclare_variable(old: &Symbol<'_>, new: &Symbol<'_>, cx: &Context<'_>) -> bool {
    let (Detail::Variable(_, _, first), Detail::Variable(linkage, _, second)) = (&old.detail, &new.detail) else {
        return false;
    };
    let name = new.name;
    if (old.ty, old.vector) != (new.ty, new.vector) || !same_dimensions(first, second) {
        let help = format!("it was declared as {}", old.describe());
        cx.error_with_help(name, format!("{} is declared again with another type or size", quoted(name)), help);
    } else if linkage.is_none() {
        let message = format!("{} was declared `.extern`, so its definition needs a linkage", quoted(name));
        cx.error_with_help(name, message, "write `.visible` before it");
    }
    *linkage != Some(Linkage::Extern)
}

fn same_dimensions(a: &Variable, b: &Variable) -> bool {
    match (initializer::length(a), initializer::length(b)) {
        (Some(first), Some(second)) => {
            (first == second || first == 0 || second == 0) && a.dimensions[1..] == b.dimensions[1..]
        }
        (first, second) => first == second,
    }
}

/// What has become of the module's functions so far.
#[derive(Default)]
pub(super) struct Functions<'a> {
    defined: FxHashSet<&'a Name>,
    aliases: FxHashSet<&'a Name>,
}

impl<'a> Functions<'a> {
    pub fn declare(&mut self, header: &'a FunctionHeader, has_body: bool, cx: &mut Context<'a>) {
        let name = &header.name;
        match cx.inner.scopes.find(name.as_bytes()).map(|entry| &entry.symbol) {
            Some(_) if self.defined.contains(name) => {
                let again = if has_body { "defined twice" } else { "declared again after its definition" };
                cx.error(name, format!("the function {} is {again}", quoted(name)));
            }
            Some(Symbol { detail: Detail::Function(first), .. }) => {
                if let Some(difference) = header_difference(first, header) {
                    cx.error(name, format!("{} differs from its earlier declaration in {difference}", quoted(name)));
                }
            }
            Some(other) => duplicate(name.as_bytes(), other, cx),
            None => {
                check_not_special(name.as_bytes(), cx);
                cx.declare(Symbol::function(header));
            }
        }
        if has_body {
            self.defined.insert(name);
        }
    }

    pub fn alias(&mut self, Alias { alias, aliasee }: &'a Alias, cx: &Context<'a>) {
        cx.needs(".alias", "", Need::new(6, 3).on(30));
        let [Some(other), Some(real)] = [alias, aliasee].map(|name| device_function(name, cx)) else { return };
        if alias == aliasee {
            cx.error(alias, format!("{} cannot be an alias of itself", quoted(alias)));
        } else if self.defined.contains(alias) {
            cx.error(alias, format!("{} has a body, so it cannot be an alias", quoted(alias)));
        } else if !self.aliases.insert(alias) {
            cx.error(alias, format!("{} is already an alias", quoted(alias)));
        } else if let Some(linkage @ (Linkage::Weak | Linkage::Extern)) = real.linkage {
            cx.error(aliasee, format!("{} is `{linkage}`, so it cannot have an alias", quoted(aliasee)));
        } else if let Some(difference) = signature_difference(&other.signature, &real.signature) {
            cx.error(alias, format!("the alias {} differs from {} in {difference}", quoted(alias), quoted(aliasee)));
        }
    }
}

fn device_function<'a>(name: &Name, cx: &Context<'a>) -> Option<&'a FunctionHeader> {
    match cx.resolve(name)? {
        Symbol { kind: SymbolKind::Function, detail: Detail::Function(header), .. } => Some(header),
        other => {
            cx.error(
                name,
                format!("`.alias` joins two `.func` functions, but {} is {}", quoted(name), other.describe()),
            );
            None
        }
    }
}

fn header_difference(first: &FunctionHeader, second: &FunctionHeader) -> Option<String> {
    let is_inherited = second.linkage.is_none() && first.linkage != Some(Linkage::Extern);
    if first.kind != second.kind {
        Some(format!("its kind, which was `{}`", first.kind))
    } else if first.linkage != second.linkage && !is_inherited {
        Some(
            first.linkage.map_or("its linkage, as it had none".into(), |old| format!("its linkage, which was `{old}`")),
        )
    } else if first.attributes.last().zip(second.attributes.last()).is_some_and(|(a, b)| a != b) {
        Some("its `.unified` identifier".into())
    } else {
        signature_difference(&first.signature, &second.signature)
    }
}

/// The first way in which two signatures of one function disagree.
pub(super) fn signature_difference(a: &Signature, b: &Signature) -> Option<String> {
    for (noun, a, b) in [("result", &a.results, &b.results), ("parameter", &a.parameters, &b.parameters)] {
        if a.len() != b.len() {
            return Some(format!("the number of {noun}s"));
        }
        let mut pairs = a.iter().zip(b).enumerate();
        if let Some((index, aspect)) = pairs.find_map(|(index, (a, b))| Some((index, parameter_difference(a, b)?))) {
            return Some(format!("the {aspect} of {noun} {}", index + 1));
        }
    }
    (a.has(Tuning::NoReturn) != b.has(Tuning::NoReturn)).then(|| "`.noreturn`".into())
}

fn parameter_difference(a: &Parameter, b: &Parameter) -> Option<&'static str> {
    let (first, second) = (&a.storage, &b.storage);
    let length = |parameter: &Parameter| initializer::length(&parameter.variable);
    if (first.ty, first.vector, length(a)) != (second.ty, second.vector, length(b)) {
        Some("type")
    } else if first.space != second.space {
        Some("state space")
    } else {
        (alignment(first) != alignment(second)).then_some("alignment")
    }
}
