//! Functions and call prototypes.

use std::borrow::Cow;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::record::{Object, converted, records};
use super::{verify, wide};
use crate::tree::*;
use crate::{InstructionSet, Spanned};

converted! {
    CallPrototype = PrototypeRecord;
}

records! {
    FunctionDirective = DirectiveChoice;
    Language = LanguageChoice;
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
struct FunctionRecord<'a, B> {
    #[serde(skip_serializing_if = "Option::is_none")]
    linkage: Option<Linkage>,
    kind: FunctionKind,
    #[serde(default)]
    attributes: Cow<'a, [Attribute]>,
    name: Name,
    #[serde(default)]
    results: Cow<'a, [Spanned<Parameter>]>,
    #[serde(default)]
    parameters: Cow<'a, [Spanned<Parameter>]>,
    #[serde(default)]
    directives: Cow<'a, [Spanned<FunctionDirective>]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    body: Option<B>,
}

impl<'a, B> FunctionRecord<'a, B> {
    fn new(header: &'a FunctionHeader, body: Option<B>) -> Self {
        let FunctionHeader { linkage, kind, ref attributes, ref name, ref signature } = *header;
        let (results, parameters, directives) = borrowed(signature);
        Self { linkage, kind, attributes: attributes.into(), name: name.clone(), results, parameters, directives, body }
    }

    fn into_parts(self) -> (FunctionHeader, Option<B>) {
        let Self { linkage, kind, attributes, name, results, parameters, directives, body } = self;
        let signature = owned((results, parameters, directives));
        (FunctionHeader { linkage, kind, attributes: attributes.into(), name, signature }, body)
    }
}

impl<I: InstructionSet> Serialize for Function<I> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        FunctionRecord::new(&self.header, self.body.as_ref()).serialize(out)
    }
}

impl<'de, I: InstructionSet> Deserialize<'de> for Function<I> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let (header, body) = FunctionRecord::deserialize(Object(input))?.into_parts();
        Ok(Self::new(verify::header(header)?, body))
    }
}

impl Serialize for FunctionHeader {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        FunctionRecord::<()>::new(self, None).serialize(out)
    }
}

impl<'de> Deserialize<'de> for FunctionHeader {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Ok(FunctionRecord::<NoBody>::deserialize(Object(input))?.into_parts().0)
    }
}

/// The body of a function that is declared inside another.
enum NoBody {}

impl<'de> Deserialize<'de> for NoBody {
    fn deserialize<D: Deserializer<'de>>(_: D) -> Result<Self, D::Error> {
        Err(Error::custom("a function inside a block cannot have the key `body`"))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
struct PrototypeRecord<'a> {
    label: Name,
    #[serde(default)]
    results: Cow<'a, [Spanned<Parameter>]>,
    #[serde(default)]
    parameters: Cow<'a, [Spanned<Parameter>]>,
    #[serde(default)]
    directives: Cow<'a, [Spanned<FunctionDirective>]>,
}

impl<'a> From<&'a CallPrototype> for PrototypeRecord<'a> {
    fn from(prototype: &'a CallPrototype) -> Self {
        let (results, parameters, directives) = borrowed(&prototype.signature);
        Self { label: prototype.label.clone(), results, parameters, directives }
    }
}

impl From<PrototypeRecord<'_>> for CallPrototype {
    fn from(PrototypeRecord { label, results, parameters, directives }: PrototypeRecord<'_>) -> Self {
        Self { label, signature: owned((results, parameters, directives)) }
    }
}

type List<'a, T> = Cow<'a, [Spanned<T>]>;
type SignatureParts<'a> = (List<'a, Parameter>, List<'a, Parameter>, List<'a, FunctionDirective>);

fn borrowed(Signature { results, parameters, directives }: &Signature) -> SignatureParts<'_> {
    (results.into(), parameters.into(), directives.into())
}

fn owned((results, parameters, directives): SignatureParts<'_>) -> Signature {
    Signature { results: results.into(), parameters: parameters.into(), directives: directives.into() }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "FunctionDirective", rename_all = "snake_case")]
enum DirectiveChoice {
    #[serde(with = "tuning")]
    Tuning(Tuning, Vec<u64>),
    Pragma(Vec<Text>),
    Language(Vec<Language>),
    Unparsed(Box<Unparsed>),
}

mod tuning {
    use super::*;

    #[derive(Serialize, Deserialize)]
    #[serde(deny_unknown_fields, expecting = "an object")]
    struct TuningRecord {
        name: Tuning,
        #[serde(default, with = "wide")]
        values: Vec<u64>,
    }

    pub fn serialize<S: Serializer>(name: &Tuning, values: &[u64], out: S) -> Result<S::Ok, S::Error> {
        TuningRecord { name: *name, values: values.into() }.serialize(out)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<(Tuning, Vec<u64>), D::Error> {
        TuningRecord::deserialize(Object(input)).map(|tuning| (tuning.name, tuning.values))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Language")]
enum LanguageChoice {
    #[serde(rename = "string")]
    Name(Text),
    #[serde(rename = "integer")]
    Number(#[serde(with = "wide")] u64),
}
