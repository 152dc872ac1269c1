//! On a small shader, most of a run is the loader's, so the program is linked to give it less to do.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let setting = |name| env::var(name).unwrap_or_default();
    let is_static = setting("CARGO_CFG_TARGET_FEATURE").contains("crt-static");
    if setting("TARGET").ends_with("-linux-gnu") && !is_static {
        // At a fixed address, as GCC's compilers are, it has no tables of pointers to relocate.
        println!("cargo::rustc-link-arg-bins=-no-pie");
        // With its own copy of the unwinder, it need not load libgcc_s.
        println!("cargo::rustc-link-lib=static:-bundle,+whole-archive=gcc_eh");
    }
}
