//! trybuild builds and runs this in a crate of its own, outside the workspace.

use ptx_instructions::prelude::*;
use ptx_instructions::{format_with, json, ret};

ptx_instruction! {
    lerp{.sat}.type d, a, b, t;
    .type = { .f32, .f64 };
}

ptx_instruction! {
    #![name(add_three)]
    add.type d, a, b, c;
    .type = { .s32, .u32 };
}

ptx_instruction! {
    #![name(ld_far)]
    ld{.ss}.type d, [a];
    .ss = { .global, .far };
    .type = { .u32, .u24 };
}

instruction_set! { enum Extended { lerp, add_three, ld_far, Instruction } }

const NEW_OPCODE: &str = "lerp.sat.f32 x, old, z, 0f3F000000;";
const NEW_FORM: &str = "add.s32 x, old, z, 1;";
const NEW_VALUE: &str = "ld.far.u24 x, [old+4];";

fn source(statement: &str) -> String {
    format!(".version 9.5\n.target sm_90\n\n.entry k()\n{{\n\t@p {statement}\n\tadd.s32 x, y, z;\n\tld.shared.u8 x, [y];\n}}\n")
}

struct Rename;

impl VisitMut<Extended> for Rename {
    fn visit_name(&mut self, name: &mut Name) {
        if *name == "old" {
            *name = Name::new("new");
        }
    }
}

struct Names(String);

impl Visit<'_, Extended> for Names {
    fn visit_name(&mut self, name: &Name) {
        self.0 += name.as_str();
    }
}

/// Tries everything on a module with `statement`, and gives the instruction that it became.
fn exercise(statement: &str) -> Extended {
    let text = source(statement);
    assert!(parse(&text).is_err(), "the library already has {statement}");
    let module = parse_with::<Extended>(&text).unwrap();
    let instructions: Vec<_> = module.instructions().collect();
    assert!(instructions[1..].iter().all(|each| matches!(each.instruction, Extended::Instruction(_))));

    assert_eq!(module.to_string(), text);
    assert_eq!(format_with::<Extended>(text.replace(", ", ",")).unwrap(), text.as_bytes());

    let mut names = Names(String::new());
    names.visit_module(&module);
    assert!(names.0.starts_with("kpxold"));
    let mut renamed = module.clone();
    Rename.visit_module(&mut renamed);
    assert_eq!(renamed.to_string(), text.replace("old", "new"));

    let mut edits = Edits::new(&text);
    edits.replace_operand(&instructions[0], 0, Name::new("w")).insert_after(&instructions[0], &instructions[0].instruction);
    let expected = source(&format!("{}\n\t{statement}", statement.replace(" x,", " w,")));
    assert_eq!(edits.apply().unwrap(), expected.as_bytes());

    let document = json::to_string(&module);
    assert_eq!(json::from_slice::<Extended>(&document).unwrap(), module);
    assert!(json::from_slice::<Instruction>(&document).is_err());
    instructions[0].instruction.clone()
}

fn main() {
    let [x, old, z] = ["x", "old", "z"].map(Name::new);
    let built = lerp::Lerp::new(lerp::Type::F32, &x, &old, &z, 0.5_f32).with_sat();
    assert_eq!(exercise(NEW_OPCODE), built.clone().into());
    assert_eq!(exercise(NEW_FORM), add_three::Add::new(add_three::Type::S32, &x, &old, &z, 1).into());

    let load = exercise(NEW_VALUE);
    assert_eq!(load.types().collect::<Vec<_>>(), [ScalarType::Other(".u24")]);
    assert_eq!(load.memory_access().unwrap().space, Some(StateSpace::Other(".far")));

    let mut kernel = KernelBuilder::<Extended>::new("k");
    kernel.push(built).push(Instruction::from(ret::Ret::new()));
    assert!(kernel.finish().to_string().ends_with(&format!("\t{NEW_OPCODE}\n\tret;\n}}")));
}
