//! Instructions, as their text has them: an opcode, modifiers, and the operands between the commas.
//!
//! Nothing here depends on how the instruction set cuts its forms. To read an instruction, its
//! vetted words are printed and the parser finds the form.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use smallvec::SmallVec;

use super::choice::{Choice, Keys, chosen};
use super::leaf::{Word, decimal, is_token};
use super::operand::{NameOr, Plain, list, operand};
use super::record::{Object, is_false, records};
use super::verify;
use super::wide::Wide;
use crate::InstructionSet;
use crate::form::{Joint, MAX_OPERANDS, Mnemonic, OperandRef, Shape, View};
use crate::lexer::TokenKind;
use crate::print::{Print, Printer};
use crate::tree::*;

records! {
    Guard = GuardRecord;
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Guard", deny_unknown_fields, expecting = "an object")]
struct GuardRecord {
    predicate: Name,
    #[serde(default, skip_serializing_if = "is_false")]
    negated: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
struct InstructionRecord<G, O, M, A> {
    #[serde(skip_serializing_if = "Option::is_none")]
    guard: Option<G>,
    opcode: O,
    #[serde(default)]
    modifiers: M,
    #[serde(default)]
    operands: A,
}

impl<I: InstructionSet> Serialize for Guarded<I> {
    #[inline]
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let view = self.instruction.view();
        let (opcode, modifiers) = (view.mnemonic.opcode(), ModifiersOf(view.mnemonic));
        InstructionRecord { guard: self.guard.as_ref(), opcode, modifiers, operands: OperandsOf(&view) }.serialize(out)
    }
}

struct ModifiersOf(Mnemonic);

impl Serialize for ModifiersOf {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.0.modifiers())
    }
}

/// An operand slot that the text fills.
#[derive(Clone, Copy)]
struct Filled<'a> {
    joint: Joint,
    shape: Shape,
    operand: Option<OperandRef<'a>>,
}

struct OperandsOf<'a>(&'a View<'a>);

impl Serialize for OperandsOf<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut filled = SmallVec::<[Filled<'_>; MAX_OPERANDS]>::new();
        for (slot, operand) in self.0.slots().filter(|(slot, operand)| operand.is_some() || slot.group == 0) {
            filled.push(Filled { joint: slot.joint, shape: slot.shape, operand });
        }
        out.collect_seq(filled.chunk_by(|_, next| next.joint != Joint::Comma).map(Joined))
    }
}

/// The slots between two commas of the outermost level.
struct Joined<'a>(&'a [Filled<'a>]);

impl Serialize for Joined<'_> {
    #[inline]
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            [only] => only.serialize(out),
            [Filled { operand: Some(OperandRef::Address(address)), .. }, rest @ ..] => {
                let base = Filled { operand: Some(OperandRef::Value(&address.base)), ..self.0[0] };
                chosen(out, "tuple", [&[base], rest].concat())
            }
            both => chosen(out, "pair", both),
        }
    }
}

impl Serialize for Filled<'_> {
    #[inline]
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match (self.operand, self.shape) {
            (Some(OperandRef::Negatable(Negatable { negated: true, operand })), _) => chosen(out, "not", operand),
            (Some(OperandRef::Value(operand) | OperandRef::Negatable(Negatable { operand, .. })), _) => {
                operand.serialize(out)
            }
            (Some(OperandRef::Address(address)), _) => chosen(out, "address", address),
            (Some(OperandRef::List(list)), _) => chosen(out, "list", &list[..]),
            (None, Shape::Literal(value)) => chosen(out, "integer", Wide(value)),
            (None, _) => "_".serialize(out),
        }
    }
}

impl<'de, I: InstructionSet> Deserialize<'de> for Guarded<I> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let record = InstructionRecord::deserialize(Object(input))?;
        let InstructionRecord { guard, opcode: Opcode(mut text), modifiers: Modifiers(modifiers), operands } = record;
        let Operands(operands) = operands;
        text.extend_from_slice(&modifiers);
        text.extend_from_slice(&operands);
        let instruction = crate::parse::instruction_from_bytes(&text).map_err(verify::ungrammatical)?;
        Ok(Self { guard, instruction })
    }
}

