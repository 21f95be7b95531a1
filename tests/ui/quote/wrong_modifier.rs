use ptx_quote::ptx;

fn main() {
    ptx! { ld.globl.f32 x, [a]; };
    ptx! { ld.globl.#(ptx_instructions::tree::ScalarType::F32) x, [a]; };
}
