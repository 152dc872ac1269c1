//! The generated code is kept in `shaders.rs`, so that rustc and clippy check it as they check this
//! test. `UPDATE_EXPECT=1` brings it up to date.

mod shaders {
    include!("shaders.rs");
}

use shaders::{layouts, names};
use std::fs;
use std::mem::offset_of;
use tinct_build::Build;

#[test]
fn the_kept_code_is_what_is_generated() {
    let folder = tempfile::tempdir().unwrap();
    let odd = ["2d blur-X", "type", "core", "bytemuck", "u32", "---", "a`b", "shaders", "type/a"];
    fs::create_dir(folder.path().join("type")).unwrap();
    for name in odd {
        fs::write(folder.path().join(format!("{name}.wgsl")), "").unwrap();
    }
    let here = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/generated");
    let outcome = Build::new(here).shaders(folder.path()).out_dir(folder.path()).run();
    assert_eq!(outcome.errors, [""; 0]);
    let generated = fs::read_to_string(folder.path().join("shaders.rs")).unwrap();
    expect_test::expect_file!["shaders.rs"].assert_eq(&generated);
}

/// The figures are worked out from the specification's rules, and not by the compiler.
#[test]
fn layouts_are_those_of_the_specification() {
    use layouts::{Halves, Light, Shapes, Spaced};
    assert_eq!([offset_of!(Light, range), offset_of!(Light, color)], [12, 16]);
    assert_eq!([offset_of!(Shapes, points), offset_of!(Shapes, basis)], [16, 64]);
    assert_eq!([offset_of!(Shapes, flat), offset_of!(Shapes, lights)], [112, 144]);
    assert_eq!([offset_of!(Shapes, grid), size_of::<Shapes>()], [208, 272]);
    assert_eq!([offset_of!(Halves, three), offset_of!(Halves, basis)], [8, 16]);
    assert_eq!([offset_of!(Halves, last), size_of::<Halves>()], [48, 56]);
    assert_eq!([offset_of!(Spaced, far), size_of::<Spaced>()], [1024, 241_152]);
}

#[test]
fn a_value_becomes_the_bytes_that_a_shader_reads() {
    let mut shapes = layouts::bindings::shapes::Data::default();
    shapes.points[1][2] = 1.0;
    shapes.basis[2][0] = 2.0;
    shapes.lights[1].range = 3.0;
    let floats: &[f32] = bytemuck::cast_slice(bytemuck::bytes_of(&shapes));
    assert_eq!([40, 96, 188].map(|offset| floats[offset / 4]), [1.0, 2.0, 3.0]);
}

#[test]
fn a_runtime_sized_array_follows_its_struct() {
    use layouts::{Cloud, CloudElement, OnlyTail, Samples};
    assert_eq!([size_of::<Cloud>(), size_of::<CloudElement>(), size_of::<OnlyTail>()], [16, 16, 0]);
    assert_eq!([0, 1, 3].map(Cloud::size_for), [32, 32, 64]);
    assert_eq!((size_of::<Samples>(), Samples::ARRAY_OFFSET, Samples::size_for(2)), (6, 6, 12));
}

#[test]
fn constants_tell_of_bindings_and_entry_points() {
    use layouts::bindings::normals;
    use layouts::entry_points::fill_all;
    assert_eq!((normals::GROUP, normals::BINDING, normals::MIN_SIZE), (2, 3, 16));
    assert_eq!(size_of::<normals::Element>(), 16);
    assert_eq!((fill_all::NAME, fill_all::WORKGROUP_SIZE), ("fillAll", [8, 2, 1]));
    assert_eq!(fill_all::IMMEDIATE_SIZE, 32);
}

#[test]
fn a_name_that_needs_no_change_is_kept() {
    use names::Clashes;
    assert_eq!([offset_of!(Clashes, foo_bar), offset_of!(Clashes, foo_bar_2)], [4, 8]);
    assert_eq!([offset_of!(Clashes, foo_bar_3), offset_of!(Clashes, padding_20)], [0, 16]);
    assert_eq!([names::entry_points::in_::NAME, names::entry_points::in_2::NAME], ["in", "In"]);
}
