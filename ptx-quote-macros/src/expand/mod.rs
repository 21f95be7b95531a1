//! `ptx!`, in five steps.
//!
//! 1. `tokens` flattens Rust's tokens, and finds the holes where values are inserted.
//! 2. `glue` joins them into PTX's tokens again.
//! 3. `stand_in` puts text into each hole, and `read` has the real parser read the whole.
//! 4. `check` runs the real checker.
//! 5. `encode` writes the tree as bytes, which `ptx-quote` turns into a tree again.

mod check;
mod encode;
mod glue;
mod read;
mod stand_in;
mod text;
mod tokens;

use proc_macro2::{Literal, TokenStream, TokenTree};
use quote::{quote, quote_spanned};
use syn::{Error, Result};

use self::read::Tree;
use self::tokens::{Hole, HoleKind};

/// An expression for a `Result` of the tree that `input` spells. `library` is the path of `ptx-quote`.
pub fn expand(library: &TokenStream, input: TokenStream) -> Result<TokenStream> {
    let mut quote = tokens::Quote::new(input)?;
    glue::glue(&mut quote);
    stand_in::choose(&mut quote)?;
    let reading = read::read(&mut quote);
    check::check(&quote, &reading)?;
    let tree = reading.tree.as_ref().map_err(|error| reading.text.error(&quote, error))?;
    let program = Literal::byte_string(&encode::encode(&quote, &reading, tree));

    let expansion = quote!(#library::expansion);
    let holes = || quote.pieces.iter().filter_map(|piece| piece.hole.as_ref());
    let inserted = |wanted: fn(HoleKind) -> bool| {
        let each = holes().filter(move |hole| wanted(hole.kind)).map(|hole| argument(&expansion, hole));
        quote!(#(#each),*)
    };
    let values = inserted(|kind| !matches!(kind, HoleKind::Statements | HoleKind::Items));
    let statements = inserted(|kind| kind == HoleKind::Statements);
    let items = inserted(|kind| kind == HoleKind::Items);
    let node = match tree {
        Tree::Block(_) => quote!(block),
        Tree::Function(_) => quote!(function),
        Tree::Items(_) => quote!(items),
        Tree::Module(_) => quote!(module),
    };
    Ok(if statements.is_empty() && items.is_empty() {
        quote!(#expansion::built_in::#node(#program, &[#values]))
    } else {
        quote!(#expansion::#node(#program, &[#values], &mut [#statements], &mut [#items]))
    })
}

/// The value of a hole, behind the trait that says what may stand there.
fn argument(expansion: &TokenStream, Hole { kind, expression, span, .. }: &Hole) -> TokenStream {
    let function = match kind {
        HoleKind::Value | HoleKind::List | HoleKind::Base => return quote_spanned!(*span=> &&#expression),
        HoleKind::Element => "element",
        HoleKind::Number => "number",
        HoleKind::Offset => "integer",
        HoleKind::Predicate => "predicate",
        HoleKind::Label => "label",
        HoleKind::Modifier => "modifier",
        HoleKind::Statements => "statements",
        HoleKind::Items => "top_level",
    };
    let function = proc_macro2::Ident::new(function, *span);
    match kind {
        HoleKind::Statements | HoleKind::Items if let TokenTree::Group(group) = expression => {
            let moved = group.stream();
            quote_spanned!(*span=> #expansion::#function(#moved))
        }
        HoleKind::Modifier => quote_spanned!(*span=> &#expansion::#function(&#expression)),
        _ => quote_spanned!(*span=> #expansion::#function(&#expression)),
    }
}

/// Fails with all of `errors`, if there are any.
pub fn all(errors: impl IntoIterator<Item = Error>) -> Result<()> {
    let joined = errors.into_iter().reduce(|mut all, error| {
        all.combine(error);
        all
    });
    joined.map_or(Ok(()), Err)
}
