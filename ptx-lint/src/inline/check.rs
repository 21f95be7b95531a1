//! The checks of one expanded template.

use std::collections::{BTreeSet, HashSet};

use ptx_instructions::analysis::fragment::{Fragment, Header};
use ptx_instructions::form::{OperandRef, Shape};
use ptx_instructions::internal::quoted;
use ptx_instructions::lexer::{Token, TokenKind, tokenize};
use ptx_instructions::tree::{Guarded, ScalarType, StateSpace, Target};
use ptx_instructions::{Diagnostic, InstructionSet, Places, Severity, Span, Spanned, parse_statements_with};

use super::codes::{INPUT_WRITTEN, MISSING_OPERAND, NARROW_ADDRESS, UNSCOPED_NAME};
use super::constraint::Kind;
use super::expand::{self, Expanded, Placeholder, UNIQUE};
use super::{Derived, Template};

/// What the rest of a file says about names.
#[derive(Default)]
pub struct Surroundings {
    /// Those that may be declared outside the template, less their final digits.
    pub known: HashSet<Vec<u8>>,
    /// Those that one template leaves for another to use.
    pub shared: HashSet<Vec<u8>>,
    /// Whether an earlier template has left a block open.
    pub in_block: bool,
}

/// Its errors and warnings, with their places in the template.
pub fn check<I: InstructionSet>(
    template: &Template,
    expanded: &Expanded,
    target: Option<Target>,
    surroundings: &Surroundings,
) -> Vec<Diagnostic> {
    let checker = Checker { template, expanded, target, surroundings, outline: Outline::of(&expanded.text.bytes) };
    let (mut found, text) = checker.fewest_errors::<I>();
    if let Ok(block) = parse_statements_with::<I>(&text.bytes) {
        block.instructions().for_each(|instruction| checker.bindings(&instruction, &text, &mut found));
    }
    found.iter_mut().for_each(|each| text.relocate(each, &expanded.text.bytes));
    found.iter_mut().for_each(|each| checker.restore_spelling(each));
    found.extend(checker.missing_operands());
    found.extend(checker.unscoped_names());
    found.iter_mut().for_each(|each| expanded.text.relocate(each, &template.text));
    found
}

struct Checker<'a> {
    template: &'a Template,
    expanded: &'a Expanded,
    target: Option<Target>,
    surroundings: &'a Surroundings,
    outline: Outline<'a>,
}

