//! Costs are held to counts of bytes, which are the same on any machine. No test reads a clock.

use stress::shapes::{self, Shape};
use stress::{Input, heap, on_small_stack, tasks};
use tinct::{Code, Severity};

/// Does each task on the shader, and gives what it allocated. Only a target's limits may stop a
/// valid shader.
fn run_all(shape: &Shape, size: usize) -> Vec<(&'static str, heap::Usage)> {
    on_small_stack(shape.name, || {
        let input = Input::new((shape.source)(size));
        let is_wrong = shape.name.starts_with("errors");
        assert_eq!(input.checked.is_err(), is_wrong, "{:?}", input.checked.as_ref().err());
        let run = |task: stress::Task| {
            let (outcome, usage) = heap::measure(|| (task.run)(&input));
            let errors = outcome.as_ref().err().filter(|_| !is_wrong).into_iter().flatten();
            for error in errors.filter(|error| error.severity == Severity::Error) {
                let is_fair = matches!(error.code, Code::LimitExceeded | Code::Unsupported);
                assert!(is_fair, "{}: {error:?}", task.name);
            }
            (task.name, usage)
        };
        tasks().into_iter().map(run).collect()
    })
}

#[test]
fn allocation_grows_in_proportion_to_the_input() {
    // A power of two, so that a vector which doubles is as full at both sizes.
    const FACTOR: usize = 8;
    let mut faults = Vec::new();
    for shape in shapes::growing() {
        let size = (shape.size / FACTOR).min(150);
        let [small, large] = [size, size * FACTOR].map(|size| run_all(shape, size));
        for ((task, small), (_, large)) in small.into_iter().zip(large) {
            // The slack is for a warning or a refusal that only the larger shader gets.
            if large.total > small.total * FACTOR * 2 + (1 << 20) {
                faults.push(format!("{}, {task}: {} to {}", shape.name, small.total, large.total));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn one_entry_point_allocates_no_more_in_a_larger_module() {
    use tinct::Target::{Glsl, Hlsl, Msl, Spirv};
    fn one_more(program: &tinct::Program, target: tinct::Target) -> usize {
        let compile = || drop(program.compile(target, Some("e7"), &Default::default()));
        // The first compile may sort the module's bindings for all the others.
        compile();
        heap::measure(compile).1.total
    }
    for shape in shapes::growing().filter(|shape| shape.name.contains("entry points")) {
        let [small, large] = [1_000, 5_000].map(|size| {
            let program = tinct::Program::from_wgsl(&(shape.source)(size)).unwrap();
            [Spirv, Hlsl, Msl, Glsl].map(|target| one_more(&program, target))
        });
        let is_level = small.iter().zip(large).all(|(small, large)| large <= small + small / 20);
        assert!(is_level, "{}: {small:?} to {large:?}", shape.name);
    }
}

fn assert_bounded(shapes: &[Shape]) {
    for shape in shapes {
        for (task, usage) in run_all(shape, shape.size) {
            assert!(usage.peak <= 128 << 20, "{}, {task}: {usage:?}", shape.name);
            assert!(usage.allocations <= 2_000_000, "{}, {task}: {usage:?}", shape.name);
        }
    }
}

#[test]
fn exponential_shaders_are_compiled_or_refused_in_little_memory() {
    assert_bounded(shapes::EXPONENTIAL);
}

#[test]
fn nesting_at_the_limits_fits_a_small_stack() {
    assert_bounded(shapes::NESTED);
}
