//! The rules for the checker: `needs`, `operands` and `flow`.

use proc_macro2::Delimiter::{Bracket, Parenthesis};
use syn::Result;

use super::cursor::Cursor;
use crate::names::camel;
use crate::syntax::{Annotations, Data, Meaning, Word};

const TRAITS: &str = "read write update load store wide relaxed packed exact layered untyped constant register sink gaps \
    bare indexed special variable function handle label metadata targets callee prototype braced unbraced addend";
const FLOWS: &str = "next jump call return exit";

/// Reads the inside of the annotation `key`, if it is one of these.
pub fn read(key: &Word, input: &mut Cursor<'_>, annotations: &mut Annotations) -> Result<bool> {
    let rules = &mut annotations.rules;
    match key.text.as_str() {
        "needs" => rules.extend(input.separated(";", needs)?.concat()),
        "operands" if input.is_empty() => {}
        "operands" => rules.extend(input.separated(";", operands)?),
        "flow" => rules.push(Data::variant("Rule", "Flow", [listed(input, "Flow", FLOWS)?])),
        _ => return Ok(false),
    }
    annotations.typed |= key.text == "operands";
    Ok(true)
}

/// One of `words`, as the variant of that name.
fn listed(input: &mut Cursor<'_>, of: &'static str, words: &str) -> Result<Data> {
    let what = format!("one of: {}", words.replace(' ', ", "));
    let word =
        input.need(&what, |input| input.word().filter(|word| words.split(' ').any(|known| known == word.text)))?;
    Ok(Data::variant(of, &camel(&word.text), []))
}

fn always() -> Data {
    Data::condition("Always", [])
}

