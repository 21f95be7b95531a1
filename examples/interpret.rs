//! Runs a scalar kernel on the CPU, one thread after another, and prints its buffers.
//!
//! `cargo run --example interpret -- FILE KERNEL THREADS ARGUMENT…`
//!
//! An argument is a number, or a buffer of 32-bit numbers such as `1.5,2.0`. What is not modelled is an error.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::rc::Rc;

use ptx_instructions::analysis::{Binding, Body, FunctionId, Globals, InstructionId, Layout};
use ptx_instructions::prelude::{StateSpace::*, *};
use ptx_instructions::tree::TypeClass::{Alternate, Float, Signed};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [path, kernel, threads, values @ ..] = &arguments[..] else { Err("usage: interpret FILE KERNEL THREADS …")? };
    let module = parse(std::fs::read(path)?).map_err(|error| error.to_string())?;
    let word = |text: &str| text.parse().map(i32::to_le_bytes).or(text.parse().map(f32::to_le_bytes));
    let (mut machine, mut parameters, mut buffers) = (Machine::load(&module)?, Vec::new(), Vec::new());
    for value in values {
        let bytes = value.split_terminator(',').map(word).collect::<std::result::Result<Vec<_>, _>>()?.concat();
        let buffer = value.contains(',').then(|| (machine.upload(&bytes), bytes.len() as u64));
        parameters.push(buffer.map_or(bytes, |(address, _)| address.to_le_bytes().into()));
        buffers.extend(buffer);
    }
    machine.launch(kernel, threads.parse()?, &parameters)?;
    for buffer in buffers {
        let words = Vec::from_iter(machine.bytes(buffer)?.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)));
        println!("{words:?}, or as floats {:?}", Vec::from_iter(words.iter().map(|&word| f32::from_bits(word))));
    }
    Ok(())
}

/// An address and a length.
type Place = (u64, u64);

/// A loaded module. One memory holds the registers and all state spaces. A function's address is its number.
pub(crate) struct Machine<'a> {
    globals: Globals<'a, Instruction>,
    bodies: Rc<[Option<Body<'a, Instruction>>]>,
    memory: Vec<u8>,
    variables: Vec<Place>,
    special: HashMap<Operand, u64>,
}

/// One call of a function. Its variables follow those of the module.
struct Frame<'f, 'a> {
    machine: &'f mut Machine<'a>,
    body: &'f Body<'a, Instruction>,
    at: InstructionId,
    registers: u64,
    variables: Vec<Place>,
    depth: usize,
}

impl<'a> Machine<'a> {
    pub(crate) fn load(module: &'a Module) -> Result<Self> {
        check(module).first().map_or(Ok(()), |error| Err(error.to_string()))?;
        let globals = Globals::of(module);
        let bodies = globals.functions().map(|function| globals.body(function)).collect();
        let all = Vec::from_iter(globals.variables().map(|variable| globals.variable(variable)));
        let mut this = Self { globals, bodies, memory: vec![0; 16], variables: Vec::new(), special: HashMap::new() };
        this.variables = all.iter().map(|variable| this.allocate(variable)).collect::<Result<_>>()?;
        for (variable, (start, _)) in all.iter().zip(this.variables.clone()).filter(|(it, _)| it.space != Some(Shared))
        {
            let value = variable.initial_value()?;
            this.copy(value.written(), (start, value.written().len() as u64))?;
            for it in value.relocations() {
                let symbol = this.globals.get(it.symbol.as_str()).ok_or("an address is not declared")?;
                let address = place(&symbol, &this.variables)?.0.wrapping_add_signed(it.addend);
                this.copy(&(address >> (8 * it.byte.unwrap_or(0))).to_le_bytes(), (start + it.offset, it.size))?;
            }
        }
        Ok(this)
    }

    /// Copies `bytes` to new memory, and gives their address.
    pub(crate) fn upload(&mut self, bytes: &[u8]) -> u64 {
        self.memory.resize(self.memory.len().next_multiple_of(16), 0);
        self.memory.extend(bytes);
        (self.memory.len() - bytes.len()) as u64
    }

    fn allocate(&mut self, variable: &Binding<'_>) -> Result<Place> {
        let Layout { size, align, .. } = variable.layout().filter(|it| it.size < 1 << 30).ok_or("a huge variable")?;
        self.memory.resize(self.memory.len().next_multiple_of(align as usize), 0);
        Ok((self.upload(&vec![0; size as usize]), size))
    }

    pub(crate) fn bytes(&mut self, (address, length): Place) -> Result<&mut [u8]> {
        let bytes = self.memory.get_mut(address as usize..).and_then(|rest| rest.get_mut(..length as usize));
        Ok(bytes.filter(|_| address > 0).ok_or("an address is out of bounds")?)
    }

