//! Which accessors the view of an opcode has, given all of its forms.

use std::collections::BTreeMap;

use super::schema::{Form, Modifier, Operand};
use crate::model::pieces;
use crate::names::{camel, snake};

/// The places of three enums in the table of shared ones, which need more than a lookup.
pub const TYPES: usize = 0;
pub const SPACES: usize = 1;
const SUB_SPACES: usize = 2;

/// An enum of modifiers.
#[derive(Clone, Debug)]
pub struct Enum {
    pub name: String,
    /// The name for one value, then those for the first, the second and so on of several.
    pub accessors: Vec<String>,
    pub values: Vec<String>,
}

pub struct View {
    pub opcode: String,
    pub name: String,
    pub accessors: Vec<Accessor>,
    /// The enums that only this opcode has.
    pub enums: Vec<Enum>,
}

pub struct Accessor {
    pub name: String,
    /// Whether every instruction with this opcode has the part.
    pub required: bool,
    pub part: Part,
}

pub enum Part {
    Flag(String),
    FirstType,
    /// For each number of types that an instruction may have, the place of this one.
    TypeAt(Vec<(usize, usize)>),
    Shared(String, usize),
    SubSpace(usize),
    Own(String),
    /// Its keys in the forms, and its variant of `OperandRef` if that is always the same.
    Operand(Vec<String>, Option<String>),
}

/// The enum that a modifier belongs to.
#[derive(Clone, Copy, PartialEq)]
enum Home {
    Shared(usize),
    Own(usize),
}

/// The shared enum that all the values of a slot belong to.
pub fn shared_enum(slot: &Modifier, shared: &[Enum]) -> Option<usize> {
    let has = |index: usize, value: &String| shared[index].values.contains(value);
    // A new type or state space is known by its neighbours, as it is at run time.
    let is_named_type = slot.field.ends_with("type") || slot.field == "ty";
    if slot.values.iter().any(|value| pieces(value).count() != 1 || value.contains('[')) {
        None
    } else if slot.values.iter().any(|value| has(TYPES, value)) || (is_named_type && !slot.values[0].contains("::")) {
        Some(TYPES)
    } else if slot.values.iter().any(|value| has(SPACES, value) || has(SUB_SPACES, value)) {
        Some(SPACES)
    } else {
        (0..shared.len()).find(|&index| slot.values.iter().all(|value| has(index, value)))
    }
}

pub fn view(opcode: &str, forms: &[&Form], shared: &[Enum], renames: &BTreeMap<String, String>) -> View {
    let name = camel(opcode);
    let mut builder = Builder { forms, shared, renames, homes: Vec::new(), own: Vec::new(), accessors: Vec::new() };
    builder.sort_modifiers(&name);
    builder.operands();
    let operands = builder.accessors.len();
    builder.types();
    (SPACES..shared.len()).for_each(|index| builder.shared(index));
    let enums = builder.own_enums();
    builder.flags();
    builder.accessors.rotate_left(operands);
    View { opcode: opcode.into(), name, accessors: builder.accessors, enums }
}

struct Builder<'a> {
    forms: &'a [&'a Form],
    shared: &'a [Enum],
    renames: &'a BTreeMap<String, String>,
    /// A modifier that is not here is a flag.
    homes: Vec<(String, Home)>,
    own: Vec<Enum>,
    accessors: Vec<Accessor>,
}

impl<'a> Builder<'a> {
    fn slots(&self) -> impl Iterator<Item = &'a Modifier> + use<'a> {
        self.forms.iter().flat_map(|form| &form.modifiers)
    }

    fn home(&self, modifier: &str) -> Option<Home> {
        self.homes.iter().find(|(own, _)| own == modifier).map(|&(_, home)| home)
    }

    fn settle(&mut self, modifier: &str, home: Home) {
        if self.home(modifier).is_none() {
            self.homes.push((modifier.into(), home));
            if let Home::Own(index) = home {
                self.own[index].values.push(modifier.into());
            }
        }
    }

