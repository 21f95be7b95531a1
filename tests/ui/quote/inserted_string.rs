use ptx_instructions::prelude::*;
use ptx_quote::ptx;

fn main() {
    let text = "x; trap";
    ptx! { mov.u32 a, #text; };
    ptx! { mov.#text a, 1; };
    let _: Block<Instruction> = ptx! { #text };
}
