//! The shaders that the README points new users to.

use tinct::{Program, glsl, hlsl, msl, spirv};

#[test]
fn every_example_compiles_for_every_target_with_no_warning() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples");
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut compiled = 0;
    for path in paths.filter(|path| path.extension().is_some_and(|ending| ending == "wgsl")) {
        let program = Program::from_wgsl(&std::fs::read_to_string(&path).unwrap()).unwrap();
        assert!(program.warnings().is_empty(), "{}", program.warnings());
        for name in program.entry_points().map(|entry| entry.name()) {
            program.to_spirv(name, &spirv::Options::default()).unwrap();
            program.to_hlsl(name, &hlsl::Options::default()).unwrap();
            program.to_msl(name, &msl::Options::default()).unwrap();
            program.to_glsl(name, &glsl::Options::default()).unwrap();
            compiled += 1;
        }
    }
    assert!(compiled >= 5, "only {compiled} entry points were found in {folder}");
}
