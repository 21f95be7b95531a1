//! The document and its items.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::FORMAT_VERSION;
use super::codec::*;
use super::verify::{self, Order};
use crate::InstructionSet;
use crate::tree::*;

record!(Alias { "alias": alias, "aliasee": aliasee });

const DOCUMENT: Keys = &["format_version", "items"];

/// See the [`json`](crate::json) module.
impl<I: InstructionSet> Serialize for Module<I> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        Object(DOCUMENT, (FORMAT_VERSION, &self.items)).encode(out)
    }
}

/// See the [`json`](crate::json) module. The data format must describe itself, as JSON does.
impl<'de, I: InstructionSet> Deserialize<'de> for Module<I> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_map(fields(DOCUMENT)).map(|(KnownVersion, module)| module)
    }
}

struct KnownVersion;

impl Decode for KnownVersion {
    fn decode<'de, D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        match u32::decode(input)? {
            1..=FORMAT_VERSION => Ok(Self),
            other => Err(Error::custom(format_args!(
                "the document has `format_version` {other}, and this release reads only {FORMAT_VERSION}"
            ))),
        }
    }
}

/// Its items.
impl<I: InstructionSet> Decode for Module<I> {
    fn decode<'de, D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_seq(Items(PhantomData))
    }
}

struct Items<I>(PhantomData<I>);

impl<'de, I: InstructionSet> Visitor<'de> for Items<I> {
    type Value = Module<I>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array of items")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<Module<I>, A::Error> {
        let (mut items, mut order) = (Vec::new(), Order::Start);
        while let Some(item) = array.next_element_seed(OneKey(NextItem(&mut order, PhantomData)))? {
            items.push(item.into());
        }
        order.finish()?;
        verify::unparsed_text(Module { items })
    }
}

impl<I: InstructionSet> Encode for Item<I> {
    fn encode<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Version(version) => chosen(out, "version", version),
            Self::Target(names) => chosen(out, "target", names),
            Self::AddressSize(bits) => chosen(out, "address_size", bits),
            Self::Declaration(declaration) => chosen(out, "declaration", declaration),
            Self::Function(function) => chosen(out, "function", function),
            Self::Alias(alias) => chosen(out, "alias", alias),
            Self::Pragma(texts) => chosen(out, "pragma", texts),
            Self::File(file) => chosen(out, "file", file),
            Self::Section(section) => chosen(out, "section", section),
            Self::Dwarf(line) => chosen(out, "dwarf", line),
            Self::SourceSection(blocks) => chosen(out, "source_section", blocks),
            Self::MetadataSection(section) => chosen(out, "metadata_section", section),
            Self::Label(label) => chosen(out, "label", label),
            Self::LineMarker(marker) => chosen(out, "line_marker", marker),
            Self::Unparsed(unparsed) => chosen(out, "unparsed", unparsed),
            Self::Body(body) => chosen(out, "body", body),
        }
    }
}

struct NextItem<'a, I>(&'a mut Order, PhantomData<I>);

impl<I: InstructionSet> Choice for NextItem<'_, I> {
    type Value = Item<I>;
    const WHAT: &'static str = "an item";
    #[rustfmt::skip]
    const KEYS: Keys = &[
        "version", "target", "address_size", "declaration", "function", "alias", "pragma", "file", "section",
        "dwarf", "source_section", "metadata_section", "label", "line_marker", "unparsed", "body",
    ];

    fn choose<'de, M: MapAccess<'de>>(self, key: &str, object: &mut M) -> Result<Item<I>, M::Error> {
        self.0.advance(key)?;
        Ok(match key {
            "version" => Item::Version(value(object)?),
            "address_size" => Item::AddressSize(value(object)?),
            "function" => Item::Function(value(object)?),
            "alias" => Item::Alias(value(object)?),
            "section" => Item::Section(value(object)?),
            "dwarf" => Item::Dwarf(value(object)?),
            "label" => Item::Label(value(object)?),
            "unparsed" => Item::Unparsed(value(object)?),
            "body" => Item::Body(value(object)?),
            _ => verify::reparses(directive(key, object)?)?,
        })
    }
}

/// The items whose parts can be put together in ways that the grammar lacks.
fn directive<'de, I, M: MapAccess<'de>>(key: &str, object: &mut M) -> Result<Item<I>, M::Error> {
    Ok(match key {
        "target" => Item::Target(value(object)?),
        "declaration" => Item::Declaration(value(object)?),
        "pragma" => Item::Pragma(value(object)?),
        "file" => Item::File(value(object)?),
        "source_section" => Item::SourceSection(value(object)?),
        "metadata_section" => Item::MetadataSection(value(object)?),
        _ => Item::LineMarker(value(object)?),
    })
}
