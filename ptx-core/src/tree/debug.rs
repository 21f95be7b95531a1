//! Debugging information: source files, locations, DWARF data and embedded sources.

use std::borrow::Cow;

use super::{Name, Text, keywords};
use crate::lexer::{TokenKind, tokenize};

/// A source file that `.loc` refers to by its index.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct File {
    /// The index.
    pub index: u32,
    /// The directory, which clang can write before the name and ptxas refuses.
    pub directory: Option<Text>,
    /// The file's name.
    pub name: Text,
    /// When it was last changed.
    pub timestamp: Option<u64>,
    /// Its size in bytes. It is printed only after a timestamp.
    pub size: Option<u64>,
}

impl File {
    /// `.file index "name"`
    pub fn new(index: u32, name: Text) -> Self {
        Self { index, directory: None, name, timestamp: None, size: None }
    }
}

/// A place in a source file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Location {
    /// The index of the [`File`].
    pub file: u32,
    /// The line.
    pub line: u32,
    /// The column.
    pub column: u32,
}

/// The source of the instructions that follow.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Loc {
    /// Where they come from.
    pub location: Location,
    /// The function that they were inlined from.
    pub inlined: Option<Inlined>,
}

impl From<Location> for Loc {
    fn from(location: Location) -> Self {
        Self { location, inlined: None }
    }
}

/// `function_name label+offset, inlined_at file line column`
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inlined {
    /// The label of the function's name in `.debug_str`, or a section's name with its dot.
    pub function_name: Name,
    /// The bytes added to the label.
    pub offset: u32,
    /// Where the function was called.
    pub at: Location,
}

/// A marker that a preprocessor left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineMarker {
    /// The number that it gives the next line.
    pub line: u64,
    /// The file that it names.
    pub file: Text,
    /// The numbers after the file.
    pub flags: Vec<u64>,
}

/// A section of DWARF data. Equality ignores how its bytes are grouped into entries.
#[derive(Clone, Debug, Eq)]
pub struct Section {
    /// The name, with its dot.
    pub name: Name,
    /// The labels and the data.
    pub entries: Vec<SectionEntry>,
}

impl Section {
    /// The entries, with each byte as one of its own.
    fn ungrouped(&self) -> impl Iterator<Item = Cow<'_, SectionEntry>> {
        self.entries.iter().flat_map(|entry| {
            let (bytes, other) = match entry {
                SectionEntry::Bytes(bytes) => (&bytes[..], None),
                other => (&[][..], Some(Cow::Borrowed(other))),
            };
            bytes.iter().map(|&byte| Cow::Owned(SectionEntry::Unsigned(Width::B8, byte.into()))).chain(other)
        })
    }
}

impl PartialEq for Section {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && (self.entries == other.entries || self.ungrouped().eq(other.ungrouped()))
    }
}

keywords! {
    /// The size of a value in a section.
    pub enum Width { B8 = ".b8", B16 = ".b16", B32 = ".b32", B64 = ".b64" }
}

/// A label or some data in a [`Section`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SectionEntry {
    /// `begin:`
    Label(Name),
    /// A run of `.b8` values from 0 to 255, however many lines they stood on.
    Bytes(Vec<u8>),
    /// Any other integer that is not negative.
    Unsigned(Width, u64),
    /// A negative integer, by its magnitude.
    Negative(Width, u64),
    /// A label, a variable or a section's name with its dot, plus an offset.
    Symbol(Width, Name, u64),
    /// `end-begin`
    Difference(Width, Name, Name),
}

/// An `@@DWARF` line, which PTX had before version 2.0. Make one with [`str::parse`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DwarfLine {
    text: Box<str>,
    /// The labels and variables in the text, each with its offset.
    names: Box<[(usize, Name)]>,
}

impl DwarfLine {
    /// `text` is one line, with no white space at its ends.
    pub(crate) fn new(text: &str) -> Self {
        let is_type = |start: usize| text[..start].trim_ascii_end().ends_with('@');
        let words = tokenize(text).filter(|token| token.kind == TokenKind::Name);
        let words = words.map(|token| token.span().range()).filter(|word| !is_type(word.start));
        let names = words.filter_map(|word| Some((word.start, text[word].parse().ok()?))).collect();
        Self { text: text.into(), names }
    }

    /// What follows `@@DWARF`.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The labels and variables that it names.
    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.names.iter().map(|(_, name)| name)
    }

    /// Lets `change` replace each of the [`names`](Self::names).
    pub(crate) fn rename(&mut self, mut change: impl FnMut(&mut Name)) {
        let (mut text, mut copied) = (String::new(), 0);
        for (start, name) in &mut self.names {
            text += &self.text[copied..*start];
            copied = *start + name.as_bytes().len();
            change(name);
            *start = text.len();
            text += name.as_str();
        }
        self.text = (text + &self.text[copied..]).into();
    }
}

/// The intermediate source that a module was compiled from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CodeBlock {
    /// The name of its language.
    pub ir_name: Text,
    /// The index of its [`File`].
    pub file: u32,
    /// All the text between `.source_begin` and `.source_end`. Each of those has a line of its own,
    /// so the text starts and ends with a line feed.
    pub source: String,
}

impl CodeBlock {
    /// The `source` of the [`File`] with the index `file`.
    pub fn new(ir_name: Text, file: u32, source: impl Into<String>) -> Self {
        Self { ir_name, file, source: source.into() }
    }
}

/// Data for profilers, such as the names of trace events.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MetadataSection {
    /// The number after `.metadata_domain`.
    pub domain: Option<u64>,
    /// The elements.
    pub elements: Vec<Metadata>,
}

/// `.metadata 1 { "name", .b32 1 }`
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Metadata {
    /// The number that other elements know it by.
    pub index: u64,
    /// Its name, then its values.
    pub values: Vec<MetadataValue>,
}

/// A value of a [`Metadata`] element.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MetadataValue {
    /// `"text"`
    Text(Text),
    /// `.b32 1`
    Integer(u64),
    /// `.metadata_index 1`
    Index(u64),
    /// `.metadata_label "label"`
    Label(Text),
}
