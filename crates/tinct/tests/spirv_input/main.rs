//! SPIR-V input. Code is judged by what the interpreter makes of it, and declarations by their WGSL.

mod assemble;
mod code;
mod declarations;
mod refusals;

use assemble::module;
use tinct::Program;
use tinct::run::{Options, Value};

const COMPUTE: &str = "EntryPoint GLCompute %main 'main'; ExecutionMode %main LocalSize 1 1 1;";
const FRAGMENT: &str = "EntryPoint Fragment %main 'main';";

/// A buffer of words called `data`. `%first` and `%second` point at two of them.
const DATA: &str = "
    Name %data 'data'; Decorate %data Binding 0; Decorate %words ArrayStride 4;
    MemberDecorate %Data 0 Offset 0; %words = TypeRuntimeArray %u; %Data = TypeStruct %words;
    %pData = TypePointer StorageBuffer %Data; %pu = TypePointer StorageBuffer %u;
    %data = Variable %pData StorageBuffer;";

/// A compute shader that starts with `%x` as the first word of `data`.
fn kernel(declarations: &str, code: &str) -> Vec<u32> {
    let start = "%first = AccessChain %pu %data %0 %0; %second = AccessChain %pu %data %0 %1; %x = Load %u %first;";
    module(&format!("{COMPUTE} {DATA} {declarations}"), &format!("{start} {code}"))
}

/// The WGSL, once the program has been shown to compile to every target.
fn wgsl(words: &[u32]) -> String {
    let program = Program::from_spirv(words).unwrap();
    for name in program.entry_points().map(|entry| entry.name()) {
        program.to_spirv(name, &Default::default()).unwrap();
        program.to_hlsl(name, &Default::default()).unwrap();
        program.to_msl(name, &Default::default()).unwrap();
        program.to_glsl(name, &Default::default()).unwrap();
    }
    let text = program.to_wgsl(&Default::default()).unwrap().text;
    Program::from_wgsl(&text).unwrap_or_else(|errors| panic!("{errors}\n{text}"));
    text
}

#[track_caller]
fn prints(words: &[u32], pieces: &[&str]) {
    let text = wgsl(words);
    for piece in pieces {
        assert!(text.contains(piece), "no `{piece}` in:\n{text}");
    }
}

/// What the WGSL leaves in `data`.
fn run(text: &str, data: &[u32]) -> Vec<u32> {
    let mut options = Options::default();
    let bytes = data.iter().flat_map(|word| word.to_le_bytes()).collect();
    options.data.insert("data".to_owned(), Value::Bytes(bytes));
    let output = Program::from_wgsl(text).unwrap().run("main", &options).unwrap();
    let Value::Bytes(bytes) = &output.data["data"] else { panic!("it was given as bytes") };
    bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
}

/// Each case is the first word of `data` before, and the second after.
#[track_caller]
fn computes(declarations: &str, code: &str, cases: &[(i32, i32)]) {
    let text = wgsl(&kernel(declarations, code));
    let found = cases.iter().map(|&(x, _)| (x, run(&text, &[x as u32, 0])[1] as i32));
    assert_eq!(Vec::from_iter(found), cases, "in:\n{text}");
}
