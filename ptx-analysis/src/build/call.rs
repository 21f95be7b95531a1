//! Passing values through `.param` memory, as the calling convention asks.

use std::fmt::Write;

use ptx_core::internal::{quoted, untyped};
use ptx_core::tree::*;
use ptx_core::{InstructionSet, Span, parse_statements_with};

use super::KernelBuilder;

impl<I: InstructionSet> KernelBuilder<I> {
    /// Adds a scalar parameter, and gives a register that is loaded with it here.
    #[track_caller]
    pub fn argument(&mut self, name: &str, ty: ScalarType) -> Name {
        let (parameter, register) = (self.parameter(name, moved_as(ty)), self.register(ty));
        self.text(&format!("ld.param{} {register}, [{parameter}];", moved_as(ty)));
        register
    }

    /// Returns a value of type `ty` from a device function. The first use declares the result.
    ///
    /// # Panics
    /// In a kernel, and if an earlier use gave another type.
    #[track_caller]
    pub fn return_value(&mut self, ty: ScalarType, value: impl Into<Operand>) -> &mut Self {
        let (function, ty) = (quoted(&self.header.name), moved_as(ty));
        assert!(self.header.kind == FunctionKind::Device, "{function} is a kernel, which returns no value");
        if self.header.signature.results.is_empty() {
            let result = Parameter::new(Storage::new(StateSpace::Param, ty), self.names.fresh.fresh("result"));
            self.header.signature.results.push(result.into());
        }
        let result = &self.header.signature.results[0];
        assert!(result.storage.ty == ty, "{function} returns a `{}`, not a `{ty}`", result.storage.ty);
        self.text(&format!("st.param{ty} [{}], {}; ret;", result.name(), value.into()))
    }

    /// Calls a device function, in a block that declares and fills its parameters. Gives fresh registers that hold
    /// the results. `()` stands for no arguments.
    ///
    /// A parameter that is an array takes a vector of the builder's registers, which are laid out as the fields of
    /// a C struct. A result that is an array comes in registers as wide as its alignment.
    ///
    /// # Panics
    /// If the arguments do not fit the callee's parameters.
    #[track_caller]
    pub fn call(&mut self, callee: &Function<I>, arguments: impl Into<OperandList>) -> Vec<Name> {
        let (Signature { results, parameters, .. }, arguments) = (&callee.header.signature, arguments.into());
        let (name, wanted, given) = (callee.name(), parameters.len(), arguments.len());
        assert!(!callee.is_kernel(), "{} is a kernel, which cannot be called", quoted(name));
        assert!(wanted == given, "{} has {wanted} parameters, but is given {given} arguments", quoted(name));
        self.names.fresh.avoid(name, false);

        let mut call = Call::default();
        let mut inputs = Vec::new();
        for (parameter, argument) in parameters.iter().zip(arguments.iter()) {
            inputs.push(self.pass(parameter, argument, &mut call));
        }
        let outputs: Vec<_> = results.iter().map(|result| self.receive(result, &mut call)).collect();
        let outputs = if outputs.is_empty() { String::new() } else { format!("({}), ", outputs.join(", ")) };
        let Call { before, after, registers } = call;
        self.text(&format!("{{ {before} call {outputs}{name}, ({}); {after} }}", inputs.join(", ")));
        registers
    }

    /// What stands for `argument` in the call's list.
    #[track_caller]
    fn pass(&mut self, parameter: &Parameter, argument: &Operand, call: &mut Call) -> String {
        if parameter.storage.space == StateSpace::Reg {
            return argument.to_string();
        }
        let slot = self.slot(parameter, "param", call);
        let Some(size) = aggregate_size(parameter) else {
            _ = write!(call.before, "st.param{} [{slot}], {argument};", moved_as(parameter.storage.ty));
            return slot;
        };
        let fields = if let Operand::Vector(fields) = argument { fields } else { std::slice::from_ref(argument) };
        let mut offset = 0_u64;
        for field in fields {
            let Some(ty) = field.as_name().and_then(|name| self.type_of(name)) else {
                panic!("{} takes registers of the builder, and `{field}` is none", quoted(parameter.name()));
            };
            offset = offset.next_multiple_of(bytes(ty));
            _ = write!(call.before, "st.param{} [{slot}+{offset}], {field};", moved_as(ty));
            offset += bytes(ty);
        }
        let fills = offset.next_multiple_of(alignment(parameter)) == size.next_multiple_of(alignment(parameter));
        assert!(offset <= size && fills, "{} has {size} bytes, but is given {offset}", quoted(parameter.name()));
        slot
    }

    /// What stands for `result` in the call's list.
    fn receive(&mut self, result: &Parameter, call: &mut Call) -> String {
        if result.storage.space == StateSpace::Reg {
            return call.registers.push_mut(self.register(result.storage.ty)).to_string();
        }
        let slot = self.slot(result, "retval", call);
        let (ty, size) = match aggregate_size(result) {
            Some(size) => (untyped(8 << alignment(result).min(8).ilog2().min(size.trailing_zeros())), size),
            None => (result.storage.ty, 1),
        };
        for offset in (0..size).step_by(bytes(ty) as usize) {
            let address = Address::new(Name::new(&slot), offset as i64);
            _ = write!(
                call.after,
                "ld.param{} {}, {address};",
                moved_as(ty),
                call.registers.push_mut(self.register(ty))
            );
        }
        slot
    }

    /// Declares the caller's copy of a parameter.
    fn slot(&mut self, parameter: &Parameter, name: &str, call: &mut Call) -> String {
        let mut variable = parameter.variable.clone();
        variable.name = self.names.fresh.fresh(name);
        let name = variable.name.to_string();
        _ = write!(call.before, "{}", Declaration::new(parameter.storage.clone(), variable));
        name
    }

    /// Adds statements whose opcodes only the set `I` can build.
    #[track_caller]
    fn text(&mut self, text: &str) -> &mut Self {
        let mut block = match parse_statements_with::<I>(text) {
            Ok(block) => block,
            Err(error) => panic!("in {}, at {}: {}", quoted(&self.header.name), quoted(text), error.message),
        };
        forget_spans(&mut block);
        self.extend(block)
    }
}

/// The statements around a `call`, and the registers of its results.
#[derive(Default)]
struct Call {
    before: String,
    after: String,
    registers: Vec<Name>,
}

fn forget_spans<I>(block: &mut Block<I>) {
    for statement in &mut block.statements {
        statement.span = Span::default();
        if let Statement::Block(inner) = &mut statement.node {
            forget_spans(inner);
        }
    }
}

/// The type that loads and stores use for values of `ty`. They have none for halves and packed formats.
fn moved_as(ty: ScalarType) -> ScalarType {
    let is_packed = ty.class() == TypeClass::Alternate || matches!(ty, ScalarType::F16 | ScalarType::F16x2);
    ty.bits().filter(|_| is_packed).map_or(ty, untyped)
}

fn bytes(ty: ScalarType) -> u64 {
    ty.bits().unwrap_or(64).div_ceil(8).into()
}

fn alignment(parameter: &Parameter) -> u64 {
    parameter.storage.align.map_or(bytes(parameter.storage.ty), u64::from).max(1)
}

/// The size in bytes of an array or a vector; nothing for a scalar.
fn aggregate_size(Parameter { storage, variable, .. }: &Parameter) -> Option<u64> {
    let lengths = variable.dimensions.iter().map(|length| length.unwrap_or(0)).chain(storage.vector.map(u64::from));
    lengths.reduce(u64::saturating_mul).map(|count| count.saturating_mul(bytes(storage.ty)))
}
