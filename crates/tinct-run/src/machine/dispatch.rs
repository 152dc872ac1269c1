//! Which invocation runs when. Each goes on until it has to wait for others.

use super::Machine;
use super::grid::Grid;
use super::invocation::{Invocation, State};
use super::races::Clock;
use crate::code::Step;
use crate::{Output, Result, bytes};
use tinct_ir::{AddressSpace, BuiltinValue, Function, Op, Properties};

impl Machine<'_> {
    pub(crate) fn dispatch(mut self, function: &Function) -> Result<Output> {
        let grid = Grid::new(self.module, function, self.options)?;
        self.grid = Some(grid);
        let (width, inputs) = (grid.invocations_per_workgroup(), self.inputs(function));
        // Invocations that never wait can run one after another, in the same memory.
        let waits = |step: &Step| matches!(step, Step::Barrier(_) | Step::Collective { .. });
        let batch = if self.code.steps.iter().any(waits) { width } else { 1 };
        let mut invocations = self.invocations(batch, function.header.span)?;
        let mut steps = 0;
        for first in (0..grid.workgroup_count()).map(|workgroup| workgroup * width) {
            self.start_workgroup(first);
            for start in (first..first + width).step_by(batch as usize) {
                for (invocation, index) in invocations.iter_mut().zip(start..) {
                    invocation.restart(self.code, &self.image, index);
                    self.charge(self.code.private_size);
                    for &(value, at) in &inputs {
                        for (lane, word) in (0..).zip(grid.input(value, index)) {
                            bytes::set_word(&mut invocation.memory, at + 4 * lane, word);
                        }
                    }
                }
                self.run_together(&mut invocations, grid.subgroup_size)?;
            }
            steps += self.steps_taken;
        }
        Ok(Output { data: self.take_results(0)?, steps, ..Output::default() })
    }

    /// Each built-in input of the entry point, and its address.
    fn inputs(&self, function: &Function) -> Vec<(BuiltinValue, u32)> {
        let mut inputs = Vec::new();
        for ((_, param), slot) in function.params().zip(&self.code.root.params) {
            if let Op::Param(io) = param.op {
                inputs.extend(io.builtin().map(|value| (value, slot.at)));
            }
            for member in self.module.types.structure(slot.ty).iter().flat_map(|s| &s.members) {
                inputs.extend(member.io.builtin().map(|value| (value, slot.at + member.offset)));
            }
        }
        inputs
    }

    fn start_workgroup(&mut self, first_invocation: u32) {
        // A shader that has been transformed to clear the memory itself finds it as a GPU leaves it.
        let clears = self.module.properties.contains(Properties::ZEROED_WORKGROUP_MEMORY);
        let mut size = 0;
        for region in &mut self.regions {
            if region.ty.space() == Some(AddressSpace::Workgroup) {
                region.bytes.fill(if clears { 0xa5 } else { 0 });
                size += region.bytes.len() as u32;
            }
        }
        (self.clock, self.steps_taken) = (Clock::new(first_invocation), 0);
        self.charge(size);
    }

    /// Runs invocations to their end, from barrier to barrier.
    pub(super) fn run_together(&mut self, invocations: &mut [Invocation], subgroup: u32) -> Result {
        loop {
            invocations.chunks_mut(subgroup as usize).try_for_each(|all| self.run_subgroup(all))?;
            let mut passed = None;
            for invocation in invocations.iter_mut() {
                if let State::AtBarrier(barrier) = invocation.state {
                    (passed, invocation.state) = (Some(barrier), State::Ready);
                }
            }
            let Some(barrier) = passed else { return Ok(()) };
            self.clock.pass(barrier);
        }
    }

    /// Those that are furthest behind go on first. As every jump backward is a place to wait, that
    /// brings invocations together again as early as can be.
    fn run_subgroup(&mut self, invocations: &mut [Invocation]) -> Result {
        loop {
            for invocation in invocations.iter_mut().filter(|one| one.state == State::Ready) {
                invocation.state = self.resume(invocation)?;
            }
            let waiting =
                || invocations.iter().enumerate().filter(|(_, one)| one.state == State::Converging);
            let Some((_, last)) = waiting().min_by(|(_, a), (_, b)| a.place().cmp(b.place()))
            else {
                return Ok(());
            };
            let active = waiting().filter(|(_, one)| one.place().eq(last.place()));
            let active = Vec::from_iter(active.map(|(lane, _)| lane));
            self.steps_taken += (invocations.len() * (1 + last.returns.len() / 16)) as u64 / 4;
            if let Step::Collective { builtin, to, args } = &self.code.steps[last.next as usize - 1]
            {
                self.collective(*builtin, *to, args, invocations, &active);
            }
            active.into_iter().for_each(|lane| invocations[lane].state = State::Ready);
        }
    }
}
