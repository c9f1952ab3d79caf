//! Every setting: where it is kept, what it is called, and what it may be.

use std::sync::LazyLock;

use systemflare_core::{BodyClass, Tuning};
use systemflare_scene::Quality;
use systemflare_sim::Mode;

use crate::{ColorVision, Difficulty, Setting, SettingGroup, SettingKind, Settings};

/// One entry of the table. The last line is the field that it sets, and the values that it may have.
macro_rules! setting {
    ($group:ident, $section:literal, $key:literal, $label:literal, $help:literal, $($field:ident).+ : $($rest:tt)+) => {{
        let (kind, format, get, set) = values!($($field).+ : $($rest)+);
        Setting { group: SettingGroup::$group, path: [$section, $key], label: $label, help: $help, value_help: &[], kind, format, get, set }
    }};
}

macro_rules! values {
    ($($field:ident).+ : names [$($value:path => $name:literal $label:literal),+]) => {
        access(
            SettingKind::Enum(&[$(($name, $label)),+]),
            whole,
            |all| [$($value),+].iter().position(|value| *value == all.$($field).+).unwrap_or(0) as f64,
            |all, place| all.$($field).+ = [$($value),+][place as usize],
        )
    };
    ($($field:ident).+ : switch $words:expr) => {
        access(SettingKind::Bool($words), whole, |all| all.$($field).+.into(), |all, on| all.$($field).+ = on == 1.0)
    };
    ($($field:ident).+ : count $kind:expr, $format:expr) => {
        access($kind, $format, |all| all.$($field).+.into(), |all, count| all.$($field).+ = count.round() as u32)
    };
    ($($field:ident).+ : number $kind:expr, $format:expr) => {
        access($kind, $format, |all| all.$($field).+, |all, value| all.$($field).+ = value)
    };
}

type Access = (SettingKind, fn(f64, &Settings) -> String, fn(&Settings) -> f64, fn(&mut Settings, f64));

/// Gives the closures their types.
const fn access(
    domain: SettingKind,
    wording: fn(f64, &Settings) -> String,
    get: fn(&Settings) -> f64,
    set: fn(&mut Settings, f64),
) -> Access {
    (domain, wording, get, set)
}

const fn slider(least: f64, most: f64, step: f64) -> SettingKind {
    SettingKind::Slider { min: least, max: most, step }
}

static DEFAULTS: LazyLock<Tuning> = LazyLock::new(Tuning::default);

const SHARE: SettingKind = slider(0.0, 1.0, 0.05);
const ON: [&str; 2] = ["Off", "On"];
const TOGGLE: [&str; 2] = ["Hold", "Toggle"];

fn whole(value: f64, _: &Settings) -> String {
    format!("{value:.0}")
}

fn percent(share: f64, _: &Settings) -> String {
    if share == 0.0 { "Off".to_owned() } else { format!("{:.0}%", share * 100.0) }
}

fn turning(rate: f64, _: &Settings) -> String {
    format!("{rate:.0}°/s")
}

