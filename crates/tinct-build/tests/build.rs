//! What a build script is told, and what it leaves.

use std::fs;
use std::path::Path;
use tinct_build::{Build, Outcome, Target};

const FILL: &str = "// é\noverride width = 1;\n@compute @workgroup_size(width) fn main() {}\n";

fn run(
    files: &[(&str, &[u8])],
    set_up: impl Fn(Build, &Path) -> Build,
) -> (Outcome, Option<String>) {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path();
    files.iter().for_each(|(name, bytes)| fs::write(root.join(name), bytes).unwrap());
    let outcome = set_up(Build::new(root).out_dir(root.join("out")), root).run();
    (outcome, fs::read_to_string(root.join("out/shaders.rs")).ok())
}

#[test]
fn every_bad_shader_is_reported_and_nothing_is_written() {
    let waits = b"override n: u32; @compute @workgroup_size(n) fn waits() {}";
    let files: [(_, &[u8]); _] = [("a.wgsl", b"const a = b;"), ("b.wgsl", waits), ("c.wgsl", b"")];
    let (outcome, code) = run(&files, |build, _| build.target(Target::Spirv).target(Target::Msl));
    let [unknown, missing, spirv, msl] = &outcome.errors[..] else { panic!("{outcome:?}") };
    assert!(unknown.contains("a.wgsl:1:11") && missing.contains("`n`"), "{outcome:?}");
    assert!(spirv.ends_with("b.wgsl: could not compile `waits` for spirv") && msl.ends_with("msl"));
    assert_eq!(code, None);
}

#[test]
fn a_warning_stops_nothing() {
    let (outcome, code) = run(&[("a.wgsl", b"diagnostic(off, nonsense);")], |build, _| build);
    assert!(outcome.errors.is_empty() && outcome.warnings[0].contains("nonsense"));
    assert!(code.unwrap().contains("pub mod a {"));
}

#[test]
fn an_override_must_be_in_some_shader() {
    let with = |json: &str| {
        let files = [("a.wgsl", FILL), ("b.wgsl", ""), ("c.json", json)];
        let files = files.map(|(name, text)| (name, text.as_bytes()));
        run(&files, |build, root| build.config_file(root.join("c.json"))).0.errors
    };
    assert_eq!(with(r#"{"overrides": {"width": 2}}"#), [""; 0]);
    assert_eq!(with(r#"{"overrides": {"widht": 2}}"#), ["no shader has an override `widht`"]);
}

#[test]
fn files_are_read_as_windows_saves_them() {
    let saved_by = |save: fn(&str) -> Vec<u8>| {
        let [shader, config] = [FILL, "{\n\"overrides\": {\"width\": 4}}\n"].map(save);
        let files = [("a.wgsl", &shader[..]), ("c.json", &config)];
        run(&files, |build, root| build.config_file(root.join("c.json")).target(Target::Hlsl)).1
    };
    let clean = saved_by(|text| text.into());
    assert!(clean.as_ref().unwrap().contains("[4, 1, 1]"));
    assert_eq!(saved_by(|text| format!("\u{feff}{text}").replace('\n', "\r\n").into()), clean);
    let utf16 =
        |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(saved_by(utf16), clean);
}
