//! Modules as JSON, written and read. It needs the `serde` feature.
//!
//! The format holds PTX's own words and no Rust names, so it is the same for every instruction set
//! and outlives changes to the types. `docs/json.md` in the repository describes it.
//!
//! [`Module`] and its larger parts implement serde's `Serialize` and `Deserialize` with this format.
//! The functions here
//! add a layout of one statement to a line, located errors, and the full [`MAX_NESTING`](crate::MAX_NESTING),
//! where `serde_json` alone stops at about 60 blocks.
//!
//! Reading trusts nothing: no name or string of a document can turn into more PTX when the module is printed.

mod choice;
mod debug;
mod declaration;
mod function;
mod initializer;
mod instruction;
mod layout;
mod leaf;
mod module;
mod operand;
mod plain;
mod record;
mod statement;
mod verify;
mod wide;

use std::borrow::Borrow;
use std::io::{self, BufWriter, Write};

use serde::{Deserialize, Serialize};

use crate::diagnostic::{code, escaped};
use crate::release::current::with_current;
use crate::tree::Item;
use crate::{Diagnostic, InstructionSet, Module, Span, Spanned};
use layout::{Escaping, Layout};

/// The `format_version` that is written, and the newest that is read.
pub const FORMAT_VERSION: u32 = 1;

/// What stands before the first item.
const OPENING: &str = r#"{"format_version":1,"items":["#;

/// Writes `module` as ASCII JSON, piece by piece. `writer` needs no buffer of its own.
pub fn to_writer<I: InstructionSet>(module: &Module<I>, writer: impl Write) -> io::Result<()> {
    items_to_writer(&module.items, writer)
}

/// Writes what [`to_writer`] would for a module of these items, and keeps none of them.
pub fn items_to_writer<I: InstructionSet>(
    items: impl IntoIterator<Item: Borrow<Spanned<Item<I>>>>,
    mut writer: impl Write,
) -> io::Result<()> {
    let mut writer = BufWriter::with_capacity(64 << 10, Escaping::<&mut dyn Write>(&mut writer));
    write(items, &mut writer)?;
    writer.flush()
}

/// The text that [`to_writer`] writes.
pub fn to_string<I: InstructionSet>(module: &Module<I>) -> String {
    let mut json = Vec::with_capacity(1000);
    write(&module.items, &mut json).expect("a vector takes every write");
    layout::escaped(&json).unwrap_or_else(|| String::from_utf8(json).expect("it is ASCII"))
}

/// Reads a module whose instructions are of the set `I`. An error's place is in `json`.
pub fn from_slice<I: InstructionSet>(json: impl AsRef<[u8]>) -> Result<Module<I>, Diagnostic> {
    let json = json.as_ref();
    let text = str::from_utf8(json).map_err(|error| error_at(json, error.valid_up_to(), "JSON must be UTF-8"))?;
    let document = text.trim_start_matches('\u{feff}');
    let general = || read_all(document, |input| Module::deserialize(input)).map_err(|error| locate(&error, text));
    with_current(I::SET, || plain::module(document)).map_or_else(general, Ok)
}

fn write<I: InstructionSet>(
    items: impl IntoIterator<Item: Borrow<Spanned<Item<I>>>>,
    writer: &mut impl Write,
) -> io::Result<()> {
    writer.write_all(OPENING.as_bytes())?;
    for (index, item) in items.into_iter().enumerate() {
        writer.write_all(if index == 0 { b"\n" } else { b",\n" })?;
        item.borrow().serialize(&mut serde_json::Serializer::with_formatter(&mut *writer, Layout::default()))?;
    }
    writer.write_all(b"\n]}\n")
}

type Input<'a> = serde_json::Deserializer<serde_json::de::StrRead<'a>>;

/// What `read` makes of all of `text`.
fn read_all<'a, T>(text: &'a str, read: impl FnOnce(&mut Input<'a>) -> serde_json::Result<T>) -> serde_json::Result<T> {
    let mut input = Input::from_str(text);
    // Blocks, initialisers and operands count their own depth, and nothing else nests.
    input.disable_recursion_limit();
    let value = read(&mut input)?;
    input.end().map(|()| value)
}

/// Serde speaks of Rust's fields and variants, and the format of keys.
fn reworded(message: &str) -> String {
    let key = |words| message.strip_prefix(words);
    match key("unknown field ").or_else(|| key("unknown variant ")) {
        Some(rest) => format!("unknown key {rest}"),
        None if let Some(key) = key("missing field ") => format!("this object lacks the key {key}"),
        None if let Some(key) = key("duplicate field ") => format!("the key {key} is repeated"),
        None if message == "invalid type: map, expected enum" => choice::NOT_ONE_KEY.into(),
        None => message.into(),
    }
}

/// `serde_json` counts columns in bytes, up to the last that it has read.
fn locate(error: &serde_json::Error, text: &str) -> Diagnostic {
    const WIDTH: usize = 400;
    let body = text.trim_start_matches('\u{feff}');
    let lines_before = body.split_inclusive('\n').take(error.line().saturating_sub(1));
    let line_start = text.len() - body.len() + lines_before.map(str::len).sum::<usize>();
    let at = text.floor_char_boundary(line_start + error.column().saturating_sub(1));
    let message = error.to_string();
    let place = format!(" at line {} column {}", error.line(), error.column());
    let cause = escaped(reworded(message.strip_suffix(&place).unwrap_or(&message)).as_bytes(), WIDTH);
    let kind = if error.is_data() { "" } else { "this is not valid JSON: " };
    error_at(text.as_bytes(), at, format!("{kind}{cause}"))
}

fn error_at(json: &[u8], at: usize, message: impl Into<String>) -> Diagnostic {
    let at = at.min(u32::MAX as usize);
    Diagnostic::new(Span::new(at, at), message).with_code(code::INVALID_JSON).located(json)
}
