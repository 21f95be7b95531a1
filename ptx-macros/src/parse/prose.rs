//! The words that are copied along with a Syntax block.

use syn::Result;

use super::cursor::Cursor;

/// The headings that follow the Syntax block in a section of the reference.
pub const LATER_HEADINGS: [&str; 7] =
    ["Description", "Semantics", "Notes", "PTX ISA Notes", "Target ISA Notes", "Examples", "Example"];

pub fn is_heading(input: Cursor<'_>) -> bool {
    LATER_HEADINGS.iter().chain(&["Syntax"]).any(|heading| { input }.eat_words(heading))
}

pub fn not_syntax(heading: &str) -> String {
    format!("`{heading}` is a heading of the reference; paste only what stands under `Syntax`")
}

/// Passes over a heading, or over one of the two phrases that Syntax blocks have outside comments.
pub fn skip(input: &mut Cursor<'_>) -> Result<bool> {
    let start = *input;
    if input.eat_words("Syntax") {
        input.eat(":");
        return Ok(true);
    }
    if let Some(heading) = LATER_HEADINGS.iter().find(|heading| input.eat_words(heading)) {
        input.eat(":");
        return if input.is_empty() || input.at("#") { Ok(true) } else { Err(start.error(not_syntax(heading))) };
    }
    let label = |ahead: &mut Cursor<'_>| {
        ahead.name()?;
        ahead.eat_words("floating point type").then(|| ahead.eat(":"))
    };
    let default = |ahead: &mut Cursor<'_>| {
        ahead.modifier();
        ahead.eat_words("defaults to").then(|| ahead.modifier())?
    };
    if input.attempt(label).is_some() || input.attempt(default).is_some() {
        return Ok(true);
    }
    // No opcode has a capital, so this is a title or a label.
    match { start }.name().filter(|word| word.text.starts_with(char::is_uppercase) && !word.text.contains('.')) {
        Some(word) if !super::definition::starts(start) => {
            Err(word.error(format!("`{}` is no opcode; put headings and prose in a `//` comment", word.text)))
        }
        _ => Ok(false),
    }
}
