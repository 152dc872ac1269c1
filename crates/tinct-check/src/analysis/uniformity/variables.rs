//! What each variable in function memory holds, as the walk goes through branches and loops.
//!
//! A region is a stretch of code whose end several paths may jump to: an `if`, a `switch`, a loop,
//! a loop's body, or the function. Every change to a variable is logged, and a jump looks only at
//! what has been logged since the last jump to the same region. So the cost is that of the
//! assignments, and never variables times arms, `break`s or loops.

use super::graph::{Graph, Node};
use tinct_ir::{Id, InstId};

/// An open region, by its depth.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct RegionId(u32);

struct Region {
    /// Variables declared from here on are out of scope at its end.
    first_local: InstId,
    /// Positions in the log: where the region opened, where its current arm did, and how far its
    /// last jump read.
    start: usize,
    arm_start: usize,
    read: usize,
    first_arrival: usize,
    is_reached: bool,
}

#[derive(Clone, Copy)]
struct Change {
    variable: InstId,
    old: Node,
    new: Node,
}

/// A value that a jump brings to the end of a region.
#[derive(Clone, Copy)]
struct Arrival {
    region: RegionId,
    variable: InstId,
    value: Node,
    /// A variable that the first jump does not bring still had the value from before the region.
    by_first_jump: bool,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    value: Node,
    /// The last pass over a list of variables that met this one.
    pass: u32,
}

#[derive(Default)]
pub(super) struct Variables {
    /// By the instruction that declares the variable or pointer parameter.
    slots: Vec<Slot>,
    passes: u32,
    log: Vec<Change>,
    arrivals: Vec<Arrival>,
    regions: Vec<Region>,
}

impl Variables {
    pub(super) fn start_function(&mut self, instructions: usize) {
        self.slots.resize(instructions.max(self.slots.len()), Slot::default());
        self.log.clear();
    }

    pub(super) fn declare(&mut self, variable: InstId, value: Node) {
        self.slots[variable.index()].value = value;
    }

    pub(super) fn get(&self, variable: InstId) -> Node {
        self.slots[variable.index()].value
    }

    pub(super) fn set(&mut self, variable: InstId, new: Node) {
        let old = std::mem::replace(&mut self.slots[variable.index()].value, new);
        if old != new {
            self.log.push(Change { variable, old, new });
        }
    }

    pub(super) fn open(&mut self, first_local: InstId) -> RegionId {
        let (start, first_arrival) = (self.log.len(), self.arrivals.len());
        let (arm_start, read, is_reached) = (start, start, false);
        self.regions.push(Region {
            first_local,
            start,
            arm_start,
            read,
            first_arrival,
            is_reached,
        });
        RegionId(self.regions.len() as u32 - 1)
    }

    /// Makes the present values the ones that [`Variables::rewind`] goes back to.
    pub(super) fn start_arm(&mut self) {
        self.innermost().arm_start = self.log.len();
    }

    /// Undoes an arm, for the next one. That too is logged, as jumps must see it.
    pub(super) fn rewind(&mut self) {
        for index in (self.innermost().arm_start..self.log.len()).rev() {
            self.set(self.log[index].variable, self.log[index].old);
        }
        self.start_arm();
    }

    /// At the start of a loop, makes room for what later iterations bring to `assigned`.
    pub(super) fn enter_loop(&mut self, assigned: impl Iterator<Item = InstId>, graph: &mut Graph) {
        self.passes += 1;
        let first_local = self.innermost().first_local;
        for variable in assigned.filter(|&variable| variable < first_local) {
            let slot = &mut self.slots[variable.index()];
            if std::mem::replace(&mut slot.pass, self.passes) != self.passes {
                let header = graph.loop_header(slot.value);
                self.set(variable, header);
            }
        }
        self.start_arm();
    }

    /// At the end of a loop, takes the present values back to its start.
    pub(super) fn repeat_loop(&mut self, graph: &mut Graph) {
        let &mut Region { start, arm_start, .. } = self.innermost();
        for header in &self.log[start..arm_start] {
            graph.tie(header.new, self.get(header.variable));
        }
    }

    /// Takes the present values to the end of a region.
    pub(super) fn jump(&mut self, to: RegionId) {
        let region = &mut self.regions[to.0 as usize];
        for &Change { variable, .. } in &self.log[region.read..] {
            if variable < region.first_local {
                let (value, by_first_jump) =
                    (self.slots[variable.index()].value, !region.is_reached);
                self.arrivals.push(Arrival { region: to, variable, value, by_first_jump });
            }
        }
        (region.read, region.is_reached) = (self.log.len(), true);
    }

    /// Merges what the jumps to the innermost region have brought, and tells if there were any.
    pub(super) fn close(&mut self, graph: &mut Graph) -> bool {
        let region = self.regions.pop().expect("a region is open");
        if region.start < self.log.len() {
            self.undo(&region);
        }
        let closed = RegionId(self.regions.len() as u32);
        let mut kept = region.first_arrival;
        for index in region.first_arrival..self.arrivals.len() {
            let arrival = self.arrivals[index];
            let value = &mut self.slots[arrival.variable.index()].value;
            if arrival.region != closed {
                self.arrivals[kept] = arrival;
                kept += 1;
            } else if arrival.by_first_jump {
                *value = arrival.value;
            } else {
                *value = graph.join(*value, arrival.value);
            }
        }
        self.arrivals.truncate(kept);
        region.is_reached
    }

    /// Goes back to the values from before a region, and leaves one change in the log for each
    /// variable that outlives it, for the regions around it to read.
    fn undo(&mut self, region: &Region) {
        self.passes += 1;
        let mut kept = region.start;
        for index in region.start..self.log.len() {
            let change = self.log[index];
            let slot = &mut self.slots[change.variable.index()];
            if change.variable < region.first_local && slot.pass != self.passes {
                *slot = Slot { value: change.old, pass: self.passes };
                self.log[kept] = change;
                kept += 1;
            }
        }
        self.log.truncate(kept);
        for outer in &mut self.regions {
            outer.read = outer.read.min(region.start);
        }
    }

    fn innermost(&mut self) -> &mut Region {
        self.regions.last_mut().expect("a region is open")
    }
}
