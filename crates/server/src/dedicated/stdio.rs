//! The dedicated server's standard input, standard output and signal handling. Either stream may be closed.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::Duration;

use systemflare_transport::is_printable;

const MAX_LINE_BYTES: usize = 1024;

/// A line of input, or why it was rejected.
type InputLine = Result<String, String>;

pub(super) struct ConsoleInput {
    lines: Receiver<InputLine>,
    is_interrupted: Arc<AtomicBool>,
}

impl ConsoleInput {
    /// Call it before starting any other thread, since threads inherit its signal mask.
    pub(super) fn open() -> io::Result<Self> {
        #[cfg(unix)]
        block_job_control_signals()?;
        let is_interrupted = Arc::new(AtomicBool::new(false));
        let (sender, lines) = mpsc::sync_channel(0);
        let flag = is_interrupted.clone();
        // A second Ctrl-C exits without waiting for clients to be disconnected.
        let interrupt = move || {
            if flag.swap(true, Ordering::SeqCst) {
                std::process::exit(1);
            }
        };
        ctrlc::set_handler(interrupt).map_err(io::Error::other)?;
        thread::Builder::new().name("console".to_owned()).spawn(move || read_lines(&sender))?;
        Ok(Self { lines, is_interrupted })
    }

    /// Whether SIGINT or SIGTERM has arrived.
    pub(super) fn is_interrupted(&self) -> bool {
        self.is_interrupted.load(Ordering::SeqCst)
    }

    /// The next line, or `None` after `timeout`.
    pub(super) fn next_line(&self, timeout: Duration) -> Option<InputLine> {
        let line = self.lines.recv_timeout(timeout);
        if line == Err(RecvTimeoutError::Disconnected) {
            thread::sleep(timeout);
        }
        line.ok()
    }
}

/// Prints one line, with control characters escaped.
pub(super) fn print(line: &str) {
    let _ = writeln!(io::stdout(), "{}", escape_unprintable(line).trim_end());
}

/// Escapes every character that could break a line or control a terminal.
pub(super) fn escape_unprintable(text: &str) -> String {
    text.chars().map(|c| if is_printable(c) { c.to_string() } else { c.escape_default().to_string() }).collect()
}

/// In the background, reading the terminal raises SIGTTIN, which would suspend the server. Under `nohup`, `ctrlc` would
/// treat SIGHUP as a request to stop.
#[cfg(unix)]
fn block_job_control_signals() -> io::Result<()> {
    use nix::sys::signal::{SigSet, Signal};
    let mut blocked = SigSet::from(Signal::SIGTTIN);
    if !io::stdout().is_terminal() && !io::stderr().is_terminal() {
        blocked.add(Signal::SIGHUP);
    }
    Ok(blocked.thread_block()?)
}

fn read_lines(sender: &SyncSender<InputLine>) {
    let mut input = io::stdin().lock();
    loop {
        let mut bytes = Vec::new();
        let line = match input.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes) {
            // A background process cannot read its terminal. Retry until it is in the foreground.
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
        if sender.send(line).is_err() {
            return;
        }
    }
}
