//! The invocations of a dispatch, numbered workgroup by workgroup.

use crate::{MAX_INVOCATIONS, MAX_WORKGROUPS, Options, Result};
use smallvec::{SmallVec, smallvec};
use tinct_ir::{BuiltinValue, Code, Diagnostic, Function, Module, Span};

#[derive(Clone, Copy)]
pub(super) struct Grid {
    workgroups: [u32; 3],
    size: [u32; 3],
    pub subgroup_size: u32,
}

impl Grid {
    pub(super) fn new(module: &Module, function: &Function, options: &Options) -> Result<Grid> {
        let (entry, span) = (function.header.entry.expect("an entry point"), function.header.span);
        let Some(size) = entry.workgroup_size else {
            let (name, stage) = (&module.names[function.header.name], entry.stage);
            let message =
                format!("`{name}` is a {stage} shader: only a compute shader is dispatched");
            return Err(Diagnostic::error(Code::Unsupported, span, message)
                .note("it can be called like any other function, with its inputs as arguments"));
        };
        let known = |value| module.integer(value).expect("no override is left") as u32;
        let subgroup_size = entry.subgroup_size.map_or(options.subgroup_size, known);
        let grid = Grid { workgroups: options.workgroups, size: size.map(known), subgroup_size };

        let refuse = |span, message| Err(Diagnostic::error(Code::LimitExceeded, span, message));
        let width = grid.invocations_per_workgroup();
        if width > MAX_INVOCATIONS {
            let limit =
                format!("a workgroup that is run has at most {MAX_INVOCATIONS} invocations");
            return refuse(span, format!("{limit}, not {width}"));
        }
        if let Some(count) = grid.workgroups.iter().find(|&&count| count > MAX_WORKGROUPS) {
            let limit = format!("a dispatch has at most {MAX_WORKGROUPS} workgroups along an axis");
            return refuse(Span::NONE, format!("{limit}, not {count}"));
        }
        let total: u64 = grid.workgroups.into_iter().chain([width]).map(u64::from).product();
        if total >= u32::MAX.into() {
            let limit = format!("a dispatch has fewer than {} invocations", u32::MAX);
            return refuse(Span::NONE, format!("{limit}, not {total}"));
        }
        if !(subgroup_size.is_power_of_two() && (4..=128).contains(&subgroup_size)) {
            let limit = "a subgroup size is a power of two from 4 to 128";
            return refuse(Span::NONE, format!("{limit}, not {subgroup_size}"));
        }
        Ok(grid)
    }

    pub(super) fn invocations_per_workgroup(self) -> u32 {
        self.size.iter().product()
    }

    pub(super) fn workgroup_count(self) -> u32 {
        self.workgroups.iter().product()
    }

    /// The lanes of a built-in input, for one invocation.
    pub(super) fn input(self, value: BuiltinValue, invocation: u32) -> SmallVec<[u32; 3]> {
        let width = self.invocations_per_workgroup();
        let (workgroup, local) = (invocation / width, invocation % width);
        let place = |index: u32, [x, y, _]: [u32; 3]| [index % x, index / x % y, index / x / y];
        let global = || {
            let (outer, inner) = (place(workgroup, self.workgroups), place(local, self.size));
            [0, 1, 2].map(|axis| outer[axis] * self.size[axis] + inner[axis])
        };
        match value {
            BuiltinValue::LocalInvocationId => place(local, self.size).into(),
            BuiltinValue::LocalInvocationIndex => smallvec![local],
            BuiltinValue::GlobalInvocationId => global().into(),
            BuiltinValue::GlobalInvocationIndex => {
                let ([x, y, z], extent) =
                    (global(), |axis| self.workgroups[axis] * self.size[axis]);
                smallvec![x + extent(0usize) * (y + extent(1) * z)]
            }
            BuiltinValue::WorkgroupId => place(workgroup, self.workgroups).into(),
            BuiltinValue::WorkgroupIndex => smallvec![workgroup],
            BuiltinValue::NumWorkgroups => self.workgroups.into(),
            BuiltinValue::SubgroupInvocationId => smallvec![local % self.subgroup_size],
            BuiltinValue::SubgroupSize => smallvec![self.subgroup_size],
            BuiltinValue::SubgroupId => smallvec![local / self.subgroup_size],
            BuiltinValue::NumSubgroups => smallvec![width.div_ceil(self.subgroup_size)],
            _ => unreachable!("`{value}` is no input of a compute shader"),
        }
    }

    #[cold]
    pub(super) fn describe(self, invocation: u32) -> String {
        use BuiltinValue::{GlobalInvocationId, LocalInvocationId, WorkgroupId};
        let [global, local, workgroup] = [GlobalInvocationId, LocalInvocationId, WorkgroupId]
            .map(|value| self.input(value, invocation))
            .map(|id| format!("({}, {}, {})", id[0], id[1], id[2]));
        format!("invocation {global}, which is {local} of workgroup {workgroup}")
    }
}
