//! Local stand-ins for the services that the game can contact.
