//! Debugging information: source files, locations, DWARF data and embedded sources.

use super::{Name, Text, keywords};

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

/// A section of DWARF data.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Section {
    /// The name, with its dot.
    pub name: Name,
    /// The labels and the data.
    pub entries: Vec<SectionEntry>,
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
pub struct DwarfLine(pub(crate) Box<str>);

impl DwarfLine {
    /// What follows `@@DWARF`.
    pub fn as_str(&self) -> &str {
        &self.0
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
    /// All the text between `.source_begin` and `.source_end`.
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
