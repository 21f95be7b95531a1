//! `include_ptx!`

use std::path::{Path, PathBuf};

use proc_macro2::TokenStream;
use ptx_instructions::{Diagnostic, LineIndex, check_source};
use quote::quote;
use syn::parse::{ParseStream, Parser};
use syn::{Error, LitStr, Macro, Result, Token};

const ERRORS_SHOWN: usize = 20;

pub fn expand(input: TokenStream) -> Result<TokenStream> {
    let fail = |message: String| Error::new_spanned(&input, message);
    let written = concatenation.parse2(input.clone())?;
    let caller = proc_macro::Span::call_site().local_file();
    let caller = input.clone().into_iter().next().and_then(|token| token.span().local_file()).or(caller);
    // An editor may not say which file it is expanding. The compiler always does, so no build goes unchecked.
    let Some(folder) = caller.as_deref().and_then(Path::parent) else {
        return Ok(quote!(::core::include_str!(#input)));
    };
    let package = std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
    let beside = folder.join(&written);
    let path = package.map(|package| package.join(&written)).filter(|path| !beside.exists() && path.exists());
    let path = path.unwrap_or(beside);

    let unreadable = |error: std::io::Error| fail(format!("cannot read {}: {error}", path.display()));
    let text = std::fs::read_to_string(&path).map_err(unreadable)?;
    let (lines, errors) = (LineIndex::new(&text), check_source(&text));
    let shown =
        errors.iter().take(ERRORS_SHOWN).map(|error| format!("{written}:{error}{}", excerpt(error, &text, &lines)));
    let hidden = errors.len().saturating_sub(ERRORS_SHOWN);
    crate::expand::all(shown.chain((hidden > 0).then(|| format!("{written} has {hidden} more errors"))).map(fail))?;

    let absolute = std::path::absolute(&path).map_err(unreadable)?.to_string_lossy().into_owned();
    // The compiler reads the file and any variable of the environment itself, so that Cargo sees them change.
    Ok(quote!({
        const _: &str = ::core::concat!(#input);
        ::core::include_str!(#absolute)
    }))
}

/// The line that an error is on.
fn excerpt(error: &Diagnostic, text: &str, lines: &LineIndex<'_>) -> String {
    let line = error.position.and_then(|position| lines.line(position.line)).map_or("", |line| &text[line.range()]);
    let printable = line.trim().chars().take(120).map(|c| if c.is_control() { ' ' } else { c });
    "\n    ".chars().chain(printable).collect()
}

/// Strings, `concat!` and `env!`, with commas between them.
fn concatenation(input: ParseStream<'_>) -> Result<String> {
    Ok(input.parse_terminated(string, Token![,])?.into_iter().collect())
}

fn string(input: ParseStream<'_>) -> Result<String> {
    if input.peek(LitStr) {
        return Ok(input.parse::<LitStr>()?.value());
    }
    let unexpected = input.error("expected a path: a string, or `concat!` of strings and `env!`");
    let call: Macro = input.parse().map_err(|_| unexpected.clone())?;
    match call.path.segments.last().map(|segment| segment.ident.to_string()).as_deref() {
        Some("concat") => call.parse_body_with(concatenation),
        Some("env") => {
            let name: LitStr = call.parse_body()?;
            std::env::var(name.value()).map_err(|error| Error::new(name.span(), error))
        }
        _ => Err(unexpected),
    }
}
