//! Iterators over the parts of modules, functions and blocks. They keep their own stack.

use std::{iter, mem};

use crate::Spanned;
use crate::tree::*;

impl<I> Module<I> {
    /// The kernels and the device functions at the top level, defined or only declared.
    pub fn functions(&self) -> impl Iterator<Item = &Function<I>> {
        self.items.iter().filter_map(|item| match &item.node {
            Item::Function(function) => Some(&**function),
            _ => None,
        })
    }

    /// The kernels and the device functions, to be changed.
    pub fn functions_mut(&mut self) -> impl Iterator<Item = &mut Function<I>> {
        self.items.iter_mut().filter_map(|item| match &mut item.node {
            Item::Function(function) => Some(&mut **function),
            _ => None,
        })
    }

    /// The kernels.
    pub fn kernels(&self) -> impl Iterator<Item = &Function<I>> {
        self.functions().filter(|function| function.is_kernel())
    }

    /// The kernels, to be changed.
    pub fn kernels_mut(&mut self) -> impl Iterator<Item = &mut Function<I>> {
        self.functions_mut().filter(|function| function.is_kernel())
    }

    /// The kernel or device function of this name: its definition if it has one.
    pub fn function(&self, name: &str) -> Option<&Function<I>> {
        self.functions().filter(|function| function.name() == name).max_by_key(|function| function.body.is_some())
    }

    /// The variables at the top level, each with the declaration that gives its space and type.
    pub fn variables(&self) -> impl Iterator<Item = (&Declaration, &Variable)> {
        let declarations = self.items.iter().filter_map(|item| match &item.node {
            Item::Declaration(declaration) => Some(&**declaration),
            _ => None,
        });
        declarations.flat_map(variables)
    }

    /// The variables at the top level, to be changed.
    pub fn variables_mut(&mut self) -> impl Iterator<Item = &mut Variable> {
        self.items.iter_mut().flat_map(|item| match &mut item.node {
            Item::Declaration(declaration) => &mut declaration.variables[..],
            _ => &mut [],
        })
    }

    /// The statements of all bodies, as [`Block::walk`] gives them.
    pub fn statements(&self) -> impl Iterator<Item = &Spanned<Statement<I>>> {
        self.items.iter().flat_map(|item| item.statements())
    }

    /// All text that a lenient or recovering parse kept without reading it.
    pub fn unparsed(&self) -> impl Iterator<Item = &Unparsed> {
        self.items.iter().flat_map(|item| match &item.node {
            Item::Unparsed(unparsed) => Some(&**unparsed).into_iter().chain(unparsed_in(None, None)),
            other => None.into_iter().chain(unparsed_in(other.signature(), other.body())),
        })
    }

    /// The instructions of all bodies, in order.
    pub fn instructions(&self) -> impl Iterator<Item = Spanned<&Guarded<I>>> {
        self.statements().filter_map(Spanned::as_instruction)
    }

    /// The instructions of all bodies, to be changed.
    pub fn instructions_mut(&mut self) -> impl Iterator<Item = Spanned<&mut Guarded<I>>> {
        let bodies = self.items.iter_mut().filter_map(|item| match &mut item.node {
            Item::Function(function) => function.body.as_deref_mut(),
            Item::Body(body) => Some(body),
            _ => None,
        });
        bodies.flat_map(Block::instructions_mut)
    }
}

impl<I> Item<I> {
    /// The body, if it is a function that has one.
    pub fn body(&self) -> Option<&Block<I>> {
        match self {
            Self::Function(function) => function.body.as_deref(),
            Self::Body(body) => Some(body),
            _ => None,
        }
    }

    /// The statements of its body, as [`Block::walk`] gives them.
    pub fn statements(&self) -> impl Iterator<Item = &Spanned<Statement<I>>> {
        self.body().into_iter().flat_map(Block::walk)
    }

    /// The instructions of its body at any depth, in order.
    pub fn instructions(&self) -> impl Iterator<Item = Spanned<&Guarded<I>>> {
        self.statements().filter_map(Spanned::as_instruction)
    }

    pub(crate) fn signature(&self) -> Option<&Signature> {
        match self {
            Self::Function(function) => Some(&function.header.signature),
            _ => None,
        }
    }
}

impl<I> Statement<I> {
    pub(crate) fn signature(&self) -> Option<&Signature> {
        match self {
            Self::Function(header) => Some(&header.signature),
            Self::CallPrototype(prototype) => Some(&prototype.signature),
            _ => None,
        }
    }
}

impl Signature {
    /// The parameters and directives that a lenient or recovering parse kept without reading them.
    pub fn unparsed(&self) -> impl Iterator<Item = &Unparsed> {
        let parameters = self.results.iter().chain(&self.parameters).filter_map(|each| each.unparsed.as_deref());
        parameters.chain(self.directives.iter().filter_map(|directive| match &directive.node {
            FunctionDirective::Unparsed(unparsed) => Some(&**unparsed),
            _ => None,
        }))
    }
}

