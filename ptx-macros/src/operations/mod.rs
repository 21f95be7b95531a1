//! `#[operations(…)]` on a set: one view for each opcode, across all of the set's blocks.
//!
//! A macro sees only its own input. So each block defines a `__describe!` that adds its `schema` to what has
//! been gathered and calls the next, and the last one calls [`expand`].

mod expand;
pub mod schema;
mod view;

use std::collections::BTreeMap;

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::quote;
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{Error, LitStr, Result, Token};

use crate::instruction_set::List;
use view::Enum;

/// `operation; add, sub: c = b; call: func = callee, fptr = callee`
pub struct Request {
    module: Ident,
    /// By view, the accessors that are not named as their fields are.
    renames: Vec<(Vec<Ident>, BTreeMap<String, String>)>,
}

impl Parse for Request {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let rename = |input: ParseStream<'_>| {
            let from = input.call(Ident::parse_any)?.to_string();
            input.parse::<Token![=]>()?;
            Ok((from, input.parse::<Ident>()?.to_string()))
        };
        let (module, mut renames) = (input.parse()?, Vec::new());
        while input.parse::<Option<Token![;]>>()?.is_some() && !input.is_empty() {
            let views = Punctuated::<_, Token![,]>::parse_separated_nonempty(input)?;
            input.parse::<Token![:]>()?;
            let pairs = Punctuated::<_, Token![,]>::parse_separated_nonempty_with(input, rename)?;
            renames.push((views.into_iter().collect(), pairs.into_iter().collect()));
        }
        Ok(Self { module, renames })
    }
}

/// The macro by which a block tells of its forms.
pub fn describe(schema: &str) -> TokenStream {
    quote! {
        macro_rules! __describe {
            ([($($next:tt)*) $($later:tt)*] { $($gathered:tt)* }) => {
                $($next)*! { [$($later)*] { $($gathered)* #schema } }
            };
        }
        pub(crate) use __describe;
    }
}

/// Starts the chain of calls. `input` is the text of `list`, which the last call reads again.
pub fn gather(library: &Option<TokenTree>, list: &List, input: &TokenStream) -> TokenStream {
    let blocks = list.entries.iter().filter(|entry| !entry.is_set).map(|entry| &entry.path);
    quote! {
        #library::__scalar_types! {
            [
                (#library::__state_spaces)
                (#library::modifier::__describe)
                #((#blocks::__describe))*
                (#library::__macros::operations)
            ]
            { #library { #input } }
        }
    }
}

/// All that the chain has gathered.
struct Gathered {
    library: TokenTree,
    list: List,
    shared: Vec<Enum>,
    forms: Vec<schema::Form>,
}

impl Parse for Gathered {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let (parts, list);
        input.parse::<TokenTree>()?;
        syn::braced!(parts in input);
        let library = parts.parse()?;
        syn::braced!(list in parts);
        let mut gathered = Self { library, list: list.parse()?, shared: Vec::new(), forms: Vec::new() };
        while parts.peek(syn::token::Bracket) {
            let row;
            syn::bracketed!(row in parts);
            let mut shared = Enum { name: row.parse::<Ident>()?.to_string(), accessors: vec![], values: vec![] };
            while let Some(accessor) = row.parse::<Option<Ident>>()? {
                shared.accessors.push(accessor.to_string());
            }
            while let Some(value) = row.parse::<Option<LitStr>>()? {
                shared.values.push(value.value());
            }
            gathered.shared.push(shared);
        }
        for block in 0.. {
            let Some(text) = parts.parse::<Option<LitStr>>()? else { break };
            gathered.forms.extend(schema::read(&text.value(), block));
        }
        Ok(gathered)
    }
}

pub fn expand(input: TokenStream) -> Result<TokenStream> {
    let gathered: Gathered = syn::parse2(input)?;
    let request = gathered.list.operations.as_ref().expect("only a set with the attribute starts the chain");
    let mut by_opcode: BTreeMap<&str, Vec<&schema::Form>> = BTreeMap::new();
    for form in &gathered.forms {
        form.opcodes.iter().for_each(|opcode| by_opcode.entry(opcode).or_default().push(form));
    }
    let views = by_opcode.iter().map(|(opcode, forms)| {
        let name = crate::names::camel(opcode);
        let own = request.renames.iter().filter(|(views, _)| views.iter().any(|view| *view == name));
        view::view(opcode, forms, &gathered.shared, &own.flat_map(|(_, renames)| renames.clone()).collect())
    });
    let views: Vec<_> = views.collect();
    let mut named = request.renames.iter().flat_map(|(views, _)| views);
    match named.find(|name| views.iter().all(|view| **name != view.name)) {
        Some(name) => Err(Error::new(name.span(), format!("no block of this set has the operation `{name}`"))),
        None => Ok(expand::all(&gathered, &request.module, &views)),
    }
}
