//! Runs lowered code. Invocations take turns, so every run of a shader goes the same way.

mod access;
mod bindings;
mod dispatch;
mod grid;
mod invocation;
mod memory;
mod races;
mod subgroup;
mod textures;

use crate::budget::Budget;
use crate::bytes;
use crate::code::Code;
use crate::data::Decoder;
use crate::{Options, Output, Result, Value};
use grid::Grid;
use invocation::{Invocation, State};
use memory::Region;
use races::Clock;
use tinct_ir::{Diagnostic, Function, Module, Span, Type};

/// How many of the calls that lead to a fault are shown.
const CALLS_SHOWN: usize = 4;

pub(crate) struct Machine<'a> {
    module: &'a Module,
    code: &'a Code,
    options: &'a Options,
    budget: Budget,
    /// The code's image, with the pointers to shared regions filled in.
    image: Vec<u8>,
    regions: Vec<Region<'a>>,
    /// `None` when one function is called.
    grid: Option<Grid>,
    clock: Clock,
    /// By the current workgroup.
    steps_taken: u64,
}

impl<'a> Machine<'a> {
    pub(crate) fn new(
        module: &'a Module,
        code: &'a Code,
        options: &'a Options,
        mut budget: Budget,
    ) -> Result<Machine<'a>> {
        budget.spend(code.image.len() as u64, "constants", Span::NONE)?;
        let (image, regions, clock) = (code.image.clone(), Vec::new(), Clock::default());
        let mut machine = Machine {
            module,
            code,
            options,
            budget,
            image,
            regions,
            grid: None,
            clock,
            steps_taken: 0,
        };
        machine.bind_variables()?;
        Ok(machine)
    }

    pub(crate) fn call(mut self, function: &'a Function, arguments: &'a [Value]) -> Result<Output> {
        let mut invocations = self.invocations(1, function.header.span)?;
        let variables = self.regions.len();
        invocations[0].restart(self.code, &self.image, 0);
        self.bind_arguments(function, arguments, &mut invocations[0].memory)?;
        self.run_together(&mut invocations, 1)?;

        let Invocation { memory, state, .. } = &invocations[0];
        let (result, discarded) = (self.code.root.result, *state == State::Discarded);
        let (module, span) = (self.module, function.header.span);
        let mut decoder = Decoder { module, budget: &mut self.budget, bytes: memory, span };
        let has_result = result.ty != Type::VOID && !discarded;
        let result = has_result.then(|| decoder.decode(result.ty, result.at)).transpose()?;
        let (arguments, data) = (self.take_results(variables)?, self.take_results(0)?);
        Ok(Output { data, result, arguments, discarded, steps: self.steps_taken })
    }

    fn invocations(&mut self, count: u32, span: Span) -> Result<Vec<Invocation>> {
        let size = self.code.memory_size;
        self.budget.spend(u64::from(count) * u64::from(size), "the invocations' values", span)?;
        let new = |_| {
            let mut memory = vec![0; size as usize];
            memory[bytes::range(0, self.image.len() as u32)].copy_from_slice(&self.image);
            Invocation::new(memory)
        };
        Ok((0..count).map(new).collect())
    }

    /// An error at the step that an invocation has just begun.
    #[cold]
    fn fault(&self, invocation: &Invocation, code: tinct_ir::Code, message: String) -> Diagnostic {
        let mut error = Diagnostic::error(code, self.span_of(invocation), message);
        let calls = invocation.returns.iter().rev().take(CALLS_SHOWN);
        let mut calls = Vec::from_iter(calls.map(|&next| self.code.spans[next as usize - 1]));
        calls.sort();
        for call in calls {
            error = error.label(call, "called here");
        }
        match self.grid {
            Some(grid) => {
                error.note(format!("this came up in {}", grid.describe(invocation.index)))
            }
            None => error,
        }
    }

    fn span_of(&self, invocation: &Invocation) -> Span {
        self.code.spans[invocation.next as usize - 1]
    }
}
