//! What a caller must know of a function: the spec's tags.

use super::dependence::{Dependence, Seen};
use super::graph::{Input, Inputs, Node, Place};
use std::ops::Range;
use tinct_ir::{FunctionId, Id, Severity};

/// The part of a call that must be uniform.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Subject {
    Control,
    Input(Input),
}

/// A call that needs something to be uniform.
#[derive(Clone, Copy)]
pub(super) struct Demand {
    pub(super) at: Place,
    pub(super) subject: Subject,
    pub(super) severity: Severity,
    /// What the subject depends on, in the calling function.
    pub(super) node: Node,
    /// The callee's [`Need`], unless that is a built-in function.
    reason: Option<u32>,
}

impl Demand {
    pub(super) fn new(
        at: Place,
        subject: Subject,
        severity: Severity,
        reason: Option<u32>,
    ) -> Self {
        Demand { at, subject, severity, node: Node::UNIFORM, reason }
    }
}

/// What a function needs of its callers, because of a demand in it.
struct Need {
    subject: Subject,
    demand: Demand,
}

/// Something that a function gives back.
#[derive(Clone, Copy)]
pub(super) struct Output {
    /// The pointer parameter whose contents these are. Without one, this is the result.
    pub(super) parameter: Option<usize>,
    pub(super) node: Node,
}

/// What an [`Output`] depends on. If it varies whatever the caller does, its node says so.
pub(super) struct Effect {
    pub(super) output: Output,
    /// An earlier effect of the function, all of whose inputs this one has too. Then `inputs` has
    /// only the rest, which keeps a call cheap when many outputs depend on many inputs.
    pub(super) extends: Option<usize>,
    inputs: Range<usize>,
}

#[derive(Clone, Default)]
struct Summary {
    needs: Range<usize>,
    /// Only worked out when a caller asks.
    effects: Option<Range<usize>>,
    /// In the graph that its needs come from.
    inputs: Inputs,
}

pub(super) struct Summaries {
    functions: Vec<Summary>,
    needs: Vec<Need>,
    effects: Vec<Effect>,
    inputs: Vec<Input>,
}

impl Summaries {
    pub(super) fn new(functions: usize) -> Summaries {
        let (needs, effects, inputs) = Default::default();
        Summaries { functions: vec![Summary::default(); functions], needs, effects, inputs }
    }

    pub(super) fn has_needs(&self, function: FunctionId) -> bool {
        !self.functions[function.index()].needs.is_empty()
    }

    /// What a call to `callee` demands: control flow first, then any arguments.
    pub(super) fn demands(&self, at: Place, callee: FunctionId) -> impl Iterator<Item = Demand> {
        self.functions[callee.index()].needs.clone().map(move |index| {
            let Need { subject, demand } = self.needs[index];
            Demand::new(at, subject, demand.severity, Some(index as u32))
        })
    }

    /// The demand in the callee that `demand` comes from.
    pub(super) fn reason(&self, demand: &Demand) -> Option<&Demand> {
        Some(&self.needs[demand.reason? as usize].demand)
    }

    /// `demands` are the ones that a caller can meet, the most severe first. Each takes it for
    /// granted that control flow starts out uniform.
    pub(super) fn set_needs(&mut self, function: FunctionId, demands: &[Demand], on: &Dependence) {
        let start = self.needs.len();
        self.needs
            .extend(demands.first().map(|&demand| Need { subject: Subject::Control, demand }));
        let mut needed = Seen::default();
        for &demand in demands {
            needed.add(on.inputs(demand.node), |input| {
                self.needs.push(Need { subject: Subject::Input(input), demand });
            });
        }
        self.functions[function.index()].needs = start..self.needs.len();
    }

    /// Whether the function's effects are still to be worked out. Only says so once.
    pub(super) fn claim(&mut self, function: FunctionId) -> bool {
        let effects = &mut self.functions[function.index()].effects;
        effects.is_none() && effects.replace(0..0).is_none()
    }

    /// `None` if they have not been worked out.
    pub(super) fn effects(&self, function: FunctionId) -> Option<&[Effect]> {
        Some(&self.effects[self.functions[function.index()].effects.clone()?])
    }

    pub(super) fn inputs_of(&self, effect: &Effect) -> &[Input] {
        &self.inputs[effect.inputs.clone()]
    }

    pub(super) fn set_inputs(&mut self, function: FunctionId, inputs: Inputs) {
        self.functions[function.index()].inputs = inputs;
    }

    pub(super) fn input_node(&self, function: FunctionId, input: Input) -> Node {
        self.functions[function.index()].inputs.node(input)
    }

    pub(super) fn set_effects(
        &mut self,
        function: FunctionId,
        outputs: &mut [Output],
        on: &Dependence,
    ) {
        let first_effect = self.effects.len();
        outputs.sort_by_key(|output| on.inputs(output.node).len());
        for (index, &(mut output)) in outputs.iter().enumerate() {
            let (set, start) = (on.inputs(output.node), self.inputs.len());
            let mut earlier = outputs[..index].iter().map(|earlier| on.inputs(earlier.node));
            let extends = earlier.rposition(|earlier| earlier.is_within(set));
            let shared = extends.map(|earlier| on.inputs(outputs[earlier].node));
            Seen::from(shared.unwrap_or_default()).add(set, |input| self.inputs.push(input));
            if on.varies(output.node) {
                output.node = output.node.found_varying();
            }
            self.effects.push(Effect { output, extends, inputs: start..self.inputs.len() });
        }
        self.functions[function.index()].effects = Some(first_effect..self.effects.len());
    }
}
