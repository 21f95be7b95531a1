//! `.version`, `.target` and `.address_size`.

use ptx_core::Diagnostic;
use ptx_core::internal::{closest, code, quoted};
use ptx_core::tree::{Name, Target, Version};

use super::{Context, Need};

pub(super) const DEBUG: &str = "debug";
pub(super) const INDEPENDENT: &str = "texmode_independent";
const UNIFIED: &str = "texmode_unified";
const DEMOTE: &str = "map_f64_to_f32";

/// What the `.target` directives have said so far, beyond the architecture.
#[derive(Clone, Copy, Default)]
pub(super) struct Options {
    debug: bool,
    demote: bool,
    /// Nothing until it is chosen, or until the header ends.
    pub independent: Option<bool>,
}

impl Options {
    fn words(self) -> &'static [&'static str] {
        let all =
            if self.independent == Some(true) { &[DEBUG, INDEPENDENT, DEMOTE] } else { &[DEBUG, UNIFIED, DEMOTE] };
        &all[usize::from(!self.debug)..2 + usize::from(self.demote)]
    }
}

pub(super) fn version(version: Version, cx: &mut Context<'_>) {
    cx.platform.version = version;
    // ptxas looks a version up as one number, so it takes 8.10 for 9.0 in this check alone.
    let number = |version: Version| u32::from(version.major) * 10 + u32::from(version.minor);
    let release = cx.platform.release;
    if release.versions().iter().any(|&known| number(known) == number(version)) {
        return;
    }
    let (cause, help) = match release.versions().iter().find(|&&known| known > version) {
        Some(next) => ("was never released", format!("the next one is {next}")),
        None => ("is newer than this release knows", format!("the newest that it knows is {}", release.newest())),
    };
    cx.error_with_help(code::INVALID_HEADER, version.to_string(), format!("PTX ISA version {version} {cause}"), help);
}

/// A `.target` directive; `first` if no other came before it.
pub(super) fn target(words: &[Name], first: bool, options: &mut Options, cx: &mut Context<'_>) {
    for (index, word) in words.iter().enumerate() {
        let leads = first && index == 0;
        if let Some(target) = Target::from_name(word) {
            architecture(word, target, leads, cx);
        } else if option(word, options, cx) && leads {
            cx.error(code::INVALID_HEADER, word, "`.target` must start with an architecture, such as `sm_80`");
        }
    }
    cx.platform.options = options.words();
}

fn architecture(word: &Name, target: Target, leads: bool, cx: &mut Context<'_>) {
    let Some(since) = cx.platform.release.first_version(target) else {
        cx.platform_is_known = false;
        return unknown(word, cx);
    };
    if !leads {
        cx.needs(word, "", Need::new(since.major, since.minor));
    } else if cx.platform.version < since {
        cx.error(code::UNAVAILABLE, word, format!("target {} needs `.version {since}` or later", quoted(word)));
    }
    cx.platform.target = if leads { target } else { switched(cx.platform.target, target) };
    cx.platform_is_known |= leads;
}

/// The target after a further `.target`. Naming the same architecture again takes no features away.
pub(super) fn switched(old: Target, new: Target) -> Target {
    if old.number == new.number { old.max(new) } else { new }
}

/// Whether `word` is a known option.
fn option(word: &Name, options: &mut Options, cx: &Context<'_>) -> bool {
    match word.as_str() {
        DEBUG => {
            cx.needs(word, "", Need::new(3, 0));
            options.debug = true;
        }
        DEMOTE => {
            cx.needs(word, "", Need::NOTHING.below(13));
            options.demote = true;
        }
        mode @ (UNIFIED | INDEPENDENT) => {
            let independent = mode == INDEPENDENT;
            cx.needs(word, "", if independent { Need::new(1, 5) } else { Need::NOTHING });
            if *options.independent.get_or_insert(independent) != independent {
                cx.error(
                    code::INVALID_HEADER,
                    word,
                    format!("`{mode}` conflicts with the texture mode that the module already has"),
                );
            }
        }
        _ => {
            unknown(word, cx);
            return false;
        }
    }
    true
}

fn unknown(word: &Name, cx: &Context<'_>) {
    let names: Vec<_> = cx.platform.release.targets().map(|(target, _)| target.to_string()).collect();
    let known = names.iter().map(String::as_str).chain([DEBUG, DEMOTE, UNIFIED, INDEPENDENT]);
    let error = Diagnostic::new(cx.span, format!("unknown target {}", quoted(word))).with_code(code::INVALID_HEADER);
    cx.report_at(word, 0, error.with_optional_suggestion(closest(word.as_str(), known)));
}

pub(super) fn address_size(bits: u32, cx: &mut Context<'_>) {
    cx.needs(".address_size", "", Need::new(2, 3));
    match bits {
        32 | 64 => cx.address_bits = bits,
        _ => cx.error(code::INVALID_HEADER, bits.to_string(), "`.address_size` must be 32 or 64"),
    }
}
