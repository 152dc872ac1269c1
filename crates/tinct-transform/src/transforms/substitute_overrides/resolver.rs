//! Evaluates override expressions: on demand, each once, and with no recursion, as chains of them
//! can be long.

use crate::engine::Result;
use hashbrown::{HashMap, HashSet};
use smallvec::{SmallVec, smallvec};
use std::sync::Arc;
use tinct_ir::BinaryOp::{LogicalAnd, LogicalOr};
use tinct_ir::eval::{self, Operation};
use tinct_ir::{
    Code, Const, Diagnostic, Id, Inst, Module, Number, Op, Operands, Override, OverrideExpr,
    OverrideId, Overrides, Span, Value,
};

pub(super) struct Resolver {
    overrides: Arc<Overrides>,
    supplied: HashMap<OverrideId, Number>,
    /// The expressions in which every override is known to have a value.
    complete: HashSet<OverrideExpr>,
    /// Each is a constant, unless it waits for an override that is kept.
    values: HashMap<OverrideExpr, Value>,
    keeps_unsupplied: bool,
    /// What stands for expressions in code that never runs.
    unevaluated: HashMap<OverrideExpr, Const>,
}

impl Resolver {
    pub(super) fn new(module: &Module, supplied: HashMap<OverrideId, Number>) -> Resolver {
        let (complete, values, unevaluated) = Default::default();
        Resolver {
            overrides: Arc::clone(&module.overrides),
            supplied,
            complete,
            values,
            keeps_unsupplied: false,
            unevaluated,
        }
    }

    /// Declares again, in the module's new graph, each override that has no value supplied. What
    /// depends on one then resolves to a node of that graph.
    pub(super) fn keep_unsupplied(&mut self, module: &mut Module) -> Result {
        self.keeps_unsupplied = true;
        let overrides = Arc::clone(&self.overrides);
        for (node, inst) in overrides.graph.iter() {
            if let Op::Override(id) = inst.op
                && !self.is_supplied(id)
            {
                let default = overrides[id].initializer;
                let initializer = default.map(|value| self.resolve(module, value)).transpose()?;
                let kept = Override { initializer, ..overrides[id] };
                let kept = Arc::make_mut(&mut module.overrides).declare(kept);
                self.values.insert(OverrideExpr::new(node.index()), kept.into());
            }
        }
        Ok(())
    }

    pub(super) fn span(&self, expr: OverrideExpr) -> Span {
        self.overrides[expr].span
    }

    /// `value`, or if that is an override expression, the constant that it comes to.
    pub(super) fn resolve(&mut self, module: &mut Module, value: Value) -> Result<Value> {
        if let Some(expr) = value.as_override() {
            self.prepare(module, expr, true)?;
        }
        Ok(self.prepared(value))
    }

    /// Like [`resolve`](Self::resolve), once the expression has been prepared.
    pub(super) fn prepared(&self, value: Value) -> Value {
        value.as_override().map_or(value, |expr| {
            self.values.get(&expr).copied().unwrap_or_else(|| self.unevaluated[&expr].into())
        })
    }

    /// An expression that is not evaluated cannot fail, but it still uses its overrides.
    pub(super) fn prepare(
        &mut self,
        module: &mut Module,
        expr: OverrideExpr,
        is_evaluated: bool,
    ) -> Result {
        if !self.keeps_unsupplied {
            self.require_values(module, expr)?;
        }
        if is_evaluated {
            return self.evaluate(module, expr);
        }
        self.unevaluated.insert(expr, module.constants.zero(self.overrides[expr].ty));
        Ok(())
    }

    pub(super) fn is_supplied(&self, id: OverrideId) -> bool {
        self.supplied.contains_key(&id)
    }

    fn require_values(&mut self, module: &Module, root: OverrideExpr) -> Result {
        let mut pending: SmallVec<[OverrideExpr; 16]> = smallvec![root];
        while let Some(expr) = pending.pop() {
            if !self.complete.insert(expr) {
                continue;
            }
            let op = self.overrides[expr].op;
            pending.extend(self.overrides.graph.operands(op).filter_map(Value::as_override));
            if let Op::Override(id) = op {
                let initializer = self.overrides[id].initializer;
                if initializer.is_none() && !self.is_supplied(id) {
                    return Err(missing(module, &self.overrides[id]));
                }
                pending.extend(initializer.and_then(Value::as_override));
            }
        }
        Ok(())
    }

