//! Builds small modules by hand, for the tests of what cannot be reached from WGSL.

use crate::*;
use std::sync::Arc;

pub(crate) struct Sketch {
    pub module: Module,
    /// Of the function that is being built.
    pub body: Body,
}

impl Sketch {
    pub(crate) fn new() -> Sketch {
        Sketch { module: Module::new(""), body: Body::default() }
    }

    pub(crate) fn number(&mut self, number: Number) -> Value {
        self.module.constants.number(number).into()
    }

    pub(crate) fn global(&mut self, name: &str, ty: Type) -> Value {
        let name = self.module.names.add(name);
        self.module.globals.push(Global::new(name, Span::NONE, ty)).into()
    }

    pub(crate) fn value(&mut self, op: Op, ty: Type) -> Value {
        self.body.push(Inst { op, ty, span: Span::NONE })
    }

    pub(crate) fn named(&mut self, name: &str, op: Op, ty: Type) -> Value {
        let value = self.value(op, ty);
        self.body.name(value.as_inst().unwrap(), self.module.names.add(name));
        value
    }

    /// Instructions that give no value.
    pub(crate) fn run(&mut self, ops: &[Op]) {
        for &op in ops {
            self.value(op, Type::VOID);
        }
    }

    pub(crate) fn call(&mut self, callee: FunctionId, args: &[Value]) {
        let args = self.body.list(args.iter().copied());
        self.run(&[Op::Call { callee, args }]);
    }

    /// Makes a function that returns nothing of the instructions so far. It becomes the one root.
    pub(crate) fn function(&mut self, name: &str) -> FunctionId {
        let header = Header::new(self.module.names.add(name), Span::NONE, Type::VOID);
        let function = Function::new(header, std::mem::take(&mut self.body));
        let id = self.module.functions.push(Arc::new(function));
        self.module.keep_only(id);
        id
    }
}
