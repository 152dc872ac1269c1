//! Alias analysis: a call must not reach the same memory by two names, if it writes through either.
//!
//! No function keeps a set of the variables that its callees use. A call that passes a pointer to
//! a module-scope variable is only a suspect if an earlier function has a conflicting access to
//! it, and the call graph is searched for the suspects alone.

use super::call_graph::Reach;
use super::roots;
use super::{MAX_REPORTS, function_name, label_chain};
use hashbrown::HashMap;
use tinct_ir::{
    AddressSpace, Body, Builtin, Code, Diagnostic, Family, FunctionId, GlobalId, Id, Inst, Module,
    Op, Opcode, Roots, Span, Value,
};

/// The most that is done to some memory, and one place where it is.
#[derive(Clone, Copy)]
struct Access {
    writes: bool,
    span: Span,
}

impl Access {
    fn conflicts_with(self, other: Access) -> bool {
        self.writes || other.writes
    }

    /// Keeps this as `known`, if it does more.
    fn raise(self, known: &mut Option<Access>) {
        if known.is_none_or(|known| self.writes && !known.writes) {
            *known = Some(self);
        }
    }

    fn verb(self) -> &'static str {
        if self.writes { "written" } else { "read" }
    }
}

/// A call that passes a pointer to a module-scope variable, which the callee may also name.
struct Suspect {
    call: Span,
    callee: FunctionId,
    global: GlobalId,
    through_pointer: Access,
}

/// The first functions to access a module-scope variable.
#[derive(Clone, Copy, Default)]
struct Earliest {
    user: Option<FunctionId>,
    writer: Option<FunctionId>,
}

impl Earliest {
    fn note(&mut self, function: FunctionId, access: Access) {
        self.user.get_or_insert(function);
        if access.writes {
            self.writer.get_or_insert(function);
        }
    }

    /// Whether a function with an access that conflicts with this one is early enough for `callee`
    /// to reach it.
    fn may_conflict(self, access: Access, callee: FunctionId) -> bool {
        (if access.writes { self.user } else { self.writer }).is_some_and(|rival| rival <= callee)
    }
}

struct Aliasing<'a> {
    module: &'a Module,
    roots: Roots,
    /// What is done through each parameter, in its function and in those that it calls.
    parameters: Vec<Option<Access>>,
    /// Where each function's run of `parameters` starts.
    first_parameter: Vec<usize>,
    /// The accesses that functions make to module-scope variables themselves.
    by_name: Vec<(GlobalId, FunctionId, Access)>,
    earliest: Vec<Earliest>,
    suspects: Vec<Suspect>,
    /// The roots of the pointers that the current call accesses.
    passed: Vec<(Value, Access)>,
    faults: Vec<Diagnostic>,
}

pub(super) fn check(module: &Module, diagnostics: &mut Vec<Diagnostic>) {
    let mut aliasing = Aliasing {
        module,
        roots: Roots::default(),
        parameters: Vec::new(),
        first_parameter: Vec::with_capacity(module.functions.len()),
        by_name: Vec::new(),
        earliest: vec![Earliest::default(); module.globals.len()],
        suspects: Vec::new(),
        passed: Vec::new(),
        faults: Vec::new(),
    };
    // With function pointers alone, no module-scope variable can have a second name.
    let parameters = module.live_functions().flat_map(|(_, function)| function.params());
    let mut spaces = parameters.filter_map(|(_, parameter)| parameter.ty.space());
    let passes_globals = spaces.any(|space| space != AddressSpace::Function);

    for (id, function) in module.live_functions() {
        let first = aliasing.parameters.len();
        aliasing.first_parameter.push(first);
        aliasing.parameters.resize(first + function.params().count(), None);
        let summary = function.body.summary();
        let mut involved = std::iter::once(id).chain(summary.callees.iter());
        if passes_globals || involved.any(|other| takes_pointers(module, other)) {
            aliasing.scan(id, &function.body);
        }
    }
    aliasing.try_suspects();
    diagnostics.append(&mut aliasing.faults);
}

fn takes_pointers(module: &Module, function: FunctionId) -> bool {
    module.functions[function].body.summary().ops.contains(Opcode::POINTER_PARAM)
}

/// The pointer that an instruction goes through, and whether it writes.
fn direct_access(body: &Body, inst: &Inst) -> Option<(Value, bool)> {
    match inst.op {
        Op::Load(pointer) => Some((pointer, false)),
        Op::Store { pointer, .. } => Some((pointer, true)),
        Op::Builtin { builtin, args, .. } => match builtin {
            Builtin::AtomicLoad | Builtin::WorkgroupUniformLoad => Some((body[args][0], false)),
            _ => (builtin.family() == Family::Atomic).then(|| (body[args][0], true)),
        },
        _ => None,
    }
}