fn not(condition: Data) -> Data {
    Data::condition("Not", [Data::Reference(Box::new(condition))])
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

fn condition(input: &mut Cursor<'_>) -> Result<Data> {
    let joined = |name, mut all: Vec<Data>| {
        if all.len() == 1 { all.remove(0) } else { Data::condition(name, [Data::Slice(all)]) }
    };
    Ok(joined("Any", input.separated("|", |input| Ok(joined("All", input.separated("&", simple_condition)?)))?))
}

fn simple_condition(input: &mut Cursor<'_>) -> Result<Data> {
    let mut negated = false;
    while input.eat("!") {
        negated = !negated;
    }
    let condition = if let Some(inner) = input.group(Parenthesis) {
        inner.all("`&`, `|` or `)`", condition)?
    } else if input.eat_words("never") {
        Data::condition("Any", [Data::Slice(Vec::new())])
    } else if input.eat_words("ptx") {
        let part = |input: &mut Cursor<'_>| input.number().filter(|number| (0..256).contains(number)).map(Data::Number);
        let version = |input: &mut Cursor<'_>| Some([part(input).filter(|_| input.eat("."))?, part(input)?]);
        Data::condition("Version", [Data::variant("Version", "new", input.need("a version such as `7.0`", version)?)])
    } else if let Some(found) = [target, same, comparison].into_iter().find_map(|parse| input.attempt(parse)) {
        found
    } else {
        let name = input.need("a condition such as `.sat`, `sm_80` or `ptx 7.0`", pattern)?;
        match input.group(Parenthesis) {
            Some(inner) => {
                Data::condition("Slot", [Data::Name(name, Meaning::Set), alternatives(inner, Meaning::Value)?])
            }
            None => Data::Name(name, Meaning::Presence),
        }
    };
    Ok(if negated { not(condition) } else { condition })
}

/// A name that may end in `*`.
fn pattern(input: &mut Cursor<'_>) -> Option<Word> {
    let mut name = input.name()?;
    name.text.extend(["::*", "*"].into_iter().find(|star| input.eat(star)));
    Some(name)
}

fn alternatives(inner: Cursor<'_>, meaning: Meaning) -> Result<Data> {
    let name = |inner: &mut Cursor<'_>| Ok(Data::Name(inner.need("a name such as `.u32`", pattern)?, meaning));
    inner.all("`|` or `)`", |inner| inner.separated("|", name)).map(Data::Slice)
}

/// `sm_90a` or `target(debug)`
fn target(input: &mut Cursor<'_>) -> Option<Data> {
    if input.eat_words("target") {
        return Some(Data::condition("TargetOption", [Data::Text(input.enclosed(Parenthesis, Cursor::word)?.text)]));
    }
    let word = input.word()?.text;
    let text = word.strip_prefix("sm_")?;
    let suffixes = [("a", "Specific"), ("f", "Family"), ("", "Portable")];
    let (digits, features) =
        suffixes.into_iter().find_map(|(suffix, name)| Some((text.strip_suffix(suffix)?, name)))?;
    Some(Data::condition("Target", [Data::Target { number: digits.parse().ok()?, features }]))
}

/// `.dtype == .ctype` or `.dtype != .ctype`
fn same(input: &mut Cursor<'_>) -> Option<Data> {
    let first = input.dotted()?;
    let operator = ["==", "!="].into_iter().find(|operator| input.eat(operator))?;
    let same = Data::condition("Same", [first, input.dotted()?].map(|name| Data::Name(name, Meaning::Set)));
    Some(if operator == "==" { same } else { not(same) })
}

/// `n <= 128`, `bits(.dtype) < bits(.atype)`
fn comparison(input: &mut Cursor<'_>) -> Option<Data> {
    let left = amount(input).filter(|_| !input.at("<=>"))?;
    let operator = ["<=", ">=", "<", ">", "==", "!="].into_iter().find(|operator| input.eat(operator))?;
    let right = amount(input)?;
    let (less, greater) =
        (Data::condition("Less", [left.clone(), right.clone()]), Data::condition("Less", [right, left]));
    Some(match operator {
        "<" => less,
        ">" => greater,
        "<=" => not(greater),
        ">=" => not(less),
        "!=" => Data::condition("Any", [Data::Slice(vec![less, greater])]),
        _ => Data::condition("All", [Data::Slice(vec![not(less), not(greater)])]),
    })
}

fn amount(input: &mut Cursor<'_>) -> Option<Data> {
    const OPERATORS: [(&str, &str); 4] = [("+", "Add"), ("-", "Subtract"), ("*", "Multiply"), ("/", "Divide")];
    let mut steps = Vec::new();
    let mut next = Some("Add");
    while let Some(operator) = next {
        steps.push(Data::Tuple(vec![Data::variant("Operator", operator, []), factor(input)?]));
        next = OPERATORS.into_iter().find(|(mark, _)| input.eat(mark)).map(|(_, name)| name);
    }
    Some(Data::Slice(steps))
}

fn factor(input: &mut Cursor<'_>) -> Option<Data> {
    let factor = |name, fields: Vec<Data>| Some(Data::variant("Factor", name, fields));
    if let Some(number) = input.number() {
        factor("Number", vec![Data::Number(u32::try_from(number).ok()?.into())])
    } else if let Some(set) = input.modifier() {
        let index = input.attempt(|ahead| ahead.marked(".")?.text[1..].parse::<u8>().ok()).unwrap_or(0);
        factor("Digits", vec![Data::Name(set, Meaning::Set), Data::Number(index.into())])
    } else if input.eat_words("bits") {
        factor("Bits", vec![Data::Name(input.enclosed(Parenthesis, Cursor::modifier)?, Meaning::Set)])
    } else {
        let letter = input.word().filter(|word| matches!(word.text.as_str(), "m" | "n" | "k"))?;
        factor("Dimension", vec![Data::Number(letter.text.as_bytes()[0].into())])
    }
}

fn operand(input: &mut Cursor<'_>) -> Result<Data> {
    Ok(Data::Name(input.need("an operand's name", Cursor::hyphenated)?, Meaning::Operand))
}

/// `a, b: properties if condition`
fn operands(input: &mut Cursor<'_>) -> Result<Data> {
    let names = input.separated(",", operand)?;
    input.need("`:` and what holds for these operands", |input| input.eat(":").then_some(()))?;
    let mut properties = vec![property(input)?];
    let when = loop {
        if input.eat_words("if") {
            break condition(input)?;
        } else if input.is_empty() || input.at(";") {
            break always();
        }
        properties.push(property(input)?);
    };
    Ok(Data::variant("Rule", "Operands", [Data::Slice(names), Data::Slice(properties), when]))
}

fn property(input: &mut Cursor<'_>) -> Result<Data> {
    let mut call = |name| input.attempt(|ahead| ahead.eat_words(name).then(|| ahead.group(Parenthesis))?);
    let need_amount = |inner: &mut Cursor<'_>| inner.need("a number such as `4`, `.num` or `m * n / 32`", amount);
    let (name, field) = if let Some(inner) = call("with") {
        ("With", inner.all("`&`, `|` or `)`", condition)?)
    } else if let Some(inner) = call("space") {
        ("Space", alternatives(inner, Meaning::SetOrWord)?)
    } else if let Some(inner) = call("max") {
        ("AtMost", inner.all("`)`", operand)?)
    } else if let Some(inner) = call("bytes") {
        match inner.all("`)`", need_amount) {
            Ok(amount) => ("Bytes", amount),
            Err(_) => ("BytesIn", inner.all("`)`: an operand stands alone in `bytes(…)`", operand)?),
        }
    } else if let Some(inner) = input.group(Bracket) {
        ("Length", Data::Slice(inner.all("`|` or `]`", |inner| inner.separated("|", need_amount))?))
    } else if input.at(".") {
        let ty = |input: &mut Cursor<'_>| Ok(Data::Name(input.need("a type", Cursor::modifier)?, Meaning::SetOrWord));
        ("Type", Data::Slice(input.separated("|", ty)?))
    } else if input.eat_words("in") {
        (
            "Values",
            Data::Slice(input.separated("|", |input| input.need("a number or a range such as `0..=15`", range))?),
        )
    } else {
        (if input.eat("!") { "IsNot" } else { "Is" }, listed(input, "Trait", TRAITS)?)
    };
    Ok(Data::variant("Property", name, [field]))
}

/// `4`, `0..=15` or `24..=256 step 8`
fn range(input: &mut Cursor<'_>) -> Option<Data> {
    let first = input.number()?;
    let last = if input.eat("..=") { input.number()? } else { first };
    let step = if input.eat_words("step") { input.number().filter(|&step| step > 0)? } else { 1 };
    Some(Data::Tuple([first, last, step].map(Data::Number).into()))
}
