//! `--help`, and completions.

use super::Folder;

const BLUR: &str = "\
override radius = 1;
@group(0) @binding(0) var<storage, read_write> data: array<f32>;

fn weight(distance: f32) -> f32 {
    return distance / f32(radius);
}

@compute @workgroup_size(1)
fn main(@builtin(global_invocation_id) id: vec3u) {
    data[id.x] = weight(data[id.x]);
}
";

/// The lines below a heading, up to a blank one.
fn section<'a>(help: &'a str, heading: &str) -> Vec<&'a str> {
    let lines = help.lines().skip_while(|line| *line != heading).skip(1);
    lines.take_while(|line| !line.is_empty()).map(str::trim).collect()
}

#[test]
fn every_subcommand_has_examples_that_work() {
    let folder = Folder::new();
    folder.write("blur.wgsl", BLUR);
    folder.write("shaders/blur.wgsl", BLUR);
    folder.write("mesh.wgsl", "@fragment\nfn shade() {}\n");
    folder.write("buffers.json", r#"{"data": [1, 2]}"#);
    folder.write("tinct.json", "{}");

    let help = folder.succeeds("--help");
    let names = section(&help, "Commands:").into_iter().filter_map(|line| line.split(' ').next());
    let names = Vec::from_iter(names.filter(|&name| name != "help").chain([""]));
    assert!(names.contains(&"build"), "{help}");
    for name in names {
        let own = folder.succeeds(&format!("{name} --help"));
        assert_eq!(folder.succeeds(&format!("help {name}")), own);
        assert!(help.contains(own.lines().next().unwrap()), "{own}");
        let examples = section(&own, "Examples:");
        assert!(!examples.is_empty(), "`tinct {name}` has no examples");
        for example in examples {
            let command = example.split(['#', '>', '<']).next().unwrap().replace("--watch", "");
            let outcome = folder.run(command.strip_prefix("tinct").unwrap());
            // With no editor, a language server has nothing to do, but its options are still read.
            let is_done =
                if name == "lsp" { !outcome.errors.contains("Usage") } else { outcome.status == 0 };
            assert!(is_done, "{example}: {}", outcome.errors);
        }
    }
}

#[test]
fn completions_know_the_subcommands_and_their_values() {
    for shell in ["bash", "fish", "zsh"] {
        let script = Folder::new().succeeds(&format!("completions {shell}"));
        assert!(["depfile", "hlsl-fxc", "reflect"].iter().all(|word| script.contains(word)));
    }
}
