//! Runs one of the libFuzzer targets in `fuzz/`. It needs a C++ compiler, and no nightly Rust.

use crate::process::{TaskResult, cargo};

const COVERAGE: &str = "build.rustflags = ['-Cpasses=sancov-module', '-Cllvm-args=-sanitizer-coverage-level=3', \
    '-Cllvm-args=-sanitizer-coverage-inline-8bit-counters', '-Cllvm-args=-sanitizer-coverage-pc-table', \
    '-Cllvm-args=-sanitizer-coverage-trace-compares']";

pub(crate) fn run(target: &str, seconds: &str) -> TaskResult {
    let corpus = format!("fuzz/corpus/{target}");
    std::fs::create_dir_all(&corpus).map_err(|error| format!("cannot make {corpus}: {error}"))?;
    let seeds: &[&str] = match target {
        "arena" => &["examples", "tests/samples", "-max_len=4096"],
        "map" => &["tests/simulation/maps", "-dict=fuzz/map.dict", "-max_len=8192"],
        "scenario" => &["gallery", "tests/samples", "-max_len=4096"],
        "query" => &["-dict=fuzz/query.dict", "-max_len=2048"],
        _ => &["-max_len=1024"],
    };
    // Naming a target keeps the flags off build scripts.
    let build = ["run", "--locked", "--package=fuzz", "--features=libfuzzer", "--target=host-tuple", "--bin", target];
    let time = format!("-max_total_time={seconds}");
    let limits = ["--", &time, "-rss_limit_mb=1024", "-timeout=20", "-artifact_prefix=fuzz/corpus/", &corpus];
    cargo(&[&build[..], &["--config", COVERAGE], &limits, seeds].concat())
}
