//! What code asks of a resource beyond its type: which sampler goes with a texture, and how much
//! of a buffer its views need.
//!
//! A demand on a parameter waits with its function, and each call restates it for its arguments.
//! So a body is read once, however many paths lead to it.

use hashbrown::{HashMap, HashSet};
use tinct_ir::{Body, Builtin, Family, FunctionId, Id, InstId, Module, Op, OpSet, Role, Roots};
use tinct_ir::{TextureCall, Type, Value};

const DEMANDING: OpSet = OpSet::family(Family::Texture).union(OpSet::builtins(VIEWS));
const VIEWS: &[Builtin] = &[Builtin::BufferView, Builtin::BufferArrayView];

/// Each value is a module-scope variable or a parameter.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Demand {
    Pair { texture: Value, sampler: Value },
    View { buffer: Value, bytes: u64 },
}

impl Demand {
    fn map(self, new: impl Fn(Value) -> Value) -> Demand {
        match self {
            Demand::Pair { texture, sampler } => {
                Demand::Pair { texture: new(texture), sampler: new(sampler) }
            }
            Demand::View { buffer, bytes } => Demand::View { buffer: new(buffer), bytes },
        }
    }

    fn positions(self) -> [Option<usize>; 2] {
        match self {
            Demand::Pair { texture, sampler } => [position(texture), position(sampler)],
            Demand::View { buffer, .. } => [position(buffer), None],
        }
    }

    /// With `argument` in the place of its one parameter.
    fn given(self, argument: Value) -> Demand {
        self.map(|value| position(value).map_or(value, |_| argument))
    }
}

/// Parameters open a body, so an instruction's number is a position.
fn position(root: Value) -> Option<usize> {
    root.as_inst().map(Id::index)
}

/// A function, and a position among its parameters.
type Parameter = (FunctionId, usize);

/// The demands that wait for one argument. Those of callees are linked and not copied, or a chain
/// of calls that each add one would take quadratic space.
#[derive(Default)]
struct Waiting {
    demands: Vec<Demand>,
    passed_to: Vec<Parameter>,
}

#[derive(Default)]
pub(super) struct Demands {
    on_one_parameter: HashMap<Parameter, Waiting>,
    on_two_parameters: HashMap<FunctionId, Vec<Demand>>,
    roots: Roots,
}

impl Demands {
    /// Gives `settle` each demand on variables that this function makes, itself or by what it
    /// passes to its callees. Those must have been traced.
    pub(super) fn trace(
        &mut self,
        module: &Module,
        id: FunctionId,
        mut settle: impl FnMut(Demand),
    ) {
        let body = &module.functions[id].body;
        let is_any_waiting =
            !(self.on_one_parameter.is_empty() && self.on_two_parameters.is_empty());
        if !is_any_waiting && !body.summary().ops.intersects(DEMANDING) {
            return;
        }
        self.roots.trace(body);
        let (mut made, mut seen) = (Vec::new(), HashSet::new());
        for inst in body.insts() {
            match inst.op {
                Op::Builtin { builtin, args, .. } => {
                    made.extend(of_builtin(module, body, builtin, &body[args], inst.ty));
                }
                Op::Call { callee, args } if is_any_waiting => {
                    self.pass(id, callee, &body[args], &mut made);
                }
                _ => continue,
            }
            for demand in made.drain(..).map(|demand| demand.map(|value| self.roots.of(value))) {
                match demand.positions() {
                    [None, None] => settle(demand),
                    _ if !seen.insert(demand) => {}
                    [Some(one), None] | [None, Some(one)] => {
                        self.on_one_parameter.entry((id, one)).or_default().demands.push(demand);
                    }
                    _ => self.on_two_parameters.entry(id).or_default().push(demand),
                }
            }
        }
    }

    /// Restates a callee's demands for the arguments of one call.
    fn pass(
        &mut self,
        caller: FunctionId,
        callee: FunctionId,
        args: &[Value],
        made: &mut Vec<Demand>,
    ) {
        let pairs = self.on_two_parameters.get(&callee).into_iter().flatten();
        made.extend(
            pairs.map(|pair| pair.map(|value| position(value).map_or(value, |at| args[at]))),
        );
        for (index, &argument) in args.iter().enumerate() {
            let parameter = (callee, index);
            if !self.on_one_parameter.contains_key(&parameter) {
                continue;
            }
            match position(self.roots.of(argument)) {
                Some(own) => self
                    .on_one_parameter
                    .entry((caller, own))
                    .or_default()
                    .passed_to
                    .push(parameter),
                None => made.extend(self.gather(parameter).iter().map(|it| it.given(argument))),
            }
        }
    }

    /// All that waits for a parameter. The links are followed once, and replaced by what they gave.
    fn gather(&mut self, parameter: Parameter) -> &[Demand] {
        if !self.on_one_parameter[&parameter].passed_to.is_empty() {
            let (mut pending, mut visited) = (vec![parameter], HashSet::new());
            let (mut all, mut seen) = (Waiting::default(), HashSet::new());
            // Demands that differ only in the position of their parameter are one.
            let first = Value::from(InstId::new(0));
            while let Some(next) = pending.pop() {
                let Waiting { demands, passed_to } = &self.on_one_parameter[&next];
                all.demands.extend(demands.iter().filter(|it| seen.insert(it.given(first))));
                pending.extend(passed_to.iter().filter(|&&link| visited.insert(link)));
            }
            self.on_one_parameter.insert(parameter, all);
        }
        &self.on_one_parameter[&parameter].demands
    }
}

fn of_builtin(
    module: &Module,
    body: &Body,
    builtin: Builtin,
    args: &[Value],
    result: Type,
) -> Option<Demand> {
    if VIEWS.contains(&builtin) {
        // A view's offset does not count: past the end, it gives an invalid pointer and no error.
        let bytes = module.types.least_size(result.pointee());
        return Some(Demand::View { buffer: args[0], bytes });
    }
    if builtin.family() != Family::Texture {
        return None;
    }
    let call = TextureCall::new(&module.types, builtin, args, |arg| module.type_of(body, arg));
    Some(Demand::Pair { texture: call[Role::Texture], sampler: call.get(Role::Sampler)? })
}
