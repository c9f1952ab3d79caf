//! The settings table: each setting's key in the file, its text in the menu, its range, and the field that it edits.
//!
//! To add a setting, add its field to [`Settings`] and an entry to [`SETTINGS`].

use std::sync::LazyLock;

use systemflare_core::{BodyClass, Tuning};
use systemflare_scene::Quality;
use systemflare_sim::Mode;

use crate::comfort::ColorVision;
use crate::crosshair::CrosshairColor;
use crate::setting::{EnumVariant, Setting, SettingGroup, SettingKind};
use crate::values::{Difficulty, Settings};

/// Builds a [`Setting`] from its group, section, key, label and help, and then `path.to.field: TYPE`, where `TYPE` is:
///
/// - `bool LABELS`
/// - `number KIND, FORMAT` for an `f64`, or `count KIND, FORMAT` for a `u32`
/// - `enum [VALUE => (NAME, LABEL, HELP), ...]`, or `enum VALUES, VARIANTS` from two arrays in the same order
macro_rules! setting {
    ($group:ident, $section:literal, $key:literal, $label:literal, $help:literal, $($field:tt)+) => {
        field!(
            Setting { group: SettingGroup::$group, path: [$section, $key], label: $label, help: $help },
            $($field)+
        )
    };
}

/// Completes a [`Setting`] literal with the kind, the formatter and the accessors of a field.
macro_rules! field {
    (Setting { $($head:tt)+ }, $($field:ident).+ : bool $labels:expr) => {
        Setting { $($head)+, kind: SettingKind::Bool($labels), format: integer,
            get: |settings| settings.$($field).+.into(), set: |settings, value| settings.$($field).+ = value == 1.0 }
    };
    (Setting { $($head:tt)+ }, $($field:ident).+ : number $kind:expr, $format:expr) => {
        Setting { $($head)+, kind: $kind, format: $format,
            get: |settings| settings.$($field).+, set: |settings, value| settings.$($field).+ = value }
    };
    (Setting { $($head:tt)+ }, $($field:ident).+ : count $kind:expr, $format:expr) => {
        Setting { $($head)+, kind: $kind, format: $format,
            get: |settings| settings.$($field).+.into(),
            set: |settings, value| settings.$($field).+ = value.round() as u32 }
    };
    (Setting $head:tt, $($field:ident).+ : enum [$($value:path => ($name:expr, $label:expr, $help:expr)),+ $(,)?]) => {
        field!(Setting $head, $($field).+ : enum ([$($value),+]),
            [$(EnumVariant { name: $name, label: $label, help: $help }),+])
    };
    (Setting { $($head:tt)+ }, $($field:ident).+ : enum $values:expr, $variants:expr) => {
        Setting { $($head)+, kind: SettingKind::Enum(&$variants), format: integer,
            get: |settings| $values.iter().position(|value| *value == settings.$($field).+).unwrap_or(0) as f64,
            set: |settings, index| settings.$($field).+ = $values[index as usize] }
    };
}

const fn slider(min: f64, max: f64, step: f64) -> SettingKind {
    SettingKind::Slider { min, max, step }
}

const FRACTION: SettingKind = slider(0.0, 1.0, 0.05);
const OFF_ON: [&str; 2] = ["Off", "On"];
const HOLD_TOGGLE: [&str; 2] = ["Hold", "Toggle"];

/// The playable modes, from the simulation's own table.
const MODES: [EnumVariant; Mode::PLAYABLE.len()] = {
    let mut variants = [EnumVariant { name: "", label: "", help: "" }; Mode::PLAYABLE.len()];
    let mut index = 0;
    while index < variants.len() {
        let info = Mode::PLAYABLE[index].info();
        variants[index] = EnumVariant { name: info.name, label: info.title, help: info.menu_help };
        index += 1;
    }
    variants
};

fn integer(value: f64, _: &Settings) -> String {
    format!("{value:.0}")
}

