//! The headless commands of SystemFlare: scenarios, their trace, and file checks. `docs/scenarios.md` describes them.

mod check;
mod scenario;
mod script;
mod trace;

pub use check::check;
pub use scenario::Scenario;
pub use trace::write_trace_line;
