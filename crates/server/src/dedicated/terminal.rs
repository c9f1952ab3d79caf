//! The process's signals, standard input and standard output. Any of the streams may be closed.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::Duration;

use crate::words::escaped;

const LONGEST_LINE: usize = 1024;

/// What was typed, or why it cannot be taken.
type Line = Result<String, String>;

pub(super) struct Terminal {
    lines: Receiver<Line>,
    is_interrupted: Arc<AtomicBool>,
}

impl Terminal {
    /// Call it before any other thread is started, since they inherit what it does to signals.
    pub(super) fn open() -> io::Result<Self> {
        #[cfg(unix)]
        allow_the_background()?;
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
    pub(super) fn line(&self, patience: Duration) -> Option<Line> {
        let line = self.lines.recv_timeout(patience);
        if line == Err(RecvTimeoutError::Disconnected) {
            thread::sleep(patience);
        }
        line.ok()
    }
}

/// Writes one line, in which nothing can steer the terminal.
pub(super) fn print(line: &str) {
    let _ = writeln!(io::stdout(), "{}", escaped(line).trim_end());
}

/// After `&`, reading the terminal would suspend the match. Under `nohup`, `ctrlc` would take the hang-up for a stop.
#[cfg(unix)]
fn allow_the_background() -> io::Result<()> {
    use nix::sys::signal::{SigSet, Signal};
    let mut blocked = SigSet::from(Signal::SIGTTIN);
    if !io::stdout().is_terminal() && !io::stderr().is_terminal() {
        blocked.add(Signal::SIGHUP);
    }
    Ok(blocked.thread_block()?)
}

fn read_lines(typed: &SyncSender<Line>) {
    let mut input = io::stdin().lock();
    loop {
        let mut bytes = Vec::new();
        let line = match input.by_ref().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut bytes) {
            // In the background, until it is brought to the front.
            Err(_) if input.is_terminal() => {
                thread::sleep(Duration::from_millis(250));
                continue;
            }
            Ok(0) | Err(_) => return,
            Ok(length) if length > LONGEST_LINE && !bytes.ends_with(b"\n") => {
                let _ = input.skip_until(b'\n');
                Err(format!("a command may be {LONGEST_LINE} bytes long at most"))
            }
            Ok(_) => Ok(String::from_utf8_lossy(&bytes).trim_start_matches('\u{FEFF}').to_owned()),
        };
        if typed.send(line).is_err() {
            return;
        }
    }
}
