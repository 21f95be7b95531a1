//! Follows addresses through moves and arithmetic, to where they are used.
//!
//! Between two labels, values are followed instruction by instruction. At a label, a register holds
//! what is true of all the values that it has at any label or branch. That needs no control-flow
//! graph, and loses little, because compilers write most registers once.

use ptx_instructions::InstructionSet;
use ptx_instructions::analysis::{Binding, InstructionId, SymbolKind};
use ptx_instructions::form::OperandRef;
use ptx_instructions::tree::{FunctionKind, Operand};
use rustc_hash::FxHashMap;

use super::value::{Number, Pointer, Value};
use super::{Access, Class, Function, Kind, Space};

/// Values that have not settled after so many passes are followed only between labels.
const PASSES: usize = 8;

/// The addresses of a function whose state space is certain.
pub(crate) struct Pointers<'a> {
    /// In the order of the text.
    pub uses: Vec<Use>,
    variables: Vec<Binding<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Use {
    pub instruction: InstructionId,
    pub purpose: Purpose,
    pub pointer: Pointer,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Purpose {
    Access(Access),
    ToGeneric(Space),
    FromGeneric(Space),
}

/// The index of a register, or after those of a constant.
type Slot = u32;

#[derive(Clone, Copy)]
enum Step {
    Label,
    Jump,
    Use { instruction: InstructionId, purpose: Purpose, base: Slot, offset: Number },
    Compute { instruction: InstructionId, kind: Kind, bits: u8, is_guarded: bool, to: Slot, from: [Slot; 3] },
    Forget(Slot),
}

impl<'a> Pointers<'a> {
    pub fn of<I: InstructionSet>(function: &Function<'a, I>) -> Self {
        let Lowering { steps, values, variables, .. } = Lowering::of(function);
        let cells = values.into_iter().map(|shared| Cell { shared, local: Value::Unset, region: 0, is_read: false });
        let mut machine = Machine { cells: cells.collect(), written: Vec::new(), region: 0, is_settled: false };
        let mut uses = Vec::new();
        for pass in 0..=PASSES {
            if pass == PASSES {
                machine.cells[..function.body.registers().len()]
                    .iter_mut()
                    .for_each(|cell| cell.shared = Value::Unknown);
            }
            uses.clear();
            if machine.run(&steps, function.address_bits, &mut uses) {
                break;
            }
        }
        Self { uses, variables }
    }

    /// The variable that an address starts from.
    pub fn variable(&self, pointer: Pointer) -> Option<&Binding<'a>> {
        Some(&self.variables[pointer.variable? as usize])
    }
}

struct Cell {
    /// What holds at every label.
    shared: Value,
    /// What holds now, if it was written in the current `region`.
    local: Value,
    region: u32,
    /// Whether this pass has relied on `shared`.
    is_read: bool,
}

struct Machine {
    cells: Vec<Cell>,
    /// The registers written since the last label or branch.
    written: Vec<Slot>,
    /// Counts the labels that were passed.
    region: u32,
    is_settled: bool,
}

impl Machine {
    /// Whether all that it relied on still holds at the end.
    fn run(&mut self, steps: &[Step], address_bits: u32, uses: &mut Vec<Use>) -> bool {
        self.cells.iter_mut().for_each(|cell| cell.is_read = false);
        (self.is_settled, self.region) = (true, self.region + 1);
        self.written.clear();
        for &step in steps {
            match step {
                Step::Label | Step::Jump => {
                    self.share();
                    self.region += u32::from(matches!(step, Step::Label));
                }
                Step::Use { instruction, purpose, base, offset } => {
                    if let Value::Pointer(pointer) = self.read(base) {
                        let pointer = Pointer { offset: pointer.offset.plus(offset), ..pointer };
                        uses.push(Use { instruction, purpose, pointer });
                    }
                }
                Step::Compute { instruction, kind, bits, is_guarded, to, from } => {
                    let sources = from.map(|slot| self.read(slot));
                    let value = Value::compute(kind, bits.into(), address_bits, instruction, sources);
                    let old = if is_guarded { self.read(to) } else { Value::Unset };
                    self.write(to, old.join(value));
                }
                Step::Forget(register) => self.write(register, Value::Unknown),
            }
        }
        self.is_settled
    }

    fn read(&mut self, slot: Slot) -> Value {
        let cell = &mut self.cells[slot as usize];
        cell.is_read |= cell.region != self.region;
        if cell.region == self.region { cell.local } else { cell.shared }
    }

    fn write(&mut self, slot: Slot, value: Value) {
        let cell = &mut self.cells[slot as usize];
        (cell.local, cell.region) = (value, self.region);
        self.written.push(slot);
    }

    fn share(&mut self) {
        for slot in self.written.drain(..) {
            let cell = &mut self.cells[slot as usize];
            let joined = cell.shared.join(cell.local);
            self.is_settled &= !cell.is_read || joined == cell.shared;
            cell.shared = joined;
        }
    }
}

/// Turns instructions into steps, so that a further pass costs little.
struct Lowering<'f, 'a, I> {
    function: &'f Function<'a, I>,
    steps: Vec<Step>,
    /// By slot, the value at the start.
    values: Vec<Value>,
    unknown: Slot,
    variables: Vec<Binding<'a>>,
    numbers: FxHashMap<Binding<'a>, u32>,
}

