use crate::{accepts, codes, diagnose, rejects};
use tinct_check::Features;
use tinct_ir::{LanguageFeature, Severity};

const HELPERS: &str = "
    fn sync() { workgroupBarrier(); }
    fn sync_if(n: u32) { if n > 0 { sync(); } }
    fn sync_if_at(p: ptr<function, u32>) { sync_if(*p); }
    fn first(a: u32, b: u32) -> u32 { return a; }
    fn clear(p: ptr<function, u32>) { *p = 0; }
    fn spoil(p: ptr<function, u32>) { *p = own; }
    fn swap(a: ptr<function, u32>, b: ptr<function, u32>) { let t = *a; *a = *b; *b = t; }
";

/// Each pair is a body whose barriers are uniform, and a like one in which one is not.
#[track_caller]
fn tells_apart(pairs: &[(&str, &str)]) {
    let wrap = |body| format!("{HELPERS} fn f() {{ var x = same; var y = own; {body} }}");
    for (good, bad) in pairs {
        accepts(&wrap(good));
        rejects("barrier-uniformity", &wrap(bad));
    }
}

#[test]
fn control_flow_comes_together_unless_something_jumps_out() {
    tells_apart(&[
        ("if y > 0 {} sync();", "if y > 0 { return; } sync();"),
        ("if y > 0 { discard; } sync();", "if y > 0 { sync(); }"),
        ("if x > 0 { sync(); } else if y > 0 {}", "if y > 0 {} else if x > 0 { sync(); }"),
        (
            "if x > 0 { return; } else if y > 0 {} sync();",
            "if y > 0 {} else if x > 0 { return; } sync();",
        ),
        ("switch y { default { break; } } sync();", "switch y { default { sync(); } }"),
        (
            "switch x { case 0 { if y > 0 { break; } } default {} } sync();",
            "switch x { case 0 { if y > 0 { break; } } default { return; } } sync();",
        ),
        ("while y > 0 {} sync();", "while y > 0 { return; } sync();"),
        ("loop { sync(); if y > 0 { break; } break; }", "loop { sync(); if y > 0 { break; } }"),
        (
            "loop { sync(); continuing { break if x > 0; } }",
            "loop { sync(); continuing { break if y > 0; } }",
        ),
        ("_ = x > 0 && y > 0; sync();", "if false && y > 0 { sync(); }"),
        ("if y > 0 { return; sync(); }", "if y > 0 { sync(); return; }"),
    ]);
}

#[test]
fn a_variable_holds_what_reaches_it() {
    tells_apart(&[
        ("y = 0; sync_if(y);", "if x > 0 { y = 0; } sync_if(y);"),
        ("if x > 0 { y = 0; } else { y = 1; } sync_if(y);", "if y > 0 { x = 0; } sync_if(x);"),
        ("if x > 0 { x = y; return; } sync_if(x);", "if x > 0 { x = y; } sync_if(x);"),
        ("if x > 0 { x = y; } else { sync_if(x); }", "if x > 0 { y = 0; } else { sync_if(y); }"),
        (
            "switch x { case 0 { y = 0; break; } default { y = 1; } } sync_if(y);",
            "switch x { case 0 { y = 0; } case 1 { break; } default { y = 1; } } sync_if(y);",
        ),
        ("while same > 0 { sync_if(x); x = y; x = 0; }", "while same > 0 { sync_if(x); x = y; }"),
        (
            "loop { x = y; x = 0; if same > 0 { break; } x = y; } sync_if(x);",
            "loop { if same > 0 { break; } x = y; } sync_if(x);",
        ),
        (
            "while same > 0 { sync_if(x); if same > 1 { x = y; break; } }",
            "while same > 0 { sync_if(x); if same > 1 { x = y; continue; } x = 0; }",
        ),
        (
            "loop { sync_if(x); if same > 0 { continue; } x = y; break; }",
            "loop { var z = y; if x > 0 { continue; } z = 0; continuing { sync_if(z); break if true; } }",
        ),
    ]);
}

#[test]
fn a_partial_assignment_keeps_what_was_there() {
    tells_apart(&[
        ("var v = vec2(y); v = vec2(x); sync_if(v.x);", "var v = vec2(y); v.x = x; sync_if(v.x);"),
        (
            "var v = vec2(y); v.yx = vec2(x); sync_if(v.x);",
            "var v = vec3(y); v.yx = vec2(x); sync_if(v.x);",
        ),
        ("var v = vec2(x); v[x] = 1; sync_if(v.x);", "var v = vec2(x); v[y] = 1; sync_if(v.x);"),
        (
            "let p = &y; *p = 0; sync_if(y);",
            "var a = array(y); let p = &a[0]; *p = 0; sync_if(*p);",
        ),
        ("clear(&y); sync_if(y);", "var a = array(y, y); clear(&a[0]); sync_if(a[1]);"),
    ]);
}

