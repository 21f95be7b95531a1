//! Stack manipulation.

ptx_instruction! {
    #![name(stacksave)]

    stacksave.type  d;

    .type = { .u32, .u64 };
}

ptx_instruction! {
    #![name(stackrestore)]

    stackrestore.type  a;

    .type = { .u32, .u64 };
}

ptx_instruction! {
    #![name(alloca)]

    alloca.type  ptr, size{, immAlign};

    .type = { .u32, .u64 };
}
