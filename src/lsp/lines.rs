//! Between byte offsets and the protocol's positions, whose columns count UTF-16 units.

use lsp_types::Position;

pub struct Lines {
    /// A line ends with LF, CR LF or CR.
    starts: Vec<u32>,
    /// After each character beyond ASCII: its end in bytes, and in UTF-16 units.
    wide: Vec<(u32, u32)>,
}

impl Lines {
    pub fn new(text: &str) -> Self {
        let bytes = text.as_bytes();
        let breaks = memchr::memchr2_iter(b'\n', b'\r', bytes).filter(|&at| !bytes[at..].starts_with(b"\r\n"));
        let starts = std::iter::once(0).chain(breaks.map(|at| at as u32 + 1)).collect();
        let (mut wide, mut surplus) = (Vec::new(), 0);
        for (at, character) in if text.is_ascii() { "" } else { text }.char_indices().filter(|(_, c)| !c.is_ascii()) {
            let end = at + character.len_utf8();
            surplus += character.len_utf8() - character.len_utf16();
            wide.push((end as u32, (end - surplus) as u32));
        }
        Self { starts, wide }
    }

    /// The UTF-16 units before `offset`.
    pub fn units(&self, offset: u32) -> u32 {
        let before = &self.wide[..self.wide.partition_point(|&(end, _)| end <= offset)];
        before.last().map_or(offset, |&(end, units)| units + (offset - end))
    }

    pub fn position(&self, offset: u32) -> Position {
        let line = self.starts.partition_point(|&start| start <= offset) - 1;
        Position::new(line as u32, self.units(offset).saturating_sub(self.units(self.starts[line])))
    }

    /// A position past the end of its line is that end, and one inside a character is the character's start.
    pub fn offset(&self, text: &str, position: Position) -> u32 {
        let line = position.line as usize;
        let Some(&start) = self.starts.get(line) else { return text.len() as u32 };
        let next = self.starts.get(line + 1).map_or(text.len(), |&next| next as usize);
        let end = start as usize + text[start as usize..next].trim_end_matches(['\n', '\r']).len();
        let units = self.units(start).saturating_add(position.character);
        let before = &self.wide[..self.wide.partition_point(|&(_, own)| own <= units)];
        let offset = before.last().map_or(units, |&(end, own)| end.saturating_add(units - own));
        text.floor_char_boundary(end.min(offset as usize)) as u32
    }
}
