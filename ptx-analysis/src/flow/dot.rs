//! Control-flow graphs in the DOT language of Graphviz.

use std::fmt::{self, Display};

use ptx_core::InstructionSet;
use ptx_core::tree::Function;

use super::{ControlFlow, Destination, EdgeKind};

const STYLE: &str = "    node [shape=box, fontname=\"monospace\"];\n";

/// One DOT graph with a cluster for each of `functions` that has a body.
pub fn dot<'a, I: InstructionSet>(functions: impl IntoIterator<Item = &'a Function<I>>) -> String {
    let graphs = functions.into_iter().map(ControlFlow::of).filter(|graph| !graph.blocks.is_empty());
    let clusters = graphs.enumerate().map(|(index, graph)| {
        let content = fmt::from_fn(|f| graph.write(f, &format!("f{index}_"), "        "));
        format!("    subgraph cluster_{index} {{\n        label=\"{}\";\n{content}    }}\n", escaped(graph.name))
    });
    format!("digraph module {{\n{STYLE}{}}}\n", clusters.collect::<String>())
}

impl<I: InstructionSet> ControlFlow<'_, I> {
    /// The graph in the DOT language. Guards label their edges, and indirect edges are dashed.
    pub fn dot(&self) -> impl Display {
        fmt::from_fn(|f| {
            write!(f, "digraph \"{}\" {{\n{STYLE}", escaped(self.name))?;
            self.write(f, "", "    ")?;
            f.write_str("}\n")
        })
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, prefix: &str, indent: &str) -> fmt::Result {
        let node = |destination| match destination {
            Destination::Block(index) => format!("{prefix}b{index}"),
            Destination::Return => format!("{prefix}return"),
            Destination::Exit => format!("{prefix}exit"),
        };
        for (index, block) in self.blocks.iter().enumerate() {
            write!(f, "{indent}{} [label=\"", node(Destination::Block(index)))?;
            block.labels.iter().try_for_each(|label| write!(f, "{}:\\l", escaped(label)))?;
            block.instructions.iter().try_for_each(|instruction| write!(f, "{}\\l", escaped(instruction)))?;
            f.write_str("\"];\n")?;
        }
        for (end, word) in [(Destination::Return, "return"), (Destination::Exit, "exit")] {
            if self.blocks.iter().flat_map(|block| &block.successors).any(|edge| edge.to == end) {
                writeln!(f, "{indent}{} [label=\"{word}\", shape=oval];", node(end))?;
            }
        }
        for (index, block) in self.blocks.iter().enumerate() {
            for edge in &block.successors {
                write!(f, "{indent}{} -> {}", node(Destination::Block(index)), node(edge.to))?;
                let label = edge.guard.as_ref().map(|guard| format!("label=\"{}\"", escaped(guard)));
                let style = (edge.kind == EdgeKind::Indirect).then(|| "style=dashed".into());
                match Vec::from_iter(label.into_iter().chain(style)).join(", ").as_str() {
                    "" => f.write_str(";\n")?,
                    attributes => writeln!(f, " [{attributes}];")?,
                }
            }
        }
        Ok(())
    }
}

/// Text for the inside of a DOT string, where `&` would start an entity.
fn escaped(text: impl Display) -> String {
    text.to_string().replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;").replace('\n', "\\l")
}
