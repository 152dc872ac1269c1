//! The failures that are no fault of the output. `docs/hlsl.md` shows a small case of each.

use crate::targets::Exception;

pub(super) const ALL: &[Exception] = &[
    Exception {
        id: "",
        message: "`f16` needs shader model 6.2, not 5.1",
        reason: "FXC has no f16",
    },
    Exception {
        id: "",
        message: "needs shader model 6.0, not 5.1",
        reason: "FXC has no subgroups",
    },
];
