//! What the real program costs with a file at each stated limit, and at a tenth of it.
//!
//! It prints a table, and fails if a run misses a budget. Words on the command line choose the cases whose names hold
//! one of them.

use std::error::Error;
use std::io::Read;
use std::process::{Command, ExitCode, Stdio};
use std::time::Duration;

use tempfile::TempDir;
use testkit::limits::{CASES, LimitCase, LimitFile, OBSERVER};
use wait4::Wait4;

const MAX_BYTES: u64 = 1_000_000_000;
/// Ten times the size may cost this many times the CPU time or the memory. A quadratic cost would be 100.
const MAX_GROWTH: f64 = 30.0;
const MAX_REFUSAL_TIME: Duration = Duration::from_secs(1);

const CHECK: &str = "check file.toml";
const SOFTWARE: &str = "sim view.toml --screenshot out.png --renderer software";
const WGPU: &str = "sim view.toml --screenshot out.png --renderer wgpu";

fn main() -> Result<ExitCode, Box<dyn Error>> {
    // Cargo adds `--bench`.
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let is_chosen = |case: &&LimitCase| words.is_empty() || words.iter().any(|word| case.name.contains(word));
    let cases: Vec<&LimitCase> = CASES.iter().filter(is_chosen).collect();
    if cases.is_empty() {
        return Err(format!("no case has {words:?} in its name").into());
    }
    println!("CPU seconds and peak MB at the limit, each with its ratio to a tenth of the limit\n");
    println!("| Case | Limit | `check` | `match` or `sim` | Software | wgpu | Refusal |");
    println!("| --- | --- | --- | --- | --- | --- | --- |");
    let mut missed = Vec::new();
    for case in cases {
        println!("| {} | {} | {} |", case.name, case.limit, measure(case, &mut missed)?.join(" | "));
    }
    for miss in &missed {
        eprintln!("failed: {miss}");
    }
    Ok(if missed.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// A case's cells of the table.
fn measure(case: &LimitCase, missed: &mut Vec<String>) -> Result<Vec<String>, Box<dyn Error>> {
    let [tenth, full, past] = [case.limit.div_ceil(10), case.limit, case.limit + 1].map(case.file);
    let (small, large) = (write(&tenth)?, write(&full)?);
    let mut cells = Vec::new();
    for command in commands(&full) {
        let Some(command) = command else {
            cells.push(String::new());
            continue;
        };
        let (small, large) = (run(&small, command)?, run(&large, command)?);
        let (time, memory) = (large.cpu.div_duration_f64(small.cpu), large.bytes as f64 / small.bytes as f64);
        if let Some(error) = small.error.or(large.error) {
            missed.push(format!("{}: `{command}`: {error}", case.name));
        } else if large.bytes > MAX_BYTES || time.max(memory) > MAX_GROWTH {
            missed.push(format!("{}: `{command}` is over its budget", case.name));
        }
        cells.push(format!("{:.2} ×{time:.1}, {} ×{memory:.1}", large.cpu.as_secs_f64(), large.bytes / 1_000_000));
    }
    let refusal = run(&write(&past)?, CHECK)?;
    if refusal.cpu > MAX_REFUSAL_TIME || !refusal.error.is_some_and(|error| error.contains(case.error)) {
        missed.push(format!("{}: one past the limit was not refused in time", case.name));
    }
    cells.push(format!("{:.2}", refusal.cpu.as_secs_f64()));
    Ok(cells)
}

/// One for each column that applies to this kind of file.
fn commands(file: &LimitFile) -> [Option<&'static str>; 4] {
    // Props fall asleep after half a second, and a small stack sooner than a large one, which would skew the ratio.
    let play = match file {
        LimitFile::Arena(_) => "match --seconds 0.5 --arena file.toml",
        LimitFile::Tuning(..) => "match --seconds 0.5 --arena arena.toml --tuning file.toml",
        LimitFile::Scenario(_) => "sim file.toml",
        // Checking a course plays it.
        LimitFile::Course(_) => return [Some(CHECK), None, None, None],
    };
    [CHECK, play, SOFTWARE, WGPU].map(Some)
}

/// A folder with the file, and a scenario that looks at it.
fn write(file: &LimitFile) -> std::io::Result<TempDir> {
    let folder = TempDir::new()?;
    let save = |name: &str, text: &str| std::fs::write(folder.path().join(name), text);
    let view = |arena: &str| format!("format = 1\nticks = 12\narena = '{arena}'\nplayer = [{{ {OBSERVER} }}]\n");
    save("file.toml", file.text())?;
    match file {
        LimitFile::Arena(_) => save("view.toml", &view("file.toml"))?,
        LimitFile::Scenario(text) => save("view.toml", text)?,
        LimitFile::Tuning(text, arena) => {
            save("arena.toml", arena)?;
            save("view.toml", &(view("arena.toml") + &text.replace("format = 1", "[tuning]")))?;
        }
        LimitFile::Course(_) => {}
    }
    Ok(folder)
}

struct Cost {
    /// User and system time, on all threads.
    cpu: Duration,
    /// The peak of resident memory.
    bytes: u64,
    /// What it said, if it failed.
    error: Option<String>,
}

fn run(folder: &TempDir, command: &str) -> std::io::Result<Cost> {
    let mut child = Command::new(bench::game_binary()?)
        .args(command.split(' '))
        .current_dir(folder.path())
        .env("SYSTEMFLARE_HOME", folder.path())
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()?;
    let mut message = String::new();
    if let Some(mut stderr) = child.stderr.take() {
        stderr.read_to_string(&mut message)?;
    }
    let wait4::ResUse { status, rusage } = child.wait4()?;
    let error = (!status.success()).then(|| format!("{status}: {}", message.trim()));
    Ok(Cost { cpu: rusage.utime + rusage.stime, bytes: rusage.maxrss, error })
}
