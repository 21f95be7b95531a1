use ptx_instructions::prelude::*;
use ptx_quote::ptx;

fn main() {
    let (x, list) = (Name::new("x"), [Name::new("y")]);
    ptx! { ld.u32 a, [b+#x]; };
    ptx! { @#(1) ret; };
    ptx! { ld.v2.u32 {#x, #list}, [b]; };
}
