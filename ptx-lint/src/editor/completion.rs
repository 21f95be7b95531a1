//! What may be typed next.

use std::collections::HashMap;

use ptx_instructions::analysis::fragment::{Fragment, Header as FragmentHeader};
use ptx_instructions::analysis::{Binding, Globals, SymbolKind};
use ptx_instructions::form::{Flow, Joint, Shape};
use ptx_instructions::tree::{Declaration, Name, ScalarType};
use ptx_instructions::{InstructionSet, Span, parse_statements_with};

use super::cursor::{Place, Typed};
use super::mnemonic::{Header, can_become, forms_of, next_words};
use super::{Document, range_length};

/// How many members of one range are offered. Typing more digits brings the others.
const MEMBERS_SHOWN: usize = 100;

const DIRECTIVES: [&str; 7] = [".reg", ".param", ".local", ".shared", ".align", ".pragma", ".loc"];

const TYPES: [&str; 18] = [
    ".pred", ".b8", ".b16", ".b32", ".b64", ".b128", ".u8", ".u16", ".u32", ".u64", ".s8", ".s16", ".s32", ".s64",
    ".f16", ".f16x2", ".f32", ".f64",
];

/// A word that may be typed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Completion {
    /// The word.
    pub text: String,
    /// What has been typed of it.
    pub span: Span,
    /// What kind of word it is.
    pub kind: CompletionKind,
    /// The type of a register or a variable.
    pub ty: Option<ScalarType>,
}

/// The kinds of [`Completion`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CompletionKind {
    /// The first word of an instruction.
    Opcode,
    /// A modifier or a directive.
    Modifier,
    /// A name in scope.
    Name(SymbolKind),
}

impl<I: InstructionSet> Document<I> {
    /// The words that start with what is typed before `offset`, and that fit there under the module's header.
    pub fn completions(&self, offset: u32) -> Vec<Completion> {
        let Some(Typed { word, place }) = self.typed(offset) else { return Vec::new() };
        let typed = &self.text[word.range()];
        let last_dot = typed.rfind('.').unwrap_or(0);
        let last_word = Span { start: word.start + last_dot as u32, ..word };
        let words = |words: &[&str], kind| {
            Vec::from_iter(words.iter().map(|&text| Completion { text: text.into(), span: last_word, kind, ty: None }))
        };
        let mut all = match place {
            Place::Mnemonic => {
                let kind = if last_dot == 0 { CompletionKind::Opcode } else { CompletionKind::Modifier };
                words(&next_words(I::SET, &typed[..last_dot], &typed[last_dot..], self.header()), kind)
            }
            Place::Directive => words(&[&DIRECTIVES[..], &TYPES].concat(), CompletionKind::Modifier),
            Place::Guard => self.names(word, &mut |binding| {
                binding.ty == Some(ScalarType::Pred) && binding.kind == SymbolKind::Register
            }),
            Place::Operand { mnemonic, before, index, closers } => {
                let mut judge = self.judge(mnemonic, &self.text[before.range()], index, &closers);
                self.names(word, &mut |binding| judge.as_mut().is_none_or(|judge| judge.takes::<I>(binding)))
            }
        };
        all.retain(|each| each.text.starts_with(&self.text[each.span.range()]));
        all
    }

    pub(super) fn header(&self) -> Header {
        Header { version: self.module().version(), target: self.module().target() }
    }

