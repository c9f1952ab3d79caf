//! Shows a folder in the desktop's file manager.

use std::path::Path;
use std::process::{Command, Stdio};
use std::{io, thread};

const OPENER: &str = if cfg!(windows) {
    "explorer"
} else if cfg!(target_os = "macos") {
    "open"
} else {
    "xdg-open"
};

/// `folder` must be absolute, so that it cannot be taken for an option.
pub(crate) fn open(folder: &Path) -> io::Result<()> {
    let mut command = Command::new(OPENER);
    let mut child = command.arg(folder).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    // It may run for as long as the file manager does.
    thread::Builder::new().name("file-manager".into()).spawn(move || child.wait()).map(drop)
}
