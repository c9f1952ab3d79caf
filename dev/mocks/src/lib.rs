//! Local stand-ins for the services that the game can contact.

pub mod agones;
pub mod dpmaster;
mod invite_services;
mod relay;
mod rendezvous;

pub use invite_services::InviteServices;
pub use relay::Relay;
pub use rendezvous::Rendezvous;
