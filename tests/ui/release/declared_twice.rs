ptx_instructions::ptx_release! {
    .sreg .u32 %tileid;
    .sreg .u64 %tileid;
}

fn main() {}