impl Checker<'_> {
    fn kind(&self, placeholder: &Placeholder) -> Kind {
        placeholder.operand.map_or(Kind::Symbol, |operand| expand::kind(self.template, operand))
    }

    /// A constant is tried as a name that passes for anything, and then as each number that some form prescribes.
    fn fewest_errors<I: InstructionSet>(&self) -> (Vec<Diagnostic>, Derived) {
        let attempt = |constant: Option<i64>| {
            let text = self.completed(constant);
            (self.errors::<I>(&text.bytes), text)
        };
        let first = attempt(None);
        if first.0.is_empty() || !self.expanded.placeholders.iter().any(|each| self.kind(each) == Kind::Constant) {
            return first;
        }
        let slots = I::SET.forms().into_iter().flat_map(|form| form.operands);
        let prescribed =
            slots.filter_map(|slot| if let Shape::Literal(value) = slot.shape { Some(value) } else { None });
        let numbers: BTreeSet<_> = prescribed.chain([0, 1]).collect();
        let others = numbers.into_iter().map(|number| attempt(Some(number)));
        others.fold(first, |best, next| if next.0.len() < best.0.len() { next } else { best })
    }

    /// The text with the braces that other templates supply, and with a number for each constant that needs one.
    fn completed(&self, constant: Option<i64>) -> Derived {
        let (source, mut text) = (&self.expanded.text.bytes, Derived::default());
        let mut constants =
            self.expanded.placeholders.iter().filter(|each| self.kind(each) == Kind::Constant).peekable();
        text.push(&b"{".repeat(self.outline.closes), Span::default());
        let mut at = 0;
        while at < source.len() as u32 {
            let placeholder = constants.next_if(|each| each.span.start == at);
            let span = placeholder.map_or(Span { start: at, end: at + 1 }, |each| each.span);
            match placeholder.and_then(|_| constant.or(needs_number(source, span).then_some(1))) {
                Some(number) => text.push(number.to_string().as_bytes(), span),
                None => text.push(&source[span.range()], span),
            }
            at = span.end;
        }
        text.push(&b"\n}".repeat(self.outline.opens), Span { start: at, end: at });
        text
    }

    fn errors<I: InstructionSet>(&self, text: &[u8]) -> Vec<Diagnostic> {
        let operands = 0..self.template.constraints.len();
        let declaration = |operand| match expand::kind(self.template, operand) {
            Kind::Register(ty) => Some(format!(".reg {ty} {};", expand::name(self.template, operand))),
            _ => None,
        };
        let sigil = expand::name(self.template, 0);
        let is_external = |name: &[u8]| {
            stem(name) == stem(sigil.as_bytes()) || is_supplied(name) || self.surroundings.known.contains(stem(name))
        };
        let fragment = Fragment {
            is_items: self.outline.has_function,
            header: self.target.map_or(Header::Modern, Header::For),
            declarations: &operands.filter_map(declaration).collect::<String>(),
            is_external: &is_external,
            text,
        };
        let errors = fragment.check::<I>();
        // Outside a function, a template declares what a module does.
        let may_be_items = !errors.is_empty() && self.template.constraints.is_empty();
        let is_valid_items = || Fragment { is_items: !fragment.is_items, ..fragment }.check::<I>().is_empty();
        if may_be_items && is_valid_items() { Vec::new() } else { errors }
    }

    /// What an instruction does with an operand that its constraint does not allow.
    fn bindings<I: InstructionSet>(
        &self,
        instruction: &Spanned<&Guarded<I>>,
        text: &Derived,
        found: &mut Vec<Diagnostic>,
    ) {
        let Some(places) = Places::of::<I>(&text.bytes, instruction.span) else { return };
        // ptxas refuses a narrow address in these only when it generates code.
        let is_wide = matches!(instruction.opcode(), "ld" | "ldu" | "st" | "atom" | "red")
            && instruction.state_space().is_none_or(|space| space == StateSpace::Global);
        for (index, (role, operand)) in instruction.roles().enumerate() {
            for &span in places.operand(index).iter().flat_map(|place| &place.names) {
                let Some(placeholder) = self.placeholder_at(text.origin(span)) else { continue };
                let Some(constraint) = placeholder.operand.map(|operand| &self.template.constraints[operand]) else {
                    continue;
                };
                let (name, bound) = (self.written(placeholder), quoted(&constraint.text));
                let kind = self.kind(placeholder);
                if role.writes() && !constraint.is_output() {
                    let message = format!("{name} is written, but its constraint {bound} binds it as an input");
                    let severity = if kind == Kind::Constant { Severity::Error } else { Severity::Warning };
                    let help = "bind it as an output; the compiler assumes that an input keeps its value";
                    found.push(INPUT_WRITTEN.at(span, message).with_severity(severity).with_help(help));
                } else if is_wide
                    && matches!(operand, OperandRef::Address(_))
                    && kind == Kind::Register(ScalarType::B32)
                {
                    let message = format!("{name} is an address of 64 bits, but its constraint {bound} gives it 32");
                    let help = "bind it to a 64-bit register, or name the state space `.shared` or `.local`";
                    found.push(NARROW_ADDRESS.at(span, message).with_help(help));
                }
            }
        }
    }

    fn placeholder_at(&self, span: Span) -> Option<&Placeholder> {
        let all = &self.expanded.placeholders;
        all.binary_search_by_key(&span, |each| each.span).ok().map(|index| &all[index])
    }

    fn written(&self, placeholder: &Placeholder) -> String {
        quoted(&self.template.text[self.expanded.text.origin(placeholder.span).range()])
    }

    /// Makes a message about a placeholder spell it as the template does.
    fn restore_spelling(&self, found: &mut Diagnostic) {
        if let Some(placeholder) = self.placeholder_at(found.span) {
            let name = quoted(&self.expanded.text.bytes[placeholder.span.range()]);
            found.message = found.message.replace(&name, &self.written(placeholder));
        }
    }

    fn missing_operands(&self) -> impl Iterator<Item = Diagnostic> {
        self.expanded.placeholders.iter().filter(|each| each.operand.is_none()).map(|placeholder| {
            let help = match self.template.constraints.len() {
                0 => "the template has no operands".into(),
                count => format!("the operands are numbered from 0 to {}, outputs first", count - 1),
            };
            let message = format!("{} has no operand", self.written(placeholder));
            MISSING_OPERAND.at(placeholder.span, message).with_help(help)
        })
    }

    fn unscoped_names(&self) -> impl Iterator<Item = Diagnostic> {
        let Surroundings { shared, in_block, .. } = self.surroundings;
        let may_clash = move |name: &&Declared<'_>| {
            let is_unique = memchr::memmem::find(name.token.text, UNIQUE).is_some();
            name.is_local && name.depth == 0 && !is_unique && !in_block && !shared.contains(stem(name.token.text))
        };
        self.outline.declared.iter().filter(may_clash).map(|Declared { token, .. }| {
            let message =
                format!("{} is outside braces, so it clashes with itself if this is inlined twice", quoted(token.text));
            UNSCOPED_NAME.at(token.span(), message).with_help("put the whole template between `{` and `}`")
        })
    }
}

