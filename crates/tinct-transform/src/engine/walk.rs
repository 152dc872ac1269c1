//! One trip through a module's functions.

use super::builder::{Draft, Notes};
use super::pipeline::History;
use super::{Builder, Copier, Marks, Pass, Result, Rule};
use smallvec::SmallVec;
use std::sync::Arc;
use tinct_ir::{Body, Function, FunctionId, InstSet, Module, OpSet, Value};

/// A rule, in its place in a walk.
pub(super) struct Stage {
    name: &'static str,
    pub(super) rule: Box<dyn Rule>,
    /// In an ordinary function, and in an entry point.
    triggers: [OpSet; 2],
    /// Those of this rule and all the later ones.
    onward: [OpSet; 2],
    /// Whether this rule or a later one follows variables.
    has_follower: bool,
    pub(super) fired: bool,
}

impl Stage {
    pub(super) fn new(name: &'static str, rule: Box<dyn Rule>, has_follower: bool) -> Stage {
        let triggers = [rule.triggers(false), rule.triggers(true)];
        Stage { name, triggers, onward: triggers, rule, has_follower, fired: false }
    }

    #[inline]
    pub(super) fn triggers(&self, in_entry_point: bool) -> OpSet {
        self.triggers[usize::from(in_entry_point)]
    }

    /// Tells each stage what the later ones want.
    fn link(stages: &mut [Stage]) {
        stages.iter_mut().rev().reduce(|later, stage| {
            stage.onward = [0, 1].map(|kind| stage.onward[kind] | later.onward[kind]);
            stage.has_follower |= later.has_follower;
            stage
        });
    }

    /// The instructions that some stage wants, and whether one follows variables.
    #[inline]
    pub(super) fn demands(stages: &[Stage], in_entry_point: bool) -> (OpSet, bool) {
        let kind = usize::from(in_entry_point);
        stages.first().map_or((OpSet::EMPTY, false), |it| (it.onward[kind], it.has_follower))
    }
}

/// What comes before the rules in a walk.
pub(super) enum Lead {
    Pass(Pass),
    Marks(Marks),
}

/// What a pass works through: whatever it emits goes on to the walk's rules.
pub struct Walk<'a> {
    pub module: &'a mut Module,
    rules: &'a mut [Stage],
    notes: Notes,
    rewritten: SmallVec<[FunctionId; 16]>,
}

impl Walk<'_> {
    pub(super) fn run(
        module: &mut Module,
        history: History,
        lead: Option<(&'static str, Lead)>,
        rules: &mut [Stage],
    ) -> Result {
        Stage::link(rules);
        let before = Arc::clone(&module.contents);
        let mut walk = Walk { module, rules, notes: Notes::default(), rewritten: SmallVec::new() };
        if let Some((name, lead)) = lead {
            match lead {
                Lead::Pass(pass) => pass(&mut walk)?,
                Lead::Marks(marks) => walk.mark(&before.functions, marks)?,
            }
            if !walk.rewritten.is_empty() {
                history.record(walk.module, name);
            }
        }
        walk.apply_rules_to_the_rest(&before.functions)?;
        drop(before);

        let Walk { module, rules, rewritten, .. } = &mut walk;
        if !rewritten.is_empty() {
            module.refresh_contents();
        }
        for stage in rules.iter_mut() {
            stage.rule.finish(module)?;
            if stage.fired {
                history.record(module, stage.name);
            }
        }
        Ok(())
    }

    /// The functions in use when the walk began, callees first.
    pub fn functions(&self) -> impl Iterator<Item = FunctionId> + use<> {
        let contents = Arc::clone(&self.module.contents);
        (0..contents.functions.len()).map(move |index| contents.functions[index])
    }

    /// Replaces a function with what `write` makes of it.
    pub fn rewrite(
        &mut self,
        id: FunctionId,
        write: impl FnOnce(&mut Copier<'_>) -> Result,
    ) -> Result {
        let source = Arc::clone(&self.module.functions[id]);
        self.rewrite_from(&source, id, write)
    }

    /// Replaces every function with what `write` makes of it.
    pub fn rewrite_all(&mut self, write: impl FnMut(&mut Copier<'_>)) -> Result {
        self.rewrite_where(|_, _| true, write)
    }

    /// Replaces each function that is `wanted` with what `write` makes of it.
    pub fn rewrite_where(
        &mut self,
        wanted: impl Fn(&Module, &Function) -> bool,
        mut write: impl FnMut(&mut Copier<'_>),
    ) -> Result {
        for id in self.functions() {
            if wanted(self.module, &self.module.functions[id]) {
                self.rewrite(id, |copier| {
                    write(copier);
                    Ok(())
                })?;
            }
        }
        Ok(())
    }

    /// Puts what `write` makes of `source` in the place of function `id`.
    pub fn rewrite_from(
        &mut self,
        source: &Function,
        id: FunctionId,
        write: impl FnOnce(&mut Copier<'_>) -> Result,
    ) -> Result {
        let body = Body::with_room_for(&source.body);
        let mut draft = Draft::new(Some(id), source.header, body);
        let builder = Builder::new(self.module, &mut draft, self.rules, &mut self.notes);
        let mut values = SmallVec::<[Value; 256]>::new();
        values.resize(source.body.insts().len(), Copier::no_copy());
        let mut copier = Copier::new(builder, &source.body, &mut values);
        write(&mut copier)?;
        copier.copy_names();
        self.module.functions.replace(id, draft.finish());
        self.rewritten.push(id);
        Ok(())
    }

    fn mark(&mut self, functions: &[FunctionId], mut marks: Marks) -> Result {
        for &id in functions {
            let function = &self.module.functions[id];
            if let Some(proofs) = marks(self.module, function)
                && proofs != *function.body.proofs()
            {
                self.copy(id, Some(&proofs))?;
            }
        }
        Ok(())
    }

    fn copy(&mut self, id: FunctionId, proofs: Option<&InstSet>) -> Result {
        self.rewrite(id, |copier| {
            copier.copy_all(proofs.unwrap_or(copier.source.proofs()));
            Ok(())
        })
    }

    /// A function that no rule wants is not copied: the module goes on sharing it.
    fn apply_rules_to_the_rest(&mut self, functions: &[FunctionId]) -> Result {
        self.rewritten.sort_unstable();
        let by_the_pass = self.rewritten.len();
        for &id in functions {
            let Function { header, body } = &*self.module.functions[id];
            let (wanted, has_follower) = Stage::demands(self.rules, header.entry.is_some());
            let is_wanted = body.summary().ops.intersects(wanted)
                || (has_follower && !body.summary().globals.is_empty());
            if is_wanted && self.rewritten[..by_the_pass].binary_search(&id).is_err() {
                self.copy(id, None)?;
            }
        }
        Ok(())
    }
}
