use super::*;
use crate::Spanned;

/// A PTX file, whose instructions are of the set `I`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Module<I> {
    /// All that stands at the top level, the header included, in order.
    pub items: Vec<Spanned<Item<I>>>,
}

/// What stands at the top level of a module.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Item<I> {
    /// `.version 8.0`
    Version(Version),
    /// `.target sm_80, debug`
    Target(Vec<Name>),
    /// `.address_size 64`
    AddressSize(u32),
    /// `.global .u32 x;`
    Declaration(Box<Declaration>),
    /// A kernel or a device function.
    Function(Box<Function<I>>),
    /// `.alias other, real;`
    Alias(Alias),
    /// `.pragma "nounroll";`
    Pragma(Vec<Text>),
    /// `.file 1 "a.cu"`
    File(Box<File>),
    /// `.section .debug_info { … }`
    Section(Box<Section>),
    /// `@@DWARF .byte 1`
    Dwarf(DwarfLine),
    /// `.nv_intermediate_source_section { … }`
    SourceSection(Vec<CodeBlock>),
    /// `.metadata_section { … }`
    MetadataSection(MetadataSection),
    /// A label between sections, which rustc writes and ptxas refuses.
    Label(Name),
    /// `#line 20 "a.ptx"`
    LineMarker(Box<LineMarker>),
    /// Text that a recovering parse could not read.
    Unparsed(Box<Unparsed>),
    /// The body that follows a function header which a recovering parse could not read.
    Body(Block<I>),
}

/// A second name for a function.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alias {
    /// The declared function that becomes the alias.
    pub alias: Name,
    /// The defined function that it stands for.
    pub aliasee: Name,
}

impl<I> Module<I> {
    /// A module with nothing but a header, for 64-bit addresses.
    pub fn new(version: Version, target: Target) -> Self {
        let target = vec![Name::copied(target.to_string().as_bytes())];
        [Item::Version(version), Item::Target(target), Item::AddressSize(64)].into_iter().collect()
    }

    /// The `.version`. Only a recovering parse or an edit gives a module without one.
    pub fn version(&self) -> Option<Version> {
        self.header().find_map(|item| match item {
            Item::Version(version) => Some(*version),
            _ => None,
        })
    }

    /// The architecture that `.target` names last.
    pub fn target(&self) -> Option<Target> {
        self.target_names().filter_map(Target::from_name).last()
    }

    /// Every word of every `.target`: architectures, and options such as `debug`.
    pub fn target_names(&self) -> impl Iterator<Item = &Name> {
        self.header().flat_map(|item| match item {
            Item::Target(names) => names.as_slice(),
            _ => &[],
        })
    }

    /// The `.address_size` in bits, if the module gives one.
    pub fn address_size(&self) -> Option<u32> {
        self.header().find_map(|item| match item {
            Item::AddressSize(bits) => Some(*bits),
            _ => None,
        })
    }

    fn header(&self) -> impl Iterator<Item = &Item<I>> {
        use Item::*;
        let items = self.items.iter().map(|item| &item.node);
        items.take_while(|item| matches!(item, Version(_) | Target(_) | AddressSize(_) | LineMarker(_) | Unparsed(_)))
    }
}

impl<I> FromIterator<Item<I>> for Module<I> {
    fn from_iter<T: IntoIterator<Item = Item<I>>>(items: T) -> Self {
        Self { items: items.into_iter().map(Spanned::from).collect() }
    }
}
