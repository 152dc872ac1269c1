//! Lowers each `texture_external` to two `texture_2d<f32>` planes and a uniform buffer that says
//! how to read them. The first plane keeps the texture's binding. [`params`] gives the buffer's
//! layout, and [`access`] what is done with it.

mod access;
mod params;

use crate::engine::{Contract, Copier, Plan, Planner, Result, Transform};
use hashbrown::HashMap;
use smallvec::SmallVec;
use tinct_ir::{
    Access, AddressSpace, Binding, Code, Diagnostic, Global, GlobalId, Id, Inst, InstId, Module,
    Op, Polyfills, Properties, Purpose, Scalar, Texture, TextureClass, Type, Value,
};

pub(super) const CONTRACT: Contract =
    Contract::new("external-texture", Properties::NO_EXTERNAL_TEXTURES)
        .needs_again(Polyfills::FLOAT_TO_INTEGER)
        .needs_again(Polyfills::FLOAT_CLAMP)
        .breaks(Properties::DIRECT_ACCESS);

/// Lowers each `texture_external` to two `texture_2d<f32>` planes and a uniform buffer.
///
/// ```
/// let program = tinct::Program::from_wgsl(
///     "@group(0) @binding(3) var r: texture_external;
///      @fragment fn f() { _ = r; }",
/// )?;
/// let output = tinct::Pipeline::new().then(tinct::ExternalTexture::default()).run(&program)?;
/// let text = output.program.to_wgsl(&Default::default())?.text;
/// assert!(text.contains("var r_plane1: texture_2d<f32>"));
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
pub struct ExternalTexture {
    /// Where the rest of each texture is bound. One that is not listed takes the next numbers after
    /// the highest in its group. Those are counted over the whole module, so that all its entry
    /// points agree.
    pub bindings: Vec<ExternalBindings>,
}

/// The three bindings that stand for one `texture_external`.
///
/// ```
/// let program = tinct::Program::from_wgsl(
///     "@group(0) @binding(3) var r: texture_external;
///      @fragment fn f() { _ = r; }",
/// )?;
/// let [texture, plane1, params] = [3, 8, 9].map(|binding| tinct::Binding { group: 0, binding });
/// let mut options = tinct::spirv::Options::default();
/// options.external_textures.push(tinct::ExternalBindings { texture, plane1, params });
/// assert_eq!(program.to_spirv("f", &options)?.interface.resources[2].binding, params);
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub struct ExternalBindings {
    /// The texture's own binding, which its first plane keeps.
    pub texture: Binding,
    /// The second plane.
    pub plane1: Binding,
    /// The uniform buffer that says how to read the planes.
    pub params: Binding,
}

/// The two planes, and the pointer to the parameters.
type Parts = [Value; 3];

impl Transform for ExternalTexture {
    fn contract(&self) -> Contract {
        CONTRACT
    }

    fn plan(&self, planner: &mut Planner<'_>) -> Result<Plan> {
        if !super::has_texture(planner.pending(), |texture| texture.class == TextureClass::External)
        {
            return Ok(Plan::Nothing);
        }
        let module = planner.settle()?;
        let plane = module.types.add_texture(Texture::d2(TextureClass::Sampled(Scalar::F32)));
        let params = Type::pointer(AddressSpace::Uniform, params::declare(module), Access::Read);
        let mut lowering = Lowering {
            types: [plane, plane, params],
            globals: HashMap::new(),
            locals: HashMap::new(),
        };
        let first_added = GlobalId::new(module.globals.len());
        for (id, bindings) in self.assign_bindings(module)? {
            lowering.split_global(module, id, bindings);
        }
        super::check_bindings_from(module, first_added)?;
        Ok(Plan::pass(move |walk| {
            walk.rewrite_all(|copier| {
                lowering.locals.clear();
                copier.source.iter().for_each(|(id, inst)| lowering.lower(copier, id, inst));
            })
        }))
    }
}

fn is_external(module: &Module, ty: Type) -> bool {
    module.types.texture(ty).is_some_and(|texture| texture.class == TextureClass::External)
}

