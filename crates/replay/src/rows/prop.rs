//! The row for one prop.

use systemflare_core::math::Rotation;
use systemflare_core::{BarrierId, PropId, PropKind, Ticks, Vec3};
use systemflare_physics::PropMotion;
use systemflare_sim::{Attack, Level, PatternId, PieceId, PropState, VisibleProp};

use super::codes::StoredCode;
use super::layout::row;
use super::quantize::{PROP_POSITION, PROP_VELOCITY, UNIT, decode_option, decode_player_id, encode_option};

// `lag` is a held prop's offset from the hand, and `by` is its holder or thrower.
row!(PropRow {
    x,
    y,
    z,
    rotation_x,
    rotation_y,
    rotation_z,
    rotation_w,
    velocity_x,
    velocity_y,
    velocity_z,
    lag_x,
    lag_y,
    lag_z,
    state,
    by,
    kind,
    barrier,
    piece,
    pattern,
    attack,
    spent,
    teleports,
});

impl PropRow {
    /// Returns the prop's id too, which is its row's key.
    pub(super) fn encode(prop: &VisibleProp) -> (PropId, Self) {
        // This pattern names every field, so that a new one fails to compile until it is stored.
        let &VisibleProp {
            id,
            kind,
            piece,
            motion: PropMotion { position, rotation, velocity },
            state,
            attack,
            is_spent,
            teleports,
        } = prop;
        let (state, by, lag) = match state {
            PropState::Loose { idle: _ } => (0, None, Vec3::zeros()),
            PropState::Held { by, lag } => (1, Some(by), lag),
            PropState::Flail { by } => (2, Some(by), Vec3::zeros()),
            PropState::Flying { by, falling: false } => (3, by, Vec3::zeros()),
            PropState::Flying { by, falling: true } => (4, by, Vec3::zeros()),
        };
        let [x, y, z] = PROP_POSITION.encode_vector(position);
        let [rotation_x, rotation_y, rotation_z, rotation_w] =
            <[f64; 4]>::from(rotation.coords).map(|component| UNIT.encode(component));
        let [velocity_x, velocity_y, velocity_z] = PROP_VELOCITY.encode_vector(velocity);
        let [lag_x, lag_y, lag_z] = PROP_POSITION.encode_vector(lag);
        let row = Self {
            x,
            y,
            z,
            rotation_x,
            rotation_y,
            rotation_z,
            rotation_w,
            velocity_x,
            velocity_y,
            velocity_z,
            lag_x,
            lag_y,
            lag_z,
            state,
            by: encode_option(by.map(|id| id.0)),
            kind: kind.code(),
            barrier: encode_option(piece.map(|piece| piece.barrier.0)),
            piece: piece.map_or(0, |piece| piece.index as i64),
            pattern: piece.map_or(0, |piece| piece.pattern.0.into()),
            attack: attack.code(),
            spent: is_spent.into(),
            teleports: teleports.into(),
        };
        (id, row)
    }

    /// `None` if a code or an id is invalid.
    pub(super) fn decode(self, id: PropId, level: &Level) -> Option<VisibleProp> {
        let by = decode_option(self.by, decode_player_id)?;
        let rotation = [self.rotation_x, self.rotation_y, self.rotation_z, self.rotation_w];
        Some(VisibleProp {
            id,
            kind: PropKind::from_code(self.kind)?,
            piece: self.decode_piece(level)?,
            motion: PropMotion {
                position: PROP_POSITION.decode_vector([self.x, self.y, self.z]),
                // Loading the state normalises it.
                rotation: Rotation::new_unchecked(rotation.map(|component| UNIT.decode(component)).into()),
                velocity: PROP_VELOCITY.decode_vector([self.velocity_x, self.velocity_y, self.velocity_z]),
            },
            state: match self.state {
                0 => PropState::Loose { idle: Ticks::ZERO },
                1 => {
                    PropState::Held { by: by?, lag: PROP_POSITION.decode_vector([self.lag_x, self.lag_y, self.lag_z]) }
                }
                2 => PropState::Flail { by: by? },
                3 => PropState::Flying { by, falling: false },
                4 => PropState::Flying { by, falling: true },
                _ => return None,
            },
            attack: Attack::from_code(self.attack)?,
            is_spent: self.spent != 0,
            teleports: self.teleports as u8,
        })
    }

    fn decode_piece(self, level: &Level) -> Option<Option<PieceId>> {
        let Some(barrier) = decode_option(self.barrier, |id| id.try_into().ok().map(BarrierId))? else {
            return Some(None);
        };
        level.barriers().get(barrier.index())?;
        let (pattern, index) = (PatternId(self.pattern.try_into().ok()?), self.piece.try_into().ok()?);
        // A later version may break the barrier into fewer pieces. One that it lacks is shown as a plain prop.
        Some(Some(PieceId { barrier, pattern, index }).filter(|piece| level.piece(*piece).is_some()))
    }
}