/// Every setting but the bindings, in the order of the menus.
#[rustfmt::skip]
pub static SETTINGS: &[Setting] = &[
    setting!(Controls, "mouse", "sensitivity", "Sensitivity", "Degrees of turn for each count of the mouse.",
        input.mouse.sensitivity: number slider(0.001, 1.0, 0.001),
        |degrees, all| match all.input.mouse.centimetres_per_turn() {
            Some(centimetres) => format!("{degrees:.3} · {centimetres:.1} cm/360°"),
            None => format!("{degrees:.3}"),
        }),
    setting!(Controls, "mouse", "dpi", "Mouse DPI", "Only for showing the centimetres of a full turn, which macOS cannot measure.",
        input.mouse.dpi: number SettingKind::Presets(&[100.0, 400.0, 600.0, 800.0, 1000.0, 1200.0, 1600.0, 1800.0, 2000.0,
            2400.0, 3200.0, 4000.0, 6400.0, 8000.0, 12000.0, 16000.0, 32000.0]), whole),
    setting!(Controls, "mouse", "invert", "Invert mouse", "Push forward to look down.",
        input.mouse.invert: switch ON),
    setting!(Controls, "toggle", "slide", "Slide mode", "As a toggle, a slide lasts until you press again or slow down.",
        input.toggles.slide: switch TOGGLE),
    setting!(Controls, "toggle", "hook", "Hook mode", "As a toggle, one press fires the hook and the next lets go.",
        input.toggles.hook: switch TOGGLE),
    setting!(Controls, "toggle", "throw", "Throw mode", "As a toggle, one press starts the wind-up and the next throws.",
        input.toggles.throw: switch TOGGLE),
    setting!(Controls, "toggle", "rail", "Rail mode", "As a toggle, one press starts the charge and the next fires.",
        input.toggles.rail: switch TOGGLE),
    setting!(Controls, "toggle", "scores", "Scores mode", "As a toggle, the scores stay up until you press again.",
        input.toggles.scores: switch TOGGLE),

    setting!(Pad, "pad", "turn_speed", "Turn speed", "Left and right, at full tilt. A full-power throw takes a third of a turn.",
        input.pad.turn_speed: number slider(100.0, 900.0, 20.0), turning),
    setting!(Pad, "pad", "pitch_speed", "Vertical speed", "Up and down, at full tilt.",
        input.pad.pitch_speed: number slider(60.0, 600.0, 20.0), turning),
    setting!(Pad, "pad", "invert", "Invert stick", "Push forward to look down.",
        input.pad.invert: switch ON),
    setting!(Pad, "pad", "swap_sticks", "Swap sticks", "Look with the left stick, and move with the right.",
        input.pad.swap_sticks: switch ON),
    setting!(Pad, "pad", "curve", "Response curve", "1 is linear. Higher gives finer aim near the middle of the stick.",
        input.pad.curve: number slider(1.0, 4.0, 0.1), |power, _| format!("{power:.1}")),
    setting!(Pad, "pad", "acceleration", "Turn acceleration", "Extra speed that builds while the stick is held at its edge.",
        input.pad.acceleration: number SHARE, percent),
    setting!(Pad, "pad", "slowdown", "Slowdown near targets", "The view turns more slowly across an enemy, except at full tilt.",
        input.pad.slowdown: number slider(0.0, 0.8, 0.05), percent),
    setting!(Pad, "pad", "move_dead_zone", "Move dead zone", "Raise it if you creep with the stick let go.",
        input.pad.move_dead_zone: number slider(0.0, 0.5, 0.01), percent),
    setting!(Pad, "pad", "look_dead_zone", "Look dead zone", "Raise it if the view drifts with the stick let go.",
        input.pad.look_dead_zone: number slider(0.0, 0.5, 0.01), percent),
    setting!(Pad, "pad", "rumble", "Rumble", "Hits, landings, throws and slides, felt through the pad. Not on macOS.",
        input.pad.rumble: number SHARE, percent),

    setting!(Video, "video", "fullscreen", "Window mode", "Fullscreen is a borderless window. F11 switches too, or Ctrl+Cmd+F on macOS.",
        video.fullscreen: switch ["Window", "Fullscreen"]),
    setting!(Video, "video", "quality", "Quality", "How much detail the picture has.",
        video.graphics.quality: names [Quality::Auto => "auto" "Auto", Quality::Low => "low" "Low",
            Quality::Medium => "medium" "Medium", Quality::High => "high" "High"]).with_value_help(&[
        "High, or Low where there is no graphics card to draw with.",
        "The plainest picture, and the fastest.",
        "Soft shadows and glow, for most laptops.",
        "The finest shadows, shading and edges.",
    ]),
    setting!(Video, "video", "render_scale", "Render scale", "Draws the world with fewer or more pixels. The HUD stays sharp.",
        video.graphics.render_scale: number SettingKind::Presets(&[0.25, 0.33, 0.5, 0.67, 0.75, 0.85, 1.0, 1.25, 1.5, 2.0]), percent),
    setting!(Video, "video", "vsync", "Vertical sync", "On, the picture never tears. Off, it follows your hand a little sooner.",
        video.graphics.vsync: switch ON),
    setting!(Video, "video", "frame_cap", "Frame cap", "The most frames a second. The game plays the same at any rate.",
        video.frame_cap: number SettingKind::Presets(&[0.0, 30.0, 60.0, 75.0, 90.0, 120.0, 144.0, 165.0, 240.0, 360.0, 500.0]),
        |cap, _| if cap == 0.0 { "None".to_owned() } else { format!("{cap:.0} fps") }),
    setting!(Video, "video", "fov", "Field of view", "Top to bottom, so that a wider screen always sees more.",
        comfort.fov: number slider(50.0, 100.0, 1.0), |fov, _| {
            let across = 2.0 * ((fov / 2.0).to_radians().tan() * 16.0 / 9.0).atan().to_degrees();
            format!("{fov:.0}° · {across:.0}° at 16:9")
        }),
    setting!(Video, "video", "interface_scale", "Interface scale", "The size of the HUD and the menus, as far as the window has room.",
        video.interface_scale: number SettingKind::Presets(&[0.6, 0.7, 0.8, 0.9, 1.0, 1.1, 1.2, 1.3]), percent),
    setting!(Video, "video", "frame_times", "Frame times", "Shows the frame rate, and a graph of how long each frame took.",
        video.frame_times: switch ON),
    setting!(Video, "video", "network_graph", "Network graph", "Online, shows your ping, lost snapshots in red, and corrections in amber.",
        video.network_graph: switch ON),

    setting!(Sound, "sound", "master", "Master", "Everything.", sound.master: number SHARE, percent),
    setting!(Sound, "sound", "effects", "Effects", "Moves, hits, wind and the menus.", sound.effects: number SHARE, percent),
    setting!(Sound, "sound", "music", "Music", "It builds as you gain speed.", sound.music: number SHARE, percent),

    setting!(Comfort, "comfort", "fov_gain", "Widening with speed", "The view opens by up to 15° as you near Terminal.",
        comfort.fov_gain: number SHARE, percent),
    setting!(Comfort, "comfort", "streaks", "Wind streaks", "Lines that stream past the edge of the view at high speed.",
        comfort.streaks: number SHARE, percent),
    setting!(Comfort, "comfort", "shake", "Camera shake", "Jolts from hits, throws and landings. The camera never rolls or bobs.",
        comfort.shake: number SHARE, percent),
    setting!(Comfort, "comfort", "flashes", "Flashes", "Bursts of light from kills and recoveries: never more than three a second.",
        comfort.flashes: number SHARE, percent),
    setting!(Comfort, "comfort", "steady_stun", "Steady camera when stunned", "The view keeps its height while you are knocked down.",
        comfort.steady_stun: switch ON),
    setting!(Comfort, "comfort", "colors", "Colours", "Routes, debris and enemies, in colours that you can tell apart.",
        comfort.colors: names [ColorVision::Standard => "standard" "Standard",
            ColorVision::RedGreen => "red_green" "Red-green safe", ColorVision::BlueYellow => "blue_yellow" "Blue-yellow safe"]),
    setting!(Comfort, "comfort", "sound_cues", "Show sounds", "Marks round the crosshair point to each threat that can be heard.",
        comfort.sound_cues: switch ON),

    setting!(Match, "setup", "mode", "Mode", "The kind of match.",
        setup.mode: names [Mode::Deathmatch => "deathmatch" "Deathmatch", Mode::Teams => "teams" "Team deathmatch",
            Mode::Core => "core" "Core run", Mode::Roam => "roam" "Free roam"]).with_value_help(&[
        "Everybody against everybody. The most kills win.",
        "Two teams, whose kills add up. Team-mates cannot hurt each other.",
        "Two teams and one core, which scores while its carrier is at Chained or faster.",
        "No countdown, no limit and no end.",
    ]),
    setting!(Match, "setup", "frame", "Your frame", "Your mass and thrust.",
        setup.body_class: names [BodyClass::Light => "light" "Light", BodyClass::Standard => "standard" "Standard", BodyClass::Heavy => "heavy" "Heavy"]).with_value_help(&[
        "The quickest to start, turn and dash again, and the easiest to knock about.",
        "The strongest reel, and a balance of thrust and mass.",
        "Slow to start and hard to move. It wins a tug of war.",
    ]),
    setting!(Match, "setup", "bots", "Bots", "How many play besides you. With none, the arena is yours to practise in.",
        setup.bots: count slider(0.0, 15.0, 1.0), whole),
    setting!(Match, "setup", "difficulty", "Bot skill", "How well the bots play.",
        setup.difficulty: names [Difficulty::Easy => "easy" "Easy", Difficulty::Mixed => "mixed" "Mixed",
            Difficulty::Normal => "normal" "Normal", Difficulty::Hard => "hard" "Hard"]).with_value_help(&[
        "They react slowly, aim loosely and rest between attacks.",
        "Two easy bots to each normal one.",
        "They work for speed, and answer about half of your attacks.",
        "They react fast, rarely miss, and answer most of your attacks.",
    ]),
    setting!(Match, "setup", "score_limit", "Score to win", "The first player or team to reach it wins at once.",
        setup.score_limit: count SettingKind::Presets(&[1.0, 5.0, 10.0, 15.0, 20.0, 30.0, 50.0, 100.0]), |limit, all| {
            let target = limit as u32 * all.setup.mode.score_target(&DEFAULTS) / DEFAULTS.match_.score_limit;
            format!("{target} {}", if all.setup.mode == Mode::Core { "s" } else if target == 1 { "kill" } else { "kills" })
        }),
    setting!(Match, "setup", "minutes", "Time limit", "When it runs out, the leader wins.",
        setup.minutes: count SettingKind::Presets(&[1.0, 2.0, 3.0, 5.0, 10.0, 15.0, 20.0, 30.0]), |minutes, _| format!("{minutes:.0} min")),

    setting!(Joining, "online", "spectate", "Join to", "You can change your mind in the match.",
        online.spectate: switch ["Play", "Watch"]),
    setting!(Hosting, "online", "limit", "Player limit", "Up to eight more may watch.",
        online.max_players: count slider(2.0, 16.0, 1.0), whole),

    setting!(Tuning, "video", "speed_graph", "Graph in play", "Keeps the graph of your speed on the screen while you play.",
        speed_graph: switch ON),

    setting!(Replays, "replays", "kept", "Record matches", "A new one pushes out the oldest, unless you have kept it.",
        replays.max_kept: count SettingKind::Presets(&[0.0, 5.0, 10.0, 20.0, 50.0, 100.0]),
        |kept, _| if kept == 0.0 { "Off".to_owned() } else { format!("The last {kept:.0}") }),
];
