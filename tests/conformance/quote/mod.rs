//! `ptx!` and `include_ptx!`.
