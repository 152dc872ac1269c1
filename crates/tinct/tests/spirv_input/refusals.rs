use super::*;
use tinct::Code;

#[track_caller]
fn refuses(words: &[u32], code: Code, pieces: &[&str]) {
    let errors = Program::from_spirv(words).unwrap_err();
    assert_eq!(errors[0].code, code, "{errors}");
    assert!(pieces.iter().all(|piece| errors[0].message.contains(piece)), "{errors}");
}

#[test]
fn what_wgsl_lacks_is_named_with_its_instruction() {
    let double = "%d = TypeFloat 64; %half = Constant %d 0 0;";
    let narrow = "%r = FConvert %f %half; Return;";
    refuses(&kernel(double, narrow), Code::Unsupported, &["f64", "`OpTypeFloat` at word"]);
    let geometry = module("EntryPoint Geometry %main 'main';", "Return;");
    refuses(&geometry, Code::Unsupported, &["`Geometry` stage", "OpEntryPoint"]);
    let physical = kernel("MemoryModel 5348 1;", "Return;");
    refuses(&physical, Code::Unsupported, &["physical pointers", "OpMemoryModel"]);
    let recursive = kernel("", "%r = FunctionCall %void %main; Return;");
    refuses(&recursive, Code::Unsupported, &["recursion", "OpFunctionCall"]);
    wgsl(&kernel(double, "Return;"));
}

#[test]
fn debug_information_says_where_an_error_comes_from() {
    let file = "%file = String 'blur.comp';";
    let derivative = "%r = DPdx %f %one; Return;";
    let plain = kernel(file, &format!("Line %file 7 0; Line %file 12 0; {derivative}"));
    refuses(&plain, Code::WrongStage, &["from blur.comp:12)"]);

    let source = "%debug = ExtInstImport 'NonSemantic.Shader.DebugInfo.102';
        %source = ExtInst %void %debug 35 %file;";
    let line = "%line = ExtInst %void %debug 103 %source %10 %10 %0 %0;";
    let rich = kernel(&format!("{file} {source}"), &format!("{line} {derivative}"));
    refuses(&rich, Code::WrongStage, &["from blur.comp:10)"]);

    let ended = kernel(file, &format!("Line %file 7 0; NoLine; {derivative}"));
    assert!(!Program::from_spirv(&ended).unwrap_err()[0].message.contains("blur.comp"));

    let unbound = "Name %other 'lights'; %other = Variable %pData StorageBuffer;";
    let used = kernel(unbound, "%p = AccessChain %pu %other %0 %0; Return;");
    refuses(&used, Code::Unsupported, &["no `Binding`", "for `lights`"]);
}

#[test]
fn the_rules_of_wgsl_hold() {
    let derivative = kernel("", "%r = DPdx %f %one; Return;");
    refuses(&derivative, Code::WrongStage, &["compute shader", "OpDPdx"]);
    let twice =
        "EntryPoint Fragment %main 'main' %a %b; Decorate %a Location 0; Decorate %b Location 0;
        %p = TypePointer Input %f; %a = Variable %p Input; %b = Variable %p Input;";
    refuses(&module(twice, "Return;"), Code::InvalidInterface, &["`@location(0)` is used twice"]);
    let boolean = "Decorate %v Binding 1; %S = TypeStruct %bool; %p = TypePointer Uniform %S; %v = Variable %p Uniform;";
    refuses(&kernel(boolean, "Return;"), Code::InvalidAddressSpace, &["OpVariable"]);
}

#[test]
fn malformed_code_is_an_error() {
    refuses(&[], Code::InvalidSpirv, &["too short"]);
    refuses(&kernel("", "%r = IAdd %u %x %one; Return;"), Code::InvalidSpirv, &["OpIAdd"]);
    refuses(&kernel("", "%r = IAdd %u %r %x; Return;"), Code::InvalidSpirv, &["has no value"]);
    let circle = kernel("", "Branch %a; %a = Label; Branch %a;");
    refuses(&circle, Code::InvalidSpirv, &["not structured"]);
}

#[test]
fn depth_and_expansion_are_limited() {
    let types = |count: u32, shape: &dyn Fn(u32) -> String| {
        let all = String::from_iter((1..=count).map(|n| format!("%t{n} = {};", shape(n - 1))));
        let root = format!("%p = TypePointer Workgroup %t{count}; %v = Variable %p Workgroup;");
        format!("%t0 = TypeStruct %u; {all} {root}")
    };
    let on_small_stack = |words: Vec<u32>, piece: &'static str| {
        let thread = std::thread::Builder::new().stack_size(1 << 20);
        thread
            .spawn(move || refuses(&words, Code::LimitExceeded, &[piece]))
            .unwrap()
            .join()
            .unwrap();
    };
    on_small_stack(
        kernel(&types(5000, &|inner| format!("TypeStruct %t{inner}")), "Return;"),
        "nested",
    );

    let twin =
        String::from_iter((1..=28).map(|n| format!("%s{n} = TypeStruct %s{0} %s{0};", n - 1)));
    let doubling = types(28, &|inner| format!("TypeStruct %t{inner} %t{inner}"))
        + "%s0 = TypeStruct %u;"
        + &twin;
    on_small_stack(
        kernel(&doubling, "%a = Load %t28 %v; %b = CopyLogical %s28 %a; Return;"),
        "expands",
    );

    let open = |n| {
        format!("SelectionMerge %end{n} 0; BranchConditional %true %in{n} %end{n}; %in{n} = Label;")
    };
    let close = |n| format!("Branch %end{n}; %end{n} = Label;");
    let nest = String::from_iter((0..500).map(open).chain((0..500).rev().map(close)));
    on_small_stack(kernel("", &(nest + "Return;")), "nested");
}

#[test]
fn no_change_to_one_word_causes_a_panic() {
    let source = "@group(0) @binding(0) var<storage, read_write> data: array<atomic<u32>>;
        @compute @workgroup_size(1) fn main(@builtin(local_invocation_id) id: vec3u) {
            for (var i = 0u; i < id.x; i++) { switch i { case 1: { continue; } default: { atomicAdd(&data[i], id.zy[i]); } } }
        }";
    let program = Program::from_wgsl(source).unwrap();
    let words = program.to_spirv("main", &Default::default()).unwrap().words;
    let mut accepted = 0;
    for at in 0..words.len() {
        assert!(Program::from_spirv(&words[..at]).is_err());
        for new in [0, words[at].wrapping_add(1), words[at].wrapping_sub(1), u32::MAX] {
            let mut changed = words.clone();
            changed[at] = new;
            if let Ok(program) = Program::from_spirv(&changed) {
                Program::from_wgsl(&program.to_wgsl(&Default::default()).unwrap().text).unwrap();
                accepted += 1;
            }
        }
    }
    assert!(accepted > 0);
}

#[test]
fn a_pointer_to_a_lane_cannot_be_passed() {
    let declarations = "%pv = TypePointer Private %u3; %pl = TypePointer Private %u; %v = Variable %pv Private;
        %takes = TypeFunction %void %pl;
        %callee = Function %void 0 %takes; %param = FunctionParameter %pl; %start = Label; Return; FunctionEnd;";
    let code = "%p = AccessChain %pl %v %x; %r = FunctionCall %void %callee %p; Return;";
    refuses(&kernel(declarations, code), Code::Unsupported, &["points into a vector"]);
}
