//! Has a vertex shader fetch its own inputs, which `robustness` can then keep in bounds. It also
//! gives every format, stride and offset to a device whose vertex fetch lacks some.

mod fetch;
mod format;
mod layout;

pub use format::VertexFormat;
pub use layout::{VertexAttribute, VertexBufferLayout, VertexStepMode};

use super::{add_resource, invalid_settings, stage_io};
use crate::engine::{Builder, Contract, Copier, Plan, Planner, Result, Transform};
use hashbrown::HashMap;
use layout::Source;
use smallvec::SmallVec;
use std::collections::BTreeMap;
use tinct_ir::BuiltinValue::{InstanceIndex, VertexIndex};
use tinct_ir::{
    Access, AddressSpace, Binding, BuiltinValue, Code, Count, Diagnostic, Function, FunctionId,
    Global, Io, Member, Module, Op, Properties, Purpose, Scalar, Span, Stage, Type, Value,
};

pub(super) const CONTRACT: Contract = Contract::new("vertex-pulling", Properties::empty())
    .precedes(Properties::FIRST_INDEX_ADDED)
    .precedes(Properties::IO_VARIABLES)
    .breaks(Properties::IN_BOUNDS);

/// Replaces a vertex shader's `@location` inputs with reads from read-only storage buffers.
///
/// ```
/// use tinct::{VertexAttribute, VertexBufferLayout, VertexFormat, VertexPulling};
///
/// let program = tinct::Program::from_wgsl(
///     "@vertex fn f(@location(0) at: vec4f) -> @builtin(position) vec4f { return at; }",
/// )?;
/// let at = VertexAttribute { format: VertexFormat::Float32x2, offset: 0, shader_location: 0 };
/// let buffer = VertexBufferLayout { array_stride: 8, attributes: vec![at], ..Default::default() };
/// let pulling = VertexPulling { entry_point: None, group: 1, buffers: vec![buffer] };
/// let pulled = tinct::Pipeline::new().then(pulling).run(&program)?;
/// assert_eq!(pulled.vertex_buffers[&0], tinct::Binding { group: 1, binding: 0 });
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields, rename_all = "camelCase")
)]
pub struct VertexPulling {
    /// The vertex shader to change. By default, all that there are.
    pub entry_point: Option<String>,
    /// The bind group for the buffers. Buffer *i* gets binding *i*, if the shader reads from it.
    pub group: u32,
    /// The pipeline's vertex state.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "layout::with_gaps"))]
    pub buffers: Vec<VertexBufferLayout>,
}

impl Transform for VertexPulling {
    fn contract(&self) -> Contract {
        CONTRACT
    }

    fn plan(&self, planner: &mut Planner<'_>) -> Result<Plan> {
        let sources = layout::sources(&self.buffers)?;
        let module = planner.settle()?;
        let (mut shaders, mut buffers) = (Vec::new(), BTreeMap::new());
        for id in self.shaders(module)? {
            let inputs = stage_io::inputs(module, &module.functions[id]);
            let mut used = Vec::new();
            for input in &inputs {
                used.extend(self.source_of(module, &sources, input)?);
            }
            for source in &used {
                buffers.insert(source.buffer, self.declare(module, source.buffer)?);
            }
            if !used.is_empty() {
                let builtins = inputs.iter().filter_map(|input| input.io.builtin());
                let indices = builtins.chain(used.iter().filter_map(index_of));
                shaders.push((id, Vec::from_iter(indices)));
            }
        }
        if shaders.is_empty() {
            return Ok(Plan::Nothing);
        }
        // Alone, as later transforms plan from the entry point's parameters.
        planner.run_alone(Box::new(move |walk| {
            shaders.iter().try_for_each(|(id, indices)| {
                walk.rewrite(*id, |c| {
                    let (indices_read, firsts) = Default::default();
                    Puller { sources: &sources, buffers: &buffers, indices: indices_read, firsts }
                        .rewrite(c, indices);
                    Ok(())
                })
            })
        }))
    }
}

impl VertexPulling {
    fn shaders(&self, module: &Module) -> Result<Vec<FunctionId>> {
        let wrong_stage =
            |span, message: String| Diagnostic::error(Code::WrongStage, span, message);
        let Some(name) = &self.entry_point else {
            let shaders = module.entry_points().filter(|(.., entry)| entry.stage == Stage::Vertex);
            let shaders = Vec::from_iter(shaders.map(|(id, ..)| id));
            return match shaders.is_empty() {
                true => Err(wrong_stage(Span::NONE, "there is no vertex entry point".into())
                    .note("leave it out for other stages, or name its `entryPoint`")),
                false => Ok(shaders),
            };
        };
        // The compile of another stage has left it behind, with the same options.
        let is_named = |function: &Function| {
            function.header.entry.is_some() && module.names[function.header.name] == **name
        };
        let found = module.find_entry_point(name);
        if found.is_err() && module.functions.iter().any(|(_, function)| is_named(function)) {
            return Ok(Vec::new());
        }
        let id = found?;
        let header = &module.functions[id].header;
        match header.entry.expect("an entry point").stage {
            Stage::Vertex => Ok(vec![id]),
            stage => Err(wrong_stage(header.span, format!("`{name}` is a {stage} entry point"))
                .note("set `entryPoint` to a vertex entry point")),
        }
    }

