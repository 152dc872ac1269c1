//! The code of functions, in one pass over each body.

mod builtins;
mod control;
mod conversions;
mod operators;
mod paths;
mod sync;
mod textures;

use super::declare::{Declarations, NO_ID};
use super::limits::Limit;
use super::words::{FEW, Operands, Words};
use control::Construct;
use smallvec::SmallVec;
use spirv::{FunctionControl, Op as Spv, StorageClass, Word};
use tinct_ir::{
    Body, Function, FunctionId, Header, Id, Inst, Module, Number, Op, Span, Stage, Type, Value,
};

/// The written functions. SPIR-V wants a function's variables before its code, so the two grow
/// apart, and meet only when the module is assembled.
pub(super) struct Functions {
    /// Each function, up to its last variable.
    heads: Words,
    code: Words,
    /// Where each function ends in those two.
    ends: SmallVec<[(usize, usize); 16]>,
}

impl Functions {
    pub(super) fn word_count(&self) -> usize {
        self.heads.len() + self.code.len()
    }

    pub(super) fn append_to(&self, out: &mut Words) {
        let mut start = (0, 0);
        for &end in &self.ends {
            out.append(&self.heads[start.0..end.0]);
            out.append(&self.code[start.1..end.1]);
            start = end;
        }
    }
}

/// What an instruction of the IR has become.
#[derive(Clone, Copy)]
enum Local {
    Id(Word),
    /// The same as this operand, which is no alias itself.
    Alias(Value),
    /// A step of a path, which is written only where it is used. The last use was in `block`.
    /// What gives no value, or never runs, passes for a step with no use.
    Step {
        id: Word,
        block: Word,
    },
}

pub(super) struct Coder<'a, 'm> {
    module: &'m Module,
    pub(super) declared: &'a mut Declarations<'m>,
    pub(super) out: Functions,
    /// The function that only discards, if one is needed.
    killer: Option<Word>,
    variable_count: usize,

    body: &'m Body,
    /// One for each instruction of the body.
    locals: Vec<Local>,
    /// The label of the block being written, or [`NO_ID`] in code that never runs.
    block: Word,
    /// The constructs that are open, outermost first.
    open: SmallVec<[Construct; 4]>,
    /// How many constructs have been opened in code that never runs.
    skipped: u32,
    /// How many of the open constructs are loops.
    loops: u32,
}

impl<'a, 'm> Coder<'a, 'm> {
    /// With room for about `insts` instructions, of which one function has at most `longest`. The
    /// entry point must have its id.
    #[inline(always)]
    pub(super) fn new(declared: &'a mut Declarations<'m>, insts: usize, longest: usize) -> Self {
        let module = declared.module;
        Coder {
            module,
            body: &module.functions[declared.called[0]].body,
            declared,
            out: Functions {
                heads: Words::with_capacity(32 + insts / 2),
                code: Words::with_capacity(32 + 6 * insts),
                ends: SmallVec::new(),
            },
            killer: None,
            variable_count: 0,
            locals: Vec::with_capacity(longest),
            block: NO_ID,
            open: SmallVec::new(),
            skipped: 0,
            loops: 0,
        }
    }

    /// Writes the entry point, and then each function in the order of its first call.
    pub(super) fn write_functions(&mut self) {
        while let Some(&next) = self.declared.called.get(self.out.ends.len()) {
            self.function(next);
        }
        if let Some(id) = self.killer {
            self.begin_function(id, Type::VOID, Operands::from_slice(&[NO_ID]));
            self.begin_code();
            self.out.code.op(Spv::Kill, []);
            self.end_function();
        }
    }

    fn function(&mut self, index: FunctionId) {
        let function: &Function = &self.module.functions[index];
        let Function { header, body } = function;
        let id = self.declared.function(index);
        self.declared.name(id, header.name);
        self.body = body;
        self.locals.clear();
        self.locals.resize(body.insts().len(), Local::UNUSED_STEP);

        let mut types = Operands::new();
        types.push(NO_ID);
        function
            .params()
            .for_each(|(_, param)| types.push(self.declared.value_or_pointer(param.ty)));
        self.declared.within(Limit::PARAMETERS, types.len() - 1, header.span);
        self.begin_function(id, header.result, types);
        // Parameters come before the first block, and must not be taken for dead code.
        self.block = id;
        for (index, inst) in body.insts().iter().enumerate() {
            if (self.block != NO_ID || !self.skips(inst.op))
                && let Some(id) = self.instruction(header, index, inst)
            {
                self.locals[index] = Local::Id(id);
            }
        }
        self.end_function();

        for &(inst, name) in body.names() {
            if let Local::Id(id) = self.locals[inst.index()] {
                self.declared.name(id, name);
            }
        }
    }

    /// `types` has a place for the result's, and then those of the parameters.
    fn begin_function(&mut self, id: Word, result: Type, mut types: Operands) {
        let result = self.declared.ty(result);
        types[0] = result;
        let signature = self.declared.signature(types);
        self.out.heads.result(Spv::Function, result, id, [FunctionControl::NONE.bits(), signature]);
    }

    fn begin_code(&mut self) {
        self.block = self.declared.fresh_id();
        self.out.heads.op(Spv::Label, [self.block]);
    }

    fn end_function(&mut self) {
        self.out.code.op(Spv::FunctionEnd, []);
        self.out.ends.push((self.out.heads.len(), self.out.code.len()));
    }

