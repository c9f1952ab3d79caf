//! One event.

use systemflare_core::{PlayerId, PropId};
use systemflare_sim::{Attack, BreakKind, CatchKind, DeathCause, Event, HitKind, Reaction, ThrowKind, Trick};

use super::quantize::{AMOUNT, POSITION, code, count, decode_option, encode_option, kind, player_id, prop_id};
use super::row;

const TRICKS: [Trick; 4] = [Trick::BoostJump, Trick::Line, Trick::Disarm, Trick::Catch];
const BREAKS: [BreakKind; 2] = [BreakKind::Sight, BreakKind::Dash];
const THROWS: [ThrowKind; 4] = [ThrowKind::Aimed, ThrowKind::Tangential, ThrowKind::Reroute, ThrowKind::Rail];
const CATCHES: [CatchKind; 3] = [CatchKind::Clean, CatchKind::Skid, CatchKind::Reroute];
const HITS: [HitKind; 6] =
    [HitKind::Blunt, HitKind::Flat, HitKind::Pierce, HitKind::Rail, HitKind::Stomp, HitKind::Crash];
const REACTIONS: [Reaction; 4] = [Reaction::MicroStagger, Reaction::Stagger, Reaction::Knockdown, Reaction::Kill];

row!(EventRow { what, player, amount, x, y, z, prop, kind, other, damage, reaction, attack });

impl EventRow {
    /// `None` for an event that this format has no number for.
    pub(super) fn encode(event: &Event) -> Option<Self> {
        let row = |what| Self { what, player: event.player().map_or(0, |id| id.0.into()), ..Self::default() };
        Some(match *event {
            Event::Jump { .. } => row(0),
            Event::Land { speed, .. } => row(1).amount(speed),
            Event::Bump { speed, .. } => row(2).amount(speed),
            Event::Step { rise, .. } => row(3).amount(rise),
            Event::Dash { .. } => row(4),
            Event::DashRefused { .. } => row(5),
            Event::Slide { .. } => row(6),
            Event::Brake { .. } => row(7),
            Event::Turbo { speed, instant, .. } => row(8).amount(speed).kind(&[false, true], instant),
            Event::TurboCancel { .. } => row(9),
            Event::Trick { kind, points, .. } => row(10).kind(&TRICKS, kind).amount(points),
            Event::Trip { .. } => row(11),
            Event::Hook { anchor, .. } => row(12).vector(anchor),
            Event::HookMiss { .. } => row(13),
            Event::Unhook { .. } => row(14),
            Event::TetherBreak { kind, .. } => row(15).kind(&BREAKS, kind),
            Event::Kick { prop, speed, .. } => row(16).prop(prop).amount(speed),
            Event::Pickup { prop, .. } => row(17).prop(prop),
            Event::Throw { prop, kind, velocity, .. } => row(18).prop(prop).kind(&THROWS, kind).vector(velocity),
            Event::Hurl { target, velocity, .. } => row(19).other(Some(target)).vector(velocity),
            Event::Charge { .. } => row(20),
            Event::Reach { .. } => row(21),
            Event::Refused { .. } => row(22),
            Event::Catch { prop, kind, .. } => row(23).prop(prop).kind(&CATCHES, kind),
            Event::Hit { attacker, kind, speed, damage, reaction, direction, .. } => Self {
                damage: AMOUNT.encode(damage),
                reaction: code(&REACTIONS, reaction),
                ..row(24).other(attacker).kind(&HITS, kind).amount(speed).vector(direction)
            },
            Event::Knockdown { .. } => row(25),
            Event::Recover { .. } => row(26),
            Event::Death { killer, cause: DeathCause::Hit(kind), attack, .. } => {
                row(27).other(killer).kind(&HITS, kind).attack(attack)
            }
            Event::Death { killer, attack, .. } => row(28).other(killer).attack(attack),
            Event::Respawn { .. } => row(29),
            Event::CoreTake { .. } => row(30),
            Event::CoreReturn { prop, position } => row(31).prop(prop).vector(position),
            Event::Clatter { prop, speed, position } => row(32).prop(prop).amount(speed).vector(position),
            Event::Shockwave { position } => row(33).vector(position),
            Event::Shatter { pieces, position } => row(34).amount(pieces as f64).vector(position),
            Event::Scuff { .. } => row(35),
            Event::RopeSpent { .. } => row(36),
            _ => return None,
        })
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

    fn kind<T: PartialEq>(self, kinds: &[T], kind: T) -> Self {
        Self { kind: code(kinds, kind), ..self }
    }

    fn other(self, other: Option<PlayerId>) -> Self {
        Self { other: encode_option(other.map(|id| id.0)), ..self }
    }

    fn attack(self, attack: Option<Attack>) -> Self {
        Self { attack: encode_option(attack.map(|attack| code(&Attack::ALL, attack))), ..self }
    }

    pub(super) fn decode(self) -> Option<Event> {
        let (player, prop, other) =
            (player_id(self.player)?, prop_id(self.prop)?, decode_option(self.other, player_id)?);
        let (amount, vector) = (AMOUNT.decode(self.amount), POSITION.decode_vector([self.x, self.y, self.z]).into());
        let (speed, attack) = (amount.max(0.0), decode_option(self.attack, |code| kind(&Attack::ALL, code))?);
        Some(match self.what {
            0 => Event::Jump { player },
            1 => Event::Land { player, speed },
            2 => Event::Bump { player, speed },
            3 => Event::Step { player, rise: amount },
            4 => Event::Dash { player },
            5 => Event::DashRefused { player },
            6 => Event::Slide { player },
            7 => Event::Brake { player },
            8 => Event::Turbo { player, speed, instant: self.kind != 0 },
            9 => Event::TurboCancel { player },
            10 => Event::Trick { player, kind: kind(&TRICKS, self.kind)?, points: amount },
            11 => Event::Trip { player },
            12 => Event::Hook { player, anchor: vector },
            13 => Event::HookMiss { player },
            14 => Event::Unhook { player },
            15 => Event::TetherBreak { player, kind: kind(&BREAKS, self.kind)? },
            16 => Event::Kick { player, prop, speed },
            17 => Event::Pickup { player, prop },
            18 => Event::Throw { player, prop, kind: kind(&THROWS, self.kind)?, velocity: vector },
            19 => Event::Hurl { player, target: other?, velocity: vector },
            20 => Event::Charge { player },
            21 => Event::Reach { player },
            22 => Event::Refused { player },
            23 => Event::Catch { player, prop, kind: kind(&CATCHES, self.kind)? },
            24 => Event::Hit {
                victim: player,
                attacker: other,
                kind: kind(&HITS, self.kind)?,
                speed,
                damage: AMOUNT.decode(self.damage).max(0.0),
                reaction: kind(&REACTIONS, self.reaction)?,
                direction: vector.map(|part: f64| part.clamp(-1.0, 1.0)),
            },
            25 => Event::Knockdown { player },
            26 => Event::Recover { player },
            27 => Event::Death { player, killer: other, cause: DeathCause::Hit(kind(&HITS, self.kind)?), attack },
            28 => Event::Death { player, killer: other, cause: DeathCause::OutOfBounds, attack },
            29 => Event::Respawn { player },
            30 => Event::CoreTake { player },
            31 => Event::CoreReturn { prop, position: vector },
            32 => Event::Clatter { prop, speed, position: vector },
            33 => Event::Shockwave { position: vector },
            34 => Event::Shatter { pieces: count(amount as i64).min(1000) as usize, position: vector },
            35 => Event::Scuff { player },
            36 => Event::RopeSpent { player },
            _ => return None,
        })
    }
}
