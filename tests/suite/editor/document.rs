//! The editor's questions.

use ptx_harness::{Rng, generate};
use ptx_instructions::prelude::*;
use ptx_lint::editor::Document;

pub const SOURCE: &str = ".version 8.0 .target sm_80 .address_size 64
.global .u32 total; .shared .u32 tile[4];
.func helper() { red.add.u32 [total], 1; }
.entry k(.param .u64 data) {
    .reg .b32 %r<3>, add; .reg .f32 x; .reg .pred p; .reg .u64 a;
top: /* é */
    add.u32 add, %r1, %r2;
    { .reg .b32 add; mov.u32 add, %r1; }
    @p bra top;
    call helper;
    ld.global.u32 add, [total];
}
";

/// The document, and the offset just after the first `before`.
fn at(before: &str) -> (Document<Instruction>, u32) {
    (Document::new(SOURCE.into()), (SOURCE.find(before).unwrap() + before.len()) as u32)
}

/// The document with `typed` on a line of its own, and the offset after that.
fn typing(typed: &str) -> (Document<Instruction>, u32) {
    let (before, after) = SOURCE.split_at(SOURCE.find("    @p bra").unwrap());
    (Document::new(format!("{before}{typed}\n{after}")), (before.len() + typed.len()) as u32)
}

#[test]
fn completion_offers_what_can_still_follow() {
    let cases: [(_, &[_], &[_]); 16] = [
        ("ldm", &["ldmatrix"], &["ld"]),
        ("@!p ld.global.", &[".f32", ".v4", ".nc", ".L1::evict_last"], &[".shared", ".global", ".rn"]),
        ("ld.global.nc.f32.", &[".v2"], &[".u32", ".volatile"]),
        ("again: add.rn.", &[".f32", ".ftz"], &[".s32", ".rz", ".f32x2"]),
        ("mul.", &[".lo", ".f32"], &[".s32"]),
        ("cp.", &[".async"], &[".ca", ".reduce"]),
        ("cp.async.cg.shared::c", &[".shared::cta"], &[".shared"]),
        ("add.f32 x, ", &["x", "%r0", "%r2"], &["a", "p", "top", "total", "%r3", "%laneid"]),
        ("mov.u32 add, %", &["%r1", "%laneid", "%tid.x"], &["add", "%clock64"]),
        ("ld.shared.u32 add, [", &["tile", "a"], &["total", "x", "data"]),
        ("ld.param.u64 a, [", &["data"], &["tile"]),
        ("ld.v2.f32 {x, ", &["x"], &["top", "total", "%laneid"]),
        ("bra ", &["top"], &["x", "helper"]),
        ("@", &["p"], &["x"]),
        ("call h", &["helper"], &[]),
        ("// ld.", &[], &[".global"]),
    ];
    for (typed, wanted, unwanted) in cases {
        let (document, offset) = typing(typed);
        let offered: Vec<_> = document.completions(offset).into_iter().map(|each| each.text).collect();
        let has = |word: &&str| offered.iter().any(|own| own == word);
        assert!(wanted.iter().all(has) && !unwanted.iter().any(has), "after {typed:?}: {offered:?}");
    }
}

#[test]
fn every_modifier_of_every_form_is_offered_in_its_turn() {
    let mut rng = Rng::with_seed(1);
    for instance in Instruction::SET.forms().into_iter().filter_map(|form| generate::valid(form, &mut rng)) {
        let (header, mnemonic) = (instance.header, instance.facts.mnemonic.to_string());
        let ends = mnemonic.match_indices('.').map(|(at, _)| at).skip(1).chain([mnemonic.len()]);
        for typed in ends.map(|end| &mnemonic[..end]).filter(|typed| !typed.contains('[')) {
            let text = format!(".version {} .target {} .entry k {{ {typed}", header.version, header.target);
            let offered = Document::<Instruction>::new(text.clone()).completions(text.len() as u32);
            assert!(offered.iter().any(|each| typed.ends_with(&each.text)), "{text}");
        }
    }
}

#[test]
fn signatures_and_hovers_describe_what_is_there() {
    let (document, offset) = typing("fma.rn.f64 a, a, ");
    let [signature] = &document.signatures(offset)[..] else { panic!("{:?}", document.signatures(offset)) };
    assert!(signature.line.starts_with("fma.rnd.f64"), "{signature:?}");
    assert_eq!(&signature.line[signature.operands[signature.active.unwrap()].range()], "b");

    let hover = |before| {
        let (document, offset) = at(before);
        document.hover(offset).unwrap().text
    };
    assert_eq!([hover("add, %r1"), hover("[tot"), hover("bra t")], [".reg .b32 %r<3>;", ".global .u32 total;", "top:"]);
    let load = hover("ld.glo");
    assert!(load.contains("d, [a]") && load.contains("written  .u32") && !load.contains("Rust"), "{load}");
}

#[test]
fn references_respect_scopes_and_ranges() {
    let lines = |before| {
        let (document, offset) = at(before);
        Vec::from_iter(document.references(offset).iter().map(|each| each.span.position(SOURCE).to_string()))
    };
    assert_eq!(lines("add.u32 a"), ["5:22", "7:13", "11:19"]);
    assert_eq!(lines("add, %r1"), ["5:15", "7:18", "8:35"]);
    assert_eq!(lines(".u32 tot"), ["2:14", "3:31", "11:25"]);
    let (document, offset) = at("mov.u32 a");
    assert_eq!(document.definition(offset).unwrap().position(SOURCE).to_string(), "8:17");
}

#[test]
fn rename_keeps_every_meaning_or_refuses() {
    let renamed = |(document, offset): (Document<Instruction>, u32), new| {
        let (places, name) = document.rename(offset, new).map_err(|error| error.message)?;
        let mut text = document.text().to_owned();
        places.iter().rev().for_each(|place| text.replace_range(place.range(), name.as_str()));
        Ok::<_, String>(text)
    };
    for new in ["%value", "%value1"] {
        assert_eq!(renamed(at("add, %r1"), new).unwrap(), SOURCE.replace("%r", "%value"));
    }
    assert_eq!(renamed(at("call h"), "other").unwrap(), SOURCE.replace("helper", "other"));
    for (before, new) in [("bra t", "x"), ("mov.u32 a", "%r1"), ("[tot", "a"), ("bra t", "no name"), ("add, %r1", "r2")]
    {
        assert!(renamed(at(before), new).is_err(), "{before} to {new}");
    }
    assert!(renamed((typing("mov.f32 x").0, at(".f32 x").1), "y").unwrap_err().contains("syntax error"));
}
