//! Names that a module declares more than once: `.extern` variables, prototypes and aliases.

use ptx_core::internal::{code, quoted, untyped};
use ptx_core::tree::{Alias, Declaration, FunctionHeader, Linkage, Name, Parameter, Signature, Tuning, Variable};
use rustc_hash::FxHashSet;

use super::declaration::{check_name, earlier_symbol};
use super::{Context, Need, Symbol, SymbolKind};
use crate::layout::{alignment, length};
use crate::resolve::Declared;
use crate::unknown_variant;

pub(super) fn check_version(linkage: Linkage, cx: &Context<'_>) {
    match linkage {
        Linkage::Weak => cx.needs(linkage.as_str(), "", Need::new(3, 1)),
        Linkage::Common => cx.needs(linkage.as_str(), "", Need::new(5, 0)),
        Linkage::Visible | Linkage::Extern => {}
        _ => unknown_variant(),
    }
}

/// Whether one of two declarations of a variable is `.extern`. To ptxas a predefined name is an
/// `.extern` variable of untyped bits, and it keeps its meaning if it is declared again as that.
pub(super) fn may_redeclare(old: &Symbol<'_>, new: &Declaration, variable: &Variable) -> bool {
    match old.declaration {
        Declared::Predefined => {
            let storage = (new.storage.ty, new.storage.vector.unwrap_or(0));
            new.linkage.is_some() && storage == (untyped(old.bits), old.vector) && variable.dimensions.is_empty()
        }
        Declared::Variable(..) => {
            (old.is_extern() || new.linkage == Some(Linkage::Extern)) && old.count.is_some() == variable.count.is_some()
        }
        _ => false,
    }
}

/// Compares two declarations of a variable, one of them `.extern`.
pub(super) fn check_redeclaration(old: &Symbol<'_>, new: &Declaration, variable: &Variable, cx: &Context<'_>) {
    let (Some((storage, first)), name) = (old.declaration.variable(), &variable.name) else { return };
    if (storage.ty, storage.vector) != (new.storage.ty, new.storage.vector) || !same_dimensions(first, variable) {
        let help = format!("it was declared as {}", old.describe());
        cx.error_with_help(
            code::INVALID_LINKAGE,
            name,
            format!("{} is declared again with another type or size", quoted(name)),
            help,
        );
    } else if new.linkage.is_none() {
        let message = format!("{} was declared `.extern`, so its definition needs a linkage", quoted(name));
        cx.error_with_help(code::INVALID_LINKAGE, name, message, "write `.visible` before it");
    }
}

fn same_dimensions(a: &Variable, b: &Variable) -> bool {
    match (length(a), length(b)) {
        (Some(first), Some(second)) => {
            (first == second || first == 0 || second == 0) && a.dimensions[1..] == b.dimensions[1..]
        }
        (first, second) => first == second,
    }
}

/// The functions that the module has defined or made aliases so far.
#[derive(Default)]
pub(super) struct Functions<'a> {
    defined: FxHashSet<&'a Name>,
    aliases: FxHashSet<&'a Name>,
}

impl<'a> Functions<'a> {
    pub fn declare(&self, header: &FunctionHeader, has_body: bool, cx: &Context<'_>) {
        let name = &header.name;
        match earlier_symbol(name, cx) {
            Some(_) if self.defined.contains(name) => {
                let again = if has_body { "defined twice" } else { "declared again after its definition" };
                cx.error(code::REDECLARED, name, format!("the function {} is {again}", quoted(name)));
            }
            Some(Symbol { declaration: Declared::Function(first), .. }) => {
                if let Some(difference) = header_difference(first, header) {
                    cx.error(
                        code::INVALID_LINKAGE,
                        name,
                        format!("{} differs from its earlier declaration in {difference}", quoted(name)),
                    );
                }
            }
            _ => check_name(name, cx),
        }
    }

    pub fn define(&mut self, header: &'a FunctionHeader) {
        self.defined.insert(&header.name);
    }

    pub fn alias(&mut self, Alias { alias, aliasee }: &'a Alias, cx: &Context<'_>) {
        cx.needs(".alias", "", Need::new(6, 3).on(30));
        let [Some(other), Some(real)] = [alias, aliasee].map(|name| device_function(name, cx)) else { return };
        if alias == aliasee {
            cx.error(code::INVALID_LINKAGE, alias, format!("{} cannot be an alias of itself", quoted(alias)));
        } else if self.defined.contains(alias) {
            cx.error(code::INVALID_LINKAGE, alias, format!("{} has a body, so it cannot be an alias", quoted(alias)));
        } else if !self.aliases.insert(alias) {
            cx.error(code::INVALID_LINKAGE, alias, format!("{} is already an alias", quoted(alias)));
        } else if let Some(linkage @ (Linkage::Weak | Linkage::Extern)) = real.linkage {
            cx.error(
                code::INVALID_LINKAGE,
                aliasee,
                format!("{} is `{linkage}`, so it cannot have an alias", quoted(aliasee)),
            );
        } else if let Some(difference) = signature_difference(&other.signature, &real.signature) {
            cx.error(
                code::INVALID_LINKAGE,
                alias,
                format!("the alias {} differs from {} in {difference}", quoted(alias), quoted(aliasee)),
            );
        }
    }
}

fn device_function<'a>(name: &Name, cx: &Context<'a>) -> Option<&'a FunctionHeader> {
    match cx.resolve(name)? {
        Symbol { kind: SymbolKind::Function, declaration: Declared::Function(header), .. } => Some(header),
        other => {
            cx.error(
                code::INVALID_LINKAGE,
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
fn signature_difference(a: &Signature, b: &Signature) -> Option<String> {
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
    let length = |parameter: &Parameter| length(&parameter.variable);
    if (first.ty, first.vector, length(a)) != (second.ty, second.vector, length(b)) {
        Some("type")
    } else if first.space != second.space {
        Some("state space")
    } else {
        (alignment(first) != alignment(second)).then_some("alignment")
    }
}
