//! Inputs that are long in one direction: variables, exits, parameters or calls.

use crate::{accepts, diagnose, rejects};
use tinct_check::Features;

const N: usize = 10_000;

fn repeat(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

#[test]
fn a_value_is_followed_backwards_round_a_loop_with_many_exits() {
    let declarations = repeat(N + 1, |i| format!("var v{i} = same;"));
    let shifts = repeat(N, |i| format!("v{i} = v{}; if same > 0 {{ break; }}", i + 1));
    let shader = |last: &str| {
        format!(
            "fn f() {{ {declarations} loop {{ {shifts} v{N} = {last}; }}
            if v0 > 0 {{ workgroupBarrier(); }} }}"
        )
    };
    accepts(&shader("same"));
    rejects("barrier-uniformity", &shader("own"));
}

#[test]
fn a_long_chain_of_calls_is_shown_by_its_ends() {
    let chain = repeat(N, |i| format!("fn f{}(n: u32) {{ f{i}(n); }}", i + 1));
    let source = format!(
        "fn f0(n: u32) {{ if n > 0 {{ _ = dpdx(1.0); }} }} {chain} fn g() {{ f{N}(own); }}"
    );
    let (_, diagnostics) = diagnose(&source, Features::ALL);
    let labels = &diagnostics[0].labels;
    assert_eq!(labels.len(), 10);
    assert!(labels[0].message.contains("`own`"));
    assert_eq!(labels[9].span, diagnostics[0].span);
}

#[test]
fn many_pointer_parameters_are_kept_apart() {
    let parameters = repeat(255, |i| format!("p{i}: ptr<function, u32>,"));
    let sums = repeat(254, |i| format!("*p{} += *p{i};", i + 1));
    let declarations = repeat(255, |i| format!("var v{i} = same;"));
    let arguments = repeat(255, |i| format!("&v{i},"));
    let shader = |tested: usize| {
        format!(
            "fn sum({parameters}) {{ {sums} }}
            fn f() {{ {declarations} v200 = own; sum({arguments}); if v{tested} > 0 {{ workgroupBarrier(); }} }}"
        )
    };
    accepts(&shader(199));
    rejects("barrier-uniformity", &shader(254));
}

#[test]
fn an_alias_is_found_at_the_far_end_of_a_chain_with_a_variable_at_each_level() {
    let chain = repeat(N, |i| {
        let next = i + 1;
        format!(
            "var<private> g{i}: u32; fn f{next}(p: ptr<private, u32>) {{ *p = 1; f{i}(&g{i}); }}"
        )
    });
    let shader = |passed: &str| {
        format!("fn f0(p: ptr<private, u32>) {{ *p = 1; }} {chain} fn f() {{ f{N}(&{passed}); }}")
    };
    accepts(&shader("own"));
    rejects("aliased-pointer", &shader("g0"));
}
