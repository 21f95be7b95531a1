//! Synchronization with mbarrier objects.

ptx_instruction! {
    mbarrier.init{.layout}{.shared{::cta}}.b64 [addr], count;

    .layout = { .layout::v0, .layout::v1 }

    #![name(mbarrier_init)]
    #![opcode(mbarrier.init)]
    #![structs(MbarrierInit)]
    #![rename(.shared = space)]
    #![needs(ptx 7.0 & sm_80; .shared::cta => ptx 7.8; .layout => ptx 9.3 & sm_90)]
    #![operands(addr: space(.shared) !special; count: .u32 in 1..=1048575)]
    #![effects(ordered)]
}

ptx_instruction! {
    mbarrier.inval{.shared{::cta}}.b64 [addr];

    #![name(mbarrier_inval)]
    #![opcode(mbarrier.inval)]
    #![structs(MbarrierInval)]
    #![rename(.shared = space)]
    #![needs(ptx 7.0 & sm_80; .shared::cta => ptx 7.8)]
    #![operands(addr: space(.shared) !special)]
    #![effects(ordered)]
}

ptx_annotations! { transaction_count {
    #![needs(ptx 8.0 & sm_90; .multicast => ptx 9.4 & sm_107f)]
    #![operands(addr: space(.shared) !special load store; txCount: .u32; ctaMask: .u32 in 0..=0xffffffff)]
    #![effects(ordered)]
} }

ptx_instruction! {
    mbarrier.expect_tx{.sem.scope}{.space}.b64 [addr], txCount;

    .sem   = { .relaxed }
    .scope = { .cta, .cluster }
    .space = { .shared{::cta} }

    mbarrier.expect_tx{.sem.scope}{.space}{.multicast}.b64 [addr], txCount{, ctaMask};

    .sem      = { .relaxed }
    .scope    = { .cta, .cluster }
    .space    = { .shared::cluster }
    .multicast = { .multicast::cluster::32b }

    #![name(mbarrier_expect_tx)]
    #![opcode(mbarrier.expect_tx)]
    #![structs(MbarrierExpectTx, MbarrierExpectTxCluster)]
    #![use(transaction_count)]
}

ptx_instruction! {
    mbarrier.complete_tx{.sem.scope}{.space}.b64 [addr], txCount;

    .sem   = { .relaxed }
    .scope = { .cta, .cluster }
    .space = { .shared{::cta} }

    mbarrier.complete_tx{.sem.scope}{.space}{.multicast}.b64 [addr], txCount {, ctaMask};

    .sem      = { .relaxed }
    .scope    = { .cta, .cluster }
    .space    = { .shared::cluster }
    .multicast = { .multicast::cluster::32b }

    #![name(mbarrier_complete_tx)]
    #![opcode(mbarrier.complete_tx)]
    #![structs(MbarrierCompleteTx, MbarrierCompleteTxCluster)]
    #![use(transaction_count)]
}

ptx_annotations! { arrival {
    #![rename(.shared = space)]
    #![attached(.expect_tx)]
    #![needs(
        ptx 7.0 & sm_80; .shared::cta => ptx 7.8; count & !.noComplete => ptx 7.8 & sm_90; .release => ptx 8.0;
        .shared::cluster | .expect_tx | .cluster => ptx 8.0 & sm_90; .relaxed => ptx 8.6 & sm_90;
        .multicast => ptx 9.4 & sm_107f
    )]
    #![operands(
        addr: space(.shared) !special load store; count: .u32 in 1..=0xffffffff; ctaMask: .u32 in 0..=0xffffffff
    )]
    #![effects(ordered collective)]
    #![quirks(count: [0 | 1 | 2 | 4])]
} }

ptx_instruction! {
    mbarrier.arrive{.sem.scope}{.shared{::cta}}.b64                         state, [addr]{, count};
    mbarrier.arrive{.sem.scope}{.shared::cluster}{.multicast}.b64           _, [addr] {,count} {, ctaMask};
    mbarrier.arrive.expect_tx{.sem.scope}{.shared{::cta}}.b64               state, [addr], txCount;
    mbarrier.arrive.expect_tx{.sem.scope}{.shared::cluster}{.multicast}.b64 _, [addr], txCount {, ctaMask};
    mbarrier.arrive.noComplete{.release.cta}{.shared{::cta}}.b64            state, [addr], count;

    .sem   = { .release, .relaxed }
    .scope = { .cta, .cluster }
    .multicast = { .multicast::cluster::32b }

    #![name(mbarrier_arrive)]
    #![opcode(mbarrier.arrive)]
    #![structs(
        MbarrierArrive, MbarrierArriveCluster, MbarrierArriveExpectTx, MbarrierArriveExpectTxCluster,
        MbarrierArriveNoComplete
    )]
    #![use(arrival)]
    #![operands(state: .u64; state: sink if ptx 7.1; txCount: .u32)]
}

