//! The static data that describes a block to `ptx-core`.

use proc_macro2::{Literal, TokenStream, TokenTree};
use quote::{ToTokens, quote};

use super::ident;
use crate::model::{Form, Modifier, Operand, Section, Shape};
use crate::syntax::{Correction, Data};

pub fn section(library: &Option<TokenTree>, section: &Section) -> TokenStream {
    let Section { module, attached, implied, ignored, typed, rules, implied_rules, corrections, .. } = section;
    let mut words: Vec<_> =
        section.forms.iter().flat_map(Form::opcodes).filter_map(|opcode| opcode.split('.').next()).collect();
    words.sort_unstable();
    words.dedup();
    let count = section.forms.len();
    let forms = section.forms.iter().map(|form| self::form(section, form));
    quote! {
        static SECTION: __ptx::Section = __ptx::Section {
            module: #module,
            words: &[#(#words),*],
            forms: &FORMS,
            attached: &[#(#attached),*],
            implied: &[#(#implied),*],
            ignored: &[#(#ignored),*],
            typed: #typed,
            rules: &[#(#rules),*],
            implied_rules: #implied_rules,
            release: #library::__release,
            types: &[],
            corrections: &[#(#corrections),*],
        };
        static FORMS: [__ptx::Form; #count] = [#(#forms),*];
    }
}

fn form(section: &Section, form: &Form) -> TokenStream {
    let Form { name, boxed, opcode, operands, rules, implied_rules, .. } = form;
    let syntax = form.lines.join("\n");
    let modifiers = form.modifiers.iter().map(|Modifier { set, field, values, optional, class, choice, .. }| {
        let choice = choice.map(|choice| section.choices[choice].name.as_str());
        let enum_name = choice.unwrap_or_default();
        let values = match choice.map(ident) {
            Some(choice) => quote!(#choice::VALUES),
            None => quote!(&[#(#values),*]),
        };
        quote! {
            __ptx::ModifierSlot {
                name: #set, field: #field, choice: #enum_name, values: #values, optional: #optional, class: #class,
            }
        }
    });
    quote! {
        __ptx::Form {
            section: &SECTION,
            name: #name,
            syntax: #syntax,
            boxed: #boxed,
            opcode: #opcode,
            modifiers: &[#(#modifiers),*],
            operands: &[#(#operands),*],
            implied_rules: #implied_rules,
            counterparts: None,
            rules: &[#(#rules),*],
        }
    }
}

impl ToTokens for Operand {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let Self { name, field, group, .. } = self;
        let joint = ident(&format!("{:?}", self.joint));
        let shape = match &self.shape {
            Shape::Value => quote!(Value),
            Shape::Vector(length) => quote!(Vector(#length)),
            Shape::Negatable => quote!(Negatable),
            Shape::Part { signed, selectors, required } => {
                quote!(Part { signed: #signed, selectors: &[#(#selectors),*], required: #required })
            }
            Shape::Address { unified } => quote!(Address { unified: #unified }),
            Shape::List => quote!(List),
            Shape::Sink => quote!(Sink),
            Shape::Literal(value) => quote!(Literal(#value)),
        };
        tokens.extend(quote! {
            __ptx::OperandSlot { name: #name, field: #field, shape: __ptx::Shape::#shape, joint: __ptx::Joint::#joint, group: #group }
        });
    }
}

impl ToTokens for Correction {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let Self { reason, pasted, used, .. } = self;
        let kind = ident(self.kind);
        tokens.extend(
            quote!(__ptx::Correction { kind: __ptx::CorrectionKind::#kind, reason: #reason, pasted: #pasted, used: #used }),
        );
    }
}

impl ToTokens for Data {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(match self {
            Self::Variant(of, name, fields) => {
                let (of, name) = (ident(of), ident(name));
                if fields.is_empty() { quote!(__ptx::#of::#name) } else { quote!(__ptx::#of::#name(#(#fields),*)) }
            }
            Self::Slice(elements) => quote!(&[#(#elements),*]),
            Self::Tuple(elements) => quote!((#(#elements),*)),
            Self::Reference(inner) => quote!(&#inner),
            Self::Text(text) => return text.to_tokens(tokens),
            Self::Name(name, _) => return name.text.to_tokens(tokens),
            Self::Number(number) => return Literal::i64_unsuffixed(*number).to_tokens(tokens),
            Self::Target { number, features } => {
                let features = ident(features);
                quote!(__ptx::Target { number: #number, features: __ptx::Features::#features })
            }
        });
    }
}
