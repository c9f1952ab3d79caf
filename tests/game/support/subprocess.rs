//! Helpers for tests that need their own environment: re-running a test in a child process, `LD_PRELOAD` and FIFOs.

use std::path::PathBuf;
use std::process::Command;

use super::TempFolder;

const FOLDER: &str = "SYSTEMFLARE_TEST_FOLDER";

/// A command that runs only the calling test. In that process, [`parent_folder`] returns `folder`.
pub(crate) fn this_test(folder: &TempFolder) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["--nocapture", "--exact", std::thread::current().name().unwrap()]).env(FOLDER, folder.path(""));
    command
}

/// `None` unless this process was started by [`this_test`].
pub(crate) fn parent_folder() -> Option<PathBuf> {
    std::env::var_os(FOLDER).map(Into::into)
}

/// Runs a command from [`this_test`], and asserts that the test passed.
#[track_caller]
pub(crate) fn assert_passes(test: &mut Command) {
    let output = test.output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(report.contains("ok. 1 passed"), "{report}{}", String::from_utf8_lossy(&output.stderr));
}

/// Compiles `source` into a library for `LD_PRELOAD`.
pub(crate) fn shared_library(folder: &TempFolder, source: &str) -> PathBuf {
    let (file, library) = (folder.path("preload.c"), folder.path("preload.so"));
    std::fs::write(&file, source).unwrap();
    let mut compiler = Command::new("cc");
    compiler.args(["-shared", "-fPIC", "-fno-builtin", "-o"]).arg(&library).arg(file).args(["-lm", "-ldl"]);
    assert!(compiler.status().unwrap().success());
    library
}

/// Creates a named pipe and holds both ends open, so that another opener neither blocks nor sees end of file.
pub(crate) fn fifo(path: PathBuf) -> std::fs::File {
    assert!(Command::new("mkfifo").arg(&path).status().unwrap().success());
    std::fs::File::options().read(true).write(true).open(path).unwrap()
}
