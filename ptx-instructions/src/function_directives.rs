//! The directives of functions. An annotation is about the lines between it and the annotations before.

ptx_release! {
    #![name(directives)]

    .maxnreg n

    .maxntid nx
    .maxntid nx, ny
    .maxntid nx, ny, nz

    #![needs(ptx 1.3)]

    .reqntid nx
    .reqntid nx, ny
    .reqntid nx, ny, nz

    #![needs(ptx 2.1)]

    .minnctapersm ncta

    #![needs(ptx 2.0)]

    .maxnctapersm ncta

    #![needs(ptx 1.3 & !ptx 2.1)]

    .noreturn

    #![func]
    #![needs(ptx 6.4 & sm_30)]

    .abi_preserve N

    .abi_preserve_control N

    #![func]
    #![needs(ptx 9.0 & sm_80)]

    .reqnctapercluster nx
    .reqnctapercluster nx, ny
    .reqnctapercluster nx, ny, nz

    .explicitcluster

    .maxclusterrank n

    #![needs(ptx 7.8 & sm_90)]

    .blocksareclusters

    #![needs(ptx 9.0 & sm_90)]

    .minperctamemory size;

    #![needs(ptx 9.4 & sm_80)]
}