/// Whether the grammar has no place for a name at `span`.
fn needs_number(text: &[u8], span: Span) -> bool {
    let (before, after) = (text[..span.start as usize].trim_ascii_end(), text[span.end as usize..].trim_ascii_start());
    let is_operator = |byte: &u8| b"+-*/<>&^~?=".contains(byte);
    before.last().is_some_and(is_operator) || after.first().is_some_and(is_operator) || before.ends_with(b".align")
}

/// Whether the compiler or the driver may supply the name, as they do for a mangled one.
fn is_supplied(name: &[u8]) -> bool {
    name.starts_with(b"_Z") || name.starts_with(b"__") || matches!(name, b"vprintf" | b"malloc" | b"free")
}

/// A name less its final digits. All the members of a range have one stem.
pub fn stem(name: &[u8]) -> &[u8] {
    &name[..name.len() - name.iter().rev().take_while(|byte| byte.is_ascii_digit()).count()]
}

/// What a template leaves to others. It is found from tokens alone, since the template need not parse on its own.
#[derive(Default)]
pub struct Outline<'a> {
    /// How many blocks of earlier templates it closes.
    pub closes: usize,
    /// How many blocks it leaves open.
    pub opens: usize,
    /// The names that are still in scope at its end.
    pub declared: Vec<Declared<'a>>,
    /// The names that it has without declaring them.
    pub used: HashSet<&'a [u8]>,
    has_function: bool,
}

pub struct Declared<'a> {
    pub token: Token<'a>,
    depth: usize,
    /// Whether it is a register or a label.
    is_local: bool,
}

impl<'a> Outline<'a> {
    pub fn of(text: &'a [u8]) -> Self {
        let mut outline = Self::default();
        let mut tokens = tokenize(text).filter(|token| token.kind != TokenKind::Comment).peekable();
        let (mut first, mut parentheses, mut own) = (None::<Token<'_>>, 0_usize, HashSet::new());
        while let Some(token) = tokens.next() {
            let first_word = *first.get_or_insert(token);
            let is_label = token == first_word && tokens.peek().is_some_and(|next| next.text == b":");
            match token.text {
                b"{" => outline.opens += 1,
                b"}" if outline.opens == 0 => (outline.closes, outline.declared) = (outline.closes + 1, Vec::new()),
                b"}" => {
                    while outline.declared.pop_if(|name| name.depth == outline.opens).is_some() {}
                    outline.opens -= 1;
                }
                b"(" => parentheses += 1,
                b")" => parentheses = parentheses.saturating_sub(1),
                b".func" | b".entry" => outline.has_function = true,
                _ if token.kind == TokenKind::Name && (is_label || first_word.kind == TokenKind::Directive) => {
                    let is_local = (is_label || first_word.text == b".reg") && outline.closes == 0;
                    outline.declared.extend((parentheses == 0).then_some(Declared {
                        token,
                        depth: outline.opens,
                        is_local,
                    }));
                    own.insert(stem(token.text));
                }
                _ if token.kind == TokenKind::Name => _ = outline.used.insert(stem(token.text)),
                _ => {}
            }
            first.take_if(|_| matches!(token.text, b";" | b"{" | b"}" | b":"));
        }
        outline.used.retain(|name| !own.contains(name));
        outline
    }
}
