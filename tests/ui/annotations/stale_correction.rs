ptx_instructions::ptx_instruction! {
    hop{.sat}.u32 d, a;
    #![erratum("The dot is misplaced.", .{sat} => {.sat})]
}

fn main() {}
