//! Fingerprints of Syntax blocks, by which a test can tell that they are unedited without the reference at hand.

use std::collections::BTreeMap;

/// A line for each block: its name, and the FNV-1a hash of its text less the white space around each line.
pub fn table(blocks: &BTreeMap<String, String>) -> String {
    let row = |(name, text): (&String, &String)| {
        let bytes = text.trim().lines().flat_map(|line| line.trim().bytes().chain([b'\n']));
        let hash = bytes.fold(0xcbf29ce484222325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100000001b3));
        format!("{name} {hash:016x}\n")
    };
    blocks.iter().map(row).collect()
}

/// The fingerprint of the Syntax lines of the special registers in `text`, in whatever order they stand.
pub fn special_registers(text: &str) -> String {
    let mut lines = Vec::from_iter(text.lines().map(str::trim).filter(|line| line.starts_with(".sreg")));
    lines.sort_unstable();
    table(&[(format!("{} lines", lines.len()), lines.join("\n"))].into())
}
