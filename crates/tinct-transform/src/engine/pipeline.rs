//! Runs a list of transforms, and holds each to its contract.

use super::walk::{Lead, Stage, Walk};
use super::{Contract, Pass, Plan, Result, Transform};
use crate::transforms::CONTRACTS;
use smallvec::SmallVec;
use tinct_ir::{Code, Diagnostic, Module, Properties, Span};

/// Gives `source` as the transforms leave it, in as few walks as they allow.
pub fn run(source: &Module, transforms: &[&dyn Transform]) -> Result<Module> {
    let mut module = source.clone();
    Planner::run(&mut module, transforms)?;
    Ok(module)
}

/// Like [`run`], but one transform at a time, showing `observe` what each one has changed.
pub fn run_stepwise(
    source: &Module,
    transforms: &[&dyn Transform],
    observe: &mut dyn FnMut(&'static str, &Module),
) -> Result<Module> {
    let mut module = source.clone();
    for &transform in transforms {
        let applied = module.history.len();
        Planner::run(&mut module, &[transform])?;
        if let Some(&name) = module.history[applied..].last() {
            observe(name, &module);
        }
    }
    Ok(module)
}

/// The module that a transform plans for, and the walk that earlier transforms are waiting to share.
pub struct Planner<'m> {
    module: &'m mut Module,
    /// The name of the transform that is planning.
    current: &'static str,
    lead: Option<(&'static str, Lead)>,
    rules: SmallVec<[Stage; 10]>,
}

impl Planner<'_> {
    fn run(module: &mut Module, transforms: &[&dyn Transform]) -> Result {
        let earlier = module.history.len();
        module.history.reserve(12);
        let mut planner = Planner { module, current: "", lead: None, rules: SmallVec::new() };
        transforms.iter().try_for_each(|&transform| planner.add(transform))?;
        planner.settle()?;
        // A transform counts once, however many parts it has.
        let mut index = 0;
        module.history.dedup_by(|next, last| {
            index += 1;
            index > earlier && next == last
        });
        Ok(())
    }

    /// The module, whose functions may still lack the rewrites of earlier transforms. Planning
    /// from it lets a transform share their walk, but is right only for facts that no rewrite
    /// changes, such as which resources there are.
    pub fn pending(&mut self) -> &mut Module {
        self.module
    }

    /// Like [`pending`](Self::pending), but only rules can still be waiting.
    pub fn after_passes(&mut self) -> Result<&mut Module> {
        if let Some((_, Lead::Pass(_))) = self.lead {
            self.walk()?;
        }
        Ok(self.module)
    }

    /// The module, once all earlier transforms are done with it.
    #[inline]
    pub fn settle(&mut self) -> Result<&mut Module> {
        if !self.is_settled() {
            self.walk()?;
        }
        Ok(self.module)
    }

    fn is_settled(&self) -> bool {
        self.lead.is_none() && self.rules.is_empty()
    }

    fn walk(&mut self) -> Result {
        Walk::run(self.module, self.lead.take(), &mut self.rules)?;
        self.rules.clear();
        self.verify();
        Ok(())
    }

    fn verify(&self) {
        if cfg!(debug_assertions)
            && let Err(fault) = tinct_ir::verify(self.module)
        {
            panic!("invalid IR after {:?}: {fault}", self.module.history);
        }
    }

    /// Runs a pass at once, in a walk of its own, so that later transforms plan from its result.
    pub fn run_alone(&mut self, pass: Pass) -> Result<Plan> {
        self.schedule(Plan::Pass(pass))?;
        self.settle()?;
        Ok(Plan::Done)
    }

    pub(crate) fn add(&mut self, transform: &dyn Transform) -> Result {
        let contract = transform.contract();
        let promise = contract.establishes;
        if !promise.is_empty()
            && self.module.properties.contains(promise)
            && !contract.is_never_skipped
        {
            return Ok(());
        }
        if let Some(early) = (contract.precedes & self.module.properties).iter().next() {
            return Err(too_late(contract, early));
        }
        if let Some(missing) = (contract.requires - self.module.properties).iter().next() {
            return Err(wrong_order(self.settle()?, contract, missing));
        }
        let outer = std::mem::replace(&mut self.current, contract.name);
        let plan = transform.plan(self)?;
        let has_work = !matches!(plan, Plan::Nothing);
        if has_work {
            self.module.properties -= contract.breaks;
            self.module.polyfills -= contract.needs_again;
            self.schedule(plan)?;
        }
        self.current = outer;
        self.module.properties |= contract.establishes;
        if has_work && self.is_settled() {
            self.verify();
        }
        Ok(())
    }

    /// For a transform with several parts: takes one that comes before the plan that it returns.
    pub fn schedule(&mut self, plan: Plan) -> Result {
        let name = self.current;
        match plan {
            Plan::Nothing => {}
            Plan::Done => self.settle()?.history.push(name),
            Plan::Rule(rule) => {
                let ends_walk = rule.follows_variables();
                if ends_walk {
                    // A pass may look into its operands, which a placeholder does not allow.
                    self.after_passes()?;
                }
                self.rules.push(Stage::new(name, rule, ends_walk));
                if ends_walk {
                    self.walk()?;
                }
            }
            Plan::Pass(pass) => self.start_walk(Lead::Pass(pass))?,
            Plan::Marks(marks) => self.start_walk(Lead::Marks(marks))?,
        }
        Ok(())
    }

    fn start_walk(&mut self, lead: Lead) -> Result {
        self.settle()?;
        self.lead = Some((self.current, lead));
        Ok(())
    }
}

fn provider(property: Properties) -> &'static str {
    let provider = CONTRACTS.iter().find(|contract| contract.establishes.contains(property));
    provider.expect("some transform establishes every property").name
}

#[cold]
fn too_late(late: Contract, property: Properties) -> Diagnostic {
    let (late, early) = (late.name, provider(property));
    Diagnostic::error(Code::TransformOrder, Span::NONE, format!("`{late}` cannot follow `{early}`"))
        .note(format!("put `{late}` first, so that `{early}` sees what it adds"))
}

#[cold]
fn wrong_order(module: &Module, needy: Contract, missing: Properties) -> Diagnostic {
    let provider = provider(missing);
    let message = format!("`{}` needs `{provider}` to run before it", needy.name);
    let error = Diagnostic::error(Code::TransformOrder, Span::NONE, message);
    let undoes =
        |name: &&&str| CONTRACTS.iter().any(|c| c.name == **name && c.breaks.contains(missing));
    match module.history.iter().rfind(undoes) {
        Some(breaker) => {
            error.note(format!("`{breaker}` undoes it, so put `{provider}` after that"))
        }
        None => error,
    }
}
