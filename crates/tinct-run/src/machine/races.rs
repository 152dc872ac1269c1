//! Finds data races: two accesses to one place by different invocations, of which one writes, with
//! no barrier for that kind of memory between them. Atomics order nothing, as WGSL's are relaxed.

use super::Machine;
use super::invocation::Invocation;
use crate::Result;
use crate::bytes::Pointer;
use tinct_ir::{Access, AddressSpace, Builtin, Code, Diagnostic};

/// Cells are allocated a page at a time, when first touched.
const PAGE: usize = 256;

/// The barriers that the current workgroup has passed.
#[derive(Clone, Copy, Default)]
pub(super) struct Clock {
    first_invocation: u32,
    /// By [`Memory`].
    passed: [u32; 3],
}

/// Each kind has a barrier of its own.
#[derive(Clone, Copy, PartialEq)]
enum Memory {
    Workgroup,
    Storage,
    Texture,
}

impl Memory {
    const ALL: [Memory; 3] = [Memory::Workgroup, Memory::Storage, Memory::Texture];

    fn barrier(self) -> Builtin {
        match self {
            Memory::Workgroup => Builtin::WorkgroupBarrier,
            Memory::Storage => Builtin::StorageBarrier,
            Memory::Texture => Builtin::TextureBarrier,
        }
    }
}

impl Clock {
    pub(super) fn new(first_invocation: u32) -> Clock {
        Clock { first_invocation, passed: [0; 3] }
    }

    pub(super) fn pass(&mut self, barrier: Builtin) {
        for memory in Memory::ALL.into_iter().filter(|memory| memory.barrier() == barrier) {
            self.passed[memory as usize] = self.passed[memory as usize].wrapping_add(1);
        }
    }
}

#[derive(Clone, Copy)]
struct Touch {
    invocation: u32,
    /// How many barriers for this memory its workgroup had passed.
    time: u32,
    /// The step after the one that made it, and so never 0.
    next: std::num::NonZeroU32,
}

/// The accesses to one place that a later one could still race with. Two reads by different
/// invocations are enough, as no writer is both.
#[derive(Clone, Copy, Default)]
struct Cell {
    write: Option<Touch>,
    reads: [Option<Touch>; 2],
}

/// The history of a region.
pub(super) struct Shadow {
    memory: Memory,
    /// The logarithm of the bytes that a cell stands for.
    grain: u32,
    pages: Vec<Option<Box<[Cell; PAGE]>>>,
}

impl Shadow {
    /// `space` is `None` for a texture.
    pub(super) fn new(space: Option<AddressSpace>, size: usize, has_f16: bool) -> Shadow {
        let (memory, grain) = match (space, if has_f16 { 1 } else { 2 }) {
            (None, _) => (Memory::Texture, 4),
            (Some(AddressSpace::Workgroup), grain) => (Memory::Workgroup, grain),
            (_, grain) => (Memory::Storage, grain),
        };
        Shadow { memory, grain, pages: vec![None; (size >> grain) / PAGE + 1] }
    }
}

impl Machine<'_> {
    /// Records an access, or reports the earlier one that it races with.
    #[inline]
    pub(super) fn watch(
        &mut self,
        me: &Invocation,
        at: Pointer,
        size: u32,
        access: Access,
    ) -> Result {
        let span = self.span_of(me);
        let Some(shadow) = &mut self.regions[at.region as usize].shadow else { return Ok(()) };
        let (memory, clock) = (shadow.memory, self.clock);
        let next = me.next.try_into().expect("a step has begun");
        let now = Touch { invocation: me.index, time: clock.passed[memory as usize], next };
        let races = |earlier: &Touch| match earlier.invocation < clock.first_invocation {
            true => memory != Memory::Workgroup,
            false => earlier.invocation != now.invocation && earlier.time == now.time,
        };
        let cells =
            (at.offset >> shadow.grain) as usize..((at.offset + size) >> shadow.grain) as usize;
        self.steps_taken += cells.len() as u64 / 4;
        for index in cells {
            let page = match &mut shadow.pages[index / PAGE] {
                Some(page) => page,
                empty => {
                    let size = size_of::<[Cell; PAGE]>() as u64;
                    self.budget.spend(size, "race detection, which can be turned off", span)?;
                    empty.insert(Box::new([Cell::default(); PAGE]))
                }
            };
            let Cell { write, reads } = &mut page[index % PAGE];
            let rival = match (write.filter(races), access) {
                (Some(write), _) => Some((write, Access::Write)),
                (None, Access::Read) => {
                    reads[usize::from(reads[0].as_ref().is_some_and(races))] = Some(now);
                    None
                }
                (None, _) => {
                    *write = Some(now);
                    reads.iter().flatten().copied().find(races).map(|read| (read, Access::Read))
                }
            };
            if let Some(rival) = rival {
                return Err(self.race(me, at, access, rival, memory));
            }
        }
        Ok(())
    }

    #[cold]
    fn race(
        &self,
        me: &Invocation,
        at: Pointer,
        access: Access,
        (rival, rivals_access): (Touch, Access),
        memory: Memory,
    ) -> Diagnostic {
        let name = self.regions[at.region as usize].name;
        let message = format!("data race on `{name}`: this {access} races with a {rivals_access}");
        let who = self.grid.expect("a call has one invocation").describe(rival.invocation);
        let advice = match rival.invocation < self.clock.first_invocation {
            true => {
                "no barrier orders different workgroups: use atomics, or another dispatch".into()
            }
            false => format!("a `{}()` between the two would order them", memory.barrier()),
        };
        self.fault(me, Code::DataRace, message)
            .label(
                self.code.spans[rival.next.get() as usize - 1],
                format!("the other {rivals_access}"),
            )
            .note(format!("the other {rivals_access} was by {who}"))
            .note(advice)
    }
}
