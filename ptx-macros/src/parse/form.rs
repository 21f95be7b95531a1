//! A Syntax line, and the modifiers in it.

use proc_macro2::Delimiter::Brace;
use syn::Result;

use super::cursor::{Cursor, render};
use super::{definition, operand, prose};
use crate::syntax::{Annotations, Form, Part, Place, Word};

pub fn read(input: &mut Cursor<'_>) -> Result<Form> {
    // Any instruction may have a guard, so a line that shows one says nothing more.
    let guard = input.marked("@").map(|guard| guard.text + " ").unwrap_or_default();
    let start = *input;
    let is_opcode = |word: &Word| word.text.starts_with(|c: char| c.is_ascii_alphabetic());
    let what =
        "a Syntax line such as `name.type d, a;` or a set such as `.type = { .u32 };`; put prose in a `//` comment";
    let opcode = input.need(what, |input| input.word().filter(is_opcode))?;
    let modifiers = parts(input)?;
    let mnemonic = render(input.since(start)).replace(", ", ",");
    let start = *input;
    let operands = operand::list(input)?;
    let text = format!("{guard}{}", format!("{mnemonic} {}", render(input.since(start))).trim_end());
    if !input.eat(";") && !may_follow(*input) {
        return Err(input.error("expected `,` between operands or `;` after the line; put prose in a `//` comment"));
    }
    Ok(Form {
        annotations: Annotations::default(),
        place: Place::default(),
        text: text + ";",
        opcode,
        modifiers,
        operands,
    })
}

/// Whether what comes next plainly starts something new, so that a `;` is not needed before it.
fn may_follow(mut input: Cursor<'_>) -> bool {
    input.is_empty()
        || ["#", "@", "---"].iter().any(|marks| input.at(marks))
        || definition::starts(input)
        || prose::is_heading(input)
        || (input.word().is_some() && parts(&mut input).is_ok_and(|parts| !parts.is_empty()))
}

/// Modifiers, up to whatever is none.
pub fn parts(input: &mut Cursor<'_>) -> Result<Vec<Part>> {
    let mut parts = Vec::new();
    loop {
        let mut ahead = *input;
        if ahead.modifier().is_some() && ahead.at("=") {
            return Ok(parts);
        }
        let span = input.span();
        if let Some(word) = input.marked(".").or_else(|| input.scope()) {
            parts.push(Part::Text(word));
        } else if let Some(inner) =
            input.attempt(|ahead| ahead.group(Brace).filter(|inner| inner.at(".") || inner.at("::")))
        {
            let alternatives = inner.all("`,` or `}`", |inner| inner.separated(",", alternative))?;
            parts.push(Part::Group { alternatives, optional: true, span });
        } else if let Some((marks, inner)) = [".", "::"].into_iter().find_map(|marks| choice(input, marks)) {
            let bare = |inner: &mut Cursor<'_>| {
                let word = inner.need("a name without a dot", Cursor::word)?;
                Ok(vec![Part::Text(Word { text: format!("{marks}{}", word.text), ..word })])
            };
            let span = inner.span();
            parts.push(Part::Group {
                alternatives: inner.all("`,` or `}`", |inner| inner.separated(",", bare))?,
                optional: false,
                span,
            });
        } else if input.at(".") && input.rest.len() > 1 {
            return Err(input.error("expected a modifier's name after this dot"));
        } else {
            return Ok(parts);
        }
    }
}

/// The inside of `.{1d,2d}` or `::{cta, cluster}`.
fn choice<'a>(input: &mut Cursor<'a>, marks: &'static str) -> Option<(&'static str, Cursor<'a>)> {
    input.attempt(|ahead| Some((marks, ahead.eat(marks).then(|| ahead.group(Brace))??)))
}

fn alternative(input: &mut Cursor<'_>) -> Result<Vec<Part>> {
    let parts = parts(input)?;
    if parts.is_empty() {
        return Err(input.error("expected a modifier such as `.sat`"));
    }
    // The reference has `{.abs.}`.
    input.eat(".");
    Ok(parts)
}
