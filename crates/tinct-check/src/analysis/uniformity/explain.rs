//! Tells the story of a failure: from the value that may differ between invocations, through
//! variables, conditions and calls, to the built-in function that needs them to agree.

use super::Analysis;
use super::graph::{Node, Place, Step};
use super::summary::{Demand, Subject};
use crate::analysis::{function_name, label_chain, roots};
use tinct_ir::{AddressSpace, Builtin, Code, Diagnostic, Family, Inst, Module, Op, Span};

#[cold]
pub(super) fn failure(analysis: &Analysis, failed: &Demand) -> Diagnostic {
    let Analysis { module, graph, summaries, .. } = analysis;
    let between = |cause, effect| {
        graph.steps_between(cause, effect).into_iter().map(|step| describe(module, step))
    };
    let mut steps: Vec<_> = between(Node::VARYING, failed.node).collect();
    let (mut demand, mut subject) = (failed, failed.subject);
    while let Some(reason) = summaries.reason(demand) {
        let (callee, _) = reason.at;
        let name = function_name(module, callee);
        let span = inst(module, demand.at).span;
        match subject {
            Subject::Control => {
                steps.push((span, format!("so only some invocations call `{name}`")));
            }
            Subject::Input(input) => {
                let (parameter, _) = (module.functions[callee].params().nth(input.parameter()))
                    .expect("the callee has this parameter");
                let parameter = roots::name(module, callee, parameter.into());
                let how = if input.is_contents() { "through" } else { "as" };
                steps.push((span, format!("it is passed to `{name}` {how} `{parameter}`")));
                steps.extend(between(summaries.input_node(callee, input), reason.node));
                subject = reason.subject;
            }
        }
        demand = reason;
    }

    let call = inst(module, demand.at);
    let Op::Builtin { builtin, .. } = call.op else { unreachable!("a need starts at a built-in") };
    let (message, outcome) = match subject {
        Subject::Control => (
            format!("`{builtin}` must be called in uniform control flow"),
            "so only some invocations may get here",
        ),
        Subject::Input(_) => (
            format!("the {} given to `{builtin}` must be uniform", uniform_argument(builtin)),
            "so invocations may not agree on it here",
        ),
    };
    steps.push((call.span, outcome.to_owned()));
    for (number, (_, text)) in (1..).zip(&mut steps) {
        *text = format!("({number}) {text}");
    }
    let diagnostic = Diagnostic::new(failed.severity, code(builtin), call.span, message);
    with_mends(label_chain(diagnostic, steps), builtin, subject)
}

fn inst(module: &Module, (function, id): Place) -> &Inst {
    &module.functions[function].body[id]
}

fn describe(module: &Module, Step { at, root }: Step) -> (Span, String) {
    const DIFFERS: &str = "may differ between invocations";
    let (function, inst) = (at.0, inst(module, at));
    let name = root.map_or("", |root| roots::name(module, function, root));
    let text = match inst.op {
        Op::Param(_) => format!("the input `{name}` {DIFFERS}"),
        Op::Load(pointer) => {
            let memory = match module.type_of(&module.functions[function].body, pointer).space() {
                Some(AddressSpace::Private) => "private memory",
                Some(AddressSpace::Workgroup) => "workgroup memory",
                _ => "a writable storage buffer",
            };
            format!("what is read from `{name}`, in {memory}, {DIFFERS}")
        }
        Op::Builtin { builtin, .. } => format!("the result of `{builtin}` {DIFFERS}"),
        Op::Var(_) => format!("`{name}` starts with a value that depends on it"),
        Op::Store { .. } => format!("that makes `{name}` non-uniform here"),
        Op::Call { callee, .. } if root.is_some() => {
            format!(
                "`{name}` is non-uniform after this call to `{}`",
                function_name(module, callee)
            )
        }
        Op::Call { callee, .. } => {
            format!("the result of `{}` depends on it", function_name(module, callee))
        }
        Op::Return(_) => "what is returned here depends on it".to_owned(),
        Op::ShortCircuit(operator, _) => {
            format!("it decides if the right of `{operator}` is evaluated")
        }
        Op::BreakIf(_) | Op::BreakUnless(_) => "it decides when the loop ends".to_owned(),
        _ => "it decides which branch is taken".to_owned(),
    };
    (inst.span, text)
}

fn code(builtin: Builtin) -> Code {
    match builtin.family() {
        Family::Barrier => Code::BarrierUniformity,
        Family::Subgroup => Code::SubgroupUniformity,
        _ => Code::DerivativeUniformity,
    }
}

fn uniform_argument(builtin: Builtin) -> &'static str {
    match builtin {
        Builtin::WorkgroupUniformLoad => "pointer",
        Builtin::SubgroupShuffleXor => "mask",
        _ => "delta",
    }
}

fn with_mends(diagnostic: Diagnostic, builtin: Builtin, subject: Subject) -> Diagnostic {
    const MOVE: &str = "move the call to where every invocation gets to it";
    let mend = match (builtin, subject) {
        (Builtin::WorkgroupUniformLoad, Subject::Input(_)) => {
            "copy the value to a workgroup variable of its own, and load that".to_owned()
        }
        (_, Subject::Input(_)) => {
            "`subgroupShuffle` lets each invocation pick its source".to_owned()
        }
        (Builtin::TextureSample | Builtin::TextureSampleBias, _) => {
            format!("{MOVE}, or use `textureSampleLevel` or `textureSampleGrad`")
        }
        (Builtin::TextureSampleCompare, _) => format!("{MOVE}, or use `textureSampleCompareLevel`"),
        _ if builtin.family() == Family::Barrier => {
            format!("{MOVE}, or share one value for the condition with `workgroupUniformLoad`")
        }
        _ => MOVE.to_owned(),
    };
    let rule = match builtin.family() {
        Family::Barrier => return diagnostic.note(mend),
        Family::Subgroup => "subgroup_uniformity",
        _ => "derivative_uniformity",
    };
    let filter = format!("if the invocations do agree, `@diagnostic(off, {rule})` allows the call");
    diagnostic.note(mend).note(filter)
}
