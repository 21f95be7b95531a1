use ptx_quote::ptx;

fn main() {
    ptx! { .version 7.0 .target sm_75 cp.async.wait_all; };
    ptx! { .version 7.0 .target sm_75 .entry k { mov.u32 %r1, 0; } };
}
