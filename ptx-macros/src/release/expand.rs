//! Writes a release out as data, in a module that `instruction_set!` can list like a block.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};

use super::{Entry, Kind, Needs, Release, Target, Version};
use crate::expand::{ident, union};
use crate::operations;

pub fn release(library: &Option<TokenTree>, release: &Release) -> TokenStream {
    let module = ident(release.module.as_ref().map_or("release", |name| &name.text));
    let [mut targets, mut registers, mut types, mut directives] = [const { Vec::new() }; 4];
    for Entry { name, kind, syntax, needs } in &release.entries {
        let since = version(needs.version.or(release.version).unwrap_or([1, 0]));
        let (name, syntax, needs) = (&name.text, syntax.join("\n"), self::needs(needs, &since));
        match kind {
            Kind::Target { includes } => {
                let target = Target::new(name);
                targets.push(quote!((#target, #since, &[#(#includes),*])));
            }
            Kind::Register { ty, vector, volatile, narrow, with } => {
                let (vector, with) = (optional(*vector), optional(with.as_ref()));
                registers.push(quote! {
                    __ptx::SpecialRegister {
                        name: #name, syntax: #syntax, ty: #ty, vector: #vector, needs: #needs,
                        volatile: #volatile, narrow: #narrow, with: #with,
                    }
                });
            }
            Kind::Type { bits, is_fundamental } => {
                let class = ident(if *is_fundamental { class(name) } else { "Alternate" });
                types.push(quote! {
                    __ptx::TypeDefinition { name: #name, bits: #bits, class: __ptx::TypeClass::#class, needs: #needs }
                });
            }
            Kind::Directive { least, most, is_for_func } => {
                let kind = ident(if *is_for_func { "Device" } else { "Kernel" });
                directives.push(quote! {
                    __ptx::Directive {
                        name: #name, syntax: #syntax, least: #least, most: #most,
                        kind: __ptx::FunctionKind::#kind, needs: #needs,
                    }
                });
            }
        }
    }
    let (version, form) = (optional(release.version.map(version)), ident("Form"));
    let declaration = union::declaration(quote!(#[doc = "A release has no instructions."] pub enum), &form, &[]);
    let traits = union::block(&[], quote!(__ptx::Set::Release(&DECLARATIONS)));
    let describe = operations::describe("");
    quote! {
        /// What a release of PTX adds besides instructions.
        #[allow(unused, unreachable_code, clippy::all, clippy::pedantic)]
        pub mod #module {
            use #library::expansion::{self as __ptx, InstructionSet as _};

            /// All that it declares.
            pub static DECLARATIONS: __ptx::Declarations = __ptx::Declarations {
                version: #version,
                targets: &[#(#targets),*],
                registers: &[#(#registers),*],
                types: &[#(#types),*],
                directives: &[#(#directives),*],
                release: #library::__release,
            };

            #declaration
            #traits
            #describe
        }
    }
}

/// The reference names each fundamental type after what it holds.
fn class(name: &str) -> &'static str {
    match name.trim_start_matches('.').split(|c: char| c.is_ascii_digit()).next() {
        Some("b") => "Bits",
        Some("u") => "Unsigned",
        Some("s") => "Signed",
        _ => "Float",
    }
}

fn version([major, minor]: Version) -> TokenStream {
    quote!(__ptx::Version::new(#major, #minor))
}

fn needs(Needs { removed, targets, .. }: &Needs, since: &TokenStream) -> TokenStream {
    let removed = optional(removed.map(version));
    quote!(__ptx::Needs { version: #since, removed: #removed, targets: &[#(#targets),*] })
}

fn optional(value: Option<impl ToTokens>) -> TokenStream {
    value.map_or(quote!(None), |value| quote!(Some(#value)))
}

impl ToTokens for Target {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let (number, features) = (self.number, ident(self.features));
        tokens.extend(quote!(__ptx::Target { number: #number, features: __ptx::Features::#features }));
    }
}
