//! Stage three: writes a block out as data and thin glue. All logic stays in `ptx-core`.
//!
//! Most functions are `#[inline]`, so that only those which a program uses are ever compiled.

mod choice;
mod descriptor;
mod form;
pub mod union;

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::quote;

use crate::model::Section;
use crate::operations;
use union::Member;

pub fn ident(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}

pub fn section(library: &Option<TokenTree>, section: &Section) -> TokenStream {
    let module = ident(&section.module);
    let mut opcodes: Vec<_> =
        section.forms.iter().flat_map(|form| form.opcodes()).map(|opcode| format!("`{opcode}`")).collect();
    opcodes.sort();
    opcodes.dedup();
    let summary = format!("The forms of {}.\n", opcodes.join(", "));
    let docs = &section.docs;
    let descriptors = descriptor::section(library, section);
    let choices = section.choices.iter().map(choice::expand);
    let structs = section.forms.iter().enumerate().map(|(index, form)| form::expand(section, form, index));
    let members: Vec<_> = section
        .forms
        .iter()
        .map(|form| {
            let name = ident(&form.name);
            Member {
                doc: format!("`{}`", form.lines[0]),
                ty: quote!(#name),
                variant: name,
                boxed: form.boxed,
                is_base: false,
            }
        })
        .collect();
    let describe = operations::describe(&operations::schema::write(section));
    let head = quote!(#[doc = "Any form of this instruction."] pub enum);
    let forms = union::declaration(head, &ident("Form"), &members);
    let traits = union::block(&members, quote!(__ptx::Set::Section(&SECTION)));
    quote! {
        #[doc = #summary]
        #(#[doc = #docs])*
        #[allow(unused, unreachable_code, non_camel_case_types, non_snake_case, clippy::all, clippy::pedantic)]
        pub mod #module {
            use #library::expansion::{self as __ptx, InstructionSet as _};
            #descriptors
            #(#choices)*
            #(#structs)*
            #forms
            #traits
            #describe
        }
    }
}

/// The standard traits of a struct or an enum of instructions.
fn std_traits(name: &Ident) -> TokenStream {
    quote! {
        impl PartialEq for #name {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                __ptx::are_equal(self, other)
            }
        }

        impl Eq for #name {}

        impl __ptx::Hash for #name {
            fn hash<H: __ptx::Hasher>(&self, state: &mut H) {
                __ptx::hash_instruction(self, state)
            }
        }

        impl __ptx::Display for #name {
            #[inline]
            fn fmt(&self, f: &mut __ptx::Formatter<'_>) -> __ptx::FmtResult {
                __ptx::display_instruction(self, f)
            }
        }

        impl __ptx::FromStr for #name {
            type Err = __ptx::Diagnostic;

            #[inline]
            fn from_str(text: &str) -> __ptx::Parsed<Self> {
                __ptx::instruction_from_str(text)
            }
        }
    }
}
