//! What the classes of Quake and its successors become.

use crate::classes::Role;

/// The role of a class that is not one of ours.
pub(crate) fn role_of(class: &str, has_brushes: bool) -> Role {
    let starts_with = |prefixes: &[&str]| prefixes.iter().any(|prefix| class.starts_with(prefix));
    match class {
        "func_group" => Role::Solid,
        "func_illusionary" | "func_detail_illusionary" => Role::Scenery,
        "func_door" => Role::Door,
        "func_plat" => Role::Lift,
        "func_train" => Role::Train,
        "func_door_secret" | "func_breakable" | "func_explosive" => Role::Breakable,
        "trigger_push" => Role::Push,
        "info_null" | "info_notnull" | "target_position" | "misc_teleporter_dest" => Role::Target,
        "info_intermission" | "info_player_intermission" => Role::Intermission,
        "func_door_rotating"
        | "func_episodegate"
        | "func_bossgate"
        | "func_areaportal"
        | "func_water"
        | "func_ladder"
        | "func_illusionary_visblocker"
        | "func_monsterclip" => Role::Unsupported,
        _ if starts_with(&["trigger_"]) => Role::Unsupported,
        _ if has_brushes => Role::Solid,
        _ if starts_with(&["info_player_", "team_ctf_redspawn", "team_ctf_bluespawn"]) => Role::SpareStart,
        _ if starts_with(&["weapon_", "item_", "ammo_", "misc_explobox"]) => Role::Item,
        _ => Role::Unsupported,
    }
}

/// Whether Quake's compiler merges the class into the world, so that the game never sees its keys.
pub(crate) fn is_world(class: &str) -> bool {
    matches!(class, "worldspawn" | "func_group") || class.starts_with("func_detail")
}

/// The word that an unsupported class is counted under.
pub(crate) fn family_of(class: &str) -> &str {
    let families = ["light", "monster", "ambient", "trap"];
    let family = families.into_iter().find(|family| class.split('_').next() == Some(family));
    family.unwrap_or(if class.is_empty() { "with no classname" } else { &class[..class.floor_char_boundary(32)] })
}
