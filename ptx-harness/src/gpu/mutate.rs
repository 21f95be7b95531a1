//! Changes to a module that most often leave it valid for `-arch=compute_NN`.

use std::collections::HashSet;
use std::ops::Range;

use fastrand::Rng;

/// Valid modules with features that real ones seldom have, with a blank line between them.
pub const SEEDS: &str = include_str!("seeds.txt");

const TARGETS: [&str; 12] = [
    "sm_50", "sm_75", "sm_80", "sm_86", "sm_89", "sm_90", "sm_90a", "sm_100", "sm_100a", "sm_100f", "sm_120", "sm_120a",
];
const SIZES: [u32; 12] = [4, 1024, 24576, 32768, 49000, 49152, 49156, 65532, 65536, 65540, 232448, 240000];
const LINKAGES: [&str; 4] = ["", ".visible ", ".extern ", ".weak "];
const DIRECTIVES: [&str; 6] =
    [".maxntid 2048", ".reqntid 128", ".minnctapersm 2", ".maxnreg 40", ".maxnreg 300", ".abi_preserve 300"];

/// Items to put after the header, each with a statement to put into a function. `#` stands for a size.
const ADDITIONS: [(&str, &str); 22] = [
    ("", ".shared .align 4 .b8 added[#];"),
    (".shared .align 16 .b8 added[#];", "st.shared.u8 [added], 1;"),
    (".shared .align 16 .b8 added[#];", ""),
    (".extern .shared .align 1024 .b8 added[];", "st.shared.u8 [added], 1;"),
    (".const .align 8 .b8 added[#];", ""),
    (".extern .const .align 4 .b8 added[#];", ""),
    ("", ".const .align 4 .b8 added[#];"),
    ("", ".local .align 4 .b8 added[#0];"),
    (".extern .global .b8 added[];", ""),
    (".extern .global .u32 added;", "st.global.u32 [added], 1;"),
    (".extern .func added();", ""),
    (".extern .func added();", "call added;"),
    (".extern .func added();", ".reg .b64 x; mov.u64 x, added;"),
    (".extern .func added(); .global .u64 table[1] = {added};", ""),
    (".func added();", ""),
    (".func (.reg .b32 a, .reg .b32 b) added() { ret; }", ""),
    (".global .attribute(.unified(1, 2)) .u32 added;", ""),
    (".global .u32 added;", ".reg .b32 x; mov.u32 x, added;"),
    ("", ".reg .b32 x; cvta.shared.u32 x, x;"),
    ("", ".reg .b32 x; .param .b32 y; ld.param.b32 x, [y];"),
    ("", ".pragma \"enable_smem_spilling\";"),
    (".entry added(.param .u64 .ptr .const p) { ret; }", ".reg .b64 x; cvta.const.u64 x, x;"),
];

/// A way to change a module, if it applies.
type Step = fn(&str, &mut Rng) -> Option<String>;

