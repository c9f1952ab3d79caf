//! Runs the real `systemflare` binary in a temporary folder, with no display.

use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

pub(crate) fn systemflare() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_systemflare"));
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    // No test may touch the settings of whoever runs it.
    command.env("SYSTEMFLARE_HOME", env!("CARGO_TARGET_TMPDIR"));
    command.env("SYSTEMFLARE_NO_PUBLIC", "1");
    command
}

pub(crate) struct TempFolder(TempDir);

#[derive(Debug)]
pub(crate) struct ProcessOutput {
    pub(crate) code: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl TempFolder {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
        self
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn run(&self, args: &[&str]) -> ProcessOutput {
        self.run_with(args, &[])
    }

    pub(crate) fn run_with(&self, args: &[&str], env: &[(&str, &str)]) -> ProcessOutput {
        let output = systemflare().args(args).envs(env.iter().copied()).current_dir(self.0.path()).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        ProcessOutput { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

impl ProcessOutput {
    /// Asserts that the run succeeded, and returns its standard output.
    #[track_caller]
    pub(crate) fn expect_success(self) -> String {
        assert_eq!(self.code, Some(0), "{}", self.stderr);
        self.stdout
    }

    /// Asserts that the run failed with exit code 1 and one line of error, and returns that line.
    #[track_caller]
    pub(crate) fn expect_error(self) -> String {
        assert_eq!((self.code, self.stdout.as_str(), self.stderr.lines().count()), (Some(1), "", 1), "{}", self.stderr);
        self.stderr.trim_end().to_owned()
    }
}
