//! `tinct build`. Real Make and Ninja read its depfile in `.ci/build-systems`.

use super::{FILL, Folder, SPIRV_MAGIC, TWO_STAGES, WRONG};
use serde_json::{Value, json};
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::Child;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, SystemTime};

impl Folder {
    /// Gives the last line, which sums up.
    #[track_caller]
    fn builds(&self, line: &str, status: i32) -> String {
        let outcome = self.run(&format!("build {line}"));
        assert_eq!(outcome.status, status, "{}", outcome.errors);
        outcome.errors.lines().last().unwrap().to_owned()
    }

    /// The names in a folder, but for the manifest and the ledger.
    fn outputs(&self, folder: &str) -> String {
        let entries = fs::read_dir(self.0.path().join(folder)).unwrap();
        let mut names =
            Vec::from_iter(entries.map(|it| it.unwrap().file_name().into_string().unwrap()));
        names.retain(|name| !["manifest.json", ".tinct-outputs.json"].contains(&name.as_str()));
        names.sort();
        names.join(" ")
    }

    fn manifest(&self) -> Value {
        serde_json::from_slice(&self.read("out/manifest.json")).unwrap()
    }

    fn remove(&self, name: &str) {
        fs::remove_file(self.0.path().join(name)).unwrap();
    }

    fn rename(&self, from: &str, to: &str) {
        fs::rename(self.0.path().join(from), self.0.path().join(to)).unwrap();
    }
}

#[test]
fn every_entry_point_is_built_for_every_target_as_one_compile_gives_it() {
    let folder = Folder::new();
    folder.write("in/post/fill.wgsl", FILL);
    folder.builds("in two.wgsl -o out -f spirv,hlsl,hlsl-fxc,msl,glsl,wgsl", 0);
    assert_eq!(
        folder.outputs("out/post"),
        "fill.main-fxc.hlsl fill.main.glsl fill.main.hlsl fill.main.metal fill.main.spv fill.wgsl"
    );
    let manifest = folder.manifest();
    let mut count = 0;
    for shader in manifest["shaders"].as_array().unwrap() {
        let source = shader["source"].as_str().unwrap();
        let reflection = folder.succeeds(&format!("reflect {source}"));
        assert_eq!(shader["reflection"], serde_json::from_str::<Value>(&reflection).unwrap());
        for output in shader["outputs"].as_array().unwrap() {
            let [file, target] = ["file", "target"].map(|key| output[key].as_str().unwrap());
            let entry = output["entryPoint"].as_str().map(|name| format!("-ep {name}"));
            let alone = folder.run(&format!("{source} -f {target} {}", entry.unwrap_or_default()));
            assert_eq!(folder.read(&format!("out/{file}")), alone.bytes, "{file}");
            count += 1;
        }
    }
    assert_eq!((count, &manifest["version"]), (17, &json!(1)));
    let metal = &manifest["shaders"][0]["outputs"][3]["interface"];
    assert_eq!(metal["entryPoint"], "main_1");
    assert_eq!(metal["resources"][0]["slot"], json!({"kind": "buffer", "index": 0}));
}

#[test]
fn a_second_build_touches_nothing_whatever_the_order() {
    let folder = Folder::new();
    folder.builds("fill.wgsl two.wgsl -o out -f msl,spirv", 0);
    let files = ["out/manifest.json", "out/two.vs.spv"].map(|name| folder.0.path().join(name));
    for file in &files {
        File::options()
            .write(true)
            .open(file)
            .unwrap()
            .set_modified(SystemTime::UNIX_EPOCH)
            .unwrap();
    }
    let summary = folder.builds("two.wgsl fill.wgsl two.wgsl -o out -f spirv,msl,spirv", 0);
    assert!(summary.ends_with("0 written, 6 unchanged, 0 deleted"), "{summary}");
    for file in &files {
        assert_eq!(file.metadata().unwrap().modified().unwrap(), SystemTime::UNIX_EPOCH);
    }
}

