//! Gives each value an address, and each instruction its steps.

use super::control::Construct;
use super::image::{Image, size_of};
use super::{Code, Frame, Slot, Step};
use crate::Result;
use crate::budget::Budget;
use hashbrown::HashMap;
use tinct_ir::eval::Operation;
use tinct_ir::{
    Body, Builtin, Diagnostic, Family, Function, FunctionId, Id, Inst, List, Module, Op, OpSet,
    Span, Type, Value, ValueKind,
};

pub(super) struct Lowering<'a> {
    pub module: &'a Module,
    pub body: &'a Body,
    pub steps: Vec<Step>,
    /// The constructs that are open, innermost last.
    pub open: Vec<Construct>,
    /// Whether the invocations of a subgroup have to keep in step.
    pub converges: bool,
    /// Where the function's result goes.
    pub result: Slot,
    image: &'a Image,
    frames: HashMap<FunctionId, Frame>,
    budget: &'a mut Budget,
    spans: Vec<Span>,
    span: Span,
    /// By instruction: the address of its value, and if that is a pointer to a known place in the
    /// invocation's own memory, that place.
    addresses: Vec<(u32, Option<u32>)>,
    /// The end of the current frame, and of the highest so far.
    top: u32,
    peak: u32,
}

impl Code {
    pub(crate) fn lower(module: &Module, root: FunctionId, budget: &mut Budget) -> Result<Code> {
        const SUBGROUP: OpSet = OpSet::family(Family::Subgroup);
        let image = Image::new(module, budget)?;
        let base = image.bytes.len() as u32;
        let mut lowering = Lowering {
            module,
            body: &module.functions[root].body,
            steps: Vec::new(),
            open: Vec::new(),
            converges: module.contents.ops.intersects(SUBGROUP),
            result: Slot { at: 0, ty: Type::VOID },
            image: &image,
            frames: HashMap::new(),
            budget,
            spans: Vec::new(),
            span: Span::NONE,
            addresses: Vec::new(),
            top: base,
            peak: base,
        };
        for (id, function) in module.live_functions() {
            let frame = lowering.function(function)?;
            lowering.frames.insert(id, frame);
        }
        let Lowering { steps, spans, mut frames, peak: memory_size, .. } = lowering;
        let root = frames.remove(&root).expect("the root is in use");
        let Image { bytes: image, private_size, shared, .. } = image;
        Ok(Code { steps, spans, root, image, private_size, memory_size, shared })
    }
}

impl<'a> Lowering<'a> {
    fn function(&mut self, function: &'a Function) -> Result<Frame> {
        let callees = function.body.summary().callees.iter();
        let below = callees.map(|callee| self.frames[&callee].end).max();
        self.top = below.unwrap_or(self.image.bytes.len() as u32);
        (self.body, self.span) = (&function.body, function.header.span);
        self.result = self.allocate(function.header.result)?;
        self.addresses.clear();
        let start = self.here();
        for inst in function.body.insts() {
            self.span = inst.span;
            let address = self.instruction(inst)?;
            self.addresses.push(address);
        }
        let params = function.params().map(|(id, _)| self.slot(id.into())).collect();
        Ok(Frame { start, params, result: self.result, end: self.top })
    }

    fn instruction(&mut self, inst: &Inst) -> Result<(u32, Option<u32>)> {
        let types = &self.module.types;
        let at = match inst.op {
            Op::Var(initial) => {
                let variable = self.allocate(inst.ty.pointee())?;
                self.copy(variable.at, self.slot(initial));
                return self.point_to(variable.at, inst.ty);
            }
            Op::Let(value) => return Ok((self.slot(value).at, self.target(value))),
            Op::Component { base, index } => {
                let whole = self.slot(base);
                let offset = types.offset(whole.ty.pointee(), index);
                match self.target(base) {
                    Some(target) => return self.point_to(target + offset, inst.ty),
                    None if !inst.ty.is_pointer() => whole.at + offset,
                    None => {
                        let to = self.allocate(inst.ty)?.at;
                        self.push(Step::Member { to, pointer: whole.at, offset });
                        to
                    }
                }
            }
            _ => {
                let to = self.allocate(inst.ty)?;
                self.compute(inst.op, to)?;
                to.at
            }
        };
        Ok((at, None))
    }