    /// Sets go first, since they tell which `.hi` or `.clamp` a literal is.
    fn sort_modifiers(&mut self, view: &str) {
        let (simple, rest): (Vec<_>, Vec<_>) = self
            .slots()
            .partition(|slot| slot.values.len() > 1 && slot.values.iter().all(|value| pieces(value).count() == 1));
        for slot in simple {
            let home = shared_enum(slot, self.shared).map_or_else(|| self.own_enum(view, slot), Home::Shared);
            slot.values.iter().for_each(|value| self.settle(value, home));
        }
        for slot in rest {
            for value in &slot.values {
                let mut may_lead = !slot.choice.is_empty();
                for piece in pieces(value) {
                    let lone =
                        Modifier { values: vec![piece.clone()], field: String::new(), choice: String::new(), ..*slot };
                    let shared = shared_enum(if *value == piece { slot } else { &lone }, self.shared)
                        .or_else(|| shared_enum(&lone, self.shared));
                    let home = self.home(&piece).or(shared.map(Home::Shared)).or_else(|| self.relative(&piece));
                    let home = home.or_else(|| may_lead.then(|| self.own_enum(view, slot)));
                    may_lead &= matches!(home, Some(Home::Shared(_)));
                    home.into_iter().for_each(|home| self.settle(&piece, home));
                }
            }
        }
    }

    /// The opcode's own enum for a slot: the one with its name or one of its values, or else a new one.
    fn own_enum(&mut self, view: &str, slot: &Modifier) -> Home {
        let field = self.renamed(&slot.field);
        let fits = |own: &Enum| own.accessors[0] == field || slot.values.iter().any(|value| own.values.contains(value));
        Home::Own(self.own.iter().position(fits).unwrap_or_else(|| {
            self.own.push(Enum {
                name: format!("{view}{}", camel(&field)),
                accessors: vec![field],
                values: Vec::new(),
            });
            self.own.len() - 1
        }))
    }

    /// The own enum whose values differ from `modifier` only in their numbers, as shapes do.
    fn relative(&self, modifier: &str) -> Option<Home> {
        let letters = |text: &str| text.replace(|c: char| c.is_ascii_digit(), "");
        let is_relative = |own: &Enum| own.values.iter().any(|value| letters(value) == letters(modifier));
        self.own.iter().position(is_relative).map(Home::Own)
    }

    fn renamed(&self, name: &str) -> String {
        self.renames.get(name).map_or(name, String::as_str).into()
    }

