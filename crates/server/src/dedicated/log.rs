//! The log, on standard error. Each event is one line, whatever is in it, and the match never waits for its reader.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::{Duration, Instant};

use crate::parse::escape_unprintable;

/// While this many lines wait for a reader who has stopped, later ones are only counted.
const MOST_WAITING: usize = 1024;
const LONGEST_FLUSH: Duration = Duration::from_secs(1);

/// Dropping it waits for the lines that are still to be written.
pub(super) struct Log(Arc<Queue>);

struct Queue {
    lines: SyncSender<String>,
    waiting: AtomicUsize,
    lost: AtomicUsize,
}

impl Log {
    pub(super) fn start() -> io::Result<Self> {
        let (lines, to_write) = mpsc::sync_channel(MOST_WAITING);
        let queue = Arc::new(Queue { lines, waiting: AtomicUsize::new(0), lost: AtomicUsize::new(0) });
        let drained = queue.clone();
        std::thread::Builder::new().name("log".to_owned()).spawn(move || drained.drain(to_write))?;
        // A program that has set up a log of its own keeps it.
        let _ = tracing_subscriber::fmt().with_target(false).with_writer(queue.clone()).try_init();
        Ok(Self(queue))
    }
}

impl Drop for Log {
    fn drop(&mut self) {
        let start = Instant::now();
        while self.0.waiting.load(Ordering::SeqCst) > 0 && start.elapsed() < LONGEST_FLUSH {
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}

impl Queue {
    fn drain(&self, lines: Receiver<String>) {
        for mut line in lines {
            if let lost @ 1.. = self.lost.swap(0, Ordering::SeqCst) {
                line += &format!("({lost} lines were left out, since the log was not being read)\n");
            }
            // With nowhere to log, the match still goes on.
            let _ = io::stderr().write_all(line.as_bytes());
            self.waiting.fetch_sub(1, Ordering::SeqCst);
        }
    }
}

impl Write for &Queue {
    /// `tracing` hands over one whole event at a time.
    fn write(&mut self, event: &[u8]) -> io::Result<usize> {
        self.waiting.fetch_add(1, Ordering::SeqCst);
        if self.lines.try_send(escape_unprintable(String::from_utf8_lossy(event).trim_end()) + "\n").is_err() {
            self.waiting.fetch_sub(1, Ordering::SeqCst);
            self.lost.fetch_add(1, Ordering::SeqCst);
        }
        Ok(event.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
