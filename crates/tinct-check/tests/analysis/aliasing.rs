use crate::{accepts, rejects};

#[test]
fn two_pointers_may_share_a_root_unless_one_is_written() {
    let shader = |body: &str, args: &str| {
        format!(
            "fn put(p: ptr<function, u32>) {{ *p = 1; }}
            fn two(p: ptr<function, u32>, q: ptr<function, u32>) {{ {body} }}
            fn f() {{ var a: array<u32, 2>; var b: u32; let again = &b; two({args}); }}"
        )
    };
    accepts(&shader("_ = *p + *q;", "&b, &b"));
    accepts(&shader("*p = 1;", "&b, &b"));
    accepts(&shader("*p = *q;", "&a[0], &b"));
    rejects("aliased-pointer", &shader("*p = *q;", "&a[0], &a[1]"));
    rejects("aliased-pointer", &shader("_ = *p; put(q);", "again, &b"));
}

#[test]
fn a_variable_passed_by_pointer_may_be_named_too_unless_it_is_written() {
    let shader = |by_pointer: &str, by_name: &str| {
        format!(
            "var<workgroup> n: atomic<u32>;
            fn unrelated() {{ atomicStore(&n, 1); }}
            fn inner() {{ {by_name}; }}
            fn outer(p: ptr<workgroup, atomic<u32>>) {{ {by_pointer}; inner(); }}
            fn f() {{ outer(&n); }}"
        )
    };
    accepts(&shader("atomicLoad(p)", "atomicLoad(&n)"));
    accepts(&shader("atomicAdd(p, 1)", "_ = &n"));
    accepts(&shader("_ = p", "atomicAdd(&n, 1)"));
    rejects("aliased-pointer", &shader("atomicAdd(p, 1)", "atomicLoad(&n)"));
    rejects("aliased-pointer", &shader("atomicLoad(p)", "atomicAdd(&n, 1)"));
}

#[test]
fn a_buffer_must_hold_the_view_that_a_callee_takes() {
    let shader = |view: &str| {
        format!(
            "@group(0) @binding(0) var<storage> bytes: buffer<16>;
            fn inner(p: ptr<storage, buffer>) {{ _ = {view}; }}
            fn outer(p: ptr<storage, buffer>) {{ inner(p); }}
            fn f() {{ outer(&bytes); }}"
        )
    };
    for (good, bad) in [
        ("bufferView<u32>(p, 12)", "bufferView<u32>(p, 16)"),
        ("bufferView<array<u32, 4>>(p, own)", "bufferView<array<u32, 5>>(p, own)"),
        ("bufferArrayView<array<u32>>(p, 4, 12)", "bufferArrayView<array<u32>>(p, 4, 16)"),
        ("bufferArrayView<array<u32>>(p, 12, own)", "bufferArrayView<array<u32>>(p, 16, own)"),
    ] {
        accepts(&shader(good));
        rejects("buffer-too-small", &shader(bad));
    }
}
