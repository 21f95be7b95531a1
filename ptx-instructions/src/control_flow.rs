//! Control flow.

ptx_instruction! {
    #![name(bra)]
    #![flow(jump)]
    #![operands(tgt: label)]
    #![rename(tgt = target)]

    @p   bra{.uni}  tgt;           // tgt is a label
         bra{.uni}  tgt;           // unconditional branch
}

ptx_instruction! {
    #![name(brx_idx)]
    #![opcode(brx.idx)]
    #![flow(jump)]
    #![needs(ptx 6.0 & sm_30)]
    #![operands(index: read .u32; tlist: targets)]
    #![rename(tlist = targets)]

    @p    brx.idx{.uni} index, tlist;
          brx.idx{.uni} index, tlist;
}

ptx_instruction! {
    #![name(call)]
    #![flow(call)]
    #![operands(func, fptr: callee; flist: prototype)]
    #![rename(ret-param = results, param-list = arguments, flist = prototype)]

    // direct call to named function, func is a symbol
    #[name(Call)]
    call{.uni} (ret-param), func, (param-list);
    #[name(CallVoid)]
    call{.uni} func, (param-list);
    #[name(CallVoidNoArguments)]
    call{.uni} func;

    // indirect call via pointer, with full list of call targets
    #[name(CallIndirect)]
    call{.uni} (ret-param), fptr, (param-list), flist;
    #[name(CallIndirectVoid)]
    call{.uni} fptr, (param-list), flist;
    #[name(CallIndirectVoidNoArguments)]
    call{.uni} fptr, flist;

    // indirect call via pointer, with no knowledge of call targets
    call{.uni} (ret-param), fptr, (param-list), fproto;
    call{.uni} fptr, (param-list), fproto;
    call{.uni} fptr, fproto;

    #[undocumented("A call with results needs no argument list; GCC writes it so.")]
    #[name(CallNoArguments)]
    call{.uni} (ret-param), func;

    #[undocumented("Nor does a call through a pointer need an argument list.")]
    #[name(CallIndirectNoArguments)]
    call{.uni} (ret-param), fptr, flist;
}

ptx_instruction! {
    #![name(ret)]
    #![flow(return)]

    ret{.uni};
}

ptx_instruction! {
    #![name(exit)]
    #![flow(exit)]

    exit;
}