#[test]
fn a_bad_shader_or_entry_point_stops_nothing_else() {
    let folder = Folder::new();
    let half = "override n: u32; @compute @workgroup_size(n) fn waits() {} @fragment fn works() {}";
    folder.write("half.wgsl", half);
    let outcome = folder.run("build . -o out -f spirv,msl");
    assert_eq!(outcome.status, 1);
    assert!(outcome.errors.contains("wrong.wgsl:2:11"), "{}", outcome.errors);
    assert!(outcome.errors.contains("half.wgsl: could not compile `waits` for msl"));
    assert_eq!(outcome.errors.matches("error[").count(), 2, "{}", outcome.errors);
    assert!(folder.outputs("out").contains("fill.main.spv half.works.metal half.works.spv two."));
    let manifest = folder.manifest();
    let verdicts = manifest["shaders"].as_array().unwrap().iter().map(|shader| &shader["ok"]);
    assert_eq!(Vec::from_iter(verdicts), [true, false, true, false]);

    assert_eq!(folder.json("build wrong.wgsl -o json").1[0]["file"], "wrong.wgsl");
    folder.fails("build missing.wgsl fill.wgsl -o more", 2, "cannot read missing.wgsl");
    assert!(folder.read("more/fill.main.spv").starts_with(&SPIRV_MAGIC));
}

#[test]
fn each_shader_takes_the_overrides_that_it_declares() {
    let folder = Folder::new();
    folder.builds("fill.wgsl two.wgsl -o out -f hlsl --overrides value=1234,7=true", 0);
    assert!(String::from_utf8(folder.read("out/fill.main.hlsl")).unwrap().contains("1234"));
    for inputs in ["fill.wgsl", "fill.wgsl ./fill.wgsl"] {
        let line = format!("build {inputs} -o out --overrides valeu=1");
        folder.fails(&line, 1, "no shader has an override `valeu`");
    }
}

#[test]
fn outputs_with_one_name_are_refused() {
    let folder = Folder::new();
    for (name, text) in [("a/é.wgsl", FILL), ("b/E\u{301}.wgsl", FILL), ("b/fill.wgsl", FILL)] {
        folder.write(name, text);
    }
    folder.fails("build a b -o out", 2, "which are one on Windows and macOS");
    assert_eq!(folder.outputs("out"), "fill.main.spv");
    let message = "fill.wgsl and b/fill.wgsl would give outputs one name";
    folder.fails("build fill.wgsl b/fill.wgsl -o more", 2, message);
    folder.write("cases.wgsl", "@fragment fn a() {} @fragment fn A() {} @fragment fn b() {}");
    folder.fails("build cases.wgsl -o more", 2, "two entry points of cases.wgsl");
    assert_eq!(folder.outputs("more"), "cases.b.spv");
}

#[test]
fn no_input_and_no_other_programs_file_is_overwritten() {
    let folder = Folder::new();
    folder.fails("build fill.wgsl -o . -f wgsl", 2, "is an input");
    folder.fails("build fill.wgsl -o out --depfile fill.wgsl", 2, "is an input");
    assert_eq!(folder.read("fill.wgsl"), FILL.as_bytes());
    folder.write("other/fill.wgsl", TWO_STAGES);
    folder.fails("build fill.wgsl -o other -f wgsl", 2, "did not write");
    assert_eq!(folder.read("other/fill.wgsl"), TWO_STAGES.as_bytes());
    folder.write("site/manifest.json", "{}");
    folder.fails("build fill.wgsl -o site", 2, "did not write");
    assert_eq!(folder.read("site/manifest.json"), b"{}");
}

#[test]
fn wgsl_output_is_replaced_only_if_it_is_as_tinct_wrote_it() {
    let folder = Folder::new();
    let line = "two.wgsl -o out -f wgsl";
    folder.builds(line, 0);
    let ledger = folder.read("out/.tinct-outputs.json");
    folder.write("two.wgsl", FILL);
    assert!(folder.builds(line, 0).contains("1 written"));
    // As if that build had been stopped before its last step.
    folder.write("out/.tinct-outputs.json", ledger);
    folder.builds(line, 0);

    folder.write("out/two.wgsl", "// mine");
    folder.fails(&format!("build {line}"), 2, "did not write");
    assert_eq!(folder.read("out/two.wgsl"), b"// mine");
}

#[test]
fn a_shader_that_is_built_under_two_names_keeps_the_outputs_of_both() {
    let folder = Folder::new();
    folder.write("in/sub/a.wgsl", FILL);
    folder.builds("in -o out", 0);
    folder.builds("in/sub/a.wgsl -o out", 0);
    assert_eq!(folder.outputs("out/sub"), "a.main.spv");
}

