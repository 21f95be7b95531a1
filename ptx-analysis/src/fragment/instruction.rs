//! Checks single instructions quickly, by remembering the shapes of those that passed.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};
use std::mem::discriminant;

use ptx_core::form::{Form, Property, Rule, Shape, View};
use ptx_core::tree::{Guarded, Name, Operand, ScalarType};
use ptx_core::{Diagnostic, InstructionSet};
use rustc_hash::{FxHashSet, FxHasher};

use super::{Fragment, Header};

/// Beyond this many shapes, a thread starts afresh.
const CAPACITY: usize = 1 << 16;

thread_local! {
    static PASSED: RefCell<FxHashSet<u64>> = RefCell::default();
}

/// The type of a name that is known to be a scalar register.
type TypeOf<'a> = &'a dyn Fn(&Name) -> Option<ScalarType>;

/// The first reason why no version and target takes the instruction. Names with no type pass for anything.
pub fn check_instruction<I: InstructionSet>(instruction: &Guarded<I>, type_of: TypeOf<'_>) -> Result<(), Diagnostic> {
    let (guard, view) = (instruction.guard.as_ref().map(|guard| &guard.predicate), instruction.view());
    // Most forms take any constant, so they are remembered without the constants' values.
    let key = |with_values| shape(guard, &view, type_of, with_values);
    if PASSED.with_borrow(|passed| passed.contains(&key(false)) || passed.contains(&key(true))) {
        return Ok(());
    }
    let (text, declarations) = (instruction.to_string(), declarations(guard, &view, type_of));
    let fragment =
        Fragment { header: Header::Any, declarations: &declarations, ..Fragment::statements(text.as_bytes()) };
    if let Some(error) = fragment.check::<I>().into_iter().next() {
        return Err(error);
    }
    PASSED.with_borrow_mut(|passed| {
        if passed.len() == CAPACITY {
            passed.clear();
        }
        passed.insert(key(limits_constants(view.mnemonic().form())));
    });
    Ok(())
}

fn declarations(guard: Option<&Name>, view: &View<'_>, type_of: TypeOf<'_>) -> String {
    let mut names = BTreeSet::from_iter(guard);
    view.clone().operands().for_each(|operand| operand.for_each_name(&mut |name| _ = names.insert(name)));
    names.into_iter().filter_map(|name| Some(format!(".reg {} {name};", type_of(name)?))).collect()
}

/// Whether the verdict can depend on the value of a constant, and not only on its kind.
pub fn limits_constants(form: &Form) -> bool {
    let is_limit = |property: &Property| matches!(property, Property::Values(_) | Property::AtMost(_));
    form.operands.iter().any(|slot| matches!(slot.shape, Shape::Literal(_)))
        || form
            .all_rules()
            .any(|rule| matches!(rule, Rule::Operands(_, properties, _) if properties.iter().any(is_limit)))
}

/// A hash of all that the verdict depends on.
fn shape(guard: Option<&Name>, view: &View<'_>, type_of: TypeOf<'_>, with_values: bool) -> u64 {
    let mut shape = ShapeHasher { state: FxHasher::default(), type_of, with_values };
    (view.mnemonic(), with_values, guard.and_then(type_of)).hash(&mut shape.state);
    for (index, field) in view.fields().iter().enumerate().take(view.mnemonic().form().operands.len()) {
        for operand in field.iter().flat_map(|field| field.values()) {
            shape.state.write_usize(index);
            shape.operand(operand);
        }
    }
    shape.state.finish()
}

struct ShapeHasher<'a> {
    state: FxHasher,
    type_of: TypeOf<'a>,
    with_values: bool,
}

impl ShapeHasher<'_> {
    fn operand(&mut self, operand: &Operand) {
        discriminant(operand).hash(&mut self.state);
        match operand {
            Operand::Name(name) => match (self.type_of)(name) {
                None if may_be_special(name) => name.hash(&mut self.state),
                ty => ty.hash(&mut self.state),
            },
            Operand::Vector(elements) => {
                self.state.write_usize(elements.len());
                elements.iter().for_each(|element| self.operand(element));
            }
            _ if operand.literal().is_some() && !self.with_values => {}
            _ => {
                operand.hash(&mut self.state);
                operand.for_each_name(&mut |name| (self.type_of)(name).hash(&mut self.state));
            }
        }
    }
}

/// Special registers have longer words than the usual `%r1` and `%rd1`, except for `%pm1`.
fn may_be_special(name: &Name) -> bool {
    matches!(name.as_bytes(), [b'%', b'p', b'm', ..] | [b'%', b'a'..=b'z', b'a'..=b'z', b'a'..=b'z' | b'_', ..])
}
