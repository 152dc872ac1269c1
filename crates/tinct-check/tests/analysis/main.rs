//! The rules that span statements and calls, from source.

mod aliasing;
mod explanations;
mod scale;
mod stages;
mod uniformity;

use tinct_check::Features;
use tinct_ir::Diagnostic;

/// `same` is uniform, and `own` is not.
const PRELUDE: &str = "
    enable subgroups;
    @group(3) @binding(0) var<uniform> same: u32;
    var<private> own: u32;
";

fn diagnose(source: &str, features: Features) -> (String, Vec<Diagnostic>) {
    let source = format!("{PRELUDE}{source}");
    let mut diagnostics = tinct_check::check(&source, &features).diagnostics;
    diagnostics.retain(|diagnostic| diagnostic.code.name() != "unreachable-code");
    (source, diagnostics)
}

fn codes(source: &str) -> Vec<&'static str> {
    diagnose(source, Features::ALL).1.iter().map(|diagnostic| diagnostic.code.name()).collect()
}

#[track_caller]
fn accepts(source: &str) {
    assert_eq!(codes(source), [""; 0], "{source}");
}

#[track_caller]
fn rejects(code: &str, source: &str) {
    assert_eq!(codes(source), [code], "{source}");
}