fn percent(fraction: f64, _: &Settings) -> String {
    if fraction == 0.0 { "Off".to_owned() } else { format!("{:.0}%", fraction * 100.0) }
}

fn degrees_per_second(rate: f64, _: &Settings) -> String {
    format!("{rate:.0}°/s")
}

fn sensitivity(degrees: f64, settings: &Settings) -> String {
    match settings.input.mouse.centimetres_per_turn() {
        Some(centimetres) => format!("{degrees:.3} · {centimetres:.1} cm/360°"),
        None => format!("{degrees:.3}"),
    }
}

fn field_of_view(vertical: f64, _: &Settings) -> String {
    let horizontal = 2.0 * ((vertical / 2.0).to_radians().tan() * 16.0 / 9.0).atan().to_degrees();
    format!("{vertical:.0}° · {horizontal:.0}° at 16:9")
}

/// The limit is stored in a deathmatch's kills, and each mode scales it to its own points.
fn score_target(limit: f64, settings: &Settings) -> String {
    static DEFAULT_TUNING: LazyLock<Tuning> = LazyLock::new(Tuning::default);
    let mode = settings.setup.mode;
    let target = limit as u32 * mode.score_target(&DEFAULT_TUNING) / DEFAULT_TUNING.match_.score_limit;
    format!("{target} {}", mode.info().scoring.unit(target))
}

