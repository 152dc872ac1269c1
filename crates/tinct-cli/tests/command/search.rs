//! Which files a folder gives.

use super::{FILL, Folder, WRONG};

#[test]
fn what_is_hidden_or_in_node_modules_is_passed_over_unless_it_is_named() {
    let folder = Folder::new();
    folder.write("in/a.wgsl", FILL);
    for name in ["in/.git/b.wgsl", "in/web/node_modules/c/d.wgsl", "in/._a.wgsl"] {
        folder.write(name, WRONG);
    }
    folder.succeeds("check in");
    for name in ["in/.git", "in/web/node_modules", "in/._a.wgsl"] {
        folder.fails(&format!("check {name}"), 1, "missing");
    }
}

#[cfg(unix)]
#[test]
fn links_are_followed_and_those_that_lead_nowhere_are_reported() {
    let folder = Folder::new();
    folder.write("in/a.wgsl", FILL);
    folder.link("in/.#a.wgsl", "an editor's lock");
    folder.succeeds("check in");
    folder.write("shared/b.wgsl", WRONG);
    folder.link("in/linked", "../shared");
    folder.fails("check in", 1, "in/linked/b.wgsl:2:11");
    folder.link("in/broken.wgsl", "absent.wgsl");
    folder.fails("check in", 2, "cannot read in/broken.wgsl");
    folder.link("in/again", ".");
    folder.fails("check in", 2, "cannot read in/again");
}

#[test]
fn the_outputs_of_one_build_are_not_the_inputs_of_another() {
    let folder = Folder::new();
    folder.write("in/post/a.wgsl", FILL);
    for output in ["debug", "release", "debug"] {
        folder.fails(&format!("build in -o in/{output} -f wgsl"), 0, "shaders: 1 built");
    }
    folder.succeeds("check in/debug");
    folder.write("in/debug/post/a.wgsl", WRONG);
    folder.fails("check in", 1, "checked 2 files");
}
