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
    Exception {
        id: "subgroup_size_control/override",
        message: "from 4 to 128 invocations",
        reason: "the run gives the override the value 1, which is no device's subgroup size",
    },
    Exception {
        id: "type=f16;",
        message: "SUBMUL",
        reason: "lavapipe starts an exclusive product of f16s from the wrong number",
    },
];
