//! Debugging information and metadata.

use ptx_core::internal::{code, quoted};
use ptx_core::lexer::{Token, TokenKind, tokenize};
use ptx_core::tree::{
    CodeBlock, DwarfLine, File, Loc, Location, MetadataSection, MetadataValue, Name, Operand, Section, SectionEntry,
    Width,
};
use rustc_hash::FxHashSet;

use super::{Context, Need};
use crate::unknown_variant;

/// What the module has declared for debuggers and profilers so far.
#[derive(Default)]
pub(super) struct DebugInfo<'a> {
    files: FxHashSet<u32>,
    locations: FxHashSet<Location>,
    labels: FxHashSet<&'a Name>,
    pub has_dwarf: bool,
    has_metadata: bool,
}

impl<'a> DebugInfo<'a> {
    pub fn file(&mut self, file: &File, cx: &Context<'_>) {
        if !self.files.insert(file.index) {
            cx.error(
                code::INVALID_DEBUG,
                file.index.to_string(),
                format!("the file index {} is declared twice", file.index),
            );
        }
        if file.directory.is_some() {
            let message = "ptxas refuses a `.file` with both a directory and a name";
            cx.error_with_help(code::INVALID_DEBUG, file.name.to_string(), message, "join them into one path");
        }
        if file.timestamp.is_some() {
            cx.needs("", "a timestamp in `.file`", Need::new(3, 2));
        }
    }

    pub fn loc(&mut self, loc: &Loc, cx: &Context<'_>) {
        if let Some(inlined) = loc.inlined.as_ref().filter(|inlined| !self.locations.contains(&inlined.at)) {
            let Location { file, line, column } = inlined.at;
            cx.error(
                code::INVALID_DEBUG,
                "inlined_at",
                format!("`inlined_at {file} {line} {column}` names a place that no earlier `.loc` has"),
            );
        }
        self.locations.insert(loc.location);
    }

    pub fn section(&mut self, section: &'a Section, cx: &Context<'_>) {
        self.has_dwarf = true;
        cx.needs(".section", "", Need::new(2, 0));
        // A section may have thousands of entries with the same need.
        let mut reported = Vec::new();
        for entry in &section.entries {
            if let Some((what, need)) = feature(entry).filter(|(what, _)| !reported.contains(what)) {
                cx.needs(&section.name, what, need);
                reported.push(what);
            }
            match entry {
                SectionEntry::Label(name) if !self.labels.insert(name) => {
                    cx.error(
                        code::INVALID_DEBUG,
                        format!("{name}:"),
                        format!("the label {} is declared twice", quoted(name)),
                    );
                }
                SectionEntry::Symbol(width, name, _) | SectionEntry::Difference(width, name, _) => {
                    check_address(*width, name, cx)
                }
                SectionEntry::Unsigned(width, value) => check_unsigned(*width, *value, cx),
                SectionEntry::Negative(width, magnitude) if *magnitude > 1 << (bits(*width) - 1) => {
                    cx.error(
                        code::INVALID_DEBUG,
                        format!("-{magnitude}"),
                        format!("-{magnitude} does not fit in `{width}`"),
                    );
                }
                _ => {}
            }
        }
    }

    pub fn dwarf_line(&mut self, line: &DwarfLine, cx: &Context<'_>) {
        self.has_dwarf = true;
        cx.needs("", "`@@DWARF`", Need::NOTHING.until(2, 0));
        let tokens = Vec::from_iter(tokenize(line.as_str()).filter(|token| token.kind != TokenKind::Comment));
        if !is_dwarf_line(&tokens) {
            let help = "it holds `.section .name, \"\", @progbits`, or `.byte`, `.4byte` or `.quad` and then \
                numbers that fit or one label";
            cx.error_with_help(code::INVALID_DEBUG, "", "the `@@DWARF` line is malformed", help);
        }
    }

