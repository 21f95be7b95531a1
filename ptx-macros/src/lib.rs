//! The macros that turn the Syntax lines of NVIDIA's PTX reference into Rust.
//!
//! Use them through `ptx-instructions`, whose wrappers pass their `$crate` as the first token.
//! A block goes through three stages: `parse` reads the text, `validate` resolves its names into a
//! model, and `expand` writes the model out as structs and descriptors.

mod expand;
mod instruction_set;
mod model;
mod names;
mod operations;
mod parse;
mod release;
mod shared;
mod syntax;
#[cfg(test)]
mod tests;
mod validate;

use proc_macro2::{TokenStream, TokenTree};

/// Expands a Syntax block. Before it stand the path of `ptx-instructions`, and default annotations in braces.
#[proc_macro]
pub fn ptx_instruction(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let (library, rest) = split_first(input.into());
    let (Some(TokenTree::Group(defaults)), text) = split_first(rest) else {
        return quote::quote!(compile_error!("use this macro through `ptx-instructions`");).into();
    };
    if let Some(invocation) = shared::forward(&text) {
        return invocation.into();
    }
    let (section, errors) = read(defaults.stream(), text);
    // Even a broken block gives its module, so that one mistake makes one error.
    let mut output = expand::section(&library, &section);
    output.extend(errors.iter().map(syn::Error::to_compile_error));
    output.into()
}

/// Expands the declarations of a release. The first token is the path of `ptx-instructions`.
#[proc_macro]
pub fn ptx_release(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let (library, text) = split_first(input.into());
    release::expand(&library, text).into()
}

/// Joins blocks and sets into one enum. The first token is the path of `ptx-instructions`.
#[proc_macro]
pub fn instruction_set(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let (library, list) = split_first(input.into());
    instruction_set::expand(&library, list).unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Writes the views of a set's operations. Only the expansion of `instruction_set!` calls it.
#[doc(hidden)]
#[proc_macro]
pub fn operations(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    operations::expand(input.into()).unwrap_or_else(syn::Error::into_compile_error).into()
}

fn split_first(input: TokenStream) -> (Option<TokenTree>, TokenStream) {
    let mut tokens = input.into_iter();
    (tokens.next(), tokens.collect())
}

fn read(defaults: TokenStream, text: TokenStream) -> (model::Section, Vec<syn::Error>) {
    match parse::block(defaults, text) {
        (block, None) => validate::section(&block),
        (block, Some(error)) => (validate::section(&block).0, vec![error]),
    }
}
