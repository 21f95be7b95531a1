//! Functions, blocks and statements.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserializer, Serializer};

use super::codec::*;
use super::verify;
use crate::tree::*;
use crate::{InstructionSet, MAX_NESTING, Spanned};

record!(TargetList { "label": label, "targets": targets });

const TARGET: Keys = &["name", "count"];

impl Encode for (Name, Option<u32>) {
    fn encode<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        Object(TARGET, (&self.0, self.1)).encode(out)
    }
}

impl Decode for (Name, Option<u32>) {
    fn decode<'de, D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_map(fields(TARGET))
    }
}

const PROTOTYPE: Keys = &["label", "results", "parameters", "directives"];

impl Encode for CallPrototype {
    fn encode<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let Signature { results, parameters, directives } = &self.signature;
        Object(PROTOTYPE, (&self.label, results, parameters, directives)).encode(out)
    }
}

impl Decode for CallPrototype {
    fn decode<'de, D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let (label, results, parameters, directives) = input.deserialize_map(fields(PROTOTYPE))?;
        Ok(Self { label, signature: Signature { results, parameters, directives } })
    }
}

const FUNCTION: Keys = &["linkage", "kind", "attributes", "name", "results", "parameters", "directives", "body"];

fn function<I: InstructionSet>(header: &FunctionHeader, body: Option<&Block<I>>) -> impl Encode {
    let FunctionHeader { linkage, kind, attributes, name, signature } = header;
    let Signature { results, parameters, directives } = signature;
    Object(FUNCTION, (linkage, kind, attributes, name, results, parameters, directives, body))
}

impl<I: InstructionSet> Encode for Function<I> {
    fn encode<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        function(&self.header, self.body.as_deref()).encode(out)
    }
}

impl<I: InstructionSet> Decode for Function<I> {
    fn decode<'de, D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        ReadFunction(FUNCTION, PhantomData).deserialize(input)
    }
}

/// Reads a function that may have these keys.
struct ReadFunction<I>(Keys, PhantomData<I>);

impl<'de, I: InstructionSet> DeserializeSeed<'de> for ReadFunction<I> {
    type Value = Function<I>;

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<Function<I>, D::Error> {
        let (linkage, kind, attributes, name, results, parameters, directives, body) =
            input.deserialize_map(fields(self.0))?;
        let signature = Signature { results, parameters, directives };
        let header = FunctionHeader { linkage, kind, attributes, name, signature };
        Ok(Function::new(verify::reparses(header)?, body))
    }
}

impl<I: InstructionSet> Encode for Block<I> {
    fn encode<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.statements.as_slice().encode(out)
    }
}

impl<I: InstructionSet> Encode for Statement<I> {
    /// Only blocks recurse, so the rest stays out of this frame.
    #[inline]
    fn encode<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Block(block) => chosen(out, "block", block),
            _ => encode_statement(self, out),
        }
    }
}

fn encode_statement<I: InstructionSet, S: Serializer>(statement: &Statement<I>, out: S) -> Result<S::Ok, S::Error> {
    match statement {
        Statement::Instruction(instruction) => chosen(out, "instruction", instruction),
        Statement::Label(label) => chosen(out, "label", label),
        Statement::Declaration(declaration) => chosen(out, "declaration", declaration),
        Statement::Block(_) => statement.encode(out),
        Statement::Loc(loc) => chosen(out, "loc", loc),
        Statement::IntermediateLoc(location) => chosen(out, "loc_intermediate", location),
        Statement::Pragma(texts) => chosen(out, "pragma", texts),
        Statement::BranchTargets(list) => chosen(out, "branchtargets", list),
        Statement::CallTargets(list) => chosen(out, "calltargets", list),
        Statement::CallPrototype(prototype) => chosen(out, "callprototype", prototype),
        Statement::Function(header) => chosen(out, "function", function::<I>(header, None)),
        Statement::Target(names) => chosen(out, "target", names),
        Statement::LineMarker(marker) => chosen(out, "line_marker", marker),
        Statement::Unparsed(unparsed) => chosen(out, "unparsed", unparsed),
    }
}

impl<I: InstructionSet> Decode for Block<I> {
    fn decode<'de, D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let mut block = Self::default();
        Statements { into: &mut block.statements, depth: 0 }.deserialize(input)?;
        Ok(block)
    }
}

/// Reads an array of statements, or one of them, straight into their place. Statements are large,
/// and handing them up through serde's frames would overflow the stack of a debug build.
struct Statements<'a, I> {
    into: &'a mut Vec<Spanned<Statement<I>>>,
    depth: usize,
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
            "instruction" => Statement::Instruction(value(object)?),
            "loc" => Statement::Loc(value(object)?),
            "label" => Statement::Label(value(object)?),
            "loc_intermediate" => Statement::IntermediateLoc(value(object)?),
            "unparsed" => Statement::Unparsed(value(object)?),
            _ => verify::reparses(directive(key, object)?)?,
        };
        self.into.push(statement.into());
        Ok(())
    }
}

/// The statements whose parts can be put together in ways that the grammar lacks.
fn directive<'de, I: InstructionSet, M: MapAccess<'de>>(key: &str, object: &mut M) -> Result<Statement<I>, M::Error> {
    Ok(match key {
        "declaration" => Statement::Declaration(value(object)?),
        "pragma" => Statement::Pragma(value(object)?),
        "branchtargets" => Statement::BranchTargets(value(object)?),
        "calltargets" => Statement::CallTargets(value(object)?),
        "callprototype" => Statement::CallPrototype(value(object)?),
        "target" => Statement::Target(value(object)?),
        "line_marker" => Statement::LineMarker(value(object)?),
        _ => {
            let all_but_body = ReadFunction::<I>(&FUNCTION[..FUNCTION.len() - 1], PhantomData);
            Statement::Function(Box::new(object.next_value_seed(all_but_body)?.header.node))
        }
    })
}
