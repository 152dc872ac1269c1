//! `tinct_output_json` must give all of an output but its code.

use serde_json::to_value;
use tinct::{Compiled, Program, Target};

#[test]
fn metadata_is_all_but_the_code() {
    let program = Program::from_wgsl("@fragment fn main() {}").unwrap();
    for &target in Target::ALL {
        let compiled = program.compile(target, None, &Default::default()).unwrap();
        let whole = match &compiled {
            Compiled::Spirv(output) => to_value(output),
            Compiled::Hlsl(output) => to_value(output),
            Compiled::Msl(output) => to_value(output),
            Compiled::Glsl(output) => to_value(output),
            Compiled::Wgsl(output) => to_value(output),
            _ => panic!("{target} is not tested"),
        };
        let mut whole = whole.unwrap();
        whole.as_object_mut().unwrap().retain(|key, _| key != "text" && key != "words");
        assert_eq!(to_value(compiled.metadata()).unwrap(), whole, "{target}");
    }
}
