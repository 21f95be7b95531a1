use ptx_quote::ptx;

fn main() {
    ptx! { mov.u32 a, 1; ad.u32 a, a, 1; };
}
