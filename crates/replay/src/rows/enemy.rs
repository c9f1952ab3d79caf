//! The row for one enemy. Only a replay of survival has their table.

use systemflare_core::Tuning;
use systemflare_sim::{EnemyId, EnemyKind, EnemyState, VisibleEnemy};

use super::codes::StoredCode;
use super::layout::row;
use super::quantize::{
    AMOUNT, ENEMY_YAW, PROP_POSITION, PROP_VELOCITY, decode_option, decode_player_id, decode_ticks, encode_option,
};

// The first seven change on most ticks, and their part of the change mask is one byte.
row!(EnemyRow {
    x,
    y,
    z,
    velocity_x,
    velocity_y,
    velocity_z,
    yaw,
    state,
    since,
    flinch,
    health,
    target,
    mark_x,
    mark_y,
    mark_z,
    kind,
});

impl EnemyRow {
    /// Returns the enemy's id too, which is its row's key.
    pub(super) fn encode(enemy: &VisibleEnemy) -> (EnemyId, Self) {
        // This pattern names every field, so that a new one fails to compile until it is stored.
        let &VisibleEnemy { id, kind, position, velocity, yaw, health, state, since, flinch, target, mark } = enemy;
        let [x, y, z] = PROP_POSITION.encode_vector(position);
        let [velocity_x, velocity_y, velocity_z] = PROP_VELOCITY.encode_vector(velocity);
        let [mark_x, mark_y, mark_z] = PROP_POSITION.encode_vector(mark);
        let row = Self {
            x,
            y,
            z,
            velocity_x,
            velocity_y,
            velocity_z,
            yaw: ENEMY_YAW.encode(yaw),
            state: state.code(),
            since: since.0.into(),
            flinch: flinch.0.into(),
            health: AMOUNT.encode(health),
            target: encode_option(target.map(|id| id.0)),
            mark_x,
            mark_y,
            mark_z,
            kind: kind.code(),
        };
        (id, row)
    }

    /// `None` if a code or an id is invalid. Gauges are clamped to the tuning's range, since they are drawn to scale.
    pub(super) fn decode(self, id: EnemyId, tuning: &Tuning) -> Option<VisibleEnemy> {
        let kind = EnemyKind::from_code(self.kind)?;
        Some(VisibleEnemy {
            id,
            kind,
            position: PROP_POSITION.decode_vector([self.x, self.y, self.z]),
            velocity: PROP_VELOCITY.decode_vector([self.velocity_x, self.velocity_y, self.velocity_z]),
            yaw: ENEMY_YAW.decode(self.yaw),
            health: AMOUNT.decode(self.health).clamp(0.0, kind.tuning(tuning).health),
            state: EnemyState::from_code(self.state)?,
            since: decode_ticks(self.since),
            flinch: decode_ticks(self.flinch).min(tuning.survival.flinch),
            target: decode_option(self.target, decode_player_id)?,
            mark: PROP_POSITION.decode_vector([self.mark_x, self.mark_y, self.mark_z]),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A field that is decoded into the wrong place, or not at all, comes back changed.
    #[test]
    fn every_field_round_trips() {
        let row = EnemyRow { kind: 3, ..EnemyRow::from(std::array::from_fn(|field| field as i64 + 1)) };
        let (id, encoded) = EnemyRow::encode(&row.decode(EnemyId(9), &Tuning::default()).unwrap());
        assert_eq!((id, <[i64; EnemyRow::WIDTH]>::from(encoded)), (EnemyId(9), row.into()));
    }
}