    /// The least and the most modifiers that pass `test` in one instruction.
    fn counts(&self, test: impl Fn(&str) -> bool) -> (usize, usize) {
        let of_slot = |slot: &Modifier| {
            let counts = slot.values.iter().map(|value| pieces(value).filter(|piece| test(piece)).count());
            let (least, most) =
                counts.fold((usize::MAX, 0), |(least, most), count| (count.min(least), count.max(most)));
            (if slot.optional { 0 } else { least }, most)
        };
        let of_form = |form: &&Form| form.modifiers.iter().map(of_slot).fold((0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
        self.forms.iter().map(of_form).fold((usize::MAX, 0), |a, b| (a.0.min(b.0), a.1.max(b.1)))
    }

    fn add(&mut self, name: &str, required: bool, part: Part) {
        let name = self.renamed(name);
        let is_taken = |name: &str| self.accessors.iter().any(|other| other.name == name);
        let name = if is_taken(&name) { crate::names::unique(&format!("{name}_modifier"), is_taken) } else { name };
        self.accessors.push(Accessor { name, required, part });
    }

    fn operands(&mut self) {
        let mut named: Vec<(String, Vec<&Operand>)> = Vec::new();
        for (index, operand) in self.forms.iter().flat_map(|form| form.operands.iter().enumerate()) {
            // `_` or a number stands where another form has a field.
            let mut peers =
                std::iter::once(operand).chain(self.forms.iter().filter_map(|form| form.operands.get(index)));
            let Some(name) = peers.find(|peer| peer.is_field).map(|peer| self.renamed(&peer.key)) else { continue };
            match named.iter_mut().find(|(known, _)| *known == name) {
                Some((_, uses)) => uses.push(operand),
                None => named.push((name, vec![operand])),
            }
        }
        for (name, uses) in named {
            let mut keys: Vec<_> = uses.iter().map(|operand| operand.key.clone()).collect();
            keys.sort();
            keys.dedup();
            let kind = uses.iter().all(|other| other.kind == uses[0].kind).then(|| uses[0].kind.clone());
            let required = uses.iter().filter(|operand| !operand.optional).count() >= self.forms.len();
            self.accessors.push(Accessor { name, required, part: Part::Operand(keys, kind) });
        }
    }

    /// `ty` is the first. The others are named as the forms with that many types name them.
    fn types(&mut self) {
        let (least, most) = self.counts(|piece| self.home(piece) == Some(Home::Shared(TYPES)));
        if most == 0 {
            return;
        }
        self.add("ty", least > 0, Part::FirstType);
        let is_type = |slot: &&Modifier| self.home(&slot.values[0]) == Some(Home::Shared(TYPES));
        let fields = |form: &&'a Form| Vec::from_iter(form.modifiers.iter().filter(is_type).map(|slot| &*slot.field));
        let mut lists: Vec<_> = self.forms.iter().map(fields).collect();
        lists.sort_by_key(Vec::len);
        let mut named: Vec<(String, Vec<(usize, usize)>)> = Vec::new();
        let groups: Vec<_> = lists.chunk_by(|a, b| a.len() == b.len()).collect();
        for group in &groups {
            let count = group[0].len();
            for place in usize::from(least < 2)..count {
                let mut fields = group.iter().chain(&lists).filter_map(|list| list.get(place));
                let name = match fields.find(|field| !matches!(**field, "" | "ty")) {
                    Some(field) => self.renamed(field),
                    None if place == 0 => continue,
                    None => self.renamed(&format!("ty{}", place + 1)),
                };
                match named.iter_mut().find(|(known, _)| *known == name) {
                    Some((_, places)) => places.push((count, place)),
                    None => named.push((name, vec![(count, place)])),
                }
            }
        }
        for (name, places) in named {
            let required = places.len() == groups.len() && least == lists[0].len();
            self.accessors.push(Accessor { name, required, part: Part::TypeAt(places) });
        }
    }

    fn shared(&mut self, index: usize) {
        let is_bank = |piece: &str| index == SPACES && piece.contains('[');
        let (least, most) = self.counts(|piece| self.home(piece) == Some(Home::Shared(index)) || is_bank(piece));
        let name = |of: &Enum, nth: usize| match of.accessors.get(nth + usize::from(most > 1)) {
            Some(name) => name.clone(),
            None => format!("{}{}", of.accessors[0], nth + 1),
        };
        let has_parts = index == SPACES && self.shared[SUB_SPACES].values.iter().any(|part| self.home(part).is_some());
        for nth in 0..most {
            self.add(&name(&self.shared[index], nth), nth < least, Part::Shared(self.shared[index].name.clone(), nth));
            if has_parts {
                self.add(&name(&self.shared[SUB_SPACES], nth), false, Part::SubSpace(nth));
            }
        }
    }

    /// Values that can stand together are no choice, and become flags.
    fn own_enums(&mut self) -> Vec<Enum> {
        let mut enums = Vec::new();
        for (index, own) in std::mem::take(&mut self.own).into_iter().enumerate() {
            match self.counts(|piece| self.home(piece) == Some(Home::Own(index))) {
                (least, 1) if own.values.len() > 1 => {
                    self.add(&own.accessors[0], least > 0, Part::Own(own.name.clone()));
                    enums.push(own);
                }
                _ => self.homes.retain(|&(_, home)| home != Home::Own(index)),
            }
        }
        enums
    }

    /// A modifier that every instruction has tells nothing, and gets no accessor.
    fn flags(&mut self) {
        let mut seen = Vec::new();
        for slot in self.slots() {
            for piece in slot.values.iter().flat_map(|value| pieces(value)) {
                if self.home(&piece).is_none() && !seen.contains(&piece) && self.counts(|other| other == piece).0 == 0 {
                    let is_set = !slot.choice.is_empty() && slot.values == [piece.as_str()];
                    let name = if is_set { slot.field.clone() } else { snake(&piece) };
                    // One letter would pass for an operand.
                    let needs_prefix = name.len() == 1 || name.starts_with('_') || name.ends_with('_');
                    let name = if needs_prefix { format!("is_{}", name.trim_matches('_')) } else { name };
                    self.add(&name, true, Part::Flag(piece.clone()));
                    seen.push(piece);
                }
            }
        }
    }
}
