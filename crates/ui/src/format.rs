//! Text formatting of times and titles, shared by the HUD and the menus.

use systemflare_core::{TICK_RATE, Ticks};
use systemflare_sim::Mode;

const MAX_LEVEL_TITLE_CHARS: usize = 20;

/// As in `2:05`.
pub(crate) fn minutes_seconds(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// As in `2:05.37`. Hundredths are rounded down.
pub(crate) fn stopwatch(Ticks(ticks): Ticks) -> String {
    let hundredths = u64::from(ticks) * 100 / u64::from(TICK_RATE);
    format!("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100)
}

/// As in `12,340`.
pub(crate) fn thousands(number: u32) -> String {
    match number / 1000 {
        0 => number.to_string(),
        rest => format!("{},{:03}", thousands(rest), number % 1000),
    }
}

/// As in `2ND`.
pub(crate) fn ordinal(rank: usize) -> String {
    let suffix = match (rank % 10, rank % 100) {
        (_, 11..=13) => "TH",
        (1, _) => "ST",
        (2, _) => "ND",
        (3, _) => "RD",
        _ => "TH",
    };
    format!("{rank}{suffix}")
}

/// The name of an arena or a course, in capitals and cut to fit a title.
pub(crate) fn level_title(name: &str) -> String {
    name.to_uppercase().chars().take(MAX_LEVEL_TITLE_CHARS).collect()
}

/// The mode, then the arena, as in `CORE RUN  ·  HALO`.
pub(crate) fn mode_and_arena(mode: Mode, arena: &str) -> String {
    format!("{}  ·  {}", mode.info().title.to_uppercase(), level_title(arena))
}
