//! Finds short conditions that tell some instances of a block from others.

use ptx_core::form::{Facts, Section};

/// The ways in which the instances of a block can differ.
pub(super) struct Space {
    axes: Vec<Axis>,
}

/// A set of modifiers, or a literal modifier, an opcode or an operand that is there or not.
struct Axis {
    name: &'static str,
    /// Empty unless it is a set.
    values: Vec<&'static str>,
}

/// For each axis, 0 if it is absent and otherwise its value's place counted from 1.
pub(super) type Point = Vec<usize>;

/// An axis and the coordinates on it that meet the condition.
type Term = (usize, Vec<bool>);

fn meets(terms: &[Term], point: &Point) -> bool {
    terms.iter().all(|(axis, allowed)| allowed[point[*axis]])
}

impl Space {
    pub fn of(section: &Section) -> Self {
        let mut space = Self { axes: Vec::new() };
        for slot in section.forms.iter().flat_map(|form| form.modifiers) {
            match slot.name {
                name if name.starts_with('.') => space.add(name, slot.values),
                _ => slot.values.iter().for_each(|value| space.add(value, &[])),
            }
        }
        section.forms.iter().for_each(|form| space.add(form.opcode, &[]));
        section.forms.iter().flat_map(|form| form.operands).for_each(|slot| space.add(slot.name, &[]));
        space
    }

    fn add(&mut self, name: &'static str, values: &[&'static str]) {
        let at = self.axes.iter().position(|axis| axis.name == name && axis.values.is_empty() == values.is_empty());
        let at = at.unwrap_or_else(|| {
            self.axes.push(Axis { name, values: Vec::new() });
            self.axes.len() - 1
        });
        let new: Vec<_> = values.iter().filter(|value| !self.axes[at].values.contains(value)).collect();
        self.axes[at].values.extend(new);
    }

    pub fn point(&self, Facts { mnemonic, presence }: Facts) -> Point {
        let operands = mnemonic.form().operands.iter().enumerate().filter(|(index, _)| presence >> index & 1 == 1);
        let values = mnemonic.slots().filter_map(|(_, value)| value).chain(mnemonic.modifiers());
        let words: Vec<_> = operands.map(|(_, slot)| slot.name).chain(values).chain([mnemonic.opcode()]).collect();
        let coordinate = |axis: &Axis| match axis.values[..] {
            [] => usize::from(words.contains(&axis.name)),
            _ => axis.values.iter().position(|&value| Some(value) == mnemonic.value(axis.name)).map_or(0, |at| at + 1),
        };
        self.axes.iter().map(coordinate).collect()
    }

    /// Conditions that between them hold for all of `inside`, and as far as can be for none of
    /// `outside`. With each comes the index of a point that meets it.
    pub fn cover(&self, inside: &[&Point], outside: &[&Point]) -> Vec<(String, usize)> {
        let mut open: Vec<_> = (0..inside.len()).collect();
        let mut conditions = Vec::new();
        while let Some(&seed) = open.first() {
            let mut terms = self.separate(inside[seed], open.iter().map(|&at| inside[at]).collect(), outside.to_vec());
            widen(&mut terms, inside, outside);
            open.retain(|&at| !meets(&terms, inside[at]));
            let text = Vec::from_iter(terms.iter().map(|term| self.show(term))).join(" & ");
            let is_exact = !outside.iter().any(|point| meets(&terms, point));
            conditions.push((if is_exact { text } else { format!("{text} /* only in part */") }, seed));
        }
        conditions
    }

    /// Adds the most telling term that `seed` meets until no point of `outside` is left.
    fn separate(&self, seed: &Point, mut inside: Vec<&Point>, mut outside: Vec<&Point>) -> Vec<Term> {
        let mut terms = Vec::new();
        loop {
            let purity = |good: usize, bad: usize| (good as f64 / (good + bad) as f64).ln();
            let before = purity(inside.len(), outside.len());
            let mut best = (f64::MIN, None);
            for (axis, Axis { values, .. }) in self.axes.iter().enumerate() {
                let tally = |points: &[&Point]| {
                    let mut counts = vec![0; values.len().max(1) + 1];
                    points.iter().for_each(|point| counts[point[axis]] += 1);
                    counts
                };
                let (good, bad) = (tally(&inside), tally(&outside));
                let choices: [&dyn Fn(usize) -> bool; 3] =
                    [&|_| false, &|at| at > 0, &|at| bad[at] == 0 && good[at] > 0];
                for also in choices {
                    let allowed: Vec<_> = (0..good.len()).map(|at| at == seed[axis] || also(at)).collect();
                    let kept =
                        |counts: &[usize]| counts.iter().zip(&allowed).filter(|(_, kept)| **kept).map(|(n, _)| n).sum();
                    let (good, bad): (usize, usize) = (kept(&good), kept(&bad));
                    let gain = good as f64 * (purity(good, bad) - before);
                    if bad < outside.len() && gain > best.0 {
                        best = (gain, Some((axis, allowed)));
                    }
                }
            }
            let Some(term) = best.1 else { return terms };
            terms.push(term);
            inside.retain(|point| meets(&terms, point));
            outside.retain(|point| meets(&terms, point));
        }
    }

    fn show(&self, (axis, allowed): &Term) -> String {
        let Axis { name, values } = &self.axes[*axis];
        let (not, listed) = (if allowed[0] { "!" } else { "" }, !allowed[0]);
        let chosen: Vec<_> =
            values.iter().zip(&allowed[1..]).filter(|(_, kept)| **kept == listed).map(|(value, _)| *value).collect();
        let owners =
            |value: &str| self.axes.iter().filter(|axis| axis.name == value || axis.values.contains(&value)).count();
        match chosen[..] {
            [value] if owners(value) == 1 && !value[1..].contains('.') => format!("{not}{value}"),
            _ if chosen.len() == values.len() => format!("{not}{name}"),
            _ => format!("{not}{name}({})", chosen.join(" | ")),
        }
    }
}

/// Drops terms, and adds values to those that stay, as long as no more of `outside` gets in.
fn widen(terms: &mut Vec<Term>, inside: &[&Point], outside: &[&Point]) {
    let count = |terms: &[Term], points: &[&Point]| points.iter().filter(|point| meets(terms, point)).count();
    let intruders = count(terms, outside);
    for at in (0..terms.len()).rev() {
        let term = terms.remove(at);
        if count(terms, outside) > intruders {
            terms.insert(at, term);
        }
    }
    for at in 0..terms.len() {
        let (axis, mut allowed) = terms.remove(at);
        let coordinates = |points: &[&Point]| {
            Vec::from_iter(points.iter().filter(|point| meets(terms, point)).map(|point| point[axis]))
        };
        let barred = coordinates(outside);
        coordinates(inside).into_iter().filter(|value| !barred.contains(value)).for_each(|value| allowed[value] = true);
        terms.insert(at, (axis, allowed));
    }
}
