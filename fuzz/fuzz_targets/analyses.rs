#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| ptx_fuzz::analyses(data));