#[test]
fn a_change_of_case_leaves_one_output() {
    let folder = Folder::new();
    let build = || {
        folder.builds("in -o out", 0);
        assert_eq!(folder.outputs("out").to_lowercase(), "blur.main.spv");
    };
    folder.write("in/Blur.wgsl", FILL);
    build();
    folder.rename("in/Blur.wgsl", "in/blur.wgsl");
    build();
    folder.write("in/blur.wgsl", FILL.replace("main", "Main"));
    build();
}

#[test]
fn only_what_tinct_wrote_for_a_shader_or_entry_point_that_is_gone_is_deleted() {
    let folder = Folder::new();
    folder.builds("fill.wgsl two.wgsl -o out -f spirv,wgsl", 0);
    folder.write("out/notes.spv", "mine");
    folder.write("two.wgsl", WRONG);
    folder.builds("two.wgsl -o out", 1);
    let all = "fill.main.spv fill.wgsl notes.spv two.fs.spv two.vs.spv two.wgsl";
    assert_eq!(folder.outputs("out"), all);

    folder.write("two.wgsl", "@fragment fn fs() {}");
    folder.write("out/fill.wgsl", "// changed");
    folder.remove("fill.wgsl");
    assert!(folder.builds("two.wgsl -o out", 0).ends_with("2 deleted"));
    assert_eq!(folder.outputs("out"), "fill.wgsl notes.spv two.fs.spv two.wgsl");

    folder.remove("two.wgsl");
    folder.builds("out/two.wgsl -o out", 0);
    assert!(folder.outputs("out").ends_with("two.wgsl"), "an input is never stale");
}

#[test]
fn runs_from_other_folders_keep_each_others_outputs() {
    let folder = Folder::new();
    let build_in = |place: &str, shader: &str| {
        let mut command = folder.command(&format!("build {shader} -o ../out"));
        assert!(
            command.current_dir(folder.0.path().join(place)).output().unwrap().status.success()
        );
    };
    folder.write("a/x.wgsl", FILL);
    folder.write("b/x.wgsl", TWO_STAGES);
    folder.write("c/y.wgsl", FILL);
    build_in("a", "x.wgsl");
    build_in("b", "x.wgsl");
    build_in("c", "y.wgsl");
    assert_eq!(folder.outputs("out"), "x.fs.spv x.main.spv x.vs.spv y.main.spv");
    folder.remove("a/x.wgsl");
    build_in("b", "x.wgsl");
    assert_eq!(folder.outputs("out"), "x.fs.spv x.vs.spv y.main.spv");
}

