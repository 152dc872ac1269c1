//! In SPIR-V a value can be used wherever its definition dominates, and in the IR only inside its
//! block. So a value that is used further out is kept in a variable at the top of the function, a
//! variable moves there, and a pointer is worked out again.

use std::sync::Arc;
use tinct_ir::{Access, AddressSpace, Body, Function, FunctionId, Id, Inst, InstId, Module, Op};
use tinct_ir::{Opcode, Type, Value};

pub(crate) fn mend_scopes(module: &mut Module) {
    for id in (0..module.functions.len()).map(FunctionId::new) {
        let function = Arc::clone(&module.functions[id]);
        if let Some(body) = mended(module, &function.body) {
            module.functions.replace(id, Arc::new(Function::new(function.header, body)));
        }
    }
    module.keep_all();
}

fn mended(module: &mut Module, body: &Body) -> Option<Body> {
    let mut scopes = Scopes::new(body);
    let mut escapes = vec![false; body.insts().len()];
    let mut is_needed = false;
    for (_, inst) in body.iter() {
        for operand in body.operands(inst.op) {
            if let Some(hidden) = scopes.hidden(operand) {
                mark(body, &scopes, hidden, &mut escapes);
                is_needed = true;
            }
        }
        scopes.pass(inst.op);
    }
    is_needed.then(|| Mending::new(body).run(module, &escapes))
}

fn is_path(inst: &Inst) -> bool {
    inst.ty.is_pointer() && matches!(inst.op, Op::Component { .. } | Op::Index { .. })
}

/// This and [`Mending::recover`] recurse along a path, which is no longer than a type is deep.
fn mark(body: &Body, scopes: &Scopes, id: InstId, escapes: &mut [bool]) {
    if is_path(&body[id]) {
        let hidden = body.operands(body[id].op).filter_map(|operand| scopes.hidden(operand));
        hidden.for_each(|operand| mark(body, scopes, operand, escapes));
    } else {
        // The verifier objects to any use of what gives no value.
        escapes[id.index()] = body[id].ty != Type::VOID;
    }
}

/// Which values can be used, as a walk goes through a body.
struct Scopes {
    of_inst: Vec<u32>,
    is_open: Vec<bool>,
    blocks: Vec<OpenBlock>,
}

struct OpenBlock {
    scope: u32,
    is_loop: bool,
    /// For the part of a loop's body after a `continue`, which its continuing block cannot use.
    skippable: Option<u32>,
}

impl Scopes {
    fn new(body: &Body) -> Scopes {
        let of_inst = Vec::with_capacity(body.insts().len());
        let mut scopes = Scopes { of_inst, is_open: Vec::new(), blocks: Vec::new() };
        scopes.open(false);
        scopes
    }

    #[inline]
    fn hidden(&self, value: Value) -> Option<InstId> {
        value.as_inst().filter(|id| !self.is_open[self.of_inst[id.index()] as usize])
    }

    #[inline]
    fn pass(&mut self, op: Op) {
        self.of_inst
            .push(self.blocks.last().map_or(0, |block| block.skippable.unwrap_or(block.scope)));
        match op {
            Op::If(_) | Op::Switch(_) | Op::Loop => self.open(op == Op::Loop),
            Op::ElseIf | Op::Else | Op::Case { .. } => {
                self.close();
                self.open(false);
            }
            Op::EndIf | Op::EndSwitch | Op::EndLoop => self.close(),
            Op::Continue | Op::Continuing => {
                let Some(body) = self.blocks.iter_mut().rfind(|block| block.is_loop) else {
                    return;
                };
                match (op, body.skippable) {
                    (Op::Continue, None) => {
                        body.skippable = Some(self.is_open.len() as u32);
                        self.is_open.push(true);
                    }
                    (Op::Continuing, Some(skippable)) => {
                        (self.is_open[skippable as usize], body.skippable) = (false, None);
                    }
                    _ => {}
                }
            }
            _ => {}
        }
    }

    fn open(&mut self, is_loop: bool) {
        self.blocks.push(OpenBlock { scope: self.is_open.len() as u32, is_loop, skippable: None });
        self.is_open.push(true);
    }

    fn close(&mut self) {
        if let Some(block) = self.blocks.pop() {
            self.is_open[block.scope as usize] = false;
        }
    }
}

struct Mending<'a> {
    old: &'a Body,
    new: Body,
    scopes: Scopes,
    /// What stands for each old instruction that has been passed.
    current: Vec<Value>,
    /// The variable of each that escapes.
    homes: Vec<Option<Value>>,
}

impl<'a> Mending<'a> {
    fn new(old: &'a Body) -> Mending<'a> {
        let count = old.insts().len();
        let (new, current) = (Body::with_capacity(count + count / 4), Vec::with_capacity(count));
        Mending { old, new, scopes: Scopes::new(old), current, homes: vec![None; count] }
    }

    fn run(mut self, module: &mut Module, escapes: &[bool]) -> Body {
        let old = self.old;
        for (id, inst) in old.iter() {
            self.recover_operands(id);
            let value = match (inst.op, self.homes[id.index()]) {
                (Op::Var(initial), Some(home)) => {
                    let initial =
                        initial.as_inst().map_or(initial, |initial| self.current[initial.index()]);
                    self.store(home, initial, inst);
                    home
                }
                (_, home) => {
                    let value = self.copy(id);
                    home.into_iter().for_each(|home| self.store(home, value, inst));
                    value
                }
            };
            self.current.push(value);
            self.scopes.pass(inst.op);
            if inst.op == Op::Begin {
                self.declare_homes(module, escapes);
            }
        }
        for &(id, name) in old.names() {
            let named = self.homes[id.index()].unwrap_or(self.current[id.index()]);
            named.as_inst().into_iter().for_each(|named| self.new.name(named, name));
        }
        self.new
    }

    fn declare_homes(&mut self, module: &mut Module, escapes: &[bool]) {
        for (id, inst) in self.old.iter().filter(|(id, _)| escapes[id.index()]) {
            let op = Op::Var(module.constants.zero(inst.ty.pointee()).into());
            let ty = Type::pointer(AddressSpace::Function, inst.ty.pointee(), Access::ReadWrite);
            self.homes[id.index()] = Some(self.new.push(Inst { op, ty, span: inst.span }));
        }
    }

    fn recover_operands(&mut self, user: InstId) {
        for operand in self.old.operands(self.old[user].op) {
            if let Some(hidden) = self.scopes.hidden(operand) {
                self.recover(hidden);
            }
        }
    }

    /// What is out of scope stays so, and is recovered anew for each use.
    fn recover(&mut self, id: InstId) {
        let inst = &self.old[id];
        if is_path(inst) {
            self.recover_operands(id);
            self.current[id.index()] = self.copy(id);
        } else if let Some(home) = self.homes[id.index()].filter(|_| !inst.ty.is_pointer()) {
            self.current[id.index()] = self.new.push(Inst { op: Op::Load(home), ..*inst });
        }
    }

    fn copy(&mut self, id: InstId) -> Value {
        let current = |used| self.current.get(Value::position(used)).copied().unwrap_or(used);
        self.new.push_copy(self.old, &self.old[id], Opcode::of(&self.old[id]), current)
    }

    fn store(&mut self, pointer: Value, value: Value, like: &Inst) {
        self.new.push(Inst { op: Op::Store { pointer, value }, ty: Type::VOID, span: like.span });
    }
}
