//! Tells the linker what Cargo does not.

use std::env;

fn main() {
    let is = |key, value| env::var(key).is_ok_and(|list| list.split(',').any(|it| it == value));
    let argument = if is("CARGO_CFG_TARGET_FAMILY", "wasm") {
        // Twice what the library promises to keep within, whatever the linker's default may be.
        "-zstack-size=2097152"
    } else if is("CARGO_CFG_TARGET_VENDOR", "apple") {
        "-Wl,-install_name,@rpath/libtinct_c.dylib"
    } else if is("CARGO_CFG_TARGET_FAMILY", "unix") {
        // Without a name, a program would record the path that it was linked with.
        "-Wl,-soname,libtinct_c.so"
    } else {
        return;
    };
    println!("cargo::rustc-link-arg-cdylib={argument}");
    println!("cargo::rerun-if-changed=build.rs");
}
