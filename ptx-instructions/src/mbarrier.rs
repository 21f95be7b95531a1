//! Synchronization with mbarrier objects.

ptx_instruction! {
    #![name(mbarrier_init)]
    #![opcode(mbarrier.init)]
    #![rename(.shared = space)]
    #![operands(addr: space(.shared) !special; count: .u32 in 1..=1048575)]
    #![needs(ptx 7.0 & sm_80; .shared::cta => ptx 7.8; .layout => ptx 9.3 & sm_90)]

    #[name(MbarrierInit)]
    mbarrier.init{.layout}{.shared{::cta}}.b64 [addr], count;

    .layout = { .layout::v0, .layout::v1 }
}

ptx_instruction! {
    #![name(mbarrier_inval)]
    #![opcode(mbarrier.inval)]
    #![rename(.shared = space)]
    #![operands(addr: space(.shared) !special)]
    #![needs(ptx 7.0 & sm_80; .shared::cta => ptx 7.8)]

    #[name(MbarrierInval)]
    mbarrier.inval{.shared{::cta}}.b64 [addr];
}

ptx_instruction! {
    #![name(mbarrier_expect_tx)]
    #![opcode(mbarrier.expect_tx)]
    #![operands(addr: space(.shared) !special load store; txCount: .u32; ctaMask: .u32 in 0..=0xffffffff)]
    #![needs(ptx 8.0 & sm_90; .multicast => ptx 9.4 & sm_107f)]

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
    #![operands(addr: space(.shared) !special load store; txCount: .u32; ctaMask: .u32 in 0..=0xffffffff)]
    #![needs(ptx 8.0 & sm_90; .multicast => ptx 9.4 & sm_107f)]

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
    #![rename(.shared = space)]
    #![operands(state: .u64; state: sink if ptx 7.1; addr: space(.shared) !special load store)]
    #![operands(count: .u32 [0 | 1 | 2 | 4] in 1..=0xffffffff; txCount: .u32; ctaMask: .u32 in 0..=0xffffffff)]
    #![needs(ptx 7.0 & sm_80; .shared::cta => ptx 7.8; count & !.noComplete => ptx 7.8 & sm_90; .release => ptx 8.0)]
    #![needs(.shared::cluster | .expect_tx | .cluster => ptx 8.0 & sm_90; .relaxed => ptx 8.6 & sm_90)]
    #![needs(.multicast => ptx 9.4 & sm_107f)]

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
    #![rename(.shared = space)]
    #![operands(state: .u64 sink; addr: space(.shared) !special load store)]
    #![operands(count: .u32 [0 | 1 | 2 | 4] in 1..=0xffffffff; tx_count: .u32; ctaMask: .u32 in 0..=0xffffffff)]
    #![needs(ptx 7.0 & sm_80; .shared::cta => ptx 7.8; count & !.noComplete => ptx 7.8 & sm_90; .release => ptx 8.0)]
    #![needs(.shared::cluster | .expect_tx | .cluster => ptx 8.0 & sm_90; .relaxed => ptx 8.6 & sm_90)]
    #![needs(.multicast => ptx 9.4 & sm_107f)]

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
    #![rename(.shared = space)]
    #![operands(addr: load store; addr: .u32 | .u64 if !.shared)]
    #![needs(ptx 7.0 & sm_80; .shared::cta => ptx 7.8)]

    #[name(CpAsyncMbarrierArrive)]
    cp.async.mbarrier.arrive{.noinc}{.shared{::cta}}.b64 [addr];
}

ptx_instruction! {
    #![name(mbarrier_test_wait)]
    #![opcode(mbarrier.test_wait, mbarrier.try_wait)]
    #![attached(.parity)]
    #![rename(.ss = space)]
    #![operands(waitComplete: .pred; reportValue: .b8 write; addr: space(.shared) !special)]
    #![operands(state: .u64; phaseParity, timeHint: .u32; phaseParity: in 0..=1 if !reportValue)]
    #![needs(ptx 7.0 & sm_80; .sem <=> .scope; .parity => ptx 7.1; .shared::cta => ptx 7.8; .acquire => ptx 8.0)]
    #![needs(mbarrier.try_wait => ptx 7.8 & sm_90; .cluster => sm_90; .relaxed => ptx 8.6 & sm_90)]
    #![needs(.phase_type::* => ptx 9.3 & sm_90)]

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
    #![operands(count: .u32; state: .u64)]
    #![needs(ptx 7.0 & sm_80; .layout => ptx 9.3 & sm_90)]

    #[name(MbarrierPendingCount)]
    mbarrier.pending_count{.layout}.b64 count, state;

    .layout = { .layout::v0 }
}

ptx_instruction! {
    #![name(mbarrier_check_layout)]
    #![opcode(mbarrier.check_layout)]
    #![rename(.ss = space)]
    #![operands(p: .pred)]
    #![needs(ptx 9.3 & sm_90)]

    #[name(MbarrierCheckLayout)]
    #[undocumented("ptxas also takes a scope.", mbarrier.check_layout.layout{.scope}{.ss}.b64 p, [addr])]
    mbarrier.check_layout.layout{.ss}.b64 p, [addr];

    .layout = { .layout::v0, .layout::v1 }
    .ss = { .shared::cta }
    #[erratum("ptxas also takes `.shared` without `::cta`.")]
    .ss += { .shared }
    #[undocumented("ptxas also takes a scope.")]
    .scope = { .cta, .cluster, .gpu, .sys }
}
