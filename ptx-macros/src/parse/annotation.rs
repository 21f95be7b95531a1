//! The rules: `needs`, `operands`, `quirks`, `effects` and `flow`.

use proc_macro2::Delimiter::Bracket;
use syn::Result;

use super::condition::{alternatives, always, amount, condition};
use super::cursor::Cursor;
use crate::names::camel;
use crate::syntax::{Annotations, Data, Meaning, Word};

const TRAITS: &str = "read write update load store wide relaxed packed layered addend constant register sink gaps indexed \
    special variable function handle label targets metadata braced unbraced \
    bare untyped strict elementwise only sum component";
/// Words of release 0.1, each with what to write instead.
const RETIRED: [(&str, &str); 3] = [
    (
        "exact",
        "write `strict` to refuse integer elements for floats, `only` to ask for just this type of register, \
         `!constant` to refuse constant elements, or `!function` to refuse a function as an address",
    ),
    ("callee", "leave it out, since `flow(call)` knows the operands of a call"),
    ("prototype", "leave it out, since `flow(call)` knows the operands of a call"),
];
const FLOWS: &str = "next jump call return exit";
const EFFECTS: &str = "reads_carry writes_carry loads stores ordered collective traps stateful";

/// Reads the inside of the annotation `key`, if it is one of these.
pub fn read(key: &Word, input: &mut Cursor<'_>, annotations: &mut Annotations) -> Result<bool> {
    let rules = &mut annotations.rules;
    match key.text.as_str() {
        "needs" => rules.extend(input.separated(";", needs)?.concat()),
        "operands" if input.is_empty() => {}
        "operands" => rules.extend(input.separated(";", |input| operands(input, Vec::new()))?),
        "quirks" => {
            rules.extend(input.separated(";", |input| operands(input, vec![Data::variant("Property", "Quirk", [])]))?)
        }
        "effects" if input.is_empty() => {
            rules.push(Data::variant("Rule", "Effects", [Data::Slice(Vec::new()), always()]))
        }
        "effects" => rules.extend(input.separated(";", effects)?),
        "flow" => rules.push(Data::variant("Rule", "Flow", [listed(input, "Flow", FLOWS)?])),
        _ => return Ok(false),
    }
    annotations.typed |= matches!(key.text.as_str(), "operands" | "quirks");
    Ok(true)
}

/// One of `words`, as the variant of that name.
fn listed(input: &mut Cursor<'_>, of: &'static str, words: &str) -> Result<Data> {
    Ok(Data::variant(of, &camel(&input.one_of(words)?.text), []))
}

/// `a`, `a => b` or `a <=> b`
fn needs(input: &mut Cursor<'_>) -> Result<Vec<Data>> {
    let rule = |when, then| Data::variant("Rule", "Needs", [when, then]);
    let first = condition(input)?;
    Ok(if input.eat("<=>") {
        let second = condition(input)?;
        vec![rule(first.clone(), second.clone()), rule(second, first)]
    } else if input.eat("=>") {
        vec![rule(first, condition(input)?)]
    } else {
        vec![rule(always(), first)]
    })
}

fn operand(input: &mut Cursor<'_>) -> Result<Data> {
    Ok(Data::Name(input.need("an operand's name", Cursor::hyphenated)?, Meaning::Operand))
}

/// `a, b: properties if condition`
fn operands(input: &mut Cursor<'_>, mut properties: Vec<Data>) -> Result<Data> {
    let names = input.separated(",", operand)?;
    input.need("`:` and what holds for these operands", |input| input.eat(":").then_some(()))?;
    let when = conditional(input, property, &mut properties)?;
    Ok(Data::variant("Rule", "Operands", [Data::Slice(names), Data::Slice(properties), when]))
}

/// `effects if condition`
fn effects(input: &mut Cursor<'_>) -> Result<Data> {
    let mut effects = Vec::new();
    let when = conditional(input, |input| listed(input, "Effect", EFFECTS), &mut effects)?;
    Ok(Data::variant("Rule", "Effects", [Data::Slice(effects), when]))
}

/// Reads one or more of `element` up to the end of the clause, and gives the clause's condition.
fn conditional(
    input: &mut Cursor<'_>,
    element: fn(&mut Cursor<'_>) -> Result<Data>,
    all: &mut Vec<Data>,
) -> Result<Data> {
    loop {
        all.push(element(input)?);
        if input.eat_words("if") {
            return condition(input);
        } else if input.is_empty() || input.at(";") {
            return Ok(always());
        }
    }
}

fn property(input: &mut Cursor<'_>) -> Result<Data> {
    let (name, field) = if let Some(inner) = input.call("with") {
        ("With", inner.all("`&`, `|` or `)`", condition)?)
    } else if let Some(inner) = input.call("space") {
        ("Space", alternatives(inner, Meaning::Space)?)
    } else if let Some(inner) = input.call("max") {
        ("AtMost", inner.all("`)`", operand)?)
    } else if let Some(inner) = input.call("bytes") {
        return bytes(inner);
    } else if let Some(inner) = input.group(Bracket) {
        let length = |inner: &mut Cursor<'_>| inner.need("a number such as `4`, `.num` or `m * n / 32`", amount)?;
        let lengths =
            |inner: &mut Cursor<'_>| if inner.eat("?") { Ok(Vec::new()) } else { inner.separated("|", length) };
        ("Length", Data::Slice(inner.all("`|` or `]`", lengths)?))
    } else if input.at(".") {
        let ty = |input: &mut Cursor<'_>| Ok(Data::Name(input.need("a type", Cursor::modifier)?, Meaning::Type));
        ("Type", Data::Slice(input.separated("|", ty)?))
    } else if input.eat_words("in") {
        (
            "Values",
            Data::Slice(input.separated("|", |input| input.need("a number or a range such as `0..=15`", range))?),
        )
    } else {
        let name = if input.eat("!") { "IsNot" } else { "Is" };
        if let Some((word, advice)) = RETIRED.iter().find(|(word, _)| { *input }.eat_words(word)) {
            return Err(input.error(format!("`{word}` is gone; {advice}")));
        }
        (name, listed(input, "Trait", TRAITS)?)
    };
    Ok(Data::variant("Property", name, [field]))
}

/// The inside of `bytes(16)`, `bytes(size)` or `bytes(?)`.
fn bytes(mut inner: Cursor<'_>) -> Result<Data> {
    let start = inner;
    let (name, fields) = if inner.eat("?") {
        ("BytesUnknown", Vec::new())
    } else if inner.attempt(|ahead| ahead.number().filter(|&number| number == 0 && ahead.is_empty())).is_some() {
        return Err(start.error("for a size that is not known, write `bytes(?)`"));
    } else if let Some(amount) = inner.attempt(amount) {
        ("Bytes", vec![amount?])
    } else {
        ("BytesIn", vec![operand(&mut inner)?])
    };
    inner.all("`)`: an operand stands alone in `bytes(…)`", |_| Ok(Data::variant("Property", name, fields)))
}

/// `4`, `0..=15` or `24..=256 step 8`
fn range(input: &mut Cursor<'_>) -> Option<Data> {
    let first = input.number()?;
    let last = if input.eat("..=") { input.number()? } else { first };
    let step = if input.eat_words("step") { input.number().filter(|&step| step > 0)? } else { 1 };
    Some(Data::Tuple([first, last, step].map(Data::Number).into()))
}
