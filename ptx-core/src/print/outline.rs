//! The tree as an indented outline, which shows what each part was taken for.

use std::fmt;

use super::{Print, Printer, display};
use crate::InstructionSet;
use crate::diagnostic::escaped;
use crate::form::{OperandRef, View};
use crate::tree::*;

impl<I: InstructionSet> Module<I> {
    /// The tree for people to read: a line for each node, and for each field of an instruction.
    ///
    /// It shows Rust names, and its layout may change.
    pub fn outline(&self) -> impl fmt::Display {
        fmt::from_fn(|f| display(&Outline(self), f))
    }
}

struct Outline<'a, I>(&'a Module<I>);

impl<I: InstructionSet> Print for Outline<'_, I> {
    fn print(&self, out: &mut Printer<'_>) {
        let mut lines = Lines { out: out.put("Module"), text: Printer::new() };
        self.0.items.iter().for_each(|item| lines.item(item));
        out.byte(b'\n');
    }
}

struct Lines<'a, 'p> {
    out: &'a mut Printer<'p>,
    /// A node's text, before it is escaped.
    text: Printer<'static>,
}

impl<'p> Lines<'_, 'p> {
    /// Indentation stops growing, so that deep nesting cannot blow the text up.
    fn line(&mut self, depth: usize) -> &mut Printer<'p> {
        const SPACES: &[u8] = &[b' '; 48];
        self.out.new_line(0).bytes.extend_from_slice(&SPACES[..SPACES.len().min(2 * depth)]);
        self.out
    }

    /// A node on one line, whatever its text holds.
    fn leaf(&mut self, depth: usize, kind: &str, node: &dyn Print) {
        self.text.bytes.clear();
        node.print(&mut self.text);
        self.text.bytes.retain(|&byte| byte != b'\t');
        self.text.bytes.iter_mut().filter(|byte| **byte == b'\n').for_each(|byte| *byte = b' ');
        let text = escaped(&self.text.bytes, usize::MAX);
        self.line(depth).put(kind).byte(b' ').put(text.as_str());
    }

    fn leaves<T: Print>(&mut self, depth: usize, kind: &str, nodes: &[T]) {
        nodes.iter().for_each(|node| self.leaf(depth, kind, node));
    }

    fn item<I: InstructionSet>(&mut self, item: &Item<I>) {
        let kind = match item {
            Item::Declaration(declaration) => return self.declaration(1, declaration),
            Item::Function(function) => {
                self.header(1, &function.header);
                return function.body.iter().for_each(|body| self.block(2, body));
            }
            Item::Section(section) => {
                self.leaf(1, "Section", &section.name);
                return self.leaves(2, "SectionEntry", &section.entries);
            }
            Item::Body(body) => return self.block(1, body),
            Item::Version(_) => "Version",
            Item::Target(_) => "Target",
            Item::AddressSize(_) => "AddressSize",
            Item::Alias(_) => "Alias",
            Item::Pragma(_) => "Pragma",
            Item::File(_) => "File",
            Item::Dwarf(_) => "Dwarf",
            Item::SourceSection(_) => "SourceSection",
            Item::MetadataSection(_) => "MetadataSection",
            Item::Label(_) => "Label",
            Item::LineMarker(_) => "LineMarker",
            Item::Unparsed(_) => "Unparsed",
        };
        self.leaf(1, kind, item);
    }

    fn declaration(&mut self, depth: usize, declaration: &Declaration) {
        self.line(depth).put("Declaration ").optional("", &declaration.linkage, " ").put(&declaration.storage);
        self.leaves(depth + 1, "Variable", &declaration.variables);
    }

    fn header(&mut self, depth: usize, header: &FunctionHeader) {
        let FunctionHeader { linkage, kind, attributes, name, signature } = header;
        self.line(depth).put("Function ").optional("", linkage, " ").put(kind).byte(b' ').put(name);
        self.leaves(depth + 1, "Attribute", attributes);
        self.leaves(depth + 1, "Result", &signature.results);
        self.leaves(depth + 1, "Parameter", &signature.parameters);
        self.leaves(depth + 1, "Directive", &signature.directives);
    }

    fn block<I: InstructionSet>(&mut self, depth: usize, block: &Block<I>) {
        self.line(depth).put("Block");
        for statement in &block.statements {
            match &statement.node {
                Statement::Block(inner) => self.block(depth + 1, inner),
                other => self.statement(depth + 1, other),
            }
        }
    }

    fn statement<I: InstructionSet>(&mut self, depth: usize, statement: &Statement<I>) {
        let kind = match statement {
            Statement::Instruction(guarded) => return self.instruction(depth, &guarded.guard, &guarded.view()),
            Statement::Declaration(declaration) => return self.declaration(depth, declaration),
            Statement::Block(block) => return self.block(depth, block),
            Statement::Function(header) => return self.header(depth, header),
            Statement::Label(_) => "Label",
            Statement::Loc(_) => "Loc",
            Statement::IntermediateLoc(_) => "IntermediateLoc",
            Statement::Pragma(_) => "Pragma",
            Statement::BranchTargets(_) => "BranchTargets",
            Statement::CallTargets(_) => "CallTargets",
            Statement::CallPrototype(_) => "CallPrototype",
            Statement::Target(_) => "Target",
            Statement::LineMarker(_) => "LineMarker",
            Statement::Unparsed(_) => "Unparsed",
        };
        self.leaf(depth, kind, statement);
    }

    fn instruction(&mut self, depth: usize, guard: &Option<Guard>, view: &View<'_>) {
        let mnemonic = view.mnemonic();
        let form = mnemonic.form();
        self.line(depth).put("Instruction ").optional("", guard, " ").put(&mnemonic);
        self.out.put(" (").put(form.section.module).put("::").put(form.name).byte(b')');
        for (slot, value) in mnemonic.slots().filter(|(slot, _)| !slot.field.is_empty()) {
            if let Some(value) = value {
                self.line(depth + 1).put(slot.field).put(": ").put(value);
            }
        }
        for (slot, operand) in view.slots() {
            if let Some(operand) = operand {
                self.line(depth + 1).put(slot.field).put(": ").put(kind_of(operand)).byte(b' ').put(&operand);
            }
        }
    }
}

fn kind_of(operand: OperandRef<'_>) -> &'static str {
    match operand {
        OperandRef::Address(_) => "Address",
        OperandRef::Negatable(_) => "Negatable",
        OperandRef::List(_) => "List",
        OperandRef::Value(value) => match value {
            Operand::Name(_) => "Name",
            Operand::Int(_) => "Int",
            Operand::UInt(_) => "UInt",
            Operand::F32(_) => "F32",
            Operand::F64(_) => "F64",
            Operand::Sink => "Sink",
            Operand::Vector(_) => "Vector",
            Operand::Selection(_) => "Selection",
            Operand::Offset(_) => "Offset",
            Operand::Element(_) => "Element",
            Operand::Not(_) => "Not",
            Operand::Minus(_) => "Minus",
            Operand::Expr(_) => "Expr",
        },
    }
}
