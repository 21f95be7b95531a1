//! Checks one operand against what is expected of it.

use ptx_core::form::{Expected, Joint, OperandRef, Role, Shape, Trait, Typing, View};
use ptx_core::internal::Size;
use ptx_core::internal::constant;
use ptx_core::internal::{one_of, quoted};
use ptx_core::tree::{Name, Number, Operand, ScalarType, Selection, TypeClass};

use super::wording::any_of;
use crate::check::{Context, Need, Origin, Symbol, SymbolKind};
use crate::unknown_variant;

/// Checks one operand of the current instruction.
#[derive(Clone, Copy)]
pub(super) struct OperandChecker<'a> {
    pub cx: &'a Context<'a>,
    pub view: &'a View<'a>,
    pub field: usize,
    pub expected: &'a Expected,
}

/// Why an operand will not do.
pub(super) enum Fault {
    /// It is this, and should be something else.
    Is(String),
    /// The whole message.
    Other(String),
}

pub(super) type Verdict<T = ()> = Result<T, Fault>;

#[inline]
pub(super) fn require(suits: bool, found: impl FnOnce() -> String) -> Verdict {
    if suits { Ok(()) } else { Err(Fault::Is(found())) }
}

impl OperandChecker<'_> {
    #[inline(never)]
    pub fn check(self, operand: OperandRef<'_>) {
        if let OperandRef::Address(address) = operand {
            return self.report_if_wrong(&address.base, self.address(address));
        }
        for value in operand.values() {
            self.report_if_wrong(value, self.value(value));
        }
    }

    /// Whether [`check`](Self::check) would find no fault.
    pub fn takes(self, operand: OperandRef<'_>) -> bool {
        match operand {
            OperandRef::Address(address) => self.address(address).is_ok(),
            _ => operand.values().iter().all(|value| self.value(value).is_ok()),
        }
    }

    /// Whether any scalar register of this one's type will do, whatever the header and the function.
    #[inline(never)]
    pub fn always_takes(self, name: &Name, register: &Symbol<'_>) -> bool {
        !self.is(Trait::Metadata) && !self.is(Trait::Handle) && self.symbol(name, register).is_ok()
    }

    #[inline]
    fn report_if_wrong(self, operand: &Operand, verdict: Verdict) {
        if let Err(fault) = verdict {
            self.report(operand, fault);
        }
    }

    #[inline]
    pub fn is(self, property: Trait) -> bool {
        self.expected.is(property)
    }

    #[inline]
    pub fn denies(self, property: Trait) -> bool {
        self.expected.denies(property)
    }

    /// Whether one of the operand's types passes the test, or it has none.
    #[inline]
    pub fn any_type(self, test: impl Fn(Typing) -> bool) -> bool {
        self.expected.types.is_empty() || self.expected.types.iter().copied().any(test)
    }

    #[inline]
    pub fn size(self) -> Size {
        if self.is(Trait::Relaxed) { Size::AtLeast } else { Size::Same }
    }

    #[inline]
    pub fn may_be_scalar(self) -> bool {
        self.expected.takes_length(0)
    }

    /// Whether a value that is in no register will do.
    fn may_be_computed(self) -> bool {
        self.is_plain_source() && !self.is(Trait::Register)
    }

    /// ptxas does not ask whether a scalar result after the first comma can be written.
    fn is_later_result(self) -> bool {
        let Expected { role, slot, .. } = self.expected;
        *role == Role::Write && self.field > 0 && slot.joint == Joint::Comma && self.may_be_scalar()
    }

    fn is_plain_source(self) -> bool {
        self.expected.role == Role::Read
            && self.expected.slot.joint != Joint::Inside
            && self.may_be_scalar()
            && self.named().is_none()
    }

    /// The kind of symbol that it must name, if it is no value at all.
    #[inline]
    fn named(self) -> Option<SymbolKind> {
        let label = self.is(Trait::Label).then_some(SymbolKind::Label);
        label.or(self.is(Trait::Targets).then_some(SymbolKind::BranchTargets))
    }

    #[inline]
    fn value(self, operand: &Operand) -> Verdict {
        match operand {
            _ if self.is(Trait::Metadata) => {
                match operand.as_name().is_some_and(|name| self.cx.is_metadata_label(name)) {
                    true => Ok(()),
                    false => {
                        Err(Fault::Other(format!("{} must be a `.metadata_label` of an earlier section", self.title())))
                    }
                }
            }
            Operand::Name(name) => self.cx.resolve(name).map_or(Ok(()), |symbol| self.symbol(name, symbol)),
            _ => self.compound(operand),
        }
    }

    fn compound(self, operand: &Operand) -> Verdict {
        match operand {
            Operand::Name(_) => self.value(operand),
            constant!() => {
                let number = evaluate(operand)?;
                // Where ptxas asks for a register of plain bits, it overlooks a float.
                let is_bits = self.expected.types.iter().any(|typing| typing.ty.class() == TypeClass::Bits);
                let is_overlooked = number.as_float().is_some() && is_bits && self.is_plain_source();
                let may_be_constant = self.may_be_computed() || is_overlooked || self.is_later_result();
                require(may_be_constant && !self.denies(Trait::Constant), || "a constant".into())?;
                self.constant(number)
            }
            Operand::Sink => require(self.is(Trait::Sink), || "a sink".into()),
            Operand::Vector(elements) => self.braces(elements),
            Operand::Selection(selection) => self.selection(selection),
            Operand::Offset(offset) => {
                self.cx.resolve(&offset.name).map_or(Ok(()), |symbol| self.offset(&offset.name, symbol))
            }
            Operand::Element(element) => {
                require(self.is(Trait::Variable), || "an element of an array".into())?;
                self.element(element)?.map_or(Ok(()), |array| self.variable(&element.array, array))
            }
            Operand::Not(inner) => {
                let negatable = self.expected.role == Role::Read
                    && self.named().is_none()
                    && self.any_type(|typing| typing.ty == ScalarType::Pred);
                require(negatable, || "negated".into())?;
                let mut predicate = self.expected.clone();
                predicate.types.retain(|typing| typing.ty == ScalarType::Pred);
                OperandChecker { expected: &predicate, ..self }.value(inner)
            }
            Operand::Minus(inner) => {
                let signed = matches!(self.expected.slot.shape, Shape::Part { signed: true, .. });
                require(signed, || "negated".into())?;
                let is_negated = |field: &&_| matches!(field, Some(OperandRef::Value(Operand::Minus(_))));
                if self.is(Trait::Addend) && self.view.fields()[..self.field].iter().filter(is_negated).count() % 2 == 1
                {
                    return Err(Fault::Other("the product or the addend may be negated, but not both".into()));
                }
                self.value(inner)
            }
            _ => unknown_variant(),
        }
    }

    #[inline]
    fn symbol(self, name: &Name, symbol: &Symbol<'_>) -> Verdict {
        let suits = match symbol.kind {
            kind if self.named().is_some() => self.named() == Some(kind),
            _ if self.is(Trait::Constant) => false,
            _ if self.is(Trait::Handle) => return self.handle(name, symbol),
            SymbolKind::Register | SymbolKind::SpecialRegister => return self.register(symbol, symbol.vector),
            SymbolKind::Variable | SymbolKind::Parameter if symbol.class == TypeClass::Opaque => {
                return self.reference(name, symbol);
            }
            SymbolKind::Variable | SymbolKind::Parameter if self.is(Trait::Variable) => {
                return self.variable(name, symbol);
            }
            SymbolKind::Function | SymbolKind::Kernel => return self.function(name, symbol),
            _ => false,
        };
        require(suits, || symbol.describe())
    }

    /// A register, or if `length` is zero one element of it.
    #[inline]
    fn register(self, symbol: &Symbol<'_>, length: u8) -> Verdict {
        let mut size = self.size();
        let mut held = symbol.ty;
        if symbol.kind == SymbolKind::SpecialRegister {
            self.special(symbol)?;
            size = if symbol.narrow { Size::AtLeast } else { size };
            if symbol.class != TypeClass::Predicate {
                held = if symbol.bits == 64 { ScalarType::U64 } else { ScalarType::U32 };
            }
        }
        let suits = match length {
            0 => self.may_be_scalar() && self.takes_register(held, size),
            _ => self.takes_vector(length.into(), held, size),
        };
        require(suits && !symbol.array, || symbol.describe())
    }

    #[inline]
    pub fn takes_register(self, held: ScalarType, size: Size) -> bool {
        self.any_type(|typing| typing.ty == held || (!self.is(Trait::Only) && typing.takes(held, size)))
    }

    #[cold]
    fn special(self, symbol: &Symbol<'_>) -> Verdict {
        if self.expected.role.writes() {
            return Err(Fault::Other("a special register cannot be written".into()));
        }
        require(self.is(Trait::Special), || format!("{}, which must first be copied to a register", symbol.describe()))
    }

    fn selection(self, selection: &Selection) -> Verdict {
        let Some(symbol) = self.cx.resolve(&selection.name) else { return Ok(()) };
        if let Shape::Part { selectors: selectors @ [_, ..], required, .. } = self.expected.slot.shape
            && (required || !is_element(&selection.selector))
        {
            if !selectors
                .iter()
                .any(|pattern| is_selector(selection.selector.as_bytes(), pattern.trim_start_matches('.').as_bytes()))
            {
                return Err(Fault::Other(format!("the selector of {} must be {}", self.title(), one_of(selectors))));
            }
            return self.symbol(&selection.name, symbol);
        }
        select(selection, symbol)?;
        let is_first_of_pair =
            self.field == 0 && self.view.slots().any(|(slot, it)| slot.joint == Joint::Pipe && it.is_some());
        if self.denies(Trait::Component) || is_first_of_pair {
            return Err(self.not_a_component(selection));
        }
        require(!self.is(Trait::Constant) && self.named().is_none(), || "a register".into())?;
        self.register(symbol, 0)
    }

    pub fn not_a_component(self, Selection { name, selector }: &Selection) -> Fault {
        let text = quoted(format!("{name}.{selector}"));
        Fault::Other(format!("{text} must first be copied to a register of its own to be {}", self.title()))
    }

    pub fn constant(self, number: Number) -> Verdict {
        let kind = if number.as_float().is_some() { "a float constant" } else { "an integer constant" };
        require(self.any_type(|typing| typing.takes_constant(number)), || kind.into())?;
        let limit = self.expected.limit.and_then(|name| Some((name, self.view.constant(name)?)));
        match limit.filter(|&(_, limit)| number.as_integer() > Some(limit.into())) {
            Some((name, limit)) => {
                Err(Fault::Other(format!("{} must not exceed `{name}`, which is {limit}", self.title())))
            }
            None => self.in_range(number),
        }
    }

    pub fn in_range(self, number: Number) -> Verdict {
        let values = self.expected.values;
        let within = |&(first, last, step): &(i64, i64, i64)| match number.as_integer() {
            Some(value) => (first..=last).contains(&value) && value.abs_diff(first).is_multiple_of(step.unsigned_abs()),
            None if !self.any_type(Typing::is_wide_float) && !self.may_be_scalar() => true,
            None => number.as_float().is_some_and(|value| (first as f64..=last as f64).contains(&value)),
        };
        if values.is_empty() || values.iter().any(within) {
            return Ok(());
        }
        let ranges = values.iter().map(|&(first, last, step)| match step {
            _ if first == last => first.to_string(),
            1 => format!("from {first} to {last}"),
            _ => format!("from {first} to {last} in steps of {step}"),
        });
        let (ranges, value) = (any_of(&Vec::from_iter(ranges)), Operand::from(number));
        Err(Fault::Other(format!("{} must be {ranges}, not {value}", self.title())))
    }

    /// `name+4`, which has the class of a register but not always its size.
    fn offset(self, name: &Name, symbol: &Symbol<'_>) -> Verdict {
        let may_be_sum =
            if symbol.kind == SymbolKind::Register { self.is_plain_source() } else { self.may_be_computed() };
        let takes_selector = matches!(self.expected.slot.shape, Shape::Part { selectors: [_, ..], .. });
        require(may_be_sum && !self.is(Trait::Constant) && !self.denies(Trait::Sum) && !takes_selector, || {
            "a sum".into()
        })?;
        let size = |typing: Typing| if typing.from_modifier { Size::Any } else { Size::Same };
        let suits = match symbol.kind {
            SymbolKind::Variable | SymbolKind::Parameter if self.is(Trait::Variable) => {
                return self.variable(name, symbol);
            }
            SymbolKind::Variable | SymbolKind::Parameter => self.any_type(Typing::takes_address),
            SymbolKind::Function | SymbolKind::Kernel => return self.function(name, symbol),
            SymbolKind::Register | SymbolKind::SpecialRegister if symbol.vector > 0 => {
                self.takes_vector(symbol.vector.into(), symbol.ty, Size::Same)
            }
            SymbolKind::Register => self.any_type(|typing| typing.takes(symbol.ty, size(typing))),
            SymbolKind::SpecialRegister => self.any_type(|typing| typing.takes(ScalarType::B32, size(typing))),
            _ => false,
        };
        require(suits, || format!("{} plus a constant", symbol.describe()))
    }

    /// A variable that stands for its address.
    fn variable(self, name: &Name, symbol: &Symbol<'_>) -> Verdict {
        require(self.may_be_computed() && self.any_type(Typing::takes_address), || symbol.describe())?;
        if symbol.kind == SymbolKind::Parameter && symbol.origin == Origin::Body {
            return Err(Fault::Other(format!("{} is an argument of a call, and has no address", quoted(name))));
        }
        self.in_space(name, symbol)
    }

    /// A function that stands for its address. ptxas gives it whatever type the modifiers ask for.
    fn function(self, name: &Name, symbol: &Symbol<'_>) -> Verdict {
        let is_untyped = self.expected.spaces.is_empty()
            && !self.denies(Trait::Function)
            && self.any_type(|typing| typing.from_modifier);
        require(self.may_be_computed() && (is_untyped || self.is(Trait::Function)), || symbol.describe())?;
        match symbol.kind {
            _ if !self.is(Trait::Function) => {}
            SymbolKind::Kernel => self.cx.needs(name, "the address of a kernel", Need::new(3, 1).on(35)),
            _ => self.cx.needs(name, "the address of a function", Need::new(2, 1)),
        }
        Ok(())
    }

    /// "operand `a` of `add.u32`"
    pub fn title(self) -> String {
        let mnemonic = self.view.mnemonic();
        let text: String = std::iter::once(mnemonic.opcode()).chain(mnemonic.modifiers()).collect();
        let text = if text.len() > 32 { mnemonic.opcode() } else { &text };
        format!("operand `{}` of `{text}`", self.expected.slot.name)
    }

    /// What the operand should be.
    fn wanted(self) -> String {
        if let Some(kind) = self.named() {
            return if kind == SymbolKind::Label { "a label" } else { "the label of a `.branchtargets` list" }.into();
        }
        let types = &self.expected.types;
        let registers = types.iter().map(|typing| typing.register_type().as_str());
        let registers = if types.is_empty() { String::new() } else { one_of(registers) + " " };
        if self.is(Trait::Handle) && self.is(Trait::Register) {
            return "a 64-bit handle".into();
        } else if self.is(Trait::Handle) {
            return format!("a {registers}reference or a 64-bit handle");
        } else if matches!(self.expected.slot.shape, Shape::Address { .. }) {
            return format!("an address in {} {registers}register", if types.is_empty() { "an integer" } else { "a" });
        }
        let constant = match () {
            () if self.any_type(Typing::takes_address) => Some("an integer constant"),
            () => self.any_type(Typing::is_wide_float).then_some("a float constant"),
        };
        let wider = if self.is(Trait::Relaxed) { " at least" } else { "" };
        // Where ptxas merely does not count the elements, the scalar is what is meant.
        let lengths = match &self.expected.lengths[..] {
            [] | [0, _, _, ..] => &[0],
            lengths => lengths,
        };
        let shapes = lengths.iter().map(|length| match length {
            0 if self.is(Trait::Constant) => constant.unwrap_or("a constant").into(),
            0 => format!("a {registers}register{wider}"),
            1 => format!("one {registers}register in braces"),
            _ => format!("a vector of {length} {registers}registers"),
        });
        let constant =
            constant.filter(|_| self.may_be_computed() && !self.denies(Trait::Constant) && !self.is(Trait::Constant));
        any_of(&Vec::from_iter(shapes.chain(constant.map(String::from))))
    }

    #[cold]
    fn report(self, operand: &Operand, fault: Fault) {
        let text = operand.to_string();
        let message = match fault {
            Fault::Is(found) => format!("{} must be {}, but {} is {found}", self.title(), self.wanted(), quoted(&text)),
            Fault::Other(message) => message,
        };
        let mut first = None;
        operand.for_each_name(&mut |name| _ = first.get_or_insert(name));
        let name = first.filter(|_| !matches!(operand, Operand::Vector(_)));
        self.cx.error_in_operand(self.view.fields()[..self.field].iter().flatten().count(), name, message);
    }
}

