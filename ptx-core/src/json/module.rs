//! The document and its items.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::FORMAT_VERSION;
use super::record::{Object, records};
use super::verify::{self, Order};
use crate::InstructionSet;
use crate::release::current::with_current;
use crate::tree::*;

records! {
    Item<I> where I = ItemChoice, verify::item;
    Alias = AliasRecord;
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
struct DocumentRecord<T> {
    #[serde(deserialize_with = "known_version")]
    format_version: u32,
    items: T,
}

fn known_version<'de, D: Deserializer<'de>>(input: D) -> Result<u32, D::Error> {
    match u32::deserialize(input)? {
        version @ 1..=FORMAT_VERSION => Ok(version),
        other => Err(Error::custom(format_args!(
            "the document has `format_version` {other}, and this release reads only {FORMAT_VERSION}"
        ))),
    }
}

/// See the [`json`](crate::json) module.
impl<I: InstructionSet> Serialize for Module<I> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        DocumentRecord { format_version: FORMAT_VERSION, items: &self.items }.serialize(out)
    }
}

/// See the [`json`](crate::json) module. The data format must describe itself, as JSON does.
impl<'de, I: InstructionSet> Deserialize<'de> for Module<I> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        DocumentRecord::deserialize(Object(input)).map(|document: DocumentRecord<Items<I>>| document.items.0)
    }
}

/// The items of a module, whose order is checked as they are read.
struct Items<I>(Module<I>);

impl<'de, I: InstructionSet> Deserialize<'de> for Items<I> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        with_current(I::SET, || input.deserialize_seq(ItemsVisitor(PhantomData))).map(Self)
    }
}

struct ItemsVisitor<I>(PhantomData<I>);

impl<'de, I: InstructionSet> Visitor<'de> for ItemsVisitor<I> {
    type Value = Module<I>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array of items")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<Module<I>, A::Error> {
        let (mut items, mut order) = (Vec::new(), Order::Start);
        while let Some(item) = array.next_element::<Item<I>>()? {
            order.advance(&item)?;
            items.push(item.into());
        }
        order.finish(Module { items })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Item", bound = "I: InstructionSet", rename_all = "snake_case")]
enum ItemChoice<I> {
    Version(Version),
    Target(Vec<Name>),
    AddressSize(u32),
    Declaration(Box<Declaration>),
    Function(Box<Function<I>>),
    Alias(Alias),
    Pragma(Vec<Text>),
    File(Box<File>),
    Section(Box<Section>),
    Dwarf(DwarfLine),
    SourceSection(Vec<CodeBlock>),
    MetadataSection(MetadataSection),
    Label(Name),
    LineMarker(Box<LineMarker>),
    Unparsed(Box<Unparsed>),
    Body(Block<I>),
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Alias", deny_unknown_fields, expecting = "an object")]
struct AliasRecord {
    alias: Name,
    aliasee: Name,
}
