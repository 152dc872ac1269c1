//! Functions and calls. Only what an entry point reaches is read, callees first.

use super::handles::Handles;
use crate::binary::{Instruction, SHARED_INPUTS, WHOLE};
use crate::flow;
use crate::meanings::{Meaning, Place};
use crate::reader::Reader;
use crate::refusal::Result;
use hashbrown::HashSet;
use smallvec::SmallVec;
use spirv::{Op as Spv, Word};
use std::sync::Arc;
use tinct_ir::{Body, Function, FunctionId, Header, Io, Op, Type, Value};
use tinct_syntax::limits;

/// A function that has been read.
#[derive(Clone, Copy)]
pub(crate) struct Callee {
    id: FunctionId,
    /// A bit for each of the [`SHARED_INPUTS`] that it takes, after its own parameters.
    shared_inputs: u8,
}

impl Callee {
    pub(super) fn shared_inputs(self) -> impl Iterator<Item = usize> {
        inputs_in(self.shared_inputs)
    }
}

fn inputs_in(set: u8) -> impl Iterator<Item = usize> {
    (0..SHARED_INPUTS.len()).filter(move |input| set >> input & 1 != 0)
}

impl Reader<'_> {
    /// Reads the function of an entry point, and all that it calls.
    pub(super) fn reach(&mut self, id: Word, entry_name: &str) -> Result<Callee> {
        let index = self.index;
        let root = index.routine(id)?;
        let frame =
            |routine: usize| (routine, index.calls[index.routines[routine].calls.clone()].iter());
        let (mut stack, mut seen) = (vec![frame(root)], HashSet::new());
        loop {
            if let Some(callee) = self.callees[root] {
                return Ok(callee);
            }
            let (routine, calls) = stack.last_mut().expect("the root is still to be read");
            if let Some(call) = calls.next() {
                self.span = call.span();
                let callee = index.routine(call.get(2))?;
                if self.callees[callee].is_none() {
                    ensure!(callee != root && seen.insert(callee), Unsupported, "recursion");
                    stack.push(frame(callee));
                }
            } else {
                let name = (*routine == root).then(|| [entry_name, "_body"].concat());
                self.callees[*routine] = Some(self.function(*routine, name)?);
                stack.pop();
            }
        }
    }

    fn function(&mut self, routine: usize, name: Option<String>) -> Result<Callee> {
        let index = self.index;
        let routine = &index.routines[routine];
        let inst = index.words.instruction(routine.at)?;
        let [result, id] = inst.take()?;
        let blocks = &index.blocks[routine.blocks.clone()];
        self.begin(inst, blocks.last().map_or(0, |last| (last.terminator - inst.at) as usize / 4));
        ensure!(!blocks.is_empty(), Unsupported, "a function with no body");
        let name = name.or_else(|| self.debug_name(id, WHOLE));
        let name = self.module.names.add(name.as_deref().unwrap_or("function"));
        let is_void = index.definition(result)?.op == Spv::TypeVoid;
        let result = if is_void { Type::VOID } else { self.value_type(result)? };

        let mut shared_inputs = routine.shared_inputs;
        for call in &index.calls[routine.calls.clone()] {
            shared_inputs |= self.callee(call.get(2))?.shared_inputs;
        }
        for param in index.parameters(inst) {
            self.span = param.span();
            self.parameter(param)?;
        }
        inputs_in(shared_inputs).for_each(|input| self.shared_parameter(input, Io::None));
        self.end_parameters()?;
        flow::translate(self, routine, result)?;
        Ok(Callee { id: self.finish(Header::new(name, inst.span(), result)), shared_inputs })
    }

    /// Starts the function that `inst` declares, with room for so many instructions.
    pub(super) fn begin(&mut self, inst: Instruction, capacity: usize) {
        self.meanings.begin_function();
        (self.span, self.nesting) = (inst.span(), 0);
        (self.body, self.shared_inputs) = (Body::with_capacity(capacity + 16), Default::default());
    }

    pub(super) fn end_parameters(&mut self) -> Result {
        let (count, limit) = (self.body.insts().len(), limits::PARAMETERS);
        ensure!(count <= limit, LimitExceeded, "a function may have at most {limit} parameters");
        self.statement(Op::Begin);
        Ok(())
    }

    pub(super) fn finish(&mut self, header: Header) -> FunctionId {
        self.meanings.end_function();
        self.module.functions.push(Arc::new(Function::new(header, std::mem::take(&mut self.body))))
    }

    fn parameter(&mut self, inst: Instruction) -> Result {
        let [ty, id] = inst.take()?;
        let pointer = self.index.pointer(ty).ok();
        let ty = match (self.handles(id, pointer.map_or(ty, |(_, pointee)| pointee))?, pointer) {
            (Some(Handles::Split { texture, sampler }), _) => {
                let [texture, sampler] =
                    [texture, sampler].map(|ty| self.push(Op::Param(Io::None), ty));
                self.keep_name(texture, id);
                let name = self.debug_name(id, WHOLE);
                self.name(sampler, &format!("{}_sampler", name.as_deref().unwrap_or("texture")));
                return self.bind(id, Meaning::SampledImage { texture, sampler });
            }
            (Some(Handles::One(ty)), _) => ty,
            (None, Some((class, pointee))) => self.pointer_type(id, class, pointee)?,
            (None, None) => self.value_type(ty)?,
        };
        let param = self.push(Op::Param(Io::None), ty);
        self.keep_name(param, id);
        self.bind(id, param)
    }

    pub(super) fn shared_parameter(&mut self, input: usize, io: Io) {
        let (_, builtin) = SHARED_INPUTS[input];
        let param = self.push(Op::Param(io), tinct_check::builtin_value_type(builtin));
        self.name(param, builtin.name());
        self.shared_inputs[input] = Some(param);
    }

    pub(crate) fn callee(&self, id: Word) -> Result<Callee> {
        Ok(self.callees[self.index.routine(id)?].expect("callees are read first"))
    }

    pub(crate) fn call(&mut self, callee: Callee, arguments: &[Word]) -> Result<Value> {
        let mut args = SmallVec::<[Value; 8]>::new();
        for &argument in arguments {
            match self.meaning(argument)? {
                Meaning::SampledImage { texture, sampler } => args.extend([texture, sampler]),
                Meaning::Place(Place::Whole(value)) if self.lane_of(value).is_none() => {
                    args.push(value)
                }
                _ => fail!(
                    Unsupported,
                    "an argument that points into a vector or a row-major matrix"
                ),
            }
        }
        args.extend(callee.shared_inputs().filter_map(|input| self.shared_inputs[input]));
        let op = Op::Call { callee: callee.id, args: self.body.list(args) };
        Ok(self.push(op, self.module.functions[callee.id].header.result))
    }
}
