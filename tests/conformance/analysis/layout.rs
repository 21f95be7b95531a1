//! Parameter offsets, initial bytes and shared memory.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicUsize, Ordering};

use object::{Object, ObjectSection, ObjectSymbol, RelocationTarget};
use ptx_instructions::analysis::{Binding, Globals, Memory, Parameters};
use ptx_instructions::tree::Target;
use ptx_instructions::{Module, parse};

use super::cubin::Cubin;
use super::share;
use crate::support::for_all;

const HEADER: &str = ".version 9.5 .target sm_75 .address_size 64";

/// By ordinal, the offset and the size of each parameter in a kernel's `.nv.info` section.
fn recorded_parameters(mut info: &[u8]) -> BTreeMap<usize, (u64, u64)> {
    const SIZED: u8 = 4;
    const PARAMETER: u8 = 0x17;
    const LARGE_PARAMETER: u8 = 0x45;
    let mut found = BTreeMap::new();
    while let [format, attribute, low, high, rest @ ..] = info {
        let (value, rest) = rest.split_at(if *format == SIZED { u16::from_le_bytes([*low, *high]).into() } else { 0 });
        let half = |at: usize| u64::from(u16::from_le_bytes([value[at], value[at + 1]]));
        match *attribute {
            PARAMETER => _ = found.insert(half(4) as usize, (half(6), half(10) >> 2)),
            LARGE_PARAMETER => _ = found.insert(half(4) as usize, (half(6), half(8))),
            _ => {}
        }
        info = rest;
    }
    found
}

/// Gives how many kernels it compared.
fn compare_parameters(module: &Module, cubin: &Cubin) -> Result<usize, String> {
    let (sections, mut count) = (cubin.sections(".nv.info."), 0);
    for kernel in module.kernels().filter(|kernel| kernel.body.is_some()) {
        let ours = Parameters::of(&kernel.header, cubin.gpu).list;
        // A texture, sampler or surface has no bytes, and ptxas records no offset for it.
        let ours = ours.iter().map(|each| (if each.size == 0 { 0xFFFF } else { each.offset }, each.size));
        let (ours, theirs) =
            (BTreeMap::from_iter(ours.enumerate()), recorded_parameters(&sections[kernel.name().as_str()]));
        if ours != theirs {
            return Err(format!("{} on {}: {ours:?}, not {theirs:?}", kernel.name(), cubin.gpu));
        }
        count += 1;
    }
    Ok(count)
}

/// Compares each variable of the module that has data in the cubin, and gives how many there are.
fn compare_data(module: &Module, cubin: &Cubin) -> Result<usize, String> {
    let (globals, elf, mut count) = (Globals::of(module), cubin.elf(), 0);
    for symbol in elf.symbols() {
        let Some(section) = symbol.section_index().map(|index| elf.section_by_index(index).unwrap()) else { continue };
        let variable = globals.get(symbol.name().unwrap()).filter(|binding| binding.variable().is_some());
        let has_data = matches!(section.name().unwrap(), ".nv.global.init" | ".nv.constant3");
        let Some(variable) = variable.filter(|variable| has_data && variable.ty.unwrap().bits().is_some()) else {
            continue;
        };
        let (value, place) = (
            variable.initial_value().map_err(|error| error.to_string())?,
            symbol.address()..symbol.address() + symbol.size(),
        );
        let relocations =
            section.relocations().filter(|(offset, _)| place.contains(offset)).map(|(offset, relocation)| {
                let RelocationTarget::Symbol(target) = relocation.target() else { panic!("{relocation:?}") };
                (offset - place.start, elf.symbol_by_index(target).unwrap().name().unwrap(), relocation.addend())
            });
        let ours = value.relocations().iter().map(|each| (each.offset, each.symbol.as_str(), each.addend));
        let (ours, theirs) = (BTreeSet::from_iter(ours), BTreeSet::from_iter(relocations));
        if !value.bytes().eq(section.data().unwrap()[place.start as usize..place.end as usize].iter().copied()) {
            return Err(format!("the bytes of {variable} differ"));
        } else if cubin.relocatable && ours != theirs {
            return Err(format!("{variable} has the relocations {ours:?}, not {theirs:?}"));
        }
        count += 1;
    }
    Ok(count)
}

#[test]
fn the_corpus_is_laid_out_as_in_its_cubins() {
    let counts: [AtomicUsize; 4] = Default::default();
    for_all(share(12), |sample| {
        let (module, Some(cubin)) = (parse(&sample.source).unwrap(), Cubin::of(&sample.source)) else { return Ok(()) };
        let globals = Globals::of(&module);
        let has_value = |variable: &Binding<'_>| variable.declaration.variable().unwrap().1.initializer.is_some();
        let initialised = globals.variables().map(|variable| globals.variable(variable)).filter(has_value).count();
        let found = [1, compare_parameters(&module, &cubin)?, compare_data(&module, &cubin)?, initialised];
        counts.iter().zip(found).for_each(|(count, found)| _ = count.fetch_add(found, Ordering::Relaxed));
        Ok(())
    });
    let [files, kernels, variables, initialised] = counts.map(AtomicUsize::into_inner);
    println!("{files} files: {kernels} kernels and {variables} variables agree; {initialised} have an initial value");
    assert!(kernels > 10 && variables > 0);
}