#[test]
fn calls_carry_values_in_and_out() {
    tells_apart(&[
        ("sync_if(first(x, y));", "sync_if(first(y, x));"),
        ("sync_if_at(&x);", "sync_if_at(&y);"),
        ("spoil(&y); sync_if(x);", "spoil(&x); sync_if(x);"),
        ("swap(&x, &y); sync_if(y);", "swap(&x, &y); sync_if(x);"),
        ("if x > 0 { clear(&x); } sync_if(x);", "if y > 0 { clear(&x); } sync_if(x);"),
        ("while same > 0 { sync_if(x); clear(&x); }", "while same > 0 { sync_if(x); spoil(&x); }"),
    ]);
}

#[test]
fn only_what_no_invocation_can_change_is_uniform() {
    let shader = |value: &str| {
        format!(
            "@group(0) @binding(0) var<storage> fixed: array<u32>;
            @group(0) @binding(1) var<storage, read_write> words: array<u32>;
            @group(0) @binding(2) var<storage, read_write> bytes: buffer;
            @group(0) @binding(3) var read_only: texture_storage_2d<r32uint, read>;
            @group(0) @binding(4) var writable: texture_storage_2d<r32uint, read_write>;
            var<workgroup> counter: atomic<u32>;
            struct Ids {{ @builtin(num_workgroups) all: vec3u, @builtin(subgroup_id) part: u32 }}
            @compute @workgroup_size(8)
            fn main(@builtin(workgroup_id) group: vec3u, @builtin(subgroup_size) size: u32, ids: Ids) {{
                if {value} > 0 {{ storageBarrier(); }}
            }}"
        )
    };
    for (good, bad) in [
        ("group.x + size", "ids.all.x"),
        ("fixed[same]", "fixed[own]"),
        ("arrayLength(&words)", "words[0]"),
        ("bufferLength(&bytes)", "*bufferView<u32>(&bytes, 0)"),
        ("textureLoad(read_only, vec2(0)).x", "textureLoad(writable, vec2(0)).x"),
        ("workgroupUniformLoad(&counter)", "atomicLoad(&counter)"),
        ("max(same, 1)", "subgroupMax(same)"),
    ] {
        accepts(&shader(good));
        rejects("barrier-uniformity", &shader(bad));
    }
}

#[test]
fn some_arguments_must_be_uniform() {
    let load = "var<workgroup> w: array<u32, 4>; fn f() { _ = workgroupUniformLoad(&w[INDEX]); }";
    accepts(&load.replace("INDEX", "same"));
    rejects("barrier-uniformity", &load.replace("INDEX", "own"));
    accepts("fn f() { _ = subgroupShuffleXor(own, same); _ = subgroupShuffle(own, own); }");
    rejects("subgroup-uniformity", "fn f() { _ = subgroupShuffleXor(same, own); }");
}

#[test]
fn subgroup_operations_need_only_the_subgroup_to_agree_if_the_feature_is_allowed() {
    let source = "fn f() { if subgroupAny(same > 0) { _ = subgroupAdd(1); } }";
    accepts(source);
    let without = Features::ALL.with_feature(LanguageFeature::SubgroupUniformity, false);
    assert_eq!(diagnose(source, without).1[0].code.name(), "subgroup-uniformity");
    rejects("subgroup-uniformity", "fn f() { if subgroupElect() { _ = subgroupAdd(1); } }");
}

#[test]
fn the_filter_at_the_built_in_call_sets_the_severity() {
    let severities = |inner: &str, outer: &str| -> Vec<Severity> {
        let source = format!(
            "@diagnostic({inner}, derivative_uniformity) fn slope() {{ _ = dpdx(1.0); }}
            @diagnostic({outer}, derivative_uniformity) fn f() {{ if own > 0 {{ slope(); }} }}"
        );
        diagnose(&source, Features::ALL).1.iter().map(|diagnostic| diagnostic.severity).collect()
    };
    assert_eq!(severities("off", "error"), []);
    assert_eq!(severities("info", "error"), [Severity::Note]);
    assert_eq!(severities("warning", "off"), [Severity::Warning]);
    assert_eq!(severities("error", "off"), [Severity::Error]);
}

#[test]
fn each_cause_is_reported_once() {
    let branch = "if own > 0 { _ = dpdx(1.0); if same > 0 { _ = dpdy(1.0); } }";
    assert_eq!(codes(&format!("fn f() {{ {branch} {branch} }}")), ["derivative-uniformity"; 2]);
}
