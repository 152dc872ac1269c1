//! Whether control can get to the end of a function, as WGSL's behaviour analysis sees it.

use super::plan::{Form, Plan};
use tinct_ir::{Body, Op};

struct Construct {
    /// Whether control gets to it.
    is_reached: bool,
    /// Whether a `break` leaves it.
    is_breakable: bool,
    /// Whether control can come out at its end from an arm or a `break` so far.
    exits: bool,
    /// Whether it can be left with no arm taken.
    may_be_skipped: bool,
    is_flat: bool,
}

/// Whether control can get to the last instruction, once the function is printed as `plan` says.
#[cold]
pub(super) fn reaches_end(body: &Body, plan: &Plan) -> bool {
    let (mut open, mut is_reached) = (Vec::<Construct>::new(), true);
    for (id, inst) in body.iter().take(body.insts().len() - 1) {
        match (inst.op, open.last_mut()) {
            (op @ (Op::If(_) | Op::Switch(_) | Op::Loop), _) => {
                let (is_if, is_flat) = (matches!(op, Op::If(_)), plan[id].form == Form::FlatChain);
                let (is_breakable, may_be_skipped) = (!is_if, is_if);
                open.push(Construct {
                    is_reached,
                    is_breakable,
                    exits: false,
                    may_be_skipped,
                    is_flat,
                });
                is_reached &= !matches!(op, Op::Switch(_));
            }
            (op @ (Op::ElseIf | Op::Else | Op::Case { .. }), Some(choice)) => {
                choice.exits |= std::mem::replace(&mut is_reached, choice.is_reached);
                choice.may_be_skipped &= op != Op::Else || choice.is_flat;
            }
            (Op::Continuing, Some(repeated)) => is_reached = repeated.is_reached,
            (op @ (Op::EndIf | Op::EndSwitch | Op::EndLoop), Some(ended)) => {
                let falls_out = is_reached && op != Op::EndLoop;
                is_reached = ended.is_reached && (ended.exits || falls_out || ended.may_be_skipped);
                open.pop();
            }
            (op @ (Op::Break | Op::BreakIf(_) | Op::BreakUnless(_)), _) => {
                let left = open.iter_mut().rfind(|it| it.is_breakable);
                left.expect("inside a loop or switch").exits |= is_reached;
                is_reached &= op != Op::Break;
            }
            (Op::Continue | Op::Return(_), _) => is_reached = false,
            _ => {}
        }
    }
    is_reached
}
