//! The patch of every sound effect. An impact is a click, a body and a tail. Pitched sounds are in the music's A minor.

pub(crate) mod combat;
pub(crate) mod impacts;
pub(crate) mod loops;
pub(crate) mod movement;
pub(crate) mod signals;
pub(crate) mod tricks;
