//! `systemflare trenchbroom`: installs the game's configuration for the level editor, and says what it did.

use std::io::{Write, stdout};
use std::path::PathBuf;

use systemflare_scene::{Quality, Size};
use systemflare_store::UserDir;
use systemflare_trenchbroom::{Installed, KeptFile, games_folder, install};

use crate::error::CliError;
use crate::renderers::RendererArg;

pub(crate) fn run(games: Option<PathBuf>) -> Result<(), CliError> {
    let no_home = || CliError::Usage("there is no home folder, so give TrenchBroom's `games` folder".to_owned());
    let games = games.or_else(games_folder).ok_or_else(no_home)?;
    // The software renderer draws the same pictures on every machine, and needs no driver.
    let mut renderer = RendererArg::Software.open_offscreen(Size { width: 1, height: 1 }, Quality::High)?;
    let Installed { folder, written, kept } = install(&games, &mut *renderer)?;

    let mut out = stdout().lock();
    match written {
        0 => writeln!(out, "{} is up to date.", folder.display())?,
        1 => writeln!(out, "Wrote 1 file in {}.", folder.display())?,
        _ => writeln!(out, "Wrote {written} files in {}.", folder.display())?,
    }
    for KeptFile { name, newer } in kept {
        match newer {
            Some(newer) => writeln!(out, "Kept your {name}. The game's version is beside it, as {newer}.")?,
            None => writeln!(out, "Kept your {name}.")?,
        }
    }
    writeln!(out, "Restart TrenchBroom, and choose New map, SystemFlare.")?;
    if let Some(user_dir) = UserDir::find() {
        writeln!(out, "A map saved in {} is listed in the game.", user_dir.join("arenas").display())?;
    }
    Ok(())
}
