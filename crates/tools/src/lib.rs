//! The headless commands: scenarios and their trace, bot matches and their summary, and file validation.
//! `docs/command-line.md` and `docs/scenarios.md` describe them.

mod bot_client;
mod bot_match;
mod check;
mod input_script;
mod round_log;
mod scenario;
mod summary;
mod tick_times;
mod trace;

pub use bot_client::BotClient;
pub use bot_match::BotMatch;
pub use check::check;
pub use round_log::{DuelSummary, FinishedRound, RoundLog};
pub use scenario::Scenario;
pub use summary::{MatchSummary, PlayerSummary, SurvivalSummary};
pub use tick_times::{TickMicros, TickTimes};
pub use trace::{write_json_line, write_trace_line};
