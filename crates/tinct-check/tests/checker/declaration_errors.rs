use crate::check_each;
use expect_test::expect;

#[test]
fn scopes_and_cycles() {
    check_each(
        "
        const a = 1; fn a() {}
        fn f(a: i32) { let a = 1; }
        struct S { a: f32, a: f32 }
        const a = b; const b = a;
        struct Node { next: array<Node, 1> }
        fn f() { g(); } fn g() { f(); }
        ",
        expect![[r#"
            error[redeclaration] "a": `a` is declared twice
              "a": first declared here
            error[redeclaration] "a": `a` is declared twice
              "a": first declared here
            error[redeclaration] "a": `a` is declared twice
              "a": first declared here
            error[cyclic-declaration] "a": `a` depends on itself
              "b": `a` uses `b` here
              "a": `b` uses `a` here
            error[cyclic-declaration] "Node": `Node` depends on itself
              "Node": `Node` uses `Node` here
            error[cyclic-declaration] "f": `f` calls itself
              "g": `f` calls `g` here
              "f": `g` calls `f` here
              note: WGSL has no recursion; use a loop
        "#]],
    );
}

#[test]
fn values_and_variables() {
    check_each(
        "
        let a = 1;
        var<private> a;
        var a = 1;
        override n = 1; const a = n;
        var<private> a = 1; override b = a;
        override v = vec2(1);
        @id(1) override a = 1; @id(1) override b = 1;
        var<workgroup> a = 1;
        var<uniform> a: f32;
        fn f() { var<private> a = 1; }
        fn f() { var a = 1; var p = &a; }
        ",
        expect![[r#"
            error[invalid-declaration] "let": `let` is only allowed inside a function
              fix: at module scope, use `const` "let" => "const"
            error[invalid-declaration] "a": `a` needs a type or an initializer
            error[invalid-address-space] "a": a module-scope variable needs an address space
              fix: to give each invocation its own, use `private` "var" => "var<private>"
            error[not-constant] "n": the initializer of a `const` must be a const-expression
              "n": `n` is an `override`, which each pipeline may set
              fix: make this an `override` too "const" => "override"
            error[not-constant] "a": the initializer of an `override` must be a const- or override-expression
              "a": `a` is a variable
            error[invalid-type] "vec2(1)": an `override` must be a scalar, not `vec2<i32>`
            error[invalid-attribute] "@id(1)": two overrides have `@id(1)`
              "@id(1)": also used here
            error[invalid-declaration] "1": at module scope, only a `private` variable can have an initializer
            error[invalid-declaration] "a": the resource `a` needs both `@group` and `@binding`
              fix: say where the pipeline binds it "" => "@group(0) @binding(0) "
            error[invalid-address-space] "a": a `private` variable can only be declared at module scope
            error[invalid-type] "&a": a variable cannot hold a pointer
              note: a `let` can
        "#]],
    );
}

#[test]
fn types() {
    check_each(
        "
        alias A = vec3<vec2f>;
        alias A = mat2x2<i32>;
        alias A = vec3<f32, 2>;
        alias A = array<f32, 0>;
        alias A = array<sampler, 2>;
        alias A = texture_storage_2d<f32, write>;
        fn f(n: u32) { var a: array<f32, n>; }
        struct S { a: array<f32>, b: f32 }
        fn f(a: array<f32>) {}
        fn f() -> sampler { loop { return; } }
        ",
        expect![[r#"
            error[invalid-type] "vec2f": a vector is made of a scalar, not `vec2<f32>`
            error[invalid-type] "i32": a matrix is made of `f32` or `f16`, not `i32`
            error[argument-count] "vec3<f32, 2>": `vec3` takes 1 template argument
            error[value-out-of-range] "0": the length of an array must be at least 1, not 0
            error[invalid-type] "sampler": `sampler` cannot be an element of an array
              note: only scalars, vectors, matrices, atomics, arrays and structures can be
            error[wrong-kind-of-name] "f32": expected a texel format, but `f32` is a type
            error[not-constant] "n": the length of an array must be a const- or override-expression
              "n": `n` is a parameter
            error[invalid-type] "array<f32>": `array<f32>` cannot be followed by another member
              note: a runtime-sized array can only be a whole buffer, or the last member of one
            error[invalid-type] "array<f32>": `array<f32>` cannot be passed by value
              note: pass a pointer to it
            error[invalid-type] "sampler": a function cannot return `sampler`
        "#]],
    );
}

#[test]
fn address_spaces_and_layout() {
    check_each(
        "
        @group(0) @binding(0) var<uniform> a: vec2<bool>;
        @group(0) @binding(0) var<uniform> a: array<f32>;
        @group(0) @binding(0) var<storage> a: atomic<u32>;
        @group(0) @binding(0) var<storage, write> a: u32;
        var<private, read> a: u32;
        var<private> s: sampler;
        struct S { @align(12) a: f32 }
        struct S { @align(4) a: vec4f }
        struct S { @size(8) a: vec4f }
        ",
        expect![[r#"
            error[invalid-address-space] "vec2<bool>": `vec2<bool>` cannot be in the `uniform` address space
              note: `bool` has no layout that the host could share; use `u32`
            error[invalid-address-space] "array<f32>": `array<f32>` cannot be in the `uniform` address space
              note: only a `storage` variable can be sized at run time
            error[invalid-address-space] "atomic<u32>": `atomic<u32>` cannot be in the `storage` address space with `read` access
              note: atomics can only be in `workgroup`, or in `storage` with `read_write`
            error[invalid-address-space] "write": a storage buffer cannot be write-only
              fix: allow both "write" => "read_write"
            error[invalid-address-space] "read": only `storage` takes an access mode, not `private`
            error[invalid-address-space] "sampler": `sampler` cannot be in the `private` address space
              note: a texture or sampler is a module-scope `var` with no address space
            error[invalid-layout] "@align(12)": an alignment must be a power of two, not 12
            error[invalid-layout] "@align(4)": `vec4<f32>` needs an alignment of at least 16
            error[invalid-layout] "@size(8)": `vec4<f32>` needs at least 16 bytes
        "#]],
    );
}

#[test]
fn attributes() {
    check_each(
        "
        @location(0) var<private> a: f32;
        @fragment @fragment fn f() {}
        @fragment @compute fn f() {}
        @fragment @workgroup_size(1) fn f() {}
        @compute fn f() {}
        @compute @workgroup_size(1u, 2i) fn f() {}
        @must_use fn f() {}
        @group(-1) @binding(0) var s: sampler;
        fn f(@location(0) a: f32) {}
        ",
        expect![[r#"
            error[invalid-attribute] "@location(0)": `@location` cannot be applied to a variable that is not a resource
              fix: remove it "@location(0)" => ""
            error[invalid-attribute] "@fragment": `@fragment` is given twice
              "@fragment": first given here
            error[invalid-attribute] "@compute": an entry point has only one stage
              "@fragment": the other stage
            error[invalid-attribute] "@workgroup_size(1)": `@workgroup_size` needs `@compute`
            error[invalid-declaration] "f": a compute shader needs `@workgroup_size`
              fix: say how many invocations a workgroup has "" => " @workgroup_size(64)"
            error[type-mismatch] "2i": expected `u32`, found `i32`
              "1u": because this is `u32`
              fix: convert it explicitly "2i" => "u32(2i)"
            error[invalid-attribute] "@must_use": `@must_use` needs a function that returns a value
            error[invalid-attribute] "-1": the argument of `@group` cannot be negative
            error[invalid-attribute] "@location(0)": `@location` cannot be applied to a parameter or result, except an entry point's
              fix: remove it "@location(0)" => ""
        "#]],
    );
}

#[test]
fn inputs_and_outputs() {
    check_each(
        "
        @vertex fn f() {}
        @fragment fn f(a: f32) {}
        @fragment fn f(@location(0) a: u32) {}
        @fragment fn f(@location(0) a: bool) {}
        @fragment fn f(@location(0) a: f32, @location(0) b: f32) {}
        @fragment fn f(@builtin(position) p: vec3f) {}
        @fragment fn f(@builtin(vertex_index) i: u32) {}
        @fragment fn f(@location(0) @interpolate(flat, centroid) a: f32) {}
        @fragment fn f(@location(0) @invariant a: f32) {}
        enable dual_source_blending; struct S { @location(0) @blend_src(0) a: vec4f }
        ",
        expect![[r#"
            error[invalid-interface] "f": a vertex shader must return `@builtin(position)`
            error[invalid-interface] "a": an input of a fragment shader needs `@location` or `@builtin`
            error[invalid-interface] "a": an integer that is an input of a fragment shader must be flat
              fix: add the attribute "" => "@interpolate(flat) "
            error[invalid-interface] "@location(0)": a location holds a numeric scalar or vector, not `bool`
            error[invalid-interface] "b": `@location(0)` is used twice
              "a": first used here
            error[invalid-interface] "@builtin(position)": `position` must be `vec4<f32>`, not `vec3<f32>`
            error[invalid-interface] "i": `vertex_index` cannot be an input of a fragment shader
            error[invalid-attribute] "@interpolate(flat, centroid)": `flat` interpolation takes `first` or `either`, not `centroid`
            error[invalid-attribute] "@invariant": `@invariant` needs `@builtin(position)`
            error[invalid-interface] "a": blending needs `@location(0)` twice, with `@blend_src` 0 and 1, and no other
        "#]],
    );
}
