//! `instruction_set!`: one enum over several blocks and other sets.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{format_ident, quote};
use syn::parse::{Parse, ParseStream};
use syn::spanned::Spanned;
use syn::{Attribute, Error, Path, Result, Token, Visibility};

use crate::expand::union::{self, Member};
use crate::names::camel;
use crate::operations::{self, Request};

pub struct List {
    attributes: Vec<Attribute>,
    pub operations: Option<Request>,
    pub visibility: Visibility,
    pub name: Ident,
    pub entries: Vec<Entry>,
}

/// `path::to::module`, `path::to::Set`, or either inside `Variant(…)`.
pub struct Entry {
    pub variant: Ident,
    pub path: Path,
    pub is_set: bool,
}

impl Parse for List {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let (mut attributes, visibility) = (input.call(Attribute::parse_outer)?, input.parse()?);
        let request = attributes.extract_if(.., |attribute| attribute.path().is_ident("operations")).last();
        let operations = request.map(|attribute| attribute.parse_args()).transpose()?;
        if input.parse::<Option<Token![enum]>>()?.is_none() {
            return Err(
                input.error("expected an enum, as in `pub enum MySet { my_block, ptx_instructions::Instruction }`")
            );
        }
        let name = input.parse()?;
        let inner;
        syn::braced!(inner in input);
        Ok(Self {
            attributes,
            operations,
            visibility,
            name,
            entries: inner.parse_terminated(Entry::parse, Token![,])?.into_iter().collect(),
        })
    }
}

impl Parse for Entry {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let mut path = input.call(Path::parse_mod_style)?;
        let mut variant = None;
        if input.peek(syn::token::Paren) {
            variant = Some(path.require_ident()?.clone());
            let inner;
            syn::parenthesized!(inner in input);
            path = inner.call(Path::parse_mod_style)?;
        }
        let last = &path.segments.last().ok_or_else(|| input.error("expected a path"))?.ident;
        let text = last.to_string();
        let variant = variant.unwrap_or_else(|| Ident::new(&camel(&text), last.span()));
        Ok(Self { variant, is_set: text.starts_with(char::is_uppercase), path })
    }
}

pub fn expand(library: &Option<TokenTree>, input: TokenStream) -> Result<TokenStream> {
    let list: List = syn::parse2(input.clone())?;
    let views = list.operations.is_some().then(|| operations::gather(library, &list, &input));
    let List { attributes, visibility, name, mut entries, .. } = list;
    if entries.is_empty() {
        return Err(Error::new(
            name.span(),
            "this set is empty; list the modules of `ptx_instruction!` blocks, or other sets",
        ));
    }
    if let Some((_, twin)) =
        entries.iter().enumerate().find(|(at, entry)| entries[..*at].iter().any(|other| other.variant == entry.variant))
    {
        let message = format!("the variant `{}` is listed twice; name one of them, as in `Other(path)`", twin.variant);
        return Err(Error::new(twin.variant.span(), message));
    }
    // Blocks come before sets, as their variants do in the descriptors.
    entries.sort_by_key(|entry| entry.is_set);
    let sets = entries.iter().filter(|entry| entry.is_set).count();
    let kinds: Vec<_> =
        entries.iter().map(|entry| if entry.is_set { quote!(__ptx::Set) } else { quote!(()) }).collect();
    // A wrong path is one unresolved import, not an error at each use.
    let (mut imports, mut members) = (Vec::new(), Vec::new());
    for Entry { variant, path, is_set } in entries {
        let alias = format_ident!("__{name}{variant}");
        let form = Ident::new("Form", path.span());
        imports.push(if is_set { quote!(use #path as #alias;) } else { quote!(use #path::#form as #alias;) });
        let doc = format!("An instruction of `{}`.", quote!(#path).to_string().replace(' ', ""));
        members.push(Member { doc, variant, ty: quote!(#alias), boxed: false, is_base: is_set && sets == 1 });
    }
    let (variants, types): (Vec<_>, Vec<_>) = members.iter().map(|member| (&member.variant, &member.ty)).unzip();
    let declaration = union::declaration(
        quote!(#(#attributes)* #[allow(clippy::large_enum_variant)] #visibility enum),
        &name,
        &members,
    );
    let traits = union::traits(&name, &members, sets > 0, quote!(__ptx::Set::Union(&UNION)), union::place(&members));
    Ok(quote! {
        #(#imports)*
        #declaration
        #views

        const _: () = {
            use #library::expansion::{self as __ptx, InstructionSet as _};

            static UNION: __ptx::Union = __ptx::Union::new(&[#(<#types as __ptx::InstructionSet>::SET),*]);
            #traits
            impl __ptx::Member for #name {
                type Kind = __ptx::Set;
            }

            #(impl __ptx::Contains<#types, #kinds> for #name {
                #[inline]
                fn wrap(member: #types) -> Self {
                    Self::#variants(member)
                }
            })*

            impl<T: __ptx::InstructionSet> From<T> for #name where #name: __ptx::Contains<T::Member, <T::Member as __ptx::Member>::Kind> {
                fn from(instruction: T) -> Self {
                    __ptx::Contains::wrap(instruction.into_member())
                }
            }
        };
    })
}
