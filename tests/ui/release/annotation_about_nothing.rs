ptx_instructions::ptx_release! {
    .maxtmemcols ncols
    #![volatile]
}

fn main() {}
