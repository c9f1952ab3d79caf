//! What the benchmarks share.

use std::io;
use std::path::PathBuf;

/// The `systemflare` binary of this build's profile. `cargo xtask` builds it before it runs a benchmark.
pub fn game_binary() -> io::Result<PathBuf> {
    // A benchmark's own executable is in `deps`, one folder down.
    let name = format!("../systemflare{}", std::env::consts::EXE_SUFFIX);
    let path = std::env::current_exe()?.with_file_name(name);
    if path.is_file() { Ok(path) } else { Err(io::Error::other("the game is not built; use `cargo xtask bench`")) }
}
