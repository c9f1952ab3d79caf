//! Every sound but the music. An impact is a click, a body and a tail, and what has a note is in the music's A minor.

pub(crate) mod combat;
pub(crate) mod impacts;
pub(crate) mod movement;
pub(crate) mod signals;
pub(crate) mod textures;
pub(crate) mod tricks;