    fn copy(&mut self, bytes: &[u8], to: Place) -> Result {
        self.bytes(to).map(|to| to.iter_mut().zip(bytes).for_each(|(old, new)| *old = *new))
    }

    fn number(&mut self, place: Place) -> Result<u64> {
        Ok(self.bytes(place)?.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte)))
    }

    /// Runs one block of threads. Each argument is the bytes of a parameter.
    pub(crate) fn launch(&mut self, kernel: &str, threads: u64, arguments: &[Vec<u8>]) -> Result {
        let kernel = self.globals.get(kernel).and_then(|binding| binding.function()).ok_or("no such kernel")?;
        (0..threads).try_for_each(|thread| {
            let special = [("%tid", thread), ("%ntid", threads), ("%ctaid", 0), ("%nctaid", 1)];
            self.special = special.map(|(name, value)| (Operand::select(name, "x"), value)).into();
            self.call(kernel, arguments, 0).map(drop)
        })
    }

    fn call(&mut self, function: FunctionId, arguments: &[Vec<u8>], depth: usize) -> Result<Vec<Vec<u8>>> {
        let (bodies, top) = (Rc::clone(&self.bodies), self.memory.len());
        let body = bodies.get(function.index()).and_then(Option::as_ref).ok_or("the callee is not defined")?;
        model(depth < 100 && arguments.len() == body.parameters().count(), "this depth or number of arguments")?;
        model(body.variables().all(|it| matches!(it.space, Some(Local | Param))), "a static variable in a body")?;
        let own = body.variables().map(|variable| self.allocate(&variable)).collect::<Result<Vec<_>>>()?;
        let (registers, variables) =
            (self.upload(&vec![0; 8 * body.registers().len()]), [&*self.variables, &own].concat());
        let mut frame = Frame { machine: self, body, at: InstructionId::new(0), registers, variables, depth };
        body.parameters().zip(arguments).try_for_each(|(it, bytes)| frame.machine.copy(bytes, frame.place(it)?))?;
        let mut next = body.instructions().next();
        while let Some(at) = next {
            frame.at = at;
            next = frame.step().map_err(|error| format!("in `{}`: {error}", body.instruction(at)))?;
        }
        let results = body.results().map(|it| Ok(frame.machine.bytes(frame.place(it)?)?.to_vec())).collect();
        self.memory.truncate(top);
        results
    }
}

