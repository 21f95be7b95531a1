//! Building functions. It lives beside the checker because it checks each instruction that it is given.

mod call;
mod names;

use std::borrow::BorrowMut;

use ptx_core::internal::quoted;
use ptx_core::tree::*;
use ptx_core::{Diagnostic, FreshNames, InstructionSet, Span, Spanned};

use self::names::LocalNames;
use crate::fragment::check_instruction;

/// Builds a kernel or a device function. It hands out registers and labels that clash with nothing, and declares them.
///
/// # Panics
/// The methods that take a name panic if it is not a PTX identifier. Those that add statements panic, at the line
/// that calls them, where [`try_extend`](Self::try_extend) gives an error.
#[derive(Clone, Debug)]
pub struct KernelBuilder<I> {
    header: FunctionHeader,
    names: LocalNames,
    body: Block<I>,
}

impl<I: InstructionSet> KernelBuilder<I> {
    /// A `.visible .entry` with no parameters and an empty body.
    #[track_caller]
    pub fn new(name: &str) -> Self {
        Self::avoiding(name, FreshNames::default())
    }

    /// A `.func` with no parameters and an empty body.
    #[track_caller]
    pub fn device_function(name: &str) -> Self {
        Self::device_function_avoiding(name, FreshNames::default())
    }

    /// Like [`new`](Self::new), for a kernel that must not hide the names of the module that it joins.
    /// If `name` itself is taken, the kernel gets a numbered one. For many kernels, pass `&mut names`.
    #[track_caller]
    pub fn avoiding(name: &str, names: impl BorrowMut<FreshNames>) -> Self {
        let mut kernel = Self::device_function_avoiding(name, names);
        (kernel.header.kind, kernel.header.linkage) = (FunctionKind::Kernel, Some(Linkage::Visible));
        kernel
    }

    /// Like [`avoiding`](Self::avoiding), for a `.func`.
    #[track_caller]
    pub fn device_function_avoiding(name: &str, mut names: impl BorrowMut<FreshNames>) -> Self {
        let names = names.borrow_mut();
        let header = FunctionHeader::new(FunctionKind::Device, names.fresh(name));
        Self { header, names: LocalNames::new(names.for_function()), body: Block::default() }
    }

    /// Adds a scalar parameter, and gives its name: `name`, unless that is taken.
    #[track_caller]
    pub fn parameter(&mut self, name: &str, ty: ScalarType) -> Name {
        let name = self.names.fresh.fresh(name);
        let parameter = Parameter::new(Storage::new(StateSpace::Param, ty), name.clone());
        self.header.signature.parameters.push(parameter.into());
        name
    }

    /// Adds a directive such as `.reqntid 256` to the header.
    pub fn tuning(&mut self, tuning: Tuning, values: impl Into<Vec<u64>>) -> &mut Self {
        self.header.signature.directives.push(FunctionDirective::Tuning(tuning, values.into()).into());
        self
    }

    /// The most threads in a block and, unless it is `None`, the fewest blocks that should fit a multiprocessor.
    pub fn launch_bounds(&mut self, threads: u32, blocks: impl Into<Option<u32>>) -> &mut Self {
        self.tuning(Tuning::MaxNtid, [threads.into()]);
        blocks.into().into_iter().fold(self, |kernel, blocks| kernel.tuning(Tuning::MinNctaPerSm, [blocks.into()]))
    }

    /// A fresh register for values of `ty`. A format such as `.bf16` gets untyped bits of its size.
    pub fn register(&mut self, ty: ScalarType) -> Name {
        self.names.register(ty)
    }

    /// Several fresh registers of one type.
    pub fn registers<const N: usize>(&mut self, ty: ScalarType) -> [Name; N] {
        std::array::from_fn(|_| self.register(ty))
    }

    /// `count` fresh registers of one type.
    pub fn register_vec(&mut self, ty: ScalarType, count: usize) -> Vec<Name> {
        (0..count).map(|_| self.register(ty)).collect()
    }

    /// The type that one of its registers is declared with; nothing for any other name.
    pub fn type_of(&self, register: &Name) -> Option<ScalarType> {
        self.names.type_of(register)
    }

    /// Declares an array, say of shared memory, and gives its name: `name`, unless that is taken.
    #[track_caller]
    pub fn array(&mut self, name: &str, storage: Storage, length: u64) -> Name {
        let name = self.names.fresh.fresh(name);
        self.body.push(Declaration::new(storage, Variable::array(name.clone(), length)));
        name
    }

    /// A fresh label. Branches may use it at once; [`place`](Self::place) says where it stands.
    pub fn label(&mut self) -> Name {
        self.names.label()
    }

    /// Puts a label before the next instruction.
    #[track_caller]
    pub fn place(&mut self, label: &Name) -> &mut Self {
        self.statement(Statement::Label(label.clone()))
    }

    /// Adds an instruction.
    #[track_caller]
    pub fn push(&mut self, instruction: impl Into<I>) -> &mut Self {
        self.statement(Guarded::new(None, instruction))
    }

    /// Adds an instruction that runs only if the predicate `&p` holds, or with `!&p` if it does not.
    #[track_caller]
    pub fn push_if(&mut self, guard: impl Into<Guard>, instruction: impl Into<I>) -> &mut Self {
        self.statement(Guarded::new(Some(guard.into()), instruction))
    }

    /// Adds any statement.
    #[track_caller]
    pub fn statement(&mut self, statement: impl Into<Statement<I>>) -> &mut Self {
        self.extend(Block::from_iter([statement.into()]))
    }

    /// Adds the statements of a block, such as `ptx!` gives, with no braces around them.
    #[track_caller]
    pub fn extend(&mut self, statements: Block<I>) -> &mut Self {
        match self.try_extend(statements) {
            Ok(builder) => builder,
            Err(error) => panic!("{error}"),
        }
    }

    /// Adds the statements of a block, or none of them. It refuses an instruction that has a register of the builder
    /// where that register's type will not do, and a declaration that would hide such registers.
    pub fn try_extend(&mut self, statements: Block<I>) -> Result<&mut Self, Diagnostic> {
        for Spanned { node, .. } in statements.walk() {
            self.admit(node).map_err(|mut error| {
                let statement = quoted(node.to_string());
                error.message = format!("in {}, at {statement}: {}", quoted(&self.header.name), error.message);
                (error.span, error.position, error.related, error.fix) = (Span::default(), None, None, None);
                error
            })?;
        }
        self.body.extend(statements);
        Ok(self)
    }

    fn admit(&mut self, statement: &Statement<I>) -> Result<(), Diagnostic> {
        match statement {
            Statement::Instruction(instruction) => check_instruction(instruction, &|name| self.type_of(name))
                // A fault that has nothing to do with the registers is left to `check`, which knows the header.
                .or_else(|error| if check_instruction(instruction, &|_| None).is_ok() { Err(error) } else { Ok(()) }),
            Statement::Declaration(declaration) => {
                declaration.variables.iter().try_for_each(|each| self.names.declare(&each.name, each.count.is_some()))
            }
            Statement::Label(label) => self.names.declare(label, false),
            _ => Ok(()),
        }
    }

    /// The function, with its registers declared at the start of its body.
    pub fn finish(mut self) -> Function<I> {
        self.body.statements.splice(..0, self.names.declarations().map(|each| Statement::from(each).into()));
        Function::new(self.header, Some(self.body))
    }
}
