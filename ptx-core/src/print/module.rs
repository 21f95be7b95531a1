use super::{Print, Printer};
use crate::InstructionSet;
use crate::tree::*;

impl<I: InstructionSet> Print for Module<I> {
    fn print(&self, out: &mut Printer<'_>) {
        let stands_apart = |item: &Item<I>| matches!(item, Item::Function(_) | Item::Section(_));
        for (index, item) in self.items.iter().enumerate() {
            if index > 0 && (stands_apart(item) || stands_apart(&self.items[index - 1])) {
                out.byte(b'\n');
            }
            out.put(item).new_line(0);
        }
    }
}

impl<I: InstructionSet> Print for Item<I> {
    fn print(&self, out: &mut Printer<'_>) {
        match self {
            Self::Version(version) => out.put(".version ").put(&version.major).byte(b'.').put(&version.minor),
            Self::Target(names) => out.put(".target ").separated(names),
            Self::AddressSize(bits) => out.put(".address_size ").put(bits),
            Self::Declaration(declaration) => out.put(&**declaration),
            Self::Function(function) => out.put(&**function),
            Self::Alias(alias) => out.put(alias),
            Self::Pragma(texts) => out.pragma(texts),
            Self::File(file) => out.put(&**file),
            Self::Section(section) => out.put(&**section),
            Self::Dwarf(line) => out.put(line),
            Self::SourceSection(blocks) => out.put(".nv_intermediate_source_section ").lines(blocks),
            Self::MetadataSection(section) => out.put(section),
            Self::Label(label) => out.put(label).byte(b':'),
            Self::LineMarker(marker) => out.put(&**marker),
            Self::Unparsed(unparsed) => out.put(&**unparsed),
            Self::Body(body) => out.put(body),
        };
    }
}

impl Print for Alias {
    fn print(&self, out: &mut Printer<'_>) {
        out.put(".alias ").put(&self.alias).put(", ").put(&self.aliasee).byte(b';');
    }
}

impl<I: InstructionSet> Print for Function<I> {
    fn print(&self, out: &mut Printer<'_>) {
        out.put(&self.header);
        match &self.body {
            Some(body) => out.new_line(0).put(body),
            None => out.byte(b';'),
        };
    }
}

impl<I: InstructionSet> Print for Block<I> {
    fn print(&self, out: &mut Printer<'_>) {
        let outer = out.depth;
        out.byte(b'{').depth += 1;
        for statement in &self.statements {
            match &statement.node {
                Statement::Instruction(instruction) => out.new_line(outer + 1).put(instruction),
                Statement::Block(block) => out.new_line(outer + 1).put(block),
                label @ Statement::Label(_) => out.new_line(outer).put(label),
                other => out.new_line(outer + 1).put(other),
            };
        }
        out.new_line(outer).byte(b'}').depth = outer;
    }
}

impl<I: InstructionSet> Print for Statement<I> {
    fn print(&self, out: &mut Printer<'_>) {
        match self {
            Self::Instruction(instruction) => out.put(instruction),
            Self::Label(label) => out.put(label).byte(b':'),
            Self::Declaration(declaration) => out.put(&**declaration),
            Self::Block(block) => out.put(block),
            Self::Loc(loc) => out.put(loc),
            Self::IntermediateLoc(location) => out.put(".loc_intermediate ").put(location),
            Self::Pragma(texts) => out.pragma(texts),
            Self::BranchTargets(list) => {
                out.put(&list.label).put(": .branchtargets ").separated(&list.targets).byte(b';')
            }
            Self::CallTargets(list) => out.put(&list.label).put(": .calltargets ").separated(&list.targets).byte(b';'),
            Self::CallPrototype(prototype) => {
                out.put(&prototype.label).put(": .callprototype ").put(&prototype.signature).byte(b';')
            }
            Self::Function(header) => out.put(&**header).byte(b';'),
            Self::Target(names) => out.put(".target ").separated(names),
            Self::LineMarker(marker) => out.put(&**marker),
            Self::Unparsed(unparsed) => out.put(&**unparsed),
        };
    }
}

impl Print for (Name, Option<u32>) {
    fn print(&self, out: &mut Printer<'_>) {
        out.put(&self.0).optional("<", &self.1, ">");
    }
}

impl Print for Unparsed {
    fn print(&self, out: &mut Printer<'_>) {
        out.bytes.extend_from_slice(&self.text);
    }
}
