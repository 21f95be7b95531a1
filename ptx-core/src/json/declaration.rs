//! Variables and parameters.

use std::borrow::Cow;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::leaf::name_or_sink;
use super::record::{converted, is_false, records};
use super::wide;
use crate::tree::*;

records! {
    Declaration = DeclarationRecord;
    Storage = StorageRecord;
    Variable = VariableRecord;
    Pointer = PointerRecord;
}

converted! {
    Parameter = ParameterRecord;
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Declaration", deny_unknown_fields, expecting = "an object")]
struct DeclarationRecord {
    #[serde(skip_serializing_if = "Option::is_none")]
    linkage: Option<Linkage>,
    storage: Storage,
    #[serde(default)]
    variables: Vec<Variable>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Storage", deny_unknown_fields, expecting = "an object")]
struct StorageRecord {
    space: StateSpace,
    #[serde(skip_serializing_if = "Option::is_none")]
    bank: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    align: Option<u32>,
    #[serde(default)]
    attributes: Vec<Attribute>,
    #[serde(skip_serializing_if = "Option::is_none")]
    vector: Option<u8>,
    #[serde(rename = "type")]
    ty: ScalarType,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Variable", deny_unknown_fields, expecting = "an object")]
struct VariableRecord {
    name: Name,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<u32>,
    #[serde(default, with = "wide")]
    dimensions: Vec<Option<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    initializer: Option<Initializer>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Pointer", deny_unknown_fields, expecting = "an object")]
struct PointerRecord {
    #[serde(default, rename = "ptr", skip_serializing_if = "is_false")]
    explicit: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    space: Option<StateSpace>,
    #[serde(skip_serializing_if = "Option::is_none")]
    align: Option<u32>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
struct ParameterRecord<'a> {
    #[serde(default, skip_serializing_if = "is_false")]
    hidden: bool,
    storage: Cow<'a, Storage>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pointer: Option<Pointer>,
    #[serde(deserialize_with = "name_or_sink")]
    name: Name,
    #[serde(default, with = "wide")]
    dimensions: Vec<Option<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unparsed: Option<Box<Unparsed>>,
}

impl<'a> From<&'a Parameter> for ParameterRecord<'a> {
    fn from(parameter: &'a Parameter) -> Self {
        let Parameter { hidden, ref storage, pointer, ref variable, ref unparsed } = *parameter;
        let (name, dimensions) = (variable.name.clone(), variable.dimensions.clone());
        Self { hidden, storage: Cow::Borrowed(storage), pointer, name, dimensions, unparsed: unparsed.clone() }
    }
}

impl From<ParameterRecord<'_>> for Parameter {
    fn from(ParameterRecord { hidden, storage, pointer, name, dimensions, unparsed }: ParameterRecord<'_>) -> Self {
        Self {
            hidden,
            storage: storage.into_owned(),
            pointer,
            variable: Variable { dimensions, ..name.into() },
            unparsed,
        }
    }
}
