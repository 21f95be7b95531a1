//! Miscellaneous.

ptx_instruction! {
    #![name(brkpt)]

    brkpt;
}

ptx_instruction! {
    #![name(nanosleep)]

    nanosleep.u32 t;
}

ptx_instruction! {
    #![name(pmevent)]
    #![attached(.mask)]

    pmevent       a;    // trigger a single performance monitor event
    pmevent.mask  a;    // trigger one or more performance monitor events
}

ptx_instruction! {
    #![name(trap)]

    trap;
}

ptx_instruction! {
    #![name(setmaxnreg)]
    #![attached(.inc, .dec)]

    setmaxnreg.action.sync.aligned.u32 imm-reg-count;

    .action = { .inc, .dec };
}

ptx_instruction! {
    #![name(trace_mark)]
    #![opcode(trace.mark)]

    trace.mark{.payload_size} event-id {, payload} {, event-label};
    trace.mark.cond{.payload_size} event-id, {!}predicate {, payload} {, event-label};

    .payload_size = { .b32, .b64 };
}
