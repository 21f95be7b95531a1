//! Writes out the enum `Operation`, its views, and the conversions of the lines' enums.

use std::collections::BTreeSet;

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::Gathered;
use super::view::{Accessor, Enum, Part, View, shared_enum};
use crate::expand::ident;
use crate::instruction_set::Entry;
use crate::names::{camel, variants};

pub fn all(gathered: &Gathered, module: &Ident, views: &[View]) -> TokenStream {
    let Gathered { library, list, .. } = gathered;
    let (set, visibility) = (&list.name, &list.visibility);
    let names: Vec<_> = views.iter().map(|view| ident(&view.name)).collect();
    let docs = views.iter().map(|view| format!("`{}`", view.opcode));
    let structs = views.iter().map(view);
    let enums = views.iter().flat_map(|view| view.enums.iter().map(|own| own_enum(gathered, view, own)));
    let table = views.iter().map(|View { opcode, accessors, .. }| {
        let promises = accessors.iter().filter_map(promise);
        quote!((#opcode, &[#(__ptx::Promise::#promises),*]))
    });
    let indices = 0..views.len();
    let (arms, conversions) = (arms(gathered, module), conversions(gathered));
    quote! {
        /// One view for each opcode, whatever block or line an instruction matched.
        ///
        /// A view has an accessor for each modifier and operand of any of its forms. It gives an `Option`
        /// where some form can do without.
        #[allow(unused, non_camel_case_types, non_snake_case, clippy::all, clippy::pedantic)]
        #visibility mod #module {
            use #library::{expansion as __ptx, modifier};

            /// What an instruction does: one variant for each opcode.
            #[derive(Clone, Copy)]
            #[non_exhaustive]
            pub enum Operation<'a> {
                #(#[doc = #docs] #names(#names<'a>),)*
                /// An opcode that has no view here, or a pasted form that lacks a part which its view requires.
                Other(__ptx::AnyInstruction<'a>),
            }

            impl<'a> Operation<'a> {
                pub(crate) fn by_opcode(instruction: __ptx::AnyInstruction<'a>) -> Self {
                    static VIEWS: &[(&str, &[__ptx::Promise])] = &[#(#table),*];
                    match instruction.find_view(VIEWS) {
                        #(Some(#indices) => Self::#names(#names(instruction)),)*
                        _ => Self::Other(instruction),
                    }
                }
            }

            impl __ptx::Debug for Operation<'_> {
                #[inline]
                fn fmt(&self, f: &mut __ptx::Formatter<'_>) -> __ptx::FmtResult {
                    let view: &dyn __ptx::Debug = match self { #(Self::#names(view) => view,)* Self::Other(any) => any };
                    view.fmt(f)
                }
            }

            #(#structs)*
            #(#enums)*
        }

        const _: () = {
            use #library::{expansion as __ptx, modifier as __modifier};

            impl<'a> From<&'a #set> for #module::Operation<'a> {
                #[inline]
                fn from(instruction: &'a #set) -> Self {
                    let any = __ptx::AnyInstruction::listed(instruction);
                    #[allow(unreachable_patterns)]
                    match instruction { #arms _ => Self::Other(any) }
                }
            }

            #conversions
        };
    }
}

fn blocks(gathered: &Gathered) -> impl Iterator<Item = (usize, &Entry)> {
    gathered.list.entries.iter().filter(|entry| !entry.is_set).enumerate()
}

/// Most blocks have one opcode, so that their variant alone tells the view.
fn arms(gathered: &Gathered, module: &Ident) -> TokenStream {
    let set = &gathered.list.name;
    let value = |opcodes: BTreeSet<&String>| match Vec::from_iter(opcodes)[..] {
        [opcode] => {
            let name = ident(&camel(opcode));
            quote!(Self::#name(#module::#name(any)))
        }
        _ => quote!(Self::by_opcode(any)),
    };
    let arms = blocks(gathered).map(|(block, Entry { variant, .. })| {
        let forms = gathered.forms.iter().filter(|form| form.block == block);
        let value = value(forms.flat_map(|form| &form.opcodes).collect());
        quote!(#set::#variant(_) => #value,)
    });
    arms.collect()
}

fn conversions(gathered: &Gathered) -> TokenStream {
    let (blocks, mut seen) = (Vec::from_iter(blocks(gathered)), BTreeSet::new());
    let slots = gathered.forms.iter().flat_map(|form| form.modifiers.iter().map(|slot| (form.block, slot)));
    let choices = slots.filter(|(block, slot)| !slot.choice.is_empty() && seen.insert((*block, &slot.choice)));
    let conversions = choices.filter_map(|(block, slot)| {
        let shared = ident(&gathered.shared[shared_enum(slot, &gathered.shared)?].name);
        let (path, own) = (&blocks[block].1.path, ident(&slot.choice));
        Some(quote! {
            impl From<#path::#own> for __modifier::#shared {
                #[inline]
                fn from(value: #path::#own) -> Self {
                    __ptx::SharedModifier::new(value.as_str())
                }
            }

            impl TryFrom<__modifier::#shared> for #path::#own {
                type Error = __ptx::Diagnostic;

                #[inline]
                fn try_from(value: __modifier::#shared) -> __ptx::Parsed<Self> {
                    value.as_str().parse()
                }
            }
        })
    });
    conversions.collect()
}

fn view(View { opcode, name: text, accessors, .. }: &View) -> TokenStream {
    let (name, doc) = (ident(text), format!("Any form of `{opcode}`."));
    let methods = accessors.iter().map(accessor);
    let (texts, names): (Vec<_>, Vec<_>) = accessors.iter().map(|each| (&each.name, ident(&each.name))).unzip();
    quote! {
        #[doc = #doc]
        #[derive(Clone, Copy)]
        pub struct #name<'a>(pub(super) __ptx::AnyInstruction<'a>);

        impl<'a> #name<'a> { #(#methods)* }

        impl<'a> __ptx::Deref for #name<'a> {
            type Target = __ptx::AnyInstruction<'a>;

            #[inline]
            fn deref(&self) -> &Self::Target {
                &self.0
            }
        }

        impl __ptx::Debug for #name<'_> {
            #[inline]
            fn fmt(&self, f: &mut __ptx::Formatter<'_>) -> __ptx::FmtResult {
                __ptx::debug_view(f, #text, &[#(#texts),*], &[#(&Self::#names(*self)),*])
            }
        }
    }
}

fn accessor(Accessor { name, required, part }: &Accessor) -> TokenStream {
    let method = |doc: &str, ty: TokenStream, body: TokenStream| {
        let name = ident(name);
        quote!(#[doc = #doc] #[inline] pub fn #name(self) -> #ty { #body })
    };
    let (doc, ty, body) = match part {
        Part::Flag(text) => {
            return method(&format!("Whether it has `{text}`."), quote!(bool), quote!(self.0.has_modifier(#text)));
        }
        Part::Operand(keys, Some(kind)) if kind == "List" => {
            let body = quote!(self.0.operand(&[#(#keys),*]).unwrap_or_default());
            return method("The operands in these parentheses, if any.", quote!(&'a [__ptx::Operand]), body);
        }
        Part::Operand(keys, kind) => {
            let ty = match kind.as_deref() {
                Some("Value") => quote!(&'a __ptx::Operand),
                Some("Address") => quote!(&'a __ptx::Address),
                Some(_) => quote!(&'a __ptx::Negatable),
                None => quote!(__ptx::OperandRef<'a>),
            };
            (format!("The operand `{}`.", keys.join("` or `")), ty, quote!(self.0.operand(&[#(#keys),*])))
        }
        Part::FirstType => {
            ("Its type, or the first of several.".into(), quote!(modifier::ScalarType), quote!(self.0.types().next()))
        }
        Part::TypeAt(places) => {
            let places = pairs(places);
            (format!("The type `.{name}`."), quote!(modifier::ScalarType), quote!(self.0.type_at(#places)))
        }
        Part::Shared(shared, nth) => {
            let ty = ident(shared);
            (
                format!("Its {}[`modifier::{shared}`].", ordinal(*nth)),
                quote!(modifier::#ty),
                quote!(self.0.modifier(#nth)),
            )
        }
        Part::SubSpace(nth) => {
            let doc = format!("The part of its {}state space that it names.", ordinal(*nth));
            (doc, quote!(modifier::SubSpace), quote!(self.0.sub_space(#nth)))
        }
        Part::Own(own) => {
            let ty = ident(own);
            (format!("Its [`{own}`]."), quote!(#ty), quote!(self.0.modifier(0)))
        }
    };
    if *required { method(&doc, ty, quote!(__ptx::promised(#body))) } else { method(&doc, quote!(Option<#ty>), body) }
}

fn ordinal(nth: usize) -> &'static str {
    ["", "second ", "third "].get(nth).unwrap_or(&"next ")
}

fn pairs(places: &[(usize, usize)]) -> TokenStream {
    let pairs = places.iter().map(|(count, place)| quote!((#count, #place)));
    quote!(&[#(#pairs),*])
}

/// What a form that the view has not seen must have, so that the accessor can do without an `Option`.
fn promise(Accessor { required, part, .. }: &Accessor) -> Option<TokenStream> {
    let modifier = |ty: TokenStream, nth: usize| quote!(Modifier(<#ty as __ptx::SharedModifier>::is_known, #nth));
    Some(match part {
        _ if !required => return None,
        Part::Flag(_) | Part::SubSpace(_) => return None,
        Part::Operand(_, Some(kind)) if kind == "List" => return None,
        Part::Operand(keys, kind) => {
            let kind = ident(kind.as_deref().unwrap_or("Operand"));
            quote!(#kind(&[#(#keys),*]))
        }
        Part::FirstType => quote!(Type(0)),
        Part::TypeAt(places) => {
            let places = pairs(places);
            quote!(TypeAt(#places))
        }
        Part::Shared(shared, nth) => {
            let ty = ident(shared);
            modifier(quote!(modifier::#ty), *nth)
        }
        Part::Own(own) => {
            let ty = ident(own);
            modifier(quote!(#ty), 0)
        }
    })
}

fn own_enum(Gathered { library, .. }: &Gathered, view: &View, Enum { name, accessors, values }: &Enum) -> TokenStream {
    let (name, doc) = (ident(name), format!("The values of `.{}` of `{}`.", accessors[0], view.opcode));
    let variants = variants(values).into_iter().map(|name| ident(if name == "Other" { "Other_" } else { &name }));
    quote!(#library::__modifier_enum! { #[doc = #doc] #name { #(#variants = #values),* } })
}