impl ExternalTexture {
    fn assign_bindings(&self, module: &Module) -> Result<Vec<(GlobalId, ExternalBindings)>> {
        let census = module.census();
        let (mut chosen, mut highest_chosen) = (HashMap::new(), HashMap::new());
        for bindings in self.bindings.iter().rev() {
            chosen.insert(bindings.texture, *bindings);
            for Binding { group, binding } in [bindings.plane1, bindings.params] {
                let so_far = highest_chosen.entry(group).or_insert(binding);
                *so_far = binding.max(*so_far);
            }
        }
        let listed =
            chosen.keys().flat_map(|&own| census.holders(own).map(move |id| (own.group, id)));
        let mut listed =
            Vec::from_iter(listed.filter(|&(_, id)| is_external(module, module.globals[id].ty)));
        listed.sort_unstable();

        let assign = |(id, global): (GlobalId, &Global)| {
            let own @ Binding { group, .. } = global.binding.expect("a texture has a binding");
            let rank = |textures: &[(u32, GlobalId)]| {
                let first = textures.partition_point(|&(other, _)| other < group);
                (textures.partition_point(|&other| other < (group, id)) - first) as u32
            };
            let next = |step| {
                let highest = census.highest_in(group).max(highest_chosen.get(&group).copied());
                let taken = 2 * (rank(&census.external_textures) - rank(&listed));
                let binding = highest.and_then(|highest| highest.checked_add(taken + step));
                let binding = binding.ok_or_else(|| no_binding_left(module, global));
                binding.map(|binding| Binding { group, binding })
            };
            Ok(match chosen.get(&own) {
                Some(&chosen) => (id, chosen),
                None => (id, ExternalBindings { texture: own, plane1: next(1)?, params: next(2)? }),
            })
        };
        module.live_globals().filter(|(_, g)| is_external(module, g.ty)).map(assign).collect()
    }
}

#[cold]
fn no_binding_left(module: &Module, texture: &Global) -> Diagnostic {
    let name = &module.names[texture.name];
    let message =
        format!("there is no binding number left for the rest of external texture `{name}`");
    Diagnostic::error(Code::BindingClash, texture.span, message)
}

struct Lowering {
    /// Of the [`Parts`].
    types: [Type; 3],
    globals: HashMap<Value, Parts>,
    /// For the parameters and `let`s of the function that is being copied.
    locals: HashMap<Value, Parts>,
}

impl Lowering {
    fn split_global(&mut self, module: &mut Module, id: GlobalId, bindings: ExternalBindings) {
        let texture = module.globals[id];
        module.globals.replace(id, Global { ty: self.types[0], ..texture });
        let mut add = |suffix, ty, binding, purpose| {
            let name = module.names.derive(texture.name, suffix);
            super::add_variable(
                module,
                Global { name, ty, binding: Some(binding), purpose, ..texture },
            )
        };
        let plane1 = add("plane1", self.types[1], bindings.plane1, Purpose::ExternalPlane(id));
        let params = add("params", self.types[2], bindings.params, Purpose::ExternalParams(id));
        self.globals.insert(id.into(), [id, plane1, params].map(Value::from));
    }

    fn parts(&self, value: Value) -> Option<Parts> {
        self.globals.get(&value).or_else(|| self.locals.get(&value)).copied()
    }

    fn lower(&mut self, c: &mut Copier<'_>, id: InstId, inst: &Inst) {
        c.span = inst.span;
        let source = c.source;
        let first_parts = source.operands(inst.op).next().and_then(|first| self.parts(first));
        match (inst.op, first_parts) {
            (Op::Param(_), _) if is_external(c.module, inst.ty) => {
                let parts = self.types.map(|ty| c.push(inst.op, ty));
                self.locals.insert(id.into(), parts);
                c.set(id, parts[0]);
            }
            (Op::Let(_), Some(parts)) => {
                // The parts stay in use, as the texture was.
                parts
                    .into_iter()
                    .zip(self.types)
                    .for_each(|(part, ty)| _ = c.push(Op::Let(part), ty));
                self.locals.insert(id.into(), parts);
            }
            (Op::Call { callee, args }, _) => {
                let mut new_args = SmallVec::<[Value; 8]>::new();
                for &arg in &source[args] {
                    match self.parts(arg) {
                        Some(parts) => new_args.extend(parts),
                        None => new_args.push(c.map(arg)),
                    }
                }
                let args = c.list(new_args);
                c.replace(id, Inst { op: Op::Call { callee, args }, ..*inst });
            }
            (Op::Builtin { builtin, args, .. }, Some(parts)) => {
                let rest: SmallVec<[Value; 2]> =
                    source[args][1..].iter().map(|&arg| c.map(arg)).collect();
                let result = access::call(c, builtin, parts, &rest, self.globals.len() == 1);
                c.set(id, result);
            }
            _ => c.copy(id),
        }
    }
}
