//! Makes whole modules of single instructions.
//!
//! A name says how it is declared (`%f32_2`, `%v4_b16_0`, `shared_array`), so an instruction's text
//! is all that a case needs, and changing a name changes an operand's type or kind.

use std::collections::BTreeSet;
use std::ops::Range;

use ptx_core::tree::Version;

use crate::Header;

/// An instruction to be judged.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Case {
    /// The header of its module.
    pub header: Header,
    /// The instruction, without its `;`.
    pub text: String,
}

impl Case {
    /// A module that holds it and declares its names.
    pub fn module(&self) -> String {
        module(self.header, &[&self.text])
    }
}

/// The line of a [`module`] that holds its first instruction.
pub(crate) const FIRST_LINE: usize = 5;

/// A module with a kernel for each instruction, one to a line.
pub(crate) fn module(header: Header, instructions: &[&str]) -> String {
    let Header { version, target, options } = header;
    let options: String = options.iter().map(|option| format!(", {option}")).collect();
    let address_size = if version >= Version::new(2, 3) { ".address_size 64" } else { "" };
    let (mut shared, mut kernels) = (BTreeSet::new(), String::new());
    for (index, text) in instructions.iter().enumerate() {
        let names: BTreeSet<_> = words(text).filter_map(|word| text[word].split('.').next()).collect();
        shared.extend(names.iter().copied().filter_map(outside));
        let locals: String = names.iter().copied().filter_map(inside).collect();
        let parameters = if names.contains("kernel_param") { "(.param .align 16 .b8 kernel_param[64])" } else { "" };
        kernels += &format!(".entry case{index}{parameters} {{ label: {locals}{text}; }}\n");
    }
    format!(".version {version}\n.target {target}{options}\n{address_size}\n{}\n{kernels}", String::from_iter(shared))
}

/// Where the names and numbers in `text` are, each with its selector or its modifiers.
pub(crate) fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let is_inner = |c: char| c.is_ascii_alphanumeric() || "_%$.:".contains(c);
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + text[end..].find(is_inner)?;
        end = text[start..].find(|c| !is_inner(c)).map_or(text.len(), |length| start + length);
        Some(start..end)
    })
}

/// The types that a register may have, without their dots.
pub(crate) const REGISTER_TYPES: [&str; 18] = [
    "pred", "b8", "u8", "s8", "b16", "u16", "s16", "f16", "b32", "u32", "s32", "f32", "f16x2", "b64", "u64", "s64",
    "f64", "b128",
];

/// The declaration of a name that belongs in a kernel.
fn inside(name: &str) -> Option<String> {
    Some(match name.split('_').collect::<Vec<_>>()[..] {
        [ty, _] if REGISTER_TYPES.contains(&ty.strip_prefix('%').unwrap_or_default()) => {
            format!(".reg .{} {name}; ", &ty[1..])
        }
        [vector @ ("%v2" | "%v4"), ty, _] => format!(".reg .{} .{ty} {name}; ", &vector[1..]),
        [space @ ("local" | "param"), "array"] => format!(".{space} .align 16 .b8 {name}[64]; "),
        ["label", "list"] => format!("{name}: .branchtargets label; "),
        ["prototype", results, inputs] => format!("{name}: .callprototype {}; ", signature("_", results, inputs)),
        _ => return None,
    })
}

/// The declaration of a name that belongs at the top level.
fn outside(name: &str) -> Option<String> {
    Some(match name.split('_').collect::<Vec<_>>()[..] {
        [space @ ("global" | "shared" | "const"), "array"] => format!(".{space} .align 16 .b8 {name}[64]; "),
        [space @ ("global" | "shared" | "const"), "scalar"] => format!(".{space} .u32 {name}; "),
        [ty @ ("texref" | "samplerref" | "surfref"), "variable"] => format!(".global .{ty} {name}; "),
        ["function", results, inputs] => format!(".func {} {{ }} ", signature(name, results, inputs)),
        ["metadata", "label"] => {
            format!(
                r#".metadata_section {{ .metadata_domain 1 .metadata 1 {{ "event", .metadata_label "{name}" }} }} "#
            )
        }
        ["kernel"] => format!(".entry {name} {{ }} "),
        _ => return None,
    })
}

/// `function_1_0` has one result and no input.
fn signature(name: &str, results: &str, inputs: &str) -> String {
    let list = |count, name| if count == "0" { String::new() } else { format!("(.reg .b32 {name})") };
    format!("{} {name} {}", list(results, "result"), list(inputs, "input"))
}
