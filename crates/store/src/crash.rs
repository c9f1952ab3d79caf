//! The panic hook that writes a crash log.

use std::backtrace::Backtrace;
use std::env::consts::{ARCH, OS};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::UserDir;

const LOG_FILE: &str = "crash.log";
/// An empty file that exists from a crash until the game has told the player about the log.
const UNREAD_MARKER: &str = "crash.unread";

/// Installs a hook that logs panics on any thread to `user_dir`, or else to the temporary folder. `alert` gets
/// a message with the log's path for the first panic only, since later ones usually follow from it.
pub fn log_panics(user_dir: Option<UserDir>, alert: fn(&str)) {
    let log: OnceLock<Option<File>> = OnceLock::new();
    std::panic::set_hook(Box::new(move |panic| {
        let (thread, version) = (std::thread::current(), env!("CARGO_PKG_VERSION"));
        let (name, trace) = (thread.name().unwrap_or("unnamed"), Backtrace::force_capture());
        let report = format!("SystemFlare {version} on {OS} {ARCH}\nthread '{name}' {panic}\n{trace}\n");
        let mut message = None;
        let file = log.get_or_init(|| {
            let opened = create_log(user_dir.as_ref(), &report);
            message = Some(match &opened {
                Ok((_, path)) => format!("SystemFlare has crashed. The log is at {}", path.display()),
                Err(error) => format!("SystemFlare has crashed, and could not write a log ({error}).\n{panic}"),
            });
            opened.ok().map(|(file, _)| file)
        });
        match (message, file.as_ref()) {
            (Some(message), _) => alert(&message),
            (None, Some(mut file)) => _ = file.write_all(report.as_bytes()),
            (None, None) => {}
        }
    }));
}

fn create_log(user_dir: Option<&UserDir>, report: &str) -> io::Result<(File, PathBuf)> {
    let write_report =
        |mut file: File, path: &Path| file.write_all(report.as_bytes()).map(|()| (file, path.to_owned()));
    let in_user_dir = user_dir.ok_or(io::ErrorKind::NotFound.into()).and_then(|user_dir| {
        fs::create_dir_all(user_dir.join(""))?;
        let opened = write_report(File::create(user_dir.join(LOG_FILE))?, &user_dir.join(LOG_FILE))?;
        File::create(user_dir.join(UNREAD_MARKER)).map(|_| opened)
    });
    in_user_dir.or_else(|_| {
        // The temporary folder is shared, so never write through a file or a link that is already there.
        let path = std::env::temp_dir().join(format!("systemflare-{}-{LOG_FILE}", std::process::id()));
        write_report(File::create_new(&path)?, &path)
    })
}

impl UserDir {
    /// The path of the crash log, if there has been a crash since the last call.
    pub fn take_crash_log(&self) -> Option<PathBuf> {
        fs::remove_file(self.join(UNREAD_MARKER)).ok().map(|()| self.join(LOG_FILE))
    }
}
