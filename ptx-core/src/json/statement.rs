//! Blocks and statements.

use std::fmt;

use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeSeq;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::choice::{Choice, Keys, OneKey, chosen};
use super::record::converted;
use super::verify;
use crate::tree::*;
use crate::{InstructionSet, MAX_NESTING, Spanned};

converted! {
    TargetList = TargetListRecord;
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
struct TargetListRecord {
    label: Name,
    #[serde(default)]
    targets: Vec<TargetRecord>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
struct TargetRecord {
    name: Name,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<u32>,
}

impl From<&TargetList> for TargetListRecord {
    fn from(list: &TargetList) -> Self {
        let targets = list.targets.iter().cloned().map(|(name, count)| TargetRecord { name, count });
        Self { label: list.label.clone(), targets: targets.collect() }
    }
}

impl From<TargetListRecord> for TargetList {
    fn from(TargetListRecord { label, targets }: TargetListRecord) -> Self {
        Self { label, targets: targets.into_iter().map(|target| (target.name, target.count)).collect() }
    }
}

#[derive(Serialize)]
#[serde(remote = "Statement", bound = "I: InstructionSet", rename_all = "snake_case")]
enum StatementChoice<I> {
    Instruction(Guarded<I>),
    Label(Name),
    Declaration(Box<Declaration>),
    Block(Block<I>),
    Loc(Loc),
    #[serde(rename = "loc_intermediate")]
    IntermediateLoc(Location),
    Pragma(Vec<Text>),
    #[serde(rename = "branchtargets")]
    BranchTargets(Box<TargetList>),
    #[serde(rename = "calltargets")]
    CallTargets(Box<TargetList>),
    #[serde(rename = "callprototype")]
    CallPrototype(Box<CallPrototype>),
    Function(Box<FunctionHeader>),
    Target(Vec<Name>),
    LineMarker(Box<LineMarker>),
    Unparsed(Box<Unparsed>),
}

impl<I: InstructionSet> Serialize for Statement<I> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            // Only blocks recurse, so the large frame of the derived code stays off that path.
            Self::Block(block) => chosen(out, "block", block),
            _ => StatementChoice::serialize(self, out),
        }
    }
}

impl<I: InstructionSet> Serialize for Block<I> {
    /// `collect_seq` would take twice the stack for each level of nesting in a debug build.
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut array = out.serialize_seq(Some(self.statements.len()))?;
        for statement in &self.statements {
            array.serialize_element(&statement.node)?;
        }
        array.end()
    }
}

impl<'de, I: InstructionSet> Deserialize<'de> for Block<I> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let mut block = Self::default();
        Statements { into: &mut block.statements, depth: 0 }.deserialize(input)?;
        Ok(block)
    }
}

/// Reads an array of statements, or one of them, straight into their place. Statements are large,
/// and handing them up through serde's frames would overflow the stack of a debug build.
pub(super) struct Statements<'a, I> {
    pub into: &'a mut Vec<Spanned<Statement<I>>>,
    pub depth: usize,
}

impl<'de, I: InstructionSet> DeserializeSeed<'de> for Statements<'_, I> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        input.deserialize_seq(self)
    }
}

impl<'de, I: InstructionSet> Visitor<'de> for Statements<'_, I> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array of statements")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<(), A::Error> {
        if self.depth > MAX_NESTING {
            return Err(Error::custom(format_args!("blocks nest more than {MAX_NESTING} deep")));
        }
        while array.next_element_seed(OneKey(Statements { into: &mut *self.into, depth: self.depth }))?.is_some() {}
        self.into.shrink_to_fit();
        Ok(())
    }
}

impl<I: InstructionSet> Choice for Statements<'_, I> {
    type Value = ();
    const WHAT: &'static str = "a statement";
    #[rustfmt::skip]
    const KEYS: Keys = &[
        "instruction", "loc", "label", "declaration", "block", "pragma", "loc_intermediate", "branchtargets",
        "calltargets", "callprototype", "function", "target", "line_marker", "unparsed",
    ];

    #[inline]
    fn choose<'de, M: MapAccess<'de>>(self, key: &str, object: &mut M) -> Result<(), M::Error> {
        if key != "block" {
            return self.push_flat(key, object);
        }
        let mut statements = Vec::new();
        object.next_value_seed(Statements { into: &mut statements, depth: self.depth + 1 })?;
        self.push_block(statements);
        Ok(())
    }
}

impl<I: InstructionSet> Statements<'_, I> {
    fn push_block(self, statements: Vec<Spanned<Statement<I>>>) {
        self.into.push(Statement::Block(Block { statements }).into());
    }

    fn push_flat<'de, M: MapAccess<'de>>(self, key: &str, object: &mut M) -> Result<(), M::Error> {
        let statement = match key {
            "instruction" => Statement::Instruction(object.next_value()?),
            "loc" => Statement::Loc(object.next_value()?),
            "label" => Statement::Label(object.next_value()?),
            "loc_intermediate" => Statement::IntermediateLoc(object.next_value()?),
            "unparsed" => Statement::Unparsed(object.next_value()?),
            _ => verify::statement(directive(key, object)?)?,
        };
        self.into.push(statement.into());
        Ok(())
    }
}

/// The statements whose parts can be put together in ways that the grammar lacks.
fn directive<'de, I: InstructionSet, M: MapAccess<'de>>(key: &str, object: &mut M) -> Result<Statement<I>, M::Error> {
    Ok(match key {
        "declaration" => Statement::Declaration(object.next_value()?),
        "pragma" => Statement::Pragma(object.next_value()?),
        "branchtargets" => Statement::BranchTargets(object.next_value()?),
        "calltargets" => Statement::CallTargets(object.next_value()?),
        "callprototype" => Statement::CallPrototype(object.next_value()?),
        "target" => Statement::Target(object.next_value()?),
        "line_marker" => Statement::LineMarker(object.next_value()?),
        _ => Statement::Function(object.next_value()?),
    })
}