    fn names(&self, span: Span, fits: &mut dyn FnMut(&Binding<'_>) -> bool) -> Vec<Completion> {
        let (typed, globals) = (&self.text[span.range()], Globals::of(self.module()));
        let in_body = self.item_before(span.start).map_or(0, |item| span.start.min(item.span.end.saturating_sub(1)));
        let Some(body) = globals.body_at(in_body) else { return Vec::new() };
        let mut completions = Vec::new();
        for binding in body.in_scope(span.start) {
            if (binding.name.starts_with(typed) || typed.starts_with(binding.name)) && fits(&binding) {
                let completion =
                    |text| Completion { text, span, kind: CompletionKind::Name(binding.kind), ty: binding.ty };
                completions.extend(spellings(&binding, typed).into_iter().map(completion));
            }
        }
        completions
    }

    /// Finishes the instruction in the way of the first form that lets it parse.
    fn judge(&self, mnemonic: &str, before: &str, index: usize, closers: &str) -> Option<Judge> {
        let forms = forms_of(I::SET, mnemonic).into_iter().filter(|form| can_become(form, mnemonic, self.header()));
        let mut endings = forms.filter(|form| form.flow() != Flow::Call).map(|form| {
            let later = form.operands.iter().filter(|slot| slot.joint == Joint::Comma).skip(index + 1);
            let rest = later.filter(|slot| slot.group == 0).map(|slot| match slot.shape {
                Shape::Address { .. } => ", [$other]".into(),
                Shape::Literal(value) => format!(", {value}"),
                Shape::Sink => ", _".into(),
                _ => ", $other".into(),
            });
            format!("{closers}{};", rest.collect::<String>())
        });
        let after = endings.find(|after| parse_statements_with::<I>(format!("{before}$other{after}")).is_ok())?;
        // An element is judged in vectors of each length that hold nothing else.
        let brace = before.rfind('{').filter(|_| closers.starts_with('}'));
        let more = if brace.is_some() { &[0, 1, 3, 7][..] } else { &[0] };
        Some(Judge {
            before: brace.map_or(before, |brace| &before[..=brace]).into(),
            afters: more.iter().map(|&more| ", $name".repeat(more) + &after).collect(),
            header: self.header().target.map_or(FragmentHeader::Modern, FragmentHeader::For),
            verdicts: HashMap::new(),
        })
    }
}

/// Asks the checker which names an operand takes, once for each kind of declaration.
struct Judge {
    before: String,
    afters: Vec<String>,
    header: FragmentHeader,
    verdicts: HashMap<(String, String), bool>,
}

impl Judge {
    fn takes<I: InstructionSet>(&mut self, binding: &Binding<'_>) -> bool {
        if self.before.ends_with('{') && binding.kind != SymbolKind::Register {
            return false;
        }
        let mut name = "$name".to_owned();
        let declarations = match (binding.kind, binding.declaration.variable()) {
            (_, Some((storage, variable))) => {
                let mut variable = variable.clone();
                (variable.name, variable.count, variable.initializer) = (Name::new(&name), None, None);
                variable.dimensions.fill(Some(1));
                Declaration::new(storage.clone(), variable).to_string()
            }
            (SymbolKind::SpecialRegister, _) => {
                name = spellings(binding, "").swap_remove(0);
                String::new()
            }
            (SymbolKind::Function | SymbolKind::Kernel, _) => ".extern .func $name();".into(),
            (SymbolKind::Label, _) => "$name:".into(),
            (SymbolKind::BranchTargets, _) => "$label: $name: .branchtargets $label;".into(),
            _ => return false,
        };
        let (header, Self { before, afters, verdicts, .. }) = (self.header, self);
        *verdicts.entry((name, declarations)).or_insert_with_key(|(name, declarations)| {
            // A parameter is declared in a header, where it may be read and its address taken.
            let is_parameter = binding.kind == SymbolKind::Parameter;
            let is_valid = |after: &String| {
                let instruction = format!("{before}{name}{}", after.replace("$name", name));
                let text = match is_parameter {
                    true => format!(".func $f({}) {{ {instruction} }}", declarations.trim_end_matches(';')),
                    false => format!(".func $f() {{ {declarations} {instruction} }}"),
                };
                let stores_argument = || {
                    Fragment { declarations, header, ..Fragment::statements(instruction.as_bytes()) }
                        .check::<I>()
                        .is_empty()
                };
                let fragment = Fragment { is_items: true, header, ..Fragment::statements(text.as_bytes()) };
                fragment.check::<I>().is_empty() || (is_parameter && stores_argument())
            };
            afters.iter().any(is_valid)
        })
    }
}

/// The names that a binding stands for. Those of a range are the first that go on from `typed`.
fn spellings(binding: &Binding<'_>, typed: &str) -> Vec<String> {
    let name = binding.name;
    if binding.kind == SymbolKind::SpecialRegister && binding.vector.is_some() {
        return ["x", "y", "z"].map(|element| format!("{name}.{element}")).into();
    }
    let Some(count) = range_length(binding) else { return vec![name.into()] };
    let numbers: Vec<u64> = match typed.strip_prefix(name).and_then(|digits| digits.parse::<u32>().ok()).map(u64::from)
    {
        Some(0) => vec![0],
        Some(start) => [1, 10, 100].into_iter().flat_map(|scale| start * scale..(start + 1) * scale).collect(),
        None => (0..MEMBERS_SHOWN as u64).collect(),
    };
    let members = numbers.into_iter().filter(|&number| number < count.into()).take(MEMBERS_SHOWN);
    members.map(|number| format!("{name}{number}")).collect()
}
