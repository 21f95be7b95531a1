//! Building kernels from typed values.

mod convert;
mod names;

use crate::tree::*;
pub use names::FreshNames;

/// Builds a kernel. It hands out registers and labels that clash with nothing, and declares them.
#[derive(Clone, Debug)]
pub struct KernelBuilder<I> {
    header: FunctionHeader,
    names: FreshNames,
    /// One range for each type of register.
    declarations: Vec<Declaration>,
    statements: Vec<Statement<I>>,
}

impl<I> KernelBuilder<I> {
    /// A `.visible .entry` with no parameters and an empty body.
    ///
    /// # Panics
    /// If `name` is not a PTX identifier. So do the other methods that take a name.
    #[track_caller]
    pub fn new(name: &str) -> Self {
        Self::avoiding(name, FreshNames::default())
    }

    /// Like [`new`](Self::new), for a kernel that must not hide the names of the module that it joins.
    /// If `name` itself is taken, the kernel gets a numbered one.
    #[track_caller]
    pub fn avoiding(name: &str, mut names: FreshNames) -> Self {
        let mut header = FunctionHeader::new(FunctionKind::Kernel, names.fresh(name));
        header.linkage = Some(Linkage::Visible);
        Self { header, names, declarations: Vec::new(), statements: Vec::new() }
    }

    /// Adds a scalar parameter, and gives its name: `name`, unless that is taken.
    #[track_caller]
    pub fn parameter(&mut self, name: &str, ty: ScalarType) -> Name {
        let name = self.names.fresh(name);
        let parameter = Parameter::new(Storage::new(StateSpace::Param, ty), name.clone());
        self.header.signature.parameters.push(parameter.into());
        name
    }

    /// Adds a directive such as `.maxntid 256` to the header.
    pub fn tuning(&mut self, tuning: Tuning, values: impl Into<Vec<u64>>) -> &mut Self {
        self.header.signature.directives.push(FunctionDirective::Tuning(tuning, values.into()).into());
        self
    }

    /// A fresh register for values of `ty`. A format such as `.bf16` gets untyped bits of its size.
    pub fn register(&mut self, ty: ScalarType) -> Name {
        let storage = Storage::new(StateSpace::Reg, register_type(ty));
        let (prefix, count) = self.names.extend_range(&format!("%{}_", &storage.ty.as_str()[1..]));
        let name = names::numbered(&prefix, count - 1);
        let range = Variable::range(prefix, count);
        match self.declarations.iter_mut().find(|declared| declared.variables[0].name == range.name) {
            Some(declared) => declared.variables[0] = range,
            None => self.declarations.push(Declaration::new(storage, range)),
        }
        name
    }

    /// Several fresh registers of one type.
    pub fn registers<const N: usize>(&mut self, ty: ScalarType) -> [Name; N] {
        std::array::from_fn(|_| self.register(ty))
    }

    /// Declares an array, say of shared memory, and gives its name: `name`, unless that is taken.
    #[track_caller]
    pub fn array(&mut self, name: &str, storage: Storage, length: u64) -> Name {
        let name = self.names.fresh(name);
        self.statements.push(Declaration::new(storage, Variable::array(name.clone(), length)).into());
        name
    }

    /// A fresh label. Branches may use it at once; [`place`](Self::place) says where it stands.
    pub fn label(&mut self) -> Name {
        let (prefix, count) = self.names.extend_range("$L_");
        names::numbered(&prefix, count - 1)
    }

    /// Puts a label before the next instruction.
    pub fn place(&mut self, label: &Name) -> &mut Self {
        self.statement(Statement::Label(label.clone()))
    }

    /// Adds an instruction.
    pub fn push(&mut self, instruction: impl Into<I>) -> &mut Self {
        self.statement(Guarded::new(None, instruction))
    }

    /// Adds an instruction that runs only if the predicate `&p` holds, or with `!&p` if it does not.
    pub fn push_if(&mut self, guard: impl Into<Guard>, instruction: impl Into<I>) -> &mut Self {
        self.statement(Guarded::new(Some(guard.into()), instruction))
    }

    /// Adds any statement.
    pub fn statement(&mut self, statement: impl Into<Statement<I>>) -> &mut Self {
        self.statements.push(statement.into());
        self
    }

    /// The kernel, with its registers declared at the start of its body.
    pub fn finish(self) -> Function<I> {
        let declarations = self.declarations.into_iter().map(Statement::from);
        Function::new(self.header, Some(declarations.chain(self.statements).collect()))
    }
}

fn register_type(ty: ScalarType) -> ScalarType {
    match (ty.class(), ty.bits()) {
        (TypeClass::Predicate, _) => ty,
        (_, Some(..8)) | (TypeClass::Alternate, Some(8)) => ScalarType::B8,
        (TypeClass::Alternate, Some(16)) => ScalarType::B16,
        (TypeClass::Alternate, Some(32)) => ScalarType::B32,
        (TypeClass::Alternate, _) => ScalarType::B64,
        _ if matches!(ty, ScalarType::TexRef | ScalarType::SamplerRef | ScalarType::SurfRef) => ScalarType::B64,
        _ => ty,
    }
}
