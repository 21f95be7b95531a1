//! The directives that follow a function's parameters, and pragmas.

use ptx_core::Spanned;
use ptx_core::internal::{code, one_of, quoted};
use ptx_core::tree::{FunctionDirective, FunctionKind, Language, Signature, Text, Tuning, Version};

use super::signature::Owner;
use super::{Context, Need};
use crate::unknown_variant;

const LANGUAGES: [&str; 9] =
    ["unknown", "ptx", "nvvm", "cuda c++", "cuda c++ tile", "tile ir", "python-cutile", "fortran", "optix"];
const LAST_LANGUAGE: u64 = 10;
const MOST_CONTROL_REGISTERS: u64 = 11;

const CONFLICTS: [[Tuning; 2]; 2] =
    [[Tuning::MaxNtid, Tuning::ReqNtid], [Tuning::ReqNctaPerCluster, Tuning::MaxClusterRank]];

pub(super) fn check(signature: &Signature, owner: Owner, has_body: bool, cx: &mut Context<'_>) {
    let kind = if owner == Owner::Kernel { FunctionKind::Kernel } else { FunctionKind::Device };
    let (mut seen, mut seen_language) = (Vec::new(), false);
    for Spanned { node: directive, span } in &signature.directives {
        cx.span = *span;
        let is_allowed = match directive {
            FunctionDirective::Tuning(tuning, _) => tuning.is_for(kind) && (has_body || kind == FunctionKind::Device),
            FunctionDirective::Pragma(_) => has_body && kind == FunctionKind::Kernel,
            FunctionDirective::Language(_) => has_body,
            FunctionDirective::Unparsed(unparsed) => {
                cx.unparsed(unparsed);
                continue;
            }
            _ => unknown_variant(),
        };
        if !is_allowed {
            let place = if has_body { "function" } else { "declaration" };
            cx.error(code::INVALID_DIRECTIVE, "", format!("a {place} of the kind `{kind}` cannot have this directive"));
            continue;
        }
        if kind == FunctionKind::Device && seen_language {
            cx.error(code::INVALID_DIRECTIVE, "", "`.language` must be the last directive of a `.func`");
        }
        match directive {
            FunctionDirective::Tuning(tuning, values) => {
                check_values(*tuning, values, cx);
                check_company(*tuning, &seen, signature, cx);
                if !seen.contains(tuning) {
                    seen.push(*tuning);
                }
            }
            FunctionDirective::Pragma(texts) => pragma(texts, false, cx),
            FunctionDirective::Language(languages) => {
                seen_language = true;
                cx.needs(".language", "", Need::new(9, 2));
                languages.iter().for_each(|language| check_language(language, cx));
            }
            _ => unknown_variant(),
        }
    }
}

fn check_values(tuning: Tuning, values: &[u64], cx: &Context<'_>) {
    let (word, most) = (tuning.as_str(), tuning.most_values());
    cx.platform.release.directive(word).into_iter().for_each(|directive| cx.needs(word, "", directive.needs.into()));
    if !(tuning.least_values()..=most).contains(&values.len()) {
        cx.error(code::INVALID_DIRECTIVE, word, format!("`{word}` cannot take {} numbers", values.len()));
    }
    let (least, greatest) = match tuning {
        Tuning::MaxNtid | Tuning::ReqNtid | Tuning::MaxNreg | Tuning::MinNctaPerSm => (1, u32::MAX.into()),
        Tuning::MaxNctaPerSm if cx.platform.version < Version::new(2, 0) => (1, u32::MAX.into()),
        Tuning::AbiPreserveControl => (0, MOST_CONTROL_REGISTERS),
        _ => (0, u32::MAX.into()),
    };
    if let Some(value) = values.iter().find(|value| !(least..=greatest).contains(value)) {
        cx.error(
            code::INVALID_DIRECTIVE,
            value.to_string(),
            format!("`{word}` takes numbers from {least} to {greatest}, not {value}"),
        );
    }
}