/// Every setting but the bindings and the names, in the order of the menus.
#[rustfmt::skip]
pub static SETTINGS: &[Setting] = &[
    setting!(Controls, "mouse", "sensitivity", "Sensitivity", "Degrees of turn for each count of the mouse.",
        input.mouse.sensitivity: number slider(0.001, 1.0, 0.001), sensitivity),
    setting!(Controls, "mouse", "dpi", "Mouse DPI",
        "Only for showing the centimetres of a full turn, which macOS cannot measure.",
        input.mouse.dpi: number SettingKind::Presets(&[100.0, 400.0, 600.0, 800.0, 1000.0, 1200.0, 1600.0, 1800.0,
            2000.0, 2400.0, 3200.0, 4000.0, 6400.0, 8000.0, 12000.0, 16000.0, 32000.0]), integer),
    setting!(Controls, "mouse", "invert", "Invert mouse", "Push forward to look down.",
        input.mouse.invert: bool OFF_ON),
    setting!(Controls, "toggle", "slide", "Slide mode",
        "As a toggle, a slide lasts until you press again or slow down.",
        input.toggles.slide: bool HOLD_TOGGLE),
    setting!(Controls, "toggle", "hook", "Hook mode", "As a toggle, one press fires the hook and the next lets go.",
        input.toggles.hook: bool HOLD_TOGGLE),
    setting!(Controls, "toggle", "throw", "Throw mode",
        "As a toggle, one press starts the wind-up and the next throws.",
        input.toggles.throw: bool HOLD_TOGGLE),
    setting!(Controls, "toggle", "rail", "Rail mode", "As a toggle, one press starts the charge and the next fires.",
        input.toggles.rail: bool HOLD_TOGGLE),
    setting!(Controls, "toggle", "scores", "Scores mode", "As a toggle, the scores stay up until you press again.",
        input.toggles.scores: bool HOLD_TOGGLE),

    setting!(Pad, "pad", "turn_speed", "Turn speed",
        "Left and right, at full tilt. A full-power throw takes a third of a turn.",
        input.pad.turn_speed: number slider(100.0, 900.0, 20.0), degrees_per_second),
    setting!(Pad, "pad", "pitch_speed", "Vertical speed", "Up and down, at full tilt.",
        input.pad.pitch_speed: number slider(60.0, 600.0, 20.0), degrees_per_second),
    setting!(Pad, "pad", "invert", "Invert stick", "Push forward to look down.",
        input.pad.invert: bool OFF_ON),
    setting!(Pad, "pad", "swap_sticks", "Swap sticks", "Look with the left stick, and move with the right.",
        input.pad.swap_sticks: bool OFF_ON),
    setting!(Pad, "pad", "curve", "Response curve", "1 is linear. Higher gives finer aim near the middle of the stick.",
        input.pad.curve: number slider(1.0, 4.0, 0.1), |exponent, _| format!("{exponent:.1}")),
    setting!(Pad, "pad", "acceleration", "Turn acceleration",
        "Extra speed that builds while the stick is held at its edge.",
        input.pad.acceleration: number FRACTION, percent),
    setting!(Pad, "pad", "slowdown", "Slowdown near targets",
        "The view turns more slowly across an enemy, except at full tilt.",
        input.pad.slowdown: number slider(0.0, 0.8, 0.05), percent),
    setting!(Pad, "pad", "move_dead_zone", "Move dead zone", "Raise it if you creep with the stick let go.",
        input.pad.move_dead_zone: number slider(0.0, 0.5, 0.01), percent),
    setting!(Pad, "pad", "look_dead_zone", "Look dead zone", "Raise it if the view drifts with the stick let go.",
        input.pad.look_dead_zone: number slider(0.0, 0.5, 0.01), percent),
    setting!(Pad, "pad", "rumble", "Rumble", "Hits, landings, throws and slides, felt through the pad. Not on macOS.",
        input.pad.rumble: number FRACTION, percent),

    setting!(Video, "video", "fullscreen", "Window mode",
        "Fullscreen is a borderless window. F11 switches too, or Ctrl+Cmd+F on macOS.",
        video.fullscreen: bool ["Window", "Fullscreen"]),
    setting!(Video, "video", "quality", "Quality", "How much detail the picture has.",
        video.graphics.quality: enum [
            Quality::Auto => ("auto", "Auto", "Picks the best quality and render scale that keep up with your display."),
            Quality::Low => ("low", "Low", "The plainest picture, and the fastest."),
            Quality::Medium => ("medium", "Medium", "Soft shadows and glow, for most laptops."),
            Quality::High => ("high", "High", "The finest shadows, shading and edges."),
        ]),
    setting!(Video, "video", "render_scale", "Render scale",
        "Draws the world with fewer or more pixels. The HUD stays sharp.",
        video.graphics.render_scale:
            number SettingKind::Presets(&[0.25, 0.33, 0.5, 0.67, 0.75, 0.85, 1.0, 1.25, 1.5, 2.0]), percent),
    setting!(Video, "video", "vsync", "Vertical sync",
        "On, the picture never tears. Off, it follows your hand a little sooner.",
        video.graphics.vsync: bool OFF_ON),
    setting!(Video, "video", "frame_cap", "Frame cap", "The most frames a second. The game plays the same at any rate.",
        video.frame_cap:
            number SettingKind::Presets(&[0.0, 30.0, 60.0, 75.0, 90.0, 120.0, 144.0, 165.0, 240.0, 360.0, 500.0]),
            |cap, _| if cap == 0.0 { "None".to_owned() } else { format!("{cap:.0} fps") }),
    setting!(Video, "video", "fov", "Field of view", "Top to bottom, so that a wider screen always sees more.",
        comfort.fov: number slider(50.0, 100.0, 1.0), field_of_view),
    setting!(Video, "video", "interface_scale", "Interface scale",
        "The size of the HUD and the menus, as far as the window has room.",
        video.interface_scale: number SettingKind::Presets(&[0.6, 0.7, 0.8, 0.9, 1.0, 1.1, 1.2, 1.3]), percent),
    setting!(Video, "video", "frame_times", "Frame times",
        "Shows the frame rate, and a graph of how long each frame took.",
        video.frame_times: bool OFF_ON),
    setting!(Video, "video", "network_graph", "Network graph",
        "Online, shows your ping, lost snapshots in red, and corrections in amber.",
        video.network_graph: bool OFF_ON),

    setting!(Hud, "crosshair", "size", "Crosshair size", "The dot, and the marks round it.",
        crosshair.size: number slider(0.5, 2.0, 0.1), percent),
    setting!(Hud, "crosshair", "color", "Crosshair colour", "It still changes for a target and at lethal speed.",
        crosshair.color: enum [
            CrosshairColor::White => ("white", "White", ""),
            CrosshairColor::Green => ("green", "Green", ""),
            CrosshairColor::Yellow => ("yellow", "Yellow", ""),
            CrosshairColor::Blue => ("blue", "Blue", ""),
            CrosshairColor::Magenta => ("magenta", "Magenta", ""),
        ]),
    setting!(Hud, "crosshair", "outline", "Crosshair outline", "A dark edge, so that it shows against a bright floor.",
        crosshair.outline: bool OFF_ON),
    setting!(Hud, "hud", "damage_numbers", "Damage numbers",
        "Each hit of yours shows its damage, and the health that they have left.",
        comfort.damage_numbers: bool OFF_ON),
    setting!(Hud, "hud", "name_plates", "Name plates", "The name over each player who is in sight.",
        comfort.name_plates: bool OFF_ON),
    setting!(Hud, "hud", "radar", "Radar", "A map of the players nearby. The nearest enemy is always on it.",
        comfort.radar: bool OFF_ON),
    setting!(Hud, "hud", "killcam", "Killcam", "While you wait to respawn, you see your death as your killer did.",
        comfort.killcam: bool OFF_ON),
    setting!(Hud, "hud", "slow_motion", "Slow-motion last kill", "A match ends with its last kill, played again slowly.",
        comfort.slow_motion: bool OFF_ON),

    setting!(Sound, "sound", "master", "Master", "Everything.",
        sound.master: number FRACTION, percent),
    setting!(Sound, "sound", "effects", "Effects", "Moves, hits, wind and the menus.",
        sound.effects: number FRACTION, percent),
    setting!(Sound, "sound", "music", "Music", "It builds as you gain speed.",
        sound.music: number FRACTION, percent),

    setting!(Comfort, "comfort", "fov_gain", "Widening with speed", "The view opens by up to 15° at top speed.",
        comfort.fov_gain: number FRACTION, percent),
    setting!(Comfort, "comfort", "streaks", "Wind streaks",
        "Lines that stream past the edge of the view at high speed.",
        comfort.streaks: number FRACTION, percent),
    setting!(Comfort, "comfort", "near_misses", "Near misses", "Trails from walls, debris and players that pass close by.",
        comfort.near_misses: number FRACTION, percent),
    setting!(Comfort, "comfort", "speed_edges", "Lethal speed glow",
        "The screen's edges light up while you are lethal. The HUD says so too.",
        comfort.speed_edges: number FRACTION, percent),
    setting!(Comfort, "comfort", "damage_edges", "Low health edges",
        "The screen's edges close in while you are nearly dead. The HUD says so too.",
        comfort.damage_edges: number FRACTION, percent),
    setting!(Comfort, "comfort", "hand_motion", "Hand motion", "Your hands brace and tremble as you gain speed.",
        comfort.hand_motion: number FRACTION, percent),
    setting!(Comfort, "comfort", "shake", "Camera shake",
        "Jolts from hits, throws and landings. The camera never rolls or bobs.",
        comfort.shake: number FRACTION, percent),
    setting!(Comfort, "comfort", "flashes", "Flashes",
        "Bursts of light from kills and recoveries: never more than three a second.",
        comfort.flashes: number FRACTION, percent),
    setting!(Comfort, "comfort", "steady_stun", "Steady camera when stunned",
        "The view keeps its height while you are knocked down.",
        comfort.steady_stun: bool OFF_ON),
    setting!(Comfort, "comfort", "colors", "Colours", "Routes, debris and enemies, in colours that you can tell apart.",
        comfort.colors: enum [
            ColorVision::Standard => ("standard", "Standard", ""),
            ColorVision::RedGreen => ("red_green", "Red-green safe", ""),
            ColorVision::BlueYellow => ("blue_yellow", "Blue-yellow safe", ""),
        ]),
    setting!(Comfort, "comfort", "sound_cues", "Show sounds",
        "Marks round the crosshair point to each threat that can be heard.",
        comfort.sound_cues: bool OFF_ON),

    setting!(Match, "setup", "mode", "Mode", "The kind of match.",
        setup.mode: enum Mode::PLAYABLE, MODES),
    setting!(Match, "setup", "frame", "Your frame", "Your mass and thrust.",
        setup.body_class: enum [
            BodyClass::Light => (BodyClass::Light.name(), "Light",
                "The quickest to start, turn and dash again, and the easiest to knock about."),
            BodyClass::Standard => (BodyClass::Standard.name(), "Standard",
                "The strongest reel, and a balance of thrust and mass."),
            BodyClass::Heavy => (BodyClass::Heavy.name(), "Heavy",
                "Slow to start and hard to move. It wins a tug of war."),
        ]),
    setting!(Match, "setup", "bots", "Bots", "How many play besides you. With none, the arena is yours to practise in.",
        setup.bots: count slider(0.0, 15.0, 1.0), integer),
    setting!(Match, "setup", "team_mates", "Bot team-mates", "How many fight beside you. Each makes the waves larger.",
        setup.team_mates: count slider(0.0, 3.0, 1.0), integer),
    setting!(Match, "setup", "team_size", "Sides",
        "Bots take any empty places. Anybody else queues, and the winner stays on.",
        setup.team_size: count SettingKind::Presets(&[1.0, 2.0]), |size, _| format!("{size:.0} against {size:.0}")),
    setting!(Match, "setup", "rotate_arenas", "Change arena", "Go through the small arenas, or stay in the one chosen.",
        setup.rotates_arenas: bool ["Never", "Every round"]),
    setting!(Match, "setup", "difficulty", "Bot skill", "How well the bots play.",
        setup.difficulty: enum [
            Difficulty::Easy => ("easy", "Easy", "They react slowly, aim loosely and rest between attacks."),
            Difficulty::Mixed => ("mixed", "Mixed", "Two easy bots to each normal one."),
            Difficulty::Normal => ("normal", "Normal", "They work for speed, and answer about half of your attacks."),
            Difficulty::Hard => ("hard", "Hard", "They react fast, rarely miss, and answer most of your attacks."),
        ]),
    setting!(Match, "setup", "score_limit", "Score to win", "The first player or team to reach it wins at once.",
        setup.score_limit: count SettingKind::Presets(&[1.0, 5.0, 10.0, 15.0, 20.0, 30.0, 50.0, 100.0]), score_target),
    setting!(Match, "setup", "rounds", "Rounds to win", "Each player has one life in a round.",
        setup.rounds: count slider(1.0, 10.0, 1.0), integer),
    setting!(Match, "setup", "minutes", "Time limit", "When it runs out, the leader wins.",
        setup.minutes: count SettingKind::Presets(&[1.0, 2.0, 3.0, 5.0, 10.0, 15.0, 20.0, 30.0]),
            |minutes, _| format!("{minutes:.0} min")),

    setting!(Joining, "online", "spectate", "Join to", "You can change your mind in the match.",
        online.spectate: bool ["Play", "Watch"]),
    setting!(Hosting, "online", "limit", "Player limit", "Up to eight more may watch.",
        online.max_players: count slider(2.0, 16.0, 1.0), integer),

    setting!(Tuning, "video", "speed_graph", "Graph in play",
        "Keeps the graph of your speed on the screen while you play.",
        speed_graph: bool OFF_ON),

    setting!(Replays, "replays", "kept", "Record matches", "A new one pushes out the oldest, unless you have kept it.",
        replays.max_kept: count SettingKind::Presets(&[0.0, 5.0, 10.0, 20.0, 50.0, 100.0]),
            |kept, _| if kept == 0.0 { "Off".to_owned() } else { format!("The last {kept:.0}") }),
];
