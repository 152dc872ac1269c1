//! Where Tinct means to differ from Tint.

use super::Difference;

struct Known {
    /// Part of the message of the compiler that rejects the shader.
    message: &'static str,
    reason: &'static str,
}

/// Tint rejects these, and Tinct accepts them.
const TINT_REJECTS: &[Known] = &[
    Known {
        message: "statement nesting depth / chaining length exceeds limit",
        reason: "a limit of Tint's: it counts each `else if` as a level of nesting",
    },
    Known {
        message: "reached max expression depth",
        reason: "a limit of Tint's: it counts each operator of a chain as a level of nesting",
    },
    Known {
        message: "maximum parser recursive depth reached",
        reason: "a limit of Tint's: its parser allows less nesting than Tinct's",
    },
];

/// Why the difference is not a fault of Tinct's, if it is not.
pub(super) fn reason(difference: &Difference) -> Option<&'static str> {
    let (table, message) = match difference {
        Difference::TintRejects(message) => (TINT_REJECTS, message),
        Difference::TintCrashes => return Some("Tint crashes or hangs, and so gives no verdict"),
        Difference::TinctRejects(_) | Difference::TinctPanics(_) => return None,
    };
    table.iter().find(|known| message.contains(known.message)).map(|known| known.reason)
}
