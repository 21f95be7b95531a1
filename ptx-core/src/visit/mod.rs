//! Walking the tree: override the methods that matter, and the walk does the rest.
//!
//! A method that is overridden goes on into its node by calling the function of the same name in
//! [`walk`] or [`walk_mut`]. For plain loops, see [`Module::instructions`] and its neighbours.

mod embedded;
mod iter;

use self::embedded::{change, read};
use crate::form::{OperandMut, OperandRef};
use crate::tree::*;
use crate::{InstructionSet, Spanned};

/// Declares both visitors from one text. `$mut` is `mut` for the one that changes the tree.
macro_rules! visitor {
    (
        $(#[$trait_doc:meta])* trait $Visitor:ident $(<$a:lifetime>)?;
        $(#[$walk_doc:meta])* mod $walk:ident;
        $Operand:ty, $operands:ident, $embedded:ident $(, $mut:tt)?
    ) => {
        $(#[$trait_doc])*
        pub trait $Visitor<$($a,)? I: InstructionSet> {
            /// A module.
            fn visit_module(&mut self, module: &$($a)? $($mut)? Module<I>) {
                $walk::module(self, module);
            }

            /// Anything at the top level.
            fn visit_item(&mut self, item: &$($a)? $($mut)? Spanned<Item<I>>) {
                $walk::item(self, item);
            }

            /// A kernel or a device function at the top level.
            fn visit_function(&mut self, function: &$($a)? $($mut)? Function<I>) {
                $walk::function(self, function);
            }

            /// A parameter or a result, of a function or of a prototype.
            fn visit_parameter(&mut self, parameter: &$($a)? $($mut)? Spanned<Parameter>) {
                $walk::parameter(self, parameter);
            }

            /// A declaration, at the top level or in a body.
            fn visit_declaration(&mut self, declaration: &$($a)? $($mut)? Declaration) {
                $walk::declaration(self, declaration);
            }

            /// One variable of a declaration.
            fn visit_variable(&mut self, variable: &$($a)? $($mut)? Variable) {
                $walk::variable(self, variable);
            }

            /// An initialiser, or a part of one.
            fn visit_initializer(&mut self, initializer: &$($a)? $($mut)? Initializer) {
                $walk::initializer(self, initializer);
            }

            /// A body, or a block inside one.
            fn visit_block(&mut self, block: &$($a)? $($mut)? Block<I>) {
                $walk::block(self, block);
            }

            /// Anything in a block.
            fn visit_statement(&mut self, statement: &$($a)? $($mut)? Spanned<Statement<I>>) {
                $walk::statement(self, statement);
            }

            /// An instruction with its guard.
            fn visit_instruction(&mut self, instruction: &$($a)? $($mut)? Guarded<I>) {
                $walk::instruction(self, instruction);
            }

            /// One of an instruction's operands.
            fn visit_operand(&mut self, operand: $Operand) {
                $walk::operand(self, operand);
            }

            /// A plain operand at any depth, such as an address's base or a vector's element.
            fn visit_value(&mut self, value: &$($a)? $($mut)? Operand) {
                $walk::value(self, value);
            }

            /// A register, variable, label or function, wherever it is declared or used. For a
            /// declaration such as `%r<8>`, this is the prefix.
            ///
            /// Of a range of targets such as `case<2>`, [`Visit`] sees the prefix. [`VisitMut`] sees
            /// `case0` and `case1`, and writes the range out if the new names no longer form one.
            /// Only [`VisitMut`] sees the name in a `.metadata_label`.
            fn visit_name(&mut self, name: &$($a)? $($mut)? Name) {
                let _ = name;
            }
        }

        $(#[$walk_doc])*
        pub mod $walk {
            use super::*;

            /// Visits the items.
            pub fn module<$($a,)? I: InstructionSet>(
                visitor: &mut (impl $Visitor<$($a,)? I> + ?Sized),
                module: &$($a)? $($mut)? Module<I>,
            ) {
                for item in &$($mut)? module.items {
                    visitor.visit_item(item);
                }
            }

            /// Visits the function, the declaration or the names in the item.
            pub fn item<$($a,)? I: InstructionSet>(
                visitor: &mut (impl $Visitor<$($a,)? I> + ?Sized),
                item: &$($a)? $($mut)? Spanned<Item<I>>,
            ) {
                match &$($mut)? item.node {
                    Item::Declaration(declaration) => visitor.visit_declaration(declaration),
                    Item::Function(function) => visitor.visit_function(function),
                    Item::Body(body) => visitor.visit_block(body),
                    Item::Label(label) => visitor.visit_name(label),
                    Item::Alias(Alias { alias, aliasee }) => {
                        visitor.visit_name(alias);
                        visitor.visit_name(aliasee);
                    }
                    Item::Dwarf(line) => $embedded::dwarf_line(line, |name| visitor.visit_name(name)),
                    Item::MetadataSection(section) => $embedded::metadata(section, |name| visitor.visit_name(name)),
                    Item::Section(section) => {
                        for entry in &$($mut)? section.entries {
                            match entry {
                                SectionEntry::Label(name) | SectionEntry::Symbol(_, name, _) => symbol(visitor, name),
                                SectionEntry::Difference(_, end, start) => {
                                    visitor.visit_name(end);
                                    visitor.visit_name(start);
                                }
                                SectionEntry::Bytes(_) | SectionEntry::Unsigned(..) | SectionEntry::Negative(..) => {}
                            }
                        }
                    }
                    _ => {}
                }
            }

            /// Visits the name, the results, the parameters and the body.
            pub fn function<$($a,)? I: InstructionSet>(
                visitor: &mut (impl $Visitor<$($a,)? I> + ?Sized),
                function: &$($a)? $($mut)? Function<I>,
            ) {
                let FunctionHeader { name, signature, .. } = &$($mut)? function.header.node;
                callable(visitor, name, signature);
                if let Some(body) = &$($mut)? function.body {
                    visitor.visit_block(body);
                }
            }

            /// Visits the name, unless it is the `_` of a prototype.
            pub fn parameter<$($a,)? I: InstructionSet>(
                visitor: &mut (impl $Visitor<$($a,)? I> + ?Sized),
                parameter: &$($a)? $($mut)? Spanned<Parameter>,
            ) {
                if parameter.variable.name != "_" {
                    visitor.visit_name(&$($mut)? parameter.node.variable.name);
                }
            }

            /// Visits the variables.
            pub fn declaration<$($a,)? I: InstructionSet>(
                visitor: &mut (impl $Visitor<$($a,)? I> + ?Sized),
                declaration: &$($a)? $($mut)? Declaration,
            ) {
                for variable in &$($mut)? declaration.variables {
                    visitor.visit_variable(variable);
                }
            }

            /// Visits the name and the initialiser.
            pub fn variable<$($a,)? I: InstructionSet>(
                visitor: &mut (impl $Visitor<$($a,)? I> + ?Sized),
                variable: &$($a)? $($mut)? Variable,
            ) {
                visitor.visit_name(&$($mut)? variable.name);
                if let Some(initializer) = &$($mut)? variable.initializer {
                    visitor.visit_initializer(initializer);
                }
            }

            /// Visits the parts, the constant or the name.
            pub fn initializer<$($a,)? I: InstructionSet>(
                visitor: &mut (impl $Visitor<$($a,)? I> + ?Sized),
                initializer: &$($a)? $($mut)? Initializer,
            ) {
                match initializer {
                    Initializer::Constant(constant) => visitor.visit_value(constant),
                    Initializer::Address(address) => visitor.visit_name(&$($mut)? address.name),
                    Initializer::Masked(masked) => visitor.visit_initializer(&$($mut)? masked.value),
                    Initializer::List(elements) => {
                        for element in &$($mut)? **elements {
                            visitor.visit_initializer(element);
                        }
                    }
                    Initializer::Bytes(_) | Initializer::Fields(_) => {}
                }
            }

            /// Visits the statements.
            pub fn block<$($a,)? I: InstructionSet>(
                visitor: &mut (impl $Visitor<$($a,)? I> + ?Sized),
                block: &$($a)? $($mut)? Block<I>,
            ) {
                for statement in &$($mut)? block.statements {
                    visitor.visit_statement(statement);
                }
            }

            /// Visits the instruction, the declaration, the block or the names in the statement.
            pub fn statement<$($a,)? I: InstructionSet>(
                visitor: &mut (impl $Visitor<$($a,)? I> + ?Sized),
                statement: &$($a)? $($mut)? Spanned<Statement<I>>,
            ) {
                match &$($mut)? statement.node {
                    Statement::Instruction(instruction) => visitor.visit_instruction(instruction),
                    Statement::Declaration(declaration) => visitor.visit_declaration(declaration),
                    Statement::Block(block) => visitor.visit_block(block),
                    Statement::Label(label) => visitor.visit_name(label),
                    Statement::Loc(Loc { inlined: Some(inlined), .. }) => {
                        symbol(visitor, &$($mut)? inlined.function_name)
                    }
                    Statement::BranchTargets(list) | Statement::CallTargets(list) => {
                        visitor.visit_name(&$($mut)? list.label);
                        $embedded::targets(list, |name| visitor.visit_name(name));
                    }
                    Statement::CallPrototype(prototype) => {
                        callable(visitor, &$($mut)? prototype.label, &$($mut)? prototype.signature)
                    }
                    Statement::Function(header) => {
                        callable(visitor, &$($mut)? header.name, &$($mut)? header.signature)
                    }
                    _ => {}
                }
            }

            /// Visits the guard's predicate and the operands.
            pub fn instruction<$($a,)? I: InstructionSet>(
                visitor: &mut (impl $Visitor<$($a,)? I> + ?Sized),
                instruction: &$($a)? $($mut)? Guarded<I>,
            ) {
                if let Some(guard) = &$($mut)? instruction.guard {
                    visitor.visit_name(&$($mut)? guard.predicate);
                }
                for operand in instruction.instruction.$operands() {
                    visitor.visit_operand(operand);
                }
            }

            /// Visits the plain operands in it.
            pub fn operand<$($a,)? I: InstructionSet>(
                visitor: &mut (impl $Visitor<$($a,)? I> + ?Sized),
                operand: $Operand,
            ) {
                for value in operand.values() {
                    visitor.visit_value(value);
                }
            }

            /// Visits the names and the operands in it.
            pub fn value<$($a,)? I: InstructionSet>(
                visitor: &mut (impl $Visitor<$($a,)? I> + ?Sized),
                value: &$($a)? $($mut)? Operand,
            ) {
                match value {
                    Operand::Name(name) => visitor.visit_name(name),
                    Operand::Selection(selection) => visitor.visit_name(&$($mut)? selection.name),
                    Operand::Offset(offset) => visitor.visit_name(&$($mut)? offset.name),
                    Operand::Element(element) => {
                        let Element { array, index } = &$($mut)? **element;
                        visitor.visit_name(array);
                        visitor.visit_value(index);
                    }
                    Operand::Vector(elements) => {
                        for element in &$($mut)? **elements {
                            visitor.visit_value(element);
                        }
                    }
                    Operand::Not(inner) | Operand::Minus(inner) => visitor.visit_value(inner),
                    constant!() | Operand::Sink => {}
                }
            }

            fn callable<$($a,)? I: InstructionSet>(
                visitor: &mut (impl $Visitor<$($a,)? I> + ?Sized),
                name: &$($a)? $($mut)? Name,
                signature: &$($a)? $($mut)? Signature,
            ) {
                visitor.visit_name(name);
                for list in [&$($mut)? signature.results, &$($mut)? signature.parameters] {
                    for parameter in list {
                        visitor.visit_parameter(parameter);
                    }
                }
            }

            /// A name in debugging data, unless it is that of a section.
            fn symbol<$($a,)? I: InstructionSet>(
                visitor: &mut (impl $Visitor<$($a,)? I> + ?Sized),
                name: &$($a)? $($mut)? Name,
            ) {
                if !name.as_bytes().starts_with(b".") {
                    visitor.visit_name(name);
                }
            }
        }
    };
}

visitor! {
    /// Reads a tree that lives for `'a`.
    trait Visit<'a>;
    /// What the methods of [`Visit`] do unless they are overridden.
    mod walk;
    OperandRef<'a>, operands, read
}

visitor! {
    /// Changes a tree in place.
    trait VisitMut;
    /// What the methods of [`VisitMut`] do unless they are overridden.
    mod walk_mut;
    OperandMut<'_>, operands_mut, change, mut
}
