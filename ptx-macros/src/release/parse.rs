//! The lines of a release, and the annotations that follow them.

use proc_macro2::Delimiter::{Bracket, Parenthesis};
use proc_macro2::{Span, TokenStream};
use syn::Result;

use super::{Entry, Kind, Needs, Release, Target, Version};
use crate::parse::cursor::{Cursor, atoms};
use crate::syntax::Word;

const REGISTER_TYPES: [&str; 12] =
    [".pred", ".b16", ".b32", ".b64", ".u16", ".u32", ".u64", ".s16", ".s32", ".s64", ".f32", ".f64"];

/// No register file is larger, and each name of a range becomes a descriptor.
const MAX_RANGE: i64 = 1024;

pub fn read(text: TokenStream, release: &mut Release) -> Result<()> {
    let atoms = atoms(text, 0)?;
    let input = &mut Cursor::new(&atoms, Span::call_site());
    // The first of the entries that an annotation is about.
    let (mut first, mut is_annotated) = (0, false);
    while !input.is_empty() {
        if input.eat("#!") {
            let inner = input.need("`[` after `#!`", |input| input.group(Bracket))?;
            inner.all("`for` or `]`", |inner| annotation(inner, release, first))?;
            is_annotated = true;
        } else if !input.eat(";") {
            if std::mem::take(&mut is_annotated) {
                first = release.entries.len();
            }
            line(input, release)?;
        }
    }
    let is_new = |entry: &&Entry| matches!(entry.kind, Kind::Target { .. }) && entry.needs.version.is_none();
    match release.entries.iter().find(is_new).filter(|_| release.version.is_none()) {
        Some(entry) => Err(entry.name.error("a target needs its first version; add a line such as `.version 9.6`")),
        None => Ok(()),
    }
}

fn line(input: &mut Cursor<'_>, release: &mut Release) -> Result<()> {
    let what = "a line such as `.version 9.6`, `.target sm_130a`, `.sreg .u32 %name;` or `.directive n`";
    let keyword = input.need(what, |input| input.marked("."))?;
    match keyword.text.as_str() {
        ".version" if release.version.is_some() => Err(keyword.error("a release has one `.version`")),
        ".version" => version(input).map(|version| release.version = Some(version)),
        ".target" => input
            .separated(",", target)?
            .into_iter()
            .try_for_each(|(name, _)| release.add(Entry::new(name, Kind::Target { includes: Vec::new() }, Vec::new()))),
        ".sreg" => registers(input, release),
        _ => directive(keyword, input, release),
    }
}

fn version(input: &mut Cursor<'_>) -> Result<Version> {
    let part = |input: &mut Cursor<'_>| u8::try_from(input.number()?).ok();
    input.need("a version such as `9.6`", |input| Some([part(input).filter(|_| input.eat("."))?, part(input)?]))
}

fn target(input: &mut Cursor<'_>) -> Result<(Word, Target)> {
    input.need("a target such as `sm_130a`", |input| {
        input.word().and_then(|word| Some((word.clone(), Target::new(&word.text)?)))
    })
}

/// What follows `.sreg`. A line that names the elements of a vector adds only its text.
fn registers(input: &mut Cursor<'_>, release: &mut Release) -> Result<()> {
    let vector = input.attempt(|input| input.marked(".")?.text.strip_prefix(".v")?.parse::<u8>().ok());
    let ty = input
        .need("a type such as `.u32`", |input| input.marked(".").filter(|word| REGISTER_TYPES.contains(&&*word.text)))?
        .text;
    let names = input.separated(",", |input| {
        let name = input.need("a name such as `%tid`", |input| input.marked("%"))?;
        let element = input.attempt(|input| input.marked(".").filter(|word| word.text.len() == 2));
        let count =
            |input: &mut Cursor<'_>| input.number().filter(|count| (1..=MAX_RANGE).contains(count) && input.eat(">"));
        let count = input.eat("<").then(|| input.need("a count from 1 to 1024 and `>`", count)).transpose()?;
        Ok((name, element, count))
    })?;
    let written = names.iter().map(|(name, element, count)| {
        let element = element.as_ref().map_or("", |word| &word.text);
        format!("{}{element}{}", name.text, count.map_or(String::new(), |count| format!("<{count}>")))
    });
    let prefix = vector.map_or(String::new(), |length| format!(".v{length} "));
    let text = format!(".sreg {prefix}{ty} {};", Vec::from_iter(written).join(", "));
    for (name, element, count) in names {
        if element.is_some() {
            let whole = release.entries.iter_mut().find(|entry| entry.name.text == name.text);
            let whole = whole.ok_or_else(|| name.error("declare the vector first, as in `.sreg .v4 .u32 %tid;`"))?;
            whole.syntax.extend((!whole.syntax.contains(&text)).then(|| text.clone()));
            continue;
        }
        for suffix in count.map_or(vec![String::new()], |count| (0..count).map(|index| index.to_string()).collect()) {
            let kind = Kind::Register { ty: ty.clone(), vector, volatile: false, narrow: false, with: None };
            release.add(Entry::new(
                Word { text: format!("{}{suffix}", name.text), ..name },
                kind,
                vec![text.clone()],
            ))?;
        }
    }
    Ok(())
}

