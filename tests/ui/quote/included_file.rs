fn main() {
    ptx_quote::include_ptx!("faulty.ptx");
}
