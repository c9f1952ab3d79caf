//! The row for one event. Every type of event shares its fields, and leaves those that it does not need at zero.

mod survival;

use strum::FromRepr;
use systemflare_core::{PlayerId, PropId};
use systemflare_sim::{Attack, DeathCause, Event};

use super::codes::StoredCode;
use super::layout::row;
use super::quantize::{AMOUNT, POSITION, decode_count, decode_option, decode_player_id, decode_prop_id, encode_option};

/// A file must not decide how many particles a shatter makes.
const MAX_SHATTER_PIECES: u32 = 1000;

// `amount` is the event's one scalar, such as a speed, and `x, y, z` its one vector. `kind` is the code of its own
// enum or the index of a pad or a portal, and `other` a second player. The fields from `subtype` on are survival's,
// and `count` is its points or its wave.
row!(EventRow {
    event_type,
    player,
    amount,
    x,
    y,
    z,
    prop,
    kind,
    other,
    damage,
    reaction,
    attack,
    subtype,
    enemy,
    count,
    multiplier,
    velocity_x,
    velocity_y,
    velocity_z,
});

/// The stored code of each type of event. Add a new one at the end.
#[derive(Clone, Copy, FromRepr)]
#[repr(u8)]
enum EventCode {
    Jump = 0,
    Land = 1,
    Bump = 2,
    Step = 3,
    Dash = 4,
    DashRefused = 5,
    Slide = 6,
    Brake = 7,
    Turbo = 8,
    TurboCancel = 9,
    Trick = 10,
    Trip = 11,
    Hook = 12,
    HookMiss = 13,
    Unhook = 14,
    TetherBreak = 15,
    Kick = 16,
    Pickup = 17,
    Throw = 18,
    Hurl = 19,
    Charge = 20,
    Reach = 21,
    Refused = 22,
    Catch = 23,
    Hit = 24,
    Knockdown = 25,
    Recover = 26,
    DeathByHit = 27,
    DeathOutOfBounds = 28,
    Respawn = 29,
    CoreTake = 30,
    CoreReturn = 31,
    Clatter = 32,
    Shockwave = 33,
    Shatter = 34,
    Scuff = 35,
    RopeSpent = 36,
    Launch = 37,
    Teleport = 38,
    PropTeleport = 39,
    DeathByFlare = 40,
    Survival = 41,
}

