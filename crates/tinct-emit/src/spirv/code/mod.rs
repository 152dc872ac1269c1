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
use super::words::{Operands, Words};
use control::Construct;
use smallvec::{SmallVec, smallvec};
use spirv::{FunctionControl, Op as Spv, StorageClass, Word};
use tinct_ir::{
    Body, Function, FunctionId, Header, Id, Inst, InstId, Module, Number, Op, Span, Stage, Type,
    Value, ValueKind,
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
    /// It gives no value, or never runs.
    Nothing,
    Id(Word),
    /// The same as this operand, which is no alias itself.
    Alias(Value),
    /// A step of a path, which is written only where it is used. The last use was in `block`.
    Step {
        id: Word,
        block: Word,
    },
}

pub(super) struct Coder<'a, 'm> {
    module: &'m Module,
    declared: &'a mut Declarations<'m>,
    out: Functions,
    /// The function that only discards, if one is needed.
    killer: Option<Word>,
    variable_count: usize,

    body: &'m Body,
    /// One for each instruction of the body so far.
    locals: Vec<Local>,
    /// The label of the block being written, or [`NO_ID`] in code that never runs.
    block: Word,
    /// The constructs that are open, outermost first.
    open: Vec<Construct>,
    /// How many constructs have been opened in code that never runs.
    skipped: u32,
    /// How many of the open constructs are loops.
    loops: u32,
}

impl<'a, 'm> Coder<'a, 'm> {
    /// With room for about `insts` instructions. The entry point must have its id.
    pub(super) fn new(declared: &'a mut Declarations<'m>, insts: usize) -> Self {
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
            locals: Vec::new(),
            block: NO_ID,
            open: Vec::new(),
            skipped: 0,
            loops: 0,
        }
    }

    /// Writes the entry point, and then each function in the order of its first call.
    pub(super) fn write_functions(mut self) -> Functions {
        while let Some(&next) = self.declared.called.get(self.out.ends.len()) {
            self.function(next);
        }
        if let Some(id) = self.killer {
            self.begin_function(id, Type::VOID, &[]);
            self.begin_code();
            self.out.code.op(Spv::Kill, []);
            self.end_function();
        }
        self.out
    }

    fn function(&mut self, index: FunctionId) {
        let function: &Function = &self.module.functions[index];
        let Function { header, body } = function;
        let id = self.declared.function(index);
        self.declared.name(id, header.name);
        self.body = body;
        self.locals.clear();
        self.locals.reserve(body.insts().len());

        let params: Operands =
            function.params().map(|(_, param)| self.declared.value_or_pointer(param.ty)).collect();
        self.declared.within(Limit::PARAMETERS, params.len(), header.span);
        self.begin_function(id, header.result, &params);
        // Parameters come before the first block, and must not be taken for dead code.
        self.block = id;
        for inst in body.insts() {
            let local = if self.block == NO_ID && self.skips(inst.op) {
                Local::Nothing
            } else {
                self.instruction(header, inst)
            };
            self.locals.push(local);
        }
        self.end_function();

        for &(inst, name) in body.names() {
            if let Local::Id(id) = self.locals[inst.index()] {
                self.declared.name(id, name);
            }
        }
    }

    fn begin_function(&mut self, id: Word, result: Type, params: &[Word]) {
        let result = self.declared.ty(result);
        let mut types: Operands = smallvec![result];
        types.extend_from_slice(params);
        let signature = self.declared.signature(&types);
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

    #[inline(always)]
    fn instruction(&mut self, header: &Header, inst: &Inst) -> Local {
        let ty = inst.ty;
        Local::Id(match inst.op {
            Op::Param(_) => self.param(inst),
            Op::Begin => {
                self.begin_code();
                self.write_point_size(header);
                return Local::Nothing;
            }
            Op::Var(initial) => self.var(ty, initial, inst.span),
            Op::Let(value) => return Local::Alias(self.resolve(value)),
            Op::Load(pointer) => {
                let pointer = self.value(pointer);
                self.result(Spv::Load, ty, [pointer])
            }
            Op::Store { pointer, value } => {
                let operands = [self.value(pointer), self.value(value)];
                self.out.code.op(Spv::Store, operands);
                return Local::Nothing;
            }
            Op::Component { .. } | Op::Index { .. } if ty.is_pointer() => {
                return Local::UNUSED_STEP;
            }
            Op::Component { base, index } => return self.component(inst, base, index),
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
            Op::Builtin { builtin, args, .. } => {
                let id = self.builtin(builtin, inst, &self.body[args]);
                return id.map_or(Local::Nothing, Local::Id);
            }
            Op::Call { callee, args } => self.call(callee, ty, &self.body[args]),
            Op::EndShortCircuit(right) => self.end_short_circuit(right),
            _ => {
                self.control(inst);
                return Local::Nothing;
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
    #[inline]
    fn value(&mut self, value: Value) -> Word {
        match value.kind() {
            ValueKind::Inst(inst) => match self.locals[inst.index()] {
                Local::Id(id) => id,
                _ => self.indirect(value),
            },
            ValueKind::Const(constant) => self.declared.constant(constant),
            _ => self.indirect(value),
        }
    }

    /// What `value` stands for, through any `let`s.
    #[inline]
    fn resolve(&self, value: Value) -> Value {
        match value.as_inst().map(|inst| self.local(inst)) {
            Some(Local::Alias(source)) => source,
            _ => value,
        }
    }

    #[inline]
    fn local(&self, inst: InstId) -> Local {
        self.locals[inst.index()]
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
        let mut operands = Operands::from_slice(&first);
        for &value in values {
            operands.push(self.value(value));
        }
        self.result_of_list(op, ty, &operands)
    }

    fn result_of_list(&mut self, op: Spv, ty: Type, operands: &[Word]) -> Word {
        let (ty, id) = (self.declared.ty(ty), self.declared.fresh_id());
        self.out.code.list(op, [ty, id], operands);
        id
    }
}
