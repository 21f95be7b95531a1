//! The compile-time half of `ptx-quote`. Depend on that crate, whose macros pass their own path to these.

mod expand;
mod include;

use proc_macro::TokenStream;
use quote::quote;

/// Takes the path of `ptx-quote`, and then PTX. Gives a `Result` of the tree.
#[proc_macro]
pub fn quote_ptx(input: TokenStream) -> TokenStream {
    let mut tokens = proc_macro2::TokenStream::from(input).into_iter();
    let library = tokens.next();
    conclude(expand::expand(&quote!(#library), tokens.collect()))
}

/// Takes the path of a file. Gives its text.
#[proc_macro]
pub fn include_ptx(input: TokenStream) -> TokenStream {
    conclude(include::expand(input.into()))
}

/// The last error is the value of the expression, so that the code around it draws no further ones.
fn conclude(expansion: syn::Result<proc_macro2::TokenStream>) -> TokenStream {
    let errors = |errors: syn::Error| {
        let errors = errors.into_compile_error();
        quote!({ #errors })
    };
    expansion.unwrap_or_else(errors).into()
}