#[cfg(unix)]
#[test]
fn the_depfile_names_every_input_and_only_success_leaves_a_stamp() {
    let folder = Folder::new();
    folder.write("in/a b#$.wgsl", FILL);
    folder.write("in/x;y.wgsl", FILL);
    folder.write("c.json", "{}");
    folder.builds("in -o out --config c.json --depfile deps/out.d", 0);
    expect_test::expect![[r"
        out/tinct.stamp: \
          c.json \
          in/. \
          in/a\ b\#$$.wgsl \
          tinct-build-always
        c.json:
        in/.:
        in/a\ b\#$$.wgsl:
        tinct-build-always:
    "]]
    .assert_eq(&String::from_utf8(folder.read("deps/out.d")).unwrap());
    assert!(folder.outputs("out").contains("tinct.stamp"));
    folder.write("in/x;y.wgsl", WRONG);
    folder.builds("in -o out --depfile deps/out.d", 1);
    assert!(!folder.outputs("out").contains("tinct.stamp"));
}

struct Watcher {
    process: Child,
    lines: Receiver<String>,
}

impl Watcher {
    fn start(folder: &Folder, line: &str) -> Watcher {
        let mut process = folder.command(line).spawn().unwrap();
        let (errors, (sender, lines)) = (process.stderr.take().unwrap(), mpsc::channel());
        let mut said = BufReader::new(errors).lines().map_while(Result::ok);
        std::thread::spawn(move || said.try_for_each(|line| sender.send(line)));
        Watcher { process, lines }
    }

    #[track_caller]
    fn says(&self, part: &str) {
        while !self.lines.recv_timeout(Duration::from_secs(60)).expect(part).contains(part) {}
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).unwrap();
    }
}

#[test]
fn a_watch_follows_saves_new_and_deleted_files_and_the_config() {
    let folder = Folder::new();
    let save = |name: &str, text: &str| {
        folder.write("draft", text);
        folder.rename("draft", name);
    };
    let output = |name: &str| String::from_utf8(folder.read(name)).unwrap();
    folder.write("in/a.wgsl", FILL);
    folder.write("c.json", "{}");
    let watcher =
        Watcher::start(&folder, "build in two.wgsl -o in/out -f wgsl --config c.json --watch");
    watcher.says("2 built, 0 failed; outputs: 2 written");

    for name in ["first", "second"] {
        save("two.wgsl", &format!("fn {name}() {{}}"));
        watcher.says("2 built, 0 failed; outputs: 1 written, 1 unchanged");
        assert!(output("in/out/two.wgsl").contains(name));
    }
    save("c.json", "{");
    watcher.says("not a valid JSON config file");
    save("c.json", r#"{"overrides": {"value": 1234}}"#);
    watcher.says("1 written");
    assert!(output("in/out/a.wgsl").contains("1234"));

    folder.write("in/new/b.wgsl", WRONG);
    watcher.says("2 built, 1 failed");
    save("in/new/b.wgsl", TWO_STAGES);
    watcher.says("3 built, 0 failed");
    assert_eq!(folder.outputs("in/out/new"), "b.wgsl");
    folder.rename("in/new", "away");
    watcher.says("2 built, 0 failed; outputs: 0 written, 2 unchanged, 1 deleted");
}

#[cfg(unix)]
#[test]
fn a_watch_follows_a_link_to_a_folder() {
    let folder = Folder::new();
    folder.write("in/a.wgsl", FILL);
    folder.write("far/shared/b.wgsl", FILL);
    folder.link("in/linked", "../far/shared");
    let watcher = Watcher::start(&folder, "build in -o out --watch");
    watcher.says("2 built");
    folder.write("far/shared/c.wgsl", FILL);
    watcher.says("3 built");
}

#[test]
fn a_watch_outlives_the_folder_that_it_watches() {
    let folder = Folder::new();
    folder.write("in/a.wgsl", FILL);
    let watcher = Watcher::start(&folder, "build in -o out --watch");
    watcher.says("1 built");
    folder.rename("in", "away");
    watcher.says("cannot read in");
    folder.write("in/b.wgsl", TWO_STAGES);
    watcher.says("2 written");
    folder.write("in/c.wgsl", FILL);
    watcher.says("2 built");
    assert_eq!(folder.outputs("out"), "b.fs.spv b.vs.spv c.main.spv");
}

#[test]
fn files_are_read_as_windows_saves_them() {
    let folder = Folder::new();
    let utf16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    let config = "{\n  \"overrides\": {\"value\": 1234, \"enabled\": true}\n}\n";
    let data = "{\n  \"data\": [0]\n}\n";
    for (name, text) in [("fill.wgsl", FILL), ("c.json", config), ("d.json", data)] {
        folder.write(name, text);
        let text = format!("\u{feff}{text}").replace('\n', "\r\n");
        folder.write(&format!("notepad/{name}"), &text);
        folder.write(&format!("powershell/{name}"), utf16(&text));
    }
    for saved in [".", "notepad", "powershell"] {
        let inputs = format!("{saved}/fill.wgsl --config {saved}/c.json");
        assert!(folder.succeeds(&format!("run {inputs} --data {saved}/d.json")).contains("[1234]"));
        let summary = folder.builds(&format!("{inputs} -o out"), 0);
        assert_eq!(summary.contains("1 unchanged"), saved != ".", "{summary}");
    }
    folder.write("c.json", "{\r\n  // fast\r\n}");
    folder.fails(
        "build fill.wgsl -o out --config c.json",
        2,
        "line 2 column 3: JSON has no comments",
    );
    folder.write("d.json", r#"{"data": [NaN]}"#);
    folder.fails("run fill.wgsl --data d.json", 2, "at `NaN]}`");
}
