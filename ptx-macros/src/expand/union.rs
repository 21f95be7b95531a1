//! An enum whose variants are instruction sets: a block's `Form`, or an `instruction_set!`.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

pub struct Member {
    pub doc: String,
    pub variant: Ident,
    pub ty: TokenStream,
    pub boxed: bool,
    /// Whether it is the only set among the members, so that the others extend it.
    pub is_base: bool,
}

pub fn declaration(head: TokenStream, name: &Ident, members: &[Member]) -> TokenStream {
    let variants = members.iter().map(|Member { doc, variant, ty, boxed, .. }| {
        if *boxed { quote!(#[doc = #doc] #variant(__ptx::Boxed<#ty>)) } else { quote!(#[doc = #doc] #variant(#ty)) }
    });
    quote! {
        #[derive(Clone, Debug)]
        #[non_exhaustive]
        #head #name { #(#variants),* }
    }
}

/// What only the `Form` of a block or of a release has.
pub fn block(members: &[Member], set: TokenStream) -> TokenStream {
    let traits = traits(&super::ident("Form"), members, false, set, build(members));
    quote! {
        #traits
        impl __ptx::Member for Form {
            type Kind = ();
        }
    }
}

/// A block's enum builds its structs.
fn build(members: &[Member]) -> TokenStream {
    let dispatch = dispatch(members, |Member { variant, ty, boxed, .. }| {
        let value = quote!(#ty::build(path, parts));
        if *boxed { quote!(Self::#variant(__ptx::Boxed::new(#value))) } else { quote!(Self::#variant(#value)) }
    });
    quote! {
        #[inline]
        fn build(path: &[u16], parts: &mut __ptx::Parts<'_>) -> Self { #dispatch }
    }
}

/// A set leaves the building to its members.
pub fn place(members: &[Member]) -> TokenStream {
    let dispatch =
        dispatch(members, |Member { variant, .. }| quote!(__ptx::place_member(path, parts, slot, Self::#variant)));
    quote!(fn place(path: &[u16], parts: &mut __ptx::Parts<'_>, slot: &mut __ptx::Statement<Self>) { #dispatch })
}

fn dispatch(members: &[Member], arm: impl Fn(&Member) -> TokenStream) -> TokenStream {
    let (indices, arms) = ((1..members.len()).map(Literal::usize_unsuffixed), members.iter().skip(1).map(&arm));
    let first = members.first().map_or(quote!(unreachable!()), &arm);
    quote! {
        let (variant, path) = __ptx::first_step(path);
        match variant { #(#indices => #arms,)* _ => #first }
    }
}

/// The enum's traits, for a place where `__ptx` names the library's `expansion` module. A set that `extends`
/// another has its `UNION` there too.
pub fn traits(
    name: &Ident,
    members: &[Member],
    extends: bool,
    set: TokenStream,
    construction: TokenStream,
) -> TokenStream {
    let variants: Vec<_> = members.iter().map(|member| &member.variant).collect();
    let views = members.iter().map(|member| match extends && !member.is_base {
        true => quote!(UNION.view(form.view())),
        false => quote!(form.view()),
    });
    let std_traits = super::std_traits(name);
    quote! {
        impl __ptx::InstructionSet for #name {
            const SET: __ptx::Set = #set;
            type Member = Self;

            #[inline]
            fn into_member(self) -> Self {
                self
            }

            #construction

            #[inline]
            fn fields_mut(&mut self) -> __ptx::Fields<'_> {
                match *self { #(Self::#variants(ref mut form) => form.fields_mut()),* }
            }

            #[inline]
            fn find(&self, ty: __ptx::TypeId) -> &dyn __ptx::Any {
                if ty == __ptx::TypeId::of::<Self>() {
                    return self;
                }
                match *self { #(Self::#variants(ref form) => form.find(ty)),* }
            }

            #[inline]
            fn find_mut(&mut self, ty: __ptx::TypeId) -> &mut dyn __ptx::Any {
                if ty == __ptx::TypeId::of::<Self>() {
                    return self;
                }
                match *self { #(Self::#variants(ref mut form) => form.find_mut(ty)),* }
            }

            fn view(&self) -> __ptx::View<'_> {
                match *self { #(Self::#variants(ref form) => #views),* }
            }
        }

        #std_traits
    }
}
