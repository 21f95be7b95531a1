//! The oldest header that a module can have.

use std::fmt;

use ptx_core::form::{Facts, Platform};
use ptx_core::internal::quoted;
use ptx_core::internal::targets;
use ptx_core::tree::{Statement, Target, Version};
use ptx_core::{InstructionSet, Module, Position, Span};
use rustc_hash::FxHashSet;

use crate::check::{InstructionChecker, Need, Outline, Report, body, instruction};

/// `sm_101` became `sm_110`, and ptxas no longer has an `-arch` for it, so it is never the first choice.
const RENAMED: u16 = 101;

/// The versions and targets that a module's content allows, whatever its header says.
///
/// It prints as a header that can replace the module's, with the reasons in comments.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Requirements {
    /// The oldest `.version` with which some target will do.
    pub version: Version,
    /// The targets that will do: first the oldest that `version` has, then the others in order,
    /// which may need a newer version. It is empty if no header suits the module.
    pub targets: Vec<Target>,
    /// What rules out the version before; nothing if only the target does, or if there is none before.
    pub version_demand: Option<Demand>,
    /// What rules out the target before the first, or all targets.
    pub target_demand: Option<Demand>,
    /// The options that the module's `.target` has.
    options: Vec<String>,
}

/// A statement that rules out a version or a target.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Demand {
    /// The statement.
    pub span: Span,
    /// The instruction, or the feature of a declaration or directive, in words that are safe to print.
    pub text: String,
    /// Where the statement starts, after [`Requirements::located`].
    pub position: Option<Position>,
}

/// Works out what `module` needs from its instructions, special registers, declarations and directives.
pub fn requires<I: InstructionSet>(module: &Module<I>) -> Requirements {
    let outline = Outline::new(module, Report::with_demands());
    let (mut checker, mut report) = (InstructionChecker::default(), Report::with_demands());
    let (mut seen, mut constraints) = (FxHashSet::default(), Vec::new());
    for body in &outline.bodies {
        let cx = body::walk(body.header, body.block, outline.context(body), |statement, cx| {
            let Statement::Instruction(instruction) = &statement.node else { return };
            let view = instruction.view();
            checker.check(instruction.guard.as_ref(), &view, cx);
            if seen.insert(view.facts()) {
                let text = quoted(instruction.to_string());
                constraints.push(Constraint::new(Test::Instruction(view.facts()), body.item, statement.span, text));
            }
        });
        report.absorb(cx.into_report());
    }
    report.absorb(outline.report);
    let needs = report.demands.into_iter().flatten();
    constraints.extend(needs.map(|(need, (item, span, text))| Constraint::new(Test::Feature(need), item, span, text)));
    let options = module.target_names().filter(|word| Target::from_name(word).is_none());
    solve(constraints, outline.platform, options.map(ToString::to_string).collect())
}

enum Test {
    Instruction(Facts),
    Feature(Need),
}

struct Constraint {
    test: Test,
    item: usize,
    demand: Demand,
}

impl Constraint {
    fn new(test: Test, item: usize, span: Span, text: String) -> Self {
        Self { test, item, demand: Demand { span, text, position: None } }
    }

    fn allows(&self, platform: &Platform<'_>) -> bool {
        match self.test {
            Test::Instruction(facts) => instruction::allows(facts, platform),
            Test::Feature(need) => need.is_met(platform),
        }
    }
}

fn solve(mut constraints: Vec<Constraint>, header: Platform<'_>, options: Vec<String>) -> Requirements {
    constraints.sort_by_cached_key(|Constraint { item, demand, .. }| (*item, demand.span.start, demand.text.clone()));
    let platforms = |(target, since): (Target, Version)| {
        Version::KNOWN.iter().filter(move |&&version| version >= since).map(move |&version| Platform {
            version,
            target,
            ..header
        })
    };
    // What refused one header is likely to refuse the next, so it is asked first.
    let mut objector: Option<&Constraint> = None;
    let mut suits = |platform: &Platform<'_>| {
        let refusing = objector.into_iter().chain(&constraints).find(|constraint| !constraint.allows(platform));
        objector = refusing.or(objector);
        refusing.is_none()
    };
    let suitable: Vec<_> = targets().filter_map(|target| platforms(target).find(&mut suits)).collect();
    let Some(&best) = suitable.iter().min_by_key(|platform| (platform.target.number == RENAMED, platform.version))
    else {
        let hopeless =
            |constraint: &&Constraint| !targets().flat_map(platforms).any(|platform| constraint.allows(&platform));
        let target_demand = constraints.iter().find(hopeless).or(objector).map(|constraint| constraint.demand.clone());
        return Requirements {
            version: header.version,
            targets: Vec::new(),
            version_demand: None,
            target_demand,
            options,
        };
    };
    let refusal = |refuses: &dyn Fn(&Constraint) -> bool| {
        constraints.iter().find(|constraint| refuses(constraint)).map(|constraint| constraint.demand.clone())
    };
    let version_before = Version::KNOWN.iter().rfind(|&&version| version < best.version);
    let target_before = targets().take_while(|&(target, _)| target != suitable[0].target).last();
    let others = suitable.iter().map(|platform| platform.target).filter(|&target| target != best.target);
    Requirements {
        version: best.version,
        targets: std::iter::once(best.target).chain(others).collect(),
        version_demand: version_before.and_then(|&version| refusal(&|own| !own.allows(&Platform { version, ..best }))),
        target_demand: target_before
            .and_then(|target| refusal(&|own| !platforms(target).any(|older| own.allows(&older)))),
        options,
    }
}

impl Requirements {
    /// Gives the demands their lines and columns in the module's `source`.
    pub fn located(mut self, source: impl AsRef<[u8]>) -> Self {
        for demand in self.version_demand.iter_mut().chain(&mut self.target_demand) {
            demand.position = Some(demand.span.position(&source));
        }
        self
    }
}

impl fmt::Display for Demand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)?;
        self.position.iter().try_for_each(|position| write!(f, " on line {}", position.line))
    }
}

impl fmt::Display for Requirements {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((&first, others)) = self.targets.split_first() else {
            writeln!(f, "// No version and target suit the whole module.")?;
            return self.target_demand.iter().try_for_each(|demand| writeln!(f, "// One obstacle is {demand}."));
        };
        match &self.version_demand {
            Some(demand) => writeln!(f, "// The version is demanded by {demand}.")?,
            None => writeln!(f, "// The version is the first that has {first}.")?,
        }
        if self.version == Version::new(5, 1) {
            writeln!(f, "// ptxas takes 5.1, which the reference does not list, for an early name of 6.0.")?;
        }
        writeln!(f, ".version {}", self.version)?;
        self.target_demand.iter().try_for_each(|demand| writeln!(f, "// The target is demanded by {demand}."))?;
        write!(f, ".target {first}")?;
        self.options.iter().try_for_each(|option| write!(f, ", {option}"))?;
        let later = targets().map(|(target, _)| target).filter(|&target| target > first);
        match others {
            [] => writeln!(f, "\n// No other target will do."),
            _ if later.eq(others.iter().copied()) => {
                writeln!(f, "\n// Every later target will do too, with a version that has it.")
            }
            _ => {
                let names: Vec<_> = others.iter().map(Target::to_string).collect();
                writeln!(f, "\n// These will do too, with a version that has them: {}.", names.join(", "))
            }
        }
    }
}