    fn compute(&mut self, op: Op, to: Slot) -> Result {
        match op {
            Op::Load(pointer) => match self.target(pointer) {
                Some(at) => self.copy(to.at, Slot { at, ty: to.ty }),
                None => self.push(Step::Load { to, pointer: self.slot(pointer).at }),
            },
            Op::Store { pointer, value } => match (self.target(pointer), self.slot(value)) {
                (Some(target), from) => self.copy(target, from),
                (None, from) => self.push(Step::Store { pointer: self.slot(pointer).at, from }),
            },
            Op::Index { base, index } => self.index(to, self.slot(base), self.slot(index)),
            Op::Swizzle { vector, lanes } => {
                let (vector, ty) = (self.slot(vector), to.ty.with_lanes(1));
                let size = size_of(self.module, ty);
                for (index, lane) in (0..to.ty.lanes()).zip(lanes) {
                    let at = vector.at + u32::from(lane) * size;
                    self.copy(to.at + index * size, Slot { at, ty });
                }
            }
            Op::Construct(parts) => self.construct(to, &self.slots(parts)),
            Op::Convert(buffer) if to.ty.is_pointer() => {
                let size = self.module.types.facts(to.ty.pointee()).size;
                let size = if size == 0 { u32::MAX } else { size };
                self.push(Step::Narrow { to: to.at, pointer: self.slot(buffer).at, size });
            }
            Op::Binary(op, left, right) if to.ty.is_scalar() => {
                let (left, right) = (self.slot(left), self.slot(right));
                self.push(Step::Binary { op, to: to.at, left, right });
            }
            Op::Builtin { builtin, args, .. } if builtin.family() != Family::Const => {
                self.builtin(builtin, to, self.slots(args))?;
            }
            Op::Call { callee, args } => {
                let Frame { start, params, result, .. } = self.frames[&callee].clone();
                params.iter().zip(self.slots(args)).for_each(|(to, arg)| self.copy(to.at, arg));
                self.push(Step::Call(start));
                self.copy(to.at, result);
            }
            _ => match Operation::of(op) {
                Some(operation) => {
                    let args = self.body.operands(op).map(|arg| self.slot(arg)).collect();
                    self.push(Step::Compute { operation, to, args });
                }
                None => self.control(op, to),
            },
        }
        Ok(())
    }

    fn index(&mut self, to: Slot, base: Slot, index: Slot) {
        let types = &self.module.types;
        let (element, count) = types.elements(base.ty.pointee()).expect("an indexable type");
        let (stride, count) = (types.facts(element).stride(), count.fixed());
        self.push(match to.ty.is_pointer() {
            true => Step::Element { to: to.at, pointer: base, index, stride, count },
            false => Step::Pick { to: to.at, base, index },
        });
    }

    fn construct(&mut self, to: Slot, parts: &[Slot]) {
        let is_splat = to.ty.is_vector() && parts.len() == 1 && parts[0].ty.is_scalar();
        let count = if is_splat { to.ty.lanes() as usize } else { parts.len() };
        let mut index = 0;
        for &part in parts.iter().cycle().take(count) {
            self.copy(to.at + self.module.types.offset(to.ty, index), part);
            index += if to.ty.is_vector() { part.ty.lanes() } else { 1 };
        }
    }

    fn builtin(&mut self, builtin: Builtin, to: Slot, args: Box<[Slot]>) -> Result {
        let samples = |arg: &Slot| matches!(arg.ty, Type::SAMPLER | Type::SAMPLER_COMPARISON);
        match builtin.family() {
            Family::Derivative => return Err(self.cannot_run(builtin, "takes derivatives")),
            _ if args.iter().any(samples) => return Err(self.cannot_run(builtin, "uses a sampler")),
            _ if builtin == Builtin::WorkgroupUniformLoad => {
                self.push(Step::Barrier(Builtin::WorkgroupBarrier));
                self.push(Step::Load { to, pointer: args[0].at });
                self.push(Step::Barrier(Builtin::WorkgroupBarrier));
            }
            Family::Barrier => self.push(Step::Barrier(builtin)),
            Family::Subgroup => self.push(Step::Collective { builtin, to, args }),
            _ => self.push(Step::Access { builtin, to, args }),
        }
        Ok(())
    }

    #[cold]
    fn cannot_run(&self, builtin: Builtin, reason: &str) -> Diagnostic {
        let message = format!("`{builtin}` cannot be run on the CPU, as it {reason}");
        Diagnostic::error(tinct_ir::Code::Unsupported, self.span, message)
            .note("to test the code around it, move that into a function, and call the function")
    }

    fn point_to(&mut self, target: u32, ty: Type) -> Result<(u32, Option<u32>)> {
        let to = self.allocate(ty)?.at;
        self.push(Step::Point { to, target });
        Ok((to, Some(target)))
    }

    fn allocate(&mut self, ty: Type) -> Result<Slot> {
        let (at, size) = (self.top, size_of(self.module, ty));
        let growth = (u64::from(at) + u64::from(size)).saturating_sub(self.peak.into());
        self.budget.spend(growth, "the values of a function", self.span)?;
        self.top += size;
        self.peak = self.peak.max(self.top);
        Ok(Slot { at, ty })
    }

    pub(super) fn slot(&self, value: Value) -> Slot {
        let at = match value.as_inst() {
            Some(inst) => self.addresses[inst.index()].0,
            None => self.image.addresses[&value],
        };
        Slot { at, ty: self.module.type_of(self.body, value) }
    }

    fn slots(&self, list: List) -> Box<[Slot]> {
        self.body[list].iter().map(|&value| self.slot(value)).collect()
    }

    /// The place in the invocation's own memory that a pointer is known to lead to.
    fn target(&self, pointer: Value) -> Option<u32> {
        match pointer.kind() {
            ValueKind::Inst(inst) => self.addresses[inst.index()].1,
            ValueKind::Global(global) => self.image.privates.get(&global).copied(),
            _ => None,
        }
    }

    pub(super) fn copy(&mut self, to: u32, from: Slot) {
        if from.ty != Type::VOID {
            self.push(Step::Copy { to, from: from.at, size: size_of(self.module, from.ty) });
        }
    }

    pub(super) fn push(&mut self, step: Step) {
        self.steps.push(step);
        self.spans.push(self.span);
    }

    /// The index of the next step.
    pub(super) fn here(&self) -> u32 {
        self.steps.len() as u32
    }
}