    fn evaluate(&mut self, module: &mut Module, root: OverrideExpr) -> Result {
        let mut pending: SmallVec<[OverrideExpr; 16]> = smallvec![root];
        while let Some(&expr) = pending.last() {
            if self.values.contains_key(&expr) {
                pending.pop();
                continue;
            }
            let inputs = self.inputs(module, expr);
            if !self.step(module, expr, &inputs)? {
                pending.extend(inputs.iter().rev().filter_map(|input| input.as_override()));
            }
        }
        Ok(())
    }

    /// Evaluates every expression that can be. The rest lack a value or fail, and stay unknown.
    pub(super) fn evaluate_all(&mut self, module: &mut Module) {
        for expr in (0..self.overrides.graph.insts().len()).map(OverrideExpr::new) {
            let inputs = self.inputs(module, expr);
            if !inputs.is_empty() {
                _ = self.step(module, expr, &inputs);
            }
        }
    }

    /// Evaluates one node if its inputs are known, and says whether they were.
    fn step(&mut self, module: &mut Module, expr: OverrideExpr, inputs: &[Value]) -> Result<bool> {
        let resolved: Option<SmallVec<[Value; 4]>> =
            inputs.iter().map(|&input| self.resolved(input)).collect();
        let Some(resolved) = resolved else { return Ok(false) };
        let known: Option<SmallVec<[Const; 4]>> = resolved.iter().map(|v| v.as_const()).collect();
        let node = self.overrides[expr];
        let value = match (node.op, known) {
            (Op::Override(_) | Op::Binary(LogicalAnd | LogicalOr, ..), _) if inputs.len() == 1 => {
                resolved[0]
            }
            (op, Some(known)) => {
                let operation = Operation::of(op).expect("an override expression is pure");
                eval::evaluate(module, operation, node.ty, &known, node.span)?.into()
            }
            (_, None) => keep_node(module, node, &resolved)?,
        };
        self.values.insert(expr, value);
        Ok(true)
    }

    /// What must be known next to evaluate `expr`. An override, `&&` or `||` has the value of its
    /// one input, once that is known. With a left side that is kept, the right is needed too.
    fn inputs(&self, module: &mut Module, expr: OverrideExpr) -> SmallVec<[Value; 4]> {
        match self.overrides[expr].op {
            Op::Override(id) => {
                let supplied =
                    self.supplied.get(&id).map(|&number| module.constants.number(number).into());
                supplied.or(self.overrides[id].initializer).into_iter().collect()
            }
            Op::Binary(op @ (LogicalAnd | LogicalOr), left, right) => {
                if self.resolved(left).is_some_and(|left| left.as_const().is_none()) {
                    return smallvec![left, right];
                }
                let known = self.known(left).map(|left| module.constants.lane(left, 0));
                smallvec![if known == Some(Number::Bool(op == LogicalAnd)) { right } else { left }]
            }
            op => self.overrides.graph.operands(op).collect(),
        }
    }

    pub(super) fn known(&self, value: Value) -> Option<Const> {
        self.resolved(value)?.as_const()
    }

    fn resolved(&self, value: Value) -> Option<Value> {
        value.as_override().map_or(Some(value), |expr| self.values.get(&expr).copied())
    }
}

/// Adds `node` to the module's new graph, with other operands.
fn keep_node(module: &mut Module, mut node: Inst, operands: &[Value]) -> Result<Value> {
    let overrides = Arc::make_mut(&mut module.overrides);
    match node.op.operands() {
        Operands::None => {}
        Operands::One(a) => *a = operands[0],
        Operands::Two(a, b) => (*a, *b) = (operands[0], operands[1]),
        Operands::List(list) => *list = overrides.graph.list(operands.iter().copied()),
    }
    let kept = overrides.push(node);
    super::check_operands(module, &module.overrides.graph, node)?;
    Ok(kept.into())
}

#[cold]
fn missing(module: &Module, declaration: &Override) -> Diagnostic {
    let message = format!("the override `{}` needs a value", &module.names[declaration.name]);
    Diagnostic::error(Code::MissingOverride, declaration.span, message)
        .label(declaration.span, "it has no default, and the shader uses it")
}
