use ptx_quote::ptx;

fn main() {
    ptx! { fma.f32 x, x, x, x; };
    ptx! { div.f32 x, x, x; };
}
