//! The headless commands of SystemFlare: scenarios, their trace, bot matches and file checks.
//! `docs/command-line.md` and `docs/scenarios.md` describe them.

mod bot_guest;
mod bot_match;
mod check;
mod scenario;
mod script;
mod summary;
mod tick_times;
mod trace;

pub use bot_guest::BotGuest;
pub use bot_match::BotMatch;
pub use check::check;
pub use scenario::Scenario;
pub use summary::{PlayerSummary, Summary, TickMicros};
pub use tick_times::TickTimes;
pub use trace::{write_json_line, write_trace_line};
