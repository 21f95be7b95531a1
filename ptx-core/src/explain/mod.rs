//! What the descriptors say about an instruction, as text for people.

mod declared;
mod needs;
mod operands;
mod query;

use std::fmt;

use crate::Diagnostic;
use crate::form::{Correction, CorrectionKind, Facts, Form, Mnemonic, ModifierSlot, OperandSlot, Set, Shape};

/// Lists are wrapped at this column. Syntax lines never are.
const WIDTH: usize = 100;

impl Set {
    /// The Syntax lines of an instruction, with their sets, the versions and targets that they need,
    /// their corrections and their Rust types.
    ///
    /// `query` is an opcode, with modifiers to narrow the forms down, or the start of several
    /// opcodes, or the name of a module. A whole mnemonic gets only the form that fits,
    /// with the type of each operand. The error for anything else says what is closest.
    pub fn explain(self, query: &str) -> Result<String, Diagnostic> {
        if let Some(answer) = declared::explain(self.release(), query) {
            return answer;
        }
        if let whole @ [_, ..] = &query::whole(self, query)[..] {
            let describe = |&mnemonic: &Mnemonic| fmt::from_fn(|f| one_mnemonic(f, mnemonic)).to_string();
            return Ok(Vec::from_iter(whole.iter().map(describe)).join("\n"));
        }
        let (forms, related) = query::find(self, query)?;
        let sections = forms.chunk_by(|one, other| std::ptr::eq(one.section, other.section));
        let mut parts: Vec<_> = sections.map(|forms| fmt::from_fn(|f| section(f, forms)).to_string()).collect();
        parts.extend((!related.is_empty()).then(|| wrapped("See also: ", &related, "")));
        Ok(parts.join("\n"))
    }
}

fn one_mnemonic(f: &mut fmt::Formatter<'_>, mnemonic: Mnemonic) -> fmt::Result {
    // With every operand there, the rules about optional ones show too.
    let (forms, facts) = (&[mnemonic.form()], Facts { mnemonic, presence: u16::MAX });
    writeln!(f, "== {mnemonic} ==\n\nSyntax")?;
    syntax(f, forms)?;
    list(f, "Operands", &operands::lines(facts))?;
    list(f, "Versions and targets", &needs::lines(forms, Some(facts)))?;
    rust_types(f, forms)
}

fn list(f: &mut fmt::Formatter<'_>, title: &str, lines: &[String]) -> fmt::Result {
    if !lines.is_empty() {
        writeln!(f, "\n{title}")?;
    }
    lines.iter().try_for_each(|line| writeln!(f, "      {line}"))
}

fn section(f: &mut fmt::Formatter<'_>, forms: &[&'static Form]) -> fmt::Result {
    let corrections = forms[0].section.corrections;
    let mut opcodes: Vec<_> = forms.iter().flat_map(|form| form.opcodes()).copied().collect();
    opcodes.sort_unstable();
    opcodes.dedup();
    writeln!(f, "== {} ==\n\nSyntax", opcodes.join(", "))?;
    syntax(f, forms)?;
    list(f, "Versions and targets", &needs::lines(forms, None))?;
    if !corrections.is_empty() {
        writeln!(f, "\nCorrections")?;
        corrections.iter().try_for_each(|each| correction(f, each))?;
    }
    rust_types(f, forms)
}

fn rust_types(f: &mut fmt::Formatter<'_>, forms: &[&'static Form]) -> fmt::Result {
    let module = forms[0].section.module;
    writeln!(f, "\nRust types")?;
    forms.iter().zip(1..).try_for_each(|(form, number)| {
        let modifiers = form.modifiers.iter().filter(|slot| !slot.field.is_empty()).map(modifier_field);
        let operands = form.operands.iter().filter(|slot| !slot.field.is_empty()).map(operand_field);
        let fields: Vec<_> = modifiers.chain(operands).collect();
        let (open, close) = if fields.is_empty() { ("", "") } else { (" { ", " }") };
        f.write_str(&wrapped(&format!("{number:4}  {module}::{}{open}", form.name), &fields, close))
    })
}

/// As in the reference, a set follows the lines that use it, and comes again where its values change.
fn syntax(f: &mut fmt::Formatter<'_>, forms: &[&'static Form]) -> fmt::Result {
    let flush = |f: &mut fmt::Formatter<'_>, sets: &mut Vec<&ModifierSlot>| {
        sets.drain(..)
            .try_for_each(|set| f.write_str(&wrapped(&format!("      {} = {{ ", set.name), set.values, " };")))
    };
    let mut sets: Vec<&ModifierSlot> = Vec::new();
    for (form, number) in forms.iter().zip(1..) {
        let own = || form.modifiers.iter().filter(|slot| !slot.name.is_empty() && slot.values != [slot.name]);
        if own().any(|slot| sets.iter().any(|set| set.name == slot.name && set.values != slot.values)) {
            flush(f, &mut sets)?;
            writeln!(f)?;
        }
        writeln!(f, "{number:4}  {}", form.syntax.replace('\n', "\n      "))?;
        for slot in own() {
            sets.extend(sets.iter().all(|set| set.name != slot.name).then_some(slot));
        }
    }
    flush(f, &mut sets)
}

fn correction(f: &mut fmt::Formatter<'_>, correction: &Correction) -> fmt::Result {
    writeln!(f, "      {}: {}", correction.kind, correction.reason)?;
    let texts = [("published", correction.pasted), ("used", correction.used)];
    texts
        .iter()
        .filter(|(_, text)| !text.is_empty())
        .try_for_each(|(label, text)| writeln!(f, "        {label}: {text}"))
}

impl fmt::Display for CorrectionKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Erratum => "Erratum",
            Self::Legacy => "Legacy",
            Self::Undocumented => "Undocumented",
        })
    }
}

fn modifier_field(slot: &ModifierSlot) -> String {
    if slot.choice.is_empty() {
        field(slot.field, "bool", false)
    } else {
        field(slot.field, slot.choice, slot.optional)
    }
}

fn operand_field(slot: &OperandSlot) -> String {
    let ty = match slot.shape {
        Shape::Address { .. } => "Address",
        Shape::Negatable => "Negatable",
        Shape::List => "OperandList",
        _ => "Operand",
    };
    field(slot.field, ty, slot.group != 0)
}

fn field(name: &str, ty: &str, optional: bool) -> String {
    if optional { format!("{name}: Option<{ty}>") } else { format!("{name}: {ty}") }
}

/// The entries with commas between them, on as many lines as they need.
fn wrapped(opening: &str, entries: &[impl AsRef<str>], closing: &str) -> String {
    let mut lines = vec![opening.to_owned()];
    for (index, entry) in entries.iter().map(AsRef::as_ref).enumerate() {
        let line = lines.last_mut().expect("there is a first line");
        if index == 0 {
            *line += entry;
        } else if line.len() + entry.len() + 2 < WIDTH {
            *line += &format!(", {entry}");
        } else {
            line.push(',');
            lines.push(format!("          {entry}"));
        }
    }
    lines.join("\n") + closing + "\n"
}
