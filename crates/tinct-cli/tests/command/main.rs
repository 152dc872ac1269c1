//! The `tinct` command, run as a user runs it.

mod build;
mod help;
mod overwriting;
mod search;

use serde_json::{Value, json};
use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};
use tempfile::TempDir;

const FILL: &str = "\
override value: u32 = 1;
@id(7) override enabled = false;
@group(0) @binding(2) var<storage, read_write> data: array<u32>;
@compute @workgroup_size(1)
fn main(@builtin(global_invocation_id) id: vec3u) {
  data[id.x] = select(0, value, enabled);
}
";
const TWO_STAGES: &str = "\
@vertex fn vs() -> @builtin(position) vec4f { return vec4f(); }
@fragment fn fs() {}
";
const WRONG: &str = "// é\nconst é = missing;\n";
const SPIRV_MAGIC: [u8; 4] = [3, 2, 0x23, 7];

/// A folder that holds `fill.wgsl`, `two.wgsl` and `wrong.wgsl`.
struct Folder(TempDir);

struct Outcome {
    status: i32,
    bytes: Vec<u8>,
    out: String,
    errors: String,
}

impl Folder {
    fn new() -> Folder {
        let folder = Folder(TempDir::new().unwrap());
        folder.write("fill.wgsl", FILL);
        folder.write("two.wgsl", TWO_STAGES);
        folder.write("wrong.wgsl", WRONG);
        folder
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    #[cfg(unix)]
    fn link(&self, name: &str, target: &str) {
        std::os::unix::fs::symlink(target, self.0.path().join(name)).unwrap();
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tinct"));
        command.args(line.split_whitespace()).current_dir(&self.0).env_remove("CLICOLOR_FORCE");
        command.env("PATH", "").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn pipe(&self, line: &str, input: &str) -> Outcome {
        let mut child = self.command(line).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        Outcome {
            status: output.status.code().unwrap(),
            out: String::from_utf8_lossy(&output.stdout).into_owned(),
            errors: String::from_utf8(output.stderr).unwrap(),
            bytes: output.stdout,
        }
    }

    fn run(&self, line: &str) -> Outcome {
        self.pipe(line, "")
    }

    #[track_caller]
    fn succeeds(&self, line: &str) -> String {
        let outcome = self.run(line);
        assert_eq!((outcome.status, outcome.errors.as_str()), (0, ""), "tinct {line}");
        outcome.out
    }

    #[track_caller]
    fn fails(&self, line: &str, status: i32, message: &str) {
        let outcome = self.run(line);
        assert_eq!((outcome.status, outcome.out.as_str()), (status, ""), "{}", outcome.errors);
        assert!(outcome.errors.contains(message), "no `{message}` in: {}", outcome.errors);
    }

    fn json(&self, line: &str) -> (i32, Vec<Value>) {
        let outcome = self.run(&format!("{line} --diagnostics-format json"));
        (outcome.status, serde_json::from_str(&outcome.errors).unwrap())
    }
}

#[test]
fn the_format_follows_the_option_or_else_the_extension() {
    let folder = Folder::new();
    for line in ["-o a.spv", "-o a.spvasm", "--format=spirv --output-name b.spvasm"] {
        assert_eq!(folder.succeeds(&format!("fill.wgsl {line}")), "");
    }
    assert_eq!(folder.read("a.spv")[..4], SPIRV_MAGIC);
    assert_eq!(folder.read("b.spvasm"), folder.read("a.spv"));
    assert_eq!(folder.run("fill.wgsl -f spirv -o -").bytes, folder.read("a.spv"));

    let assembly = folder.succeeds("--input-format wgsl fill.wgsl");
    assert!(assembly.contains("OpEntryPoint GLCompute"));
    assert_eq!(folder.read("a.spvasm"), assembly.as_bytes());
    assert_eq!(folder.succeeds("fill.wgsl -f none"), "");
    folder.fails("fill.wgsl -o a.txt", 2, "choose a --format");
}

#[test]
fn assembly_keeps_names_and_numbers_exact() {
    let source = "enable f16;
        @group(0) @binding(0) var<storage, read_write> e\u{301}: f16;
        @compute @workgroup_size(1) fn main() {
            switch i32(sin(e\u{301})) { case -5: { e\u{301} = -0.1; } default: {} }
        }";
    let assembly = Folder::new().pipe("-", source).out;
    for part in
        ["OpName %e_ \"e\u{301}\"\n", "OpConstant %half -0.0999755859375\n", " -5 %", " Sin %"]
    {
        assert!(assembly.contains(part), "no `{part}` in {assembly}");
    }
}

#[test]
fn all_entry_points_are_compiled_unless_one_is_named() {
    let folder = Folder::new();
    let fragment = folder.succeeds("two.wgsl --entry-point fs");
    assert!(fragment.contains("OpEntryPoint Fragment") && !fragment.contains("Vertex"));
    assert_eq!(folder.succeeds("-ep=fs two.wgsl"), fragment);
    let vertex = folder.succeeds("-ep vs two.wgsl");
    assert_eq!(folder.succeeds("two.wgsl"), format!("{vertex}\n{fragment}"));

    for output in ["-o a.spv", "-o a.spvasm", "-f spirv"] {
        let message = "the output holds one entry point: use -ep to choose from vs, fs";
        folder.fails(&format!("two.wgsl {output}"), 2, message);
    }
    folder.fails("two.wgsl -ep main", 1, "`vs` or `fs`");
    folder.fails("two.wgsl -ep main -f none", 1, "no entry point `main`");
    folder.write("library.wgsl", "fn f() {}");
    folder.fails("library.wgsl -o a.spv", 1, "no entry point");
    folder.succeeds("library.wgsl -f none");
}

#[test]
fn overrides_are_set_by_name_or_id() {
    let folder = Folder::new();
    let assembly = folder.succeeds("fill.wgsl --overrides value=4321,enabled=true");
    assert!(assembly.contains(" 4321\n"));
    assert_eq!(folder.succeeds("fill.wgsl --overrides value=4321.0 --overrides 7=1"), assembly);
    assert_eq!(folder.succeeds("fill.wgsl --overrides="), folder.succeeds("fill.wgsl"));

    folder.fails("fill.wgsl --overrides size=1", 1, "`value`");
    folder.fails("fill.wgsl --overrides value=-1", 1, "does not fit `u32`");
    folder.fails("fill.wgsl --overrides value=many", 2, "`true`, `false` or a number");
    folder.fails("fill.wgsl --overrides value", 2, "KEY=VALUE");
}

#[test]
fn spirv_is_read_by_its_name_its_magic_number_or_the_option() {
    let folder = Folder::new();
    folder.succeeds("fill.wgsl -o fill.spv");
    let module = folder.read("fill.spv");
    folder.write("fill.bin", &module);
    for input in ["fill.spv", "fill.bin", "--input-format spirv fill.bin"] {
        assert!(folder.succeeds(&format!("{input} -f wgsl")).contains("@compute"));
    }
    assert!(folder.succeeds("reflect fill.spv").contains("\"compute\""));
    folder.write("short.spv", &module[..module.len() - 1]);
    folder.fails("check short.spv", 1, "cut short");
    folder.fails("--input-format spirv fill.wgsl", 1, "magic number");
}

#[test]
fn derivatives_in_spirv_may_be_allowed_to_be_non_uniform() {
    let folder = Folder::new();
    let source = "diagnostic(off, derivative_uniformity);
        @fragment fn f(@location(0) x: f32) -> @location(0) f32 { if x > 0 { return dpdx(x); } return 0; }";
    folder.write("slope.wgsl", source);
    folder.write("allow.json", r#"{"spirvInput": {"allowNonUniformDerivatives": true}}"#);
    folder.succeeds("slope.wgsl -o slope.spv");
    folder.fails("slope.spv -f wgsl", 1, "`OpDPdx` at word");
    for allow in ["--allow-non-uniform-derivatives", "--config allow.json"] {
        let text = folder.succeeds(&format!("slope.spv -f wgsl {allow}"));
        assert!(text.contains("diagnostic(off, derivative_uniformity)"));
    }
}

#[test]
fn a_switch_takes_an_optional_value() {
    let folder = Folder::new();
    let clamps = |switch| folder.succeeds(&format!("{switch} fill.wgsl")).contains("OpArrayLength");
    for switch in ["", "--disable-robustness false", "--disable-robustness=false"] {
        assert!(clamps(switch), "{switch}");
    }
    for switch in ["--disable-robustness", "--disable-robustness true", "--disable-robustness=true"]
    {
        assert!(!clamps(switch), "{switch}");
    }
    folder.write("true", FILL);
    folder.succeeds("--disable-robustness -- true");
}

#[test]
fn each_switch_reaches_its_option() {
    let folder = Folder::new();
    folder
        .write("shared.wgsl", "var<workgroup> w: u32; @compute @workgroup_size(1) fn f() { w++; }");
    folder.write("half.wgsl", "enable f16; @fragment fn f(@location(0) h: f16) { discard; }");
    for (file, switch, config) in [
        ("shared.wgsl", "--disable-workgroup-init", json!({ "zeroWorkgroupMemory": false })),
        ("half.wgsl", "--disable-demote-to-helper", json!({ "demoteToHelper": false })),
        (
            "half.wgsl",
            "--use-storage-input-output-16",
            json!({ "spirv": { "storageInputOutput16": true } }),
        ),
        ("fill.wgsl", "--spirv-version 1.5", json!({ "spirv": { "version": "1.5" } })),
        ("fill.wgsl", "--minify", json!({ "spirv": { "debugNames": false } })),
        ("fill.wgsl", "--rename-all", json!({ "spirv": { "debugNames": false } })),
    ] {
        folder.write("config.json", config.to_string());
        let switched = folder.succeeds(&format!("{file} {switch}"));
        assert_ne!(switched, folder.succeeds(file), "{switch}");
        assert_eq!(switched, folder.succeeds(&format!("{file} --config config.json")), "{switch}");
    }
}

#[test]
fn the_command_line_wins_over_the_config_file() {
    let folder = Folder::new();
    folder.write(
        "a.json",
        "\u{feff}{\"robustness\": false, \"overrides\": {\"value\": 5, \"7\": true}}",
    );
    assert_eq!(
        folder.succeeds("fill.wgsl --config a.json --overrides value=6 --disable-robustness=false"),
        folder.succeeds("fill.wgsl --overrides value=6,7=1"),
    );
}

#[test]
fn an_unknown_key_in_the_config_file_is_an_error() {
    let folder = Folder::new();
    for config in [
        json!({ "fast": 1 }),
        json!({ "spirv": { "fast": 1 } }),
        json!({ "features": { "fast": 1 } }),
    ] {
        folder.write("a.json", config.to_string());
        folder.fails("fill.wgsl --config a.json", 2, "unknown field `fast`");
        folder.fails("check fill.wgsl --config a.json", 2, "unknown field `fast`");
    }
}

#[test]
fn the_config_file_limits_the_features() {
    let folder = Folder::new();
    folder.write("half.wgsl", format!("enable f16;\n{FILL}"));
    folder.write("a.json", r#"{"features": {"extensions": ["subgroups"]}}"#);
    folder.succeeds("check half.wgsl");
    folder.fails("half.wgsl --config a.json", 1, "f16");
    folder.fails("check half.wgsl --config a.json", 1, "f16");
}

#[test]
fn a_failure_leaves_the_output_as_it_was() {
    let folder = Folder::new();
    folder.write("a.spv", "old");
    folder.fails("wrong.wgsl -o a.spv", 1, "wrong.wgsl:2:11");
    folder.fails("fill.wgsl -o a.spv --validate", 2, "cannot run spirv-val");
    folder.fails("absent.wgsl -o a.spv", 2, "cannot read absent.wgsl");
    folder.fails("fill.wgsl -o absent/a.spv", 2, "cannot write absent/a.spv");
    folder.fails("fill.wgsl -f spirv -o ./fill.wgsl", 2, "it is an input");
    assert_eq!(folder.read("a.spv"), b"old");
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 4);
}

#[test]
fn a_dash_is_standard_input() {
    let folder = Folder::new();
    assert_eq!(folder.pipe("-", FILL).out, folder.succeeds("fill.wgsl"));
    assert!(folder.pipe("check -", WRONG).errors.contains("<stdin>:2:11"));
}

#[test]
fn a_closed_pipe_is_no_error() {
    let folder = Folder::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = folder.command("fill.wgsl").stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &[][..]));
}

#[test]
fn files_are_read_as_people_save_them() {
    let folder = Folder::new();
    let source = FILL.replace("data", "données");
    let marked = format!("\u{feff}{}", source.replace('\n', "\r\n"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| Vec::from_iter(marked.encode_utf16().flat_map(bytes));
    let latin1_comment = [b"// caf\xe9\n", source.as_bytes()].concat();
    let expected = folder.pipe("-", &source).out;
    assert!(expected.contains("OpName"));
    for bytes in
        [marked.clone().into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), latin1_comment]
    {
        folder.write("ombré.wgsl", bytes);
        assert_eq!(folder.succeeds("ombré.wgsl"), expected);
    }
}

#[test]
fn json_diagnostics_are_always_one_array() {
    let folder = Folder::new();
    let (status, list) = folder.json("wrong.wgsl");
    assert_eq!((status, list.len()), (1, 1));
    assert_eq!((&list[0]["severity"], &list[0]["file"]), (&json!("error"), &json!("wrong.wgsl")));
    assert!(list[0]["message"].as_str().unwrap().contains("`missing`"));
    let range = json!({ "start": { "line": 2, "column": 11 }, "end": { "line": 2, "column": 18 } });
    assert_eq!(list[0]["range"], range);

    assert_eq!(folder.json("fill.wgsl"), (0, Vec::new()));
    folder.write("warned.wgsl", format!("diagnostic(off, no_such_rule);\n{FILL}"));
    let (status, list) = folder.json("warned.wgsl");
    assert_eq!((status, &list[0]["severity"]), (0, &json!("warning")));
    let (status, list) = folder.json("absent.wgsl");
    assert_eq!((status, &list[0]["range"]["start"]["line"]), (2, &json!(1)));
}

#[test]
fn colour_is_off_in_a_pipe_unless_asked_for() {
    let folder = Folder::new();
    let [unset, off, dark, light] = ["", "--color off", "--color dark", "--color light"]
        .map(|option| folder.run(&format!("wrong.wgsl {option}")).errors);
    assert_eq!(unset, off);
    assert!(!off.contains('\x1b') && dark.contains('\x1b') && light.contains('\x1b'));
    assert_ne!(dark, light);
}

#[test]
fn parse_only_stops_before_names_are_resolved() {
    let folder = Folder::new();
    assert_eq!(folder.succeeds("--parse-only wrong.wgsl"), "");
    folder.write("broken.wgsl", "fn f( {}");
    folder.fails("--parse-only broken.wgsl", 1, "broken.wgsl:1:");
}

#[test]
fn the_ir_and_the_bindings_can_be_shown() {
    let folder = Folder::new();
    let checked = folder.succeeds("fill.wgsl -f ir");
    let lowered = folder.succeeds("fill.wgsl -f ir --overrides value=4321,7=true");
    assert!(checked.contains("override") && lowered.contains("4321"));
    let dump = folder.succeeds("fill.wgsl -f none --dump-ir");
    assert!(dump.starts_with(&format!("== IR as checked ==\n{checked}")));
    assert!(dump.contains("== IR of main after robustness =="));
    assert_eq!(
        folder.succeeds("fill.wgsl -f none --dump-inspector-bindings"),
        "entry point main\n  @group(0) @binding(2) data\n"
    );
    folder.fails("fill.wgsl -f spirv --dump-ir", 2, "SPIR-V is binary");
}

#[test]
fn check_reports_files_in_order() {
    let folder = Folder::new();
    let mut names =
        Vec::from_iter((10..50).map(|number| format!("tree/{}/{number}.wgsl", number / 10)));
    names.iter().rev().for_each(|name| folder.write(name, WRONG));
    folder.write("tree/good.WGSL", FILL);
    folder.write("tree/notes.txt", "not a shader");

    let (status, list) = folder.json("check wrong.wgsl tree");
    let files = list.iter().map(|entry| entry["file"].as_str().unwrap().replace('\\', "/"));
    names.insert(0, "wrong.wgsl".to_owned());
    assert_eq!((status, Vec::from_iter(files)), (1, names));
    folder.fails("check tree", 1, "checked 41 files, 40 with errors");
    assert_eq!(folder.succeeds("check fill.wgsl"), "");
}

#[test]
fn check_goes_on_after_a_path_that_it_cannot_use() {
    let folder = Folder::new();
    folder.write("empty/notes.txt", "");
    let (status, list) = folder.json("check absent.wgsl empty wrong.wgsl");
    assert_eq!((status, list.len()), (2, 3));
    folder.fails("check empty", 2, "there is no .wgsl file in empty");
}

#[test]
fn bad_usage_has_status_2() {
    let folder = Folder::new();
    folder.fails("", 2, "Usage");
    folder.fails("check", 2, "<PATH>");
    folder.fails("fill.wgsl --fast", 2, "--fast");
    folder.fails("fill.wgsl --spirv-version 1.0", 2, "1.3, 1.4 or 1.5");
    folder.fails("fill.wgsl -f hlsl-fxc --hlsl-shader-model 6.6", 2, "for 6.6, use --format hlsl");
    folder.fails("fill.wgsl two.wgsl", 2, "`fill.wgsl` and `two.wgsl` are two inputs");
    folder.fails("chekc .", 2, "did you mean `check`?");
    folder.fails("biuld --watch . -o out", 2, "did you mean `build`?");
    for line in ["--color off check .", "fill.wgsl check"] {
        folder.fails(line, 2, "go after the command: `tinct check ...`");
    }
}

#[test]
fn the_manuals_example_of_reflection_is_true() {
    let block = |language: &str| {
        let manual = include_str!("../../../../docs/reflection.md");
        let (_, rest) = manual.split_once(&format!("```{language}\n")).unwrap();
        rest.split_once("```").unwrap().0
    };
    let printed = Folder::new().pipe("reflect -", block("wgsl")).out;
    let parse = |text| serde_json::from_str::<Value>(text).unwrap();
    assert_eq!(parse(&printed), parse(block("json")));
}

#[test]
fn reflection_takes_overrides_from_the_config_and_the_command_line() {
    let folder = Folder::new();
    let sized = "override x: u32; override y: u32; @compute @workgroup_size(x, y) fn f() {}";
    folder.write("sized.wgsl", sized);
    folder.write("config.json", r#"{"overrides": {"x": 2, "y": 3}}"#);
    let size = |options: &str| {
        let printed = folder.succeeds(&format!("reflect sized.wgsl {options}"));
        serde_json::from_str::<Value>(&printed).unwrap()["entryPoints"][0]["workgroupSize"].take()
    };
    assert_eq!(size("--overrides y=8"), json!([null, 8, 1]));
    assert_eq!(size("--config config.json --overrides y=8"), json!([2, 8, 1]));
    folder.fails("reflect sized.wgsl --overrides z=1", 1, "no override `z`");
    folder.fails("reflect wrong.wgsl", 1, "missing");
    folder.fails("reflect absent.wgsl", 2, "cannot read absent.wgsl");
}

const PULLING: &str = r#"{"transforms": [{"vertex-pulling": {"group": 1, "buffers": [null,
  {"arrayStride": 8, "attributes": [{"format": "float32x2", "offset": 0, "shaderLocation": 0}]}]}}]}"#;
