//! Prints each set's failures as it ends, and at last a table of all sets.

use crate::targets::Exception;
use anyhow::Result;
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

const REASON_WIDTH: usize = 400;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fault {
    Panicked,
    WronglyAccepted,
    WronglyRejected,
    MissingWarning,
    InvalidOutput,
    /// A test that executes the shader did not end with the expected values.
    FailedToRun,
}

impl Fault {
    fn label(self) -> &'static str {
        match self {
            Fault::Panicked => "panicked",
            Fault::WronglyAccepted => "wrongly accepted",
            Fault::WronglyRejected => "wrongly rejected",
            Fault::MissingWarning => "missing a warning",
            Fault::InvalidOutput => "invalid output",
            Fault::FailedToRun => "failed in execution",
        }
    }
}

/// The first thing to go wrong with a row.
pub(super) struct Failure {
    id: String,
    fault: Fault,
    reason: String,
}

impl Failure {
    pub(super) fn new(id: &str, fault: Fault, reason: impl AsRef<str>) -> Failure {
        let one_line = Vec::from_iter(reason.as_ref().split_whitespace()).join(" ");
        Failure { id: id.to_owned(), fault, reason: one_line.chars().take(REASON_WIDTH).collect() }
    }
}

#[derive(Default)]
pub(super) struct Outcome {
    pub rows: usize,
    pub failures: Vec<Failure>,
    /// How many rows failed for each reason that is no fault of Tinct's.
    pub excused: BTreeMap<&'static str, usize>,
    pub remarks: Vec<String>,
}

impl Outcome {
    pub(super) fn add(&mut self, id: &str, problem: Option<(Fault, String)>) {
        self.rows += 1;
        self.failures.extend(problem.map(|(fault, reason)| Failure::new(id, fault, reason)));
    }

    /// Takes the failures that an exception covers off the list. Nothing excuses a panic.
    pub(super) fn excuse(&mut self, exceptions: &[Exception]) {
        self.failures.retain(|failure| {
            let exception = exceptions.iter().find(|Exception { id, message, .. }| {
                failure.fault != Fault::Panicked
                    && failure.id.contains(id)
                    && failure.reason.contains(message)
            });
            exception.inspect(|found| *self.excused.entry(found.reason).or_default() += 1).is_none()
        });
    }
}

pub(super) struct Report {
    shown_per_area: usize,
    sets: Vec<(String, Outcome, Duration)>,
}

impl Report {
    pub(super) fn new(shown_per_area: usize) -> Report {
        Report { shown_per_area, sets: Vec::new() }
    }

    pub(super) fn add(&mut self, set: String, run: impl FnOnce() -> Result<Outcome>) -> Result<()> {
        let start = Instant::now();
        let outcome = run()?;
        self.print_failures(&set, &outcome.failures);
        for (reason, count) in &outcome.excused {
            println!("{set}: {count} excused: {reason}");
        }
        if outcome.rows > 0 {
            self.sets.push((set, outcome, start.elapsed()));
        }
        Ok(())
    }

    pub(super) fn has_rows(&self) -> bool {
        !self.sets.is_empty()
    }

    fn print_failures(&self, set: &str, failures: &[Failure]) {
        let mut groups = BTreeMap::<_, Vec<&Failure>>::new();
        for failure in failures {
            groups.entry((corpus::area(&failure.id), failure.fault)).or_default().push(failure);
        }
        for ((area, fault), group) in groups {
            println!("{set}, {area}: {} {}", group.len(), fault.label());
            for failure in group.iter().take(self.shown_per_area) {
                println!("  FAIL {}\n       {}", failure.id, failure.reason);
            }
        }
    }

    /// Prints the table, and returns whether every row passed.
    pub(super) fn finish(self) -> bool {
        let (mut all_passed, mut all_failed) = (0, 0);
        println!("\n{:<28}   passed   failed  excused  seconds", "set");
        for (set, outcome, time) in &self.sets {
            let (failed, excused) =
                (outcome.failures.len(), outcome.excused.values().sum::<usize>());
            let (passed, seconds) = (outcome.rows - failed - excused, time.as_secs_f64());
            let remarks = [count_faults(&outcome.failures), outcome.remarks.clone()].concat();
            let line = format!("{set:<28} {passed:>8} {failed:>8} {excused:>8} {seconds:>8.1}");
            println!("{}", format!("{line}   {}", remarks.join("; ")).trim_end());
            all_passed += passed;
            all_failed += failed;
        }
        println!("\n{all_passed} passed, {all_failed} failed");
        all_failed == 0
    }
}

fn count_faults(failures: &[Failure]) -> Vec<String> {
    let mut counts = BTreeMap::<Fault, usize>::new();
    for failure in failures {
        *counts.entry(failure.fault).or_default() += 1;
    }
    counts.iter().map(|(fault, count)| format!("{count} {}", fault.label())).collect()
}
