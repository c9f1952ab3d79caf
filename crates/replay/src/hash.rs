//! The fingerprint of a state.

use systemflare_sim::VisibleState;

/// FNV-1a over the exact bits of every body, so that it is the same on every system and in every Rust.
pub fn state_hash(seen: &VisibleState) -> u64 {
    let players = (seen.players.iter())
        .flat_map(|player| [player.body.position, player.body.velocity, player.command.aim().look() * player.health]);
    let props = seen.props.iter().flat_map(|prop| [prop.motion.position, prop.motion.velocity, prop.tip()]);
    let bytes = players.chain(props).flat_map(<[f64; 3]>::from).flat_map(f64::to_le_bytes);
    bytes.fold(0xCBF2_9CE4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3))
}