const DRAW: &str = "\
fn placed(corner: vec4f) -> vec4f { return corner; }
@vertex fn vs(@location(0) corner: vec4f) -> @builtin(position) vec4f { return placed(corner); }
@fragment fn fs() {}
";

#[test]
fn wgsl_output_keeps_the_overrides_that_have_no_value() {
    let folder = Folder::new();
    folder.succeeds("fill.wgsl --overrides 7=true --validate -o out.wgsl");
    let text = String::from_utf8(folder.read("out.wgsl")).unwrap();
    assert!(text.contains("override value") && !text.contains("enabled"), "{text}");
    let text =
        folder.succeeds("fill.wgsl -f wgsl --transform substitute-overrides --overrides 7=1");
    assert!(!text.contains("override") && text.contains("] = 1u;"), "{text}");
    assert_eq!(folder.succeeds("two.wgsl -f wgsl -ep fs --minify"), "@fragment fn fs(){}");
}

#[test]
fn transforms_come_from_the_option_and_the_config_file() {
    let folder = Folder::new();
    folder.write("draw.wgsl", DRAW);
    folder.write("pull.json", PULLING);
    let run = |options: &str| folder.succeeds(&format!("draw.wgsl --config pull.json {options}"));
    let guarded = run("-f wgsl --transform robustness");
    assert!(guarded.contains("arrayLength(&vertex_buffer_1)"), "{guarded}");
    assert_eq!(run("-f wgsl --transform vertex-pulling,robustness"), guarded);
    assert!(!run("-f wgsl --transform robustness,vertex-pulling").contains("arrayLength"));
    assert!(run("-f none --dump-inspector-bindings").contains("@group(1) @binding(1)"));
    assert!(folder.succeeds("reflect draw.wgsl --config pull.json").contains("vertex_buffer_1"));
    folder.fails("draw.wgsl --config pull.json -ep fs", 1, "there is no vertex entry point");
    folder.fails("draw.wgsl --transform vertex-pulling", 1, "`vertex-pulling`: it has no vertex");
    folder.fails("draw.wgsl --transform robustnes", 2, "did you mean `robustness`?");
}