const STEPS: [(&str, Step); 16] = [
    ("change the target", |text, rng| {
        let text = replaced(text, line(text, rng, |line| line.starts_with(".version"))?, ".version 9.5\n");
        let target = line(&text, rng, |line| line.starts_with(".target"))?;
        Some(replaced(&text, target, &format!(".target {}\n", rng.choice(TARGETS)?)))
    }),
    ("change the address size", |text, rng| {
        Some(replaced(text, place(text, ".address_size 64", rng)?, rng.choice(["", ".address_size 32"])?))
    }),
    ("resize an array", |text, rng| {
        let declares = |line: &str| [".shared ", ".const ", ".local "].iter().any(|space| line.contains(space));
        let line = line(text, rng, |line| declares(line) && line.contains('[') && !line.contains('='))?;
        let (open, close) = (text[line.clone()].find('[')?, text[line.clone()].find(']')?);
        Some(replaced(text, line.start + open + 1..line.start + close, &rng.choice(SIZES)?.to_string()))
    }),
    ("add a feature", add_feature),
    ("add a feature", add_feature),
    ("add a feature", add_feature),
    ("drop a body", |text, rng| {
        let open = place(text, "\n{", rng)?.start;
        Some(replaced(text, open..open + text[open..].find("\n}")? + 2, ";"))
    }),
    ("change a linkage", |text, rng| {
        let old = place(text, rng.choice(&LINKAGES[1..])?, rng)?;
        Some(replaced(text, old, rng.choice(LINKAGES)?))
    }),
    ("drop a call", |text, rng| {
        let start = line(text, rng, |line| line.starts_with("call"))?.start;
        Some(replaced(text, start..start + text[start..].find(';')? + 1, ""))
    }),
    ("drop a line", |text, rng| Some(replaced(text, line(text, rng, |line| line.contains(['.', ':']))?, ""))),
    ("move a statement", |text, rng| {
        let is_statement = |line: &str| line.starts_with(char::is_lowercase) && line.ends_with(';');
        let (from, to) = (line(text, rng, is_statement)?, line(text, rng, is_statement)?.start);
        let (moved, rest) = (&text[from.clone()], replaced(text, from.clone(), ""));
        (to < from.start).then(|| replaced(&rest, to..to, moved))
    }),
    ("drop a section", |text, rng| {
        let start = place(text, ".section", rng)?.start;
        Some(replaced(text, start..start + text[start..].find('}')? + 1, ""))
    }),
    ("rename a label", |text, rng| {
        let label = line(text, rng, |line| line.ends_with(':'))?;
        let colon = label.start + text[label].rfind(':')?;
        Some(replaced(text, colon..colon, "_other"))
    }),
    ("narrow an address", |text, rng| Some(replaced(text, place(text, "[%rd", rng)?, "[%r"))),
    ("change a CTA group", |text, rng| Some(replaced(text, place(text, "cta_group::1", rng)?, "cta_group::2"))),
    ("add a directive", |text, rng| {
        Some(replaced(text, place(text, "\n{", rng)?, &format!("\n{}\n{{", rng.choice(DIRECTIVES)?)))
    }),
];

fn add_feature(text: &str, rng: &mut Rng) -> Option<String> {
    let ((item, statement), size) = (rng.choice(ADDITIONS)?, rng.choice(SIZES)?.to_string());
    let block = if statement.starts_with(".pragma") { statement.into() } else { format!("{{ {statement} }}") };
    let text = replaced(text, place(text, "\n{", rng)?, &format!("\n{{\n{}", block.replace('#', &size)));
    let end = line(&text, rng, |line| line.starts_with(".address_size"))?.end;
    Some(replaced(&text, end..end, &format!("{}\n", item.replace('#', &size))))
}

fn replaced(text: &str, range: Range<usize>, new: &str) -> String {
    [&text[..range.start], new, &text[range.end..]].concat()
}

fn place(text: &str, word: &str, rng: &mut Rng) -> Option<Range<usize>> {
    rng.choice(Vec::from_iter(text.match_indices(word))).map(|(at, _)| at..at + word.len())
}

/// A line with its line break. `suits` sees it trimmed.
fn line(text: &str, rng: &mut Rng, suits: impl Fn(&str) -> bool) -> Option<Range<usize>> {
    let ends = text.match_indices('\n').map(|(at, _)| at + 1);
    let lines = std::iter::once(0).chain(ends.clone()).zip(ends).map(|(start, end)| start..end);
    rng.choice(Vec::from_iter(lines.filter(|line| suits(text[line.clone()].trim()))))
}

/// Different one-step mutants, each with the name of its step. A third come from [`SEEDS`], the others from `real`.
///
/// It ends when it finds no new one for a long time.
pub fn mutants<'a>(real: &'a [&'a str], mut rng: Rng) -> impl Iterator<Item = (&'static str, String)> + 'a {
    let (own, mut seen) = (Vec::from_iter(SEEDS.split_inclusive("\n\n")), HashSet::new());
    std::iter::from_fn(move || {
        (0..10_000).find_map(|_| {
            let (seeds, (name, step)) = (if rng.u8(..3) == 0 { &own[..] } else { real }, rng.choice(STEPS)?);
            let mutant = step(rng.choice(seeds)?, &mut rng)?;
            seen.insert(mutant.clone()).then_some((name, mutant))
        })
    })
}
