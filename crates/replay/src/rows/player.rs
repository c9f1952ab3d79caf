//! One player. A row of zeros is an empty place.

use systemflare_bots::Skill;
use systemflare_core::{Aim, BodyClass, Team, Ticks, Tuning, Vec3};
use systemflare_physics::{MoverVisibleState, Stance};
use systemflare_sim::{Action, ActionSet, CatchWindow, Command, Flow, LifeState, Rail, Swing, Tether, VisiblePlayer};

use super::game::score;
use super::quantize::{
    AMOUNT, HUNDREDTHS, POSITION, VELOCITY, code, decode_option, encode_option, kind, player_id, prop_id, ticks,
};
use super::row;

const ACTIONS: [Action; 11] = {
    use Action::*;
    [Jump, Slide, Dash, Afterburner, Hook, Primary, Secondary, Catch, Turbo, QuickTurn, Cancel]
};
const STANCES: [Stance; 4] = [Stance::Ground, Stance::Air, Stance::Slide, Stance::Line];
const FRAMES: [BodyClass; 3] = [BodyClass::Standard, BodyClass::Light, BodyClass::Heavy];
const TEAMS: [Option<Team>; 3] = [None, Some(Team::Dawn), Some(Team::Dusk)];
const SKILLS: [Option<Skill>; 4] = [None, Some(Skill::Easy), Some(Skill::Normal), Some(Skill::Hard)];

// What changes most comes first, which keeps the mask short.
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
    hook,
    hooked,
    anchor_x,
    anchor_y,
    anchor_z,
    holding,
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
    regrab,
    skid,
    protection,
    kills,
    deaths,
    carried,
    team,
    frame,
    skill,
    rope_fatigue,
    below_floor,
});

