//! Mutants of whole modules: their headers, declarations, directives, calls and special registers.

use std::io;
use std::ops::Range;

use fastrand::Rng;
use ptx_core::lexer::{Token, TokenKind, tokenize};
use ptx_core::tree::{Name, Target};

use crate::{Ptxas, Report, Subject};

/// Valid modules, with a blank line between them.
const SEEDS: &str = include_str!("seeds.txt");

const VERSIONS: &str = "1.0 1.2 1.3 1.4 1.5 2.0 2.1 2.2 2.3 3.0 3.1 3.2 4.0 4.1 4.2 4.3 5.0 5.1 6.0 6.2 6.3 6.4 6.5 \
    7.0 7.1 7.2 7.4 7.5 7.6 7.7 7.8 7.9 8.0 8.1 8.2 8.3 8.6 8.7 8.8 9.0 9.1 9.2 9.3 9.4 9.5 9.6";
const TARGETS: &str = "sm_10 sm_12 sm_13 sm_20 sm_30 sm_32 sm_35 sm_50 sm_52 sm_53 sm_60 sm_70 sm_75 sm_80 sm_89 \
    sm_90 sm_90a sm_100 sm_100f sm_103a sm_107 sm_107a sm_110f sm_120";
const NUMBERS: &str = "0 1 2 3 4 8 11 12 16 128 255 256 257 4353 32765 65536 4294967296 -1 1.0 0f3F800000 0xFF 0xF0";

/// Words that may stand for each other.
const CLASSES: [&str; 10] = [
    ".reg .param .global .shared .local .const .tex",
    ".pred .b8 .b16 .b32 .b64 .b128 .u8 .u16 .u32 .u64 .s8 .s16 .s32 .s64 .f16 .f16x2 .f32 .f64 .bf16 .texref \
     .samplerref .surfref",
    ".visible .extern .weak .common",
    ".v2 .v4 .v8",
    ".entry .func",
    ".maxntid .reqntid .minnctapersm .maxnctapersm .maxnreg .reqnctapercluster .maxclusterrank .minperctamemory \
     .abi_preserve .abi_preserve_control .language",
    ".noreturn .explicitcluster .blocksareclusters .hidden .ptr .managed",
    "debug texmode_unified texmode_independent map_f64_to_f32",
    "width array_size num_samples memory_layout filter_mode normalized_coords force_unnormalized_coords",
    "%tid %nctaid %laneid %warpid %nwarpid %smid %nsmid %gridid %clusterid %cluster_nctaid %cluster_ctarank \
     %is_explicit_cluster %lanemask_le %clock %clock_hi %clock64 %pm3 %pm4 %pm8 %pm7_64 %envreg31 %envreg32 \
     %globaltimer %globaltimer_hi %reserved_smem_offset_cap %reserved_smem_offset_1 %total_smem_size %aggr_smem_size \
     %dynamic_smem_size %current_graph_exec %perctamemoryoffset %perctamemorysize %locality_domain_id",
];

/// A way to change a module: the bytes to replace and their replacement, if it applies.
type Step = fn(&'static str, &mut Rng) -> Option<(Range<usize>, String)>;

const STEPS: [(&str, Step); 10] = [
    ("change the version", |seed, rng| Some((tokenize(seed).nth(1)?.span().range(), word(VERSIONS, rng)?))),
    ("change the target", |seed, rng| Some((tokenize(seed).nth(3)?.span().range(), word(TARGETS, rng)?))),
    ("replace a word", |seed, rng| {
        let class = |token: &Token<'_>| {
            CLASSES.into_iter().find(|class| class.split(' ').any(|word| word.as_bytes() == token.text))
        };
        let token = token(seed, rng, |token| class(token).is_some())?;
        Some((token.span().range(), word(class(&token)?, rng)?))
    }),
    ("replace a number", |seed, rng| {
        let is_number =
            |token: &Token<'_>| matches!(token.kind, TokenKind::Integer | TokenKind::Float | TokenKind::ExactFloat);
        Some((token(seed, rng, is_number)?.span().range(), word(NUMBERS, rng)?))
    }),
    ("replace a name", |seed, rng| {
        let mut name = || token(seed, rng, |token| token.kind == TokenKind::Name).map(|token| token.span().range());
        Some((name()?, seed[name()?].into()))
    }),
    ("add a word", |seed, rng| {
        let at = token(seed, rng, |token| token.kind == TokenKind::Directive)?.span().start as usize;
        Some((at..at, word(rng.choice(CLASSES)?, rng)? + " "))
    }),
    ("drop a token", |seed, rng| Some((token(seed, rng, |_| true)?.span().range(), " ".into()))),
    ("drop a line", |seed, rng| Some((line(seed, rng)?, String::new()))),
    ("add a line", |seed, rng| {
        let (at, donor) = (line(seed, rng)?.end, if rng.bool() { seed } else { SEEDS });
        Some((at..at, donor[line(donor, rng)?].into()))
    }),
    ("swap two lines", |seed, rng| {
        let (a, b) = (line(seed, rng)?, line(seed, rng)?);
        (a.end <= b.start)
            .then(|| (a.start..b.end, [&seed[b.clone()], &seed[a.end..b.start], &seed[a.clone()]].concat()))
    }),
];

fn word(words: &str, rng: &mut Rng) -> Option<String> {
    rng.choice(Vec::from_iter(words.split(' '))).map(String::from)
}

fn token<'a>(seed: &'a str, rng: &mut Rng, suits: impl Fn(&Token<'_>) -> bool) -> Option<Token<'a>> {
    rng.choice(Vec::from_iter(tokenize(seed).filter(suits)))
}

fn line(text: &str, rng: &mut Rng) -> Option<Range<usize>> {
    let ends = text.match_indices('\n').map(|(at, _)| at + 1);
    rng.choice(Vec::from_iter(std::iter::once(0).chain(ends.clone()).zip(ends).map(|(start, end)| start..end)))
}

/// Judges the seeds and `count` different mutants of them both ways, with one run of ptxas or two for each.
pub fn compare_modules(subject: Subject, ptxas: &Ptxas, count: usize, rng: &mut Rng) -> io::Result<Report> {
    let seeds: Vec<_> = SEEDS.split_inclusive("\n\n").collect();
    let mut seen = std::collections::HashSet::new();
    let mutants = std::iter::repeat_with(|| {
        let (seed, (name, step)) = (*rng.choice(&seeds)?, rng.choice(STEPS)?);
        let (range, text) = step(seed, rng)?;
        Some((name, [&seed[..range.start], &text, &seed[range.end..]].concat(), range.start))
    });
    // The number of different mutants is finite, so the search for new ones must end.
    let mutants = mutants.take(count.saturating_mul(20)).flatten().filter(|(_, module, _)| seen.insert(module.clone()));
    let mut report = Report::default();
    for (step, module, at) in seeds.iter().map(|&seed| ("none", seed.to_string(), 0)).chain(mutants.take(count)) {
        let start = module[..at].rfind('\n').map_or(0, |end| end + 1);
        let example = Vec::from_iter(module.lines().take(2).chain(module[start..].lines().take(2))).join(" ");
        let theirs = ptxas.judge_module(&module, newest_target(&module))?;
        report.record("module", step, example, theirs, subject.error(&module));
    }
    Ok(report)
}

fn newest_target(module: &str) -> Target {
    let names = module.split([' ', ',', '\n']).filter_map(|word| word.parse::<Name>().ok());
    names.filter_map(|name| Target::from_name(&name)).max().unwrap_or(Target::sm(75))
}
