//! Debugging directives. Each function reads what follows its keyword, unless it says otherwise.

use super::{Parse, Scanner};
use crate::lexer::{self, TokenKind, shortcut, trivia};
use crate::tree::*;

/// Whether a directive can be a section's name. One that starts with a digit cannot: `.3e+4` is a number.
pub(crate) fn names_section(directive: &[u8]) -> bool {
    !matches!(directive, [b'.', b'0'..=b'9', ..]) && Width::from_text(directive).is_none()
}

impl Scanner<'_> {
    pub(super) fn file(&mut self) -> Parse<Box<File>> {
        let mut file = File::new(self.integer()?, self.text()?);
        if self.peek() == b'"' {
            file.directory = Some(std::mem::replace(&mut file.name, self.text()?));
        }
        if self.eat(b',') {
            file.timestamp = Some(self.integer()?);
            file.size = self.eat(b',').then(|| self.integer()).transpose()?;
        }
        Ok(Box::new(file))
    }

    pub(super) fn location(&mut self) -> Parse<Location> {
        Ok(Location { file: self.integer()?, line: self.integer()?, column: self.integer()? })
    }

    pub(super) fn loc(&mut self) -> Parse<Loc> {
        let location = self.location()?;
        if !self.eat(b',') {
            return Ok(Loc { location, inlined: None });
        }
        self.expect_word("function_name")?;
        let function_name = self.symbol()?;
        let offset = if self.eat(b'+') { self.integer()? } else { 0 };
        self.expect(b',')?;
        self.expect_word("inlined_at")?;
        Ok(Loc { location, inlined: Some(Inlined { function_name, offset, at: self.location()? }) })
    }

    /// A whole line marker, if one starts here.
    #[inline]
    pub(super) fn line_marker(&mut self) -> Parse<Option<Box<LineMarker>>> {
        if self.rest().starts_with(b"#") { self.whole_line_marker() } else { Ok(None) }
    }

    fn whole_line_marker(&mut self) -> Parse<Option<Box<LineMarker>>> {
        let Some(length) = trivia::line_marker(self.rest()) else { return Ok(None) };
        let mut line = Scanner { source: &self.source[..self.at + length], ..*self };
        line.advance(1);
        line.eat_word("line");
        let mut marker = LineMarker { line: line.integer()?, file: line.text()?, flags: Vec::new() };
        while !line.at_end() {
            marker.flags.push(line.integer()?);
        }
        self.advance(length);
        Ok(Some(Box::new(marker)))
    }

    /// A whole `@@DWARF` line.
    pub(super) fn dwarf_line(&mut self) -> Parse<DwarfLine> {
        self.peek();
        let Some(length) = lexer::dwarf_line(self.rest()) else {
            return Err(self.expected("a function, a variable or a directive"));
        };
        let text = self.utf8(lexer::DWARF.len()..length)?;
        self.advance(length);
        Ok(DwarfLine::new(text.trim_ascii()))
    }

    /// A label, a variable, or a section's name.
    fn symbol(&mut self) -> Parse<Name> {
        if self.peek() == b'.' { self.section_name() } else { self.name() }
    }

    fn section_name(&mut self) -> Parse<Name> {
        match self.token() {
            (TokenKind::Directive, text) if names_section(text) => {
                self.advance(text.len());
                Ok(Name::copied(text))
            }
            _ => Err(self.expected("a section name such as `.debug_info`")),
        }
    }

    pub(super) fn section(&mut self) -> Parse<Box<Section>> {
        let mut section = Section { name: self.section_name()?, entries: Vec::new() };
        let mut run = Vec::new();
        self.expect(b'{')?;
        while !self.eat(b'}') {
            if let Some((byte, length)) = self.rest().strip_prefix(b".b8 ").and_then(shortcut::decimal)
                && let (Ok(byte), [b'\n', b'.', ..]) = (u8::try_from(byte), &self.rest()[4 + length..])
            {
                // Compilers write most bytes on a line of their own.
                run.push(byte);
                self.advance(4 + length);
            } else if let Some(width) = self.eat_with(Width::from_text) {
                self.section_data(width, &mut run, &mut section.entries)?;
            } else if self.at_name() {
                let label = SectionEntry::Label(self.until(b':', Self::name)?);
                push_entry(Some(label), &mut run, &mut section.entries);
            } else {
                return Err(self.expected("`.b8`, `.b16`, `.b32`, `.b64`, a label or `}`"));
            }
        }
        push_entry(None, &mut run, &mut section.entries);
        section.entries.shrink_to_fit();
        Ok(Box::new(section))
    }

    /// One symbol, or a list of integers. Bytes gather in `run`.
    fn section_data(&mut self, width: Width, run: &mut Vec<u8>, entries: &mut Vec<SectionEntry>) -> Parse<()> {
        if self.peek() == b'.' || self.at_name() {
            let name = self.symbol()?;
            let entry = if !name.as_bytes().starts_with(b".") && self.eat(b'-') {
                SectionEntry::Difference(width, name, self.name()?)
            } else {
                SectionEntry::Symbol(width, name, if self.eat(b'+') { self.integer()? } else { 0 })
            };
            push_entry(Some(entry), run, entries);
            return Ok(());
        }
        loop {
            let negative = self.eat(b'-');
            let value: u64 = self.integer()?;
            match u8::try_from(value) {
                _ if negative => push_entry(Some(SectionEntry::Negative(width, value)), run, entries),
                Ok(byte) if width == Width::B8 => run.push(byte),
                _ => push_entry(Some(SectionEntry::Unsigned(width, value)), run, entries),
            }
            if !self.eat(b',') {
                return Ok(());
            }
        }
    }

    /// None or more of `element`, and then `}`.
    fn up_to_brace<T>(&mut self, mut element: impl FnMut(&mut Self) -> Parse<T>) -> Parse<Vec<T>> {
        let mut elements = Vec::new();
        while !self.eat(b'}') {
            elements.push(element(self)?);
        }
        Ok(elements)
    }

    pub(super) fn source_section(&mut self) -> Parse<Vec<CodeBlock>> {
        self.expect(b'{')?;
        self.up_to_brace(Self::code_block)
    }

    /// A whole `.code_block`.
    pub(super) fn code_block(&mut self) -> Parse<CodeBlock> {
        self.expect_word(".code_block")?;
        self.expect(b'{')?;
        self.until(b':', |scanner| scanner.expect_word(".ir_name"))?;
        let ir_name = self.text()?;
        self.until(b':', |scanner| scanner.expect_word(".sourceFileName"))?;
        let file = self.integer()?;
        self.expect_word(".source_begin")?;
        let Some(length) = lexer::source_text(self.rest()) else {
            return Err(self.error_since(
                self.end - lexer::SOURCE_BEGIN.len(),
                "this `.source_begin` has no `.source_end` on a line of its own",
            ));
        };
        let mut source = String::new();
        trivia::unix_lines(self.utf8(0..length)?.as_bytes(), |piece| source += &String::from_utf8_lossy(piece));
        self.advance(length);
        self.until(b'}', |scanner| scanner.expect_word(".source_end"))?;
        Ok(CodeBlock { ir_name, file, source })
    }

    pub(super) fn metadata_section(&mut self) -> Parse<MetadataSection> {
        self.expect(b'{')?;
        let domain = self.eat_word(".metadata_domain").then(|| self.integer()).transpose()?;
        Ok(MetadataSection { domain, elements: self.up_to_brace(Self::metadata)? })
    }

    /// A whole `.metadata` element.
    pub(super) fn metadata(&mut self) -> Parse<Metadata> {
        self.expect_word(".metadata")?;
        let index = self.until(b'{', Self::integer)?;
        Ok(Metadata { index, values: self.until(b'}', |scanner| scanner.separated(Self::metadata_value))? })
    }

    pub(super) fn metadata_value(&mut self) -> Parse<MetadataValue> {
        // ptxas takes any type here, and gives it no meaning.
        if self.eat_with(ScalarType::from_text).is_some() {
            self.integer().map(MetadataValue::Integer)
        } else if self.eat_word(".metadata_index") {
            self.integer().map(MetadataValue::Index)
        } else if self.eat_word(".metadata_label") {
            self.text().map(MetadataValue::Label)
        } else {
            self.text().map(MetadataValue::Text)
        }
    }
}

/// Ends the run of bytes, and adds `entry` after it.
fn push_entry(entry: Option<SectionEntry>, run: &mut Vec<u8>, entries: &mut Vec<SectionEntry>) {
    if !run.is_empty() {
        entries.push(SectionEntry::Bytes(run.clone()));
        run.clear();
    }
    entries.extend(entry);
}
