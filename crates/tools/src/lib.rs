//! The headless commands of SystemFlare: scenarios, their trace, bot matches and file checks. `docs/scenarios.md` describes them.

mod bot_match;
mod check;
mod scenario;
mod script;
mod trace;

pub use bot_match::{BotMatch, PlayerSummary, Summary, TickMicros};
pub use check::check;
pub use scenario::Scenario;
pub use trace::{write_json_line, write_trace_line};
