//! Puts module-scope declarations after those that they depend on, and reports cycles.
//!
//! No scopes are needed for this. Only functions have local names, and as nothing else may mention
//! a function, they can all come last. One function depends on another only by calling it, and a
//! local name is never callable.

use crate::checker::Checker;
use smallvec::SmallVec;
use tinct_ir::Span;
use tinct_syntax::Symbol;
use tinct_syntax::tree::{Declaration, DeclarationKind, NodeKind};

/// How many steps of a cycle are shown.
const STEPS_SHOWN: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Unvisited,
    /// At this depth of the path being followed.
    OnPath(u32),
    Done,
}

#[derive(Clone, Copy)]
struct Step {
    declaration: usize,
    /// How many of its possible mentions have been followed.
    followed: usize,
    /// The last of those.
    mention: Span,
}

fn is_function(declaration: &Declaration) -> bool {
    matches!(declaration.kind, DeclarationKind::Function(_))
}

impl Checker<'_> {
    /// Visits the position of each declaration, after those that it depends on.
    #[inline(always)]
    pub(super) fn in_dependency_order(&mut self, mut visit: impl FnMut(&mut Self, usize)) {
        let declarations = &self.tree.declarations;
        let sorted = (!self.is_in_order()).then(|| self.sorted());
        // Nothing else can depend on a function, so those come last.
        for functions in [false, true] {
            for step in 0..declarations.len() {
                let position = sorted.as_ref().map_or(step, |sorted| sorted[step] as usize);
                if is_function(&declarations[position]) == functions {
                    visit(self, position);
                }
            }
        }
    }

    /// Whether each declaration depends only on earlier ones, as in most shaders.
    fn is_in_order(&self) -> bool {
        self.tree.declarations.iter().enumerate().all(|(own, declaration)| {
            let is_earlier = |symbol| !self.scopes.is_declared_from(own, symbol);
            if is_function(declaration) {
                self.tree[declaration.callees].iter().all(|callee| is_earlier(callee.symbol))
            } else {
                self.tree[declaration.nodes].iter().all(|node| match node.kind {
                    NodeKind::Name { symbol, .. } => is_earlier(symbol),
                    _ => true,
                })
            }
        })
    }

    #[inline(never)]
    fn sorted(&mut self) -> Vec<u32> {
        let declarations = &self.tree.declarations;
        let mut order = Vec::with_capacity(declarations.len());
        let mut states = vec![State::Unvisited; declarations.len()];
        let mut path = SmallVec::<[Step; 8]>::new();
        let of_kind = |functions| {
            (0..declarations.len()).filter(move |&it| is_function(&declarations[it]) == functions)
        };
        for root in of_kind(false).chain(of_kind(true)) {
            let mut next = Some(root);
            loop {
                match next.map(|declaration| (declaration, states[declaration])) {
                    Some((declaration, State::Unvisited)) => {
                        states[declaration] = State::OnPath(path.len() as u32);
                        path.push(Step { declaration, followed: 0, mention: Span::NONE });
                    }
                    Some((_, State::OnPath(depth))) => self.report_cycle(&path[depth as usize..]),
                    Some((_, State::Done)) => {}
                    None => {
                        if let Some(Step { declaration, .. }) = path.pop() {
                            states[declaration] = State::Done;
                            order.push(declaration as u32);
                        }
                    }
                }
                let Some(step) = path.last_mut() else { break };
                next = self.next_dependency(step);
            }
        }
        order
    }

    fn next_dependency(&self, step: &mut Step) -> Option<usize> {
        let declaration = &self.tree.declarations[step.declaration];
        let (in_function, followed) = (is_function(declaration), step.followed);
        let mut follow = |symbol: Option<Symbol>, span| {
            step.followed += 1;
            step.mention = span;
            self.scopes
                .position(symbol?)
                .filter(|&other| is_function(&self.tree.declarations[other]) == in_function)
        };
        if self.passes_over(declaration) {
            None
        } else if in_function {
            self.tree[declaration.callees][followed..]
                .iter()
                .find_map(|callee| follow(Some(callee.symbol), callee.span))
        } else {
            self.tree[declaration.nodes][followed..].iter().find_map(|node| match node.kind {
                NodeKind::Name { symbol, .. } => follow(Some(symbol), node.span),
                _ => follow(None, node.span),
            })
        }
    }

    #[cold]
    fn report_cycle(&mut self, cycle: &[Step]) {
        let declaration = |step: &Step| &self.tree.declarations[step.declaration];
        let name = |step: &Step| declaration(step).name.map_or(Span::default(), |name| name.span);
        let (span, text) = (name(&cycle[0]), self.text(name(&cycle[0])));
        let (mut error, verb) = if is_function(declaration(&cycle[0])) {
            (
                error!(CyclicDeclaration, span, "`{text}` calls itself")
                    .note("WGSL has no recursion; use a loop"),
                "calls",
            )
        } else {
            (error!(CyclicDeclaration, span, "`{text}` depends on itself"), "uses")
        };
        for step in cycle.iter().take(STEPS_SHOWN) {
            error = error.label(
                step.mention,
                format!("`{}` {verb} `{}` here", self.text(name(step)), self.text(step.mention)),
            );
        }
        self.report(error);
    }
}
