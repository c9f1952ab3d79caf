//! Visual sound cues, for accessibility: a labelled arrow round the crosshair points to each important sound.

use egui::{Align2, Painter, Rect, Shape, Stroke, Vec2, vec2};
use systemflare_analysis::survival::weapon_label;
use systemflare_core::{DT, PlayerId, PropKind, Tuning, Vec3};
use systemflare_sim::{Enemy, EnemyState, Event, Player, PlayerState, Prop, PropState, Tether, World};

use super::compact::full_or_compact;
use super::{Hud, threat_warning};
use crate::theme::{INK, PANEL, WHITE, display_font};
use crate::widgets::slanted_rect;

/// The ranges, in AU, of a threat, of a one-shot sound, and of an enemy's movement.
const THREAT_RANGE: f64 = 45.0;
const ONE_SHOT_RANGE: f64 = 30.0;
const MOVEMENT_RANGE: f64 = 16.0;
const ONE_SHOT_SECONDS: f64 = 0.8;
/// An object is incoming if it will pass within this many AU, in at most this many seconds.
const INCOMING_DISTANCE: f64 = 5.0;
const INCOMING_SECONDS: f64 = 1.5;
const MAX_CUES: usize = 5;
/// Cues closer than this, in radians, would overlap.
const MIN_SEPARATION: f32 = 0.45;

#[derive(Debug, Clone, Copy)]
struct SoundCue {
    label: &'static str,
    position: Vec3,
    is_threat: bool,
}

/// The one-shot sounds that one player has just heard, each with its age in seconds.
#[derive(Debug, Clone, Default)]
pub(super) struct RecentSounds(Vec<(SoundCue, f64)>);

impl RecentSounds {
    pub(super) fn observe(&mut self, world: &World, me: PlayerId) {
        self.0.retain_mut(|(_, age)| {
            *age += DT;
            *age < ONE_SHOT_SECONDS
        });
        for event in world.events().iter().filter(|event| event.player() != Some(me)) {
            let Some(label) = one_shot_label(event, me) else { continue };
            let position = event.position(world);
            if (position - world.player(me).position()).norm() < ONE_SHOT_RANGE {
                self.0.push((SoundCue { label, position, is_threat: false }, 0.0));
            }
        }
    }
}

/// Draws the most urgent cues that do not overlap: threats first, then the nearest.
pub(super) fn draw(painter: &Painter, hud: &Hud) {
    let props = hud.world.props().iter().filter_map(|prop| prop_cue(prop, hud));
    let enemies = hud.world.players().iter().filter_map(|player| enemy_cue(player, hud.player, hud.tuning()));
    let attacks = hud.world.enemies().iter().filter_map(|enemy| attack_cue(enemy, hud.player));
    let mut cues: Vec<SoundCue> =
        props.chain(enemies).chain(attacks).chain(hud.events.sounds.0.iter().map(|(cue, _)| *cue)).collect();
    cues.sort_by_key(|cue| (!cue.is_threat, (cue.position - hud.eye).norm() as u32));
    let (mut drawn, warnings) = (Vec::<Vec2>::new(), threat_warning::markers(painter, hud));
    for cue in cues {
        let direction = Vec2::angled(hud.bearing(cue.position - hud.eye));
        if drawn.len() == MAX_CUES || drawn.iter().any(|other| other.dot(direction) > MIN_SEPARATION.cos()) {
            continue;
        }
        let color = if cue.is_threat { hud.palette().throw } else { WHITE };
        let inset = full_or_compact(painter, 0.0, 72.0);
        let at = |radius: f32| painter.clip_rect().center() + direction * (radius - inset) * vec2(1.35, 1.0);
        let arrow = vec![at(200.0), at(187.0) + direction.rot90() * 10.0, at(187.0) - direction.rot90() * 10.0];
        let tag = Rect::from_center_size(at(187.0) - direction * vec2(46.0, 16.0), vec2(76.0, 20.0));
        drawn.push(direction);
        // The warning says the same, and more.
        if warnings.iter().any(|warning| warning.tag.intersects(tag)) {
            continue;
        }
        painter.add(Shape::convex_polygon(arrow, color, Stroke::new(1.5, INK)));
        painter.add(slanted_rect(tag, PANEL));
        painter.text(tag.center(), Align2::CENTER_CENTER, cue.label, display_font(13.0), color);
    }
}

#[expect(clippy::wildcard_enum_match_arm, reason = "a filter: only a few sounds are worth a cue")]
fn one_shot_label(event: &Event, me: PlayerId) -> Option<&'static str> {
    match event {
        Event::Shatter { .. } => Some("SHATTER"),
        Event::Hit { attacker, .. } if *attacker != Some(me) => Some("FIGHT"),
        Event::Throw { .. } => Some("THROW"),
        Event::Hook { .. } => Some("HOOK"),
        Event::Launch { .. } => Some("LAUNCH"),
        Event::Teleport { .. } | Event::PropTeleport { .. } => Some("PORTAL"),
        _ => None,
    }
}

/// A cue for a hostile prop that is incoming.
fn prop_cue(prop: &Prop, hud: &Hud) -> Option<SoundCue> {
    let PropState::Flying { by, .. } = prop.state else { return None };
    let is_hostile = by.is_none_or(|thrower| hud.world.player(thrower).is_enemy_of(hud.player));
    let label = match prop.kind {
        PropKind::Rail => "RAIL",
        PropKind::Crate | PropKind::Shard => "DEBRIS",
    };
    let (position, velocity) = (prop.motion.position, prop.motion.velocity);
    let is_threat = is_hostile && is_incoming(position, velocity, hud.player, hud.tuning());
    is_threat.then_some(SoundCue { label, position, is_threat })
}

/// A cue for the most dangerous thing that an enemy can be heard doing.
fn enemy_cue(other: &Player, me: &Player, tuning: &Tuning) -> Option<SoundCue> {
    if !other.is_enemy_of(me) || !other.is_standing() {
        return None;
    }
    let position = other.chest(tuning);
    let (distance, speed) = ((position - me.chest(tuning)).norm(), other.speed());
    let (label, is_threat) = match other.tether() {
        Some(Tether::Player(target)) if target == me.id() => ("TETHER", true),
        _ if speed >= tuning.speeds().chained && is_incoming(position, other.velocity(), me, tuning) => ("STOMP", true),
        _ if distance > THREAT_RANGE => return None,
        _ if other.rail().charge(tuning).is_some() => ("CHARGING", true),
        Some(Tether::Prop(_)) => ("FLAIL", true),
        _ if distance > MOVEMENT_RANGE || speed < 1.0 => return None,
        _ if other.state() == PlayerState::Ground => ("STEPS", false),
        _ => ("ENEMY", false),
    };
    Some(SoundCue { label, position, is_threat })
}

/// A cue for one of survival's enemies that is winding up within earshot.
fn attack_cue(enemy: &Enemy, me: &Player) -> Option<SoundCue> {
    let is_heard = enemy.state == EnemyState::WindingUp && (enemy.position - me.position()).norm() <= THREAT_RANGE;
    let is_threat = enemy.target == Some(me.id());
    is_heard.then(|| SoundCue { label: weapon_label(enemy.kind), position: enemy.position, is_threat })
}

/// By the time and distance of closest approach.
fn is_incoming(position: Vec3, velocity: Vec3, me: &Player, tuning: &Tuning) -> bool {
    let (offset, relative) = (me.chest(tuning) - position, velocity - me.velocity());
    let time = offset.dot(&relative) / relative.norm_squared();
    (0.0..INCOMING_SECONDS).contains(&time) && (offset - relative * time).norm() < INCOMING_DISTANCE
}
