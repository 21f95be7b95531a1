use ptx_quote::ptx;

fn main() {
    ptx! { mov.u32 a, 1 ret; };
    ptx! { mov.u32 a, #1; };
}
