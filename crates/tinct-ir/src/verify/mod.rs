//! Checks that a module keeps the IR's rules. For WGSL it catches faults in the compiler: debug
//! builds run it after the checker and after each walk of the transforms, and release builds never.
//! What the SPIR-V reader makes is checked in every build.

mod blocks;
mod code;
mod declarations;
mod promises;
mod scope;
#[cfg(test)]
mod tests;
mod typing;

use crate::eval::Operation;
use crate::{Body, Id, Inst, InstId, Module, Op, Properties, Span, Type, Value, ValueKind};

type Verdict = Result<(), String>;

/// Fails with a formatted reason unless a condition holds.
macro_rules! ensure {
    ($condition:expr, $($reason:tt)+) => {
        if !$condition {
            std::hint::cold_path();
            return Err(format!($($reason)+));
        }
    };
}
use ensure;

/// A rule that is broken.
#[derive(Debug)]
pub struct Flaw {
    pub reason: String,
    pub span: Span,
    /// The declaration and the instruction, in the IR's own terms.
    within: String,
    at: String,
}

impl From<String> for Flaw {
    fn from(reason: String) -> Flaw {
        Flaw { reason, span: Span::NONE, within: String::new(), at: String::new() }
    }
}

impl Flaw {
    #[cold]
    fn within(self, name: &str, span: Span) -> Flaw {
        let span = if self.span == Span::NONE { span } else { self.span };
        Flaw { span, within: format!("in `{name}`: "), ..self }
    }
}

/// As [`find_flaw`], in words for whoever works on the compiler, and with a check of the contents and
/// the summaries, which no input can make wrong.
pub fn verify(module: &Module) -> Result<(), String> {
    declarations::contents(module)?;
    find_flaw(module).map_err(|Flaw { reason, within, at, .. }| within + &reason + &at)?;
    module.live_functions().try_for_each(|(_, live)| {
        let name = &module.names[live.header.name];
        declarations::summary(&live.body).map_err(|reason| format!("in `{name}`: {reason}"))
    })
}

/// The first rule that the live part of `module` breaks, if any. It takes linear time.
pub fn find_flaw(module: &Module) -> Result<(), Flaw> {
    // The graph is the whole module's, and one entry point must not pay for all of it.
    if !module.properties.intersects(Properties::NO_OVERRIDES | Properties::SINGLE_ENTRY_POINT) {
        override_graph(module)?;
    }
    for (_, global) in module.live_globals() {
        declarations::global(module, global)
            .map_err(|why| Flaw::from(why).within(&module.names[global.name], global.span))?;
    }
    let mut walk = code::Walk::new(module);
    for (_, live) in module.live_functions() {
        walk.function(live)
            .map_err(|flaw| flaw.within(&module.names[live.header.name], live.header.span))?;
    }
    Ok(promises::module(module)?)
}

/// Whether an operation gives a `ty` from `operands`, which are of `types`. If so, it is safe to
/// [evaluate](crate::eval).
pub fn verify_operation(
    module: &Module,
    operation: Operation,
    ty: Type,
    operands: &[Value],
    types: &[Type],
) -> Result<(), Flaw> {
    Ok(typing::Typed::new(module, ty, operands, types).operation(operation)?)
}

fn override_graph(module: &Module) -> Result<(), Flaw> {
    let graph = &module.overrides.graph;
    for (id, node) in graph.iter() {
        let is_earlier = |operand: Value| match operand.kind() {
            ValueKind::Override(expr) => expr.index() < id.index(),
            kind => matches!(kind, ValueKind::Const(_)),
        };
        let check = || {
            let initializer = match node.op {
                Op::Override(declared) => module.overrides[declared].initializer,
                _ => None,
            };
            for operand in graph.operands(node.op).chain(initializer) {
                ensure!(is_earlier(operand), "{operand:?} is no constant or earlier node");
                declarations::operand(module, operand)?;
            }
            declarations::usable(module, node.ty)?;
            typing::override_node(module, node)
        };
        check().map_err(|why| Flaw {
            within: "in the overrides: ".to_owned(),
            ..locate(module, graph, id, node, why)
        })?;
    }
    Ok(())
}

#[cold]
fn locate(module: &Module, body: &Body, id: InstId, inst: &Inst, reason: String) -> Flaw {
    let operands: Vec<_> = body.operands(inst.op).collect();
    let (index, op, ty) = (id.index(), inst.op, module.spell(inst.ty));
    let at =
        format!("\n  at instruction {index}: {op:?}, of type `{ty}`, with operands {operands:?}");
    Flaw { span: inst.span, at, ..reason.into() }
}
