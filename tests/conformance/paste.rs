//! The reference's blocks compile, unedited, in a crate of a user's.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use ptx_harness::{Mutator, seeds_from};
use ptx_instructions::{Instruction, InstructionSet};

use crate::reference::blocks;
use crate::support::{corpus, shared};

/// The blocks whose meaning is not plain, each with what its error must say.
const REFUSED: [(&str, &str); 2] = [
    ("cp.reduce.async.bulk.tensor", "add a line `.level::cache_hint = { … };`"),
    ("fma-half", "write `{.relu}` if it is optional"),
];

/// Statements that both spellings of a block must read alike.
const ALTERNATES: [(&str, &[&str]); 5] = [
    ("bar", &["barrier.cta.sync.aligned 0, 64;", "bar.arrive 1, 32;", "bar.red.or.pred %p1, 2, !%p2;"]),
    ("max", &["max.u64 a, b, 1;", "max.relu.s32 a, b, c;", "max.abs.f32 a, b, c, d;", "max.NaN.bf16x2 a, b, c;"]),
    ("sured", &["sured.b.add.1d.u32.trap [s, {x}], v;", "sured.p.min.2d.b64.zero [s, {x, y}], v;"]),
    ("tcgen05.commit", &["tcgen05.commit.cta_group::2.mbarrier::arrive::one.multicast::cluster.b64 [m], mask;"]),
    ("tex", &["tex.1d.v4.f32.s32 {a, b, c, d}|p, [t, {x}];", "tex.level.2d.v2.f16x2.f32 {a, b}, [t, s, {x, y}], l;"]),
];

/// Quick to build, and quick enough for the corpus.
const PROFILE: &str = "[profile.dev]\nopt-level = 1\ndebug = 0\n";

/// Runs cargo on a new crate that has these source files and depends on `ptx-instructions` alone.
fn cargo(name: &str, command: &[&str], files: &[(String, String)]) -> Output {
    let folder = tempfile::tempdir().unwrap();
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let dependency =
        format!("ptx-instructions = {{ path = {:?}, features = [\"serde\"] }}", root.join("ptx-instructions"));
    let manifest = format!("[package]\nname = \"{name}\"\nedition = \"2024\"\n[dependencies]\n{dependency}\n{PROFILE}");
    fs::write(folder.path().join("Cargo.toml"), manifest).unwrap();
    fs::copy(root.join("Cargo.lock"), folder.path().join("Cargo.lock")).unwrap();
    fs::create_dir(folder.path().join("src")).unwrap();
    for (name, text) in files {
        fs::write(folder.path().join("src").join(name), text).unwrap();
    }
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("paste");
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .args([command[0], "--quiet", "--message-format=short", "--target-dir"])
        .arg(target)
        .args(&command[1..])
        .current_dir(&folder)
        .output()
        .unwrap()
}

fn pasted(text: &str) -> String {
    format!("ptx_instructions::ptx_instruction! {{\n{text}\n}}\n")
}

#[test]
fn every_block_compiles_or_gets_a_helpful_error() {
    let blocks = blocks();
    let mut files: Vec<_> = blocks.iter().map(|(slug, text)| (format!("{slug}.rs"), pasted(text))).collect();
    let modules =
        blocks.keys().enumerate().map(|(index, slug)| format!("#[path = \"{slug}.rs\"] pub mod block{index};\n"));
    files.push(("lib.rs".into(), modules.collect::<String>() + &pasted(&blocks["ld"]) + &pasted(&blocks["st"])));
    let messages = String::from_utf8(cargo("blocks", &["check"], &files).stderr).unwrap();
    let blamed: BTreeSet<_> =
        messages.lines().filter_map(|line| Some(line.strip_prefix("src/")?.split_once(".rs:")?.0)).collect();
    assert!(blamed.into_iter().eq(REFUSED.map(|(slug, _)| slug)), "{messages}");
    assert!(REFUSED.iter().all(|(_, advice)| messages.contains(advice)), "{messages}");
}

#[test]
fn the_alternate_notation_reads_the_same_statements() {
    let (mut items, mut checks) = (String::new(), String::new());
    for (slug, statements) in ALTERNATES {
        items += &pasted(&fs::read_to_string(shared(&format!("ptx-isa/alternate-notation/{slug}.txt"))).unwrap());
        for text in statements {
            for set in [&format!("{}::Form", slug.replace('.', "_")), "ptx_instructions::Instruction"] {
                checks += &format!("assert_eq!({text:?}.parse::<{set}>().unwrap().to_string(), {text:?});\n");
            }
        }
    }
    let output = cargo("alternates", &["run"], &[("main.rs".into(), format!("{items}fn main() {{\n{checks}}}"))]);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
fn the_whole_reference_pasted_again_changes_nothing() {
    const MUTANTS: usize = 10_000;
    let mut blocks = blocks();
    blocks.retain(|slug, _| REFUSED.iter().all(|(refused, _)| refused != slug));
    assert_eq!(blocks.len(), 219);
    let named = blocks.values().enumerate().map(|(index, text)| pasted(&format!("#![name(block{index})]\n{text}")));
    let members: String = (0..blocks.len()).map(|index| format!("block{index}, ")).collect();
    let set = format!("instruction_set! {{ enum Again {{ {members} Instruction }} }}");
    let main = format!("{}{}{set}", include_str!("../data/compare_sets.rs"), named.collect::<String>());

    let real = seeds_from::<Instruction>(corpus().iter().map(|sample| &sample.source));
    let mutants = Mutator::new(Instruction::SET, real, 13).mutants(&Instruction::SET.sections(), MUTANTS);
    let files = corpus().iter().map(|sample| sample.source.strip_suffix(b"\0").unwrap_or(&sample.source).to_vec());
    let modules = Vec::from_iter(files.chain(mutants.iter().map(|mutant| mutant.case.module().into_bytes())));
    let input = tempfile::NamedTempFile::new().unwrap();
    fs::write(&input, modules.join(&0)).unwrap();

    let output = cargo("again", &["run", input.path().to_str().unwrap()], &[("main.rs".into(), main)]);
    let [report, messages] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    assert!(output.status.success() && !report.contains("differs"), "{messages}{report}");
    let (total, read) = report.trim().split_once(' ').unwrap();
    assert!(total == modules.len().to_string() && read.parse::<usize>().unwrap() > MUTANTS / 2, "{report}");
}
