//! Finds the ffmpeg that is installed, and runs it as a child process.

use std::env::consts::EXE_EXTENSION;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use crate::EncodeError;

/// A program that was started from the Dock has neither Homebrew nor MacPorts on its path.
const MACOS_FOLDERS: [&str; 3] = ["/opt/homebrew/bin", "/usr/local/bin", "/opt/local/bin"];

pub fn has_ffmpeg() -> bool {
    find().is_some()
}

fn find() -> Option<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let others = MACOS_FOLDERS.iter().filter(|_| cfg!(target_os = "macos")).map(PathBuf::from);
    // A relative entry would run whatever has that name in the current folder.
    let folders = std::env::split_paths(&path).filter(|folder| folder.is_absolute()).chain(others);
    folders.map(|folder| folder.join("ffmpeg").with_extension(EXE_EXTENSION)).find(|file| file.is_file())
}

fn command() -> Result<Command, EncodeError> {
    let mut command = Command::new(find().ok_or(EncodeError::NoFfmpeg)?);
    command.args(["-hide_banner", "-nostdin", "-loglevel", "error"]);
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
    }
    Ok(command)
}

/// The names of its encoders, among other words.
pub(crate) fn list_encoders() -> Result<String, EncodeError> {
    let output = command()?.arg("-encoders").output().map_err(|error| EncodeError::Ffmpeg(error.to_string()))?;
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// A running ffmpeg. Dropping it stops it.
pub(crate) struct Ffmpeg {
    child: Child,
    /// Its standard error goes to a file, since a pipe that nobody reads would block it.
    log: PathBuf,
}

impl Ffmpeg {
    /// `arguments` are split at spaces, and name files in `folder`.
    pub(crate) fn start(arguments: &str, folder: &Path) -> Result<Self, EncodeError> {
        let log = folder.join("ffmpeg.log");
        let mut command = command()?;
        command.args(arguments.split_whitespace()).current_dir(folder);
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(File::create(&log)?);
        Ok(Self { child: command.spawn().map_err(|error| EncodeError::Ffmpeg(error.to_string()))?, log })
    }

    /// Writes to its standard input.
    pub(crate) fn send(&mut self, bytes: &[u8]) -> Result<(), EncodeError> {
        if self.child.stdin.as_mut().is_some_and(|input| input.write_all(bytes).is_ok()) {
            return Ok(());
        }
        self.wait().and(Err(EncodeError::Ffmpeg("it stopped early".to_owned())))
    }

    /// Closes its input, and waits until it ends.
    pub(crate) fn wait(&mut self) -> Result<(), EncodeError> {
        let status = self.child.wait().map_err(|error| EncodeError::Ffmpeg(error.to_string()))?;
        if status.success() {
            return Ok(());
        }
        let log = fs::read(&self.log).unwrap_or_default();
        let first_line = String::from_utf8_lossy(&log).lines().next().map(str::to_owned);
        Err(EncodeError::Ffmpeg(first_line.unwrap_or_else(|| status.to_string())))
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        // It has usually ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
