use crate::check_each;
use expect_test::expect;

#[test]
fn assignments() {
    check_each(
        "
        fn f() { let a = 1; a = 2; }
        fn f(v: vec2f) { v.x = 2; }
        fn f(p: ptr<function, i32>) { p = 2; }
        fn f() { var a = 1; a = 2.5; }
        fn f() { var a = 1.0; a++; }
        fn f() { var v = vec2f(); v.xx = v; }
        @group(0) @binding(0) var<storage> a: u32; fn f() { a = 1; }
        @group(0) @binding(0) var<uniform> a: u32; fn f() { a = 1; }
        var<workgroup> a: atomic<u32>; fn f() { a = 1; }
        fn f() { abs(1); }
        ",
        expect![[r#"
            error[not-assignable] "a": cannot assign to `a`
              "a": a `let` names a value, which never changes
              fix: declare it with `var` "let" => "var"
            error[not-assignable] "v.x": cannot assign to `v.x`
              "v": a parameter is a value, which never changes
              note: copy it into a `var` first
            error[not-assignable] "p": cannot assign to `p`
              fix: it is a pointer; for the memory that it points at, use `*` "" => "*"
            error[type-mismatch] "2.5": expected `i32`, found `abstract-float`
              fix: convert it explicitly "2.5" => "i32(2.5)"
            error[type-mismatch] "a": `++` needs an `i32` or `u32` variable, not `f32`
              fix: use a compound assignment "++" => " += 1"
            error[not-assignable] "v.xx": this swizzle would write one component twice
            error[not-assignable] "a": cannot assign to `a`, which is read-only
              "a": declared here
              fix: make it writable "<storage>" => "<storage, read_write>"
            error[not-assignable] "a": cannot assign to `a`, which is read-only
              "a": declared here
              note: only a `storage` buffer with `read_write` access can be written
            error[not-assignable] "a": cannot assign to `atomic<u32>` as a whole
              note: use `atomicStore` or another atomic function
            error[unused-result] "abs(1)": the result of this call must be used
              fix: to ignore it, say so "" => "_ = "
        "#]],
    );
}

#[test]
fn returns() {
    check_each(
        "
        fn f(a: bool) -> i32 { if a { return 1; } }
        fn f() -> i32 { return; }
        fn f() { return 1; }
        fn f(n: i32) -> u32 { return n; }
        fn f() { return; let a = 1; let b = 2; }
        ",
        expect![[r#"
            error[missing-return] "}": the function can reach its end without returning a value
              "i32": it promises one here
            error[type-mismatch] "return;": this function must return `i32`
              "i32": declared here
            error[type-mismatch] "1": this function has no return type, so it cannot return a value
              note: a return type follows the parameters, as in `fn f() -> f32`
            error[type-mismatch] "n": expected `u32`, found `i32`
              "u32": the return type
              fix: convert it explicitly "n" => "u32(n)"
            warning[unreachable-code] "let a = 1;": this code never runs
        "#]],
    );
}

#[test]
fn loops() {
    check_each(
        "
        fn f() { break; }
        fn f() { switch 1 { default { continue; } } }
        fn f() { loop {} }
        fn f() { loop { break if true; } }
        fn f() { loop { continuing { break; } } }
        fn f() { loop { continuing { return; } } }
        fn f() { loop { break; continuing { continue; } } }
        fn f() { while true { continuing {} } }
        fn f() { loop { if true { continue; } let a = true; continuing { break if a; } } }
        fn f(n: i32) { while n {} }
        ",
        expect![[r#"
            error[invalid-control-flow] "break;": `break` must be inside a loop or a `switch`
            error[invalid-control-flow] "continue;": `continue` must be inside a loop
            error[invalid-control-flow] "loop": this loop never ends
              note: no `break` or `return` in it can be reached
            error[invalid-control-flow] "break if true;": `break if` must be the last statement of a `continuing` block
            error[invalid-control-flow] "break;": `break` cannot leave a `continuing` block
              note: end the block with `break if condition;`
            error[invalid-control-flow] "return;": a `continuing` block cannot `return`
            error[invalid-control-flow] "continue;": a `continuing` block cannot `continue`
            error[invalid-control-flow] "continuing {}": `continuing` must come last in the body of a `loop`
            error[invalid-control-flow] "a": a `continue` can skip the declaration of `a`
              "a": declared here, after a `continue` in the same loop
              note: declare it before the first `continue`, or inside `continuing`
            error[type-mismatch] "n": expected `bool`, found `i32`
              fix: convert it explicitly "n" => "bool(n)"
        "#]],
    );
}

#[test]
fn switches() {
    check_each(
        "
        fn f() { switch 1 { case 1 {} } }
        fn f() { switch 1 { default {} case 1, default {} } }
        fn f() { switch 1 { case 2, 1 + 1 {} default {} } }
        fn f() { switch 1.0 { default {} } }
        fn f(n: u32) { switch n { case 1i {} default {} } }
        fn f(n: u32) { switch n { case n {} default {} } }
        ",
        expect![[r#"
            error[invalid-switch] "1": this `switch` needs a `default` case
              note: it may be empty: `default {}`
            error[invalid-switch] "default": a `switch` has only one `default`
              "default": the other one
            error[invalid-switch] "1 + 1": there are two cases for 2
              "2": the other one
            error[type-mismatch] "1.0": a `switch` selects by `i32` or `u32`, not `abstract-float`
            error[type-mismatch] "1i": expected `u32`, found `i32`
              "n": because this is `u32`
              fix: convert it explicitly "1i" => "u32(1i)"
            error[not-constant] "n": a case selector must be a const-expression
              "n": `n` is a parameter
        "#]],
    );
}

#[test]
fn assertions_and_filters() {
    check_each(
        "
        const_assert 1 > 2;
        fn f() { let a = true; const_assert a; }
        diagnostic(off, derivative_uniformity); diagnostic(error, derivative_uniformity);
        diagnostic(off, derivative_uniformty);
        fn f() { @diagnostic(off, derivative_uniformity) let a = 1; }
        ",
        expect![[r#"
            error[assertion-failed] "1 > 2": this assertion is false
            error[not-constant] "a": the condition of `const_assert` must be a const-expression
              "a": `a` is a `let`, whose value is known only at run time
            error[conflicting-filters] "(error, derivative_uniformity)": `derivative_uniformity` already has a filter here
              "(off, derivative_uniformity)": the other filter
            warning[unknown-diagnostic-rule] "derivative_uniformty": unknown diagnostic rule `derivative_uniformty`
              fix: did you mean `derivative_uniformity`? "derivative_uniformty" => "derivative_uniformity"
            error[invalid-attribute] "@diagnostic(off, derivative_uniformity)": `@diagnostic` cannot be applied to this statement
              fix: remove it "@diagnostic(off, derivative_uniformity)" => ""
        "#]],
    );
}
