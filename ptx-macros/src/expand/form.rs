//! The struct of a form, its constructor, and the glue to its descriptor.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::ident;
use crate::model::{Form, Modifier, Operand, Section, Shape};

fn operand_type(shape: &Shape) -> &'static str {
    match shape {
        Shape::Address { .. } => "Address",
        Shape::Negatable => "Negatable",
        Shape::List => "OperandList",
        _ => "Operand",
    }
}

fn modifiers(form: &Form) -> impl Iterator<Item = &Modifier> {
    form.modifiers.iter().filter(|slot| !slot.field.is_empty())
}

fn operands(form: &Form) -> impl Iterator<Item = &Operand> {
    form.operands.iter().filter(|slot| !slot.field.is_empty())
}

/// The pieces of code, with an entry or none from each field.
#[derive(Default)]
struct Code {
    fields: TokenStream,
    parameters: TokenStream,
    initial: TokenStream,
    setters: TokenStream,
    built: TokenStream,
    codes: TokenStream,
    /// What a constructor or a setter passes its result through; nothing for most forms.
    finish: TokenStream,
}

impl Code {
    /// A field whose constructor or setter takes `parameter` and stores `value`.
    fn field(
        &mut self,
        name: &str,
        text: &str,
        ty: TokenStream,
        optional: bool,
        parameter: TokenStream,
        value: TokenStream,
    ) {
        let (field, doc) = (ident(name), format!("`{text}`"));
        if optional {
            self.fields.extend(quote!(#[doc = #doc] pub #field: Option<#ty>,));
            self.initial.extend(quote!(#field: None,));
            self.setter(name, text, quote!(#field: #parameter), quote!(Some(#value)));
        } else {
            self.fields.extend(quote!(#[doc = #doc] pub #field: #ty,));
            self.parameters.extend(quote!(#field: #parameter,));
            self.initial.extend(quote!(#field: #value,));
        }
    }

    fn setter(&mut self, name: &str, text: &str, parameter: TokenStream, value: TokenStream) {
        let (field, method, doc) =
            (ident(name), ident(&format!("with_{}", name.trim_matches('_'))), format!("Adds `{text}`."));
        let finish = &self.finish;
        self.setters.extend(quote! {
            #[doc = #doc]
            #[inline]
            pub fn #method(mut self, #parameter) -> Self {
                self.#field = #value;
                #finish(self)
            }
        });
    }

    fn modifier(&mut self, section: &Section, slot: &Modifier, index: Literal) {
        let field = ident(&slot.field);
        let Some(choice) = slot.choice.map(|choice| ident(&section.choices[choice].name)) else {
            let doc = format!("`{}`", slot.values[0]);
            self.fields.extend(quote!(#[doc = #doc] pub #field: bool,));
            self.initial.extend(quote!(#field: false,));
            self.setter(&slot.field, &slot.values[0], TokenStream::new(), quote!(true));
            self.built.extend(quote!(#field: parts.code(#index) != 0,));
            self.codes.extend(quote!(self.#field as u8,));
            return;
        };
        self.field(&slot.field, &slot.set, quote!(#choice), slot.optional, quote!(#choice), quote!(#field));
        if slot.optional {
            self.built.extend(quote!(#field: match parts.code(#index) { 0 => None, code => Some(#choice::at(code)) },));
            self.codes.extend(quote!(match self.#field { None => 0, Some(value) => value as u8 },));
        } else {
            self.built.extend(quote!(#field: #choice::at(parts.code(#index)),));
            self.codes.extend(quote!(self.#field as u8,));
        }
    }

    fn operand(&mut self, slot: &Operand, index: Literal) {
        let (field, ty) = (ident(&slot.field), ident(operand_type(&slot.shape)));
        self.field(
            &slot.field,
            &slot.name,
            quote!(__ptx::#ty),
            slot.group != 0,
            quote!(impl Into<__ptx::#ty>),
            quote!(#field.into()),
        );
        self.built.extend(quote!(#field: __ptx::Field::take(parts, #index),));
    }
}

pub fn expand(section: &Section, form: &Form, index: usize) -> TokenStream {
    let has_doubles = form.modifiers.iter().flat_map(|slot| &slot.values).any(|value| value.contains(".f64"));
    let mut code = Code { finish: if has_doubles { quote!(__ptx::widened) } else { quote!() }, ..Code::default() };
    for (index, slot) in modifiers(form).enumerate() {
        code.modifier(section, slot, Literal::usize_unsuffixed(index));
    }
    for (index, slot) in operands(form).enumerate() {
        code.operand(slot, Literal::usize_unsuffixed(index));
    }
    let Code { fields, parameters, initial, setters, built, codes, finish } = code;
    let (name, index) = (ident(&form.name), Literal::usize_unsuffixed(index));
    let operands: Vec<_> = operands(form).map(|slot| ident(&slot.field)).collect();
    let doc = match form.lines.as_slice() {
        [line] => format!("`{line}`\n"),
        lines => format!("`{}`\n\nIt stands for all of these lines:\n```text\n{}\n```", lines[0], lines.join("\n")),
    };
    let docs = &form.docs;
    let member = if form.boxed { quote!(__ptx::Boxed::new(self)) } else { quote!(self) };
    let std_traits = super::std_traits(&name);
    quote! {
        #[doc = #doc]
        #(#[doc = #docs])*
        #[derive(Clone, Debug)]
        #[non_exhaustive]
        pub struct #name { #fields }

        impl #name {
            /// The instruction with its required parts alone.
            #[inline]
            pub fn new(#parameters) -> Self {
                #finish(Self { #initial })
            }

            #setters
        }

        impl __ptx::InstructionSet for #name {
            const SET: __ptx::Set = __ptx::Set::Form(&FORMS[#index]);
            type Member = Form;

            #[inline]
            fn into_member(self) -> Form {
                Form::#name(#member)
            }

            #[inline]
            fn build(_: &[u16], parts: &mut __ptx::Parts<'_>) -> Self {
                Self { #built }
            }

            #[inline]
            fn fields_mut(&mut self) -> __ptx::Fields<'_> {
                __ptx::fields([#(&mut self.#operands),*])
            }

            #[inline]
            fn view(&self) -> __ptx::View<'_> {
                __ptx::View::new(&FORMS[#index], [#codes], [#(__ptx::Field::get(&self.#operands)),*])
            }
        }

        #std_traits
    }
}
