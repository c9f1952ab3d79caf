//! The process's signals, standard input and standard output. Any of the streams may be closed.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::Duration;

use crate::parse::escape_unprintable;

const MAX_LINE_BYTES: usize = 1024;

/// What was typed, or why it cannot be taken.
type InputLine = Result<String, String>;

pub(super) struct ConsoleInput {
    lines: Receiver<InputLine>,
    is_interrupted: Arc<AtomicBool>,
}

impl ConsoleInput {
    /// Call it before any other thread is started, since they inherit what it does to signals.
    pub(super) fn open() -> io::Result<Self> {
        #[cfg(unix)]
        block_job_control_signals()?;
        let (is_interrupted, (typed, lines)) = (Arc::new(AtomicBool::new(false)), mpsc::sync_channel(0));
        let flag = is_interrupted.clone();
        // The second Ctrl-C does not wait for the farewells.
        let interrupt = move || {
            if flag.swap(true, Ordering::SeqCst) {
                std::process::exit(1);
            }
        };
        ctrlc::set_handler(interrupt).map_err(io::Error::other)?;
        thread::Builder::new().name("console".to_owned()).spawn(move || read_lines(&typed))?;
        Ok(Self { lines, is_interrupted })
    }

    /// Whether Ctrl-C or SIGTERM has come.
    pub(super) fn is_interrupted(&self) -> bool {
        self.is_interrupted.load(Ordering::SeqCst)
    }

    /// The next line, or `None` after `patience`.
    pub(super) fn next_line(&self, timeout: Duration) -> Option<InputLine> {
        let line = self.lines.recv_timeout(timeout);
        if line == Err(RecvTimeoutError::Disconnected) {
            thread::sleep(timeout);
        }
        line.ok()
    }
}

/// Writes one line, in which nothing can steer the terminal.
pub(super) fn print(line: &str) {
    let _ = writeln!(io::stdout(), "{}", escape_unprintable(line).trim_end());
}

/// After `&`, reading the terminal would suspend the match. Under `nohup`, `ctrlc` would take the hang-up for a stop.
#[cfg(unix)]
fn block_job_control_signals() -> io::Result<()> {
    use nix::sys::signal::{SigSet, Signal};
    let mut blocked = SigSet::from(Signal::SIGTTIN);
    if !io::stdout().is_terminal() && !io::stderr().is_terminal() {
        blocked.add(Signal::SIGHUP);
    }
    Ok(blocked.thread_block()?)
}

fn read_lines(typed: &SyncSender<InputLine>) {
    let mut input = io::stdin().lock();
    loop {
        let mut bytes = Vec::new();
        let line = match input.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes) {
            // In the background, until it is brought to the front.
            Err(_) if input.is_terminal() => {
                thread::sleep(Duration::from_millis(250));
                continue;
            }
            Ok(0) | Err(_) => return,
            Ok(length) if length > MAX_LINE_BYTES && !bytes.ends_with(b"\n") => {
                let _ = input.skip_until(b'\n');
                Err(format!("a command may be {MAX_LINE_BYTES} bytes long at most"))
            }
            Ok(_) => Ok(String::from_utf8_lossy(&bytes).trim_start_matches('\u{FEFF}').to_owned()),
        };
        if typed.send(line).is_err() {
            return;
        }
    }
}
