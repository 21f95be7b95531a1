//! Names that are part of a text or of a range, and so have no node of their own.

use crate::tree::{DwarfLine, MetadataSection, MetadataValue, Name, TargetList, Text};

/// For `Visit`, which can lend only the names that the tree stores.
pub(super) mod read {
    use super::*;

    pub fn dwarf_line<'a>(line: &'a DwarfLine, visit: impl FnMut(&'a Name)) {
        line.names().for_each(visit);
    }

    pub fn metadata<'a>(_: &'a MetadataSection, _: impl FnMut(&'a Name)) {}

    pub fn targets<'a>(list: &'a TargetList, visit: impl FnMut(&'a Name)) {
        list.targets.iter().map(|(name, _)| name).for_each(visit);
    }
}

/// For `VisitMut`, which makes each name, and writes it back.
pub(super) mod change {
    use super::*;

    /// No real function has this many labels. A longer range is visited by its prefix.
    const LONGEST_RANGE: u32 = 1 << 20;

    pub fn dwarf_line(line: &mut DwarfLine, visit: impl FnMut(&mut Name)) {
        line.rename(visit);
    }

    pub fn metadata(section: &mut MetadataSection, mut visit: impl FnMut(&mut Name)) {
        for value in section.elements.iter_mut().flat_map(|element| &mut element.values) {
            if let MetadataValue::Label(label) = value
                && let Ok(mut name) = label.as_str().parse::<Name>()
            {
                visit(&mut name);
                *label = Text(name.as_str().into());
            }
        }
    }

    pub fn targets(list: &mut TargetList, mut visit: impl FnMut(&mut Name)) {
        for (mut name, count) in std::mem::take(&mut list.targets) {
            let Some(length @ 1..=LONGEST_RANGE) = count else {
                visit(&mut name);
                list.targets.push((name, count));
                continue;
            };
            let mut names = Vec::from_iter(numbered(&name, length));
            names.iter_mut().for_each(&mut visit);
            let prefix = names[0].as_str().strip_suffix('0').and_then(|prefix| prefix.parse::<Name>().ok());
            match prefix.filter(|prefix| numbered(prefix, length).eq(names.iter().cloned())) {
                Some(prefix) => list.targets.push((prefix, count)),
                None => list.targets.extend(names.into_iter().map(|name| (name, None))),
            }
        }
    }

    fn numbered(prefix: &Name, length: u32) -> impl Iterator<Item = Name> {
        (0..length).map(move |index| Name::copied(format!("{prefix}{index}").as_bytes()))
    }
}
