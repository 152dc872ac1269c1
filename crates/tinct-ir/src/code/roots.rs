use crate::{Body, Id, InstId, Op, Value};

/// The root identifier of each pointer, texture and sampler in a function: the variable or
/// parameter that it comes from.
#[derive(Default)]
pub struct Roots(Vec<Value>);

impl Roots {
    /// Moves on to another function.
    pub fn trace(&mut self, body: &Body) {
        self.0.clear();
        self.catch_up(body);
    }

    /// Goes on with a body that has grown since it was traced.
    pub fn catch_up(&mut self, body: &Body) {
        let done = self.0.len();
        self.0.reserve(body.insts().len() - done);
        for (id, inst) in (done..).map(InstId::new).zip(&body.insts()[done..]) {
            let root = match inst.op {
                Op::Let(base) => self.of(base),
                _ if !inst.ty.is_pointer() => id.into(),
                Op::Convert(base) => self.of(base),
                Op::Component { base, .. } | Op::Index { base, .. } => self.of(base),
                Op::Builtin { args, .. } => self.of(body[args][0]),
                _ => id.into(),
            };
            self.0.push(root);
        }
    }

    #[inline]
    pub fn of(&self, pointer: Value) -> Value {
        pointer.as_inst().map_or(pointer, |inst| self.0[inst.index()])
    }
}
