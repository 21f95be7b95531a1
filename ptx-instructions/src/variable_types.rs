//! The types of variables that not every header has.

ptx_release! {
    #![name(types)]

    #![fundamental(.f16x2 = 32)]
    #![needs(ptx 4.2 & sm_53) for .f16x2]
}
