//! No entry point may use two variables that the host would bind in the same place.

use super::call_graph::{Reach, first_use};
use super::{MAX_REPORTS, function_name, label_chain};
use smallvec::SmallVec;
use tinct_ir::{AddressSpace, Binding, Code, Diagnostic, FunctionId, GlobalId, Id, Module, Span};

/// Where the host puts a variable's data.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Slot {
    Bound(Binding),
    Immediate,
}

pub(super) fn check(module: &Module, diagnostics: &mut Vec<Diagnostic>) {
    let mut slots = SmallVec::<[(Slot, GlobalId); 32]>::new();
    slots.extend(module.live_globals().filter_map(|(id, global)| {
        let immediate = global.ty.space() == Some(AddressSpace::Immediate);
        Some((global.binding.map(Slot::Bound).or(immediate.then_some(Slot::Immediate))?, id))
    }));
    slots.sort_unstable();
    let shared: Vec<_> = slots.chunk_by(|a, b| a.0 == b.0).filter(|run| run.len() > 1).collect();
    if shared.is_empty() {
        return;
    }

    let limit = diagnostics.len() + MAX_REPORTS;
    let entry_points: Vec<_> = module.entry_points().map(|(id, ..)| id).collect();
    for batch in entry_points.chunks(Reach::GROUPS) {
        let users = Users::new(module, batch);
        for rivals in &shared {
            if let Some(clash) = users.clash(rivals).filter(|_| diagnostics.len() < limit) {
                diagnostics.push(users.explain(module, &clash));
            }
        }
    }
}

/// Which of a batch of entry points use each variable.
struct Users<'a> {
    entry_points: &'a [FunctionId],
    reach: Reach,
    of_global: Vec<u64>,
}

struct Clash {
    slot: Slot,
    globals: [GlobalId; 2],
    /// The entry point that uses both, by its position in the batch.
    entry: usize,
}

impl<'a> Users<'a> {
    fn new(module: &Module, entry_points: &'a [FunctionId]) -> Self {
        let reach = Reach::new(module, entry_points.iter().copied().zip(0..));
        let mut of_global = vec![0; module.globals.len()];
        for (function, users) in reach.iter() {
            for global in &module.functions[function].body.summary().globals {
                of_global[global.index()] |= users;
            }
        }
        Users { entry_points, reach, of_global }
    }

    fn clash(&self, rivals: &[(Slot, GlobalId)]) -> Option<Clash> {
        let mut taken = 0;
        for &(slot, second) in rivals {
            let both = taken & self.of_global[second.index()];
            if both != 0 {
                let entry = both.trailing_zeros() as usize;
                let uses = |global: GlobalId| self.of_global[global.index()] >> entry & 1 != 0;
                let &(_, first) = rivals.iter().find(|&&(_, global)| uses(global))?;
                return Some(Clash { slot, globals: [first, second], entry });
            }
            taken |= self.of_global[second.index()];
        }
        None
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
            users >> entry & 1 != 0 && summary.globals.binary_search(&global).is_ok()
        });
        let (user, _) = found.expect("the entry point uses the variable");
        let name = &module.names[module.globals[global].name];
        let mut steps = vec![(module.globals[global].span, format!("`{name}` is declared here"))];
        steps.extend(self.reach.path(module, entry, user).1);
        steps.push((first_use(module, user, global), format!("`{name}` is used here")));
        steps
    }
}