impl Aliasing<'_> {
    fn scan(&mut self, function: FunctionId, body: &Body) {
        self.roots.trace(body);
        for inst in body.insts() {
            if let Some((pointer, writes)) = direct_access(body, inst) {
                let access = Access { writes, span: inst.span };
                self.record(function, body, self.roots.of(pointer), access);
            } else if let Op::Call { callee, args } = inst.op {
                let accesses = &self.parameters[self.first_parameter[callee.index()]..];
                let passed = body[args].iter().zip(accesses);
                self.passed.clear();
                self.passed.extend(passed.filter_map(|(&arg, &a)| Some((self.roots.of(arg), a?))));
                self.call(function, body, inst.span, callee);
            }
        }
    }

    fn record(&mut self, function: FunctionId, body: &Body, root: Value, access: Access) {
        if let Some(global) = root.as_global() {
            self.earliest[global.index()].note(function, access);
            self.by_name.push((global, function, access));
        } else if let Some(position) = roots::parameter(body, root) {
            access.raise(&mut self.parameters[self.first_parameter[function.index()] + position]);
        }
    }

    fn call(&mut self, function: FunctionId, body: &Body, call: Span, callee: FunctionId) {
        // Pointers to the same root end up side by side, with any that is written last.
        self.passed.sort_unstable_by_key(|&(root, access)| {
            (root.as_inst(), root.as_global(), access.writes, access.span)
        });
        let aliased = |pair: &&[(Value, Access)]| pair[0].0 == pair[1].0 && pair[1].1.writes;
        if let Some(&[(root, first), (_, second)]) = self.passed.windows(2).find(aliased)
            && self.faults.len() < MAX_REPORTS
        {
            let names =
                [roots::name(self.module, function, root), function_name(self.module, callee)];
            self.faults.push(explain_two_pointers(call, names, [first, second]));
        }

        for index in 0..self.passed.len() {
            let (root, access) = self.passed[index];
            if let Some(global) = root.as_global()
                && self.earliest[global.index()].may_conflict(access, callee)
            {
                self.suspects.push(Suspect { call, callee, global, through_pointer: access });
            }
            self.record(function, body, root, access);
        }
    }

    fn try_suspects(&mut self) {
        if self.suspects.is_empty() {
            return;
        }
        let mut reach = Reach::new(self.module);
        self.clear_by_one_search(&mut reach);
        self.suspects.sort_by_key(|suspect| suspect.callee);
        let by_callee: Vec<_> = self.suspects.chunk_by(|a, b| a.callee == b.callee).collect();
        self.by_name.sort_by_key(|&(global, ..)| global);
        for batch in by_callee.chunks(Reach::GROUPS) {
            reach.search(self.module, batch.iter().map(|run| run[0].callee).zip(0..));
            let mut accessors = HashMap::new();
            for (group, suspects) in batch.iter().enumerate() {
                for suspect in *suspects {
                    let &mut (users, writers) = accessors
                        .entry(suspect.global)
                        .or_insert_with(|| self.accessors(suspect.global, &reach));
                    let rivals = if suspect.through_pointer.writes { users } else { writers };
                    if rivals >> group & 1 != 0 && self.faults.len() < MAX_REPORTS {
                        self.faults.push(self.explain_suspect(suspect, &reach, group));
                    }
                }
            }
        }
    }

    /// Forgets the accesses that no suspect's callee reaches, and the suspects that rested on those.
    fn clear_by_one_search(&mut self, reach: &mut Reach) {
        let Aliasing { module, suspects, by_name, earliest, .. } = self;
        reach.search(module, suspects.iter().map(|suspect| (suspect.callee, 0)));
        by_name.retain(|&(_, function, _)| reach.groups(function) != 0);
        earliest.fill(Earliest::default());
        for &(global, function, access) in &*by_name {
            earliest[global.index()].note(function, access);
        }
        suspects
            .retain(|it| earliest[it.global.index()].may_conflict(it.through_pointer, it.callee));
    }

    /// The groups that use a variable by name, and those that write it.
    fn accessors(&self, global: GlobalId, reach: &Reach) -> (u64, u64) {
        let first = self.by_name.partition_point(|&(other, ..)| other < global);
        let accesses = self.by_name[first..].iter().take_while(|&&(other, ..)| other == global);
        accesses.fold((0, 0), |(users, writers), &(_, function, access)| {
            let groups = reach.groups(function);
            (users | groups, if access.writes { writers | groups } else { writers })
        })
    }

    #[cold]
    fn explain_suspect(&self, suspect: &Suspect, reach: &Reach, group: usize) -> Diagnostic {
        let &Suspect { call, callee, global, through_pointer } = suspect;
        let rival = self.by_name.iter().find(|&&(other, function, access)| {
            let is_reached = reach.groups(function) >> group & 1 != 0;
            other == global && is_reached && access.conflicts_with(through_pointer)
        });
        let &(_, function, by_name) = rival.expect("the callee reaches a conflicting access");
        let name = &self.module.names[self.module.globals[global].name];
        let callee = function_name(self.module, callee);

        let first = format!("`{name}` is {} through the pointer here", through_pointer.verb());
        let mut steps = vec![(through_pointer.span, first)];
        steps.extend(reach.path(self.module, group, function).1);
        steps.push((by_name.span, format!("and is {} under its own name here", by_name.verb())));
        let message =
            format!("`{callee}` is given a pointer to `{name}`, and also uses it by name");
        label_chain(Diagnostic::error(Code::AliasedPointer, call, message), steps).note(RULE)
    }
}

const RULE: &str = "memory that a function writes must have only one name in it: \
    pass a copy, or use the one pointer throughout";

#[cold]
fn explain_two_pointers(call: Span, [root, callee]: [&str; 2], uses: [Access; 2]) -> Diagnostic {
    let message = format!("`{callee}` is given two pointers to `{root}`, and writes through one");
    Diagnostic::error(Code::AliasedPointer, call, message)
        .label(uses[0].span, format!("`{root}` is {} through one pointer here", uses[0].verb()))
        .label(uses[1].span, "and is written through the other here")
        .note(RULE)
}
