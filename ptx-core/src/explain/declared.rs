//! Special registers, the directives of functions, and the types that a release declares.

use crate::diagnostic::{closest, code, quoted};
use crate::release::{Needs, Release};
use crate::tree::{Features, TypeClass};
use crate::{Diagnostic, Span};

/// Nothing if `query` does not start as the name of one of these does.
pub(super) fn explain(release: &Release, query: &str) -> Option<Result<String, Diagnostic>> {
    let word = query.split_whitespace().next().filter(|word| word.starts_with(['%', '.']))?;
    // `%tid.x` is explained with `%tid`.
    let name = word.split_terminator('.').next().filter(|name| !name.is_empty()).unwrap_or(word);
    Some(if let Some(register) = release.special_register(name) {
        let notes = [
            register.volatile.then(|| "Its value may change between two reads.".into()),
            register.with.map(|directive| format!("A kernel that reads it needs {directive}.")),
        ];
        Ok(page(name, register.syntax, register.needs, notes.into_iter().flatten()))
    } else if let Some(directive) = release.directive(name) {
        let note = format!("It stands after the parameters of a function of the kind {}.", directive.kind);
        Ok(page(name, directive.syntax, directive.needs, [note]))
    } else if let Some(ty) = release.declared_types().find(|ty| ty.name == name) {
        let users = if ty.class == TypeClass::Alternate { "instructions" } else { "variables and instructions" };
        Ok(page(name, name, ty.needs, [format!("It is a type of {} bits, for {users}.", ty.bits)]))
    } else {
        let known = release.special_registers().map(|each| each.name).chain(release.directives().map(|each| each.name));
        let what = if name.starts_with('%') { "special register" } else { "directive of a function" };
        let error = Diagnostic::new(Span::new(0, query.len()), format!("{} is no {what}", quoted(name)))
            .with_code(code::INVALID_REQUEST);
        Err(error.with_optional_help(closest(name, known).map(|guess| format!("did you mean `{guess}`?"))))
    })
}

fn page(name: &str, syntax: &str, needs: Needs, notes: impl IntoIterator<Item = String>) -> String {
    let targets = needs.targets.iter().map(|target| match target.features {
        Features::Portable => format!("{target} or later"),
        Features::Family => format!("{target} or a later one of its family"),
        Features::Specific => target.to_string(),
    });
    let targets = Vec::from_iter(targets).join(", or ");
    let removed = needs.removed.map_or(String::new(), |first| format!(", and before {first}"));
    let mut text = format!("== {name} ==\n\nSyntax\n      {}\n", syntax.replace('\n', "\n      "));
    text += &format!("\nVersions and targets\n      .version {} or later{removed}\n", needs.version);
    text.extend((!targets.is_empty()).then(|| format!("      .target {targets}\n")));
    text.extend(notes.into_iter().map(|note| format!("\n{note}\n")));
    text
}
