//! `ptx_release!`: the versions, targets, special registers, types and directives that a release adds.

mod expand;
mod parse;

use proc_macro2::{TokenStream, TokenTree};

use crate::syntax::Word;

type Version = [u8; 2];

#[derive(Default)]
struct Release {
    module: Option<Word>,
    version: Option<Version>,
    entries: Vec<Entry>,
}

/// Something that a line declares, and what the annotations after it say.
struct Entry {
    name: Word,
    kind: Kind,
    syntax: Vec<String>,
    needs: Needs,
}

enum Kind {
    Target { includes: Vec<Target> },
    Register { ty: String, vector: Option<u8>, volatile: bool, narrow: bool, with: Option<String> },
    Type { bits: u32, is_fundamental: bool },
    Directive { least: usize, most: usize, is_for_func: bool },
}

#[derive(Clone, Default)]
struct Needs {
    /// Nothing stands for the release's own version.
    version: Option<Version>,
    removed: Option<Version>,
    targets: Vec<Target>,
}

#[derive(Clone)]
struct Target {
    number: u16,
    /// Its variant of `Features`.
    features: &'static str,
}

impl Target {
    fn new(name: &str) -> Option<Self> {
        let text = name.strip_prefix("sm_")?;
        let suffixes = [("a", "Specific"), ("f", "Family"), ("", "Portable")];
        let (digits, features) = suffixes.into_iter().find_map(|(end, name)| Some((text.strip_suffix(end)?, name)))?;
        Some(Self { number: digits.parse().ok()?, features })
    }
}

/// Even a broken release gives its module, so that one mistake makes one error.
pub fn expand(library: &Option<TokenTree>, text: TokenStream) -> TokenStream {
    let mut release = Release::default();
    let error = parse::read(text, &mut release).err();
    let mut output = expand::release(library, &release);
    output.extend(error.map(syn::Error::into_compile_error));
    output
}
