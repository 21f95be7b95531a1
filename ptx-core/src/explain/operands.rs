//! What one mnemonic expects of each operand, in words.

use crate::form::{Expected, Facts, Flow, Role, Shape, Trait};

pub(super) fn lines(facts: Facts) -> Vec<String> {
    let form = facts.mnemonic.form();
    let width = form.operands.iter().map(|slot| slot.name.len()).max().unwrap_or(0);
    let slots = form.operands.iter().enumerate().filter(|(_, slot)| !slot.field.is_empty());
    let all = slots.map(|(index, slot)| (slot, facts.documented(index)));
    let present = all.filter(|(_, expected)| expected.with.is_none_or(|with| facts.holds(with, None)));
    Vec::from_iter(present.map(|(slot, expected)| {
        let role = match expected.role {
            Role::Read => "read",
            Role::Write => "written",
            Role::Update => "updated",
        };
        let optional = if slot.group != 0 && expected.with.is_none() { ", optional" } else { "" };
        format!(
            "{:width$}  {role:7}  {}{optional}",
            slot.name,
            kind(&expected, form.section.typed && form.flow() != Flow::Call)
        )
    }))
}

fn kind(expected: &Expected, is_typed: bool) -> String {
    let named = [
        (Trait::Handle, "a texture, sampler or surface"),
        (Trait::Label, "a label"),
        (Trait::Targets, "a list of targets"),
        (Trait::Metadata, "a metadata label"),
    ];
    match expected.slot.shape {
        _ if let Some(&(_, words)) = named.iter().find(|&&(property, _)| expected.is(property)) => return words.into(),
        Shape::Address { .. } => return "an address".into(),
        Shape::List => return "a list".into(),
        _ => {}
    }
    let types = Vec::from_iter(expected.types.iter().map(|typing| typing.ty.as_str())).join(" or ");
    let ty = if types.is_empty() || !is_typed { "any type" } else { &types };
    let lengths = expected.lengths.iter().map(|&length| match length {
        0 => ty.to_owned(),
        _ => format!("a vector of {length} {ty}"),
    });
    let shapes =
        if is_typed && !expected.lengths.is_empty() { Vec::from_iter(lengths).join(", or ") } else { ty.into() };
    shapes + if expected.is(Trait::Constant) { ", a constant" } else { "" }
}
