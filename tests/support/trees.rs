//! Trees that are built by hand, many of them in shapes that no text has.

use fastrand::Rng;
use ptx_instructions::form::OperandMut;
use ptx_instructions::prelude::*;
use ptx_instructions::tree::*;
use ptx_instructions::{Module, parse_statements};

/// A valid module, with room for one more item and statement.
pub fn base() -> Module {
    let text = ".version 9.4 .target sm_90 .address_size 64 .file 1 \"a\" .global .u32 t[4]; .func f(.reg .u32 x) {}
        .entry k(.param .u32 n) { .reg .u32 r; .reg .u64 d; .reg .pred p; .reg .v2 .u32 v; .local .u32 l[4]; L: }";
    parse(text).unwrap()
}

pub fn with_item(item: impl Into<Item<Instruction>>) -> Module {
    let mut module = base();
    module.push(item);
    module
}

pub fn with_statement(statement: impl Into<Statement<Instruction>>) -> Module {
    let mut module = base();
    module.kernels_mut().next().unwrap().body.as_mut().unwrap().push(statement);
    module
}

/// The base with one random item, statement or change to the kernel's header.
pub fn random(rng: &mut Rng) -> Module {
    match rng.u8(..8) {
        0..4 => with_statement(instruction(rng)),
        4 => with_statement(statement(rng)),
        5 => changed_header(rng),
        _ => with_item(item(rng)),
    }
}

fn pick<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())].clone()
}

fn some<T>(rng: &mut Rng, mut make: impl FnMut(&mut Rng) -> T) -> Vec<T> {
    (0..rng.u8(..3)).map(|_| make(rng)).collect()
}

fn maybe<T>(rng: &mut Rng, make: impl FnOnce(&mut Rng) -> T) -> Option<T> {
    (rng.u8(..4) == 0).then(|| make(rng))
}

/// The last two are names only in a section and in a prototype.
fn name(rng: &mut Rng) -> Name {
    match rng.u8(..12) {
        0 => ".section .debug_info {}".parse::<Section>().unwrap().name,
        1 => ".reg .u32 _".parse::<Parameter>().unwrap().variable.name,
        _ => Name::new(pick(rng, &["r", "d", "p", "v", "t", "l", "L", "f", "fresh"])),
    }
}

fn text(rng: &mut Rng) -> Text {
    Text::new(pick(rng, &["a", "nounroll", "", "caf\u{e9}", "a\nb", "\x7f", "/*"])).unwrap()
}

fn operand(rng: &mut Rng, depth: u8) -> Operand {
    let inner = |rng: &mut Rng| operand(rng, depth + 1);
    match rng.u8(..if depth < 2 { 13 } else { 7 }) {
        0..3 => name(rng).into(),
        3 => pick(rng, &[Operand::from(1), (-4).into(), u64::MAX.into(), 1.5_f32.into(), Operand::Sink]),
        4 => Operand::Expr(pick(rng, &["1 << 4", "4", "-4", "1 | 2", "1 ? 4 : 8"]).parse::<Expr>().unwrap().into()),
        5 => Operand::Selection(Selection { name: name(rng), selector: Name::new(pick(rng, &["x", "%x"])) }.into()),
        6 => Operand::Offset(Offset { name: name(rng), offset: rng.i64(-1..2) * 4 }.into()),
        7 => Operand::vector(some(rng, inner)),
        8 | 9 => Operand::Element(Element { array: name(rng), index: inner(rng) }.into()),
        10 | 11 => Operand::Not(inner(rng).into()),
        _ => Operand::Minus(inner(rng).into()),
    }
}

fn instruction(rng: &mut Rng) -> Statement<Instruction> {
    const TEXT: &str = "ld.local.u32 r, [l]; st.local.u32 [l+0], r; mov.u64 d, t; add.u32 r, r, 1; not.pred p, p;
        setp.eq.and.u32 p|p, r, r, !p; ld.global.v2.u32 {r, r}, [t]; call f, (r); vmad.s32.s32.s32 r, r, r, r;";
    let mut statement = pick(rng, &parse_statements(TEXT).unwrap().statements).node;
    let Statement::Instruction(instruction) = &mut statement else { unreachable!() };
    instruction.guard = maybe(rng, name).map(Guard::from);
    let index = rng.usize(..instruction.operands().count());
    match instruction.operands_mut().nth(index).unwrap() {
        OperandMut::Address(address) => {
            address.base = operand(rng, 0);
            address.set_offset(rng.i64(-1..2) * 4);
            (address.shows_zero, address.unified) = (rng.bool(), rng.u8(..8) == 0);
        }
        OperandMut::List(list) => *list = some(rng, |rng| operand(rng, 1)).into_iter().collect(),
        other => other.values()[0] = operand(rng, 0),
    }
    statement
}

fn initializer(rng: &mut Rng, depth: u8) -> Initializer {
    match rng.u8(..if depth < 2 { 9 } else { 4 }) {
        0 | 1 => Initializer::Constant(rng.i32(0..300).into()),
        2 => Initializer::Constant(operand(rng, 1)),
        3 => {
            Initializer::Address(SymbolAddress { name: name(rng), generic: rng.bool(), offset: rng.i64(-1..2) }.into())
        }
        4 => Initializer::Masked(Masked { mask: 0xff, value: initializer(rng, depth + 1) }.into()),
        5 => Initializer::Bytes(some(rng, |rng| rng.u8(..)).into()),
        6 => Initializer::Fields(some(rng, |rng| (Name::new("width"), operand(rng, 2))).into()),
        _ => Initializer::List(some(rng, |rng| initializer(rng, depth + 1)).into()),
    }
}

