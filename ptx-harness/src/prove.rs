//! Proves each form by its instances: they are read, printed and checked rightly, and ptxas takes them.

use std::io;

use fastrand::Rng;
use ptx_core::InstructionSet;
use ptx_core::form::{Facts, Form};
use ptx_core::tree::Statement;

use crate::compare::abridged;
use crate::generate::{self, Instance};
use crate::{Ptxas, Subject, Verdict};

/// What goes wrong when `count` instances of each form are parsed, printed, parsed again and checked.
///
/// An instance must land in its own struct with each value in its field, or in an earlier form
/// that keeps its modifiers and operands, and some instance must reach each struct.
pub fn round_trip_faults<I: InstructionSet>(forms: &[&'static Form], count: usize, rng: &mut Rng) -> Vec<String> {
    const PATIENCE: usize = 200;
    let order = I::SET.forms();
    let rank = |form: &Form| order.iter().position(|&other| std::ptr::eq(other, form));
    let fault = |&form: &&'static Form| {
        let mut is_reached = false;
        for done in 0..PATIENCE.max(count) {
            if is_reached && done >= count {
                break;
            }
            let Some(instance) = generate::valid(form, rng) else { return Some(without_instance(form)) };
            match landing::<I>(&instance) {
                Ok(landed) if landed == instance.facts => is_reached = true,
                Ok(landed) if rank(landed.mnemonic.form()) < rank(form) => {}
                Ok(landed) if rank(landed.mnemonic.form()) == rank(form) => {
                    return Some(describe(&instance, "a modifier or an operand lands in another field"));
                }
                Ok(landed) => {
                    return Some(describe(&instance, &format!("it lands in the later {:?}", landed.mnemonic.form())));
                }
                Err(fault) => return Some(describe(&instance, &fault)),
            }
        }
        (!is_reached).then(|| format!("{form:?}: earlier forms take all of its instances"))
    };
    forms.iter().filter_map(fault).collect()
}

/// The forms of which ptxas refuses one of `count` instances.
pub fn refused_forms(ptxas: &Ptxas, forms: &[&'static Form], count: usize, rng: &mut Rng) -> io::Result<Vec<String>> {
    let (mut instances, mut faults) = (Vec::new(), Vec::new());
    for &form in forms {
        match (0..count).map(|_| generate::valid(form, rng)).collect::<Option<Vec<_>>>() {
            Some(own) => instances.extend(own),
            None => faults.push(without_instance(form)),
        }
    }
    let verdicts = ptxas.judge(&Vec::from_iter(instances.iter().map(Instance::case)))?;
    for (own, verdicts) in instances.chunks(count).zip(verdicts.chunks(count)) {
        faults.extend(own.iter().zip(verdicts).find_map(|(instance, verdict)| match verdict {
            Verdict::Invalid(errors) => Some(describe(instance, &format!("ptxas says: {}", errors.join("; ")))),
            Verdict::Crash if !verdicts.contains(&Verdict::Valid) => Some(describe(instance, "ptxas crashes")),
            _ => None,
        }));
    }
    Ok(faults)
}

fn without_instance(form: &Form) -> String {
    format!("{form:?}: no instance is valid")
}

fn describe(instance: &Instance, fault: &str) -> String {
    format!("{:?}: {}; [{}] {fault}", instance.facts.mnemonic.form(), abridged(&instance.case().text), instance.header)
}

fn landing<I: InstructionSet>(instance: &Instance) -> Result<Facts, String> {
    let case = instance.case();
    let parsed = parse::<I>(&format!("{};", case.text))?;
    let printed = parsed.to_string();
    if parse::<I>(&printed)? != parsed {
        return Err(format!("it is printed as `{printed}`, which is another value"));
    }
    if parts(&printed) != parts(&format!("{};", case.text)) {
        return Err(format!("it is printed as `{printed}`, with other modifiers or operands"));
    }
    if let Some(error) = Subject::of::<I>().error(&case.module()) {
        return Err(format!("the checker says: {error}"));
    }
    let Statement::Instruction(instruction) = parsed else { return Err("it is read as no instruction".into()) };
    Ok(instruction.view().facts())
}

/// The words of an instruction's mnemonic, in no order, and its operands.
fn parts(text: &str) -> (Vec<&str>, &str) {
    let (mnemonic, operands) = text.trim_end_matches(';').split_once(' ').unwrap_or((text.trim_end_matches(';'), ""));
    let mut words: Vec<_> = mnemonic.split('.').collect();
    words.sort_unstable();
    (words, operands)
}

fn parse<I: InstructionSet>(text: &str) -> Result<Statement<I>, String> {
    let mut statements = ptx_core::parse_statements_with::<I>(text).map_err(|error| error.to_string())?.statements;
    statements.pop().map(|statement| statement.node).ok_or_else(|| "it is read as nothing".into())
}
