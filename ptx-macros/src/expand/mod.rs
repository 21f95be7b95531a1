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
    let descriptors = descriptor::section(section);
    let choices = section.choices.iter().map(choice::expand);
    let structs = section.forms.iter().enumerate().map(|(index, form)| form::expand(section, form, index));
    let members: Vec<_> = section
        .forms
        .iter()
        .map(|form| {
            let name = ident(&form.name);
            Member { doc: format!("`{}`", form.lines[0]), ty: quote!(#name), variant: name, boxed: form.boxed }
        })
        .collect();
    let head = quote!(#[doc = "Any form of this instruction."] pub enum);
    let forms = union::declaration(head, &ident("Form"), &members);
    let traits = union::traits(&ident("Form"), &members, quote!(ptx::Set::Section(&SECTION)), union::build(&members));
    quote! {
        #[doc = #summary]
        #(#[doc = #docs])*
        #[allow(unused, unreachable_code, non_camel_case_types, non_snake_case, clippy::all, clippy::pedantic)]
        pub mod #module {
            use #library::expansion::{self as ptx, InstructionSet as _};
            #descriptors
            #(#choices)*
            #(#structs)*
            #forms
            #traits
        }
    }
}

/// `Display` and `FromStr` of a struct or an enum of instructions.
fn text_traits(name: &Ident) -> TokenStream {
    quote! {
        impl ptx::Display for #name {
            #[inline]
            fn fmt(&self, f: &mut ptx::Formatter<'_>) -> ptx::FmtResult {
                ptx::display_instruction(self, f)
            }
        }

        impl ptx::FromStr for #name {
            type Err = ptx::Diagnostic;

            #[inline]
            fn from_str(text: &str) -> ptx::Parsed<Self> {
                ptx::instruction_from_str(text)
            }
        }
    }
}
