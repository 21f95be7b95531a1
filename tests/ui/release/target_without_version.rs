ptx_instructions::ptx_release! {
    .target sm_130a
}

fn main() {}
