//! Makes each function name the variables that it reaches through pointers, textures and samplers.
//!
//! The targets can pass little more than a pointer to a whole local variable. So a function is
//! copied for each way that it is called: for each variable, and path into it. The copy walks the
//! path itself, and takes the path's run-time indices as parameters.

use crate::engine::{Contract, Copier, Plan, Planner, Result, Transform, Walk};
use hashbrown::HashMap;
use smallvec::SmallVec;
use std::collections::VecDeque;
use std::sync::Arc;
use tinct_ir::{
    AddressSpace, Body, Builtin, Code, Diagnostic, Function, FunctionId, GlobalId, Inst, InstId,
    Io, Module, Op, Opcode, Properties, Scalar, Traits, Type, Value,
};

pub(super) const CONTRACT: Contract = Contract::new("direct-access", Properties::DIRECT_ACCESS)
    .requires(Properties::SINGLE_ENTRY_POINT);

/// Calls that fork at every level need exponentially many copies. This bounds their instructions.
const MAX_COPIED: usize = 1 << 21;
/// What a copy takes in memory besides its instructions, counted in instructions.
const COPY_OVERHEAD: usize = 48;

pub struct DirectAccess;

impl Transform for DirectAccess {
    fn contract(&self) -> Contract {
        CONTRACT
    }

    fn plan(&self, planner: &mut Planner<'_>) -> Result<Plan> {
        // A rule that makes a helper which takes a reference ends its walk, so none is waiting.
        let module = &*planner.after_passes()?;
        let is_needed = module.live_functions().any(|(_, function)| {
            has_indirect_call(module, &function.body) || has_handle_let(module, &function.body)
        });
        Ok(if is_needed { Plan::pass(specialize_all) } else { Plan::Nothing })
    }
}

fn is_reference(module: &Module, ty: Type) -> bool {
    ty.is_pointer() || module.types.traits(ty).contains(Traits::HANDLE)
}

fn has_handle_let(module: &Module, body: &Body) -> bool {
    let is_handle = |ty| module.types.traits(ty).contains(Traits::HANDLE);
    body.summary().ops.contains(Opcode::OPAQUE_LET)
        && body.summary().globals.iter().any(|id| is_handle(module.globals[id].ty))
        && body.insts().iter().any(|inst| matches!(inst.op, Op::Let(_)) && is_handle(inst.ty))
}

fn has_indirect_call(module: &Module, body: &Body) -> bool {
    let takes_reference = |callee: FunctionId| {
        module.functions[callee].params().any(|(_, param)| is_reference(module, param.ty))
    };
    let is_direct = |&arg: &Value| match body.definition(arg) {
        Some(Inst { op: Op::Var(_) | Op::Param(_), ty, .. })
            if ty.space() == Some(AddressSpace::Function) =>
        {
            true
        }
        _ => !is_reference(module, module.type_of(body, arg)),
    };
    body.summary().callees.iter().any(takes_reference)
        && body.insts().iter().any(
            |inst| matches!(inst.op, Op::Call { args, .. } if !body[args].iter().all(is_direct)),
        )
}

