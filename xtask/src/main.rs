//! `cargo xtask`: installs system packages, then runs, tests, benchmarks or packages SystemFlare.
//!
//! It depends on nothing, so that it builds before any system package is installed.

mod fuzz;
mod packages;
mod process;

use std::process::ExitCode;

use packages::Purpose;
use process::{TaskResult, cargo, cargo_without_public_services};

const USAGE: &str = "\
Usage: cargo xtask <TASK>

Tasks:
  play [OPTIONS]     Install what is missing, build the game and start it. With options, it goes straight to `systemflare play`
  test [FILTER]      Install what is missing, then check the format, run clippy and run the tests
  bench [PART]...    Run the benchmarks
  balance [PART]     Search for exploits and hiding places, and play bot matches; see `balance --help`
  limits [FILTER]    Measure the time and memory that files at their limits take
  gallery [FILTER]   Draw a fixed set of pictures into target/gallery
  fuzz TARGET [S]    Fuzz the reader of `protocol`, `query`, `arena`, `map`, `scenario` or `replay`, for 300 s or S
  soak               Play 16 bots for an hour of game time, checking every cap and that memory stays flat
  dist [--target T]  Build a release of the game and of the server, and pack each into target/dist";

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let args: Vec<&str> = args.iter().map(String::as_str).collect();
    let result = match args.as_slice() {
        ["play", options @ ..] => play(options),
        ["test", filter @ ..] => test(filter),
        ["bench", parts @ ..] => bench("speed", parts),
        ["balance", options @ ..] => balance(options),
        ["limits", filter @ ..] => bench("limits", filter),
        ["gallery", filter @ ..] => gallery(filter),
        ["soak"] => soak(),
        ["fuzz", target] => fuzz::run(target, "300"),
        ["fuzz", target, seconds] => fuzz::run(target, seconds),
        ["dist", target @ ..] if matches!(target, [] | ["--target", _]) => dist(target),
        ["help" | "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    result.inspect_err(|cause| eprintln!("error: {cause}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn play(options: &[&str]) -> TaskResult {
    packages::install(Purpose::Play)?;
    let command: &[&str] = if options.is_empty() { &[] } else { &["play"] };
    cargo(&[&["run", "--locked", "--package", "systemflare", "--"], command, options].concat())
}

fn test(filter: &[&str]) -> TaskResult {
    packages::install(Purpose::Test)?;
    cargo(&["fmt", "--all", "--check"])?;
    cargo(&["clippy", "--locked", "--workspace", "--all-targets", "--features=fuzz/targets", "--", "-D", "warnings"])?;
    // xtask is left out because Windows cannot rebuild a program while it runs.
    cargo_without_public_services(&[&["test", "--locked", "--workspace", "--exclude", "xtask"], filter].concat())
}

/// Runs one of the benchmarks in `dev/bench`. Some start the game's binary, so that is built too.
fn bench(name: &str, args: &[&str]) -> TaskResult {
    packages::install(Purpose::Test)?;
    cargo(&["build", "--locked", "--release", "--package", "systemflare"])?;
    cargo_without_public_services(&[&["bench", "--locked", "--package", "bench", "--bench", name, "--"], args].concat())
}

fn balance(options: &[&str]) -> TaskResult {
    cargo(&[&["run", "--locked", "--release", "--package", "balance", "--"], options].concat())
}

fn gallery(filter: &[&str]) -> TaskResult {
    packages::install(Purpose::Play)?;
    // As a test, so that it shares the tests' build.
    cargo_without_public_services(
        &[&["test", "--locked", "--workspace", "--exclude", "xtask", "--bench", "gallery", "--"], filter].concat(),
    )
}

fn soak() -> TaskResult {
    packages::install(Purpose::Play)?;
    let an_hour = ["--config", "env.SOAK_SECONDS='3600'"];
    cargo_without_public_services(
        &[&an_hour[..], &["test", "--locked", "--workspace", "--exclude", "xtask", "--", "soak", "--nocapture"]]
            .concat(),
    )
}

fn dist(target: &[&str]) -> TaskResult {
    packages::install(Purpose::Play)?;
    let binaries = ["--package", "systemflare", "--package", "systemflare-server"];
    cargo(&[&["build", "--locked", "--release"], &binaries[..], target].concat())?;
    cargo(&[&["run", "--locked", "--package", "packer", "--"], target].concat())
}
