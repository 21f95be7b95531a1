//! What a function does that matters to the verdict on its module.

use ptx_instructions::analysis::{Binding, FunctionId, Globals};
use ptx_instructions::tree::{Block, Name, StateSpace, Statement};
use ptx_instructions::{Diagnostic, InstructionSet, Span};

use super::{address_width, call_sequence};
use crate::function::{Function, Kind, Space};

/// A single place is the first of its kind.
#[derive(Default)]
pub(crate) struct Usage<'a> {
    /// Its calls of functions that the module does not define.
    pub outside_calls: Vec<(FunctionId, Span)>,
    /// Where it takes the address of such a function.
    pub outside_addresses: Vec<(FunctionId, Span)>,
    pub indirect_call: Option<Span>,
    pub alloca: Option<Span>,
    /// Whether it needs one of the routines that ptxas has for division and roots.
    pub has_routine: bool,
    /// A `.callprototype` with more than one result.
    pub several_results: Option<Span>,
    pub narrow_address: Option<Span>,
    pub generic_constant: Option<Span>,
    /// A `tcgen05` instruction for a single CTA, and one for a pair.
    pub cta_groups: [Option<Span>; 2],
    pub setmaxnreg: Option<Span>,
    /// The greatest count of a `setmaxnreg.inc`, and of a `setmaxnreg.dec`.
    pub raises_to: u64,
    pub lowers_to: Option<(u64, Span)>,
    pub spilling_pragma: Option<Span>,
    /// The `.const` and the `.shared` variables in its body.
    pub constants: Vec<Binding<'a>>,
    pub largest_shared: Option<Binding<'a>>,
    /// The labels that its `.loc` directives give as the names of inlined functions.
    pub inlined_names: Vec<(&'a Name, Span)>,
    /// The header's `.target` can be changed in a body.
    pub targets: Vec<(&'a Name, Span)>,
    pub stray_loads: Vec<Diagnostic>,
}

impl<'a> Usage<'a> {
    pub fn of<I: InstructionSet>(function: &Function<'a, I>, block: &'a Block<I>, globals: &Globals<'a, I>) -> Self {
        let of_space = |space| function.body.variables().filter(move |variable| variable.space == Some(space));
        let mut usage = Self {
            constants: of_space(StateSpace::Const).collect(),
            largest_shared: of_space(StateSpace::Shared).max_by_key(|variable| variable.layout().map(|it| it.size)),
            has_routine: function.classes.iter().any(|class| class.is_routine),
            narrow_address: address_width::first_narrow(function),
            stray_loads: call_sequence::stray_loads(function),
            ..Self::default()
        };
        usage.add_instructions(function, globals);
        usage.add_directives(block);
        usage
    }

    fn add_instructions<I: InstructionSet>(&mut self, function: &Function<'a, I>, globals: &Globals<'a, I>) {
        for (id, class) in function.instructions() {
            let note = |place: &mut Option<Span>| *place = place.or(Some(function.span(id)));
            let named = || function.body.bindings(id).find_map(|binding| binding.function());
            let outside =
                |callee: FunctionId| globals.definition(callee).is_none().then(|| (callee, function.span(id)));
            let count = || function.constant(id).unwrap_or(0) as u64;
            match class.kind {
                Kind::Call => match named() {
                    Some(callee) => self.outside_calls.extend(outside(callee)),
                    None => note(&mut self.indirect_call),
                },
                Kind::Copy if function.body.reads(id).count() < 2 => {
                    self.outside_addresses.extend(named().and_then(outside))
                }
                Kind::Alloca => note(&mut self.alloca),
                Kind::ToGeneric(Space::Const) => note(&mut self.generic_constant),
                Kind::CtaGroup { is_pair } => note(&mut self.cta_groups[usize::from(is_pair)]),
                Kind::RaiseRegisters => self.raises_to = self.raises_to.max(count()),
                Kind::LowerRegisters => self.lowers_to = self.lowers_to.max(Some((count(), function.span(id)))),
                _ => {}
            }
            if matches!(class.kind, Kind::RaiseRegisters | Kind::LowerRegisters) {
                note(&mut self.setmaxnreg);
            }
        }
    }

    fn add_directives<I>(&mut self, block: &'a Block<I>) {
        // ptxas looks at a `.loc` only if an instruction follows it.
        let mut inlined = None;
        for statement in block.walk() {
            let span = statement.span;
            match &statement.node {
                Statement::Instruction(_) => self.inlined_names.extend(inlined.take()),
                Statement::Loc(loc) => inlined = loc.inlined.as_ref().map(|inlined| (&inlined.function_name, span)),
                Statement::Target(names) => self.targets.extend(names.iter().map(|name| (name, span))),
                Statement::CallPrototype(it) if it.signature.results.len() > 1 => self.several_results = Some(span),
                Statement::Pragma(texts) if texts.iter().any(|text| text.as_str() == "enable_smem_spilling") => {
                    self.spilling_pragma = Some(span);
                }
                _ => {}
            }
        }
    }
}
