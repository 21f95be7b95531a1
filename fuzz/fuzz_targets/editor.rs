#![no_main]

#[path = "../../tests/support/editor_properties.rs"]
#[expect(dead_code, reason = "each target calls one property")]
mod properties;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    // The first byte says how far into the text the cursor is.
    let Some((&place, text)) = data.split_first() else { return };
    let text = String::from_utf8_lossy(text);
    properties::editor(&text, (text.len() * usize::from(place) / 255) as u32);
});
