//! Where a transform's new instructions go: through the later rules of its walk, into a new body.

use super::walk::Stage;
use hashbrown::HashMap;
use smallvec::SmallVec;
use std::sync::Arc;
use tinct_ir::{
    Body, Builtin, Function, FunctionId, Header, Id, Inst, InstId, Io, List, Module, Op, OpSet,
    Opcode, Span, TextureCall, Type, Value,
};

/// A function that is being written.
pub(super) struct Draft {
    /// A helper has none until it is finished.
    id: Option<FunctionId>,
    header: Header,
    body: Body,
}

impl Draft {
    pub(super) fn new(id: Option<FunctionId>, header: Header, body: Body) -> Draft {
        Draft { id, header, body }
    }

    fn is_entry_point(&self) -> bool {
        self.header.entry.is_some()
    }

    #[inline(always)]
    pub(super) fn finish(self) -> Arc<Function> {
        Arc::new(Function::new(self.header, self.body))
    }
}

/// The name, the result, the first parameter, and the variables that a helper is made for.
type HelperKey = (&'static str, Type, Type, SmallVec<[Value; 2]>);

/// What all the functions of one walk share.
#[derive(Default)]
pub(super) struct Notes {
    helpers: HashMap<HelperKey, FunctionId>,
    /// The type of each placeholder.
    placeholders: SmallVec<[Type; 64]>,
}

/// Emits instructions. The methods in [`idioms`](super::Operand) spell out the common ones.
pub struct Builder<'a> {
    pub module: &'a mut Module,
    /// The source that new instructions stand for.
    pub span: Span,
    /// For a rule: whether its instruction is [known](Body::is_proven) to need no guard.
    pub is_proven: bool,
    draft: &'a mut Draft,
    rules: &'a mut [Stage],
    /// The instructions that some rule wants. All others go straight into the body.
    wanted: OpSet,
    /// Whether the last rule [follows variables](super::Rule::follows_variables).
    has_follower: bool,
    notes: &'a mut Notes,
}

impl<'a> Builder<'a> {
    #[inline]
    pub(super) fn new(
        module: &'a mut Module,
        draft: &'a mut Draft,
        rules: &'a mut [Stage],
        notes: &'a mut Notes,
    ) -> Self {
        let (span, is_proven) = (draft.header.span, false);
        let (wanted, has_follower) = Stage::demands(rules, draft.is_entry_point());
        Builder { module, span, is_proven, draft, rules, wanted, has_follower, notes }
    }

    pub fn push(&mut self, op: Op, ty: Type) -> Value {
        self.emit(Inst { op, ty, span: self.span }, false)
    }

    /// [`push`](Self::push), for a caller that knows the kind of instruction, and so need pay for no
    /// match on it.
    #[inline(always)]
    pub(super) fn push_known(&mut self, op: Op, ty: Type) -> Value {
        self.emit_in_line(Inst { op, ty, span: self.span }, false)
    }

    /// Emits an instruction that its maker knows to need no guard.
    pub fn push_proven(&mut self, op: Op, ty: Type) -> Value {
        self.emit(Inst { op, ty, span: self.span }, true)
    }

    /// Emits an instruction that gives no value.
    pub fn statement(&mut self, op: Op) -> Value {
        self.push(op, Type::VOID)
    }

    /// Stands for a pointer of type `ty` that is left out. The rule that asks for one must
    /// [follow variables](super::Rule::follows_variables), and replace all that uses it.
    pub fn placeholder(&mut self, ty: Type) -> Value {
        self.notes.placeholders.push(ty);
        Value::placeholder(self.notes.placeholders.len() - 1)
    }

    #[inline(never)]
    pub(super) fn emit(&mut self, inst: Inst, is_proven: bool) -> Value {
        self.emit_in_line(inst, is_proven)
    }

    #[inline(always)]
    fn emit_in_line(&mut self, inst: Inst, is_proven: bool) -> Value {
        let mut names_variable = false;
        self.body().for_each_operand(inst.op, |it| names_variable |= it.is_global_or_placeholder());
        self.route(&inst, Opcode::of(&inst), is_proven, names_variable)
    }

    /// Whether some rule wants to see instructions of this kind.
    #[inline]
    pub(super) fn wants(&self, opcode: Opcode) -> bool {
        self.wanted.contains(opcode)
    }

    #[inline]
    pub(super) fn has_follower(&self) -> bool {
        self.has_follower
    }

    /// Takes an instruction through the rules that want it, and if none replaces it, into the body.
    #[inline(always)]
    pub(super) fn route(
        &mut self,
        inst: &Inst,
        opcode: Opcode,
        is_proven: bool,
        names_variable: bool,
    ) -> Value {
        let is_followed = names_variable & self.has_follower;
        if (self.wants(opcode) | is_followed)
            && let Some(value) = self.offer(inst, opcode, is_proven, is_followed)
        {
            return value;
        }
        let body = &mut self.draft.body;
        if names_variable | (opcode == Opcode::CALL) {
            body.note_operands(inst.op);
        }
        if is_proven {
            body.mark_proven(InstId::new(body.insts().len()));
        }
        body.push_noted(*inst, opcode)
    }

