ptx_instructions::ptx_release! {
    .sreg .u33 %tileid;
}

fn main() {}
