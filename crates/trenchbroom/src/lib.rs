//! The game's folder for the TrenchBroom level editor: its configuration, entity definitions and material pictures,
//! made from the tables that the `.map` reader uses. See `docs/trenchbroom.md`.

mod fgd;
mod initial_map;
mod install;
mod pictures;

use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
pub use install::{InstallError, Installed, KeptFile};
use systemflare_arena::map::TEXTURES;
use systemflare_scene::Renderer;

use crate::initial_map::{MapFormat, initial_map};

/// The name of the game's folder among the editor's games.
const GAME_FOLDER: &str = "SystemFlare";

/// Where TrenchBroom looks for the user's own games on this system. It need not exist yet.
pub fn games_folder() -> Option<PathBuf> {
    let platform = etcetera::base_strategy::choose_native_strategy().ok()?;
    let user_data = match std::env::consts::OS {
        "windows" | "macos" => platform.data_dir().join("TrenchBroom"),
        _ => platform.home_dir().join(".TrenchBroom"),
    };
    Some(user_data.join("games"))
}

/// Installs or updates the game's folder in `games`, which may also be that folder itself. `renderer` is offscreen.
pub fn install(games: &Path, renderer: &mut dyn Renderer) -> Result<Installed, InstallError> {
    let mut files: Vec<(String, Vec<u8>)> = vec![
        ("GameConfig.cfg".into(), include_bytes!("../../../assets/trenchbroom/GameConfig.cfg").into()),
        ("Icon.png".into(), include_bytes!("../../../assets/icon/icon.png").into()),
        ("SystemFlare.fgd".into(), fgd::entity_definitions().into()),
        ("initial_valve.map".into(), initial_map(MapFormat::Valve).into()),
        ("initial_standard.map".into(), initial_map(MapFormat::Standard).into()),
        ("belfry.map".into(), include_bytes!("../../../assets/arenas/belfry.map").into()),
    ];
    // The editor always reads the `assets` beside a configuration, so the mapper has no game path to set.
    for texture in TEXTURES {
        files.push((format!("assets/textures/{}.png", texture.name), pictures::png(texture, renderer)?));
    }
    let is_game_folder = games.file_name().is_some_and(|name| name == GAME_FOLDER);
    install::write_files(if is_game_folder { games.to_owned() } else { games.join(GAME_FOLDER) }, &files)
}
