//! Miscellaneous.

ptx_instruction! {
    brkpt;

    #![name(brkpt)]
    #![needs(sm_11)]
    #![effects(traps)]
}

ptx_instruction! {
    nanosleep.u32 t;

    #![name(nanosleep)]
    #![structs(Nanosleep)]
    #![needs(ptx 6.2 & sm_70)]
    #![operands(t: read)]
    #![effects(stateful)]
    #![quirks(t: .s32)]
}

ptx_instruction! {
    pmevent       a;    // trigger a single performance monitor event
    pmevent.mask  a;    // trigger one or more performance monitor events

    #![name(pmevent)]
    #![attached(.mask)]
    #![needs(ptx 1.4; .mask => ptx 3.0 & sm_20)]
    #![operands(a: .u32 constant in 0..=15; a: in 0..=65535 if .mask)]
    #![effects(stateful)]
}

ptx_instruction! {
    trap;

    #![name(trap)]
    #![flow(exit)]
    #![effects(traps)]
}

ptx_instruction! {
    setmaxnreg.action.sync.aligned.u32 imm-reg-count;

    .action = { .inc, .dec };

    #![name(setmaxnreg)]
    #![structs(Setmaxnreg)]
    #![rename(imm-reg-count = count)]
    #![attached(.inc, .dec)]
    #![needs(ptx 8.0 & (sm_90a | sm_100f | sm_110f | sm_120f))]
    #![operands(imm-reg-count: constant in 24..=256 step 8)]
    #![effects(collective stateful)]

    #[undocumented("The count can also be signed.")]
    #[name(SetmaxnregS32)]
    setmaxnreg.action.sync.aligned.s32 imm-reg-count;
}

ptx_instruction! {
    trace.mark{.payload_size} event-id {, payload} {, event-label};
    trace.mark.cond{.payload_size} event-id, {!}predicate {, payload} {, event-label};

    .payload_size = { .b32, .b64 };

    #![name(trace_mark)]
    #![opcode(trace.mark)]
    #![needs(ptx 9.5 & sm_107f)]
    #![operands(event-id: .u32 constant in 0..=4095; payload: with(.payload_size))]
    #![operands(predicate: register; event-label: metadata)]
    #![effects(stateful)]
}
