//! Lowers each `texture_external` to two `texture_2d<f32>` planes and a uniform buffer that says
//! how to read them. The first plane keeps the texture's binding. [`params`] gives the buffer's
//! layout, and [`access`] what is done with it.

mod access;
mod params;

use crate::engine::{Contract, Copier, Plan, Planner, Result, Transform};
use hashbrown::HashMap;
use smallvec::SmallVec;
use tinct_ir::{
    Access, AddressSpace, Binding, Code, Diagnostic, Global, GlobalId, Inst, InstId, Module, Op,
    Polyfills, Properties, Purpose, Scalar, Texture, TextureClass, Type, Value,
};

pub(super) const CONTRACT: Contract =
    Contract::new("external-texture", Properties::NO_EXTERNAL_TEXTURES)
        .needs_again(Polyfills::FLOAT_TO_INTEGER)
        .needs_again(Polyfills::FLOAT_CLAMP)
        .breaks(Properties::DIRECT_ACCESS);

/// Lowers each `texture_external` to two `texture_2d<f32>` planes and a uniform buffer.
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
        for (id, bindings) in self.assign_bindings(module)? {
            lowering.split_global(module, id, bindings)?;
        }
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
        let declared = module.globals.iter().filter_map(|(_, global)| global.binding);
        let chosen = self.bindings.iter().flat_map(|bindings| [bindings.plane1, bindings.params]);
        let mut highest = HashMap::new();
        for Binding { group, binding } in declared.chain(chosen) {
            let so_far = highest.entry(group).or_insert(binding);
            *so_far = binding.max(*so_far);
        }
        let mut assigned = Vec::new();
        for (id, global) in
            module.globals.iter().filter(|(_, global)| is_external(module, global.ty))
        {
            let own = global.binding.expect("a texture has a binding");
            let mut next = || -> Result<Binding> {
                let last = highest.get_mut(&own.group).expect("its own binding was counted");
                *last = last.checked_add(1).ok_or_else(|| no_binding_left(module, global))?;
                Ok(Binding { binding: *last, ..own })
            };
            let bindings = match self.bindings.iter().find(|chosen| chosen.texture == own) {
                Some(&chosen) => chosen,
                None => ExternalBindings { texture: own, plane1: next()?, params: next()? },
            };
            if module.is_live(id) {
                assigned.push((id, bindings));
            }
        }
        Ok(assigned)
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
    fn split_global(
        &mut self,
        module: &mut Module,
        id: GlobalId,
        bindings: ExternalBindings,
    ) -> Result {
        let texture = module.globals[id];
        module.globals.replace(id, Global { ty: self.types[0], ..texture });
        let mut add = |suffix, ty, binding, purpose| {
            let name = module.names.add(&format!("{}_{suffix}", &module.names[texture.name]));
            super::add_resource(
                module,
                Global { name, ty, binding: Some(binding), purpose, ..texture },
            )
        };
        let plane1 = add("plane1", self.types[1], bindings.plane1, Purpose::ExternalPlane(id))?;
        let params = add("params", self.types[2], bindings.params, Purpose::ExternalParams(id))?;
        self.globals.insert(id.into(), [id, plane1, params].map(Value::from));
        Ok(())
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
                let result = access::call(c, builtin, parts, &rest);
                c.set(id, result);
            }
            _ => c.copy(id),
        }
    }
}
