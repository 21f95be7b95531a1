use ptx_quote::ptx;

fn main() {
    ptx! { cvt.rn.u32.u32 x, x; };
}
