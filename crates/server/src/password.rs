//! Reading a password from a private file, which keeps it out of the process list.

use std::path::Path;

use systemflare_datafile::{FileError, SourceFile};

use crate::parse;

/// The password that is the one line of the file at `path`. A file that every user may read is refused.
pub fn read_password_file(path: &Path) -> Result<String, FileError> {
    let source = SourceFile::read(path)?;
    if is_world_readable(path) {
        return Err(source.error("every user of this machine can read the file; run `chmod 600` on it"));
    }
    match source.text().trim_end_matches('\n') {
        // Treating this as no password would let everybody in.
        "" => Err(source.error("the file has no password in it")),
        line => parse::password(line).map_err(|cause| source.error_at(0, &cause)),
    }
}

#[cfg(unix)]
pub(crate) fn is_world_readable(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    path.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o004 != 0)
}

/// Windows has no mode bits, and a user's own folders are private there.
#[cfg(not(unix))]
pub(crate) fn is_world_readable(_: &Path) -> bool {
    false
}
