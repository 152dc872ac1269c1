use crate::store::id;
use crate::{Body, Inst, InstId, Io, Name, Op, Span, Stage, Type, Value};

id! {
    /// A function of a [`Module`](crate::Module).
    FunctionId
}

/// All of a function but its parameters and code.
#[derive(Clone, Copy, Debug)]
pub struct Header {
    pub name: Name,
    /// Where the name is declared.
    pub span: Span,
    /// [`Type::VOID`] if it returns nothing.
    pub result: Type,
    pub result_io: Io,
    pub entry: Option<Entry>,
}

impl Header {
    /// Of a function that is no entry point.
    pub fn new(name: Name, span: Span, result: Type) -> Header {
        Header { name, span, result, result_io: Io::None, entry: None }
    }
}

/// What makes a function an entry point. Each value is an integer constant or override expression.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub stage: Stage,
    /// All three, with 1 for those left out. Only a compute shader has it.
    pub workgroup_size: Option<[Value; 3]>,
    pub subgroup_size: Option<Value>,
}

impl Entry {
    /// This, with each size replaced by what `new` makes of it.
    pub fn try_map<E>(
        mut self,
        mut new: impl FnMut(Value) -> Result<Value, E>,
    ) -> Result<Entry, E> {
        for size in self.workgroup_size.iter_mut().flatten().chain(&mut self.subgroup_size) {
            *size = new(*size)?;
        }
        Ok(self)
    }
}

#[derive(Clone, Debug)]
pub struct Function {
    pub header: Header,
    pub body: Body,
}

impl Function {
    #[inline(always)]
    pub fn new(header: Header, mut body: Body) -> Function {
        body.finish();
        Function { header, body }
    }

    pub fn params(&self) -> impl Iterator<Item = (InstId, &Inst)> {
        let prologue = self.body.iter().take_while(|(_, inst)| !matches!(inst.op, Op::Begin));
        prologue.filter(|(_, inst)| matches!(inst.op, Op::Param(_)))
    }
}