    /// Gives the id of its result, if it has one by now.
    #[inline(always)]
    fn instruction(&mut self, header: &Header, place: usize, inst: &Inst) -> Option<Word> {
        let ty = inst.ty;
        Some(match inst.op {
            Op::Param(_) => self.param(inst),
            Op::Begin => {
                self.begin_code();
                self.write_point_size(header);
                return None;
            }
            Op::Var(initial) => self.var(ty, initial, inst.span),
            Op::Let(value) => {
                self.locals[place] = Local::Alias(self.resolve(value));
                return None;
            }
            Op::Load(pointer) => {
                let pointer = self.value(pointer);
                self.result(Spv::Load, ty, [pointer])
            }
            Op::Store { pointer, value } => {
                let operands = [self.value(pointer), self.value(value)];
                self.out.code.op(Spv::Store, operands);
                return None;
            }
            Op::Component { .. } | Op::Index { .. } if ty.is_pointer() => return None,
            Op::Component { base, index } => self.component(place, inst, base, index)?,
            Op::Index { base, index } => {
                let operands = [self.value(base), self.value(index)];
                self.result(Spv::VectorExtractDynamic, ty, operands)
            }
            Op::Swizzle { vector, lanes } => {
                let vector = self.value(vector);
                self.swizzle(ty, vector, lanes)
            }
            Op::Construct(parts) => self.construct(ty, &self.body[parts], inst.span),
            Op::Convert(value) => self.convert(value, ty),
            Op::Unary(op, value) => self.unary(op, ty, value),
            Op::Binary(op, left, right) => self.binary(op, ty, left, right),
            Op::Builtin { builtin, args, .. } => self.builtin(builtin, inst, &self.body[args])?,
            Op::Call { callee, args } => self.call(callee, ty, &self.body[args]),
            Op::EndShortCircuit(right) => self.end_short_circuit(right),
            _ => {
                self.control(inst);
                return None;
            }
        })
    }

    fn param(&mut self, param: &Inst) -> Word {
        let (ty, id) = (self.declared.value_or_pointer(param.ty), self.declared.fresh_id());
        self.out.heads.result(Spv::FunctionParameter, ty, id, []);
        id
    }

    fn write_point_size(&mut self, header: &Header) {
        let vertex = header.entry.is_some_and(|entry| entry.stage == Stage::Vertex);
        if vertex && self.declared.settings.point_size {
            let operands = [self.declared.point_size(), self.declared.number(Number::F32(1.0))];
            self.out.code.op(Spv::Store, operands);
        }
    }

    fn var(&mut self, ty: Type, initial: Value, span: Span) -> Word {
        self.variable_count += 1;
        self.declared.within(Limit::LOCALS, self.variable_count, span);
        let (class, value) = (StorageClass::Function as Word, self.value(initial));
        let (ty, id) = (self.declared.pointer(ty), self.declared.fresh_id());
        // An initialiser runs once a call, but a variable in a loop starts afresh on each turn.
        if initial.as_const().is_some() && self.loops == 0 {
            self.out.heads.result(Spv::Variable, ty, id, [class, value]);
        } else {
            self.out.heads.result(Spv::Variable, ty, id, [class]);
            self.out.code.op(Spv::Store, [id, value]);
        }
        id
    }

    fn call(&mut self, callee: FunctionId, ty: Type, args: &[Value]) -> Word {
        let callee = self.declared.function(callee);
        self.apply(Spv::FunctionCall, ty, [callee], args)
    }

    /// The id of an operand. This may write an instruction, so call it before starting another.
    #[inline(always)]
    fn value(&mut self, value: Value) -> Word {
        match self.locals.get(value.position()) {
            Some(&Local::Id(id)) => id,
            _ => self.indirect(value),
        }
    }

    /// What `value` stands for, through any `let`s.
    #[inline]
    fn resolve(&self, value: Value) -> Value {
        match self.locals.get(value.position()) {
            Some(&Local::Alias(source)) => source,
            _ => value,
        }
    }

    #[inline]
    fn type_of(&self, value: Value) -> Type {
        self.module.type_of(self.body, value)
    }

    /// Writes an instruction that gives a value of `ty`.
    #[inline]
    fn result<const N: usize>(&mut self, op: Spv, ty: Type, operands: [Word; N]) -> Word {
        let (ty, id) = (self.declared.ty(ty), self.declared.fresh_id());
        self.out.code.result(op, ty, id, operands);
        id
    }

    /// Writes an instruction whose operands are `first`, and then any number of values.
    fn apply<const N: usize>(
        &mut self,
        op: Spv,
        ty: Type,
        first: [Word; N],
        values: &[Value],
    ) -> Word {
        if values.len() > FEW {
            return self.apply_to_many(op, ty, &first, values);
        }
        const { assert!(N <= 2) };
        let mut operands = [NO_ID; 2 + FEW];
        operands[..N].copy_from_slice(&first);
        std::iter::zip(&mut operands[N..], values).for_each(|(id, &value)| *id = self.value(value));
        self.result_of_some(op, ty, operands, N + values.len())
    }

    #[inline(never)]
    fn apply_to_many(&mut self, op: Spv, ty: Type, first: &[Word], values: &[Value]) -> Word {
        let mut operands = Operands::from_slice(first);
        values.iter().for_each(|&value| operands.push(self.value(value)));
        self.result_of_list(op, ty, &operands)
    }

    /// Like [`result`](Self::result), with only the first `count` of `operands`.
    #[inline(always)]
    fn result_of_some<const N: usize>(
        &mut self,
        op: Spv,
        ty: Type,
        operands: [Word; N],
        count: usize,
    ) -> Word {
        let (ty, id) = (self.declared.ty(ty), self.declared.fresh_id());
        self.out.code.some(op, [ty, id], operands, count);
        id
    }

    fn result_of_list(&mut self, op: Spv, ty: Type, operands: &[Word]) -> Word {
        let (ty, id) = (self.declared.ty(ty), self.declared.fresh_id());
        self.out.code.list(op, [ty, id], operands);
        id
    }
}