    /// Gives what a rule has put in the instruction's place.
    #[inline(never)]
    fn offer(
        &mut self,
        inst: &Inst,
        opcode: Opcode,
        is_proven: bool,
        is_followed: bool,
    ) -> Option<Value> {
        let in_entry_point = self.draft.is_entry_point();
        let first = if self.wants(opcode) { 0 } else { self.rules.len() - 1 };
        let mut rules = &mut self.rules[first..];
        while let [stage, later @ ..] = rules {
            if stage.triggers(in_entry_point).contains(opcode) || (is_followed && later.is_empty())
            {
                let mut builder = Builder::new(self.module, self.draft, later, self.notes);
                (builder.span, builder.is_proven) = (inst.span, is_proven);
                if let Some(value) = stage.rule.rewrite(&mut builder, *inst) {
                    stage.fired = true;
                    return Some(value);
                }
            }
            rules = later;
        }
        None
    }

    /// Calls a helper function, which `write` defines the first time that it is called. One is made
    /// for each name, result and type of first argument, so those must settle the rest.
    pub fn call_helper<const N: usize>(
        &mut self,
        name: &'static str,
        result: Type,
        args: [Value; N],
        write: impl FnOnce(&mut Builder<'_>, [Value; N]) -> Value,
    ) -> Value {
        self.call_helper_on(name, result, [], args, write)
    }

    /// Like [`call_helper`](Self::call_helper), but one is made for each list of `variables` too.
    /// So `write` may name those, and what they settle, in place of parameters.
    pub fn call_helper_on<const N: usize>(
        &mut self,
        name: &'static str,
        result: Type,
        variables: impl IntoIterator<Item = Value>,
        args: [Value; N],
        write: impl FnOnce(&mut Builder<'_>, [Value; N]) -> Value,
    ) -> Value {
        let key = (name, result, self.ty(args[0]), SmallVec::from_iter(variables));
        let callee = self.notes.helpers.get(&key).copied().unwrap_or_else(|| {
            let params = args.map(|arg| self.ty(arg));
            let header = Header::new(self.module.names.add(name), self.span, result);
            let mut draft = Draft::new(None, header, Body::with_capacity(16));
            let b = &mut Builder::new(self.module, &mut draft, self.rules, self.notes);
            let params = params.map(|ty| b.push(Op::Param(Io::None), ty));
            b.statement(Op::Begin);
            let value = write(b, params);
            b.statement(Op::Return((result != Type::VOID).then_some(value)));
            let callee = self.module.functions.push(draft.finish());
            self.notes.helpers.insert(key, callee);
            callee
        });
        let args = self.list(args);
        self.push(Op::Call { callee, args }, result)
    }

    /// The function that is being rewritten, unless this is a new helper.
    pub fn function(&self) -> Option<FunctionId> {
        self.draft.id
    }

    pub fn header(&mut self) -> &mut Header {
        &mut self.draft.header
    }

    /// What has been emitted so far.
    pub fn body(&self) -> &Body {
        &self.draft.body
    }

    pub(super) fn body_mut(&mut self) -> &mut Body {
        &mut self.draft.body
    }

    #[inline]
    pub fn ty(&self, value: Value) -> Type {
        self.body().definition(value).map_or_else(|| self.type_of_outer(value), |inst| inst.ty)
    }

    fn type_of_outer(&self, value: Value) -> Type {
        match value.as_placeholder() {
            Some(number) => self.notes.placeholders[number],
            None => self.module.type_of(self.body(), value),
        }
    }

    pub fn list(&mut self, values: impl IntoIterator<Item = Value>) -> List {
        self.draft.body.list(values)
    }

    pub fn args(&self, list: List) -> SmallVec<[Value; 8]> {
        SmallVec::from_slice(&self.body()[list])
    }

    pub fn texture_call(&self, builtin: Builtin, args: List) -> TextureCall {
        TextureCall::new(&self.module.types, builtin, &self.body()[args], |arg| self.ty(arg))
    }

    /// Emits a call of a built-in function again, with other arguments.
    pub fn repeat_with(&mut self, call: Inst, new_args: impl IntoIterator<Item = Value>) -> Value {
        let Op::Builtin { builtin, severity, .. } = call.op else { unreachable!("not a built-in") };
        let args = self.list(new_args);
        self.push(Op::Builtin { builtin, args, severity }, call.ty)
    }

    /// Names a value for whoever reads the output.
    pub fn name(&mut self, value: Value, name: &str) {
        if let Some(inst) = value.as_inst() {
            self.draft.body.name(inst, self.module.names.add(name));
        }
    }
}
