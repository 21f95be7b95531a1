//! The names of the built-in structs, fields and enums, and which structs are boxed, are promises, so a snapshot pins them.

use std::collections::BTreeMap;
use std::fmt::Write;

use ptx_instructions::{Instruction, InstructionSet};

#[test]
fn names_are_pinned() {
    let mut text = String::new();
    for section in Instruction::SET.sections() {
        writeln!(text, "mod {}", section.module).unwrap();
        let mut enums = BTreeMap::new();
        for form in section.forms {
            let mut fields = Vec::new();
            for slot in form.modifiers.iter().filter(|slot| !slot.field.is_empty()) {
                let mark = if slot.optional { "?" } else { "" };
                if slot.choice.is_empty() {
                    fields.push(format!("{}: bool", slot.field));
                } else {
                    fields.push(format!("{}{mark}: {}", slot.field, slot.choice));
                    enums.insert(slot.choice, slot.values);
                }
            }
            let operands = form.operands.iter().filter(|slot| !slot.field.is_empty());
            fields.extend(operands.map(|slot| format!("{}{}", slot.field, if slot.group == 0 { "" } else { "?" })));
            let boxed = if form.boxed { " boxed" } else { "" };
            writeln!(text, "  struct {}({}){boxed}", form.name, fields.join(", ")).unwrap();
        }
        for (name, values) in enums {
            writeln!(text, "  enum {name}({})", values.join(" ")).unwrap();
        }
    }
    crate::snapshot::assert_current("tests/data/names.txt", &text);
}

#[test]
fn no_name_is_a_numbered_fallback() {
    for section in Instruction::SET.sections() {
        let choices = section.forms.iter().flat_map(|form| form.modifiers).map(|slot| slot.choice);
        let names: Vec<_> = section.forms.iter().map(|form| form.name).chain(choices).collect();
        for name in &names {
            let stem = name.strip_suffix(|c| ('2'..='9').contains(&c)).map(|stem| stem.trim_end_matches('_'));
            assert!(stem.is_none_or(|stem| !names.contains(&stem)), "{}::{name}", section.module);
        }
    }
}
