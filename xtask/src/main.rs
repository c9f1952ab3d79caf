//! `cargo xtask`: sets up the machine, then plays, tests, measures, photographs or packs SystemFlare.
//!
//! It depends on nothing, so that it builds before any system package is installed.

mod fuzz;
mod packages;
mod process;

use std::process::ExitCode;

use packages::Purpose;
use process::{Outcome, cargo};

const USAGE: &str = "\
Usage: cargo xtask <TASK>

Tasks:
  play [OPTIONS]     Install what is missing, build the game and start it. With options, it goes straight to `systemflare play`
  test [FILTER]      Install what is missing, then check the format, run clippy and run the tests
  bench              Run the benchmarks
  balance [PART]     Search for exploits and play bot tournaments; `--tuning FILE` comes first
  limits [FILTER]    Measure the time and memory that files at their limits take
  gallery [FILTER]   Draw a fixed set of pictures into target/gallery
  fuzz TARGET [S]    Fuzz the reader of `protocol`, `arena`, `scenario` or `replay`, for 300 s or for S
  soak               Play 16 bots for an hour of game time, checking every cap and that memory stays flat
  dist [--target T]  Build a release of the game and of the server, and pack each into target/dist";

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let args: Vec<&str> = args.iter().map(String::as_str).collect();
    let outcome = match args.as_slice() {
        ["play", options @ ..] => play(options),
        ["test", filter @ ..] => test(filter),
        ["bench"] => bench(),
        ["balance", options @ ..] => balance(options),
        ["limits", filter @ ..] => limits(filter),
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
    outcome.inspect_err(|cause| eprintln!("error: {cause}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn play(options: &[&str]) -> Outcome {
    packages::install(Purpose::Play)?;
    let command: &[&str] = if options.is_empty() { &[] } else { &["play"] };
    cargo(&[&["run", "--locked", "--release", "--package", "systemflare", "--"], command, options].concat())
}

fn test(filter: &[&str]) -> Outcome {
    packages::install(Purpose::Test)?;
    cargo(&["fmt", "--all", "--check"])?;
    cargo(&["clippy", "--locked", "--workspace", "--all-targets", "--", "-D", "warnings"])?;
    // xtask is left out because Windows cannot rebuild a program while it runs.
    cargo(&[&["test", "--locked", "--workspace", "--exclude", "xtask"], filter].concat())
}

fn bench() -> Outcome {
    packages::install(Purpose::Test)?;
    cargo(&["bench", "--locked", "--package", "systemflare", "--bench", "speed"])
}

fn balance(options: &[&str]) -> Outcome {
    cargo(&[&["run", "--locked", "--release", "--package", "balance", "--"], options].concat())
}

fn limits(filter: &[&str]) -> Outcome {
    packages::install(Purpose::Test)?;
    cargo(&[&["bench", "--locked", "--package", "systemflare", "--bench", "limits", "--"], filter].concat())
}

fn gallery(filter: &[&str]) -> Outcome {
    packages::install(Purpose::Play)?;
    // As a test, so that it shares the tests' build.
    cargo(&[&["test", "--locked", "--workspace", "--exclude", "xtask", "--bench", "gallery", "--"], filter].concat())
}

fn soak() -> Outcome {
    packages::install(Purpose::Play)?;
    let an_hour = ["--config", "env.SOAK_SECONDS='3600'"];
    cargo(
        &[&an_hour[..], &["test", "--locked", "--workspace", "--exclude", "xtask", "--", "soak", "--nocapture"]]
            .concat(),
    )
}

fn dist(target: &[&str]) -> Outcome {
    packages::install(Purpose::Play)?;
    let binaries = ["--package", "systemflare", "--package", "systemflare-server"];
    cargo(&[&["build", "--locked", "--release"], &binaries[..], target].concat())?;
    cargo(&[&["run", "--locked", "--package", "packer", "--"], target].concat())
}
