//! Stack manipulation.

ptx_instruction! {
    stacksave.type  d;

    .type = { .u32, .u64 };

    #![name(stacksave)]
    #![needs(ptx 7.3 & sm_52)]
    #![operands()]
    #![effects(stateful)]
}

ptx_instruction! {
    stackrestore.type  a;

    .type = { .u32, .u64 };

    #![name(stackrestore)]
    #![needs(ptx 7.3 & sm_52)]
    #![operands(a: read register)]
    #![effects(stateful)]
    #![quirks(a: !sum)]
}

ptx_instruction! {
    alloca.type  ptr, size{, immAlign};

    .type = { .u32, .u64 };

    #![name(alloca)]
    #![rename(immAlign = align)]
    #![needs(ptx 7.3 & sm_52)]
    #![operands(
        immAlign: .u32 constant in 1 | 2 | 4 | 8 | 16 | 32 | 64 | 128 | 256 | 512 | 1024 | 2048 | 4096 | 8192
            | 16384 | 32768 | 65536 | 131072 | 262144 | 524288 | 1048576 | 2097152 | 4194304 | 8388608
    )]
    #![effects(stateful)]
}
