//! `tinct fmt`, on files as people save them.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Output, Stdio};
use tempfile::TempDir;

const UNTIDY: &str = "const a=1;// é\n";
const TIDY: &str = "const a = 1; // é\n";

fn fmt(folder: &Path, arguments: &str, input: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tinct"));
    command.arg("fmt").args(arguments.split(' ')).current_dir(folder);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    child.wait_with_output().unwrap()
}

fn folder_with(files: &[(&str, &[u8])]) -> TempDir {
    let folder = TempDir::new().unwrap();
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    folder
}

#[test]
fn a_folder_is_formatted_but_for_files_with_syntax_errors() {
    let wrong = "const a=;";
    let folder = folder_with(&[("a.wgsl", UNTIDY.as_bytes()), ("b.wgsl", wrong.as_bytes())]);
    let output = fmt(folder.path(), ".", "");
    assert_eq!(output.status.code(), Some(1));
    let errors = String::from_utf8(output.stderr).unwrap();
    assert!(
        errors.contains("b.wgsl:1:9") && errors.ends_with("2 files: 1 changed, 1 with errors\n")
    );
    assert_eq!(fs::read_to_string(folder.path().join("a.wgsl")).unwrap(), TIDY);
    assert_eq!(fs::read_to_string(folder.path().join("b.wgsl")).unwrap(), wrong);
}

#[test]
fn check_prints_a_diff_and_changes_nothing() {
    let folder = folder_with(&[("a.wgsl", UNTIDY.as_bytes()), ("b.wgsl", TIDY.as_bytes())]);
    let output = fmt(folder.path(), "--check a.wgsl", "");
    assert_eq!(output.status.code(), Some(1));
    let diff = format!("--- a.wgsl\n+++ a.wgsl\n@@ -1 +1 @@\n-{UNTIDY}+{TIDY}");
    assert_eq!(String::from_utf8(output.stdout).unwrap(), diff);
    assert_eq!(fs::read_to_string(folder.path().join("a.wgsl")).unwrap(), UNTIDY);
    let output = fmt(folder.path(), "--check b.wgsl", "");
    assert!(output.status.success() && output.stdout.is_empty());
}

#[test]
fn standard_input_goes_to_standard_output() {
    let folder = folder_with(&[]);
    assert_eq!(fmt(folder.path(), "-", TIDY).stdout, TIDY.as_bytes());
    let narrow = fmt(folder.path(), "- --line-width 16", "const name = 12345;");
    assert_eq!(narrow.stdout, b"const name =\n    12345;\n");
}

#[test]
fn a_file_keeps_its_encoding_and_line_endings() {
    fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
        format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
    }
    let savers: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| utf16(text, u16::to_le_bytes),
        |text| utf16(text, u16::to_be_bytes),
    ];
    for save in savers {
        let folder = folder_with(&[("a.wgsl", &save(UNTIDY))]);
        assert!(fmt(folder.path(), "a.wgsl", "").status.success());
        assert_eq!(fs::read(folder.path().join("a.wgsl")).unwrap(), save(TIDY));
    }
}

#[test]
fn bytes_that_are_not_utf_8_stay_in_their_comments() {
    let [untidy, tidy] = ["const π=3; // \u{fffd} caf", "const π = 3; // \u{fffd} caf"]
        .map(|text| [b"// \xa9\xe2\x82\n", text.as_bytes(), b"\xe9\n"].concat());
    let folder = folder_with(&[("a.wgsl", &untidy)]);
    assert!(fmt(folder.path(), "a.wgsl", "").status.success());
    assert_eq!(fs::read(folder.path().join("a.wgsl")).unwrap(), tidy);
}

#[test]
fn a_file_that_would_lose_bytes_is_left_as_it_is() {
    let units = "\u{feff}// a\nconst b=3; // ".encode_utf16().chain([0xd800]);
    let half_a_pair = Vec::from_iter(units.flat_map(u16::to_le_bytes));
    let folder = folder_with(&[("a.wgsl", &half_a_pair)]);
    let output = fmt(folder.path(), "a.wgsl", "");
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8(output.stderr).unwrap().contains("a.wgsl: line 2 has bytes"));
    assert_eq!(fs::read(folder.path().join("a.wgsl")).unwrap(), half_a_pair);
}

#[cfg(unix)]
#[test]
fn a_diff_is_one_that_patch_can_apply() {
    let folder = folder_with(&[("a b.wgsl", format!("\u{feff}{UNTIDY}").as_bytes())]);
    let diff = format!(
        "--- ./a b.wgsl\t\n+++ ./a b.wgsl\t\n@@ -1 +1 @@\n-\u{feff}{UNTIDY}+\u{feff}{TIDY}"
    );
    assert_eq!(fmt(folder.path(), "--check .", "").stdout, diff.as_bytes());
}

#[cfg(unix)]
#[test]
fn links_and_permissions_stay_and_a_tidy_file_is_not_written() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
    let folder = folder_with(&[("a.wgsl", UNTIDY.as_bytes())]);
    let [file, link] = ["a.wgsl", "link.wgsl"].map(|name| folder.path().join(name));
    symlink(&file, &link).unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o440)).unwrap();
    assert_eq!(fmt(folder.path(), "link.wgsl", "").status.code(), Some(2));

    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    assert!(fmt(folder.path(), "link.wgsl", "").status.success());
    let written = fs::metadata(&file).unwrap();
    assert!(link.is_symlink() && written.mode() & 0o777 == 0o640);
    assert_eq!(fs::read_to_string(&file).unwrap(), TIDY);

    assert!(fmt(folder.path(), "a.wgsl", "").status.success());
    assert_eq!(fs::metadata(&file).unwrap().ino(), written.ino());
}
