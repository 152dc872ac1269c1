use crate::{Function, FunctionId, GlobalId, Id, IdSet, Module, Op, OpSet, Table};
use hashbrown::HashMap;
use smallvec::SmallVec;
use std::sync::Arc;

/// The part of a module's tables that is in use. The rest is left over from the program that it
/// was forked from, and nothing looks at it.
#[derive(Clone, Debug, Default)]
pub struct Contents {
    /// The functions that are kept whether or not anything calls them.
    pub roots: SmallVec<[FunctionId; 4]>,
    /// The roots and all that they call, callees first.
    pub functions: SmallVec<[FunctionId; 12]>,
    /// In order of id.
    pub globals: SmallVec<[GlobalId; 28]>,
    /// The instructions of all the functions.
    pub ops: OpSet,
}

impl Contents {
    /// What `roots` reach, and the variables `kept` too. It takes time for that much only, and
    /// reads no instruction.
    #[inline]
    pub fn reached_from(module: &Module, roots: &[FunctionId], kept: &[GlobalId]) -> Contents {
        let mut contents = Contents::default();
        contents.roots.extend_from_slice(roots);
        contents.globals.extend_from_slice(kept);
        contents.refresh(&module.functions);
        contents
    }

    /// Finds again what the roots reach. The variables that were in use stay so.
    #[inline(never)]
    fn refresh(&mut self, functions: &Table<FunctionId, Arc<Function>>) {
        let (mut globals, mut seen) = (IdSet::default(), Seen::default());
        self.globals.iter().for_each(|&id| globals.insert(id));
        self.functions.clear();
        self.ops = OpSet::EMPTY;
        // Each frame is a function, and its callees that are still to be visited.
        let mut stack = SmallVec::<[_; 4]>::new();
        for &root in &self.roots {
            let mut next = Some(root);
            loop {
                match next {
                    Some(id) if seen.insert(id) => {
                        let summary = functions[id].body.summary();
                        self.ops |= summary.ops;
                        globals.add(&summary.globals);
                        match summary.callees.is_empty() {
                            true => self.functions.push(id),
                            false => stack.push((id, summary.callees.iter())),
                        }
                    }
                    Some(_) => {}
                    None => self.functions.push(stack.pop().expect("it has ended").0),
                }
                let Some((_, callees)) = stack.last_mut() else { break };
                next = callees.next();
            }
        }
        globals.sort();
        self.globals.clear();
        globals.iter().for_each(|id| self.globals.push(id));
    }
}

/// A set of functions that takes no allocation in a module of ordinary size, and in any other, room
/// for its members only.
#[derive(Default)]
struct Seen {
    /// A bit for each of the first 64 ids.
    first: u64,
    /// The same for each later 64 that has a member.
    rest: Option<HashMap<usize, u64>>,
}

impl Seen {
    #[inline]
    fn insert(&mut self, id: FunctionId) -> bool {
        let word = match id.index() / 64 {
            0 => &mut self.first,
            place => self.later(place),
        };
        let bit = 1 << (id.index() % 64);
        std::mem::replace(word, *word | bit) & bit == 0
    }

    #[cold]
    fn later(&mut self, place: usize) -> &mut u64 {
        self.rest.get_or_insert_default().entry(place).or_default()
    }
}

impl Module {
    /// Brings the contents up to date with functions that have been replaced.
    pub fn refresh_contents(&mut self) {
        Arc::make_mut(&mut self.contents).refresh(&self.functions);
    }

    /// Takes what `root` reaches as the contents.
    pub fn keep_only(&mut self, root: FunctionId) {
        self.contents = Arc::default();
        let contents = Arc::make_mut(&mut self.contents);
        contents.roots.push(root);
        contents.refresh(&self.functions);
    }

    /// The functions in use, callees first, in order of first call. Unlike the order of ids, that
    /// does not depend on how transforms were grouped into walks.
    pub fn call_order(&self) -> SmallVec<[FunctionId; 12]> {
        // With one callee at most, there is no choice.
        if self.contents.roots.len() == 1 && self.contents.functions.len() <= 2 {
            return self.contents.functions.clone();
        }
        let (mut order, mut seen) = (SmallVec::new(), Seen::default());
        // Each frame is a function, and its instructions that are still to be searched for calls.
        let frame = |id: FunctionId| {
            let body = &self.functions[id].body;
            (id, if body.summary().callees.is_empty() { [].iter() } else { body.insts().iter() })
        };
        let mut stack = SmallVec::<[_; 8]>::new();
        for &root in &self.contents.roots {
            stack.extend(seen.insert(root).then(|| frame(root)));
            while let Some((caller, rest)) = stack.last_mut() {
                let unseen_callee = rest.find_map(|inst| match inst.op {
                    Op::Call { callee, .. } if seen.insert(callee) => Some(callee),
                    _ => None,
                });
                if let Some(callee) = unseen_callee {
                    stack.push(frame(callee));
                } else {
                    order.push(*caller);
                    stack.pop();
                }
            }
        }
        order
    }
}
