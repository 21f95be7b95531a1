//! Control flow.

ptx_instruction! {
    #![name(bra)]

    @p   bra{.uni}  tgt;           // tgt is a label
         bra{.uni}  tgt;           // unconditional branch
}

ptx_instruction! {
    #![name(brx_idx)]
    #![opcode(brx.idx)]

    @p    brx.idx{.uni} index, tlist;
          brx.idx{.uni} index, tlist;
}

ptx_instruction! {
    #![name(call)]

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

    #[undocumented("A call with results needs no argument list; GCC writes it so.")]
    call{.uni} (ret-param), func;
}

ptx_instruction! {
    #![name(ret)]

    ret{.uni};
}

ptx_instruction! {
    #![name(exit)]

    exit;
}
