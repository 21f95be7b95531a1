//! Control-flow graphs in the DOT language of Graphviz.

use std::collections::BTreeSet;
use std::fmt::{self, Display};

use ptx_core::InstructionSet;
use ptx_core::lexer::{TokenKind, tokenize};
use ptx_core::tree::{Function, Unparsed};
use rustc_hash::FxHashMap;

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
    ///
    /// A block with an instruction that was not parsed is red, and has a dotted edge to each label which that names.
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
            let mut unparsed = block.unparsed.iter().peekable();
            for place in 0..=block.instructions.len() {
                while let Some((_, text)) = unparsed.next_if(|(before, _)| *before <= place) {
                    write!(f, "{} // unknown\\l", escaped(on_one_line(text)))?;
                }
                block.instructions.get(place).iter().try_for_each(|each| write!(f, "{}\\l", escaped(each)))?;
            }
            f.write_str(if block.unparsed.is_empty() { "\"];\n" } else { "\", color=red];\n" })?;
        }
        for (from, to) in self.possible_jumps() {
            let [from, to] = [from, to].map(|index| node(Destination::Block(index)));
            writeln!(f, "{indent}{from} -> {to} [label=\"unknown\", style=dotted];")?;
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

    /// From each block to those whose labels its unparsed statements name. Of labels with one name, the first counts.
    fn possible_jumps(&self) -> BTreeSet<(usize, usize)> {
        let blocks = || self.blocks.iter().enumerate().take_while(|_| !self.body.is_complete());
        let mut labelled = FxHashMap::default();
        for (index, block) in blocks() {
            block.labels.iter().for_each(|label| _ = labelled.entry(label.as_bytes()).or_insert(index));
        }
        let tokens = blocks().flat_map(|(index, block)| {
            block.unparsed.iter().flat_map(|(_, unparsed)| tokenize(&unparsed.text)).map(move |token| (index, token))
        });
        tokens.filter_map(|(index, token)| Some((index, *labelled.get(token.text)?))).collect()
    }
}

/// The words of some text without its comments, and with all but printable ASCII escaped.
fn on_one_line(unparsed: &Unparsed) -> String {
    let (mut line, mut end) = (String::new(), 0);
    for token in tokenize(&unparsed.text).filter(|token| token.kind != TokenKind::Comment) {
        line += if token.span().start > std::mem::replace(&mut end, token.span().end) { " " } else { "" };
        line += &token.text.escape_ascii().to_string();
    }
    line
}

/// Text for the inside of a DOT string, where `&` would start an entity.
fn escaped(text: impl Display) -> String {
    text.to_string().replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;").replace('\n', "\\l")
}
