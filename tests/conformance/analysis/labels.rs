//! Each nesting of labels gives the code that it gives once every label has a name of its own.

use ptx_instructions::analysis::{ControlFlow, Destination};
use ptx_instructions::tree::Target;
use ptx_instructions::{InstructionSet, check_source, parse};
use rayon::prelude::*;

use super::cubin::Cubin;
use super::is_whole;
use crate::support::ptxas_accepts;

const HEADER: &str = ".version 8.0 .target sm_80 .address_size 64";
const DEEPEST: u32 = 4;

/// A branch in the innermost of some blocks, each of which has the label before it, after it, or not at all.
#[derive(Clone, Copy, Debug)]
struct Nesting {
    depth: u32,
    /// A digit in base 3 for each block.
    places: u32,
    branch: &'static str,
}

impl Nesting {
    fn all() -> impl Iterator<Item = Self> {
        let branches = [
            "@p bra LABEL0;",
            "T: .branchtargets LABEL0, end; @p brx.idx r, T;",
            "T: .branchtargets LABEL<1>, end; @p brx.idx r, T;",
        ];
        let shapes = (0..=DEEPEST).flat_map(|depth| (0..3u32.pow(depth + 1)).map(move |places| (depth, places)));
        shapes.flat_map(move |(depth, places)| branches.map(|branch| Self { depth, places, branch }))
    }

    fn levels(self) -> impl Iterator<Item = u32> {
        (0..=self.depth).filter(move |&level| self.place(level) > 0)
    }

    fn place(self, level: u32) -> u32 {
        self.places / 3u32.pow(level) % 3
    }

    /// The label of a level stands before `pmevent` with that number. Given a `target`, no two labels are alike.
    fn kernel(self, name: usize, target: Option<u32>) -> String {
        let label = |level| target.map_or("L".into(), |_| format!("L{level}_"));
        let branch = self.branch.replace("LABEL", &label(target.unwrap_or(0)));
        let body =
            (0..=self.depth).rev().fold(format!("mov.u32 r, %clock; setp.lt.u32 p, r, 2; {branch}"), |inner, level| {
                let at = |place| {
                    if self.place(level) == place {
                        format!("{}0: pmevent {level};", label(level))
                    } else {
                        String::new()
                    }
                };
                // No branch may see the labels of the blocks beside its own.
                format!("{{ {{ L0: pmevent 14; }} {} {inner} pmevent 15; {} {{ L0: pmevent 13; }} }}", at(1), at(2))
            });
        format!(".visible .entry k{name} {{ .reg .u32 r; .reg .pred p; {} end: ret; }}\n", &body[1..body.len() - 1])
    }

    /// The level whose label the control-flow graph gives the branch.
    fn target(self) -> u32 {
        let module = parse(format!("{HEADER} {}", self.kernel(0, None))).unwrap();
        let graph = ControlFlow::of(module.functions().next().unwrap());
        let edge = graph.blocks.iter().flat_map(|block| &block.successors).find(|edge| edge.guard.is_some());
        let Destination::Block(to) = edge.unwrap().to else { panic!("{self:?} has no target") };
        let event = graph.blocks[to].instructions[0].operands().next().unwrap();
        event.values()[0].to_string().parse().unwrap()
    }
}

#[test]
fn labels_bind_as_in_the_generated_code() {
    let (valid, invalid): (Vec<_>, Vec<_>) = Nesting::all().partition(|nesting| nesting.places > 0);
    for nesting in invalid {
        let source = format!("{HEADER} {}", nesting.kernel(0, None));
        assert!(ptxas_accepts(source.as_bytes()).is_err() && !check_source(&source).is_empty(), "{nesting:?}");
    }
    let chosen = Vec::from_iter(valid.into_iter().step_by(if is_whole() { 1 } else { 7 }));
    chosen.par_chunks(50).for_each(|nestings| {
        let code = |target: &dyn Fn(Nesting) -> Option<u32>| {
            let kernels = nestings.iter().enumerate().map(|(name, &nesting)| nesting.kernel(name, target(nesting)));
            let source = format!("{HEADER} {}", kernels.collect::<String>());
            assert_eq!(check_source(&source), []);
            Cubin::compile(source.as_bytes(), Target::sm(80), false).unwrap().code()
        };
        let other = |nesting: Nesting| nesting.levels().find(|&level| level != nesting.target());
        let [written, ours, others] = [code(&|_| None), code(&|nesting| Some(nesting.target())), code(&other)];
        for (index, &nesting) in nestings.iter().enumerate() {
            let name = format!("k{index}");
            assert!(written[&name] == ours[&name], "{nesting:?}");
            // The code does tell the labels apart.
            assert!(other(nesting).is_none() || written[&name] != others[&name], "{nesting:?}");
        }
    });
    println!("{} nestings agree", chosen.len());
}
