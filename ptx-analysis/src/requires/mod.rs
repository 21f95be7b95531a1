//! The oldest header under which a module means the same.

mod constraint;
mod meaning;
mod output;
mod solve;

use ptx_core::lexer::Tokens;
use ptx_core::release::Release;
use ptx_core::tree::{Item, Name, Target, Version};
use ptx_core::{Diagnostic, InstructionSet, Module, Position, Span, parse_with};

use crate::{check, check_source_with};
use constraint::Constraints;

/// The oldest header that keeps a module's meaning, and that still compiles for the module's own GPU.
///
/// It prints as a header that can replace the module's, with the reasons in comments.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Requirements {
    /// The oldest `.version` that will do with the first of the targets.
    pub version: Version,
    /// The targets that will do: first the one to use, then the others in order, which may need a newer
    /// version. It is empty if no header suits the module.
    pub targets: Vec<Target>,
    /// What rules out the version before; nothing if no statement does.
    pub version_demand: Option<Demand>,
    /// What rules out the target before the first, or all targets; nothing if no statement does.
    pub target_demand: Option<Demand>,
    /// The target that the module has.
    own: Target,
    release: &'static Release,
    /// The target that the caller chose.
    fixed: Option<Target>,
    /// The options that the module's `.target` has.
    options: Vec<String>,
    /// The module's `.version` and `.target` directives.
    directives: Vec<Span>,
}

/// A statement that rules out a version or a target.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Demand {
    /// The statement.
    pub span: Span,
    /// The instruction, or the feature of a declaration or directive, in words that are safe to print.
    pub text: String,
    /// Where the statement starts, after [`Requirements::located`].
    pub position: Option<Position>,
}

/// Works out what `module` needs from its instructions, special registers, declarations and directives.
///
/// Errors that no header mends are passed over; [`requires_source_with`] reports them.
pub fn requires<I: InstructionSet>(module: &Module<I>) -> Requirements {
    requirements(module, None)
}

/// Like [`requires`], with the target given: it finds the oldest version that will do for it.
pub fn requires_for<I: InstructionSet>(module: &Module<I>, target: Target) -> Requirements {
    requirements(module, Some(target))
}

/// The requirements of the module in `source`, with their lines, for a given target if there is one.
///
/// A module with errors gets those errors, unless the new header mends them all.
pub fn requires_source_with<I: InstructionSet>(
    source: impl AsRef<[u8]>,
    target: Option<Target>,
) -> Result<Requirements, Vec<Diagnostic>> {
    let source = source.as_ref();
    let errors = || check_source_with::<I>(source);
    let module = parse_with::<I>(source).map_err(|_| errors())?;
    let found = requirements(&module, target).located(source);
    let is_mended = |text: Vec<u8>| parse_with::<I>(text).is_ok_and(|module| check(&module).is_empty());
    if check(&module).is_empty() || found.apply(source).is_some_and(is_mended) { Ok(found) } else { Err(errors()) }
}

fn requirements<I: InstructionSet>(module: &Module<I>, fixed: Option<Target>) -> Requirements {
    let constraints = Constraints::of(module);
    let own = constraints.header.target;
    let options = module.target_names().filter(|word| Target::from_name(word).is_none());
    let header = module.items.iter().take_while(|item| !matches!(item.node, Item::Function(_)));
    let directives = header.filter(|item| matches!(item.node, Item::Version(_) | Item::Target(_)));
    let solve::Solution { version, targets, version_demand, target_demand } = solve::solve(&constraints, fixed);
    Requirements {
        version,
        targets,
        version_demand,
        target_demand,
        own,
        release: constraints.header.release,
        fixed,
        options: options.map(ToString::to_string).collect(),
        directives: directives.map(|item| item.span).collect(),
    }
}

impl Requirements {
    /// Gives the demands their lines and columns in the module's `source`.
    pub fn located(mut self, source: impl AsRef<[u8]>) -> Self {
        for demand in self.version_demand.iter_mut().chain(&mut self.target_demand) {
            demand.position = Some(demand.span.position(&source));
        }
        self
    }

    /// How the program changes with the target that was given to [`requires_for`], if it does.
    pub fn change_of_meaning(&self) -> Option<&'static str> {
        meaning::difference(self.own, *self.targets.first()?)
    }

    /// The module's `source` with the new version and target, and every other byte as it was.
    ///
    /// It is nothing if no header suits the module, or if the module was not parsed from this text.
    pub fn apply(&self, source: impl AsRef<[u8]>) -> Option<Vec<u8>> {
        let (source, target) = (source.as_ref(), self.targets.first()?);
        let (mut result, mut copied) = (Vec::with_capacity(source.len()), 0);
        for directive in &self.directives {
            source
                .get(directive.range())
                .filter(|text| text.starts_with(b".version") || text.starts_with(b".target"))?;
            for token in Tokens::within(source, directive.range()) {
                let word = str::from_utf8(token.text).unwrap_or_default();
                let new = if token.text.first().is_some_and(u8::is_ascii_digit) {
                    self.version.to_string()
                } else if word.parse::<Name>().is_ok_and(|name| Target::from_name(&name).is_some()) {
                    target.to_string()
                } else {
                    continue;
                };
                result.extend([source.get(copied..token.span().range().start)?, new.as_bytes()].concat());
                copied = token.span().range().end;
            }
        }
        result.extend(&source[copied..]);
        Some(result)
    }
}
