//! Control flow.

ptx_instruction! {
    @p   bra{.uni}  tgt;           // tgt is a label
         bra{.uni}  tgt;           // unconditional branch

    #![name(bra)]
    #![rename(tgt = target)]
    #![operands(tgt: label)]
    #![flow(jump)]
    #![effects()]
}

ptx_instruction! {
    @p    brx.idx{.uni} index, tlist;
          brx.idx{.uni} index, tlist;

    #![name(brx_idx)]
    #![opcode(brx.idx)]
    #![rename(tlist = targets)]
    #![needs(ptx 6.0 & sm_30)]
    #![operands(index: read .u32; tlist: targets)]
    #![flow(jump)]
    #![effects()]
}

ptx_instruction! {
    // direct call to named function, func is a symbol
    call{.uni} (ret-param), func, (param-list);
    call{.uni} func, (param-list);
    call{.uni} func;

    // indirect call via pointer, with full list of call targets
    call{.uni} (ret-param), fptr, (param-list), flist;
    call{.uni} fptr, (param-list), flist;
    call{.uni} fptr, flist;

    // indirect call via pointer, with no knowledge of call targets
    call{.uni} (ret-param), fptr, (param-list), fproto;
    call{.uni} fptr, (param-list), fproto;
    call{.uni} fptr, fproto;

    #![name(call)]
    #![structs(
        Call, CallVoid, CallVoidNoArguments, CallIndirect, CallIndirectVoid, CallIndirectVoidNoArguments, _, _, _
    )]
    #![rename(ret-param = results, param-list = arguments, flist = prototype)]
    #![operands()]
    #![flow(call)]
    #![effects(loads stores ordered collective traps stateful)]

    #[undocumented("A call with results needs no argument list; GCC writes it so.")]
    #[name(CallNoArguments)]
    call{.uni} (ret-param), func;
    #[undocumented("Nor does a call through a pointer need an argument list.")]
    #[name(CallIndirectNoArguments)]
    call{.uni} (ret-param), fptr, flist;
}

ptx_instruction! {
    ret{.uni};

    #![name(ret)]
    #![flow(return)]
    #![effects()]
}

ptx_instruction! {
    exit;

    #![name(exit)]
    #![flow(exit)]
    #![effects()]
}
