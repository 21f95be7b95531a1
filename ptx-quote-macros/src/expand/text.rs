//! The pieces as PTX text, and the way back from a place in that text to Rust's tokens.

use std::ops::Range;

use proc_macro2::{Ident, Span as RustSpan};
use ptx_instructions::{Diagnostic, Span};
use quote::quote;
use syn::Error;

use super::tokens::{Deferred, Quote, STAND_IN};

pub struct Text {
    pub text: String,
    first: usize,
    /// The bytes of each piece from `first` on.
    places: Vec<Range<usize>>,
}

impl Text {
    /// The text of some pieces as they are.
    pub fn of(quote: &Quote, pieces: Range<usize>) -> Self {
        Self::with(quote, pieces, |at| quote.text(at))
    }

    /// The whole quote, with an instruction that needs nothing in the place of each deferred one.
    pub fn whole(quote: &Quote) -> Self {
        let mut texts: Vec<_> = quote.pieces.iter().map(|piece| piece.text.as_str()).collect();
        for Deferred { pieces, .. } in &quote.deferred {
            texts[pieces.start..pieces.end - 1].fill("");
            texts[pieces.start] = "trap";
        }
        Self::with(quote, 0..texts.len(), |at| texts[at])
    }

    pub fn with<'a>(quote: &Quote, pieces: Range<usize>, text_of: impl Fn(usize) -> &'a str) -> Self {
        let (first, mut text) = (pieces.start, String::new());
        let place = |at: usize| {
            text.extend((quote.pieces[at].spaced && at > first).then_some(' '));
            text += text_of(at);
            text.len() - text_of(at).len()..text.len()
        };
        let places = pieces.map(place).collect();
        Self { text, first, places }
    }

    pub fn place(&self, piece: usize) -> Range<usize> {
        self.places[piece - self.first].clone()
    }

    /// The pieces that overlap `span`.
    pub fn pieces(&self, span: Span) -> Range<usize> {
        let start = self.places.partition_point(|place| place.end <= span.start as usize);
        let end = self.places.partition_point(|place| place.start < span.end as usize);
        self.first + start..self.first + end.max(start)
    }

    /// A compile error on the tokens that `error` points at.
    pub fn error(&self, quote: &Quote, error: &Diagnostic) -> Error {
        let Range { start, end } = self.pieces(error.span);
        // A place between tokens is that of something missing, so the token before it is blamed.
        let (first, last) = if start < end { (start, end - 1) } else { (start.max(1) - 1, start.max(1) - 1) };
        let [first, last] = [first, last]
            .map(|at| Ident::new("token", quote.pieces.get(at).map_or_else(RustSpan::call_site, |piece| piece.span)));
        let help = error.help.iter().map(|help| format!("\nhelp: {help}"));
        let message: String = std::iter::once(error.message.clone()).chain(help).collect();
        Error::new_spanned(quote!(#first #last), as_written(quote, &message))
    }
}

/// `message` with each stand-in replaced by its hole.
fn as_written(quote: &Quote, message: &str) -> String {
    let mut parts = message.split(STAND_IN);
    let mut written = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let rest = part.trim_start_matches(|c: char| c.is_ascii_digit());
        let piece = part[..part.len() - rest.len()].parse().ok().and_then(|at: usize| quote.pieces.get(at));
        written += piece.and_then(|piece| piece.hole.as_ref()).map_or("", |hole| &hole.written);
        written += rest;
    }
    written
}