fn variable(rng: &mut Rng) -> Variable {
    let mut variable = Variable::from(maybe(rng, name).unwrap_or(Name::new("fresh")));
    variable.count = maybe(rng, |rng| rng.u32(..3));
    variable.dimensions = some(rng, |rng| pick(rng, &[None, Some(2), Some(2)]));
    variable.initializer = rng.bool().then(|| initializer(rng, 0));
    variable
}

fn storage(rng: &mut Rng, usual: StateSpace) -> Storage {
    let space = maybe(rng, |rng| pick(rng, &[StateSpace::Const, StateSpace::Reg, StateSpace::Other(".far")]));
    let ty = pick(rng, &[ScalarType::U8, ScalarType::U64, ScalarType::TexRef]);
    let mut storage = Storage::new(space.unwrap_or(usual), ty);
    storage.vector = maybe(rng, |rng| rng.u8(..5));
    storage.bank = (rng.u8(..12) == 0).then_some(0);
    storage
}

fn declaration(rng: &mut Rng, space: StateSpace) -> Declaration {
    let mut declaration = Declaration::new(storage(rng, space), variable(rng));
    declaration.linkage = maybe(rng, |rng| pick(rng, &[Linkage::Visible, Linkage::Extern]));
    declaration.variables.truncate(rng.usize(..8));
    declaration
}

fn marker(rng: &mut Rng) -> Box<LineMarker> {
    Box::new(LineMarker { line: 1, file: text(rng), flags: some(rng, |_| 1) })
}

fn statement(rng: &mut Rng) -> Statement<Instruction> {
    let list = |rng: &mut Rng| {
        let targets = some(rng, |rng| (name(rng), maybe(rng, |rng| rng.u32(..2))));
        Box::new(TargetList { label: Name::new("list"), targets })
    };
    match rng.u8(..8) {
        0 => Statement::Label(name(rng)),
        1 => Statement::Pragma(some(rng, text)),
        2 => Statement::BranchTargets(list(rng)),
        3 => Statement::CallTargets(list(rng)),
        4 => Statement::Target(some(rng, |_| Name::new("sm_90"))),
        5 => Statement::LineMarker(marker(rng)),
        _ => declaration(rng, StateSpace::Local).into(),
    }
}

fn changed_header(rng: &mut Rng) -> Module {
    let mut module = base();
    let mut header = FunctionHeader::new(pick(rng, &[FunctionKind::Kernel, FunctionKind::Device]), Name::new("g"));
    let parameter = |rng: &mut Rng| {
        let mut parameter = Parameter::new(storage(rng, StateSpace::Param), variable(rng));
        parameter.pointer = maybe(rng, |rng| Pointer::new(maybe(rng, |_| StateSpace::Global), None));
        parameter.pointer.iter_mut().for_each(|pointer| pointer.explicit = rng.bool());
        parameter.into()
    };
    match rng.u8(..6) {
        0 => header.signature.results.push(parameter(rng)),
        1 => header.signature.parameters.push(parameter(rng)),
        2 => header.attributes.push(Attribute::Unified(1, 2)),
        3 => header.signature.directives.push(FunctionDirective::Pragma(some(rng, text)).into()),
        4 => header.signature.directives.push(FunctionDirective::Language(some(rng, |_| Language::Number(3))).into()),
        _ => {
            let tuning = pick(rng, &[Tuning::MaxNtid, Tuning::MaxNreg, Tuning::NoReturn]);
            header.signature.directives.push(FunctionDirective::Tuning(tuning, some(rng, |_| 32)).into());
        }
    }
    module.push(Function::new(header, Some(Block::default())));
    module
}

fn item(rng: &mut Rng) -> Item<Instruction> {
    let entry = |rng: &mut Rng| match (rng.u8(..6), pick(rng, &[Width::B8, Width::B64])) {
        (0, _) => SectionEntry::Label(name(rng)),
        (1, _) => SectionEntry::Bytes(some(rng, |rng| rng.u8(..))),
        (2, width) => SectionEntry::Unsigned(width, rng.u64(..300)),
        (3, width) => SectionEntry::Negative(width, rng.u64(1..3)),
        (4, width) => SectionEntry::Symbol(width, name(rng), 0),
        (_, width) => SectionEntry::Difference(width, name(rng), name(rng)),
    };
    let sources = ["\nx\n", "x", "\nx", "\na.source_end\n", "\n.source_end\n}}\n", "\r\nx\r\n", "\n\u{e9}\n"];
    match rng.u8(..10) {
        0 => Item::Pragma(some(rng, text)),
        1 => {
            let mut file = File::new(2, text(rng));
            (file.timestamp, file.size) = (maybe(rng, |_| 1), maybe(rng, |_| 2));
            file.into()
        }
        2 | 3 => {
            let dotted = ".section .debug_info {}".parse::<Section>().unwrap().name;
            Section { name: maybe(rng, name).unwrap_or(dotted), entries: some(rng, entry) }.into()
        }
        4 => Item::SourceSection(some(rng, |rng| CodeBlock::new(text(rng), 1, pick(rng, &sources)))),
        5 => {
            if rng.bool() {
                Item::Body(Block::default())
            } else {
                Item::LineMarker(marker(rng))
            }
        }
        _ => declaration(rng, StateSpace::Global).into(),
    }
}