type Buffer = SmallVec<[u8; 128]>;

struct Opcode(Buffer);

impl<'de> Deserialize<'de> for Opcode {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_str(Word("an opcode", |text: &str| {
            let is_opcode = is_token(text, TokenKind::Name) || is_token(text, TokenKind::DottedName);
            is_opcode.then(|| Self(Buffer::from_slice(text.as_bytes())))
        }))
    }
}

/// The text of the modifiers.
#[derive(Default)]
struct Modifiers(Buffer);

impl<'de> Deserialize<'de> for Modifiers {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_seq(Self::default())
    }
}

impl<'de> Visitor<'de> for Modifiers {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array of modifiers")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut array: A) -> Result<Self, A::Error> {
        let is_inner = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_' || byte == b':';
        let is_bank = |text: &str| text.strip_prefix(".const[")?.strip_suffix(']').and_then(decimal::<u32>);
        let is_modifier = |text: &str| {
            text.strip_prefix('.').is_some_and(|word| word.bytes().all(is_inner)) || is_bank(text).is_some()
        };
        let mut append = |text: &str| is_modifier(text).then(|| self.0.extend_from_slice(text.as_bytes()));
        while array.next_element_seed(Word("one modifier with its dot", &mut append))?.is_some() {}
        Ok(self)
    }
}

/// The text of the operands, with a space before it.
#[derive(Default)]
struct Operands(Vec<u8>);

impl<'de> Deserialize<'de> for Operands {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_seq(Self::default())
    }
}

impl<'de> Visitor<'de> for Operands {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array of operands")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<Self, A::Error> {
        let mut out = Printer::new();
        while let Some(argument) = array.next_element::<Argument>()? {
            out.put(if out.bytes.is_empty() { " " } else { ", " }).put(&argument);
        }
        Ok(Self(out.bytes))
    }
}

/// What stands between two commas of the outermost level.
enum Argument {
    Plain(Operand),
    Address(Address),
    List(OperandList),
    Pair(Vec<Operand>),
    Tuple(Vec<Operand>),
}

impl From<Operand> for Argument {
    fn from(operand: Operand) -> Self {
        Self::Plain(operand)
    }
}

impl<'de> Deserialize<'de> for Argument {
    #[inline]
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(NameOr(PhantomData::<Self>))
    }
}

impl Choice for PhantomData<Argument> {
    type Value = Argument;
    const WHAT: &'static str = "an operand";
    #[rustfmt::skip]
    const KEYS: Keys = &[
        "integer", "address", "vector", "f32", "f64", "selection", "list", "pair", "tuple", "not", "minus",
        "unsigned", "expression", "sum", "element",
    ];

    fn choose<'de, M: MapAccess<'de>>(self, key: &str, object: &mut M) -> Result<Argument, M::Error> {
        Ok(match key {
            "address" => Argument::Address(object.next_value()?),
            "list" => Argument::List(list(object)?),
            "pair" | "tuple" => {
                let parts: Vec<_> = object.next_value::<Vec<_>>()?.into_iter().map(|Plain(part)| part).collect();
                match (key, parts.len()) {
                    (_, 0 | 1) => return Err(Error::custom(format_args!("a `{key}` needs two operands"))),
                    ("pair", _) => Argument::Pair(parts),
                    _ => Argument::Tuple(parts),
                }
            }
            _ => Argument::Plain(operand(key, object)?),
        })
    }
}

impl Print for Argument {
    fn print(&self, out: &mut Printer<'_>) {
        match self {
            Self::Plain(operand) => out.put(operand),
            Self::Address(address) => out.put(address),
            Self::List(list) => out.put(list),
            Self::Pair(parts) => parts[1..].iter().fold(out.put(&parts[0]), |out, part| out.byte(b'|').put(part)),
            Self::Tuple(parts) => out.byte(b'[').separated(parts).byte(b']'),
        };
    }
}
