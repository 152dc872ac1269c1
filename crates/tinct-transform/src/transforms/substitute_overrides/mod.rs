//! Puts in the values of overrides, and reports the errors that had to wait for them.

mod known;
mod resolver;
mod sizes;
mod supplied;

pub use known::KnownOverrides;

#[cfg(feature = "serde")]
pub use supplied::read_override_values;

use crate::engine::{Contract, Copier, Plan, Planner, Result, Transform};
use resolver::Resolver;
use smallvec::SmallVec;
use std::collections::BTreeMap;
use std::sync::Arc;
use tinct_ir::eval::{self, Operation};
use tinct_ir::{BinaryOp, Body, Global, Inst, InstId, Module, Number, Op, Properties, Type, Value};

pub(super) const CONTRACT: Contract =
    Contract::new("substitute-overrides", Properties::NO_OVERRIDES)
        .breaks(Properties::PROVEN)
        .never_skipped();

/// Replaces overrides with their values, and reports the errors that had to wait for those.
///
/// ```
/// let program = tinct::Program::from_wgsl(
///     "override n = 8; @compute @workgroup_size(n) fn f() {}",
/// )?;
/// let values = [("n".into(), 64.0)].into();
/// let step = tinct::SubstituteOverrides { values, keep_others: false };
/// let output = tinct::Pipeline::new().then(step).run(&program)?;
/// let text = output.program.to_wgsl(&Default::default())?.text;
/// assert!(text.contains("@workgroup_size(64)"));
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields, rename_all = "camelCase")
)]
pub struct SubstituteOverrides {
    /// By name or by `@id`, as WebGPU takes them.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "read_override_values"))]
    pub values: BTreeMap<String, f64>,
    /// An override that has no value here stays an override, and does not take its default.
    pub keep_others: bool,
}

impl SubstituteOverrides {
    fn borrowed(&self) -> Substitution<'_> {
        Substitution { values: &self.values, keep_others: self.keep_others }
    }
}

impl Transform for SubstituteOverrides {
    fn contract(&self) -> Contract {
        self.borrowed().contract()
    }

    fn plan(&self, planner: &mut Planner<'_>) -> Result<Plan> {
        self.borrowed().plan(planner)
    }
}

/// [`SubstituteOverrides`], with the values of a compile's options.
pub(crate) struct Substitution<'a> {
    pub(crate) values: &'a BTreeMap<String, f64>,
    pub(crate) keep_others: bool,
}

impl Transform for Substitution<'_> {
    fn contract(&self) -> Contract {
        match self.keep_others {
            true => Contract { establishes: Properties::empty(), ..CONTRACT },
            false => CONTRACT,
        }
    }

    fn plan(&self, planner: &mut Planner<'_>) -> Result<Plan> {
        let module = planner.pending();
        let is_done = module.properties.contains(Properties::NO_OVERRIDES);
        if self.values.is_empty() && (is_done || self.keep_others) {
            return Ok(Plan::Nothing);
        }
        if self.values.is_empty() && module.overrides.declarations().is_empty() {
            let mut entry_points = module.entry_points();
            entry_points
                .try_for_each(|(_, f, entry)| sizes::check_entry(module, entry, f.header.span))?;
            return Ok(Plan::Nothing);
        }
        self.resolve(planner)
    }
}

impl Substitution<'_> {
    #[inline(never)]
    fn resolve(&self, planner: &mut Planner<'_>) -> Result<Plan> {
        let supplied = supplied::convert(planner.pending(), self.values)?;
        let module = planner.settle()?;
        let mut resolver = Resolver::new(module, supplied);
        module.overrides = Arc::default();
        if self.keep_others {
            resolver.keep_unsupplied(module)?;
        }
        substitute_in_globals(module, &mut resolver)?;
        Ok(Plan::pass(move |walk| {
            walk.functions().try_for_each(|id| walk.rewrite(id, |c| substitute(c, &mut resolver)))
        }))
    }
}

fn substitute_in_globals(module: &mut Module, resolver: &mut Resolver) -> Result {
    for &id in &module.contents.clone().globals {
        let global = module.globals[id];
        let ty = sizes::resolve_type(module, resolver, global.ty)?;
        let initializer =
            global.initializer.map(|value| resolver.resolve(module, value)).transpose()?;
        if (ty, initializer) != (global.ty, global.initializer) {
            module.globals.replace(id, Global { ty, initializer, ..global });
        }
    }
    Ok(())
}

fn substitute(c: &mut Copier<'_>, resolver: &mut Resolver) -> Result {
    if let Some(entry) = c.header().entry {
        let entry = entry.try_map(|value| resolver.resolve(c.module, value))?;
        let span = c.span;
        sizes::check_entry(c.module, entry, span)?;
        c.header().entry = Some(entry);
    }
    // How many `&&` and `||` are open since the one that is known to skip its right side.
    let mut unevaluated = 0;
    for (id, inst) in c.source.iter() {
        let copied = substitute_in_inst(c, resolver, id, unevaluated == 0)?;
        match (inst.op, copied) {
            (Op::ShortCircuit(..), _) if unevaluated > 0 => unevaluated += 1,
            (Op::EndShortCircuit(_), _) if unevaluated > 0 => unevaluated -= 1,
            (_, Op::ShortCircuit(op, left)) => {
                let left = left.as_const().map(|left| c.module.constants.lane(left, 0));
                unevaluated = u32::from(left == Some(Number::Bool(op == BinaryOp::LogicalOr)));
            }
            _ => {}
        }
    }
    Ok(())
}

fn substitute_in_inst(
    c: &mut Copier<'_>,
    resolver: &mut Resolver,
    id: InstId,
    is_evaluated: bool,
) -> Result<Op> {
    let source = c.source[id];
    let mut waited = false;
    for operand in c.source.operands(source.op) {
        if let Some(expr) = operand.as_override() {
            resolver.prepare(c.module, expr, is_evaluated)?;
            waited = true;
        }
    }
    let ty = sizes::resolve_type(c.module, resolver, source.ty)?;
    let inst = c.translate(Inst { ty, ..source }, |value| resolver.prepared(value));
    // The length of an array or a buffer is an operand too, in a way.
    if is_evaluated && (waited || may_have_been_override_sized(c, inst.op)) {
        check_operands(c.module, c.body(), inst)?;
    }
    c.replace(id, inst);
    Ok(inst.op)
}

fn may_have_been_override_sized(c: &Copier<'_>, op: Op) -> bool {
    let first = c.body().operands(op).next();
    first.is_some_and(|first| c.ty(first).space() == Some(tinct_ir::AddressSpace::Workgroup))
}

/// Of an instruction whose operands are in `body`.
fn check_operands(module: &Module, body: &Body, inst: Inst) -> Result {
    let Some(operation) = Operation::of(inst.op).filter(|op| op.has_operand_rules()) else {
        return Ok(());
    };
    let operands = || body.operands(inst.op);
    let types: SmallVec<[Type; 8]> = operands().map(|value| module.type_of(body, value)).collect();
    let known: SmallVec<[_; 8]> = operands().map(Value::as_const).collect();
    eval::check_operands(module, operation, inst.ty, &types, &known, inst.span)
}
