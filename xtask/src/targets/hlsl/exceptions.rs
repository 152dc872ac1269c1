//! The failures that are no fault of the output. `docs/hlsl.md` shows a small case of each.

use crate::targets::Exception;

const HALF_STORES: &str =
    "with -spirv, DXC stores an f16 by rewriting its whole word, so neighbours race";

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
    // The low half of the word is left as it was filled, with 999.
    Exception { id: "type=f16;", message: "03e7, want", reason: HALF_STORES },
    Exception { id: "runtime_sized:elementType=f16", message: "0000, want", reason: HALF_STORES },
    Exception {
        id: "f16_conversion:i32:",
        message: "65504]",
        reason: "with -spirv, DXC cuts an int to 16 bits before it converts it to f16",
    },
];
