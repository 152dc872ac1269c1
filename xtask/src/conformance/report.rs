//! Prints each set's failures as it ends, and at last a table of all sets.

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
    InvalidSpirv,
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
            Fault::InvalidSpirv => "invalid SPIR-V",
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

pub(super) struct Outcome {
    pub rows: usize,
    pub failures: Vec<Failure>,
    pub remarks: Vec<String>,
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
        println!("\n{:<24} {:>8} {:>8} {:>8}", "set", "passed", "failed", "seconds");
        for (set, outcome, time) in &self.sets {
            let failed = outcome.failures.len();
            let (passed, seconds) = (outcome.rows - failed, time.as_secs_f64());
            let remarks = [count_faults(&outcome.failures), outcome.remarks.clone()].concat();
            let line = format!("{set:<24} {passed:>8} {failed:>8} {seconds:>8.1}");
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
