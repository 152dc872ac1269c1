//! An entry point is a new function, which copies its parameters to the input variables, calls the
//! SPIR-V function, and returns what is then in the output variables.

use super::names::identifier_in;
use super::stage_io::Port;
use crate::binary::{Instruction, SHARED_INPUTS};
use crate::meanings::Place;
use crate::reader::Reader;
use crate::refusal::Result;
use spirv::{ExecutionMode, ExecutionModel, Op as Spv, StorageClass, Word};
use tinct_ir::{BuiltinValue, Entry, Header, Io, Member, Op, Scalar, Span, Stage, Type, Value};

pub(super) struct EntryPoint<'a> {
    inst: Instruction<'a>,
    stage: Stage,
    name: String,
    /// In order, and each once.
    interface: Vec<Word>,
}

impl<'a> Reader<'a> {
    /// Entry points have the first choice of names.
    pub(super) fn announce(&mut self, inst: Instruction<'a>) -> Result<EntryPoint<'a>> {
        self.span = inst.span();
        let [model, _, _] = inst.take()?;
        let stage = match ExecutionModel::from_u32(model) {
            Some(ExecutionModel::Vertex) => Stage::Vertex,
            Some(ExecutionModel::Fragment) => Stage::Fragment,
            Some(ExecutionModel::GLCompute) => Stage::Compute,
            Some(model) => fail!(Unsupported, "the `{model:?}` stage"),
            None => fail!(InvalidSpirv, "the execution model {model} is unknown"),
        };
        let name = identifier_in(inst.after(2)).unwrap_or_else(|| "main".to_owned());
        let mut interface = inst.after(3 + inst.string(2).count() / 4).to_vec();
        interface.sort_unstable();
        interface.dedup();
        Ok(EntryPoint { inst, stage, name: self.host_names.claim(name), interface })
    }

    pub(super) fn entry_point(&mut self, entry_point: &EntryPoint) -> Result {
        let &EntryPoint { inst, stage, ref name, ref interface } = entry_point;
        self.span = inst.span();
        let workgroup_size = self.execution_modes(inst.get(1), stage)?;
        let callee = self.reach(inst.get(1), name)?;

        self.begin(inst, 4 * interface.len());
        let inputs = self.ports(interface, stage, StorageClass::Input)?;
        let outputs = self.ports(interface, stage, StorageClass::Output)?;
        let params: Vec<_> = inputs.iter().map(|input| self.input_parameter(input)).collect();
        for input in callee.shared_inputs() {
            let io = self.builtin_io(SHARED_INPUTS[input].1, false);
            self.shared_parameter(input, io);
        }
        self.end_parameters()?;
        for (input, param) in inputs.iter().zip(params) {
            let place = self.place_of(input)?;
            self.put(place, param)?;
        }
        self.span = Span::NONE;
        self.call(callee, &[])?;
        self.span = inst.span();
        let result = self.return_outputs(name, stage, &outputs)?;

        let entry = Some(Entry { stage, workgroup_size, subgroup_size: None });
        let name = self.module.names.add(name);
        self.finish(Header { entry, ..Header::new(name, inst.span(), result) });
        Ok(())
    }

    fn input_parameter(&mut self, input: &Port) -> Value {
        let param = self.push(Op::Param(input.io), input.ty);
        self.name(param, &[&input.name, "_in"].concat());
        param
    }

    fn place_of(&mut self, port: &Port) -> Result<Place> {
        let variable = self.place(port.variable)?;
        self.follow(variable, &port.path)
    }

    /// Gives the type that is returned.
    fn return_outputs(&mut self, name: &str, stage: Stage, outputs: &[Port]) -> Result<Type> {
        let (mut members, mut values) = (Vec::new(), Vec::new());
        for output in outputs {
            let member = Member::new(self.module.names.add(&output.name), output.ty);
            members.push(Member { io: output.io, span: self.span, ..member });
            let place = self.place_of(output)?;
            values.push(self.fetch(place, output.ty)?);
        }
        // Vulkan lets a vertex shader do without a position.
        let position = BuiltinValue::Position;
        if stage == Stage::Vertex && outputs.iter().all(|port| port.io.builtin() != Some(position))
        {
            let member =
                Member::new(self.module.names.add("position"), Type::vector(Scalar::F32, 4));
            members.push(Member { io: Io::of(position), ..member });
            values.push(self.zero(member.ty));
        }
        if members.is_empty() {
            self.statement(Op::Return(None));
            return Ok(Type::VOID);
        }
        let name = self.module.names.add(&[name, "_outputs"].concat());
        let ty = self.module.types.add_struct(name, members);
        let ty = self.within_limits(ty)?;
        let value = self.construct(ty, &values)?;
        self.statement(Op::Return(Some(value)));
        Ok(ty)
    }

    /// Gives the workgroup size of a compute shader. A mode that only promises something, or only
    /// tunes floating point, is dropped.
    fn execution_modes(&mut self, function: Word, stage: Stage) -> Result<Option<[Value; 3]>> {
        use ExecutionMode::*;
        let (mut size, outer) = (None, self.span);
        for mode in self.index.modes(function) {
            self.span = mode.span();
            self.spend(1)?;
            match ExecutionMode::from_u32(mode.get(1)) {
                Some(LocalSize) => size = Some(mode.skip(2).take()?.map(|extent| self.u32(extent))),
                Some(LocalSizeId) => size = Some(self.extents(mode.skip(2))?),
                Some(
                    mode @ (OriginLowerLeft
                    | PixelCenterInteger
                    | EarlyFragmentTests
                    | Xfb
                    | PostDepthCoverage
                    | StencilRefReplacingEXT),
                ) => fail!(Unsupported, "the execution mode `{mode:?}`"),
                _ => {}
            }
        }
        self.span = outer;
        if stage != Stage::Compute {
            return Ok(None);
        }
        if let Some(constant) = self.workgroup_size {
            let constant = self.index.definition(constant)?;
            let is_listed =
                matches!(constant.op, Spv::ConstantComposite | Spv::SpecConstantComposite);
            ensure!(is_listed, Unsupported, "a workgroup size that is not three scalars");
            size = Some(self.extents(constant.skip(2))?);
        }
        let Some(size) = size else {
            fail!(InvalidSpirv, "a compute shader needs a workgroup size")
        };
        let known = size.iter().filter_map(|&extent| self.module.integer(extent));
        let is_valid = (1..=u32::MAX.into()).contains(&known.fold(1, i64::saturating_mul));
        ensure!(is_valid, InvalidSpirv, "the workgroup size is zero, or too large");
        Ok(Some(size))
    }

    fn extents(&mut self, ids: Instruction) -> Result<[Value; 3]> {
        let mut extent = |id| {
            let value = self.lanes(id)?;
            ensure!(value.as_inst().is_none(), InvalidSpirv, "%{id} must be a constant");
            self.conform(value, Type::U32)
        };
        let [x, y, z] = ids.take()?;
        Ok([extent(x)?, extent(y)?, extent(z)?])
    }
}
