//! What to check for, and the order of the stages.

use ptx_instructions::analysis::check_parsed;
use ptx_instructions::internal::{is_foreign, locate_all};
use ptx_instructions::tree::Module;
use ptx_instructions::{Diagnostic, Instruction, InstructionSet, MAX_ERRORS, Severity, check, parse_recovering_with};

use crate::inline::{CppReport, check_cpp};
use crate::program::{Program, Threads};
use crate::{Code, Cuda, Gpu, UnknownName, gpu, origin, warnings};

/// The name that stands for every warning.
const WARNINGS: &str = "warnings";

/// Checks modules: for the errors of `check_source`, for those of a GPU and a release, and for warnings.
///
/// If it is given a GPU or a release, or told to be relocatable, what ptxas would then refuse is an error.
/// Otherwise what a plain compile for the module's own target would refuse is a warning.
#[derive(Clone, Debug, Default)]
pub struct Linter {
    options: gpu::Options,
    /// Names with the severity that they get; nothing if they are allowed. The last one counts.
    levels: Vec<(&'static str, Option<Severity>)>,
}

impl Linter {
    /// One with every warning on.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives the verdict of `ptxas -arch=GPU`. By default it is the oldest GPU that runs the module's target.
    pub fn gpu(mut self, gpu: Gpu) -> Self {
        self.options.gpu = Some(gpu);
        self
    }

    /// Gives the verdict of this release, or of its driver. By default it is the newest.
    pub fn cuda(mut self, cuda: Cuda) -> Self {
        self.options.cuda = Some(cuda);
        self
    }

    /// Gives the verdict of `ptxas -c`, which compiles a module to be linked with others.
    pub fn relocatable(mut self, relocatable: bool) -> Self {
        self.options.relocatable = relocatable;
        self
    }

    /// Drops the warning with this code. `warnings` stands for all that are not named on their own.
    pub fn allow(self, code: &str) -> Result<Self, UnknownName> {
        self.level(code, None)
    }

    /// Keeps a warning as a warning, in spite of an earlier call or of one for `warnings`.
    pub fn warn(self, code: &str) -> Result<Self, UnknownName> {
        self.level(code, Some(Severity::Warning))
    }

    /// Makes an error of the warning with this code, which may be `warnings` too.
    pub fn deny(self, code: &str) -> Result<Self, UnknownName> {
        self.level(code, Some(Severity::Error))
    }

    fn level(mut self, code: &str, severity: Option<Severity>) -> Result<Self, UnknownName> {
        let names = |test: fn(&Code) -> bool| Code::all().filter(test).map(Code::name).chain([WARNINGS]);
        let warnings = names(|code| code.severity == Severity::Warning);
        // To deny an error changes nothing, and is harmless.
        let mut valid = if severity == Some(Severity::Error) { names(|_| true) } else { warnings.clone() };
        let name = valid.find(|&name| name == code).ok_or_else(|| UnknownName::new(code, "warning", warnings))?;
        self.levels.push((name, severity));
        Ok(self)
    }

    /// Parses and checks `source`, and gives its errors and warnings in order, each with its line and column.
    ///
    /// A function with an error draws no warning, and a module with one gets no verdict for the GPU.
    pub fn check(&self, source: impl AsRef<[u8]>) -> Vec<Diagnostic> {
        self.check_with::<Instruction>(source)
    }

    /// The same for an instruction set of your own.
    pub fn check_with<I: InstructionSet>(&self, source: impl AsRef<[u8]>) -> Vec<Diagnostic> {
        let (module, syntax) = parse_recovering_with::<I>(&source);
        self.check_parsed(&module, source, syntax)
    }

    /// The same, given what `parse_recovering` made of `source`.
    pub fn check_parsed<I: InstructionSet>(
        &self,
        module: &Module<I>,
        source: impl AsRef<[u8]>,
        syntax_errors: Vec<Diagnostic>,
    ) -> Vec<Diagnostic> {
        let errors = check_parsed(source.as_ref(), module, syntax_errors);
        self.complete(module, Some(source.as_ref()), errors, Threads::One)
    }

    /// The same as [`check_with`](Self::check_with), with the same result, on rayon's threads.
    #[cfg(feature = "rayon")]
    pub fn check_parallel_with<I: InstructionSet>(&self, source: impl AsRef<[u8]>) -> Vec<Diagnostic> {
        let (module, syntax) = ptx_instructions::parse_recovering_parallel_with::<I>(&source);
        let errors = ptx_instructions::analysis::check_parsed_parallel(source.as_ref(), &module, syntax);
        let found = self.complete(&module, Some(source.as_ref()), errors, Threads::Pool);
        module.drop_parallel();
        found
    }

    /// Checks the inline assembly of a CUDA C++ file. With no GPU, a statement is valid if some target takes it.
    pub fn check_cpp<I: InstructionSet>(&self, source: impl AsRef<[u8]>) -> CppReport {
        let mut report = check_cpp::<I>(source.as_ref(), self.options.gpu.map(Gpu::target));
        report.diagnostics = report.diagnostics.into_iter().filter_map(|found| self.leveled(found)).collect();
        report
    }

    /// Checks a tree, also one that was built by hand. The diagnostics have no lines.
    pub fn check_module<I: InstructionSet>(&self, module: &Module<I>) -> Vec<Diagnostic> {
        self.complete(module, None, check(module), Threads::One)
    }

    /// Adds all else to the checker's errors.
    fn complete<I: InstructionSet>(
        &self,
        module: &Module<I>,
        source: Option<&[u8]>,
        mut found: Vec<Diagnostic>,
        threads: Threads,
    ) -> Vec<Diagnostic> {
        if source.is_some_and(is_foreign) {
            return found;
        }
        let warns = Code::all().any(|code| code.severity == Severity::Warning && self.severity(code.name).is_some());
        let mut further = self.options.header_errors(module);
        if warns || self.options.is_given() {
            let (program, in_bodies) = Program::of(module, &found, warns, threads);
            further.extend(in_bodies);
            if let Some(compilation) = self.options.compilation(module).filter(|_| found.is_empty()) {
                let refusals = gpu::verdict(&program, compilation);
                further.extend(if self.options.is_given() {
                    refusals
                } else {
                    warnings::of_refusals(refusals, compilation)
                });
                further.extend(warnings::of_program(&program, compilation, self.options.gpu));
            }
        }
        found.extend(further.into_iter().filter_map(|diagnostic| self.leveled(diagnostic)));
        // Warnings must not crowd out an error.
        found.sort_by_key(|diagnostic| (!diagnostic.is_error(), diagnostic.span.start));
        found.truncate(MAX_ERRORS);
        found.sort_by_key(|diagnostic| diagnostic.span.start);
        if let Some(source) = source {
            locate_all(&mut found, source);
        }
        origin::fill(&mut found, module, source);
        found
    }

    fn severity(&self, warning: &str) -> Option<Severity> {
        let last = |name| self.levels.iter().rfind(|&&(own, _)| own == name).map(|&(_, severity)| severity);
        last(warning).or_else(|| last(WARNINGS)).unwrap_or(Some(Severity::Warning))
    }

    /// The diagnostic with the severity that was asked for; nothing if it is allowed.
    pub(crate) fn leveled(&self, diagnostic: Diagnostic) -> Option<Diagnostic> {
        let severity = if diagnostic.is_error() { Severity::Error } else { self.severity(diagnostic.code)? };
        Some(diagnostic.with_severity(severity))
    }
}