ptx_instruction! {
    mbarrier.arrive_drop{.sem.scope}{.shared{::cta}}.b64                          state, [addr] {, count};
    mbarrier.arrive_drop{.sem.scope}{.shared::cluster}{.multicast}.b64            _,     [addr] {, count} {, ctaMask};
    mbarrier.arrive_drop.expect_tx{.sem.scope}{.shared{::cta}}.b64                state, [addr], tx_count;
    mbarrier.arrive_drop.expect_tx{.sem.scope}{.shared::cluster}{.multicast}.b64  _,     [addr], tx_count {, ctaMask};
    mbarrier.arrive_drop.noComplete{.release.cta}{.shared{::cta}}.b64             state, [addr], count;

    .sem   = { .release, .relaxed }
    .scope = { .cta, .cluster }
    .multicast = { .multicast::cluster::32b }

    #![name(mbarrier_arrive_drop)]
    #![opcode(mbarrier.arrive_drop)]
    #![structs(
        MbarrierArriveDrop, MbarrierArriveDropCluster, MbarrierArriveDropExpectTx, MbarrierArriveDropExpectTxCluster,
        MbarrierArriveDropNoComplete
    )]
    #![use(arrival)]
    #![operands(state: .u64 sink; tx_count: .u32)]
}

ptx_instruction! {
    cp.async.mbarrier.arrive{.noinc}{.shared{::cta}}.b64 [addr];

    #![name(cp_async_mbarrier_arrive)]
    #![opcode(cp.async.mbarrier.arrive)]
    #![structs(CpAsyncMbarrierArrive)]
    #![rename(.shared = space)]
    #![needs(ptx 7.0 & sm_80; .shared::cta => ptx 7.8)]
    #![operands(addr: load store; addr: .u32 | .u64 if !.shared)]
    #![effects(ordered)]
}

ptx_instruction! {
    // without parity
    mbarrier.test_wait{.phase_type::primary}{.sem.scope}{.ss}.b64      waitComplete, [addr], state;

    mbarrier.test_wait.phase_type::primary{.sem}{.scope}{.ss}.b64      waitComplete|reportPredicate
                                                                       {, reportValue}, [addr], state;

    // with parity
    mbarrier.test_wait.parity{.phase_type}{.sem.scope}{.ss}.b64        waitComplete, [addr], phaseParity;

    mbarrier.test_wait.parity.phase_type::primary{.sem}{.scope}{.ss}.b64  waitComplete|reportPredicate
                                                                          {, reportValue}, [addr], phaseParity;

    // without parity
    mbarrier.try_wait{.phase_type::primary}{.sem.scope}{.ss}.b64      waitComplete, [addr], state {, timeHint};

    mbarrier.try_wait.phase_type::primary{.sem}{.scope}{.ss}.b64      waitComplete|reportPredicate {, reportValue},
                                                                      [addr], state {, timeHint};

    // with parity
    mbarrier.try_wait.parity{.phase_type}{.sem.scope}{.ss}.b64            waitComplete, [addr], phaseParity {, timeHint};

    mbarrier.try_wait.parity.phase_type::primary{.sem}{.scope}{.ss}.b64   waitComplete|reportPredicate {, reportValue},
                                                                          [addr], phaseParity {, timeHint};


    .ss   = { .shared{::cta} }
    .sem   = { .acquire, .relaxed }
    .scope = { .cta, .cluster }
    .phase_type = { .phase_type::primary, .phase_type::conditional }

    #![name(mbarrier_test_wait)]
    #![opcode(mbarrier.test_wait, mbarrier.try_wait)]
    #![structs(
        MbarrierTestWait, MbarrierTestWaitReport, MbarrierTestWaitParity, MbarrierTestWaitParityReport,
        MbarrierTryWait, MbarrierTryWaitReport, MbarrierTryWaitParity, MbarrierTryWaitParityReport
    )]
    #![rename(.ss = space)]
    #![boxed for
        MbarrierTestWaitReport, MbarrierTestWaitParityReport, MbarrierTryWait, MbarrierTryWaitReport,
        MbarrierTryWaitParity, MbarrierTryWaitParityReport]
    #![attached(.parity)]
    #![needs(ptx 7.0 & sm_80; .sem <=> .scope; .parity => ptx 7.1; .shared::cta => ptx 7.8; .acquire => ptx 8.0)]
    #![needs(mbarrier.try_wait => ptx 7.8 & sm_90; .cluster => sm_90; .relaxed => ptx 8.6 & sm_90)]
    #![needs(.phase_type::* => ptx 9.3 & sm_90)]
    #![operands(waitComplete: .pred; reportValue: .b8 write; addr: space(.shared) !special)]
    #![operands(state: .u64; phaseParity, timeHint: .u32; phaseParity: in 0..=1 if !reportValue)]
    #![effects(ordered collective)]
}

ptx_instruction! {
    mbarrier.pending_count{.layout}.b64 count, state;

    .layout = { .layout::v0 }

    #![name(mbarrier_pending_count)]
    #![opcode(mbarrier.pending_count)]
    #![structs(MbarrierPendingCount)]
    #![needs(ptx 7.0 & sm_80; .layout => ptx 9.3 & sm_90)]
    #![operands(count: .u32; state: .u64)]
    #![effects()]
}

ptx_instruction! {
    mbarrier.check_layout.layout{.ss}.b64 p, [addr];

    .layout = { .layout::v0, .layout::v1 }
    .ss = { .shared::cta }

    #![name(mbarrier_check_layout)]
    #![opcode(mbarrier.check_layout)]
    #![structs(MbarrierCheckLayout)]
    #![rename(.ss = space)]
    #![needs(ptx 9.3 & sm_90)]
    #![operands(p: .pred)]
    #![effects()]
    #![undocumented("ptxas also takes a scope.", {.ss} => {.scope}{.ss})]

    #[erratum("ptxas also takes `.shared` without `::cta`.")]
    .ss += { .shared }
    #[undocumented("ptxas also takes a scope.")]
    .scope = { .cta, .cluster, .gpu, .sys }
}
