//! The headers of functions, and call prototypes.
//!
//! A signature keeps its unknown parts as text. The caller decides whether those are errors.

use super::{Parse, Scanner};
use crate::Spanned;
use crate::diagnostic::quoted;
use crate::release::current;
use crate::tree::*;

impl Scanner<'_> {
    pub(super) fn function_header(&mut self) -> Parse<FunctionHeader> {
        let linkage = self.eat_with(Linkage::from_text);
        let kind = self.eat_with(FunctionKind::from_text).ok_or_else(|| self.expected("`.entry` or `.func`"))?;
        let (attributes, results) = match kind {
            FunctionKind::Kernel => (Vec::new(), Vec::new()),
            FunctionKind::Device => (self.attributes()?, self.parameters()?),
        };
        let name = self.name()?;
        Ok(FunctionHeader { linkage, kind, attributes, name, signature: self.signature(kind, results)? })
    }

    /// What follows `.callprototype`, up to the `;`.
    pub(super) fn prototype(&mut self) -> Parse<Signature> {
        let results = self.parameters()?;
        self.expect_word("_")?;
        self.signature(FunctionKind::Device, results)
    }

    fn signature(&mut self, kind: FunctionKind, results: Vec<Spanned<Parameter>>) -> Parse<Signature> {
        let parameters = self.parameters()?;
        let mut directives = Vec::new();
        while self.peek() == b'.' {
            let (_, word) = self.token();
            match current::tuning(word) {
                Some(tuning) if !tuning.is_for(kind) => {
                    return Err(self.error_here(word.len(), format!("{} cannot be used with `{kind}`", quoted(word))));
                }
                None if word != b".language" && (word != b".pragma" || kind == FunctionKind::Device) => {
                    let start = self.at;
                    let Some(node) = self.unknown_function_directive() else { break };
                    directives.push(Spanned { node, span: self.since(start) });
                }
                _ => directives.push(self.spanned(Self::function_directive)?),
            }
        }
        Ok(Signature { results, parameters, directives })
    }

    /// A list in parentheses, or else nothing.
    fn parameters(&mut self) -> Parse<Vec<Spanned<Parameter>>> {
        if !self.eat(b'(') {
            return Ok(Vec::new());
        }
        self.separated_until(b')', |scanner| {
            scanner.spanned(|scanner| {
                let start = scanner.at;
                scanner.parameter().or_else(|error| scanner.unknown_parameter(start, error))
            })
        })
    }

    pub(super) fn parameter(&mut self) -> Parse<Parameter> {
        let hidden = self.eat_word(".hidden");
        let storage = self.storage()?;
        let pointer = self.pointer()?;
        Ok(Parameter { hidden, storage, pointer, variable: self.parameter_variable()?, unparsed: None })
    }

    pub(super) fn parameter_variable(&mut self) -> Parse<Variable> {
        let mut variable = Variable::from(if self.eat_word("_") { Name::copied(b"_") } else { self.name()? });
        variable.dimensions = self.dimensions()?;
        Ok(variable)
    }

    fn pointer(&mut self) -> Parse<Option<Pointer>> {
        let explicit = self.eat_word(".ptr");
        let space = if explicit { self.eat_with(StateSpace::from_text) } else { None };
        let align = self.eat_word(".align").then(|| self.integer()).transpose()?;
        Ok((explicit || align.is_some()).then_some(Pointer { explicit, space, align }))
    }

    pub(super) fn function_directive(&mut self) -> Parse<FunctionDirective> {
        if self.eat_word(".pragma") {
            return Ok(FunctionDirective::Pragma(self.pragma()?));
        }
        if self.eat_word(".language") {
            return Ok(FunctionDirective::Language(self.separated(Self::language)?));
        }
        let tuning = self.eat_with(current::tuning).ok_or_else(|| self.expected("a tuning directive"))?;
        let mut values = Vec::new();
        let has_values = tuning.least_values() > 0 || self.peek().is_ascii_digit();
        while values.len() < tuning.most_values() && if values.is_empty() { has_values } else { self.eat(b',') } {
            values.push(self.integer()?);
        }
        Ok(FunctionDirective::Tuning(tuning, values))
    }

    pub(super) fn language(&mut self) -> Parse<Language> {
        if self.peek() == b'"' { self.text().map(Language::Name) } else { self.integer().map(Language::Number) }
    }

    /// What follows `.pragma`, with the `;`.
    pub(super) fn pragma(&mut self) -> Parse<Vec<Text>> {
        self.until(b';', |scanner| scanner.separated(Self::text))
    }
}