    pub fn sources(&self, blocks: &[CodeBlock], cx: &Context<'_>) {
        cx.needs(".nv_intermediate_source_section", "", Need::new(9, 4));
        for (nth, CodeBlock { file, source, .. }) in blocks.iter().enumerate() {
            if !self.files.contains(file) {
                cx.error_at(
                    code::INVALID_DEBUG,
                    ".sourceFileName",
                    nth,
                    format!("no earlier `.file` has the index {file}"),
                    None,
                );
            }
            let text = source.trim_matches([' ', '\t', '\r']);
            if !(text.starts_with('\n') && text.ends_with('\n')) {
                let message = "the source text cannot share a line with `.source_begin` or `.source_end`";
                cx.error_at(code::INVALID_DEBUG, ".source_begin", nth, message.into(), None);
            }
        }
    }

    pub fn metadata(&mut self, section: &MetadataSection, cx: &Context<'_>) {
        cx.needs(".metadata_section", "", Need::new(9, 5).on_family(107));
        if std::mem::replace(&mut self.has_metadata, true) {
            cx.error(code::INVALID_DEBUG, ".metadata_section", "a module has at most one `.metadata_section`");
        }
        if section.domain.is_some_and(|domain| domain != 1) {
            cx.error(code::INVALID_DEBUG, ".metadata_domain", "the only `.metadata_domain` is 1");
        }
        let mut indices = FxHashSet::default();
        for (nth, element) in section.elements.iter().enumerate() {
            let error = |message| cx.error_at(code::INVALID_DEBUG, ".metadata", nth, message, None);
            if !matches!(element.values[..], [MetadataValue::Text(_), _, ..]) {
                error("`.metadata` holds a string and then at least one value".into());
            }
            for value in &element.values {
                match *value {
                    MetadataValue::Index(index) if !indices.contains(&index) => {
                        error(format!("no earlier `.metadata` has the index {index}"));
                    }
                    MetadataValue::Integer(value) if value > u32::MAX.into() => {
                        error(format!("{value} does not fit in `.b32`"))
                    }
                    _ => {}
                }
            }
            if !indices.insert(element.index) {
                error(format!("the metadata index {} is declared twice", element.index));
            }
        }
    }
}

fn is_dwarf_line(tokens: &[Token<'_>]) -> bool {
    let Some((first, rest)) = tokens.split_first() else { return false };
    let greatest = match first.text {
        b".section" => {
            return matches!(rest, [_, _, flags, _, _, kind] if flags.kind == TokenKind::String && kind.text == b"progbits");
        }
        b".byte" | b".b8" => u8::MAX.into(),
        b".b16" => u16::MAX.into(),
        b".4byte" | b".b32" | b".quad" | b".b64" => u64::MAX,
        _ => return false,
    };
    let fits = |token: &Token<'_>| {
        let operand = String::from_utf8_lossy(token.text).parse::<Operand>().ok();
        operand.and_then(|operand| operand.value()?.as_integer()).is_some_and(|value| value as u64 <= greatest)
    };
    match rest {
        [label] if matches!(label.kind, TokenKind::Name | TokenKind::Directive) => greatest == u64::MAX,
        _ => rest.split(|token| token.text == b",").all(|value| matches!(value, [number] if fits(number))),
    }
}

fn feature(entry: &SectionEntry) -> Option<(&'static str, Need)> {
    match entry {
        SectionEntry::Symbol(_, _, 1..) => Some(("a label plus an offset in a section", Need::new(3, 2))),
        SectionEntry::Label(_) => Some(("a label in a section", Need::new(7, 0))),
        SectionEntry::Negative(..) => Some(("a negative number in a section", Need::new(7, 5))),
        SectionEntry::Difference(..) => Some(("a difference of labels in a section", Need::new(7, 5))),
        _ => None,
    }
}

fn bits(width: Width) -> u32 {
    match width {
        Width::B8 => 8,
        Width::B16 => 16,
        Width::B32 => 32,
        Width::B64 => 64,
        _ => unknown_variant(),
    }
}

fn check_address(width: Width, name: &Name, cx: &Context<'_>) {
    if bits(width) < 32 {
        cx.error(
            code::INVALID_DEBUG,
            format!("{width} {name}"),
            format!("the address {} needs `.b32` or `.b64`", quoted(name)),
        );
    }
}

/// ptxas cuts a value for `.b32` short without a word.
fn check_unsigned(width: Width, value: u64, cx: &Context<'_>) {
    if bits(width) < 32 && value >> bits(width) != 0 {
        cx.error(code::INVALID_DEBUG, value.to_string(), format!("{value} does not fit in `{width}`"));
    }
}
