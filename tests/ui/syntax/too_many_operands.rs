ptx_instructions::ptx_instruction! {
    frob a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q;
}

fn main() {}
