//! The command line.

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use fastrand::Rng;
use ptx_core::InstructionSet;
use ptx_core::form::Section;

use crate::corpus::read_all;
use crate::{
    Mutant, Mutator, Ptxas, Subject, compare, compare_modules, generate, refused_forms, round_trip_faults, seeds_from,
    survey,
};

/// Compares the checker with ptxas.
#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    task: Task,
    /// The ptxas to ask
    #[arg(long, env = "PTXAS", global = true, default_value = "ptxas")]
    ptxas: PathBuf,
    /// The same seed gives the same cases
    #[arg(long, global = true, default_value_t = 0)]
    seed: u64,
    /// Only the blocks with these module names or opcodes; a name may end in `*`
    #[arg(long, global = true, value_delimiter = ',')]
    only: Vec<String>,
    /// A file of more modifiers to add, besides those of the instruction set
    #[arg(long, global = true)]
    modifiers: Option<PathBuf>,
    /// How many cases to show for each kind of disagreement
    #[arg(long, global = true, default_value_t = 2)]
    examples: usize,
}

#[derive(Subcommand)]
enum Task {
    /// Shows the forms whose instances are misread, never reached or refused by ptxas
    Forms {
        /// How many instances to try for each form
        #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u16).range(1..))]
        count: u16,
    },
    /// Mutates instructions by one step
    Mutate {
        /// How many mutants to make, spread evenly over the blocks
        #[arg(long, default_value_t = 5000)]
        count: usize,
        /// A folder of real PTX, from which up to a third of the seeds come
        #[arg(long)]
        corpus: Option<PathBuf>,
    },
    /// Mutates the headers, declarations and directives of small modules by one step
    Modules {
        /// How many mutants to make
        #[arg(long, default_value_t = 2000)]
        count: usize,
    },
    /// Tries every one-step change of modifiers, on a few instances
    Sweep {
        /// How many instances to start from for each form
        #[arg(long, default_value_t = 1)]
        count: usize,
    },
    /// Tries the combinations of modifiers that the Syntax lines allow
    Combine {
        /// How many to try for each form, at most
        #[arg(long, default_value_t = 200)]
        count: usize,
    },
    /// Learns `needs` rules from ptxas: refused combinations, versions and targets
    Needs {
        /// How many combinations to try for each form, at most
        #[arg(long, default_value_t = 200)]
        count: usize,
    },
    /// Tries every type and kind in each operand, and shows where the verdicts differ
    Operands {
        /// How many mnemonics to try for each form, at most
        #[arg(long, default_value_t = 2)]
        count: usize,
    },
}

/// Runs the command for the instruction set `I`.
pub fn main<I: InstructionSet>() -> ExitCode {
    match run::<I>(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run<I: InstructionSet>(arguments: Arguments) -> io::Result<()> {
    let (subject, ptxas) = (Subject::of::<I>(), Ptxas::new(&arguments.ptxas)?);
    let mut sections = subject.set.sections();
    sections.retain(|section| arguments.only.is_empty() || arguments.only.iter().any(|name| is_named(section, name)));
    if sections.is_empty() {
        return Err(io::Error::other("no block has such a module name or opcode"));
    }
    let rng = &mut Rng::with_seed(arguments.seed);
    let modifiers = arguments.modifiers.map_or(Ok(String::new()), std::fs::read_to_string)?;
    let modifiers: &'static str = modifiers.leak();
    let mutator = |real| {
        let mut mutator = Mutator::new(subject.set, real, arguments.seed);
        mutator.add_vocabulary(modifiers.split_whitespace().flat_map(|word| word.rsplit('.').next()).collect());
        mutator
    };
    let mutants = match arguments.task {
        Task::Mutate { count, corpus } => {
            let real = seeds_from::<I>(corpus.as_deref().map_or(Ok(Vec::new()), read_all)?);
            mutator(real).mutants(&sections, count)
        }
        Task::Sweep { count } => mutator(Vec::new()).sweep(&sections, count),
        Task::Combine { count } => {
            let instances =
                sections.iter().flat_map(|section| section.forms).flat_map(|form| generate::sample(form, count, rng));
            let section = |instance: &generate::Instance| instance.facts.mnemonic.form().section.module;
            instances
                .map(|instance| Mutant { case: instance.case(), section: section(&instance), step: "none" })
                .collect()
        }
        Task::Forms { count } => {
            let forms: Vec<_> = sections.iter().flat_map(|section| section.forms).collect();
            let mut faults = round_trip_faults::<I>(&forms, count.into(), rng);
            faults.extend(refused_forms(&ptxas, &forms, count.into(), rng)?);
            faults.iter().for_each(|fault| println!("{fault}"));
            println!("{} faults in {} forms", faults.len(), forms.len());
            return Ok(());
        }
        Task::Modules { count } => {
            let mut report = compare_modules(subject, &ptxas, count, rng)?;
            report.examples = arguments.examples;
            println!("{report}");
            return Ok(());
        }
        Task::Needs { count } => return survey::needs(&ptxas, &sections, count, rng),
        Task::Operands { count } => return survey::operands(subject, &ptxas, &sections, count, rng),
    };
    let mut report = compare(subject, &ptxas, &mutants)?;
    report.examples = arguments.examples;
    println!("{report}");
    Ok(())
}

fn is_named(section: &Section, name: &str) -> bool {
    let is_like = |own: &str| name.strip_suffix('*').map_or(own == name, |prefix| own.starts_with(prefix));
    is_like(section.module) || section.forms.iter().flat_map(|form| form.opcodes()).any(|opcode| is_like(opcode))
}
