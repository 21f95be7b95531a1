//! Instances of a form, made from its descriptor alone.

use std::collections::HashSet;

use fastrand::Rng;
use ptx_core::form::{Codes, Expected, Facts, Flow, Form, Joint, ModifierSlot, Role, Shape, Trait, View};
use ptx_core::tree::{ScalarType, TypeClass};

use crate::header::USUAL;
use crate::{Case, Header};

/// An instruction of some form.
#[derive(Clone, Debug)]
pub struct Instance {
    /// Its form, its modifiers, and which operands it has.
    pub facts: Facts,
    /// The header that its operands were chosen for.
    pub header: Header,
    /// The text in each operand slot, less the brackets of an address.
    pub(crate) operands: Vec<Option<String>>,
    /// Whether `.unified` follows its address.
    pub(crate) unified: bool,
}

/// An instance that breaks no rule; nothing if the rules seem to leave none.
pub fn valid(form: &'static Form, rng: &mut Rng) -> Option<Instance> {
    const TRIES: usize = 5000;
    (0..TRIES).find_map(|_| {
        let facts = random_facts(form, rng);
        if facts.unmet(&USUAL[0].platform()).any(|(when, then)| !when.is_about_header() && !then.is_about_header()) {
            return None;
        }
        let header = *USUAL.iter().find(|header| header.allows(facts))?;
        Some(Writer { facts, header, rng, varied: true, registers: 0 }.instance())
    })
}

/// Up to `count` instances that differ in their modifiers or in their optional operands, whether or
/// not the `needs` rules allow them. Their operands are the plainest that should do.
pub fn sample(form: &'static Form, count: usize, rng: &mut Rng) -> Vec<Instance> {
    const PATIENCE: usize = 200;
    let (mut seen, mut instances, mut repeats) = (HashSet::new(), Vec::new(), 0);
    while instances.len() < count && repeats < PATIENCE {
        let facts = random_facts(form, rng);
        repeats += 1;
        if seen.insert(facts) {
            repeats = 0;
            let header = *USUAL.iter().find(|header| header.allows(facts)).unwrap_or(&USUAL[0]);
            instances.push(Writer { facts, header, rng, varied: false, registers: 0 }.instance());
        }
    }
    instances
}

fn random_facts(form: &'static Form, rng: &mut Rng) -> Facts {
    // Most optional modifiers exclude some others, so bare instances must be as common as full ones.
    let fullness = rng.f32() * 0.8 + 0.1;
    let mut code = |slot: &ModifierSlot| match slot.optional && rng.f32() > fullness {
        true => 0,
        false => rng.usize(1..=slot.values.len()) as u8,
    };
    let mut codes = Codes::default();
    let slots = form.modifiers.iter().filter(|slot| !slot.field.is_empty());
    codes.iter_mut().zip(slots).for_each(|(own, slot)| *own = code(slot));
    let mnemonic = View::new(form, codes, []).mnemonic();
    let slots = || form.operands.iter().enumerate();
    let presence =
        |groups: u32| slots().filter(|(_, slot)| groups >> slot.group & 1 == 1).map(|(index, _)| 1 << index).sum();
    let mut groups = rng.u32(..) | 1;
    let drawn = Facts { mnemonic, presence: presence(groups) };
    // Where a `with` rule says whether an optional operand is there, it overrules the draw.
    for (index, slot) in slots().filter(|(_, slot)| slot.group > 0) {
        if let Some(with) = drawn.expected(index, None).with {
            let is_there = USUAL.iter().any(|header| drawn.holds(with, Some(&header.platform())));
            groups = groups & !(1 << slot.group) | u32::from(is_there) << slot.group;
        }
    }
    Facts { mnemonic, presence: presence(groups) }
}

impl Instance {
    /// Its opcode and its modifiers.
    pub(crate) fn mnemonic(&self) -> String {
        let mnemonic = self.facts.mnemonic;
        let values = mnemonic.slots().filter_map(|(_, value)| value);
        std::iter::once(mnemonic.form().opcode).chain(values).collect()
    }