impl<'f, 'a, I: InstructionSet> Lowering<'f, 'a, I> {
    fn of(function: &'f Function<'a, I>) -> Self {
        let body = &function.body;
        let mut values = vec![Value::Unset; body.registers().len()];
        body.parameters().filter_map(|each| each.register()).for_each(|register| values[register] = Value::Unknown);
        let (steps, unknown) = (Vec::with_capacity(function.classes.len() * 3 / 2), values.len() as Slot);
        values.push(Value::Unknown);
        let mut lowering =
            Self { function, steps, values, unknown, variables: Vec::new(), numbers: FxHashMap::default() };
        let mut targets = body.labels().filter_map(|label| body.label_target(label)).peekable();
        for (id, class) in function.instructions() {
            while targets.next_if_eq(&id).is_some() {
                lowering.steps.push(Step::Label);
            }
            lowering.instruction(id, class);
        }
        lowering
    }

    fn instruction(&mut self, instruction: InstructionId, class: &Class) {
        let (function, kind) = (self.function, class.kind);
        for access in class.accesses() {
            if let Some(address) = function.address(instruction, access) {
                // A variable that an instruction names is in the right space, even if the access is generic.
                let base = self.slot(instruction, &address.base, access.space.is_none());
                let (purpose, offset) = (Purpose::Access(access), Number::new(address.offset()));
                self.steps.push(Step::Use { instruction, purpose, base, offset });
            }
        }
        let sources = match kind {
            Kind::Jump => return self.steps.push(Step::Jump),
            Kind::Copy | Kind::Convert(_) | Kind::ToGeneric(_) | Kind::FromGeneric(_) => 1,
            Kind::Add | Kind::Subtract | Kind::Multiply | Kind::ShiftLeft | Kind::And | Kind::OrXor | Kind::Select => 2,
            Kind::MultiplyAdd => 3,
            _ => 0,
        };
        let mut written = function.body.writes(instruction).map(|register| register.index() as Slot);
        if sources > 0 && class.bits >= 32 {
            let guarded = function.body.instruction(instruction).node;
            let view = guarded.view();
            if let Some(OperandRef::Value(Operand::Name(_))) = view.fields()[0]
                && let Some(to) = written.next()
            {
                let from = std::array::from_fn(|index| match view.fields()[index + 1] {
                    Some(OperandRef::Value(operand)) if index < sources => self.slot(instruction, operand, false),
                    _ => self.unknown,
                });
                let purpose = match kind {
                    Kind::ToGeneric(space) => Some(Purpose::ToGeneric(space)),
                    Kind::FromGeneric(space) => Some(Purpose::FromGeneric(space)),
                    _ => None,
                };
                self.steps.extend(purpose.map(|purpose| Step::Use {
                    instruction,
                    purpose,
                    base: from[0],
                    offset: Number::ANY,
                }));
                self.steps.push(Step::Compute {
                    instruction,
                    kind,
                    bits: class.bits,
                    is_guarded: guarded.guard.is_some(),
                    to,
                    from,
                });
            }
        }
        self.steps.extend(written.map(Step::Forget));
    }

    fn slot(&mut self, instruction: InstructionId, operand: &Operand, is_generic: bool) -> Slot {
        let value = match operand {
            Operand::Name(_) | Operand::Offset(_) => {
                let Some(binding) = self.function.binding(instruction, operand) else { return self.unknown };
                match (binding.register(), operand) {
                    (Some(register), Operand::Name(_)) => return register.index() as Slot,
                    (_, Operand::Offset(sum)) => {
                        self.address_of(binding, Number::new(sum.offset), instruction, is_generic)
                    }
                    _ => self.address_of(binding, Number::new(0), instruction, is_generic),
                }
            }
            Operand::Element(element) => self.function.body.resolve(instruction, &element.array).and_then(|array| {
                let size = i64::from(array.ty?.bits()? / 8) * i64::from(array.vector.unwrap_or(1));
                let offset = element.index.value().and_then(|index| index.as_integer()?.checked_mul(size));
                self.address_of(array, offset.map_or(Number::ANY, Number::new), instruction, is_generic)
            }),
            _ => operand.value().and_then(|number| number.as_integer()).map(|value| Value::Number(Number::new(value))),
        };
        let Some(value) = value else { return self.unknown };
        self.values.push(value);
        self.values.len() as Slot - 1
    }

    fn address_of(
        &mut self,
        variable: Binding<'a>,
        offset: Number,
        source: InstructionId,
        is_generic: bool,
    ) -> Option<Value> {
        let mut space = Space::of(variable.space?)?;
        variable.layout().filter(|_| variable.ty.is_some_and(|ty| ty.bits().is_some()))?;
        // A device function's parameter is copied to the stack if an instruction takes its address.
        let in_kernel = self.function.body.header().is_some_and(|header| header.kind == FunctionKind::Kernel);
        if variable.kind == SymbolKind::Parameter && !in_kernel && self.function.classes[source].kind == Kind::Copy {
            space = Space::Local;
        }
        let number = *self.numbers.entry(variable).or_insert_with(|| {
            self.variables.push(variable);
            self.variables.len() as u32 - 1
        });
        Some(Value::Pointer(Pointer { space, is_generic, variable: Some(number), offset, source }))
    }
}
