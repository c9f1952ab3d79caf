//! The row for one player. A row of zeros is an empty slot.

use systemflare_core::{Aim, BodyClass, Cosmetics, Skill, Team, Ticks, Tuning, Vec3};
use systemflare_physics::{MoverVisibleState, Stance};
use systemflare_sim::{
    Action, ActionSet, Attack, AttackSet, CatchWindow, Command, EnemyId, Flow, LifeState, Rail, Score, Swing, Tether,
    VisiblePlayer,
};

use super::codes::StoredCode;
use super::layout::row;
use super::quantize::{
    AMOUNT, HUNDREDTHS, POSITION, VELOCITY, decode_count, decode_option, decode_player_id, decode_prop_id,
    decode_ticks, encode_option,
};

// The fields that change most often come first, which keeps the change mask's varint short.
row!(PlayerRow {
    x,
    y,
    z,
    velocity_x,
    velocity_y,
    velocity_z,
    yaw,
    pitch,
    swing_left,
    swing_up,
    move_right,
    move_forward,
    health,
    flow,
    held,
    pressed,
    stance,
    crouched,
    life,
    life_ticks,
    tether_kind,
    tether_target,
    anchor_x,
    anchor_y,
    anchor_z,
    held_prop,
    winding_up,
    rail_charging,
    rail_reload,
    catch,
    catch_ticks,
    dash_recharge,
    braking,
    turbo_charge,
    turbo_left,
    turbo_gauge,
    regrab_cooldown,
    skid,
    spawn_protection,
    kills,
    deaths,
    carried,
    team,
    body_class,
    skill,
    rope_fatigue,
    below_floor,
    follow_through,
    accent,
    teleports,
    ticket,
    cosmetics,
    points,
    recent_moves,
});

impl PlayerRow {
    pub(super) fn encode(
        player: &VisiblePlayer,
        skill: Option<Skill>,
        accent: Option<u8>,
        cosmetics: Cosmetics,
    ) -> Self {
        // These patterns name every field, so that a new one fails to compile until it is stored.
        let &VisiblePlayer {
            team,
            score: Score { kills, deaths, carried, points, recent_moves },
            ticket,
            body,
            command,
            pressed,
            health,
            life,
            tether,
            held_prop,
            swing,
            winding_up,
            rail,
            catch,
            flow,
            skid,
            spawn_protection,
            below_floor,
            follow_through,
            teleports,
        } = player;
        let MoverVisibleState {
            position,
            velocity,
            body_class,
            stance,
            crouched,
            anchor,
            rope_fatigue,
            dash_recharge,
            braking,
            turbo_charge,
            turbo_left,
            regrab_cooldown,
        } = body;
        let (aim, wish_dir) = (command.aim(), command.wish_dir());
        let [x, y, z] = POSITION.encode_vector(position);
        let [velocity_x, velocity_y, velocity_z] = VELOCITY.encode_vector_toward_zero(velocity);
        let [anchor_x, anchor_y, anchor_z] = POSITION.encode_vector(anchor.unwrap_or_default());
        let [swing_left, swing_up] = swing.degrees().map(|degrees| HUNDREDTHS.encode(degrees));
        let (life, Ticks(life_ticks)) = encode_life(life);
        let (tether_kind, tether_target) = encode_tether(tether);
        let (catch, Ticks(catch_ticks)) = encode_catch(catch);
        Self {
            x,
            y,
            z,
            velocity_x,
            velocity_y,
            velocity_z,
            yaw: HUNDREDTHS.encode(aim.yaw()),
            pitch: HUNDREDTHS.encode(aim.pitch()),
            swing_left,
            swing_up,
            move_right: HUNDREDTHS.encode(wish_dir.dot(&aim.right())),
            move_forward: HUNDREDTHS.encode(wish_dir.dot(&aim.forward())),
            health: AMOUNT.encode(health),
            flow: AMOUNT.encode(flow.points()),
            held: encode_actions(command.held()),
            pressed: encode_actions(pressed),
            stance: stance.code(),
            crouched: crouched.into(),
            life,
            life_ticks: life_ticks.into(),
            tether_kind,
            tether_target,
            anchor_x,
            anchor_y,
            anchor_z,
            held_prop: encode_option(held_prop.map(|id| id.0)),
            winding_up: winding_up.into(),
            rail_charging: encode_option(rail.charging().map(|time| time.0)),
            rail_reload: rail.reload().0.into(),
            catch,
            catch_ticks: catch_ticks.into(),
            dash_recharge: dash_recharge.0.into(),
            braking: braking.into(),
            turbo_charge: Ticks::from_seconds(turbo_charge).0.into(),
            turbo_left: turbo_left.0.into(),
            turbo_gauge: AMOUNT.encode(flow.turbo_gauge()),
            regrab_cooldown: regrab_cooldown.0.into(),
            skid: skid.0.into(),
            spawn_protection: spawn_protection.0.into(),
            kills: kills.into(),
            deaths: deaths.into(),
            carried: carried.0.into(),
            team: encode_option(team.map(Team::code)),
            body_class: body_class.code(),
            skill: encode_option(skill.map(Skill::code)),
            rope_fatigue: AMOUNT.encode(rope_fatigue),
            below_floor: below_floor.0.into(),
            follow_through: follow_through.0.into(),
            accent: encode_option(accent),
            teleports: teleports.into(),
            ticket: ticket.into(),
            cosmetics: cosmetics.code().into(),
            points: points.into(),
            recent_moves: encode_moves(recent_moves),
        }
    }