pub(super) fn evaluate(constant: &Operand) -> Verdict<Number> {
    match constant {
        Operand::Expr(expr) => expr.evaluate().map_err(|error| Fault::Other(error.to_string())),
        _ => constant.value().ok_or_else(|| Fault::Is("no constant".into())),
    }
}

/// In a pattern, `[0-3]` stands for any such digit.
fn is_selector(text: &[u8], pattern: &[u8]) -> bool {
    match (text, pattern) {
        ([digit, text @ ..], [b'[', first, b'-', last, b']', pattern @ ..]) => {
            (first..=last).contains(&digit) && is_selector(text, pattern)
        }
        ([own, text @ ..], [other, pattern @ ..]) => own == other && is_selector(text, pattern),
        _ => text == pattern,
    }
}

fn is_element(selector: &Name) -> bool {
    matches!(selector.as_bytes(), [b'x' | b'y' | b'z' | b'w' | b'r' | b'g' | b'b' | b'a'])
}

/// Checks that the selector picks an element of a vector register.
pub(super) fn select(Selection { name, selector }: &Selection, symbol: &Symbol<'_>) -> Verdict {
    let is_vector = symbol.vector > 0 && matches!(symbol.kind, SymbolKind::Register | SymbolKind::SpecialRegister);
    if is_vector && is_element(selector) {
        return Ok(());
    }
    let selector = quoted(format!(".{selector}"));
    Err(Fault::Other(match is_vector {
        true => format!("{selector} is no element of a vector; those are `.x`, `.y`, `.z` and `.w`"),
        false => format!("{selector} needs a vector register, but {} is {}", quoted(name), symbol.describe()),
    }))
}
