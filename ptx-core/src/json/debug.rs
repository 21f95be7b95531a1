//! Debugging information.

use serde::de::MapAccess;
use serde::{Deserializer, Serializer};

use super::codec::*;
use super::leaf::{SectionName, Symbol, Word, decimal};
use crate::tree::*;

record!(File { "index": index, "directory": directory, "name": name, "timestamp": timestamp, "size": size });
record!(Location { "file": file, "line": line, "column": column });
record!(Inlined { "function_name": function_name as Symbol, "offset": offset, "at": at });
record!(LineMarker { "line": line, "file": file, "flags": flags });
record!(Section { "name": name as SectionName, "entries": entries });
record!(CodeBlock { "ir_name": ir_name, "file": file, "source": source as WholeLines });
record!(MetadataSection { "domain": domain, "elements": elements });
record!(Metadata { "index": index, "values": values });

/// Embedded source. Release 0.1.0 let it end in the middle of a line, where ptxas finds no `.source_end`.
struct WholeLines(String);

impl Decode for WholeLines {
    fn decode<'de, D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let text = String::decode(input)?;
        Ok(Self(if text.trim_end_matches([' ', '\t', '\r']).ends_with('\n') { text } else { text + "\n" }))
    }
}

const LOC: Keys = &["file", "line", "column", "inlined"];

impl Encode for Loc {
    fn encode<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let Self { location: Location { file, line, column }, inlined } = self;
        Object(LOC, (file, line, column, inlined)).encode(out)
    }
}

impl Decode for Loc {
    fn decode<'de, D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let (file, line, column, inlined) = input.deserialize_map(fields(LOC))?;
        Ok(Self { location: Location { file, line, column }, inlined })
    }
}

const INTEGER: Keys = &["type", "value"];
const SYMBOL: Keys = &["type", "name", "offset"];
const DIFFERENCE: Keys = &["type", "end", "start"];

impl Encode for SectionEntry {
    fn encode<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Label(label) => chosen(out, "label", label),
            Self::Bytes(bytes) => chosen(out, "bytes", bytes),
            Self::Unsigned(width, value) => chosen(out, "integer", Object(INTEGER, (width, value))),
            Self::Negative(width, size) => chosen(out, "integer", Object(INTEGER, (width, format!("-{size}")))),
            Self::Symbol(width, name, offset) => chosen(out, "symbol", Object(SYMBOL, (width, name, offset))),
            Self::Difference(width, end, start) => chosen(out, "difference", Object(DIFFERENCE, (width, end, start))),
        }
    }
}

choice!(SectionEntry, "an entry of a section", |object| {
    "label" => SectionEntry::Label(value(object)?),
    "bytes" => SectionEntry::Bytes(value(object)?),
    "integer" => match object.next_value_seed(fields(INTEGER))? {
        (width, Signed { negative: false, size }) => SectionEntry::Unsigned(width, size),
        (width, Signed { negative: true, size }) => SectionEntry::Negative(width, size),
    },
    "symbol" => {
        let (width, Symbol(name), offset) = object.next_value_seed(fields(SYMBOL))?;
        SectionEntry::Symbol(width, name, offset)
    },
    "difference" => {
        let (width, end, start) = object.next_value_seed(fields(DIFFERENCE))?;
        SectionEntry::Difference(width, end, start)
    },
});

/// A sign and 64 bits.
struct Signed {
    negative: bool,
    size: u64,
}

impl Decode for Signed {
    fn decode<'de, D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_str(Word("an integer in decimal", |text: &str| {
            let digits = text.strip_prefix('-');
            Some(Self { negative: digits.is_some(), size: decimal(digits.unwrap_or(text))? })
        }))
    }
}

impl Encode for MetadataValue {
    fn encode<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Text(text) => chosen(out, "string", text),
            Self::Integer(value) => chosen(out, "integer", value),
            Self::Index(index) => chosen(out, "index", index),
            Self::Label(label) => chosen(out, "label", label),
        }
    }
}

choice!(MetadataValue, "a value of metadata", |object| {
    "string" => MetadataValue::Text(value(object)?),
    "integer" => MetadataValue::Integer(value(object)?),
    "index" => MetadataValue::Index(value(object)?),
    "label" => MetadataValue::Label(value(object)?),
});
