use ptx_quote::ptx;

fn main() {
    ptx! { bar.sync 16; };
}