    /// `None` if a code or an id is invalid. Gauges are clamped to the tuning's range, since they are drawn to scale.
    pub(super) fn decode(&self, tuning: &Tuning) -> Option<VisiblePlayer> {
        let aim = Aim::new(HUNDREDTHS.decode(self.yaw), HUNDREDTHS.decode(self.pitch));
        let movement = [self.move_right, self.move_forward].map(|axis| HUNDREDTHS.decode(axis));
        let tether = self.decode_tether()?;
        let anchor = if let Some(Tether::World(anchor)) = tether { Some(anchor) } else { None };
        let rail_charging = decode_option(self.rail_charging, |time| Some(decode_ticks(time)))?;
        Some(VisiblePlayer {
            team: decode_option(self.team, Team::from_code)?,
            score: Score {
                kills: decode_count(self.kills),
                deaths: decode_count(self.deaths),
                carried: decode_ticks(self.carried),
                points: decode_count(self.points),
                recent_moves: decode_moves(self.recent_moves),
            },
            ticket: decode_count(self.ticket),
            body: self.decode_body(anchor, tuning)?,
            command: Command::new(aim, movement, decode_actions(self.held)),
            pressed: decode_actions(self.pressed),
            health: AMOUNT.decode(self.health).clamp(0.0, tuning.body.health),
            life: self.decode_life(tuning)?,
            tether,
            held_prop: decode_option(self.held_prop, decode_prop_id)?,
            swing: Swing::from_degrees([self.swing_left, self.swing_up].map(|degrees| HUNDREDTHS.decode(degrees))),
            winding_up: self.winding_up != 0,
            rail: Rail::from_timers(rail_charging, decode_ticks(self.rail_reload)),
            catch: self.decode_catch()?,
            flow: Flow::from_gauges(AMOUNT.decode(self.flow), AMOUNT.decode(self.turbo_gauge), tuning),
            skid: decode_ticks(self.skid),
            spawn_protection: decode_ticks(self.spawn_protection),
            below_floor: decode_ticks(self.below_floor),
            follow_through: decode_ticks(self.follow_through).min(tuning.whip.follow_through),
            teleports: self.teleports as u8,
        })
    }

    /// `None` for a person, and for an unknown code.
    pub(super) fn decode_skill(&self) -> Option<Skill> {
        decode_option(self.skill, Skill::from_code).flatten()
    }

    /// The colour that the player chose.
    pub(super) fn decode_accent(&self) -> Option<u8> {
        decode_option(self.accent, |code| code.try_into().ok()).flatten()
    }

    pub(super) fn decode_cosmetics(&self) -> Cosmetics {
        self.cosmetics.try_into().map(Cosmetics::from_code).unwrap_or_default()
    }

    fn decode_body(&self, anchor: Option<Vec3>, tuning: &Tuning) -> Option<MoverVisibleState> {
        Some(MoverVisibleState {
            position: POSITION.decode_vector([self.x, self.y, self.z]),
            velocity: VELOCITY.decode_vector([self.velocity_x, self.velocity_y, self.velocity_z]),
            body_class: BodyClass::from_code(self.body_class)?,
            stance: Stance::from_code(self.stance)?,
            crouched: self.crouched != 0,
            anchor,
            rope_fatigue: AMOUNT.decode(self.rope_fatigue).clamp(0.0, 1.0),
            dash_recharge: decode_ticks(self.dash_recharge).min(Ticks(tuning.dash.charges * tuning.dash.recharge.0)),
            braking: self.braking != 0,
            turbo_charge: decode_ticks(self.turbo_charge).min(tuning.turbo.full).seconds(),
            turbo_left: decode_ticks(self.turbo_left).min(tuning.turbo.time.max(tuning.turbo.full_time)),
            regrab_cooldown: decode_ticks(self.regrab_cooldown),
        })
    }

