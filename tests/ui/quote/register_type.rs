use ptx_quote::ptx;

fn main() {
    ptx! { .reg .f32 %f1; add.u32 a, %f1, 1; };
}
