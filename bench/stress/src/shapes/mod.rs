//! The generators. Each shader has an entry point called `main`.

mod code;
mod declarations;
mod exponential;
mod mistakes;
mod nesting;
mod pipelines;

pub use exponential::EXPONENTIAL;
pub use nesting::NESTED;

/// A family of shaders.
pub struct Shape {
    pub name: &'static str,
    /// The size to measure it at. For a shape that grows, it is within every target's limits.
    pub size: usize,
    pub source: fn(usize) -> String,
}

const fn shape(name: &'static str, size: usize, source: fn(usize) -> String) -> Shape {
    Shape { name, size, source }
}

/// The shapes whose cost must be in proportion to their size.
pub fn growing() -> impl Iterator<Item = &'static Shape> {
    let groups = [code::STATEMENTS, code::EXPRESSIONS, declarations::SHAPES, pipelines::SHAPES];
    groups.into_iter().flatten().chain(mistakes::SHAPES)
}

/// The usual size, which is past every limit on nesting, and within those on lists.
const N: usize = 10_000;

const BUFFER: &str = "@group(0) @binding(0) var<storage, read_write> data: array<u32>;\n";

/// A compute shader, whose body has the buffer `data`, a number `i` and a variable `x`.
fn compute(declarations: &str, body: &str) -> String {
    format!(
        "{BUFFER}{declarations}
        @compute @workgroup_size(64) fn main(@builtin(local_invocation_index) i: u32) {{
            var x = data[i];\n{body}\ndata[i] = x;
        }}"
    )
}

/// One line for each number below `count`, which stands for `#`. `$` is the number after it.
fn each(count: usize, template: &str) -> String {
    let line = |k: usize| template.replace('#', &k.to_string()).replace('$', &(k + 1).to_string());
    (0..count).map(|k| line(k) + "\n").collect()
}

fn nest(depth: usize, open: &str, inside: &str, close: &str) -> String {
    [open.repeat(depth), close.repeat(depth)].join(inside)
}
