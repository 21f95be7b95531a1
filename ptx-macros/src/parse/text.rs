//! Pasted text in a string, for characters that Rust's lexer refuses.

use proc_macro2::{Group, Span, TokenStream, TokenTree};
use syn::Result;

use super::cursor::{self, Atom};
use super::prose;
use crate::syntax::Word;

/// The block's atoms, with those of each string in place of the string.
pub fn atoms(block: TokenStream) -> Result<Vec<Atom>> {
    let mut atoms = Vec::new();
    for atom in cursor::atoms(block, 0)? {
        match atom {
            Atom::Text(text) => atoms.extend(cursor::atoms(tokens(&text)?, 0)?),
            other => atoms.push(other),
        }
    }
    Ok(atoms)
}

fn tokens(string: &Word) -> Result<TokenStream> {
    let text: String = string.text.chars().filter_map(plain).collect();
    // Prose seldom makes tokens, so its heading must be found first.
    let (above_last_line, _) = text.trim_end().rsplit_once('\n').unwrap_or_default();
    let mut lines = above_last_line.lines().map(|line| line.trim().trim_end_matches(':'));
    if let Some(heading) = lines.find(|line| prose::LATER_HEADINGS.contains(line)) {
        return Err(string.error(prose::not_syntax(heading)));
    }
    let code = text.lines().map(|line| line.split("//").next().unwrap_or_default());
    if let Some(odd) = code.flat_map(str::chars).find(|c| !c.is_ascii() || "'`\\".contains(*c)) {
        return Err(string.error(format!("a Syntax line cannot have {odd:?}; put prose in a `//` comment")));
    }
    let tokens =
        text.parse().map_err(|_| string.error("this text has a bracket, a comment or a quote that is not closed"))?;
    Ok(at(string.span, tokens))
}

/// The ASCII character that a web page or a PDF means by `c`.
fn plain(c: char) -> Option<char> {
    match c {
        '\u{ad}' | '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}' => None,
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        _ if c != '\n' && c.is_whitespace() => Some(' '),
        _ => Some(c),
    }
}

/// The tokens, all at `span`, so that errors point at the string.
fn at(span: Span, tokens: TokenStream) -> TokenStream {
    let moved = tokens.into_iter().map(|token| {
        let mut token = match token {
            TokenTree::Group(group) => Group::new(group.delimiter(), at(span, group.stream())).into(),
            other => other,
        };
        token.set_span(span);
        token
    });
    moved.collect()
}
