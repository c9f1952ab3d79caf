//! A checksum of the simulation's state, for determinism checks and desync detection.

use serde::Serialize;

use super::World;

impl World {
    /// Hashes the tick number, the match state, the barriers and traps, every player, prop and enemy, and the RNG. It
    /// is the same on every system, but not between versions of the game.
    ///
    /// It covers all that is serialised, so a new field is included without a change here. Rapier's internal state
    /// is left out: a difference there shows as soon as it moves a prop.
    pub fn state_hash(&self) -> u64 {
        let mut bytes = Vec::with_capacity(512 * self.players().len() + 128 * self.props().len());
        let next_random = self.referee.rng.clone().range(0.0, 1.0);
        append(&mut bytes, &(self.next_tick, self.global_state(), next_random));
        // After each player and prop come the fields that its serialised form skips.
        for player in self.players() {
            append(&mut bytes, &(player, player.commands[1], player.displacement));
        }
        for prop in self.props() {
            append(&mut bytes, &(prop, prop.idle_time(), prop.is_disturbed, prop.arena_index));
        }
        for enemy in self.enemies() {
            append(&mut bytes, &(enemy, enemy.lost, enemy.displacement));
        }
        append(&mut bytes, &(&self.referee.director, &self.actors.trails, self.actors.next_enemy));
        fx_hash(&bytes)
    }
}

fn append(bytes: &mut Vec<u8>, value: &impl Serialize) {
    postcard::to_io(value, bytes).expect("the state is plain data, and writing to a Vec cannot fail");
}

/// FxHash over little-endian words. `std`'s hashers may change between Rust versions.
fn fx_hash(bytes: &[u8]) -> u64 {
    const MULTIPLIER: u64 = 0x517C_C1B7_2722_0A95;
    let (words, tail) = bytes.as_chunks();
    let words = words.iter().map(|word| u64::from_le_bytes(*word)).chain(tail.iter().map(|byte| u64::from(*byte)));
    words.fold(bytes.len() as u64, |hash, word| (hash.rotate_left(5) ^ word).wrapping_mul(MULTIPLIER))
}
