//! The enum of a set. A value's discriminant is its code in the descriptor.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::ident;
use crate::model::Choice;
use crate::names::{camel, unique};

pub fn expand(choice: &Choice) -> TokenStream {
    let name = ident(&choice.name);
    let doc = format!("The values of `{}`.", choice.set);
    let values = &choice.values;
    let mut names: Vec<String> = Vec::new();
    for value in values {
        names.push(unique(&camel(value), |name| names.iter().any(|own| own == name)));
    }
    let variants: Vec<_> = names.iter().map(|name| ident(name)).collect();
    let docs = values.iter().map(|value| format!("`{value}`"));
    let starts = (0..values.len()).map(|index| (index == 0).then(|| quote!(= 1)));
    let (first, others) = (&variants[0], &variants[1..]);
    let codes = (2..).map(Literal::usize_unsuffixed).take(others.len());
    quote! {
        #[doc = #doc]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum #name { #(#[doc = #docs] #variants #starts),* }

        impl #name {
            const VALUES: &[&str] = &[#(#values),*];

            #[inline]
            fn at(code: u8) -> Self {
                match code { #(#codes => Self::#others,)* _ => Self::#first }
            }

            /// The PTX text.
            #[inline]
            pub fn as_str(self) -> &'static str {
                ptx::choice_text(self as u8, Self::VALUES)
            }
        }

        impl ptx::Display for #name {
            #[inline]
            fn fmt(&self, f: &mut ptx::Formatter<'_>) -> ptx::FmtResult {
                f.pad(self.as_str())
            }
        }

        impl ptx::FromStr for #name {
            type Err = ptx::Diagnostic;

            #[inline]
            fn from_str(text: &str) -> ptx::Parsed<Self> {
                ptx::choice_from_str(text, Self::VALUES, Self::at)
            }
        }
    }
}
