//! Turns an entry point's parameters and result into variables in the input and output address
//! spaces, which is how SPIR-V and GLSL pass them. Only the entry point uses those variables, so
//! HLSL and MSL print them as its parameters, and as the members of one struct that it returns.

use crate::engine::{Builder, Contract, Plan, Planner, Result, Rule, Transform};
use smallvec::SmallVec;
use tinct_ir::{
    Access, AddressSpace, BuiltinValue, Count, Global, Inst, Io, Member, Name, Op, OpSet, Opcode,
    Properties, Purpose, Scalar, Type, Value,
};

pub(super) const CONTRACT: Contract = Contract::new("io-variables", Properties::IO_VARIABLES)
    .requires(Properties::SINGLE_ENTRY_POINT)
    .requires(Properties::NO_OVERRIDES);

#[derive(Clone, Copy)]
pub struct IoVariables {
    /// Pass `f16` as `f32`, for a device that lacks 16-bit inputs and outputs.
    pub widen_f16: bool,
    /// The sample mask is an array, as the target has room for more than 32 samples.
    pub mask_is_array: bool,
}

impl Transform for IoVariables {
    fn contract(&self) -> Contract {
        CONTRACT
    }

    fn plan(&self, planner: &mut Planner<'_>) -> Result<Plan> {
        let (_, entry, _) = planner.pending().entry_points().next().expect("there is one");
        let mut param_names: SmallVec<_> =
            entry.params().map(|(id, _)| entry.body.name_of(id)).collect();
        param_names.reverse();
        let (builtins, outputs) = Default::default();
        Ok(Plan::rule(Interface { settings: *self, param_names, begin: None, builtins, outputs }))
    }
}

struct Interface {
    settings: IoVariables,
    /// Of the author's parameters that are still to come, last first.
    param_names: SmallVec<[Option<Name>; 4]>,
    begin: Option<Value>,
    /// The built-in inputs that have been read. Each may be declared only once.
    builtins: SmallVec<[(BuiltinValue, Value); 4]>,
    outputs: SmallVec<[Value; 8]>,
}

impl Rule for Interface {
    fn triggers(&self, in_entry_point: bool) -> OpSet {
        let interface = OpSet::of(&[Opcode::VALUE_PARAM, Opcode::BEGIN, Opcode::RETURN]);
        if in_entry_point { interface } else { OpSet::EMPTY }
    }

    fn rewrite(&mut self, b: &mut Builder<'_>, inst: Inst) -> Option<Value> {
        // With no parameters left, the body begins at once.
        let begin = *self.begin.get_or_insert_with(|| b.statement(Op::Begin));
        match inst.op {
            Op::Param(io) => Some(self.read_param(b, inst.ty, io)),
            Op::Return(Some(result)) => {
                self.write_result(b, result);
                Some(b.statement(Op::Return(None)))
            }
            Op::Begin => Some(begin),
            _ => None,
        }
    }
}

/// A member of a struct, for as long as it has more.
fn member(b: &Builder<'_>, ty: Type, index: usize) -> Option<Member> {
    b.module.types.structure(ty)?.members.get(index).copied()
}

impl Interface {
    fn read_param(&mut self, b: &mut Builder<'_>, ty: Type, io: Io) -> Value {
        let name = self.param_names.pop().flatten();
        if b.module.types.structure(ty).is_none() {
            return self.read(b, name, ty, io);
        }
        let mut values = SmallVec::<[Value; 16]>::new();
        while let Some(member) = member(b, ty, values.len()) {
            values.push(self.read(b, Some(member.name), member.ty, member.io));
        }
        b.construct(ty, values)
    }

    fn read(&mut self, b: &mut Builder<'_>, name: Option<Name>, ty: Type, io: Io) -> Value {
        if let Some(&(_, known)) =
            self.builtins.iter().find(|(read, _)| Some(*read) == io.builtin())
        {
            return known;
        }
        if let Some(
            builtin @ (BuiltinValue::GlobalInvocationIndex | BuiltinValue::WorkgroupIndex),
        ) = io.builtin()
        {
            return self.linear_index(b, builtin);
        }
        let input = self.declare(b, AddressSpace::Input, name, ty, io);
        let mut value = b.load(input);
        if self.is_widened(ty) {
            value = b.convert(value, Scalar::F16);
        }
        self.builtins.extend(io.builtin().map(|builtin| (builtin, value)));
        value
    }

    /// `id.x + grid.x * (id.y + grid.y * id.z)`, which no target has built in.
    fn linear_index(&mut self, b: &mut Builder<'_>, builtin: BuiltinValue) -> Value {
        let triple = Type::U32.with_lanes(3);
        let mut grid = self.read(b, None, triple, Io::of(BuiltinValue::NumWorkgroups));
        let mut position = BuiltinValue::WorkgroupId;
        if builtin == BuiltinValue::GlobalInvocationIndex {
            let size = b.header().entry.and_then(|entry| entry.workgroup_size);
            let size = size.expect("a compute shader").map(|extent| b.convert(extent, Scalar::U32));
            let size = b.construct(triple, size);
            grid = b.multiply(grid, size);
            position = BuiltinValue::GlobalInvocationId;
        }
        let id = self.read(b, None, triple, Io::of(position));
        let z = b.component(id, 2);
        [1, 0].into_iter().fold(z, |outer, axis| {
            let (extent, coordinate) = (b.component(grid, axis), b.component(id, axis));
            let before = b.multiply(outer, extent);
            b.add(before, coordinate)
        })
    }

    fn write_result(&mut self, b: &mut Builder<'_>, result: Value) {
        let ty = b.ty(result);
        let is_struct = b.module.types.structure(ty).is_some();
        if self.outputs.is_empty() {
            b.header().result = Type::VOID;
            let io = std::mem::replace(&mut b.header().result_io, Io::None);
            while let Some(Member { name, ty, io, .. }) = member(b, ty, self.outputs.len()) {
                self.outputs.push(self.declare(b, AddressSpace::Output, Some(name), ty, io));
            }
            if !is_struct {
                self.outputs.push(self.declare(b, AddressSpace::Output, None, ty, io));
            }
        }
        for (index, &output) in (0..).zip(&self.outputs) {
            let mut value = if is_struct { b.component(result, index) } else { result };
            if self.is_widened(b.ty(value)) {
                value = b.convert(value, Scalar::F32);
            }
            b.store(output, value);
        }
    }

    fn is_widened(&self, ty: Type) -> bool {
        self.settings.widen_f16 && ty.scalar() == Some(Scalar::F16)
    }

    /// Adds a variable, and gives the pointer to the value in it.
    fn declare(
        &self,
        b: &mut Builder<'_>,
        space: AddressSpace,
        name: Option<Name>,
        ty: Type,
        io: Io,
    ) -> Value {
        let is_mask = self.settings.mask_is_array && io.builtin() == Some(BuiltinValue::SampleMask);
        let stored = match ty {
            _ if is_mask => b.module.types.array(ty, Count::Fixed(1)).expect("one word is small"),
            _ if self.is_widened(ty) => ty.with_scalar(Scalar::F32),
            _ => ty,
        };
        let access = if space == AddressSpace::Input { Access::Read } else { Access::ReadWrite };
        let name = name.unwrap_or_else(|| {
            b.module.names.add(io.builtin().map_or("result", BuiltinValue::name))
        });
        let variable = Global::new(name, b.span, Type::pointer(space, stored, access));
        let pointer = b.module.globals.push(Global { purpose: Purpose::Io(io), ..variable }).into();
        if is_mask { b.component(pointer, 0) } else { pointer }
    }
}
