//! An enum whose variants are instruction sets: a block's `Form`, or an `instruction_set!`.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

pub struct Member {
    pub doc: String,
    pub variant: Ident,
    pub ty: TokenStream,
    pub boxed: bool,
}

/// The enum and its traits, for a place where `ptx` names the library's `expansion` module.
pub fn expand(head: TokenStream, name: &Ident, members: &[Member], set: TokenStream) -> TokenStream {
    let declaration = declaration(head, name, members);
    let traits = traits(name, members, set);
    quote!(#declaration #traits)
}

pub fn declaration(head: TokenStream, name: &Ident, members: &[Member]) -> TokenStream {
    let variants = members.iter().map(|Member { doc, variant, ty, boxed }| {
        if *boxed { quote!(#[doc = #doc] #variant(ptx::Boxed<#ty>)) } else { quote!(#[doc = #doc] #variant(#ty)) }
    });
    quote! {
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        #head #name { #(#variants),* }
    }
}

pub fn traits(name: &Ident, members: &[Member], set: TokenStream) -> TokenStream {
    let variants: Vec<_> = members.iter().map(|member| &member.variant).collect();
    let arms = members.iter().enumerate().map(|(index, Member { variant, ty, boxed, .. })| {
        let pattern = if index + 1 == members.len() {
            quote!(_)
        } else {
            let index = Literal::usize_unsuffixed(index);
            quote!(#index)
        };
        let value = quote!(<#ty>::build(path, parts));
        if *boxed {
            quote!(#pattern => Self::#variant(ptx::Boxed::new(#value)))
        } else {
            quote!(#pattern => Self::#variant(#value))
        }
    });
    let nothing = members.is_empty().then(|| quote!(_ => unreachable!()));
    let text_traits = super::text_traits(name);
    quote! {
        impl ptx::InstructionSet for #name {
            const SET: ptx::Set = #set;
            type Member = Self;

            #[inline]
            fn into_member(self) -> Self {
                self
            }

            fn build(path: &[u16], parts: &mut ptx::Parts<'_>) -> Self {
                let (variant, path) = ptx::first_step(path);
                match variant { #(#arms,)* #nothing }
            }

            #[inline]
            fn fields_mut(&mut self) -> ptx::Fields<'_> {
                match *self { #(Self::#variants(ref mut form) => form.fields_mut()),* }
            }

            fn view(&self) -> ptx::View<'_> {
                match *self { #(Self::#variants(ref form) => form.view()),* }
            }
        }

        #text_traits
    }
}
