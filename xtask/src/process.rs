//! Running other programs.

use std::process::{Command, Stdio};

/// The error is a message for the user.
pub(crate) type TaskResult = Result<(), String>;

pub(crate) fn cargo(args: &[&str]) -> TaskResult {
    cargo_with_env(args, &[])
}

/// For tests and benchmarks, which must never contact a public relay, rendezvous or master.
pub(crate) fn cargo_without_public_services(args: &[&str]) -> TaskResult {
    cargo_with_env(args, &[("SYSTEMFLARE_NO_PUBLIC", "1")])
}

fn cargo_with_env(args: &[&str], env: &[(&str, &str)]) -> TaskResult {
    run_with_env(&[&[std::env::var("CARGO").as_deref().unwrap_or("cargo")], args].concat(), env)
}

/// Runs a program with its arguments, on this terminal.
pub(crate) fn run(words: &[&str]) -> TaskResult {
    run_with_env(words, &[])
}

fn run_with_env(words: &[&str], env: &[(&str, &str)]) -> TaskResult {
    let mut command = Command::new(words[0]);
    // These describe xtask. ring's build script watches them, so plain `cargo` would rebuild all that uses ring.
    for (name, _) in std::env::vars_os() {
        if name.to_str().is_some_and(|name| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_")) {
            command.env_remove(name);
        }
    }
    match command.args(&words[1..]).envs(env.iter().copied()).status() {
        Ok(status) if status.success() => Ok(()),
        Ok(_) => Err(format!("`{}` failed", words.join(" "))),
        Err(error) => Err(format!("`{}` could not be started: {error}", words[0])),
    }
}

/// What a program prints, if it runs and succeeds.
pub(crate) fn output(words: &[&str]) -> Option<String> {
    let output = Command::new(words[0]).args(&words[1..]).stderr(Stdio::null()).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}
