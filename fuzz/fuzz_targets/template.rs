#![no_main]

#[path = "../../tests/support/editor_properties.rs"]
#[expect(dead_code, reason = "each target calls one property")]
mod properties;

libfuzzer_sys::fuzz_target!(|data: &[u8]| properties::template(data));
