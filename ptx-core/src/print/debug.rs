use super::{Print, Printer};
use crate::tree::*;

const BYTES_PER_LINE: usize = 32;

impl Printer<'_> {
    /// The nodes in braces, one to a line.
    pub(super) fn lines<T: Print>(&mut self, nodes: &[T]) -> &mut Self {
        self.byte(b'{');
        for node in nodes {
            self.new_line(1).put(node);
        }
        self.put("\n}")
    }
}

impl Print for File {
    fn print(&self, out: &mut Printer<'_>) {
        out.put(".file ").put(&self.index).optional(" ", &self.directory, "").byte(b' ').put(&self.name);
        out.optional(", ", &self.timestamp, "").optional(", ", &self.timestamp.and(self.size), "");
    }
}

impl Print for Location {
    fn print(&self, out: &mut Printer<'_>) {
        out.put(&self.file).byte(b' ').put(&self.line).byte(b' ').put(&self.column);
    }
}

impl Print for Loc {
    fn print(&self, out: &mut Printer<'_>) {
        out.put(".loc ").put(&self.location);
        if let Some(Inlined { function_name, offset, at }) = &self.inlined {
            out.put(", function_name ").put(function_name).offset((*offset).into()).put(", inlined_at ").put(at);
        }
    }
}

impl Print for LineMarker {
    fn print(&self, out: &mut Printer<'_>) {
        out.put(if self.flags.is_empty() { "#line " } else { "# " }).put(&self.line).byte(b' ').put(&self.file);
        for flag in &self.flags {
            out.byte(b' ').put(flag);
        }
    }
}

impl Print for Section {
    fn print(&self, out: &mut Printer<'_>) {
        out.put(".section ").put(&self.name).byte(b'\n').lines(&self.entries);
    }
}

impl Print for SectionEntry {
    fn print(&self, out: &mut Printer<'_>) {
        match self {
            Self::Label(label) => out.put(label).byte(b':'),
            Self::Bytes(bytes) => bytes.chunks(BYTES_PER_LINE).enumerate().fold(out, |out, (index, line)| {
                let out = if index > 0 { out.new_line(1) } else { out };
                out.put(".b8 ").separated_bytes(line)
            }),
            Self::Unsigned(width, value) => out.put(width).byte(b' ').put(value),
            Self::Negative(width, magnitude) => out.put(width).put(" -").put(magnitude),
            Self::Symbol(width, name, 0) => out.put(width).byte(b' ').put(name),
            Self::Symbol(width, name, offset) => out.put(width).byte(b' ').put(name).byte(b'+').put(offset),
            Self::Difference(width, end, start) => out.put(width).byte(b' ').put(end).byte(b'-').put(start),
        };
    }
}

impl Print for DwarfLine {
    fn print(&self, out: &mut Printer<'_>) {
        out.put("@@DWARF ").put(self.as_str());
    }
}

impl Print for CodeBlock {
    fn print(&self, out: &mut Printer<'_>) {
        out.put(".code_block {").new_line(2).put(".ir_name: ").put(&self.ir_name);
        out.new_line(2).put(".sourceFileName: ").put(&self.file);
        out.new_line(2).put(".source_begin").put(self.source.as_str()).put(".source_end").new_line(1).byte(b'}');
    }
}

impl Print for MetadataSection {
    fn print(&self, out: &mut Printer<'_>) {
        out.put(".metadata_section {").optional("\n\t.metadata_domain ", &self.domain, "");
        for element in &self.elements {
            out.new_line(1).put(element);
        }
        out.put("\n}");
    }
}

impl Print for Metadata {
    fn print(&self, out: &mut Printer<'_>) {
        out.put(".metadata ").put(&self.index).put(" { ").separated(&self.values).put(" }");
    }
}

impl Print for MetadataValue {
    fn print(&self, out: &mut Printer<'_>) {
        match self {
            Self::Text(text) => out.put(text),
            Self::Integer(value) => out.put(".b32 ").put(value),
            Self::Index(index) => out.put(".metadata_index ").put(index),
            Self::Label(label) => out.put(".metadata_label ").put(label),
        };
    }
}