#[test]
fn a_wrong_list_of_transforms_is_explained() {
    let folder = Folder::new();
    for (item, message) in [
        (r#""polyfil""#, "did you mean `polyfill`?"),
        (r#"{"polyfill": {"only": ["cos"]}}"#, "unknown polyfill `cos`"),
        (r#"{"robustness": {"exempted": []}}"#, "unknown field `exempted`"),
        (r#"{"bound-loops": {"limit": 9}}"#, "unknown field `limit`"),
        (r#"{"rename": {}, "polyfill": {}}"#, "an object of its own"),
        (r#"{"first-index-offset": {"group": 1}}"#, "both `group` and `binding`"),
        (r#"{"vertex-pulling": {"buffers": [{"attributes": []}]}}"#, "missing field `arrayStride`"),
    ] {
        folder.write("bad.json", format!(r#"{{"transforms": [{item}]}}"#));
        folder.fails("fill.wgsl --config bad.json", 2, message);
    }
}

#[test]
fn renaming_keeps_what_the_host_refers_to_in_every_text_format() {
    let folder = Folder::new();
    folder.write("draw.wgsl", DRAW);
    for format in ["wgsl", "hlsl", "msl"] {
        for switch in ["--rename-all", "--minify"] {
            let text = folder.succeeds(&format!("draw.wgsl -ep vs -f {format} {switch}"));
            assert!(text.contains("vs(") && !text.contains("placed"), "{text}");
            folder
                .succeeds(&format!("fill.wgsl -f {format} {switch} --overrides enabled=1,value=2"));
        }
    }
}

#[test]
fn msl_takes_its_options_from_the_command_line_and_the_config_file() {
    let folder = Folder::new();
    let fill = "fill.wgsl --overrides enabled=1,value=2";
    folder.succeeds(&format!("{fill} -o fill.metal"));
    assert!(folder.read("fill.metal").starts_with(b"// entry point: main_1\n#include"));
    let text = folder.succeeds(&format!("{fill} -f msl --msl-version 3.2 --use-argument-buffers"));
    assert!(text.contains("#pragma METAL") && text.contains("[[id("), "{text}");
    folder.write("msl.json", r#"{"msl": {"bufferSizesSlot": 30}}"#);
    assert!(
        folder.succeeds(&format!("{fill} -f msl --config msl.json")).contains("[[buffer(30)]]")
    );
    folder.fails(&format!("{fill} -f msl --msl-version 2.2"), 2, "one of 2.3, 2.4");
    folder.fails(&format!("{fill} -f msl --validate"), 2, "cannot run xcrun");
}

#[test]
fn run_prints_the_writable_buffers() {
    let folder = Folder::new();
    folder.write("in.json", r#"{"data": [9, 9, 9]}"#);
    let line = "run fill.wgsl --data in.json --overrides value=5,7=true --workgroups";
    let printed: Value = serde_json::from_str(&folder.succeeds(&format!("{line} 2"))).unwrap();
    assert_eq!(printed, json!({ "data": [5, 5, 9] }));
    folder.fails(&format!("{line} 4"), 1, "fill.wgsl:6:3");
    folder.fails(&format!("{line} 4"), 1, "invocation (3, 0, 0)");
    folder.succeeds(&format!("{line} 4 --robustness --allow-races"));
    folder.fails("run fill.wgsl --data fill.wgsl", 2, "fill.wgsl is not JSON");
    folder.fails("run two.wgsl", 1, "no compute entry point");
}

#[test]
fn bad_data_is_rejected_with_its_place() {
    let folder = Folder::new();
    folder.write("in.json", r#"{"data": [0, null]}"#);
    folder.fails("run fill.wgsl --data in.json", 1, "in.json: data[1]: invalid type: null");
    folder.fails(r#"run fill.wgsl --call main --args [[0,"NaN"]]"#, 1, "--args: [0][1]: ");
    let load = "@group(0) @binding(0) var image: texture_2d<f32>;
        @compute @workgroup_size(1) fn main() { _ = textureLoad(image, vec2(0), 0); }";
    folder.write("load.wgsl", load);
    folder.fails("run load.wgsl --raw image=in.json", 1, "`image` cannot be raw bytes");
}

#[test]
fn every_command_takes_overrides_and_transforms_alike() {
    let folder = Folder::new();
    let source = "@id(3) override n: u32; @group(0) @binding(0) var<storage, read_write> o: u32;
        @compute @workgroup_size(n) fn main() { if n == 1 { o = 4321; } }";
    folder.write("a.wgsl", source);
    let settings = "a.wgsl --overrides n=1, --transform substitute-overrides";
    assert!(folder.succeeds(settings).contains("LocalSize 1 1 1"));
    assert!(folder.succeeds(&format!("run {settings}")).contains("4321"));
    assert!(folder.succeeds(&format!("reflect {settings}")).contains(r#""overrides": []"#));
    assert_eq!(folder.run(&format!("build two.wgsl {settings} -o out")).status, 0);
}

#[test]
fn renaming_changes_no_verdict_on_overrides() {
    let folder = Folder::new();
    let source = "@id(3) override n = 1; override idle = 1; fn dead() { var x = 1; x /= idle; }
        @compute @workgroup_size(n) fn main() {} @fragment fn other() {}";
    folder.write("a.wgsl", source);
    for switch in ["", "--rename-all", "--minify", "--minify -ep other"] {
        let line = format!("a.wgsl -f hlsl {switch} --overrides");
        folder.fails(&format!("{line} n=1,3=2"), 1, "both by name and by id");
        folder.succeeds(&format!("{line} n=2,idle=0"));
    }
}

#[test]
fn run_takes_raw_files_and_calls_functions() {
    let folder = Folder::new();
    folder.write("in.bin", [9; 8]);
    assert_eq!(folder.succeeds("run fill.wgsl --raw data=in.bin --save data=out.bin"), "");
    assert_eq!(folder.read("out.bin"), [0, 0, 0, 0, 9, 9, 9, 9]);
    let source = "fn f(p: ptr<function, f32>, by: f32) -> f32 { *p += 0.5; return *p / by; }";
    let printed: Value =
        serde_json::from_str(&folder.pipe("run - --call f --args [1,0]", source).out).unwrap();
    assert_eq!(printed, json!({ "result": "inf", "arguments": { "p": 1.5 } }));
}

#[test]
#[cfg(unix)]
fn no_input_puts_an_escape_on_the_terminal() {
    let folder = Folder::new();
    for escape in ["\x1b[2J", "\u{9b}2J", "\x07", "\x7f", "\u{202e}"] {
        let (shader, json) = (format!("odd/{escape}.wgsl"), |key: &str| json!({ key: 1 }));
        folder.write(&shader, format!("/* {escape} */ const a = {escape};"));
        folder.write("key.json", json(escape).to_string());
        folder.write(
            "polyfill.json",
            json!({ "transforms": [{ "polyfill": { "only": [escape] } }] }).to_string(),
        );
        for line in [
            format!("{shader} -f none"),
            format!("{shader} -f none --diagnostics-format json"),
            "check odd".to_owned(),
            format!("missing{escape}"),
            format!("fill.wgsl -o {escape}/out.spv"),
            format!("fill.wgsl -ep {escape}"),
            format!("fill.wgsl --overrides {escape}=1"),
            format!("fill.wgsl --transform {escape}"),
            format!("--{escape}"),
            "fill.wgsl --config key.json".to_owned(),
            "fill.wgsl --config polyfill.json".to_owned(),
            "run fill.wgsl --data key.json".to_owned(),
            format!("run fill.wgsl --call {escape}"),
        ] {
            let Outcome { status, out, errors, .. } = folder.run(&line);
            let first = escape.chars().next().unwrap();
            assert!(status != 0 && !(out + &errors).contains(first), "{line:?}: {errors:?}");
        }
    }
}
