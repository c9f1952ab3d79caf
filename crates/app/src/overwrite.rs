//! Refuses a command whose output would overwrite one of its inputs, another output, or standard output.

use std::path::{Path, PathBuf};

use same_file::Handle;
use systemflare_store::follow_links;

use crate::error::CliError;

/// A file's identity: the same for every spelling of a path, and for every link to it.
#[derive(PartialEq)]
enum FileId {
    Existing(Handle),
    New { folder: Handle, name: PathBuf },
}

impl FileId {
    /// `None` for a pipe or a device, which a write does not replace.
    fn of(path: &Path) -> Option<Self> {
        if path.exists() {
            // Opening a pipe would wait for its other end.
            return if path.is_file() { Handle::from_path(path).ok().map(Self::Existing) } else { None };
        }
        let path = std::path::absolute(follow_links(path).ok()?).ok()?;
        let name = path.file_name()?;
        let ignores_case = cfg!(any(windows, target_os = "macos"));
        let name = if ignores_case { name.to_string_lossy().to_lowercase().into() } else { name.into() };
        Some(Self::New { folder: Handle::from_path(path.parent()?).ok()?, name })
    }
}

/// Each input is paired with its description, and each output with its option, for the error message.
pub(crate) fn check(inputs: &[(&str, Option<&Path>)], outputs: &[(&str, Option<&Path>)]) -> Result<(), CliError> {
    let mut taken = Vec::new();
    if let Ok(stdout) = Handle::stdout() {
        taken.push((FileId::Existing(stdout), "standard output".to_owned()));
    }
    for (what, path) in inputs {
        if let Some(id) = path.and_then(FileId::of) {
            taken.push((id, format!("the {what}")));
        }
    }
    for (option, path) in outputs {
        let Some((path, id)) = path.and_then(|path| Some((path, FileId::of(path)?))) else { continue };
        if let Some((_, what)) = taken.iter().find(|(other, _)| *other == id) {
            return Err(CliError::Usage(format!("{}: `{option}` would replace {what}", path.display())));
        }
        taken.push((id, format!("the file of `{option}`")));
    }
    Ok(())
}
