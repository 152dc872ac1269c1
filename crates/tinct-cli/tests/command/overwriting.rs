//! What an output may take the place of.

use super::{FILL, Folder};

const COPY: &str = "\
@group(0) @binding(0) var<storage, read_write> a: u32;
@group(0) @binding(1) var<storage, read_write> b: u32;
@compute @workgroup_size(1) fn main() { a = b; }
";

#[test]
fn no_output_takes_the_place_of_an_input() {
    let folder = Folder::new();
    let files = [("copy.wgsl", COPY), ("c.json", "{}"), ("a.bin", "aaaa"), ("b.bin", "bbbb")];
    files.iter().for_each(|(name, text)| folder.write(name, text));
    folder.write("tinct.stamp", FILL);
    let run = "run copy.wgsl --raw a=a.bin --raw b=b.bin";
    for line in [
        "fill.wgsl -f msl --config c.json -o ./c.json".to_owned(),
        "build fill.wgsl -o out --config c.json --depfile c.json".to_owned(),
        "build tinct.stamp -o . --depfile out.d".to_owned(),
        format!("{run} --save a=copy.wgsl"),
        format!("{run} --save a=b.bin"),
        format!("{run} --save a=c.json --data c.json"),
        format!("{run} --save a=c.json --config c.json"),
    ] {
        folder.fails(&line, 2, "it is an input");
    }
    files.iter().for_each(|(name, text)| assert_eq!(folder.read(name), text.as_bytes()));

    folder.succeeds(&format!("{run} --save a=a.bin"));
    assert_eq!(folder.read("a.bin"), b"bbbb");
}

#[test]
fn no_output_takes_the_place_of_another() {
    let folder = Folder::new();
    folder.write("copy.wgsl", COPY);
    folder.write("in.bin", [0; 4]);
    let line = "run copy.wgsl --raw a=in.bin --raw b=in.bin --save a=new.bin --save b=./new.bin";
    folder.fails(line, 2, "it is another output");
    for file in ["manifest.json", ".tinct-outputs.json", "tinct.stamp", "fill.main.spv"] {
        let line = format!("build fill.wgsl -o out --depfile out/{file}");
        folder.fails(&line, 2, "it is another output");
    }
}

#[cfg(unix)]
#[test]
fn output_goes_through_a_link() {
    let folder = Folder::new();
    folder.write("out/old.spv", "old");
    for target in ["old.spv", "new.spv"] {
        folder.link(&format!("out/to-{target}"), target);
        folder.succeeds(&format!("fill.wgsl -o out/to-{target}"));
        assert_eq!(folder.read(&format!("out/{target}"))[..4], super::SPIRV_MAGIC);
    }
    folder.link("loop.spv", "loop.spv");
    folder.fails("fill.wgsl -o loop.spv", 2, "cannot write loop.spv");
    folder.link("source.spv", "fill.wgsl");
    folder.fails("fill.wgsl -o source.spv", 2, "it is an input");
}

#[cfg(unix)]
#[test]
fn a_stream_that_has_a_path_keeps_what_it_holds() {
    let folder = Folder::new();
    for stream in ["/dev/stdout", "/dev/fd/1"] {
        folder.write("log", "earlier\n");
        let log = std::fs::File::options().append(true).open(folder.0.path().join("log")).unwrap();
        let mut command = folder.command(&format!("two.wgsl -f wgsl -o {stream}"));
        assert!(command.stdout(log).status().unwrap().success());
        let expected = format!("earlier\n{}", folder.succeeds("two.wgsl -f wgsl"));
        assert_eq!(folder.read("log"), expected.as_bytes());
    }
}
