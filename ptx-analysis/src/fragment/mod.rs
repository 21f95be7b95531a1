//! Checks PTX that is only a part of a module: a quote, inline assembly, or what a builder is given.
//!
//! The text is put into a module of its own, so the verdict is that of the ordinary checker.

mod instruction;

use std::collections::BTreeMap;

use ptx_core::internal::{NEWEST, code, locate_all};
use ptx_core::tree::{Features, Target};
use ptx_core::{Diagnostic, InstructionSet};

pub use instruction::{check_instruction, limits_constants};

use crate::check::check_source_open;

/// A part of a module, and what is known of the rest.
#[derive(Clone, Copy)]
pub struct Fragment<'a> {
    /// The text.
    pub text: &'a [u8],
    /// Whether it is what stands at the top level, and not in a body.
    pub is_items: bool,
    /// The header that it must be valid under.
    pub header: Header,
    /// Statements that declare names around it.
    pub declarations: &'a str,
    /// Whether a name may be declared elsewhere. If nothing here declares it, it passes for anything.
    pub is_external: &'a (dyn Fn(&[u8]) -> bool + Sync),
}

/// The `.version` and the `.target` of a [`Fragment`].
#[derive(Clone, Copy)]
pub enum Header {
    /// The text starts with a header of this length.
    Own(usize),
    /// The newest version, and this target.
    For(Target),
    /// The newest version, and for each statement any target from `sm_60` on.
    Modern,
    /// For each statement, any version and target.
    Any,
}

impl<'a> Fragment<'a> {
    /// Statements for any modern target, whose names may all be declared elsewhere.
    pub fn statements(text: &'a [u8]) -> Self {
        Self { text, is_items: false, header: Header::Modern, declarations: "", is_external: &|_| true }
    }

    /// Its errors in order, with their places in its own text.
    pub fn check<I: InstructionSet>(&self) -> Vec<Diagnostic> {
        self.check_by(&|module| check_source_open::<I>(module, &|name| (self.is_external)(name.as_bytes())))
    }

    /// A statement is valid if some header takes it. If none does, it gets the errors of the header with the fewest.
    fn check_by(&self, check: &dyn Fn(&[u8]) -> Vec<Diagnostic>) -> Vec<Diagnostic> {
        let ends: Vec<_> = memchr::memchr_iter(b';', self.text).collect();
        let headers = self.header.choices();
        // A few statements are valid only in a kernel.
        let in_kernel = headers.first().filter(|_| !self.is_items).map(|header| (header, ".entry"));
        let mut verdicts = headers.iter().map(|header| (header, ".func")).chain(in_kernel).map(|(header, kind)| {
            let mut by_statement = BTreeMap::<usize, Vec<Diagnostic>>::new();
            for error in self.errors_under(header, kind, check) {
                by_statement
                    .entry(ends.partition_point(|&end| end < error.span.start as usize))
                    .or_default()
                    .push(error);
            }
            by_statement
        });
        let mut fewest = verdicts.next().unwrap_or_default();
        let is_final =
            |error: &Diagnostic| [code::SYNTAX, code::UNKNOWN_INSTRUCTION, code::UNDECLARED].contains(&error.code);
        while !fewest.values().flatten().all(is_final)
            && let Some(mut verdict) = verdicts.next()
        {
            fewest.retain(|statement, errors| {
                let Some(others) = verdict.remove(statement) else { return false };
                if others.len() < errors.len() {
                    *errors = others;
                }
                true
            });
        }
        let mut errors: Vec<_> = fewest.into_values().flatten().collect();
        locate_all(&mut errors, self.text);
        errors
    }

    fn errors_under(&self, header: &str, kind: &str, check: &dyn Fn(&[u8]) -> Vec<Diagnostic>) -> Vec<Diagnostic> {
        let split = if let Header::Own(length) = self.header { length } else { 0 };
        let (open, close) = match self.is_items {
            true => (String::new(), ""),
            false => (format!("{kind} $fragment$() {{ {} {{\n", self.declarations), "\n} }"),
        };
        let added = [header.as_bytes(), b"\n", open.as_bytes()].concat();
        let mut errors = check(&[&self.text[..split], &added, &self.text[split..], close.as_bytes()].concat());
        let (added, length) = (split as u32..(split + added.len()) as u32, self.text.len() as u32);
        errors.retain(|error| !added.contains(&error.span.start));
        for error in &mut errors {
            error.related.take_if(|related| added.contains(&related.span.start));
            for (span, _) in error.places_mut().filter(|(span, _)| span.start >= added.end) {
                [span.start, span.end] = [span.start, span.end].map(|at| (at - added.len() as u32).min(length));
            }
        }
        errors
    }
}

impl Header {
    /// The texts to try. Between them, their targets have the features of all others.
    fn choices(self) -> Vec<String> {
        let newest = |target: &dyn std::fmt::Display| format!(".version {NEWEST} .target {target} .address_size 64");
        let specific = Target::known().filter(|target| target.features == Features::Specific);
        let others = ["sm_60", "sm_90, texmode_independent"];
        let modern = specific.map(|target| newest(&target)).chain(others.iter().map(|target| newest(target)));
        let old =
            ["6.2 .target sm_72", "6.0 .target sm_70", "3.2 .target sm_35", "2.0 .target sm_20", "1.3 .target sm_13"];
        match self {
            Self::Own(_) => vec![String::new()],
            Self::For(target) => vec![newest(&target)],
            Self::Modern => modern.collect(),
            Self::Any => modern.chain(old.map(|header| format!(".version {header}"))).collect(),
        }
    }
}
