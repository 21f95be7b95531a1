//! The walk over one function, which keeps track of the names in scope. The analyses use it too.

use ptx_core::Spanned;
use ptx_core::internal::quoted;
use ptx_core::tree::{Block, FunctionHeader, FunctionKind, Name, Signature, Statement, Target, TargetList, Tuning};

use super::declaration::{self, duplicate};
use super::linkage::signature_difference;
use super::signature::{self, Owner};
use super::symbol::Detail;
use super::{Context, Need, Origin, Symbol, SymbolKind, header, tuning};
use crate::unknown_variant;

/// How many different signatures of one `.calltargets` list a call is checked against.
const MOST_SIGNATURES: usize = 16;

/// Many lists can name one long range. So that time stays linear, a function may look up this many
/// of their names for each label and each entry of a list that it has.
const LOOKUPS_EARNED: usize = 64;

/// Checks all of a body but its instructions, and calls `visit` after each statement but a block.
pub(crate) fn walk<'a, I>(
    header: Option<&'a FunctionHeader>,
    block: &'a Block<I>,
    cx: Context<'a>,
    mut visit: impl FnMut(&'a Spanned<Statement<I>>, &mut Context<'a>),
) -> Context<'a> {
    let mut walker = Walker { cx, lookups: 0 };
    // The parameters and the outermost block are one scope.
    header.into_iter().for_each(|header| walker.parameters(header));
    let mut open = vec![walker.open(block)];
    while let Some(statements) = open.last_mut() {
        match statements.next() {
            Some(Spanned { node: Statement::Block(inner), .. }) => {
                walker.cx.inner.scopes.enter();
                walker.cx.labels.enter();
                open.push(walker.open(inner));
            }
            Some(statement) => {
                walker.cx.span = statement.span;
                if !matches!(statement.node, Statement::Instruction(_) | Statement::Loc(_)) {
                    walker.statement(statement);
                }
                visit(statement, &mut walker.cx);
            }
            None => {
                open.pop();
                if !open.is_empty() {
                    walker.cx.inner.scopes.leave();
                    walker.cx.labels.leave();
                }
            }
        }
    }
    walker.cx.report_undeclared();
    walker.cx
}

/// The names that an entry of a list of targets stands for.
pub(crate) fn expand(prefix: &Name, count: Option<u32>) -> impl Iterator<Item = Name> {
    let numbered = (0..count.unwrap_or(0)).map(move |index| Name::copied(format!("{prefix}{index}").as_bytes()));
    count.is_none().then(|| prefix.clone()).into_iter().chain(numbered)
}

struct Walker<'a> {
    cx: Context<'a>,
    /// How many more names of lists it may look up.
    lookups: usize,
}

impl<'a> Walker<'a> {
    fn parameters(&mut self, header: &'a FunctionHeader) {
        let (cx, Signature { results, parameters, .. }) = (&mut self.cx, &header.signature);
        cx.in_kernel = header.kind == FunctionKind::Kernel;
        cx.has_per_cta_memory = header.signature.has(Tuning::MinPerCtaMemory);
        let input = if cx.in_kernel { Origin::KernelInput } else { Origin::Input };
        for (list, origin) in [(results, Origin::Result), (parameters, input)] {
            for parameter in list {
                cx.span = parameter.span;
                declaration::declare(Symbol::variable(None, &parameter.storage, &parameter.variable, origin), cx);
            }
        }
    }

    fn open<I>(&mut self, block: &'a Block<I>) -> std::slice::Iter<'a, Spanned<Statement<I>>> {
        for statement in &block.statements {
            if let Statement::Label(name) = &statement.node {
                let label = Symbol::new(name.as_bytes(), SymbolKind::Label, Detail::None);
                self.cx.labels.declare(Symbol { span: statement.span, ..label });
                self.lookups += LOOKUPS_EARNED;
            }
        }
        block.statements.iter()
    }

    fn statement<I>(&mut self, statement: &'a Statement<I>) {
        let cx = &mut self.cx;
        match statement {
            Statement::Label(name) => self.label(name, SymbolKind::Label, Detail::None),
            Statement::Declaration(declaration) => declaration::check(declaration, Origin::Body, cx),
            Statement::IntermediateLoc(_) => cx.needs(".loc_intermediate", "", Need::new(9, 4)),
            Statement::Pragma(texts) => tuning::pragma(texts, true, cx),
            Statement::BranchTargets(list) => self.branch_targets(list),
            Statement::CallTargets(list) => self.call_targets(list),
            Statement::CallPrototype(prototype) => {
                cx.needs(".callprototype", "", Need::new(2, 1).on(20));
                signature::check(&prototype.signature, Owner::Prototype, false, cx);
                self.label(&prototype.label, SymbolKind::Prototype, Detail::Signatures(vec![&prototype.signature]));
            }
            Statement::Function(header) => self.check_unused(&header.name),
            Statement::Target(words) => {
                cx.platform.target =
                    words.iter().filter_map(Target::from_name).fold(cx.platform.target, header::switched);
            }
            Statement::Unparsed(unparsed) => cx.unparsed(unparsed),
            Statement::Instruction(_) | Statement::Block(_) | Statement::Loc(_) | Statement::LineMarker(_) => {}
            _ => unknown_variant(),
        }
    }

    fn check_unused(&self, name: &Name) {
        let scopes = &self.cx.inner.scopes;
        if let Some(earlier) = scopes.single(name.as_bytes()).filter(|earlier| earlier.depth == scopes.depth()) {
            duplicate(name.as_bytes(), &earlier.symbol, &self.cx);
        }
    }

    fn label(&mut self, name: &'a Name, kind: SymbolKind, detail: Detail<'a>) {
        self.check_unused(name);
        self.cx.declare(Symbol::new(name.as_bytes(), kind, detail));
    }

    fn branch_targets(&mut self, list: &'a TargetList) {
        self.cx.needs(".branchtargets", "", Need::new(6, 0).on(30));
        self.label(&list.label, SymbolKind::BranchTargets, Detail::None);
        self.targets(list, "a label", |symbol| matches!(symbol.kind, SymbolKind::Label | SymbolKind::BranchTargets));
    }

    fn call_targets(&mut self, list: &'a TargetList) {
        self.cx.needs(".calltargets", "", Need::new(2, 1).on(20));
        let mut signatures: Vec<&Signature> = Vec::new();
        self.targets(list, "a function", |symbol| {
            let Detail::Function(FunctionHeader { signature, .. }) = symbol.detail else { return false };
            let is_new = |known: &&Signature| signature_difference(known, signature).is_some();
            if signatures.len() < MOST_SIGNATURES && signatures.iter().all(is_new) {
                signatures.push(signature);
            }
            true
        });
        self.label(&list.label, SymbolKind::CallTargets, Detail::Signatures(signatures));
    }

    /// Reports the first name of each entry that is not what is `wanted`.
    fn targets(&mut self, list: &TargetList, wanted: &str, mut accepts: impl FnMut(&Symbol<'a>) -> bool) {
        for (prefix, count) in &list.targets {
            self.lookups += LOOKUPS_EARNED;
            for name in expand(prefix, *count).take(self.lookups) {
                self.lookups -= 1;
                let Some(symbol) = self.cx.resolve(&name) else { break };
                if !accepts(symbol) {
                    let found = format!("{} is {}", quoted(&name), symbol.describe());
                    self.cx.error(&name, format!("the list needs {wanted}, but {found}"));
                    break;
                }
            }
        }
    }
}
