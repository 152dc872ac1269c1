//! `UPDATE_EXPECT=1 cargo test -p tinct-c` makes the header again.

#[test]
fn the_header_is_current() {
    let config = cbindgen::Config::from_file("cbindgen.toml").unwrap();
    let bindings = cbindgen::Builder::new().with_config(config).with_src("src/lib.rs");
    let mut header = Vec::new();
    bindings.generate().unwrap().write(&mut header);
    expect_test::expect_file!["../include/tinct.h"].assert_eq(&String::from_utf8(header).unwrap());
}
