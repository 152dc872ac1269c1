//! No entry point may use two variables that the host would bind in the same place.

use super::call_graph::{Reach, first_use};
use super::{MAX_REPORTS, function_name, label_chain};
use tinct_ir::{
    AddressSpace, Binding, Code, Diagnostic, FunctionId, Global, GlobalId, Module, Span,
};

/// Where the host puts a variable's data.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Slot {
    Bound(Binding),
    Immediate,
}

impl Slot {
    fn of(global: &Global) -> Option<Slot> {
        let is_immediate = global.ty.space() == Some(AddressSpace::Immediate);
        global.binding.map(Slot::Bound).or(is_immediate.then_some(Slot::Immediate))
    }
}

pub(super) fn check(module: &Module, diagnostics: &mut Vec<Diagnostic>) {
    // Most shaders declare their bindings in order.
    if !slots(module).is_sorted_by(|a, b| a < b) {
        find_clashes(module, diagnostics);
    }
}

fn slots(module: &Module) -> impl Iterator<Item = Slot> {
    module.live_globals().filter_map(|(_, global)| Slot::of(global))
}

#[inline(never)]
fn find_clashes(module: &Module, diagnostics: &mut Vec<Diagnostic>) {
    let mut slots = Vec::from_iter(slots(module));
    slots.sort_unstable();
    if slots.windows(2).all(|pair| pair[0] != pair[1]) {
        return;
    }

    let limit = diagnostics.len() + MAX_REPORTS;
    let entry_points: Vec<_> = module.entry_points().map(|(id, ..)| id).collect();
    let mut reach = Reach::new(module);
    for batch in entry_points.chunks(Reach::GROUPS) {
        reach.search(module, batch.iter().copied().zip(0..));
        let users = Users { entry_points: batch, reach: &reach };
        for rivals in users.uses(module).chunk_by(|a, b| a.0 == b.0) {
            if let Some(clash) = Clash::among(rivals).filter(|_| diagnostics.len() < limit) {
                diagnostics.push(users.explain(module, &clash));
            }
        }
    }
}

/// A batch of entry points, and what they reach.
struct Users<'a> {
    entry_points: &'a [FunctionId],
    reach: &'a Reach,
}

/// A variable, after its slot, and one bit for each entry point of a batch that uses it.
type Use = (Slot, GlobalId, u64);

struct Clash {
    slot: Slot,
    globals: [GlobalId; 2],
    /// The entry point that uses both, by its position in the batch.
    entry: usize,
}

impl Clash {
    fn among(rivals: &[Use]) -> Option<Clash> {
        let mut taken = 0;
        for &(slot, second, users) in rivals {
            if taken & users != 0 {
                let entry = (taken & users).trailing_zeros() as usize;
                let &(_, first, _) = rivals.iter().find(|(.., users)| users >> entry & 1 != 0)?;
                return Some(Clash { slot, globals: [first, second], entry });
            }
            taken |= users;
        }
        None
    }
}

impl Users<'_> {
    /// One for each variable, in order.
    fn uses(&self, module: &Module) -> Vec<Use> {
        let mut uses = Vec::new();
        for (function, users) in self.reach.iter() {
            for id in module.functions[function].body.summary().globals.iter() {
                uses.extend(Slot::of(&module.globals[id]).map(|slot| (slot, id, users)));
            }
        }
        uses.sort_unstable();
        let all_users = |same: &[Use]| same.iter().fold(0, |all, (.., users)| all | users);
        uses.chunk_by(|a, b| a.1 == b.1)
            .map(|same| (same[0].0, same[0].1, all_users(same)))
            .collect()
    }

    #[cold]
    fn explain(&self, module: &Module, clash: &Clash) -> Diagnostic {
        let entry = function_name(module, self.entry_points[clash.entry]);
        let [first, second] =
            clash.globals.map(|global| &module.names[module.globals[global].name]);
        let (code, fault, mend) = match clash.slot {
            Slot::Bound(Binding { group, binding }) => (
                Code::DuplicateBinding,
                format!("which are both at `@group({group}) @binding({binding})`"),
                "give one of them another binding",
            ),
            Slot::Immediate => (
                Code::MultipleImmediates,
                "but may use only one immediate variable".to_owned(),
                "make them members of one struct",
            ),
        };
        let mut steps = clash.globals.map(|global| self.route(module, clash.entry, global));
        let (span, _) = steps[1].pop().expect("a route ends in a use");
        let message = format!("`{entry}` uses `{first}` and `{second}`, {fault}");
        label_chain(Diagnostic::error(code, span, message), steps.concat()).note(mend)
    }

    /// Labels for a variable's declaration, the calls from an entry point to a use, and that use.
    fn route(&self, module: &Module, entry: usize, global: GlobalId) -> Vec<(Span, String)> {
        let found = self.reach.iter().find(|&(function, users)| {
            let summary = module.functions[function].body.summary();
            users >> entry & 1 != 0 && summary.globals.contains(global)
        });
        let (user, _) = found.expect("the entry point uses the variable");
        let name = &module.names[module.globals[global].name];
        let mut steps = vec![(module.globals[global].span, format!("`{name}` is declared here"))];
        steps.extend(self.reach.path(module, entry, user).1);
        steps.push((first_use(module, user, global), format!("`{name}` is used here")));
        steps
    }
}
