//! SystemFlare replays: recording a match as states, and playing it back.