/// Whether `tuning` goes with the rest of the signature. `seen` has the directives before it.
fn check_company(tuning: Tuning, seen: &[Tuning], signature: &Signature, cx: &Context<'_>) {
    let word = tuning.as_str();
    let conflicts = |other: &&Tuning| CONFLICTS.contains(&[tuning, **other]) || CONFLICTS.contains(&[**other, tuning]);
    if let Some(other) = seen.iter().find(conflicts) {
        cx.error(code::INVALID_DIRECTIVE, word, format!("`{word}` conflicts with `{other}`"));
    }
    match tuning {
        _ if seen.contains(&tuning) && tuning.is_for(FunctionKind::Device) => {
            cx.error(code::INVALID_DIRECTIVE, word, format!("`{word}` is repeated"))
        }
        _ if seen.contains(&tuning) => {}
        Tuning::NoReturn if !signature.results.is_empty() => {
            cx.error(code::INVALID_DIRECTIVE, word, "a function with a result cannot be `.noreturn`")
        }
        Tuning::NoReturn if !seen.is_empty() => {
            cx.error(code::INVALID_DIRECTIVE, word, "`.noreturn` must be the first directive")
        }
        Tuning::BlocksAreClusters if !(signature.has(Tuning::ReqNtid) && signature.has(Tuning::ReqNctaPerCluster)) => {
            cx.error(
                code::INVALID_DIRECTIVE,
                word,
                "`.blocksareclusters` needs both `.reqntid` and `.reqnctapercluster`",
            );
        }
        _ => {}
    }
}

fn check_language(language: &Language, cx: &Context<'_>) {
    match language {
        Language::Number(number) if *number > LAST_LANGUAGE => {
            cx.error(
                code::INVALID_DIRECTIVE,
                number.to_string(),
                format!("the languages are numbered from 0 to {LAST_LANGUAGE}"),
            );
        }
        Language::Name(name) if !LANGUAGES.iter().any(|known| known.eq_ignore_ascii_case(name.as_str())) => {
            let message = format!("unknown language {}", quoted(name.as_str()));
            cx.error_with_help(
                code::INVALID_DIRECTIVE,
                name.to_string(),
                message,
                format!("expected {}", one_of(LANGUAGES)),
            );
        }
        _ => {}
    }
}

const FREQUENCY: &str = "frequency";
const SPILLING: &str = "enable_smem_spilling";

/// The pragmas that ptxas checks, which it knows by how they start. It passes over all others.
const PRAGMAS: [(&str, &str, Need); 4] = [
    ("used_bytes_mask", "the pragma `used_bytes_mask`", Need::new(8, 3).on(50)),
    (SPILLING, "the pragma `enable_smem_spilling`", Need::new(8, 7).on(75)),
    (FREQUENCY, "the pragma `frequency`", Need::new(9, 0)),
    ("mma_throughput", "the pragma `mma_throughput`", Need::new(9, 3)),
];

pub(super) fn pragma(texts: &[Text], in_body: bool, cx: &Context<'_>) {
    cx.needs(".pragma", "", Need::new(2, 0));
    for text in texts {
        let Some(&(word, what, need)) = PRAGMAS.iter().find(|(word, ..)| text.as_str().starts_with(word)) else {
            continue;
        };
        let focus = text.to_string();
        cx.needs(&focus, what, need);
        if !in_body {
            cx.error(code::INVALID_DIRECTIVE, focus, format!("{what} is allowed only in a function's body"));
        } else if word == SPILLING && !cx.in_kernel {
            cx.error(code::INVALID_DIRECTIVE, focus, format!("{what} is allowed only in a kernel"));
        } else if word == FREQUENCY
            && !text.as_str().split_once(' ').is_some_and(|(_, value)| is_positive(value.trim()))
        {
            cx.error(code::INVALID_DIRECTIVE, focus, format!("{what} takes one positive integer"));
        }
    }
}

fn is_positive(number: &str) -> bool {
    let (digits, radix) = number.strip_prefix("0x").map_or((number, 10), |digits| (digits, 16));
    u64::from_str_radix(digits, radix).is_ok_and(|value| value > 0)
}
