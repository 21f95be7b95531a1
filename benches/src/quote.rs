//! `ptx!` beside `format!`: at run time, and in a user's build.

#[path = "../../tests/support/formatted_matmul.rs"]
mod formatted;
#[path = "../../examples/matmul.rs"]
#[expect(dead_code, reason = "`main` only prints")]
mod matmul;

use std::fmt::Write;

use ptx_instructions::parse_statements;
use ptx_instructions::prelude::*;
use ptx_quote::ptx;

use crate::build_time::Project;
use crate::timing::{figure, over, race};
use crate::{Result, heading, root, row};

const STEPS: usize = 250;

/// What a generator knows only at run time.
struct Inputs {
    names: [Name; 5],
    ty: ScalarType,
}

fn unrolled(step: impl Fn(usize) -> Block<Instruction>) -> Block<Instruction> {
    let mut block = Block::default();
    (0..STEPS).for_each(|index| _ = block.extend(step(index)));
    block
}

fn quoted(Inputs { names: [a, b, x, y, sum], .. }: &Inputs) -> Block<Instruction> {
    unrolled(|index| {
        ptx! {
            ld.global.f32 #x, [#a+#(4 * index)]; ld.shared.f32 #y, [#b+#(4 * index)];
            fma.rn.f32 #sum, #x, #y, #sum; add.u64 #a, #a, #index;
        }
    })
}

fn quoted_with_type(Inputs { names: [a, b, x, y, sum], ty }: &Inputs) -> Block<Instruction> {
    unrolled(|index| {
        ptx! {
            ld.global.#ty #x, [#a+#(4 * index)]; ld.shared.#ty #y, [#b+#(4 * index)];
            fma.rn.#ty #sum, #x, #y, #sum; add.u64 #a, #a, #index;
        }
    })
}

fn formatted(Inputs { names: [a, b, x, y, sum], .. }: &Inputs) -> Block<Instruction> {
    let mut text = String::new();
    for (index, offset) in (0..STEPS).map(|index| (index, 4 * index)) {
        _ = write!(text, "ld.global.f32 {x}, [{a}+{offset}]; ld.shared.f32 {y}, [{b}+{offset}];");
        _ = write!(text, "fma.rn.f32 {sum}, {x}, {y}, {sum}; add.u64 {a}, {a}, {index};");
    }
    parse_statements(text).expect("it is valid")
}

fn formatted_with_type(Inputs { names: [a, b, x, y, sum], ty }: &Inputs) -> Block<Instruction> {
    let mut text = String::new();
    for (index, offset) in (0..STEPS).map(|index| (index, 4 * index)) {
        _ = write!(text, "ld.global{ty} {x}, [{a}+{offset}]; ld.shared{ty} {y}, [{b}+{offset}];");
        _ = write!(text, "fma.rn{ty} {sum}, {x}, {y}, {sum}; add.u64 {a}, {a}, {index};");
    }
    parse_statements(text).expect("it is valid")
}

pub fn run_time() -> Result {
    let columns = ["", "`ptx!`, printed", "`format!`, parsed", "Ratio", "`format!`, parsed and checked"];
    heading("Making PTX, in microseconds", columns);
    let report = |name, [quoted, parsed]: [f64; 2], checked: Option<f64>| {
        let cells = [quoted * 1e6, parsed * 1e6, quoted / parsed].map(figure);
        row(name, cells.into_iter().chain([checked.map_or(String::new(), |seconds| figure(seconds * 1e6))]));
    };
    let inputs = [Inputs { names: ["%rd1", "%r1", "%f1", "%f2", "%f3"].map(Name::new), ty: ScalarType::F32 }];
    type Make = fn(&Inputs) -> Block<Instruction>;
    let pairs: [(_, Make, Make); 2] = [
        ("1,000 instructions", quoted, formatted),
        ("the same, 750 with an inserted type", quoted_with_type, formatted_with_type),
    ];
    for (name, quoted, formatted) in pairs {
        assert_eq!(quoted(&inputs[0]), formatted(&inputs[0]));
        report(name, race([over(&inputs, |inputs| quoted(inputs).to_string()), over(&inputs, formatted)]), None);
    }
    let types = [ScalarType::F16];
    let [quoted, parsed, checked] = race([
        over(&types, |&ty| matmul::matmul(ty, 1024, 1024).to_string()),
        over(&types, |&ty| parse(formatted::matmul(ty, 1024, 1024))),
        over(&types, |&ty| ptx_instructions::check_source(formatted::matmul(ty, 1024, 1024))),
    ]);
    report("the `matmul` example, whose builder checks types", [quoted, parsed], Some(checked));
    Ok(())
}

/// A program with a function for each ten quoted instructions.
fn program(instructions: usize) -> String {
    let mut text = String::from("use ptx_instructions::prelude::*;\n");
    for index in 0..instructions / 10 {
        let pair = format!("ld.global.f32 #x, [#a+{}]; fma.rn.f32 #x, #x, #x, %f{index};", 4 * index);
        _ = writeln!(
            text,
            "fn f{index}(a: &Name, x: &Name) -> String {{ ptx_quote::ptx! {{ {} }}.to_string() }}",
            pair.repeat(5)
        );
    }
    let calls: String = (0..instructions / 10).map(|index| format!("print!(\"{{}}\", f{index}(&a, &a));")).collect();
    text + &format!("fn main() {{ let a = Name::new(\"a\"); {calls} }}")
}

pub fn build() -> Result {
    let columns = ["Profile", "Clean build without `ptx-quote`", "With it", "1,000 more quoted instructions"];
    heading("What `ptx!` adds to a build, in seconds", columns);
    let dependency = |name: &str| format!("{name} = {{ path = {:?} }}\n", root().join(name));
    for profile in ["release", "dev"] {
        let plain = "fn main() { print!(\"{}\", ptx_instructions::parse_statements(\"ret;\").unwrap()); }";
        let without = Project::new(&dependency("ptx-instructions"))?.build(plain, profile)?;
        let project = Project::new(&(dependency("ptx-instructions") + &dependency("ptx-quote")))?;
        let with = project.build(&program(10), profile)?;
        let (many, few) = (project.build(&program(1010), profile)?, project.build(&program(10), profile)?);
        row(profile, [without, with, many - few].map(figure));
    }
    Ok(())
}