    fn decode_life(&self, tuning: &Tuning) -> Option<LifeState> {
        let ticks = decode_ticks(self.life_ticks);
        match self.life {
            0 => Some(LifeState::Absent),
            1 => Some(LifeState::Standing),
            2 => Some(LifeState::Stunned(ticks.min(tuning.stun.time))),
            3 => Some(LifeState::Dead(ticks)),
            _ => None,
        }
    }

    fn decode_tether(&self) -> Option<Option<Tether>> {
        Some(match self.tether_kind {
            0 => None,
            1 => Some(Tether::World(POSITION.decode_vector([self.anchor_x, self.anchor_y, self.anchor_z]))),
            2 => Some(Tether::Prop(decode_prop_id(self.tether_target)?)),
            3 => Some(Tether::Player(decode_player_id(self.tether_target)?)),
            4 => Some(Tether::Enemy(EnemyId(self.tether_target.try_into().ok()?))),
            _ => return None,
        })
    }

    fn decode_catch(&self) -> Option<CatchWindow> {
        let left = decode_ticks(self.catch_ticks);
        match self.catch {
            0 => Some(CatchWindow::Ready),
            1 => Some(CatchWindow::Open { left, used: false }),
            2 => Some(CatchWindow::Open { left, used: true }),
            3 => Some(CatchWindow::Missed(left)),
            _ => None,
        }
    }
}

fn encode_life(life: LifeState) -> (i64, Ticks) {
    match life {
        LifeState::Absent => (0, Ticks::ZERO),
        LifeState::Standing => (1, Ticks::ZERO),
        LifeState::Stunned(left) => (2, left),
        LifeState::Dead(since) => (3, since),
    }
}

/// The kind of tether, and the id at its far end. A world anchor is stored with the body.
fn encode_tether(tether: Option<Tether>) -> (i64, i64) {
    match tether {
        None => (0, 0),
        Some(Tether::World(_)) => (1, 0),
        Some(Tether::Prop(prop)) => (2, prop.0.into()),
        Some(Tether::Player(player)) => (3, player.0.into()),
        Some(Tether::Enemy(enemy)) => (4, enemy.0.into()),
    }
}

fn encode_catch(catch: CatchWindow) -> (i64, Ticks) {
    match catch {
        CatchWindow::Ready => (0, Ticks::ZERO),
        CatchWindow::Open { left, used: false } => (1, left),
        CatchWindow::Open { left, used: true } => (2, left),
        CatchWindow::Missed(left) => (3, left),
    }
}

fn encode_actions(actions: ActionSet) -> i64 {
    Action::ALL.iter().map(|&action| i64::from(actions.contains(action)) << action.code()).sum()
}

fn decode_actions(bits: i64) -> ActionSet {
    Action::ALL.iter().copied().filter(|action| bits >> action.code() & 1 == 1).collect()
}

fn encode_moves(moves: AttackSet) -> i64 {
    Attack::ALL.into_iter().map(|attack| i64::from(moves.contains(attack)) << attack.code()).sum()
}

/// A move's stored bit is its code, which is not its bit in the set.
fn decode_moves(bits: i64) -> AttackSet {
    let bit = |(index, attack): (usize, Attack)| u8::from(bits >> attack.code() & 1 == 1) << index;
    AttackSet::from_bits(Attack::ALL.into_iter().enumerate().map(bit).sum())
}

#[cfg(test)]
mod tests {
    use super::*;

    type Values = [i64; PlayerRow::WIDTH];

    #[test]
    fn a_row_of_zeros_is_an_empty_slot() {
        let player = PlayerRow::default().decode(&Tuning::default());
        assert_eq!(player.map(|player| player.life), Some(LifeState::Absent));
    }

    /// A field that is decoded into the wrong place, or not at all, comes back changed.
    #[test]
    fn every_field_round_trips() {
        let mut row = PlayerRow::from(std::array::from_fn(|field| field as i64 + 1));
        // Codes and flags cannot take their field's number.
        (row.stance, row.life, row.tether_kind, row.tether_target, row.catch) = (3, 2, 1, 0, 2);
        (row.crouched, row.winding_up, row.braking, row.team, row.body_class, row.skill) = (1, 1, 1, 2, 1, 3);
        row.cosmetics = 0x21;
        let decoded = row.decode(&Tuning::default());
        let encoded = decoded.map(|player| {
            Values::from(PlayerRow::encode(&player, row.decode_skill(), row.decode_accent(), row.decode_cosmetics()))
        });
        assert_eq!(encoded, Some(row.into()));
    }
}