/// Where an argument points, less the values that are known only at run time.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Path {
    root: Root,
    /// Each with the type that it gives.
    steps: SmallVec<[(Step, Type); 2]>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Root {
    Global(GlobalId),
    /// A function's own variable, which is still passed by a pointer of this type.
    Local(Type),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Step {
    Component(u32),
    Index,
    Convert,
    View(Builtin),
}

impl Step {
    /// How many run-time values it takes. Each is passed as a `u32`.
    fn arity(self) -> usize {
        match self {
            Step::Component(_) | Step::Convert => 0,
            Step::View(Builtin::BufferArrayView) => 2,
            Step::Index | Step::View(_) => 1,
        }
    }
}

/// A function, and a path for each of its pointer, texture and sampler parameters.
type Variant = (FunctionId, Vec<Path>);

#[derive(Default)]
struct Specializer {
    sources: HashMap<FunctionId, Arc<Function>>,
    variants: HashMap<Variant, FunctionId>,
    unwritten: VecDeque<(Variant, FunctionId)>,
    copied: usize,
}

fn specialize_all(walk: &mut Walk<'_>) -> Result {
    let mut specializer = Specializer::default();
    let entry = walk.module.contents.roots[0];
    specializer.request(walk.module, (entry, Vec::new()))?;
    while let Some(((source, paths), id)) = specializer.unwritten.pop_front() {
        let source = Arc::clone(&specializer.sources[&source]);
        walk.rewrite_from(&source, id, |copier| specializer.write(copier, &paths))?;
    }
    Ok(())
}

impl Specializer {
    /// The function that will be this variant. The first takes the place of its source.
    fn request(&mut self, module: &mut Module, variant: Variant) -> Result<FunctionId> {
        if let Some(&known) = self.variants.get(&variant) {
            return Ok(known);
        }
        let id = match self.sources.get(&variant.0) {
            None => {
                self.sources.insert(variant.0, Arc::clone(&module.functions[variant.0]));
                variant.0
            }
            Some(source) => {
                let steps: usize = variant.1.iter().map(|path| 1 + 3 * path.steps.len()).sum();
                self.copied += source.body.insts().len() + 4 * steps + COPY_OVERHEAD;
                if self.copied > MAX_COPIED {
                    return Err(too_many_copies(module, source));
                }
                module.functions.push(Arc::clone(source))
            }
        };
        self.variants.insert(variant.clone(), id);
        self.unwritten.push_back((variant, id));
        Ok(id)
    }

    fn write(&mut self, c: &mut Copier<'_>, paths: &[Path]) -> Result {
        let mut paths = paths.iter();
        let mut references = SmallVec::<[(InstId, &Path, SmallVec<[Value; 4]>); 4]>::new();
        for (id, inst) in c.source.iter() {
            c.span = inst.span;
            match inst.op {
                Op::Param(_) if is_reference(c.module, inst.ty) => {
                    let path = paths.next().expect("a path for each reference");
                    references.push((id, path, declare_params(c, path)));
                }
                Op::Begin => {
                    c.copy(id);
                    for (param, path, values) in references.drain(..) {
                        let reference = follow(c, path, &values);
                        c.set(param, reference);
                    }
                }
                // So that no path is longer than its type is deep.
                Op::Let(reference) if is_reference(c.module, inst.ty) => {
                    c.set(id, c.map(reference))
                }
                Op::Call { callee, args } => {
                    let (mut paths, mut passed) = (Vec::new(), SmallVec::new());
                    for &arg in &c.source[args] {
                        paths.extend(trace(c, c.map(arg), &mut passed));
                    }
                    let (callee, args) = (self.request(c.module, (callee, paths))?, c.list(passed));
                    c.replace(id, Inst { op: Op::Call { callee, args }, ..*inst });
                }
                _ => c.copy(id),
            }
        }
        Ok(())
    }
}

/// Adds what must be passed for `arg` to `passed`, and gives its path if it is a reference.
fn trace(c: &mut Copier<'_>, arg: Value, passed: &mut SmallVec<[Value; 8]>) -> Option<Path> {
    if !is_reference(c.module, c.ty(arg)) {
        passed.push(arg);
        return None;
    }
    let (mut at, mut steps, first) = (arg, SmallVec::new(), passed.len());
    while let Some(&Inst { op, ty, .. }) = c.body().definition(at) {
        let step = match op {
            Op::Component { index, .. } => Step::Component(index),
            Op::Index { .. } => Step::Index,
            Op::Convert(_) => Step::Convert,
            Op::Builtin { builtin, .. } => Step::View(builtin),
            _ => break,
        };
        let operands: SmallVec<[Value; 3]> = c.body().operands(op).collect();
        passed.extend(operands[1..].iter().rev().map(|&value| c.convert(value, Scalar::U32)));
        steps.push((step, ty));
        at = operands[0];
    }
    let root = at.as_global().map_or_else(|| Root::Local(c.ty(at)), Root::Global);
    passed.extend(matches!(root, Root::Local(_)).then_some(at));
    passed[first..].reverse();
    steps.reverse();
    Some(Path { root, steps })
}

/// The root of a path, and then its run-time values.
fn declare_params(c: &mut Copier<'_>, path: &Path) -> SmallVec<[Value; 4]> {
    let root = match path.root {
        Root::Global(global) => global.into(),
        Root::Local(ty) => c.push(Op::Param(Io::None), ty),
    };
    let count = path.steps.iter().map(|(step, _)| step.arity()).sum();
    let declare = || {
        let param = c.push(Op::Param(Io::None), Type::U32);
        c.name(param, "index");
        param
    };
    let values = std::iter::repeat_with(declare).take(count);
    [root].into_iter().chain(values).collect()
}

fn follow(c: &mut Copier<'_>, path: &Path, values: &[Value]) -> Value {
    let mut rest = values[1..].iter().copied();
    path.steps.iter().fold(values[0], |base, &(step, ty)| {
        let op = match step {
            Step::Component(index) => Op::Component { base, index },
            Step::Index => Op::Index { base, index: rest.next().expect("it was declared") },
            Step::Convert => Op::Convert(base),
            Step::View(builtin) => Op::builtin(
                builtin,
                c.list([base].into_iter().chain(rest.by_ref().take(step.arity()))),
            ),
        };
        c.push(op, ty)
    })
}

#[cold]
fn too_many_copies(module: &Module, function: &Function) -> Diagnostic {
    let name = &module.names[function.header.name];
    let message = format!("`{name}` is called with too many different pointers");
    Diagnostic::error(Code::LimitExceeded, function.header.span, message)
        .note("the target needs a copy of a function for each variable and path that it is passed")
}
