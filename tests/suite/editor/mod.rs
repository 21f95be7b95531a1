//! Inline assembly, the editor's questions, and the language server.

#[path = "../../support/lsp_client.rs"]
mod client;
mod document;
mod inline;
#[path = "../../support/editor_properties.rs"]
mod properties;
mod protocol;

/// `text` with a few of its pieces dropped, repeated or cut off.
fn damaged(text: &str, rng: &mut fastrand::Rng) -> String {
    let mut text = text.to_owned();
    for _ in 0..rng.usize(1..4) {
        let start = text.floor_char_boundary(rng.usize(..=text.len()));
        let end = text.floor_char_boundary(start + rng.usize(..12));
        match rng.u8(..8) {
            0 => text.truncate(start),
            1..4 => text.replace_range(start..end, ""),
            4..6 => text.insert_str(start, &text.clone()[start..end]),
            _ => text.insert(start, rng.choice("{}()[]\"\\%$#@;:.,é\n\0".chars().collect::<Vec<_>>()).unwrap()),
        }
    }
    text
}

#[test]
fn damaged_text_gets_an_answer() {
    let mut rng = fastrand::Rng::with_seed(16);
    for _ in 0..40 {
        properties::cpp(damaged(inline::VALID, &mut rng).as_bytes());
        properties::template(
            damaged("=r, x = n, 0\n{{ .reg .b32 t; L%=: add.s32 %0, ${1:r}, {x}; }} $0 %[x]", &mut rng).as_bytes(),
        );
        let text = damaged(document::SOURCE, &mut rng);
        properties::editor(&text, rng.u32(..=text.len() as u32 + 1));
    }
}