    /// Its text and its header.
    pub fn case(&self) -> Case {
        let close = if self.unified { "].unified" } else { "]" };
        let (mut text, mut is_open, mut comma) = (self.mnemonic(), false, " ");
        for (slot, operand) in self.facts.mnemonic.form().operands.iter().zip(&self.operands) {
            let Some(operand) = operand else { continue };
            if slot.joint != Joint::Inside && std::mem::take(&mut is_open) {
                text += close;
            }
            text += if slot.joint == Joint::Pipe { "|" } else { comma };
            if matches!(slot.shape, Shape::Address { .. }) {
                text += "[";
                is_open = true;
            }
            text += operand;
            comma = ", ";
        }
        Case { header: self.header, text: text + if is_open { close } else { "" } }
    }
}

/// Writes the operands of one instance.
struct Writer<'a> {
    facts: Facts,
    header: Header,
    rng: &'a mut Rng,
    /// Whether to use constants, variables and the like where a register would do.
    varied: bool,
    registers: usize,
}

impl Writer<'_> {
    fn instance(mut self) -> Instance {
        let Self { facts, header, .. } = self;
        let slots = 0..facts.mnemonic.form().operands.len();
        let is_there = |index: usize| facts.presence >> index & 1 == 1;
        let all: Vec<_> =
            slots.map(|index| is_there(index).then(|| facts.expected(index, Some(&header.platform())))).collect();
        let operands: Vec<_> = all.iter().map(|expected| Some(self.operand(expected.as_ref()?, &all))).collect();
        let mut pairs = all.iter().zip(&operands).filter_map(|(expected, text)| expected.as_ref().zip(text.as_ref()));
        let may_be_unified = pairs.any(|(expected, text)| {
            expected.slot.shape == Shape::Address { unified: true }
                && expected.spaces.contains(&".global")
                && text.starts_with('%')
        });
        Instance { facts, header, operands, unified: may_be_unified && self.sometimes() }
    }

    fn sometimes(&mut self) -> bool {
        self.varied && self.rng.u8(..5) == 0
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        if self.varied { self.rng.choice(choices) } else { choices.first() }.copied()
    }

    fn register(&mut self, ty: ScalarType) -> String {
        self.registers += 1;
        format!("%{}_{}", &ty.as_str()[1..], self.registers)
    }

    fn operand(&mut self, expected: &Expected, all: &[Option<Expected>]) -> String {
        let lists =
            |role| all.iter().flatten().filter(|other| other.slot.shape == Shape::List && other.role == role).count();
        match expected.slot.shape {
            Shape::Sink => "_".into(),
            Shape::Literal(value) => value.to_string(),
            Shape::List => format!("({})", self.register(ScalarType::B32)),
            Shape::Address { .. } => self.address(expected),
            _ if expected.is(Trait::Label) => "label".into(),
            _ if expected.is(Trait::Metadata) => "metadata_label".into(),
            _ if expected.is(Trait::Targets) => "label_list".into(),
            // A call has a callee, and after it a prototype if it is indirect.
            _ if self.facts.mnemonic.form().flow() == Flow::Call => {
                let names = Vec::from_iter(all.iter().flatten().filter(|other| other.slot.shape != Shape::List));
                match names[..] {
                    [_] => format!("function_{}_{}", lists(Role::Write), lists(Role::Read)),
                    [callee, ..] if std::ptr::eq(callee, expected) => self.register(ScalarType::B64),
                    _ => format!("prototype_{}_{}", lists(Role::Write), lists(Role::Read)),
                }
            }
            _ if expected.is(Trait::Handle) => self.handle(expected),
            Shape::Negatable => if self.sometimes() { "!" } else { "" }.to_owned() + &self.register(ScalarType::Pred),
            Shape::Part { selectors, required, .. } => {
                let selector = (required || self.sometimes()).then(|| self.rng.choice(selectors)).flatten();
                let ty = self.ty(expected);
                self.register(ty.map_or(ScalarType::B32, |(_, held)| held))
                    + &selector.map_or(String::new(), |text| self.selector(text))
            }
            _ => self.value(expected),
        }
    }

    /// Fills in each `[0-3]` of the pattern.
    fn selector(&mut self, pattern: &str) -> String {
        let mut parts = pattern.trim_start_matches('.').split('[');
        let start = format!(".{}", parts.next().unwrap_or_default());
        parts.fold(start, |text, part| match part.as_bytes() {
            [first, b'-', last, b']', ..] => format!("{text}{}{}", char::from(self.rng.u8(first..=last)), &part[4..]),
            _ => text + part,
        })
    }

    /// A type of the operand, and that of a register for it.
    fn ty(&mut self, expected: &Expected) -> Option<(ScalarType, ScalarType)> {
        let typing = self.pick(&expected.types)?;
        let held = match typing.register_type() {
            held if held == ScalarType::Pred => held,
            held => match held.bits() {
                Some(..8 | 129..) | None => ScalarType::B32,
                Some(bits) if self.sometimes() && !expected.is(Trait::Only) => {
                    format!(".b{bits}").parse().unwrap_or(held)
                }
                Some(_) => held,
            },
        };
        Some((typing.ty, held))
    }

    fn handle(&mut self, expected: &Expected) -> String {
        match self.pick(&expected.types).filter(|typing| typing.ty.class() == TypeClass::Opaque) {
            Some(typing) if !expected.is(Trait::Register) && !self.sometimes() => {
                format!("{}_variable", &typing.ty.as_str()[1..])
            }
            _ => self.register(ScalarType::B64),
        }
    }

    fn address(&mut self, expected: &Expected) -> String {
        if expected.is(Trait::Handle) {
            return self.handle(expected);
        }
        let variable = match self.pick(&expected.spaces) {
            Some(".param::func") => return "param_array".into(),
            Some(space) => ["global", "shared", "local", "const"].into_iter().find(|own| space[1..].starts_with(own)),
            None => None,
        };
        let base = match variable.filter(|_| !expected.is(Trait::Register) && self.sometimes()) {
            Some(space) => format!("{space}_array"),
            None => {
                let ty = self.ty(expected);
                self.register(ty.map_or(ScalarType::B64, |(_, held)| held))
            }
        };
        let is_alone = !self.facts.mnemonic.form().operands.iter().any(|slot| slot.joint == Joint::Inside);
        base + if is_alone && self.sometimes() { "+16" } else { "" }
    }

    fn value(&mut self, expected: &Expected) -> String {
        let (ty, held) = self.ty(expected).unwrap_or((ScalarType::B32, ScalarType::B32));
        let lengths = expected.lengths.iter().copied().filter(|&length| length > 0 || !expected.is(Trait::Braced));
        let length = self.pick(&Vec::from_iter(lengths)).filter(|_| !expected.is(Trait::Unbraced)).unwrap_or(0);
        let stands_alone = length == 0 && expected.slot.joint != Joint::Inside;
        let is_free = expected.role == Role::Read
            && stands_alone
            && !expected.is(Trait::Register)
            && !expected.denies(Trait::Constant);
        let is_constant = expected.is(Trait::Constant) || (is_free && self.sometimes());
        let mut element =
            || is_constant.then(|| self.constant(ty, expected)).flatten().unwrap_or_else(|| self.register(held));
        let mut elements = Vec::from_iter((0..length.max(1)).map(|_| element()));
        if expected.is(Trait::Layered) && length > 0 {
            elements[0] = self.register(ScalarType::U32);
        }
        if length == 0 && !expected.is(Trait::Braced) {
            elements.concat()
        } else {
            format!("{{{}}}", elements.join(", "))
        }
    }

    fn constant(&mut self, ty: ScalarType, expected: &Expected) -> Option<String> {
        match ty.class() {
            TypeClass::Bits | TypeClass::Signed | TypeClass::Unsigned | TypeClass::Predicate => {
                let (first, last, step) = self.pick(expected.values).unwrap_or((1, 1, 1));
                let steps = if self.varied && expected.limit.is_none() {
                    self.rng.i64(0..=last.saturating_sub(first) / step)
                } else {
                    0
                };
                Some((first + step * steps).to_string())
            }
            _ => matches!(ty, ScalarType::F32 | ScalarType::F64).then(|| "0f3F800000".into()),
        }
    }
}
