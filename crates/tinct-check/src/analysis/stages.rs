//! What only some stages may use.

use super::call_graph::{Reach, first_use};
use super::{MAX_REPORTS, function_name, label_chain};
use tinct_ir::{
    Access, AddressSpace, Code, Diagnostic, Family, Function, FunctionId, Module, Op, OpSet,
    Opcode, Span, Stage, TextureClass, Type,
};

/// Which stages may use something.
#[derive(Clone, Copy)]
enum Allowed {
    Only(Stage),
    AllBut(Stage),
}

impl Allowed {
    /// One of `stages`, which has a bit for each, that is not allowed.
    fn broken_by(self, stages: u64) -> Option<Stage> {
        let refused = match self {
            Allowed::Only(stage) => stages & !(1 << stage as u32),
            Allowed::AllBut(stage) => stages & 1 << stage as u32,
        };
        Stage::ALL.get(refused.trailing_zeros() as usize).copied()
    }
}

/// Atomics and `textureStore` need no row: a vertex shader cannot name the memory that they take.
const RESTRICTED: [(OpSet, Allowed); 3] = [
    (OpSet::DERIVATIVES.union(OpSet::of(&[Opcode::DISCARD])), Allowed::Only(Stage::Fragment)),
    (OpSet::family(Family::Barrier), Allowed::Only(Stage::Compute)),
    (OpSet::family(Family::Subgroup), Allowed::AllBut(Stage::Vertex)),
];

/// The kind of a variable that not every stage may use, and which may.
fn restriction(module: &Module, ty: Type) -> Option<(&'static str, Allowed)> {
    let writable =
        |kind, access| (access != Access::Read).then_some((kind, Allowed::AllBut(Stage::Vertex)));
    match ty.space() {
        Some(AddressSpace::Workgroup) => {
            Some(("workgroup variable", Allowed::Only(Stage::Compute)))
        }
        Some(AddressSpace::Storage) => writable("writable storage buffer", ty.access()),
        Some(_) => None,
        None => match module.types.texture(ty)?.class {
            TextureClass::Storage(_, access) => writable("writable storage texture", access),
            _ => None,
        },
    }
}

pub(super) fn check(module: &Module, diagnostics: &mut Vec<Diagnostic>) {
    if could_fail(module) {
        follow_calls(module, diagnostics);
    }
}

/// Whether a rule would be broken if every entry point called every other function.
fn could_fail(module: &Module) -> bool {
    let all = module.entry_points().fold(0, |all, (.., entry)| all | 1 << entry.stage as u32);
    let is_suspect = |function: &Function| {
        let stages = function.header.entry.map_or(all, |entry| 1 << entry.stage as u32);
        let used = function.body.summary().ops;
        RESTRICTED
            .iter()
            .any(|&(ops, allowed)| used.intersects(ops) && allowed.broken_by(stages).is_some())
    };
    let is_restricted =
        |ty| restriction(module, ty).is_some_and(|(_, allowed)| allowed.broken_by(all).is_some());
    module.live_functions().any(|(_, function)| is_suspect(function))
        || module.live_globals().any(|(_, global)| is_restricted(global.ty))
}

#[inline(never)]
fn follow_calls(module: &Module, diagnostics: &mut Vec<Diagnostic>) {
    let entry_points = module.entry_points().map(|(id, _, entry)| (id, entry.stage as usize));
    let mut reach = Reach::new(module);
    reach.search(module, entry_points);
    let mut faults = Vec::new();
    for (function, stages) in reach.iter() {
        let summary = module.functions[function].body.summary();
        for (ops, allowed) in RESTRICTED {
            if let Some(stage) = allowed.broken_by(stages).filter(|_| summary.ops.intersects(ops)) {
                let (span, what) = first_instruction(module, function, ops);
                faults.push(Fault { function, span, what, stage, allowed });
            }
        }
        for global in summary.globals.iter() {
            if let Some((kind, allowed)) = restriction(module, module.globals[global].ty)
                && let Some(stage) = allowed.broken_by(stages)
                && faults.len() < MAX_REPORTS
            {
                let what = format!("the {kind} `{}`", &module.names[module.globals[global].name]);
                let span = first_use(module, function, global);
                faults.push(Fault { function, span, what, stage, allowed });
            }
        }
    }
    diagnostics.extend(faults.iter().take(MAX_REPORTS).map(|fault| fault.explain(module, &reach)));
}

#[cold]
fn first_instruction(module: &Module, function: FunctionId, ops: OpSet) -> (Span, String) {
    let mut insts = module.functions[function].body.insts().iter();
    let inst = insts.find(|inst| ops.contains(Opcode::of(inst))).expect("the summary lists it");
    match inst.op {
        Op::Builtin { builtin, .. } => (inst.span, format!("`{builtin}`")),
        _ => (inst.span, "`discard`".to_owned()),
    }
}

struct Fault {
    function: FunctionId,
    span: Span,
    what: String,
    stage: Stage,
    allowed: Allowed,
}

impl Fault {
    #[cold]
    fn explain(&self, module: &Module, reach: &Reach) -> Diagnostic {
        let Fault { what, stage, .. } = self;
        let (entry, mut steps) = reach.path(module, *stage as usize, self.function);
        let declared = format!("`{}` is a {stage} shader", function_name(module, entry));
        steps.insert(0, (module.functions[entry].header.span, declared));
        let message = format!("{what} cannot be used in a {stage} shader");
        let diagnostic =
            label_chain(Diagnostic::error(Code::WrongStage, self.span, message), steps);
        match self.allowed {
            Allowed::Only(only) => diagnostic.note(format!("only {only} shaders may use it")),
            Allowed::AllBut(_) => diagnostic.note("only fragment and compute shaders may use it"),
        }
    }
}
