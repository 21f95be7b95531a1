use std::path::{Path, PathBuf};

use clap::Args;
use ptx_instructions::InstructionSet;
use ptx_lint::inline::is_cpp_file;
use ptx_lint::{Cuda, Gpu, Linter};

use crate::batch;
use crate::levels::Levels;
use crate::report::{self, MessageFormat};
use crate::source::Source;
use crate::status::{Outcome, Status};

/// Report why ptxas would refuse the files, and warn of code that compiles and is wrong
///
/// The errors are those of `ptxas -arch=compute_NN`: grammar, names, types, versions and targets. With
/// --arch, --cuda or --relocatable they are those of `ptxas -arch=sm_NN`, less what only register
/// allocation finds. A warning is given only where the fault is certain, so silence proves no kernel right.
/// Warnings leave the exit status at 0.
#[derive(Args)]
#[command(after_help = "\
Examples:
  ptx check kernel.ptx
  ptx check --arch sm_86 --cuda 12.2 kernel.ptx      Will it load on this GPU and driver?
  ptx check --deny warnings --message-format short kernels/
  ptx check kernel.cu                                Its inline assembly
  nvcc --ptx -o - kernel.cu | ptx check -

`ptx explain CODE` says what an error or a warning means.")]
pub struct Check {
    #[command(flatten)]
    lints: Lints,
    /// In folders, also check the inline assembly of .cu, .cuh, .h, .hpp and .cpp files
    #[arg(long, conflicts_with = "syntax_only")]
    inline_asm: bool,
    /// Check the grammar alone: not names, types, versions or targets
    #[arg(long, conflicts_with_all = ["arch", "cuda", "relocatable"])]
    syntax_only: bool,
    /// How to print errors and warnings
    #[arg(long, value_name = "FORMAT", default_value = "human")]
    message_format: MessageFormat,
    /// PTX or C++ files, folders to search for .ptx files, or `-` for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
}

// The options that say what to check for.
#[derive(Args)]
pub struct Lints {
    /// Give the verdict for this GPU, such as sm_86 or sm_90a
    #[arg(long, value_name = "sm_NN")]
    arch: Option<Gpu>,
    /// Give the verdict of this release of CUDA or its driver, such as 12.2
    #[arg(long, value_name = "RELEASE")]
    cuda: Option<Cuda>,
    /// Give the verdict of `ptxas -c`, for a module that is linked with others
    #[arg(long)]
    relocatable: bool,
    #[command(flatten)]
    levels: Levels,
}

impl Check {
    pub fn run<I: InstructionSet>(self) -> Status {
        let linter = match self.lints.linter() {
            Ok(linter) => linter,
            Err(message) => return Outcome::error(Status::Failure, &message).finish(),
        };
        let is_wanted = |path: &Path| batch::is_ptx_file(path) || (self.inline_asm && is_cpp_file(path));
        batch::run(&self.files, &is_wanted, |source| {
            if is_cpp_file(&source.path) {
                return self.inline_assembly::<I>(&linter, source);
            }
            let found = source.diagnose(|unit| {
                if self.syntax_only {
                    unit.parse_recovering::<I>().1
                } else if unit.is_large() {
                    linter.check_parallel_with::<I>(unit.text)
                } else {
                    linter.check_with::<I>(unit.text)
                }
            });
            report::diagnostics(source, &found, self.message_format)
        })
    }

    fn inline_assembly<I: InstructionSet>(&self, linter: &Linter, source: &Source) -> Outcome {
        if self.syntax_only {
            return Outcome::error(
                Status::Failure,
                &format!("`--syntax-only` is not for C++, such as {}", source.name),
            );
        }
        let found = linter.check_cpp::<I>(&source.bytes);
        let mut outcome = report::diagnostics(source, &found.diagnostics, self.message_format);
        if let [first, ..] = found.unread[..] {
            let (unread, line) = (found.unread.len(), first.position(&source.bytes).line);
            outcome.messages += &report::note(&format!(
                "{unread} of {} `asm` statements in {} could not be read, the first on line {line}; \
                 they need the preprocessor or a constant's value, or are not PTX",
                unread + found.checked.len(),
                source.name
            ));
        }
        outcome
    }
}

impl Lints {
    pub fn linter(&self) -> Result<Linter, String> {
        let linter = self.levels.0.clone().relocatable(self.relocatable);
        if let Some(gpu) = self.arch.filter(|&gpu| self.cuda.is_none() && !Cuda::NEWEST.supports(gpu)) {
            let current =
                Vec::from_iter(Gpu::known().filter(|&gpu| Cuda::NEWEST.supports(gpu)).map(|gpu| gpu.to_string()));
            let last = Cuda::KNOWN.iter().rfind(|cuda| cuda.supports(gpu)).unwrap_or(&Cuda::KNOWN[0]);
            return Err(format!(
                "{gpu} needs `--cuda {last}` or older; CUDA {} has {}",
                Cuda::NEWEST,
                current.join(", ")
            ));
        }
        Ok(self.cuda.into_iter().fold(self.arch.into_iter().fold(linter, Linter::gpu), Linter::cuda))
    }
}
