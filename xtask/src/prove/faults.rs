//! Mistakes that a compiler could make, planted in its output to show that they would be found.

use super::route::Route;
use crate::targets::Name;
use spirv::Op;
use tinct::spirv::Options;

pub(super) struct Fault {
    pub name: &'static str,
    change: Change,
}

enum Change {
    Text(&'static str, &'static str),
    Opcode(Op, Op),
    Option(fn(&mut Options)),
}

const fn fault(name: &'static str, change: Change) -> Fault {
    Fault { name, change }
}

const IN_SPIRV: &[Fault] = &[
    fault("a remainder for a quotient", Change::Opcode(Op::SDiv, Op::SRem)),
    fault(
        "a shift that drops the sign",
        Change::Opcode(Op::ShiftRightArithmetic, Op::ShiftRightLogical),
    ),
    fault("unsigned comparison of signed numbers", Change::Opcode(Op::SLessThan, Op::ULessThan)),
    fault("an off-by-one comparison", Change::Opcode(Op::ULessThan, Op::ULessThanEqual)),
    fault("no bounds checks", Change::Option(|options| options.robustness = false)),
    fault(
        "workgroup memory left as it was",
        Change::Option(|options| options.zero_workgroup_memory = false),
    ),
];

const IN_TEXT: &[Fault] = &[
    fault("`continue` leaves the loop", Change::Text("continue;", "break;")),
    fault("`&&` for `||`", Change::Text(" || ", " && ")),
    fault("a shift the wrong way", Change::Text(" >> ", " << ")),
    fault("an off-by-one comparison", Change::Text(" <= ", " < ")),
];

pub(super) fn of(route: Route) -> &'static [Fault] {
    if route == Route::Target(Name::Spirv) { IN_SPIRV } else { IN_TEXT }
}

impl Fault {
    pub(super) fn spoil_text(&self, text: &mut String) {
        if let Change::Text(right, wrong) = self.change {
            *text = text.replace(right, wrong);
        }
    }

    pub(super) fn spoil_options(&self, options: &mut Options) {
        if let Change::Option(change) = self.change {
            change(options);
        }
    }

    pub(super) fn spoil_spirv(&self, words: &mut [u32]) {
        const HEADER: usize = 5;
        let Change::Opcode(right, wrong) = self.change else { return };
        let mut at = HEADER;
        while let Some(word) = words.get_mut(at) {
            if *word & 0xffff == right as u32 {
                *word = *word & !0xffff | wrong as u32;
            }
            at += (*word >> 16) as usize;
        }
    }
}
