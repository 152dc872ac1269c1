//! Runs a list of transforms, and holds each to its contract.

use super::walk::{Lead, Stage, Walk};
use super::{Contract, Pass, Plan, Result, Transform, misorder};
use smallvec::SmallVec;
use tinct_ir::{Module, OpSet};

/// Is shown the module after each transform that has changed it. They then run one at a time.
pub type Observer<'a> = &'a mut dyn FnMut(&'static str, &Module);

/// Gives `source` as the transforms leave it, in as few walks as they allow.
pub fn run(source: &Module, transforms: &[&dyn Transform]) -> Result<Module> {
    let mut module = source.clone();
    apply(&mut module, None, |planner| transforms.iter().try_for_each(|&it| planner.add(it)))?;
    Ok(module)
}

/// Takes `module` through the transforms that `steps` [adds](Planner::add).
#[inline]
pub fn apply(
    module: &mut Module,
    observer: Option<Observer<'_>>,
    steps: impl FnOnce(&mut Planner<'_>) -> Result,
) -> Result {
    let history = History { earlier: module.history.len(), is_kept: true };
    let rules = SmallVec::new();
    let observer = observer.map(|observe| observe as Observer<'_>);
    let mut planner = Planner { module, observer, history, current: None, lead: None, rules };
    steps(&mut planner)?;
    planner.settle().map(drop)
}

/// The module that a transform plans for, and the walk that earlier transforms are waiting to share.
pub struct Planner<'m> {
    module: &'m mut Module,
    observer: Option<Observer<'m>>,
    history: History,
    /// The name of the transform that is planning.
    current: Option<&'static str>,
    lead: Option<(&'static str, Lead)>,
    rules: SmallVec<[Stage; 10]>,
}

/// Keeps a module's list of the transforms that have changed it.
#[derive(Clone, Copy)]
pub(super) struct History {
    /// How many it had to begin with.
    earlier: usize,
    is_kept: bool,
}

impl History {
    /// A transform counts once, however many parts it has.
    #[inline]
    pub(super) fn record(self, module: &mut Module, name: &'static str) {
        if self.is_kept && module.history[self.earlier..].last() != Some(&name) {
            module.history.push(name);
        }
    }
}

impl Planner<'_> {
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

    /// Like [`pending`](Self::pending), but only marks can still be waiting.
    pub fn after_rewrites(&mut self) -> Result<&mut Module> {
        if self.has_rewrites_waiting() {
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

    /// Whether a rule that joins the walk could be shown one of these instructions.
    #[inline]
    pub fn may_meet(&self, ops: OpSet) -> bool {
        self.has_rewrites_waiting() || self.module.contents.ops.intersects(ops)
    }

    /// Keeps no further [history](Module::history), unless someone is watching.
    pub fn skip_history(&mut self) {
        self.history.is_kept = self.observer.is_some() || cfg!(debug_assertions);
    }

    fn has_rewrites_waiting(&self) -> bool {
        !self.rules.is_empty() || matches!(self.lead, Some((_, Lead::Pass(_))))
    }

    fn is_settled(&self) -> bool {
        self.lead.is_none() && self.rules.is_empty()
    }

    #[inline(never)]
    fn walk(&mut self) -> Result {
        Walk::run(self.module, self.history, self.lead.take(), &mut self.rules)?;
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

    /// Has a transform plan, and takes its plan.
    #[inline(always)]
    pub fn add(&mut self, transform: &dyn Transform) -> Result {
        self.add_under(&transform.contract(), transform)
    }

    #[inline(always)]
    pub fn add_if(&mut self, is_wanted: bool, transform: &dyn Transform) -> Result {
        if is_wanted { self.add(transform) } else { Ok(()) }
    }

    #[inline(never)]
    fn add_under(&mut self, contract: &Contract, transform: &dyn Transform) -> Result {
        let (promise, holding) = (contract.establishes, self.module.properties);
        if !promise.is_empty() && holding.contains(promise) && !contract.is_never_skipped {
            return Ok(());
        }
        if holding.intersects(contract.precedes) || !holding.contains(contract.requires) {
            return self.refuse(*contract);
        }
        let outer = self.current.replace(contract.name);
        match transform.plan(self)? {
            Plan::Nothing => self.module.properties |= promise,
            plan => self.accept(contract, plan)?,
        }
        self.current = outer;
        if self.observer.is_some() { self.show() } else { Ok(()) }
    }

    #[inline(never)]
    fn accept(&mut self, contract: &Contract, plan: Plan) -> Result {
        self.module.properties -= contract.breaks;
        self.module.polyfills -= contract.needs_again;
        self.schedule(plan)?;
        self.module.properties |= contract.establishes;
        if self.is_settled() {
            self.verify();
        }
        Ok(())
    }

    #[cold]
    fn refuse(&mut self, contract: Contract) -> Result {
        let holding = self.module.properties;
        Err(match (contract.precedes & holding).iter().next() {
            Some(early) => misorder::too_late(contract, early),
            None => {
                let missing = (contract.requires - holding).iter().next().expect("one is missing");
                // The history that explains it is complete only once the walk is done.
                misorder::too_early(self.settle()?, contract, missing)
            }
        })
    }

    /// Lets the observer see what the last transform has done, unless that is part of another.
    #[cold]
    fn show(&mut self) -> Result {
        if self.current.is_none() {
            let length = self.settle()?.history.len();
            let news = &self.module.history[std::mem::replace(&mut self.history.earlier, length)..];
            if let (Some(name), Some(observe)) = (news.last(), &mut self.observer) {
                observe(name, self.module);
            }
        }
        Ok(())
    }

    /// For a transform with several parts: takes one that comes before the plan that it returns.
    pub fn schedule(&mut self, plan: Plan) -> Result {
        let name = self.current.expect("a transform is planning");
        match plan {
            Plan::Nothing => {}
            Plan::Done => self.history.record(self.after_rewrites()?, name),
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
            Plan::Pass(pass) => self.start_walk(name, Lead::Pass(pass))?,
            Plan::Marks(marks) => self.start_walk(name, Lead::Marks(marks))?,
        }
        Ok(())
    }

    fn start_walk(&mut self, name: &'static str, lead: Lead) -> Result {
        self.settle()?;
        self.lead = Some((name, lead));
        Ok(())
    }
}
