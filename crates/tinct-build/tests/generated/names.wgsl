struct Keywords { in: u32, dyn: u32, box: u32, gen: u32, Type: u32, SELF: u32, Crate: u32 }

struct Clashes { fooBar: u32, foo_bar: u32, foo_bar_2: u32, FOO_BAR: u32, _padding_20: u32, v: vec4f }

// The last two are one letter, composed and not.
struct Größe { α: f32, a: f32, 位置: f32, _1: f32, é: f32, é: f32 }

struct self_ { a: u32 }
struct Option { a: u32 }
struct Default { a: Option }
struct Copy { a: u32 }
struct Pod { a: u32 }
struct u8 { a: vec3u }
struct a_b_c { a: u32 }
struct list { items: array<u32> }
struct List { a: u32 }
struct ListElement { a: u32 }

@group(0) @binding(0) var<storage> bindings: array<Default>;
@group(0) @binding(1) var<uniform> u64: Copy;

@fragment fn in() { _ = bindings[0]; _ = u64; }
@fragment fn In() {}
