//! What the engine promises a transform, and holds it to.

use std::sync::Arc;
use tinct_ir::{
    BinaryOp, Binding, Code, Inst, Module, Op, OpSet, Opcode, Polyfills, Properties, Value, text,
};
use tinct_transform::engine::{self, Builder, Contract, Plan, Planner, Result, Rule, Transform};
use tinct_transform::transforms::*;

fn module(source: &str) -> Module {
    tinct_check::check(source, &tinct_check::Features::ALL).module.unwrap()
}

/// Turns one integer operator into another.
#[derive(Clone, Copy)]
struct Swap(&'static str, BinaryOp, BinaryOp);

impl Transform for Swap {
    fn contract(&self) -> Contract {
        Contract::new(self.0, Properties::empty())
    }

    fn plan(&self, _: &mut Planner<'_>) -> Result<Plan> {
        Ok(Plan::rule(*self))
    }
}

impl Rule for Swap {
    fn triggers(&self, _: bool) -> OpSet {
        OpSet::of(&[Opcode::unsigned(self.1)])
    }

    fn rewrite(&mut self, b: &mut Builder<'_>, inst: Inst) -> Option<Value> {
        let Op::Binary(_, left, right) = inst.op else { return None };
        let op = self.2;
        Some(b.call_helper(self.0, inst.ty, [left, right], |b, [l, r]| b.binary(l, op, r)))
    }
}

const TO_OR: Swap = Swap("to_or", BinaryOp::And, BinaryOp::Or);
const TO_XOR: Swap = Swap("to_xor", BinaryOp::Or, BinaryOp::Xor);
const MASKS: &str =
    "fn mask(a: u32) -> u32 { return a & a & 1; } fn other(a: u32) -> u32 { return a + a; }";

#[test]
fn what_a_rule_emits_reaches_only_later_rules() {
    let source = module(MASKS);
    let forwards = engine::run(&source, &[&TO_OR, &TO_XOR]).unwrap();
    assert_eq!(forwards.history, ["to_or", "to_xor"]);
    assert!(!forwards.contents.ops.contains(Opcode::unsigned(BinaryOp::Or)));
    let backwards = engine::run(&source, &[&TO_XOR, &TO_OR]).unwrap();
    assert_eq!(backwards.history, ["to_or"]);
    assert!(backwards.contents.ops.contains(Opcode::unsigned(BinaryOp::Or)));
}

#[test]
fn one_walk_gives_what_several_do() {
    let (source, mut seen) = (module(MASKS), Vec::new());
    let transforms: [&dyn Transform; 3] = [&TO_OR, &BoundLoops, &TO_XOR];
    let (mut stepwise, mut note) = (source.clone(), |name, _: &Module| seen.push(name));
    let steps = |planner: &mut Planner<'_>| transforms.iter().try_for_each(|&it| planner.add(it));
    engine::apply(&mut stepwise, Some(&mut note), steps).unwrap();
    assert_eq!(text(&stepwise), text(&engine::run(&source, &transforms).unwrap()));
    assert_eq!(seen, ["to_or", "to_xor"]);
}

#[test]
fn a_helper_is_made_once_and_an_untouched_function_is_shared() {
    let source = module(MASKS);
    let result = engine::run(&source, &[&TO_OR]).unwrap();
    assert_eq!(result.contents.functions.len(), 3);
    let is_shared = |&id: &_| Arc::ptr_eq(&source.functions[id], &result.functions[id]);
    assert!(source.contents.functions.iter().map(is_shared).eq([false, true]));
}

#[test]
fn a_rule_is_planned_for_what_only_an_earlier_rule_emits() {
    let source = module(MASKS);
    let division = TargetPolyfills(Polyfills::INTEGER_DIVISION);
    assert!(engine::run(&source, &[&division]).unwrap().history.is_empty());
    let to_divide = Swap("to_divide", BinaryOp::And, BinaryOp::Divide);
    let result = engine::run(&source, &[&to_divide, &division]).unwrap();
    assert_eq!(result.history, ["to_divide", "polyfill"]);
}

#[test]
fn functions_stay_in_call_order_however_many_there_are() {
    let link = |at: usize| format!("fn f{at}() {{ f{}(); f{}(); }}", at - 1, at / 2);
    let chain = String::from_iter((1..200).map(link));
    let source = module(&format!("fn f0() {{}} {chain} @fragment fn main() {{ f150(); }}"));
    let result = engine::run(&source, &[&SingleEntryPoint::default()]).unwrap();
    let names = result.live_functions().map(|(_, it)| result.names[it.header.name].to_owned());
    assert!(names.eq((0..=150).map(|at| format!("f{at}")).chain(["main".into()])));
}

#[test]
fn the_census_follows_moves_whether_or_not_they_thaw_the_variables() {
    let uniform = |at| format!("@group(0) @binding({at}) var<uniform> r{at}: u32;");
    let source = module(&(String::from_iter((0..64).map(uniform)) + "var<immediate> i: vec2u;"));
    for count in [1, 8, 9, 64] {
        let to_group_3 = |binding| {
            let [from, to] = [0, 3].map(|group| Binding { group, binding });
            BindingMove { from, to }
        };
        let remap = RemapBindings { bindings: (0..count).map(to_group_3).collect() };
        let result = engine::run(&source, &[&remap]).unwrap();
        assert_eq!(result.census().highest_in(3), Some(count - 1));
        assert_eq!((result.spare_group(), result.immediate_size()), (4, 8));
        assert_eq!((source.spare_group(), source.census().highest_in(3)), (1, None));
    }
}

#[test]
fn a_promise_holds_even_if_there_was_nothing_to_do() {
    let result = engine::run(&module(MASKS), &[&ExternalTexture::default()]).unwrap();
    assert!(result.properties.contains(Properties::NO_EXTERNAL_TEXTURES));
    assert!(result.history.is_empty());
}

#[test]
fn a_missing_requirement_names_its_provider_and_what_undid_it() {
    let source = module(
        "@group(0) @binding(0) var<uniform> table: array<vec4f, 2>;
        @compute @workgroup_size(1) fn main() { let copy = table; }",
    );
    let error = engine::run(&source, &[&DirectAccess]).unwrap_err();
    assert_eq!(error.code, Code::TransformOrder);
    assert_eq!(error.message, "`direct-access` needs `single-entry-point` to run before it");

    let error = engine::run(
        &source,
        &[
            &SingleEntryPoint::default(),
            &SubstituteOverrides::default(),
            &TargetPolyfills(Default::default()),
            &DirectAccess,
            &SplitBufferAccess,
            &FlattenBuffers,
        ],
    );
    let note = "`split-buffer-access` undoes it, so put `direct-access` after that";
    assert_eq!(error.unwrap_err().notes, [note]);
}
