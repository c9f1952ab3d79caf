//! Non-blocking logging to standard error, through `tracing-appender`: a stalled reader loses lines, and never stalls
//! the match. Each event is one line, with control characters escaped.

use std::io::{self, Write};
use std::sync::{Arc, OnceLock, mpsc};
use std::time::Duration;

use tracing_appender::non_blocking::{ErrorCounter, NonBlocking, NonBlockingBuilder};

use super::stdio::escape_unprintable;

const MAX_QUEUED_LINES: usize = 1024;
const FLUSH_TIMEOUT: Duration = Duration::from_secs(1);
/// Queued behind the last line to learn when that has been written. No event is blank.
const FLUSH_MARKER: &[u8] = b"\n";

/// Dropping it waits for the queued lines to be written.
pub(super) struct LogGuard {
    queue: NonBlocking,
    flushed: mpsc::Receiver<()>,
}

/// Installs the global `tracing` subscriber, unless the program has one already.
pub(super) fn init() -> LogGuard {
    let (on_flush, flushed) = mpsc::channel();
    let dropped = Arc::new(OnceLock::new());
    let sink = StderrSink { dropped: dropped.clone(), reported: 0, on_flush };
    let (queue, worker) =
        NonBlockingBuilder::default().buffered_lines_limit(MAX_QUEUED_LINES).thread_name("log").finish(sink);
    dropped.get_or_init(|| queue.error_counter());
    // The library's own guard prints to standard output if the queue is full, and panics if that is closed.
    std::mem::forget(worker);
    let _ = tracing_subscriber::fmt().with_ansi(false).with_target(false).with_writer(queue.clone()).try_init();
    LogGuard { queue, flushed }
}

impl Drop for LogGuard {
    fn drop(&mut self) {
        let _ = self.queue.write_all(FLUSH_MARKER);
        let _ = self.flushed.recv_timeout(FLUSH_TIMEOUT);
    }
}

/// Runs on the log's thread, and is given one whole event in each write.
struct StderrSink {
    /// Counts the lines that did not fit in the queue. It exists only once the queue does.
    dropped: Arc<OnceLock<ErrorCounter>>,
    reported: usize,
    on_flush: mpsc::Sender<()>,
}

impl Write for StderrSink {
    fn write(&mut self, event: &[u8]) -> io::Result<usize> {
        if event == FLUSH_MARKER {
            let _ = self.on_flush.send(());
            return Ok(event.len());
        }
        let mut line = escape_unprintable(String::from_utf8_lossy(event).trim_end()) + "\n";
        let dropped = self.dropped.get().map_or(0, ErrorCounter::dropped_lines);
        if let lost @ 1.. = dropped - std::mem::replace(&mut self.reported, dropped) {
            line += &format!("({lost} lines were left out, since the log was not being read)\n");
        }
        // With nowhere to log, the match still goes on.
        let _ = io::stderr().write_all(line.as_bytes());
        Ok(event.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
