//! The game with no window: menus, screens and local players. It takes inputs and time, and returns scenes.

mod exhibition;
mod game;
mod library;
mod lineup;
mod online;
mod onlooker;
mod outing;
mod recording;
mod screening;
mod session;
mod stage;
mod vantage;
mod workshop;

pub use game::{Game, Launch};
pub use lineup::Lineup;
pub use online::Visit;
pub use onlooker::Onlooker;
pub use screening::Screening;
pub use session::Session;
pub use vantage::Vantage;
