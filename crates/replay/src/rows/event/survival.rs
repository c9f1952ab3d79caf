//! Survival's events. They share one type of event, and the row's `subtype` tells them apart.

use strum::FromRepr;
use systemflare_core::PlayerId;
use systemflare_sim::{Attack, EnemyId, EnemyKind, SurvivalEvent};

use super::{EventCode, EventRow};
use crate::rows::codes::StoredCode;
use crate::rows::quantize::{AMOUNT, POSITION, VELOCITY, decode_count, decode_option, decode_player_id};

/// The stored code of each event. Add a new one at the end.
#[derive(Clone, Copy, FromRepr)]
#[repr(u8)]
enum Subtype {
    EnemyArrive = 0,
    EnemyWindUp = 1,
    EnemyAttack = 2,
    EnemyDodge = 3,
    EnemyStrike = 4,
    Deflect = 5,
    EnemyHurl = 6,
    EnemyHit = 7,
    EnemyDeath = 8,
    Points = 9,
    Revive = 10,
    Fall = 11,
    WaveStart = 12,
    WaveClear = 13,
}

impl EventRow {
    pub(super) fn encode_survival(event: SurvivalEvent) -> Self {
        use SurvivalEvent::*;
        let row =
            |code: Subtype| Self { event_type: EventCode::Survival as i64, subtype: code as i64, ..Self::default() };
        let about = |code: Subtype, enemy: EnemyId, kind: EnemyKind, position: [f64; 3]| Self {
            enemy: enemy.0.into(),
            ..row(code).kind(kind).vector(position)
        };
        match event {
            EnemyArrive { enemy, kind, position } => about(Subtype::EnemyArrive, enemy, kind, position),
            EnemyWindUp { enemy, kind, position } => about(Subtype::EnemyWindUp, enemy, kind, position),
            EnemyAttack { enemy, kind, position } => about(Subtype::EnemyAttack, enemy, kind, position),
            EnemyDodge { enemy, kind, position } => about(Subtype::EnemyDodge, enemy, kind, position),
            EnemyStrike { enemy, kind, player, position } => {
                about(Subtype::EnemyStrike, enemy, kind, position).player(player)
            }
            Deflect { enemy, kind, player, position } => about(Subtype::Deflect, enemy, kind, position).player(player),
            EnemyHurl { enemy, kind, player, position } => {
                about(Subtype::EnemyHurl, enemy, kind, position).player(player)
            }
            EnemyHit { enemy, kind, player, attack, damage, position } => Self {
                damage: AMOUNT.encode(damage),
                ..about(Subtype::EnemyHit, enemy, kind, position).player(player).attack(Some(attack))
            },
            EnemyDeath { enemy, kind, player, attack, position, velocity } => {
                let [velocity_x, velocity_y, velocity_z] = VELOCITY.encode_vector(velocity);
                let death = about(Subtype::EnemyDeath, enemy, kind, position).other(player).attack(Some(attack));
                Self { velocity_x, velocity_y, velocity_z, ..death }
            }
            Points { player, points, multiplier, position } => Self {
                count: points.into(),
                multiplier: multiplier.into(),
                ..row(Subtype::Points).player(player).vector(position)
            },
            Revive { player, by } => row(Subtype::Revive).player(player).other(by),
            Fall { player } => row(Subtype::Fall).player(player),
            WaveStart { wave } => Self { count: wave.into(), ..row(Subtype::WaveStart) },
            WaveClear { wave } => Self { count: wave.into(), ..row(Subtype::WaveClear) },
        }
    }

    /// `None` if a code or an id is invalid.
    pub(super) fn decode_survival(self) -> Option<SurvivalEvent> {
        use SurvivalEvent::*;
        let (enemy, kind) = (EnemyId(self.enemy.try_into().ok()?), self.decode_kind()?);
        let (player, other) = (decode_player_id(self.player)?, decode_option(self.other, decode_player_id)?);
        let attack = decode_option(self.attack, Attack::from_code)?;
        let position = POSITION.decode_vector([self.x, self.y, self.z]).into();
        let wave = decode_count(self.count).max(1);
        Some(match Subtype::from_repr(self.subtype.try_into().ok()?)? {
            Subtype::EnemyArrive => EnemyArrive { enemy, kind, position },
            Subtype::EnemyWindUp => EnemyWindUp { enemy, kind, position },
            Subtype::EnemyAttack => EnemyAttack { enemy, kind, position },
            Subtype::EnemyDodge => EnemyDodge { enemy, kind, position },
            Subtype::EnemyStrike => EnemyStrike { enemy, kind, player, position },
            Subtype::Deflect => Deflect { enemy, kind, player, position },
            Subtype::EnemyHurl => EnemyHurl { enemy, kind, player, position },
            Subtype::EnemyHit => {
                let damage = AMOUNT.decode(self.damage).max(0.0);
                EnemyHit { enemy, kind, player, attack: attack?, damage, position }
            }
            Subtype::EnemyDeath => {
                let velocity = VELOCITY.decode_vector([self.velocity_x, self.velocity_y, self.velocity_z]).into();
                EnemyDeath { enemy, kind, player: other, attack: attack?, position, velocity }
            }
            Subtype::Points => {
                let (points, multiplier) = (decode_count(self.count), decode_count(self.multiplier).max(1));
                Points { player, points, multiplier, position }
            }
            Subtype::Revive => Revive { player, by: other },
            Subtype::Fall => Fall { player },
            Subtype::WaveStart => WaveStart { wave },
            Subtype::WaveClear => WaveClear { wave },
        })
    }

    fn player(self, player: PlayerId) -> Self {
        Self { player: player.0.into(), ..self }
    }
}