fn directive(name: Word, input: &mut Cursor<'_>, release: &mut Release) -> Result<()> {
    let value = |input: &mut Cursor<'_>| Ok(input.need("the name of a number", Cursor::hyphenated)?.text);
    let values = if { *input }.word().is_some() { input.separated(",", value)? } else { Vec::new() };
    let (text, count) = (format!("{} {}", name.text, values.join(", ")).trim_end().to_owned(), values.len());
    match release.entries.last_mut() {
        Some(Entry { name: earlier, kind: Kind::Directive { least, most, .. }, syntax, .. })
            if earlier.text == name.text =>
        {
            (*least, *most) = (count.min(*least), count.max(*most));
            syntax.push(text);
            Ok(())
        }
        _ => {
            release.add(Entry::new(name, Kind::Directive { least: count, most: count, is_for_func: false }, vec![text]))
        }
    }
}

fn annotation(input: &mut Cursor<'_>, release: &mut Release, first: usize) -> Result<()> {
    let key = input.need("an annotation such as `needs(…)`", Cursor::word)?;
    let inner = input.group(Parenthesis).unwrap_or(Cursor::new(&[], key.span));
    let change: Box<dyn Fn(&mut Entry) -> bool> = match key.text.as_str() {
        "name" => {
            let is_legal = |word: &Word| crate::names::is_legal(&word.text);
            let name = |inner: &mut Cursor<'_>| inner.need("a Rust identifier", |inner| inner.word().filter(is_legal));
            return inner.all("`)`", name).map(|name| release.module = Some(name));
        }
        "fundamental" | "alternate" => {
            let types = inner.all("`,` or `)`", |inner| inner.separated(",", |inner| scalar_type(inner, &key)))?;
            return types.into_iter().try_for_each(|entry| release.add(entry));
        }
        "needs" => {
            let needs = inner.all("`&` or `)`", needs)?;
            Box::new(move |entry| {
                entry.needs = needs.clone();
                true
            })
        }
        "includes" => {
            let older = inner.all("`,` or `)`", |inner| inner.separated(",", |inner| Ok(target(inner)?.1)))?;
            Box::new(move |entry| match &mut entry.kind {
                Kind::Target { includes } => {
                    includes.extend(older.iter().cloned());
                    true
                }
                _ => false,
            })
        }
        "with" => {
            let directive = inner.all("`)`", |inner| inner.need("a directive", |inner| inner.marked(".")))?.text;
            Box::new(move |entry| match &mut entry.kind {
                Kind::Register { with, .. } => with.insert(directive.clone()) == &directive,
                _ => false,
            })
        }
        "volatile" | "narrow" | "func" => {
            inner.all("`)`", |_| Ok(()))?;
            Box::new(|entry| match (key.text.as_str(), &mut entry.kind) {
                ("volatile", Kind::Register { volatile: flag, .. })
                | ("narrow", Kind::Register { narrow: flag, .. })
                | ("func", Kind::Directive { is_for_func: flag, .. }) => {
                    *flag = true;
                    true
                }
                _ => false,
            })
        }
        _ => {
            return Err(key.error(
                "unknown annotation; write `name`, `needs`, `includes`, `fundamental`, `alternate`, `volatile`, \
                 `narrow`, `with` or `func`",
            ));
        }
    };
    let misplaced = |at: &Word| at.error(format!("no line before it declares what `{}` could be about", key.text));
    if !input.eat_words("for") {
        let changed = release.entries[first..].iter_mut().map(change).filter(|&changed| changed).count();
        return if changed > 0 { Ok(()) } else { Err(misplaced(&key)) };
    }
    let name = |input: &mut Cursor<'_>| input.marked("%").or_else(|| input.marked(".")).or_else(|| input.word());
    input.separated(",", |input| input.need("a name", name))?.iter().try_for_each(|name| {
        let entry = release.entries.iter_mut().find(|entry| entry.name.text == name.text);
        if entry.is_some_and(&change) { Ok(()) } else { Err(misplaced(name)) }
    })
}

/// `.f8x4 = 32`
fn scalar_type(input: &mut Cursor<'_>, key: &Word) -> Result<Entry> {
    let name =
        input.need("a type and its bits, as in `.f8x4 = 32`", |input| input.marked(".").filter(|_| input.eat("=")))?;
    let bits =
        input.need("its size, from 1 to 1024 bits", |input| input.number().filter(|bits| (1..=1024).contains(bits)))?;
    Ok(Entry::new(name, Kind::Type { bits: bits as u32, is_fundamental: key.text == "fundamental" }, Vec::new()))
}

/// `ptx 9.6 & !ptx 9.8 & (sm_130a | sm_131a)`
fn needs(input: &mut Cursor<'_>) -> Result<Needs> {
    let mut needs = Needs::default();
    input.separated("&", |input| {
        let at = *input;
        let is_repeated = if input.eat_words("ptx") {
            needs.version.replace(version(input)?).is_some()
        } else if input.eat("!") {
            input.need("`ptx`", |input| input.eat_words("ptx").then_some(()))?;
            needs.removed.replace(version(input)?).is_some()
        } else {
            let targets = |input: &mut Cursor<'_>| input.separated("|", |input| Ok(target(input)?.1));
            let found = match input.group(Parenthesis) {
                Some(inner) => inner.all("`|` or `)`", targets)?,
                None => vec![target(input)?.1],
            };
            !std::mem::replace(&mut needs.targets, found).is_empty()
        };
        if is_repeated { Err(at.error("`needs` has one version and one choice of targets")) } else { Ok(()) }
    })?;
    Ok(needs)
}

impl Entry {
    fn new(name: Word, kind: Kind, syntax: Vec<String>) -> Self {
        Self { name, kind, syntax, needs: Needs::default() }
    }
}

impl Release {
    fn add(&mut self, entry: Entry) -> Result<()> {
        if self.entries.iter().any(|other| other.name.text == entry.name.text) {
            return Err(entry.name.error(format!("`{}` is declared twice", entry.name.text)));
        }
        self.entries.push(entry);
        Ok(())
    }
}
