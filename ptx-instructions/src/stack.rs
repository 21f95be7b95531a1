//! Stack manipulation.

ptx_instruction! {
    #![name(stacksave)]
    #![needs(ptx 7.3 & sm_52)]
    #![operands()]

    stacksave.type  d;

    .type = { .u32, .u64 };
}

ptx_instruction! {
    #![name(stackrestore)]
    #![needs(ptx 7.3 & sm_52)]
    #![operands(a: read register)]

    stackrestore.type  a;

    .type = { .u32, .u64 };
}

ptx_instruction! {
    #![name(alloca)]
    #![rename(immAlign = align)]
    #![needs(ptx 7.3 & sm_52)]
    #![operands(
        immAlign: .u32 constant in 1 | 2 | 4 | 8 | 16 | 32 | 64 | 128 | 256 | 512 | 1024 | 2048 | 4096 | 8192
            | 16384 | 32768 | 65536 | 131072 | 262144 | 524288 | 1048576 | 2097152 | 4194304 | 8388608
    )]

    alloca.type  ptr, size{, immAlign};

    .type = { .u32, .u64 };
}
