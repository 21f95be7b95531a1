//! Synchronization with mbarrier objects.

ptx_instruction! {
    #![name(mbarrier_init)]
    #![opcode(mbarrier.init)]
    #![operands(addr: space(.shared); count: .u32)]
    #![needs(ptx 7.0 & sm_80; .shared::cta => ptx 7.8; .layout => ptx 9.3 & sm_90)]

    #[name(MbarrierInit)]
    mbarrier.init{.layout}{.shared{::cta}}.b64 [addr], count;

    .layout = { .layout::v0, .layout::v1 }
}

ptx_instruction! {
    #![name(mbarrier_inval)]
    #![opcode(mbarrier.inval)]
    #![operands(addr: space(.shared))]
    #![needs(ptx 7.0 & sm_80; .shared::cta => ptx 7.8)]

    #[name(MbarrierInval)]
    mbarrier.inval{.shared{::cta}}.b64 [addr];
}

ptx_instruction! {
    #![name(mbarrier_expect_tx)]
    #![opcode(mbarrier.expect_tx)]
    #![operands(addr: space(.shared) load store; txCount: .u32; ctaMask: .b32)]
    #![needs(ptx 8.0 & sm_90)]

    #[name(MbarrierExpectTx)]
    mbarrier.expect_tx{.sem.scope}{.space}.b64 [addr], txCount;

    .sem   = { .relaxed }
    .scope = { .cta, .cluster }
    .space = { .shared{::cta} }

    #[name(MbarrierExpectTxCluster)]
    mbarrier.expect_tx{.sem.scope}{.space}{.multicast}.b64 [addr], txCount{, ctaMask};

    .sem      = { .relaxed }
    .scope    = { .cta, .cluster }
    .space    = { .shared::cluster }
    .multicast = { .multicast::cluster::32b }
}

ptx_instruction! {
    #![name(mbarrier_complete_tx)]
    #![opcode(mbarrier.complete_tx)]
    #![operands(addr: space(.shared) load store; txCount: .u32; ctaMask: .b32)]
    #![needs(ptx 8.0 & sm_90)]

    #[name(MbarrierCompleteTx)]
    mbarrier.complete_tx{.sem.scope}{.space}.b64 [addr], txCount;

    .sem   = { .relaxed }
    .scope = { .cta, .cluster }
    .space = { .shared{::cta} }

    #[name(MbarrierCompleteTxCluster)]
    mbarrier.complete_tx{.sem.scope}{.space}{.multicast}.b64 [addr], txCount {, ctaMask};

    .sem      = { .relaxed }
    .scope    = { .cta, .cluster }
    .space    = { .shared::cluster }
    .multicast = { .multicast::cluster::32b }
}

ptx_instruction! {
    #![name(mbarrier_arrive)]
    #![opcode(mbarrier.arrive)]
    #![attached(.expect_tx)]
    #![operands(state: sink; addr: space(.shared) load store; count, txCount: .u32; ctaMask: .b32)]
    #![needs(ptx 7.0 & sm_80)]

    #[name(MbarrierArrive)]
    mbarrier.arrive{.sem.scope}{.shared{::cta}}.b64                         state, [addr]{, count};
    #[name(MbarrierArriveCluster)]
    mbarrier.arrive{.sem.scope}{.shared::cluster}{.multicast}.b64           _, [addr] {,count} {, ctaMask};
    #[name(MbarrierArriveExpectTx)]
    mbarrier.arrive.expect_tx{.sem.scope}{.shared{::cta}}.b64               state, [addr], txCount;
    #[name(MbarrierArriveExpectTxCluster)]
    mbarrier.arrive.expect_tx{.sem.scope}{.shared::cluster}{.multicast}.b64 _, [addr], txCount {, ctaMask};
    #[name(MbarrierArriveNoComplete)]
    mbarrier.arrive.noComplete{.release.cta}{.shared{::cta}}.b64            state, [addr], count;

    .sem   = { .release, .relaxed }
    .scope = { .cta, .cluster }
    .multicast = { .multicast::cluster::32b }
}

