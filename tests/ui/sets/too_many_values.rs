ptx_instructions::ptx_instruction! {
    frob.mode d;
    .mode = { .m{::a, ::b, ::c}{::d, ::e, ::f}{::g, ::h, ::i}{::j, ::k, ::l}{::m} };
}

fn main() {}