impl<'a> Frame<'_, 'a> {
    /// Runs the current instruction, and gives the next one; nothing for a return.
    fn step(&mut self) -> Result<Option<InstructionId>> {
        let (instruction, next) = (self.body.instruction(self.at).node, self.body.next(self.at));
        if let Some(Guard { predicate, negated }) = &instruction.guard
            && (self.bits(&predicate.into(), ScalarType::Pred)? != 0) == *negated
        {
            return Ok(next);
        }
        model(!instruction.effects().writes_carry, "the carry flag")?;
        let nearest = |rounding| matches!(rounding, None | Some(Rounding::Rn));
        let shift = |mode, ty: ScalarType| ty.bits().filter(|_| mode == Some(ProductMode::Hi)).unwrap_or(0);
        match instruction.operation() {
            Operation::Mov(it) => self.integer(it.d(), [it.a()], |[a]| a),
            Operation::Cvta(it) => self.integer(it.p(), [it.a()], |[a]| a),
            Operation::Add(it) if nearest(it.rounding()) && !it.sat() && !it.ftz() => {
                self.either(it.d(), [it.a(), it.b()], |[a, b]| a + b, |[a, b]| a + b)
            }
            Operation::Sub(it) if nearest(it.rounding()) && !it.sat() && !it.ftz() => {
                self.either(it.d(), [it.a(), it.b()], |[a, b]| a - b, |[a, b]| a - b)
            }
            Operation::Mul(it) if nearest(it.rounding()) && !it.sat() && !it.ftz() => {
                let shift = shift(it.mode(), it.ty());
                self.either(it.d(), [it.a(), it.b()], |[a, b]| a.wrapping_mul(b) >> shift, |[a, b]| a * b)
            }
            Operation::Mad(it) if it.mode().is_some() && !it.sat() => {
                let shift = shift(it.mode(), it.ty());
                self.integer(it.d(), [it.a(), it.b(), it.c()], |[a, b, c]| (a.wrapping_mul(b) >> shift).wrapping_add(c))
            }
            Operation::Fma(it) if nearest(it.rounding()) && !it.sat() && !it.ftz() => {
                let single = |[a, b, c]: [f64; 3]| (a as f32).mul_add(b as f32, c as f32).into();
                let fma = if it.ty() == ScalarType::F32 { single } else { |[a, b, c]: [f64; 3]| a.mul_add(b, c) };
                self.float(it.d(), [it.a(), it.b(), it.c()], fma)
            }
            Operation::Div(it) if nearest(it.rounding()) && !it.ftz() => {
                self.either(it.d(), [it.a(), it.b()], |[a, b]| a.checked_div(b).unwrap_or(-1), |[a, b]| a / b)
            }
            Operation::Min(it) if !(it.relu() || it.ftz() || it.nan() || it.abs() || it.c().is_some()) => {
                self.either(it.d(), [it.a(), it.b()], |[a, b]| a.min(b), |[a, b]| a.min(b))
            }
            Operation::Max(it) if !(it.relu() || it.ftz() || it.nan() || it.abs() || it.c().is_some()) => {
                self.either(it.d(), [it.a(), it.b()], |[a, b]| a.max(b), |[a, b]| a.max(b))
            }
            Operation::Rem(it) => self.integer(it.d(), [it.a(), it.b()], |[a, b]| a.checked_rem(b).unwrap_or(-1)),
            Operation::Neg(it) if !it.ftz() => self.either(it.d(), [it.a()], |[a]| -a, |[a]| -a),
            Operation::And(it) => self.integer(it.d(), [it.a(), it.b()], |[a, b]| a & b),
            Operation::Or(it) => self.integer(it.d(), [it.a(), it.b()], |[a, b]| a | b),
            Operation::Xor(it) => self.integer(it.d(), [it.a(), it.b()], |[a, b]| a ^ b),
            Operation::Not(it) => self.integer(it.d(), [it.a()], |[a]| !a),
            Operation::Shl(it) => self.integer(it.d(), [it.a(), it.b()], |[a, b]| a << b.min(64)),
            Operation::Shr(it) => self.integer(it.d(), [it.a(), it.b()], |[a, b]| a >> b.min(64)),
            Operation::Selp(it) => self.integer(it.d(), [it.a(), it.b(), it.c()], |[a, b, c]| [b, a][c as usize]),
            Operation::Setp(it) if it.op().is_none() && it.q().is_none() && !it.ftz() => {
                let order = match it.ty().class() {
                    Float => self.read_float(it.a())?.partial_cmp(&self.read_float(it.b())?),
                    _ => Some(self.read(it.a())?.cmp(&self.read(it.b())?)),
                };
                self.write(it.p(), compare(it.comparison(), order).into())
            }
            Operation::Cvt(it) if nearest(it.rounding()) && !it.sat() && !it.ftz() => match it.atype().class() {
                Float => self.float(it.d(), [it.a()], |[a]| a),
                _ if it.dtype() == ScalarType::F32 => self.integer(it.d(), [it.a()], |[a]| (a as f32).to_bits().into()),
                _ if it.dtype() == ScalarType::F64 => self.integer(it.d(), [it.a()], |[a]| (a as f64).to_bits().into()),
                _ => self.integer(it.d(), [it.a()], |[a]| a),
            },
            Operation::Ld(it) => {
                let place = self.memory(it.a(), it.d())?;
                self.machine.number(place).and_then(|bits| self.write(it.d(), bits.into()))
            }
            Operation::St(it) => {
                let (place, value) = (self.memory(it.a(), it.b())?, self.read(it.b())?);
                self.machine.copy(&value.to_le_bytes(), place)
            }
            Operation::Call(it) => {
                let callee = FunctionId::new(self.bits(it.callee(), ScalarType::U64)? as u32 as usize);
                let content = |each| Ok(self.machine.bytes(self.place(self.named(each)?)?)?.to_vec());
                let arguments = it.arguments().iter().map(content).collect::<Result<Vec<_>>>()?;
                let mut results = it.results().iter().zip(self.machine.call(callee, &arguments, self.depth + 1)?);
                results.try_for_each(|(each, bytes)| self.machine.copy(&bytes, self.place(self.named(each)?)?))
            }
            Operation::Bra(it) => {
                return Ok(self.body.label_target(self.named(it.target())?.label().ok_or("no label")?));
            }
            Operation::Ret(_) => return Ok(None),
            Operation::Exit(_) if self.depth == 0 => return Ok(None),
            _ => model(false, "this instruction"),
        }?;
        Ok(next)
    }

    fn either<const N: usize>(
        &mut self,
        d: &Operand,
        from: [&Operand; N],
        int: impl Fn([i128; N]) -> i128,
        float: fn([f64; N]) -> f64,
    ) -> Result {
        if self.ty(d)?.0.class() == Float { self.float(d, from, float) } else { self.integer(d, from, int) }
    }

    fn integer<const N: usize>(&mut self, d: &Operand, from: [&Operand; N], op: impl Fn([i128; N]) -> i128) -> Result {
        let values = from.iter().map(|source| self.read(source)).collect::<Result<Vec<_>>>()?;
        self.write(d, op(values[..].try_into()?))
    }

    /// Rounding the `f64` result of one basic operation to `f32` gives the same as computing in `f32`.
    fn float<const N: usize>(&mut self, d: &Operand, from: [&Operand; N], op: fn([f64; N]) -> f64) -> Result {
        let value = op(from.iter().map(|source| self.read_float(source)).collect::<Result<Vec<_>>>()?[..].try_into()?);
        self.write(d, if self.ty(d)?.1 == 32 { (value as f32).to_bits().into() } else { value.to_bits().into() })
    }

    /// The type in which the current instruction reads or writes an operand, and its bits.
    fn ty(&self, operand: &Operand) -> Result<(ScalarType, u32)> {
        let found = self.body.instruction(self.at).node.operand_type(operand);
        let ty = found.ty.filter(|ty| ty.class() != Alternate && !matches!(ty, ScalarType::F16 | ScalarType::F16x2));
        let scalar = ty.zip(ty.and_then(ScalarType::bits)).filter(|&(_, bits)| bits <= 64 && found.length.is_none());
        Ok(scalar.ok_or("this type is not modelled")?)
    }

    /// Cuts a value to the operand's type, and extends it by its sign.
    fn extend(&self, operand: &Operand, value: i128) -> Result<i128> {
        let (ty, bits) = self.ty(operand)?;
        Ok(if ty.class() == Signed { value << (128 - bits) >> (128 - bits) } else { value & ((1 << bits) - 1) })
    }

    fn read(&mut self, operand: &Operand) -> Result<i128> {
        self.bits(operand, self.ty(operand)?.0).and_then(|bits| self.extend(operand, bits.into()))
    }

    fn read_float(&mut self, operand: &Operand) -> Result<f64> {
        let bits = self.read(operand)?;
        Ok(if self.ty(operand)?.1 == 32 { f32::from_bits(bits as u32).into() } else { f64::from_bits(bits as u64) })
    }

    fn write(&mut self, operand: &Operand, value: i128) -> Result {
        self.machine.copy(&self.extend(operand, value)?.to_le_bytes(), self.place(self.named(operand)?)?)
    }

    /// A constant, the content of a register, or the address of any other name.
    fn bits(&mut self, operand: &Operand, ty: ScalarType) -> Result<u64> {
        if let Some(bits) = operand.value().and_then(|it| it.to_bits(ty)).or(self.machine.special.get(operand).copied())
        {
            return Ok(bits);
        }
        let binding = self.named(operand)?;
        self.place(binding).and_then(|it| if binding.register().is_some() { self.machine.number(it) } else { Ok(it.0) })
    }

    fn memory(&mut self, address: &Address, value: &Operand) -> Result<Place> {
        let start = self.bits(&address.base, ScalarType::U64)?.wrapping_add_signed(address.offset());
        Ok((start, u64::from(self.ty(value)?.1 / 8)))
    }

    fn named(&self, operand: &Operand) -> Result<Binding<'a>> {
        Ok(operand.as_name().and_then(|name| self.body.resolve(self.at, name)).ok_or("this operand is not modelled")?)
    }

    fn place(&self, binding: Binding<'_>) -> Result<Place> {
        let register = binding.register().filter(|_| binding.vector.is_none());
        register.map_or_else(|| place(&binding, &self.variables), |it| Ok((self.registers + 8 * it.index() as u64, 8)))
    }
}

fn place(binding: &Binding<'_>, variables: &[Place]) -> Result<Place> {
    let variable = binding.variable().filter(|_| binding.index.is_none()).map(|variable| variables[variable]);
    Ok(variable.or(binding.function().map(|it| (it.index() as u64, 0))).ok_or("this name is not modelled")?)
}

/// `order` is nothing if an operand is NaN.
fn compare(comparison: Comparison, order: Option<Ordering>) -> bool {
    use Comparison::*;
    match order {
        Some(Ordering::Less) => matches!(comparison, Lt | Lo | Ltu | Le | Ls | Leu | Ne | Neu | Num),
        Some(Ordering::Equal) => matches!(comparison, Eq | Equ | Le | Ls | Leu | Ge | Hs | Geu | Num),
        Some(Ordering::Greater) => matches!(comparison, Gt | Hi | Gtu | Ge | Hs | Geu | Ne | Neu | Num),
        None => matches!(comparison, Equ | Neu | Ltu | Leu | Gtu | Geu | Nan),
    }
}

fn model(is_modelled: bool, what: &str) -> Result {
    if is_modelled { Ok(()) } else { Err(format!("{what} is not modelled").into()) }
}
