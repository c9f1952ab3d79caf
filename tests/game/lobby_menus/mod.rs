//! The pages for invites, the lobby and the vote.
