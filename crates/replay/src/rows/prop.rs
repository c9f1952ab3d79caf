//! One prop.

use systemflare_core::math::Rotation;
use systemflare_core::{BarrierId, PropId, PropKind, Ticks, Vec3};
use systemflare_physics::PropMotion;
use systemflare_sim::{Attack, Level, PatternId, PieceId, Prop, PropState};

use super::quantize::{PROP_POSITION, PROP_VELOCITY, UNIT, code, decode_option, encode_option, kind, player_id};
use super::row;

const KINDS: [PropKind; 3] = [PropKind::Crate, PropKind::Shard, PropKind::Rail];

row!(PropRow {
    x,
    y,
    z,
    turn_x,
    turn_y,
    turn_z,
    turn_w,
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
});

impl PropRow {
    pub(super) fn encode(prop: &Prop) -> Self {
        let (state, by, lag) = match prop.state {
            PropState::Held { by, lag } => (1, Some(by), lag),
            PropState::Flail { by } => (2, Some(by), Vec3::zeros()),
            PropState::Flying { by, falling } => (3 + i64::from(falling), by, Vec3::zeros()),
            _ => (0, None, Vec3::zeros()),
        };
        let [x, y, z] = PROP_POSITION.encode_vector(prop.motion.position);
        let [turn_x, turn_y, turn_z, turn_w] = <[f64; 4]>::from(prop.motion.rotation.coords).map(|it| UNIT.encode(it));
        let [velocity_x, velocity_y, velocity_z] = PROP_VELOCITY.encode_vector(prop.motion.velocity);
        let [lag_x, lag_y, lag_z] = PROP_POSITION.encode_vector(lag);
        Self {
            x,
            y,
            z,
            turn_x,
            turn_y,
            turn_z,
            turn_w,
            velocity_x,
            velocity_y,
            velocity_z,
            lag_x,
            lag_y,
            lag_z,
            state,
            by: encode_option(by.map(|id| id.0)),
            kind: code(&KINDS, prop.kind),
            barrier: encode_option(prop.piece.map(|piece| piece.barrier.0)),
            piece: prop.piece.map_or(0, |piece| piece.index as i64),
            pattern: prop.piece.map_or(0, |piece| piece.pattern.0.into()),
            attack: code(&Attack::ALL, prop.attack),
            spent: prop.is_spent.into(),
        }
    }

    pub(super) fn decode(self, id: PropId, level: &Level) -> Option<Prop> {
        let by = decode_option(self.by, player_id)?;
        let state = match self.state {
            0 => PropState::Loose { idle: Ticks::ZERO },
            1 => PropState::Held { by: by?, lag: PROP_POSITION.decode_vector([self.lag_x, self.lag_y, self.lag_z]) },
            2 => PropState::Flail { by: by? },
            3 | 4 => PropState::Flying { by, falling: self.state == 4 },
            _ => return None,
        };
        let motion = PropMotion {
            position: PROP_POSITION.decode_vector([self.x, self.y, self.z]),
            // The world makes it a unit again.
            rotation: Rotation::new_unchecked(
                [self.turn_x, self.turn_y, self.turn_z, self.turn_w].map(|it| UNIT.decode(it)).into(),
            ),
            velocity: PROP_VELOCITY.decode_vector([self.velocity_x, self.velocity_y, self.velocity_z]),
        };
        let mut prop = Prop::new(id, kind(&KINDS, self.kind)?, motion, state);
        (prop.attack, prop.is_spent) = (kind(&Attack::ALL, self.attack)?, self.spent != 0);
        if let Some(barrier) = decode_option(self.barrier, |id| id.try_into().ok().map(BarrierId))? {
            // A later game may break the barrier into fewer pieces. One that it lacks is shown as a plain prop.
            let (pattern, index) = (PatternId(self.pattern.try_into().ok()?), self.piece.try_into().ok()?);
            level.barriers().get(barrier.index())?;
            prop.piece = Some(PieceId { barrier, pattern, index }).filter(|piece| level.piece(*piece).is_some());
        }
        Some(prop)
    }
}