impl PlayerRow {
    pub(super) fn encode(seen: &VisiblePlayer, skill: Option<Skill>) -> Self {
        let (body, aim, wish) = (&seen.body, seen.command.aim(), seen.command.wish_dir());
        let [x, y, z] = POSITION.encode_vector(body.position);
        let [velocity_x, velocity_y, velocity_z] = VELOCITY.encode_vector_toward_zero(body.velocity);
        let [anchor_x, anchor_y, anchor_z] = POSITION.encode_vector(body.anchor.unwrap_or_default());
        let [swing_left, swing_up] = seen.swing.degrees().map(|degrees| HUNDREDTHS.encode(degrees));
        let (life, Ticks(life_ticks)) = match seen.life {
            LifeState::Absent => (0, Ticks::ZERO),
            LifeState::Standing => (1, Ticks::ZERO),
            LifeState::Stunned(left) => (2, left),
            LifeState::Dead(since) => (3, since),
        };
        let (hook, hooked) = match seen.tether {
            None => (0, 0),
            Some(Tether::World(_)) => (1, 0),
            Some(Tether::Prop(prop)) => (2, prop.0.into()),
            Some(Tether::Player(player)) => (3, player.0.into()),
        };
        let (catch, Ticks(catch_ticks)) = match seen.catch {
            CatchWindow::Ready => (0, Ticks::ZERO),
            CatchWindow::Open { left, used: false } => (1, left),
            CatchWindow::Open { left, used: true } => (2, left),
            CatchWindow::Missed(left) => (3, left),
        };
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
            move_right: HUNDREDTHS.encode(wish.dot(&aim.right())),
            move_forward: HUNDREDTHS.encode(wish.dot(&aim.forward())),
            health: AMOUNT.encode(seen.health),
            flow: AMOUNT.encode(seen.flow.points()),
            held: bits(seen.command.held()),
            pressed: bits(seen.pressed),
            stance: code(&STANCES, body.stance),
            crouched: body.crouched.into(),
            life,
            life_ticks: life_ticks.into(),
            hook,
            hooked,
            anchor_x,
            anchor_y,
            anchor_z,
            holding: encode_option(seen.held_prop.map(|id| id.0)),
            winding_up: seen.winding_up.into(),
            rail_charging: encode_option(seen.rail.charging().map(|time| time.0)),
            rail_reload: seen.rail.reload().0.into(),
            catch,
            catch_ticks: catch_ticks.into(),
            dash_recharge: body.dash_recharge.0.into(),
            braking: body.braking.into(),
            turbo_charge: Ticks::from_seconds(body.turbo_charge).0.into(),
            turbo_left: body.turbo_left.0.into(),
            turbo_gauge: AMOUNT.encode(seen.flow.turbo_gauge()),
            regrab: body.regrab_cooldown.0.into(),
            skid: seen.skid.0.into(),
            protection: seen.spawn_protection.0.into(),
            kills: seen.score.kills.into(),
            deaths: seen.score.deaths.into(),
            carried: seen.score.carried.0.into(),
            team: code(&TEAMS, seen.team),
            frame: code(&FRAMES, body.body_class),
            skill: code(&SKILLS, skill),
            rope_fatigue: AMOUNT.encode(body.rope_fatigue),
            below_floor: seen.below_floor.0.into(),
        }
    }

    pub(super) fn decode(&self, tuning: &Tuning) -> Option<VisiblePlayer> {
        let anchor = POSITION.decode_vector([self.anchor_x, self.anchor_y, self.anchor_z]);
        let aim = Aim::new(HUNDREDTHS.decode(self.yaw), HUNDREDTHS.decode(self.pitch));
        let movement = [self.move_right, self.move_forward].map(|part| HUNDREDTHS.decode(part));
        let mut seen = VisiblePlayer::default();
        seen.team = kind(&TEAMS, self.team)?;
        seen.score = score(self.kills, self.deaths, self.carried);
        seen.body = self.body((self.hook == 1).then_some(anchor), tuning)?;
        seen.command = Command::new(aim, movement, actions(self.held));
        seen.pressed = actions(self.pressed);
        seen.health = AMOUNT.decode(self.health).clamp(0.0, tuning.body.health);
        seen.life = match self.life {
            0 => LifeState::Absent,
            1 => LifeState::Standing,
            2 => LifeState::Stunned(ticks(self.life_ticks).min(tuning.stun.time)),
            3 => LifeState::Dead(ticks(self.life_ticks)),
            _ => return None,
        };
        seen.tether = match self.hook {
            0 => None,
            1 => Some(Tether::World(anchor)),
            2 => Some(Tether::Prop(prop_id(self.hooked)?)),
            3 => Some(Tether::Player(player_id(self.hooked)?)),
            _ => return None,
        };
        seen.held_prop = decode_option(self.holding, prop_id)?;
        seen.swing = Swing::from_degrees([self.swing_left, self.swing_up].map(|degrees| HUNDREDTHS.decode(degrees)));
        seen.winding_up = self.winding_up != 0;
        seen.rail =
            Rail::from_timers(decode_option(self.rail_charging, |time| Some(ticks(time)))?, ticks(self.rail_reload));
        seen.catch = match self.catch {
            0 => CatchWindow::Ready,
            1 | 2 => CatchWindow::Open { left: ticks(self.catch_ticks), used: self.catch == 2 },
            3 => CatchWindow::Missed(ticks(self.catch_ticks)),
            _ => return None,
        };
        seen.flow = Flow::from_gauges(AMOUNT.decode(self.flow), AMOUNT.decode(self.turbo_gauge), tuning);
        seen.skid = ticks(self.skid);
        seen.spawn_protection = ticks(self.protection);
        seen.below_floor = ticks(self.below_floor);
        Some(seen)
    }

    /// Gauges are held to what the tuning allows, since they are drawn to scale.
    fn body(&self, anchor: Option<Vec3>, tuning: &Tuning) -> Option<MoverVisibleState> {
        let mut body = MoverVisibleState::default();
        body.position = POSITION.decode_vector([self.x, self.y, self.z]);
        body.velocity = VELOCITY.decode_vector([self.velocity_x, self.velocity_y, self.velocity_z]);
        body.body_class = kind(&FRAMES, self.frame)?;
        body.stance = kind(&STANCES, self.stance)?;
        body.crouched = self.crouched != 0;
        body.anchor = anchor;
        body.rope_fatigue = AMOUNT.decode(self.rope_fatigue).clamp(0.0, 1.0);
        body.dash_recharge = ticks(self.dash_recharge).min(Ticks(tuning.dash.charges * tuning.dash.recharge.0));
        body.braking = self.braking != 0;
        body.turbo_charge = ticks(self.turbo_charge).min(tuning.turbo.full).seconds();
        body.turbo_left = ticks(self.turbo_left).min(tuning.turbo.time.max(tuning.turbo.full_time));
        body.regrab_cooldown = ticks(self.regrab);
        Some(body)
    }

    pub(super) fn skill(&self) -> Option<Skill> {
        kind(&SKILLS, self.skill).flatten()
    }
}

fn bits(actions: ActionSet) -> i64 {
    ACTIONS.iter().rev().fold(0, |bits, action| bits << 1 | i64::from(actions.contains(*action)))
}

fn actions(bits: i64) -> ActionSet {
    (0..).zip(ACTIONS).filter(|(bit, _)| bits >> bit & 1 == 1).map(|(_, action)| action).collect()
}
