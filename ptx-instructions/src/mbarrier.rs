//! Synchronization with mbarrier objects.

ptx_instruction! {
    #![name(mbarrier_init)]
    #![opcode(mbarrier.init)]

    mbarrier.init{.layout}{.shared{::cta}}.b64 [addr], count;

    .layout = { .layout::v0, .layout::v1 }
}

ptx_instruction! {
    #![name(mbarrier_inval)]
    #![opcode(mbarrier.inval)]

    mbarrier.inval{.shared{::cta}}.b64 [addr];
}

ptx_instruction! {
    #![name(mbarrier_expect_tx)]
    #![opcode(mbarrier.expect_tx)]

    mbarrier.expect_tx{.sem.scope}{.space}.b64 [addr], txCount;

    .sem   = { .relaxed }
    .scope = { .cta, .cluster }
    .space = { .shared{::cta} }

    mbarrier.expect_tx{.sem.scope}{.space}{.multicast}.b64 [addr], txCount{, ctaMask};

    .sem      = { .relaxed }
    .scope    = { .cta, .cluster }
    .space    = { .shared::cluster }
    .multicast = { .multicast::cluster::32b }
}

ptx_instruction! {
    #![name(mbarrier_complete_tx)]
    #![opcode(mbarrier.complete_tx)]

    mbarrier.complete_tx{.sem.scope}{.space}.b64 [addr], txCount;

    .sem   = { .relaxed }
    .scope = { .cta, .cluster }
    .space = { .shared{::cta} }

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

    mbarrier.arrive{.sem.scope}{.shared{::cta}}.b64                         state, [addr]{, count};
    mbarrier.arrive{.sem.scope}{.shared::cluster}{.multicast}.b64           _, [addr] {,count} {, ctaMask};
    mbarrier.arrive.expect_tx{.sem.scope}{.shared{::cta}}.b64               state, [addr], txCount;
    mbarrier.arrive.expect_tx{.sem.scope}{.shared::cluster}{.multicast}.b64 _, [addr], txCount {, ctaMask};
    mbarrier.arrive.noComplete{.release.cta}{.shared{::cta}}.b64            state, [addr], count;

    .sem   = { .release, .relaxed }
    .scope = { .cta, .cluster }
    .multicast = { .multicast::cluster::32b }
}

ptx_instruction! {
    #![name(mbarrier_arrive_drop)]
    #![opcode(mbarrier.arrive_drop)]
    #![attached(.expect_tx)]

    mbarrier.arrive_drop{.sem.scope}{.shared{::cta}}.b64                          state, [addr] {, count};
    mbarrier.arrive_drop{.sem.scope}{.shared::cluster}{.multicast}.b64            _,     [addr] {, count} {, ctaMask};
    mbarrier.arrive_drop.expect_tx{.sem.scope}{.shared{::cta}}.b64                state, [addr], tx_count;
    mbarrier.arrive_drop.expect_tx{.sem.scope}{.shared::cluster}{.multicast}.b64  _,     [addr], tx_count {, ctaMask};
    mbarrier.arrive_drop.noComplete{.release.cta}{.shared{::cta}}.b64             state, [addr], count;

    .sem   = { .release, .relaxed }
    .scope = { .cta, .cluster }
    .multicast = { .multicast::cluster::32b }
}

ptx_instruction! {
    #![name(cp_async_mbarrier_arrive)]
    #![opcode(cp.async.mbarrier.arrive)]

    cp.async.mbarrier.arrive{.noinc}{.shared{::cta}}.b64 [addr];
}

ptx_instruction! {
    #![name(mbarrier_test_wait)]
    #![opcode(mbarrier.test_wait, mbarrier.try_wait)]
    #![attached(.parity)]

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
}

ptx_instruction! {
    #![name(mbarrier_pending_count)]
    #![opcode(mbarrier.pending_count)]

    mbarrier.pending_count{.layout}.b64 count, state;

    .layout = { .layout::v0 }
}

ptx_instruction! {
    #![name(mbarrier_check_layout)]
    #![opcode(mbarrier.check_layout)]

    mbarrier.check_layout.layout{.ss}.b64 p, [addr];

    .layout = { .layout::v0, .layout::v1 }
    .ss = { .shared::cta }
}
