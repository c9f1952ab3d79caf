//! The game with no window: menus, screens and local players. It takes inputs and time, and returns scenes.

mod attract;
mod catalog;
mod course_attempt;
mod game;
mod hot_reload;
mod match_config;
mod online;
mod recording;
mod replay_player;
mod session;
mod spectator;
mod stage;
mod viewport;

pub use game::{Game, Launch};
pub use match_config::MatchConfig;
pub use online::OnlineSession;
pub use replay_player::ReplayPlayer;
pub use session::LocalSession;
pub use spectator::Spectator;
pub use viewport::Viewport;