impl EventRow {
    pub(super) fn encode(event: &Event) -> Self {
        use EventCode as Code;
        let global = |code: Code| Self { event_type: code as i64, ..Self::default() };
        let row = |code: Code, player: PlayerId| Self { player: player.0.into(), ..global(code) };
        match *event {
            Event::Jump { player } => row(Code::Jump, player),
            Event::Land { player, speed } => row(Code::Land, player).amount(speed),
            Event::Bump { player, speed } => row(Code::Bump, player).amount(speed),
            Event::Step { player, rise } => row(Code::Step, player).amount(rise),
            Event::Dash { player } => row(Code::Dash, player),
            Event::DashRefused { player } => row(Code::DashRefused, player),
            Event::Slide { player } => row(Code::Slide, player),
            Event::Brake { player } => row(Code::Brake, player),
            Event::Turbo { player, speed, instant } => {
                Self { kind: instant.into(), ..row(Code::Turbo, player).amount(speed) }
            }
            Event::TurboCancel { player } => row(Code::TurboCancel, player),
            Event::Trick { player, kind, points } => row(Code::Trick, player).kind(kind).amount(points),
            Event::Trip { player } => row(Code::Trip, player),
            Event::Hook { player, anchor } => row(Code::Hook, player).vector(anchor),
            Event::HookMiss { player } => row(Code::HookMiss, player),
            Event::Unhook { player } => row(Code::Unhook, player),
            Event::TetherBreak { player, kind } => row(Code::TetherBreak, player).kind(kind),
            Event::Kick { player, prop, speed } => row(Code::Kick, player).prop(prop).amount(speed),
            Event::Pickup { player, prop } => row(Code::Pickup, player).prop(prop),
            Event::Throw { player, prop, kind, velocity } => {
                row(Code::Throw, player).prop(prop).kind(kind).vector(velocity)
            }
            Event::Hurl { player, target, velocity } => row(Code::Hurl, player).other(Some(target)).vector(velocity),
            Event::Charge { player } => row(Code::Charge, player),
            Event::Reach { player } => row(Code::Reach, player),
            Event::Refused { player } => row(Code::Refused, player),
            Event::Catch { player, prop, kind } => row(Code::Catch, player).prop(prop).kind(kind),
            Event::Hit { victim, attacker, kind, speed, damage, reaction, direction } => Self {
                damage: AMOUNT.encode(damage),
                reaction: reaction.code(),
                ..row(Code::Hit, victim).other(attacker).kind(kind).amount(speed).vector(direction)
            },
            Event::Knockdown { player } => row(Code::Knockdown, player),
            Event::Recover { player } => row(Code::Recover, player),
            Event::Death { player, killer, cause: DeathCause::Hit(kind), attack } => {
                row(Code::DeathByHit, player).other(killer).kind(kind).attack(attack)
            }
            Event::Death { player, killer, cause: DeathCause::OutOfBounds, attack } => {
                row(Code::DeathOutOfBounds, player).other(killer).attack(attack)
            }
            Event::Death { player, killer, cause: DeathCause::Flare, attack } => {
                row(Code::DeathByFlare, player).other(killer).attack(attack)
            }
            Event::Respawn { player } => row(Code::Respawn, player),
            Event::CoreTake { player } => row(Code::CoreTake, player),
            Event::CoreReturn { prop, position } => global(Code::CoreReturn).prop(prop).vector(position),
            Event::Clatter { prop, speed, position } => global(Code::Clatter).prop(prop).amount(speed).vector(position),
            Event::Shockwave { position } => global(Code::Shockwave).vector(position),
            Event::Shatter { pieces, position } => global(Code::Shatter).amount(pieces as f64).vector(position),
            Event::Scuff { player } => row(Code::Scuff, player),
            Event::RopeSpent { player } => row(Code::RopeSpent, player),
            Event::Launch { player, pad, speed } => row(Code::Launch, player).index(pad).amount(speed),
            Event::Teleport { player, portal } => row(Code::Teleport, player).index(portal),
            Event::PropTeleport { prop, portal, position } => {
                global(Code::PropTeleport).prop(prop).index(portal).vector(position)
            }
            Event::Survival(event) => Self::encode_survival(event),
        }
    }

