//! Debugging information.

use std::borrow::Cow;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::leaf::{Word, decimal, section_name, symbol};
use super::record::{converted, records};
use super::wide;
use crate::tree::*;

records! {
    MetadataValue = MetadataChoice;
    SectionEntry = EntryChoice;
    File = FileRecord;
    Location = LocationRecord;
    Inlined = InlinedRecord;
    LineMarker = LineMarkerRecord;
    Section = SectionRecord;
    CodeBlock = CodeBlockRecord;
    MetadataSection = MetadataSectionRecord;
    Metadata = MetadataRecord;
}

converted! {
    Loc = LocRecord;
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "File", deny_unknown_fields, expecting = "an object")]
struct FileRecord {
    index: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    directory: Option<Text>,
    name: Text,
    #[serde(default, with = "wide", skip_serializing_if = "Option::is_none")]
    timestamp: Option<u64>,
    #[serde(default, with = "wide", skip_serializing_if = "Option::is_none")]
    size: Option<u64>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Location", deny_unknown_fields, expecting = "an object")]
struct LocationRecord {
    file: u32,
    line: u32,
    column: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
struct LocRecord {
    file: u32,
    line: u32,
    column: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    inlined: Option<Inlined>,
}

impl From<&Loc> for LocRecord {
    fn from(loc: &Loc) -> Self {
        let Location { file, line, column } = loc.location;
        Self { file, line, column, inlined: loc.inlined.clone() }
    }
}

impl From<LocRecord> for Loc {
    fn from(LocRecord { file, line, column, inlined }: LocRecord) -> Self {
        Self { location: Location { file, line, column }, inlined }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Inlined", deny_unknown_fields, expecting = "an object")]
struct InlinedRecord {
    #[serde(deserialize_with = "symbol")]
    function_name: Name,
    offset: u32,
    at: Location,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "LineMarker", deny_unknown_fields, expecting = "an object")]
struct LineMarkerRecord {
    #[serde(with = "wide")]
    line: u64,
    file: Text,
    #[serde(default, with = "wide")]
    flags: Vec<u64>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Section", deny_unknown_fields, expecting = "an object")]
struct SectionRecord {
    #[serde(deserialize_with = "section_name")]
    name: Name,
    #[serde(default)]
    entries: Vec<SectionEntry>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Entry<'a> {
    Label(Name),
    Bytes(Cow<'a, [u8]>),
    Integer {
        #[serde(rename = "type")]
        width: Width,
        #[serde(deserialize_with = "signed")]
        value: Signed,
    },
    Symbol {
        #[serde(rename = "type")]
        width: Width,
        #[serde(deserialize_with = "symbol")]
        name: Name,
        #[serde(with = "wide")]
        offset: u64,
    },
    Difference {
        #[serde(rename = "type")]
        width: Width,
        end: Name,
        start: Name,
    },
}

/// Converts between a [`SectionEntry`] and an [`Entry`].
struct EntryChoice;

impl EntryChoice {
    fn serialize<S: Serializer>(entry: &SectionEntry, out: S) -> Result<S::Ok, S::Error> {
        let entry = match *entry {
            SectionEntry::Label(ref label) => Entry::Label(label.clone()),
            SectionEntry::Bytes(ref bytes) => Entry::Bytes(bytes.into()),
            SectionEntry::Unsigned(width, size) => Entry::Integer { width, value: Signed { negative: false, size } },
            SectionEntry::Negative(width, size) => Entry::Integer { width, value: Signed { negative: true, size } },
            SectionEntry::Symbol(width, ref name, offset) => Entry::Symbol { width, name: name.clone(), offset },
            SectionEntry::Difference(width, ref end, ref start) => {
                Entry::Difference { width, end: end.clone(), start: start.clone() }
            }
        };
        entry.serialize(out)
    }

    fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<SectionEntry, D::Error> {
        Ok(match Entry::deserialize(input)? {
            Entry::Label(label) => SectionEntry::Label(label),
            Entry::Bytes(bytes) => SectionEntry::Bytes(bytes.into_owned()),
            Entry::Integer { width, value: Signed { negative: false, size } } => SectionEntry::Unsigned(width, size),
            Entry::Integer { width, value: Signed { negative: true, size } } => SectionEntry::Negative(width, size),
            Entry::Symbol { width, name, offset } => SectionEntry::Symbol(width, name, offset),
            Entry::Difference { width, end, start } => SectionEntry::Difference(width, end, start),
        })
    }
}

/// A sign and 64 bits.
struct Signed {
    negative: bool,
    size: u64,
}

impl Serialize for Signed {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(&format_args!("{}{}", if self.negative { "-" } else { "" }, self.size))
    }
}

fn signed<'de, D: Deserializer<'de>>(input: D) -> Result<Signed, D::Error> {
    input.deserialize_str(Word("an integer in decimal", |text: &str| {
        let digits = text.strip_prefix('-');
        Some(Signed { negative: digits.is_some(), size: decimal(digits.unwrap_or(text))? })
    }))
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "CodeBlock", deny_unknown_fields, expecting = "an object")]
struct CodeBlockRecord {
    ir_name: Text,
    file: u32,
    #[serde(deserialize_with = "whole_lines")]
    source: String,
}

/// Embedded source. Release 0.1.0 let it end in the middle of a line, where ptxas finds no `.source_end`.
fn whole_lines<'de, D: Deserializer<'de>>(input: D) -> Result<String, D::Error> {
    let text = String::deserialize(input)?;
    Ok(if text.trim_end_matches([' ', '\t', '\r']).ends_with('\n') { text } else { text + "\n" })
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "MetadataSection", deny_unknown_fields, expecting = "an object")]
struct MetadataSectionRecord {
    #[serde(default, with = "wide", skip_serializing_if = "Option::is_none")]
    domain: Option<u64>,
    #[serde(default)]
    elements: Vec<Metadata>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Metadata", deny_unknown_fields, expecting = "an object")]
struct MetadataRecord {
    #[serde(with = "wide")]
    index: u64,
    #[serde(default)]
    values: Vec<MetadataValue>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "MetadataValue", rename_all = "snake_case")]
enum MetadataChoice {
    #[serde(rename = "string")]
    Text(Text),
    Integer(#[serde(with = "wide")] u64),
    Index(#[serde(with = "wide")] u64),
    Label(Text),
}