fn unparsed_in<'a, I>(
    signature: Option<&'a Signature>,
    body: Option<&'a Block<I>>,
) -> impl Iterator<Item = &'a Unparsed> {
    let in_body = body.into_iter().flat_map(Block::walk).flat_map(|statement| {
        let own = if let Statement::Unparsed(unparsed) = &statement.node { Some(&**unparsed) } else { None };
        own.into_iter().chain(statement.signature().into_iter().flat_map(Signature::unparsed))
    });
    signature.into_iter().flat_map(Signature::unparsed).chain(in_body)
}

impl<I> Function<I> {
    /// All text in its header and body that a lenient or recovering parse kept without reading it.
    pub fn unparsed(&self) -> impl Iterator<Item = &Unparsed> {
        unparsed_in(Some(&self.header.signature), self.body.as_deref())
    }

    /// The input parameters.
    pub fn parameters(&self) -> impl ExactSizeIterator<Item = &Spanned<Parameter>> {
        self.header.signature.parameters.iter()
    }

    /// The input parameters, to be changed.
    pub fn parameters_mut(&mut self) -> impl ExactSizeIterator<Item = &mut Spanned<Parameter>> {
        self.header.signature.parameters.iter_mut()
    }

    /// The return parameters.
    pub fn results(&self) -> impl ExactSizeIterator<Item = &Spanned<Parameter>> {
        self.header.signature.results.iter()
    }

    /// The registers and variables of its body at any depth, each with its declaration.
    pub fn variables(&self) -> impl Iterator<Item = (&Declaration, &Variable)> {
        let declarations = self.statements().filter_map(|statement| match &statement.node {
            Statement::Declaration(declaration) => Some(&**declaration),
            _ => None,
        });
        declarations.flat_map(variables)
    }

    /// The registers and variables of its body at any depth, to be changed.
    pub fn variables_mut(&mut self) -> impl Iterator<Item = &mut Variable> {
        self.body.iter_mut().flat_map(|body| body.leaves_mut()).flat_map(|statement| match statement.node {
            Statement::Declaration(declaration) => &mut declaration.variables[..],
            _ => &mut [],
        })
    }

    /// The statements of its body, as [`Block::walk`] gives them.
    pub fn statements(&self) -> impl Iterator<Item = &Spanned<Statement<I>>> {
        self.body.iter().flat_map(|body| body.walk())
    }

    /// The instructions of its body at any depth, in order.
    pub fn instructions(&self) -> impl Iterator<Item = Spanned<&Guarded<I>>> {
        self.statements().filter_map(Spanned::as_instruction)
    }

    /// The instructions of its body, to be changed.
    pub fn instructions_mut(&mut self) -> impl Iterator<Item = Spanned<&mut Guarded<I>>> {
        self.body.iter_mut().flat_map(|body| body.instructions_mut())
    }
}

impl<I> Block<I> {
    /// The statements at any depth, in order. An inner block comes before its own statements.
    pub fn walk(&self) -> impl Iterator<Item = &Spanned<Statement<I>>> {
        let mut open = Open { current: self.statements.iter(), outer: Vec::new() };
        iter::from_fn(move || {
            let statement = open.next()?;
            if let Statement::Block(block) = &statement.node {
                open.enter(block.statements.iter());
            }
            Some(statement)
        })
    }

    /// The instructions at any depth, in order.
    pub fn instructions(&self) -> impl Iterator<Item = Spanned<&Guarded<I>>> {
        self.walk().filter_map(Spanned::as_instruction)
    }

    /// The instructions at any depth, to be changed.
    pub fn instructions_mut(&mut self) -> impl Iterator<Item = Spanned<&mut Guarded<I>>> {
        self.leaves_mut().filter_map(|Spanned { node, span }| match node {
            Statement::Instruction(node) => Some(Spanned { node, span }),
            _ => None,
        })
    }

    /// The statements at any depth that are not blocks.
    fn leaves_mut(&mut self) -> impl Iterator<Item = Spanned<&mut Statement<I>>> {
        let mut open = Open { current: self.statements.iter_mut(), outer: Vec::new() };
        iter::from_fn(move || {
            loop {
                let Spanned { node, span } = open.next()?;
                match node {
                    Statement::Block(block) => open.enter(block.statements.iter_mut()),
                    node => return Some(Spanned { node, span: *span }),
                }
            }
        })
    }
}

impl<I> Spanned<Statement<I>> {
    /// The instruction and its place, if the statement is one.
    pub fn as_instruction(&self) -> Option<Spanned<&Guarded<I>>> {
        match &self.node {
            Statement::Instruction(node) => Some(Spanned { node, span: self.span }),
            _ => None,
        }
    }
}

fn variables(declaration: &Declaration) -> impl Iterator<Item = (&Declaration, &Variable)> {
    declaration.variables.iter().map(move |variable| (declaration, variable))
}

/// The rest of each block that is open.
struct Open<T> {
    current: T,
    outer: Vec<T>,
}

impl<T: Iterator> Open<T> {
    fn enter(&mut self, inner: T) {
        self.outer.push(mem::replace(&mut self.current, inner));
    }

    #[inline]
    fn next(&mut self) -> Option<T::Item> {
        loop {
            match self.current.next() {
                None => self.current = self.outer.pop()?,
                statement => return statement,
            }
        }
    }
}