    /// `None` for a built-in.
    fn source_of(
        &self,
        module: &Module,
        sources: &HashMap<u32, Source>,
        input: &Member,
    ) -> Result<Option<Source>> {
        let Io::Location { index, .. } = input.io else { return Ok(None) };
        if self.buffers.is_empty() {
            return Err(invalid_settings("it has no vertex state")
                .note("set `buffers` to the pipeline's `GPUVertexBufferLayout`s"));
        }
        let name = &module.names[input.name];
        let error =
            |message| Diagnostic::error(Code::InvalidTransformSettings, input.span, message);
        let Some(&source) = sources.get(&index) else {
            return Err(error(format!("no attribute is for `{name}`, at location {index}"))
                .note(format!("add one with a `shaderLocation` of {index}")));
        };
        let scalar = input.ty.scalar().expect("an input is numeric");
        if source.format.scalar() != if scalar.is_float() { Scalar::F32 } else { scalar } {
            let (ty, format) = (module.spell(input.ty), source.format.name());
            let suitable = match scalar {
                Scalar::U32 => "`uint`",
                Scalar::I32 => "`sint`",
                _ => "`float`, `unorm` or `snorm`",
            };
            return Err(error(format!("`{name}` is `{ty}`, which format `{format}` cannot give"))
                .note(format!("choose a {suitable} format for location {index}")));
        }
        Ok(Some(source))
    }

    /// Shaders that are pulled one at a time share their variables.
    fn declare(&self, module: &mut Module, buffer: u32) -> Result<Value> {
        let binding = Some(Binding { group: self.group, binding: buffer });
        let purpose = Purpose::VertexBuffer(buffer);
        let is_it = |global: &Global| (global.binding, global.purpose) == (binding, purpose);
        if let Some((id, _)) = module.live_globals().find(|(_, global)| is_it(global)) {
            return Ok(id.into());
        }
        let words = module.types.array(Type::U32, Count::Runtime).expect("one word is small");
        let ty = Type::pointer(AddressSpace::Storage, words, Access::Read);
        let name = module.names.add(&format!("vertex_buffer_{buffer}"));
        let global = Global { binding, purpose, ..Global::new(name, Span::NONE, ty) };
        Ok(add_resource(module, global)?.into())
    }
}

/// The built-in that picks the element.
fn index_of(source: &Source) -> Option<BuiltinValue> {
    let is_per_vertex = source.step_mode == VertexStepMode::Vertex;
    (source.stride != 0).then_some(if is_per_vertex { VertexIndex } else { InstanceIndex })
}

/// Rewrites one shader, whose only parameters will be the indices.
struct Puller<'a> {
    sources: &'a HashMap<u32, Source>,
    buffers: &'a BTreeMap<u32, Value>,
    indices: HashMap<BuiltinValue, Value>,
    /// The first word of the element, in each buffer that has been read.
    firsts: HashMap<u32, Value>,
}

impl Puller<'_> {
    fn rewrite(&mut self, c: &mut Copier<'_>, needed: &[BuiltinValue]) {
        let source = c.source;
        for index in [VertexIndex, InstanceIndex].into_iter().filter(|i| needed.contains(i)) {
            let param = Op::Param(Io::of(index));
            let value = c.push(param, Type::U32);
            if !source.insts().iter().any(|inst| inst.op == param) {
                c.name(value, index.name());
            }
            self.indices.insert(index, value);
        }
        c.statement(Op::Begin);
        for (id, inst) in source.iter() {
            c.span = inst.span;
            match inst.op {
                Op::Param(io) => {
                    let value = self.read(c, inst.ty, io);
                    c.set(id, value);
                }
                Op::Begin => {}
                _ => c.copy(id),
            }
        }
    }

    fn read(&mut self, b: &mut Builder<'_>, ty: Type, io: Io) -> Value {
        match io {
            Io::Builtin { value, .. } => self.indices[&value],
            Io::Location { index, .. } => {
                let source = self.sources[&index];
                let first = index_of(&source).map(|index| self.first_word(b, source, index));
                fetch::fetch(b, source, self.buffers[&source.buffer], first, ty)
            }
            Io::None => {
                let members = b.module.types.structure(ty).expect("a struct").members.clone();
                let read = |member: &Member| {
                    let value = self.read(b, member.ty, member.io);
                    let name = b.module.names[member.name].to_owned();
                    b.name(value, &name);
                    value
                };
                let values: SmallVec<[Value; 8]> = members.iter().map(read).collect();
                b.construct(ty, values)
            }
        }
    }

    fn first_word(&mut self, b: &mut Builder<'_>, source: Source, index: BuiltinValue) -> Value {
        let index = self.indices[&index];
        *self.firsts.entry(source.buffer).or_insert_with(|| {
            if source.stride == 4 {
                return index;
            }
            let first = b.multiply(index, source.stride / 4);
            b.name(first, &format!("start_{}", source.buffer));
            first
        })
    }
}
