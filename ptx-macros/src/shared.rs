//! `#![use(name)]`: annotations that several blocks share.
//!
//! One invocation cannot see another, so `ptx_annotations!` declares a macro that puts its annotations
//! between two halves of a block, and a block that uses them is handed to that macro.

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::quote;

/// The invocation that stands for the block, if it has a `use`.
pub fn forward(block: &TokenStream) -> Option<TokenStream> {
    let tokens: Vec<_> = block.clone().into_iter().collect();
    let (at, name) = tokens.windows(3).enumerate().find_map(|(at, window)| Some((at, used(window)?)))?;
    let (before, after) = (&tokens[..at], &tokens[at + 3..]);
    Some(quote!(#name! { { #(#before)* } { #(#after)* } }))
}

fn used(tokens: &[TokenTree]) -> Option<Ident> {
    let [TokenTree::Punct(hash), TokenTree::Punct(bang), TokenTree::Group(attribute)] = tokens else { return None };
    if (hash.as_char(), bang.as_char(), attribute.delimiter()) != ('#', '!', Delimiter::Bracket) {
        return None;
    }
    match &Vec::from_iter(attribute.stream())[..] {
        [TokenTree::Ident(key), TokenTree::Group(inner)] if key == "use" => syn::parse2(inner.stream()).ok(),
        _ => None,
    }
}
