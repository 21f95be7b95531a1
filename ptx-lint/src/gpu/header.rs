//! Whether a GPU and a release take a module's `.version` and `.target`.

use ptx_instructions::analysis::{requires, requires_for};
use ptx_instructions::tree::{Features, Item, Module, Name, Target, Version};
use ptx_instructions::{Diagnostic, InstructionSet, Span};

use super::Options;
use crate::{Cuda, Gpu};

crate::codes::codes! {
    /// The module's `.target` does not run on the GPU.
    ///
    /// A plain target runs on its own GPU and all later ones. An `f` target runs on the later GPUs of its
    /// family. An `a` target needs the `-arch` of the very same name.
    ///
    /// ```ptx
    /// // ptx check --arch sm_100
    /// .version 8.7
    /// .target sm_90a
    /// ```
    ///
    /// Name the oldest target that the code needs, which `ptx requires` finds:
    ///
    /// ```ptx
    /// // ptx check --arch sm_100
    /// .version 8.7
    /// .target sm_90
    /// ```
    Error WRONG_GPU = "wrong-gpu";

    /// The module's `.version` is newer than the release of CUDA, or its driver.
    ///
    /// The driver reports this as `CUDA_ERROR_UNSUPPORTED_PTX_VERSION`.
    ///
    /// ```ptx
    /// // ptx check --cuda 12.2
    /// .version 8.7
    /// .target sm_80
    /// ```
    ///
    /// Update the driver, or lower the version if the code allows it:
    ///
    /// ```ptx
    /// // ptx check --cuda 12.2
    /// .version 8.2
    /// .target sm_80
    /// ```
    Error VERSION_TOO_NEW = "version-too-new";

    /// The release of CUDA does not compile for the GPU, which is too new or too old for it.
    ///
    /// ```ptx
    /// // ptx check --cuda 12.2 --arch sm_120
    /// .version 8.0
    /// .target sm_80
    /// ```
    ///
    /// Use a release that has the GPU:
    ///
    /// ```ptx
    /// // ptx check --cuda 12.8 --arch sm_120
    /// .version 8.0
    /// .target sm_80
    /// ```
    Error UNSUPPORTED_GPU = "unsupported-gpu";
}

impl Options {
    /// These need no more than the header, so a module with other errors gets them too.
    pub fn header_errors<I: InstructionSet>(self, module: &Module<I>) -> Vec<Diagnostic> {
        let (mut errors, mut first_target) = (Vec::new(), None);
        for item in module.items.iter().take(if self.is_given() { usize::MAX } else { 0 }) {
            match &item.node {
                Item::Version(version) => {
                    errors.extend(self.cuda.and_then(|cuda| too_new(module, *version, item.span, cuda)))
                }
                Item::Target(names) => {
                    first_target = first_target.or(Some(item.span));
                    errors.extend(names.iter().filter_map(|name| wrong_gpu(name, item.span, self.gpu?)));
                }
                _ => {}
            }
        }
        let unsupported = |(gpu, span)| unsupported_gpu(gpu, self.cuda.unwrap_or(Cuda::NEWEST), span);
        errors.extend(self.gpu.zip(first_target).and_then(unsupported));
        errors
    }
}

pub(super) fn wrong_gpu(name: &Name, span: Span, gpu: Gpu) -> Option<Diagnostic> {
    let target = Target::from_name(name).filter(|&target| target.first_version().is_some() && !gpu.runs(target))?;
    let help = match target.features {
        Features::Portable => {
            format!("it needs {target} or later; `ptx requires` finds the oldest target for the code")
        }
        Features::Specific if target.number == gpu.target().number => format!("it needs `-arch={target}`"),
        Features::Specific => {
            "an `a` target runs on no other GPU; `ptx requires` tells whether the code needs one".into()
        }
        _ => "an `f` target runs only within its family; `ptx requires` tells whether the code needs one".into(),
    };
    Some(WRONG_GPU.at(span, format!("`.target {target}` cannot be compiled for {gpu}")).with_help(help))
}

fn too_new<I: InstructionSet>(module: &Module<I>, version: Version, span: Span, cuda: Cuda) -> Option<Diagnostic> {
    let newest = cuda.version();
    let is_first = module.items.iter().find(|item| matches!(item.node, Item::Version(_)))?.span == span;
    if version <= newest || !is_first {
        return None;
    }
    let error = VERSION_TOO_NEW.at(span, format!("CUDA {cuda} reads PTX up to {newest}, and this is {version}"));
    let release = match Cuda::oldest_for(version) {
        Some(release) => format!("CUDA {release} or later would do"),
        None => format!("it needs a release after CUDA {}", Cuda::NEWEST),
    };
    let Some(target) = module.target() else { return Some(error.with_help(release)) };
    let (same, lowest) = (requires_for(module, target), requires(module));
    let mut error = error.with_help(match (&lowest.targets[..], &lowest.version_demand) {
        _ if !same.targets.is_empty() && same.version <= newest => {
            format!("{release}, and so would `.version {newest}`")
        }
        ([target, ..], _) if lowest.version <= newest => {
            format!("{release}, and so would `.version {newest}` with `.target {target}`")
        }
        ([_, ..], Some(demand)) => {
            format!("{release}; `.version {newest}` would not, since {demand} needs {}", lowest.version)
        }
        _ => format!("{release}; `.version {newest}` would not"),
    });
    if !same.targets.is_empty() && same.version <= newest {
        error.fix = Some(format!(".version {newest}").into());
    }
    Some(error)
}

fn unsupported_gpu(gpu: Gpu, cuda: Cuda, span: Span) -> Option<Diagnostic> {
    let mut releases = Cuda::KNOWN.iter().filter(|release| release.supports(gpu));
    let help = match (releases.clone().next()?, releases.next_back()?) {
        _ if cuda.supports(gpu) => return None,
        (first, _) if cuda < *first => format!("CUDA {first} or later would do"),
        (_, last) => format!("the last release that does is CUDA {last}"),
    };
    Some(UNSUPPORTED_GPU.at(span, format!("CUDA {cuda} does not compile for {gpu}")).with_help(help))
}