ptx_instruction! {
    #![name(mbarrier_arrive_drop)]
    #![opcode(mbarrier.arrive_drop)]
    #![attached(.expect_tx)]
    #![operands(state: sink; addr: space(.shared) load store; count, tx_count: .u32; ctaMask: .b32)]
    #![needs(ptx 7.0 & sm_80)]

    #[name(MbarrierArriveDrop)]
    mbarrier.arrive_drop{.sem.scope}{.shared{::cta}}.b64                          state, [addr] {, count};
    #[name(MbarrierArriveDropCluster)]
    mbarrier.arrive_drop{.sem.scope}{.shared::cluster}{.multicast}.b64            _,     [addr] {, count} {, ctaMask};
    #[name(MbarrierArriveDropExpectTx)]
    mbarrier.arrive_drop.expect_tx{.sem.scope}{.shared{::cta}}.b64                state, [addr], tx_count;
    #[name(MbarrierArriveDropExpectTxCluster)]
    mbarrier.arrive_drop.expect_tx{.sem.scope}{.shared::cluster}{.multicast}.b64  _,     [addr], tx_count {, ctaMask};
    #[name(MbarrierArriveDropNoComplete)]
    mbarrier.arrive_drop.noComplete{.release.cta}{.shared{::cta}}.b64             state, [addr], count;

    .sem   = { .release, .relaxed }
    .scope = { .cta, .cluster }
    .multicast = { .multicast::cluster::32b }
}

ptx_instruction! {
    #![name(cp_async_mbarrier_arrive)]
    #![opcode(cp.async.mbarrier.arrive)]
    #![operands(addr: space(.shared) load store)]
    #![needs(ptx 7.0 & sm_80; .shared::cta => ptx 7.8)]

    #[name(CpAsyncMbarrierArrive)]
    cp.async.mbarrier.arrive{.noinc}{.shared{::cta}}.b64 [addr];
}

ptx_instruction! {
    #![name(mbarrier_test_wait)]
    #![opcode(mbarrier.test_wait, mbarrier.try_wait)]
    #![attached(.parity)]
    #![rename(.ss = space)]
    #![operands(waitComplete: .pred; reportValue: .b8 write; addr: space(.shared); phaseParity, timeHint: .u32)]
    #![needs(ptx 7.0 & sm_80; .sem <=> .scope)]

    // without parity
    #[name(MbarrierTestWait)]
    mbarrier.test_wait{.phase_type::primary}{.sem.scope}{.ss}.b64      waitComplete, [addr], state;

    #[name(MbarrierTestWaitReport)]
    mbarrier.test_wait.phase_type::primary{.sem}{.scope}{.ss}.b64      waitComplete|reportPredicate
                                                                       {, reportValue}, [addr], state;

    // with parity
    #[name(MbarrierTestWaitParity)]
    mbarrier.test_wait.parity{.phase_type}{.sem.scope}{.ss}.b64        waitComplete, [addr], phaseParity;

    #[name(MbarrierTestWaitParityReport)]
    mbarrier.test_wait.parity.phase_type::primary{.sem}{.scope}{.ss}.b64  waitComplete|reportPredicate
                                                                          {, reportValue}, [addr], phaseParity;

    // without parity
    #[name(MbarrierTryWait)]
    mbarrier.try_wait{.phase_type::primary}{.sem.scope}{.ss}.b64      waitComplete, [addr], state {, timeHint};

    #[name(MbarrierTryWaitReport)]
    mbarrier.try_wait.phase_type::primary{.sem}{.scope}{.ss}.b64      waitComplete|reportPredicate {, reportValue},
                                                                      [addr], state {, timeHint};

    // with parity
    #[name(MbarrierTryWaitParity)]
    mbarrier.try_wait.parity{.phase_type}{.sem.scope}{.ss}.b64            waitComplete, [addr], phaseParity {, timeHint};

    #[name(MbarrierTryWaitParityReport)]
    mbarrier.try_wait.parity.phase_type::primary{.sem}{.scope}{.ss}.b64   waitComplete|reportPredicate {, reportValue},
                                                                          [addr], phaseParity {, timeHint};


    .ss   = { .shared{::cta} }
    .sem   = { .acquire, .relaxed }
    .scope = { .cta, .cluster }
    .phase_type = { .phase_type::primary, .phase_type::conditional }
}

ptx_instruction! {
    #![name(mbarrier_pending_count)]
    #![opcode(mbarrier.pending_count)]
    #![operands(count: .u32)]
    #![needs(ptx 7.0 & sm_80; .layout => ptx 9.3 & sm_90)]

    #[name(MbarrierPendingCount)]
    mbarrier.pending_count{.layout}.b64 count, state;

    .layout = { .layout::v0 }
}

ptx_instruction! {
    #![name(mbarrier_check_layout)]
    #![opcode(mbarrier.check_layout)]
    #![rename(.ss = space)]
    #![operands(p: .pred; addr: space(.shared))]
    #![needs(ptx 9.3 & sm_90)]

    #[name(MbarrierCheckLayout)]
    mbarrier.check_layout.layout{.ss}.b64 p, [addr];

    .layout = { .layout::v0, .layout::v1 }
    .ss = { .shared::cta }
    #[erratum("ptxas also takes `.shared` without `::cta`.")]
    .ss += { .shared }
}
