//! The conditions and amounts in annotations.

use proc_macro2::Delimiter::Parenthesis;
use syn::Result;

use super::cursor::Cursor;
use crate::syntax::{Data, Meaning, Word};

const TARGET_OPTIONS: &str = "texmode_unified texmode_independent debug map_f64_to_f32";

pub fn always() -> Data {
    Data::condition("Always", [])
}

fn not(condition: Data) -> Data {
    Data::condition("Not", [Data::Reference(Box::new(condition))])
}

pub fn condition(input: &mut Cursor<'_>) -> Result<Data> {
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
    let condition = if let Some(found) = input.attempt(same) {
        found
    } else if let Some(found) = input.attempt(comparison) {
        found?
    } else if let Some(inner) = input.group(Parenthesis) {
        inner.all("`&`, `|` or `)`", condition)?
    } else if { *input }.eat_words("never") {
        return Err(input.error("`never` is gone; for `a => never`, write `!a`"));
    } else if let Some(mut inner) = input.call("target") {
        let option = inner.one_of(TARGET_OPTIONS)?;
        inner.all("`)`", |_| Ok(Data::condition("TargetOption", [Data::Text(option.text)])))?
    } else if let Some(modifier) = input.text() {
        Data::condition("Modifier", [Data::Text(modifier)])
    } else if input.eat_words("ptx") {
        let part = |input: &mut Cursor<'_>| input.number().filter(|number| (0..256).contains(number)).map(Data::Number);
        let version = |input: &mut Cursor<'_>| Some([part(input).filter(|_| input.eat("."))?, part(input)?]);
        Data::condition("Version", [Data::variant("Version", "new", input.need("a version such as `7.0`", version)?)])
    } else if let Some(found) = input.attempt(target) {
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

pub fn alternatives(inner: Cursor<'_>, meaning: Meaning) -> Result<Data> {
    let name = |inner: &mut Cursor<'_>| Ok(Data::Name(inner.need("a name such as `.u32`", pattern)?, meaning));
    inner.all("`|` or `)`", |inner| inner.separated("|", name)).map(Data::Slice)
}

/// `sm_90a`
fn target(input: &mut Cursor<'_>) -> Option<Data> {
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
fn comparison(input: &mut Cursor<'_>) -> Option<Result<Data>> {
    let left = amount(input).filter(|_| !input.at("<=>"))?;
    let operator = ["<=", ">=", "<", ">", "==", "!="].into_iter().find(|operator| input.eat(operator))?;
    let right = amount(input)?;
    Some(left.and_then(|left| Ok(compare(left, operator, right?))))
}

fn compare(left: Data, operator: &str, right: Data) -> Data {
    let (less, greater) =
        (Data::condition("Less", [left.clone(), right.clone()]), Data::condition("Less", [right, left]));
    match operator {
        "<" => less,
        ">" => greater,
        "<=" => not(greater),
        ">=" => not(less),
        "!=" => Data::condition("Any", [Data::Slice(vec![less, greater])]),
        _ => Data::condition("All", [Data::Slice(vec![not(less), not(greater)])]),
    }
}

/// Nothing if no amount comes next. One that reads differently from left to right than by the usual
/// precedence is an error.
pub fn amount(input: &mut Cursor<'_>) -> Option<Result<Data>> {
    const OPERATORS: [(&str, &str); 4] = [("+", "Add"), ("-", "Subtract"), ("*", "Multiply"), ("/", "Divide")];
    let (mut steps, mut operator, mut is_sum) = (Vec::new(), "Add", false);
    loop {
        let factor = match input.group(Parenthesis) {
            Some(mut inner) => {
                let group = amount(&mut inner).filter(|_| inner.is_empty())?;
                group.map(|group| Data::variant("Factor", "Group", [group]))
            }
            None => Ok(factor(input)?),
        };
        steps.push(factor.map(|factor| Data::Tuple(vec![Data::variant("Operator", operator, []), factor])));
        let at_operator = *input;
        let Some((mark, name)) = OPERATORS.into_iter().find(|(mark, _)| input.eat(mark)) else {
            return Some(steps.into_iter().collect::<Result<_>>().map(Data::Slice));
        };
        if "+-".contains(mark) {
            is_sum = true;
        } else if is_sum {
            steps
                .push(Err(at_operator
                    .error(format!("say which comes first: write `(a + b) {mark} c`, or `a + (b {mark} c)`"))));
        }
        operator = name;
    }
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
