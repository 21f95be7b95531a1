use ptx_instructions::prelude::*;
use ptx_quote::ptx;

fn main() {
    let x = Name::new("x");
    ptx! { ld.v4.f32 {#x, #x}, [a]; };
}
