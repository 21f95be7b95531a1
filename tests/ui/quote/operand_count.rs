use ptx_instructions::prelude::*;
use ptx_quote::ptx;

fn main() {
    let (x, ty) = (Name::new("x"), ScalarType::U32);
    ptx! { add.u32 #x, #x; };
    ptx! { add.#ty #x, #x, #x, #x; };
}