    /// `None` if a code or an id is invalid.
    pub(super) fn decode(self) -> Option<Event> {
        use EventCode as Code;
        let (player, prop) = (decode_player_id(self.player)?, decode_prop_id(self.prop)?);
        let other = decode_option(self.other, decode_player_id)?;
        let attack = decode_option(self.attack, Attack::from_code)?;
        let amount = AMOUNT.decode(self.amount);
        let speed = amount.max(0.0);
        let vector: [f64; 3] = POSITION.decode_vector([self.x, self.y, self.z]).into();
        Some(match Code::from_repr(self.event_type.try_into().ok()?)? {
            Code::Jump => Event::Jump { player },
            Code::Land => Event::Land { player, speed },
            Code::Bump => Event::Bump { player, speed },
            Code::Step => Event::Step { player, rise: amount },
            Code::Dash => Event::Dash { player },
            Code::DashRefused => Event::DashRefused { player },
            Code::Slide => Event::Slide { player },
            Code::Brake => Event::Brake { player },
            Code::Turbo => Event::Turbo { player, speed, instant: self.kind != 0 },
            Code::TurboCancel => Event::TurboCancel { player },
            Code::Trick => Event::Trick { player, kind: self.decode_kind()?, points: amount },
            Code::Trip => Event::Trip { player },
            Code::Hook => Event::Hook { player, anchor: vector },
            Code::HookMiss => Event::HookMiss { player },
            Code::Unhook => Event::Unhook { player },
            Code::TetherBreak => Event::TetherBreak { player, kind: self.decode_kind()? },
            Code::Kick => Event::Kick { player, prop, speed },
            Code::Pickup => Event::Pickup { player, prop },
            Code::Throw => Event::Throw { player, prop, kind: self.decode_kind()?, velocity: vector },
            Code::Hurl => Event::Hurl { player, target: other?, velocity: vector },
            Code::Charge => Event::Charge { player },
            Code::Reach => Event::Reach { player },
            Code::Refused => Event::Refused { player },
            Code::Catch => Event::Catch { player, prop, kind: self.decode_kind()? },
            Code::Hit => Event::Hit {
                victim: player,
                attacker: other,
                kind: self.decode_kind()?,
                speed,
                damage: AMOUNT.decode(self.damage).max(0.0),
                reaction: StoredCode::from_code(self.reaction)?,
                direction: vector.map(|component| component.clamp(-1.0, 1.0)),
            },
            Code::Knockdown => Event::Knockdown { player },
            Code::Recover => Event::Recover { player },
            Code::DeathByHit => {
                Event::Death { player, killer: other, cause: DeathCause::Hit(self.decode_kind()?), attack }
            }
            Code::DeathOutOfBounds => Event::Death { player, killer: other, cause: DeathCause::OutOfBounds, attack },
            Code::DeathByFlare => Event::Death { player, killer: other, cause: DeathCause::Flare, attack },
            Code::Respawn => Event::Respawn { player },
            Code::CoreTake => Event::CoreTake { player },
            Code::CoreReturn => Event::CoreReturn { prop, position: vector },
            Code::Clatter => Event::Clatter { prop, speed, position: vector },
            Code::Shockwave => Event::Shockwave { position: vector },
            Code::Shatter => {
                let pieces = decode_count(amount as i64).min(MAX_SHATTER_PIECES) as usize;
                Event::Shatter { pieces, position: vector }
            }
            Code::Scuff => Event::Scuff { player },
            Code::RopeSpent => Event::RopeSpent { player },
            Code::Launch => Event::Launch { player, pad: self.kind.try_into().ok()?, speed },
            Code::Teleport => Event::Teleport { player, portal: self.kind.try_into().ok()? },
            Code::PropTeleport => Event::PropTeleport { prop, portal: self.kind.try_into().ok()?, position: vector },
            Code::Survival => Event::Survival(self.decode_survival()?),
        })
    }

    fn decode_kind<T: StoredCode>(self) -> Option<T> {
        T::from_code(self.kind)
    }

    fn amount(self, amount: f64) -> Self {
        Self { amount: AMOUNT.encode(amount), ..self }
    }

    fn vector(self, vector: [f64; 3]) -> Self {
        let [x, y, z] = POSITION.encode_vector(vector);
        Self { x, y, z, ..self }
    }

    fn prop(self, prop: PropId) -> Self {
        Self { prop: prop.0.into(), ..self }
    }

    fn kind(self, kind: impl StoredCode) -> Self {
        Self { kind: kind.code(), ..self }
    }

    fn index(self, index: usize) -> Self {
        Self { kind: index as i64, ..self }
    }

    fn other(self, other: Option<PlayerId>) -> Self {
        Self { other: encode_option(other.map(|id| id.0)), ..self }
    }

    fn attack(self, attack: Option<Attack>) -> Self {
        Self { attack: encode_option(attack.map(Attack::code)), ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_event_code_decodes_to_an_event_that_encodes_to_it() {
        for code in (0..=u8::MAX).filter_map(EventCode::from_repr) {
            let row = EventRow { event_type: code as i64, other: 1, ..EventRow::default() };
            assert_eq!(row.decode().map(|event| EventRow::encode(&event).event_type), Some(code as i64));
        }
    }

    #[test]
    fn an_unknown_code_or_kind_is_an_error() {
        for event_type in [-1, 255, 256] {
            assert_eq!(EventRow { event_type, ..EventRow::default() }.decode(), None);
        }
        assert_eq!(EventRow { event_type: EventCode::Hit as i64, kind: 99, ..EventRow::default() }.decode(), None);
    }
}
