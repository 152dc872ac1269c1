use crate::{accepts, rejects};

const VERTEX: &str = "@vertex fn v() -> @builtin(position) vec4f { used(); return vec4f(); }";
const FRAGMENT: &str = "@fragment fn f() { used(); }";
const COMPUTE: &str = "@compute @workgroup_size(1) fn c() { used(); }";

#[test]
fn each_stage_may_reach_only_what_it_has() {
    let declarations = "
        var<workgroup> tile: u32;
        @group(0) @binding(0) var<storage> fixed: u32;
        @group(0) @binding(1) var<storage, read_write> word: u32;
        @group(0) @binding(2) var input: texture_storage_2d<r32uint, read>;
        @group(0) @binding(3) var output: texture_storage_2d<r32uint, write>;";
    let cases: [(&str, &[&str]); 8] = [
        ("_ = fixed; _ = input;", &[VERTEX, FRAGMENT, COMPUTE]),
        ("discard;", &[FRAGMENT]),
        ("_ = false && fwidth(1.0) > 0;", &[FRAGMENT]),
        ("textureBarrier();", &[COMPUTE]),
        ("return; _ = &tile;", &[COMPUTE]),
        ("_ = quadSwapX(1);", &[FRAGMENT, COMPUTE]),
        ("_ = word;", &[FRAGMENT, COMPUTE]),
        ("_ = output;", &[FRAGMENT, COMPUTE]),
    ];
    for (body, allowed) in cases {
        for entry in [VERTEX, FRAGMENT, COMPUTE] {
            let source = format!("{declarations} fn used() {{ {body} }} {entry}");
            if allowed.contains(&entry) {
                accepts(&source);
            } else {
                rejects("wrong-stage", &source);
            }
        }
    }
}

#[test]
fn variables_may_share_a_slot_if_no_entry_point_uses_two() {
    for (code, declare) in [
        ("duplicate-binding", "@group(0) @binding(0) var<uniform>"),
        ("multiple-immediates", "var<immediate>"),
    ] {
        // More entry points than one batch takes.
        let many: String = (0..70).map(|n| format!("@fragment fn e{n}() {{ _ = a; }}")).collect();
        let start = format!("{declare} a: u32; {declare} b: u32; fn used() {{ _ = b; }} {many}");
        accepts(&format!("{start} {FRAGMENT} fn both() {{ _ = a; used(); }}"));
        rejects(code, &format!("{start} @fragment fn both() {{ _ = a; used(); }}"));
    }
}
