//! The enum of a set. A value's discriminant is its code in the descriptor.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::ident;
use crate::model::Choice;
use crate::names;

pub fn expand(choice: &Choice) -> TokenStream {
    let name = ident(&choice.name);
    let doc = format!("The values of `{}`.", choice.set);
    let values = &choice.values;
    let variants: Vec<_> = names::variants(values).iter().map(|name| ident(name)).collect();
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
                __ptx::choice_text(self as u8, Self::VALUES)
            }
        }

        impl __ptx::Modifier for #name {
            #[inline]
            fn as_str(self) -> &'static str {
                self.as_str()
            }
        }

        impl __ptx::Display for #name {
            #[inline]
            fn fmt(&self, f: &mut __ptx::Formatter<'_>) -> __ptx::FmtResult {
                f.pad(self.as_str())
            }
        }

        impl __ptx::FromStr for #name {
            type Err = __ptx::Diagnostic;

            #[inline]
            fn from_str(text: &str) -> __ptx::Parsed<Self> {
                __ptx::choice_from_str(text, Self::VALUES, Self::at)
            }
        }
    }
}