#[test]
fn aligned_parameters_follow_the_gpu() {
    let kernel = |align| {
        format!(
            ".visible .entry k{align}(.param .u8 a, .param .align {align} .b8 b[3], .param .align 1 .u32 c, .param .u8 d, .hidden .param .u64 h,
                .param .texref t, .param .u8 e, .param .u64 .ptr .align 32 f, .param .v2 .u32 g[1]) {{
                .reg .b32 r; ld.param.u8 r, [a]; st.u32 [x], r;
            }}"
        )
    };
    let source = format!("{HEADER} .global .u32 x; {}", [2, 16, 32, 64, 128, 256].map(kernel).concat());
    for gpu in [75, 80, 86, 87, 88, 89, 90, 100, 103, 107, 110, 120, 121] {
        for relocatable in [false, true] {
            let cubin = Cubin::compile(source.as_bytes(), Target::sm(gpu), relocatable).unwrap();
            assert_eq!(compare_parameters(&parse(&source).unwrap(), &cubin), Ok(6));
        }
    }
}

#[test]
fn odd_initial_values_give_the_same_bytes() {
    let declarations = [
        ".u16 a[3][4] = {{1, 2}, {3}}",
        ".u16 b[][2] = {{1}, {3}, {4, 5}}",
        ".v2 .u16 c[3] = {{1, 2}, {3, 400}}",
        ".f32 d[5] = {1.1, 0d3FF8000000000001, 0f3F800000, 0dFFF4000012345678, 1e300}",
        ".f64 e[3] = {1.5, 0f3F800000, (0f3F800000)}",
        ".b16 f[4] = {1.1, 0f3F812345, -1, 70000}",
        ".b32 g[3] = {1.1, 0f3F812345, -1}",
        ".b64 h[3] = {1.1, 0f3F812345, -1}",
        ".b8 i[4] = {1.1, 0f3F812345, 0xFF00(0x1234), 7}",
        ".u64 j[4] = {a, generic(b)+4, 0xFF00(0x1234), 0xFF00(b+2)}",
        ".u8 k[3] = {0xFF(a), 0xFF00(generic(b)+4), 9}",
        ".u8 l[3][2] = {{}, {1}}",
        ".align 1 .s32 m = -7 * WARP_SZ",
    ];
    let source = format!("{HEADER} {}", declarations.map(|text| format!(".visible .global {text};")).concat());
    let cubin = Cubin::compile(source.as_bytes(), Target::sm(90), true).unwrap();
    assert_eq!(compare_data(&parse(&source).unwrap(), &cubin), Ok(declarations.len()));
}

/// Variables of the module, and functions that use some of those and of their own, and call later ones.
fn random_shared_memory(random: &mut fastrand::Rng) -> String {
    let variable = |name: String, random: &mut fastrand::Rng| {
        format!(".shared .align {} .b8 {name}[{}];", 1 << random.u8(..7), random.u8(1..50))
    };
    let mut text = format!("{HEADER} .func f1; .func f2; .func f3;");
    for index in 0..4 {
        text += if random.bool() { ".visible " } else { "" };
        text += &variable(format!("g{index}"), random);
    }
    text += if random.u8(..4) == 0 { ".extern .shared .align 8 .b8 dynamic[];" } else { "" };
    for function in 0..4 {
        text += &if function == 0 { ".visible .entry k {".into() } else { format!(".func f{function} {{") };
        text.extend((0..2).map(|index| variable(format!("own{index}"), random)));
        let used = ["g0", "g1", "g2", "g3", "own0", "own1"].into_iter().filter(|_| random.u8(..5) < 2);
        text.extend(used.map(|name| format!("st.volatile.shared.u8 [{name}], 1;")));
        text.extend((function + 1..4).filter(|_| random.bool()).map(|callee| format!("call f{callee};")));
        // ptxas takes two variables of one name on one line for the same.
        text += "}\n";
    }
    text
}

#[test]
fn shared_memory_is_what_ptxas_reports() {
    let mut random = fastrand::Rng::with_seed(12);
    for source in (0..40).map(|_| random_shared_memory(&mut random)) {
        let log = Cubin::compile(source.as_bytes(), Target::sm(80), false).unwrap().log;
        let reported = log
            .split(", ")
            .find_map(|part| part.split_once(" bytes smem"))
            .map_or(0, |(bytes, _)| bytes.parse().unwrap());
        let module = parse(&source).unwrap();
        let globals = Globals::of(&module);
        assert_eq!(
            Memory::of(&globals).shared_bytes(globals.get("k").unwrap().function().unwrap()),
            reported,
            "{source}"
        );
    }
}
