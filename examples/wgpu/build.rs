use tinct_build::{Build, Target};

fn main() {
    Build::new("shaders").target(Target::Spirv).run();
}
