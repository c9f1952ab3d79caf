//! The sounds that matter, for the eye: a named mark round the crosshair, on the side that each comes from.

use egui::{Align2, Painter, Rect, Shape, Stroke, Vec2, vec2};
use systemflare_core::{PlayerId, PropKind, Vec3};
use systemflare_sim::{Player, PlayerState, PropState, Tether, World};

use crate::Hud;
use crate::theme::{INK, PANEL, WHITE, display, slanted_rect};

/// Threats are heard from this far, in AU.
const THREAT_RANGE: f64 = 45.0;
/// Feet, slides and ropes are heard from this far.
const MOVEMENT_RANGE: f64 = 16.0;
/// Something is coming if it would pass this near, within this many seconds.
const NEAR_MISS: (f64, f64) = (5.0, 1.5);
const MAX_CUES: usize = 5;
/// Marks nearer than this, in radians, would overlap.
const MIN_SEPARATION: f32 = 0.45;

/// Something that can be heard.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct SoundCue {
    pub(crate) name: &'static str,
    pub(crate) position: Vec3,
    pub(crate) is_threat: bool,
}

/// What goes on making a sound round `me`.
fn continuous_sounds(world: &World, me: PlayerId) -> impl Iterator<Item = SoundCue> {
    let (listener, tuning) = (world.player(me), world.level().tuning());
    let is_coming = move |position: Vec3, velocity: Vec3| {
        let (offset, relative) = (listener.chest(tuning) - position, velocity - listener.velocity());
        let passes_in = offset.dot(&relative) / relative.norm_squared();
        (0.0..NEAR_MISS.1).contains(&passes_in) && (offset - relative * passes_in).norm() < NEAR_MISS.0
    };
    let props = world.props().iter().filter_map(move |prop| {
        let is_hostile = matches!(prop.state, PropState::Flying { by, .. } if by.is_none_or(|by| world.player(by).is_enemy_of(listener)));
        let name = if prop.kind == PropKind::Rail { "RAIL" } else { "DEBRIS" };
        let heard = SoundCue { name, position: prop.motion.position, is_threat: true };
        (is_hostile && is_coming(prop.motion.position, prop.motion.velocity)).then_some(heard)
    });
    let enemy = move |other: &Player| {
        let position = other.chest(tuning);
        let (distance, speed) = ((position - listener.chest(tuning)).norm(), other.speed());
        let (name, is_threat) = match other.tether() {
            Some(Tether::Player(target)) if target == me => ("TETHER", true),
            _ if speed >= tuning.speeds().chained && is_coming(position, other.velocity()) => ("STOMP", true),
            _ if distance > THREAT_RANGE => return None,
            _ if other.rail().charge(tuning).is_some() => ("CHARGING", true),
            Some(Tether::Prop(_)) => ("FLAIL", true),
            _ if distance > MOVEMENT_RANGE || speed < 1.0 => return None,
            _ if other.state() == PlayerState::Ground => ("STEPS", false),
            _ => ("ENEMY", false),
        };
        Some(SoundCue { name, position, is_threat })
    };
    props.chain(
        world
            .players()
            .iter()
            .filter(move |other| other.is_enemy_of(listener) && other.is_standing())
            .filter_map(enemy),
    )
}

pub(crate) fn paint(painter: &Painter, hud: &Hud) {
    let mut heard: Vec<SoundCue> = continuous_sounds(hud.world, hud.player.id()).chain(hud.events.sounds()).collect();
    let urgency = |it: &SoundCue| (!it.is_threat, (it.position - hud.eye).norm() as u32);
    heard.sort_by_key(urgency);
    let mut shown: Vec<Vec2> = Vec::new();
    for sound in heard {
        let way = Vec2::angled(hud.bearing(sound.position - hud.eye));
        if shown.len() == MAX_CUES || shown.iter().any(|other| other.dot(way) > MIN_SEPARATION.cos()) {
            continue;
        }
        shown.push(way);
        let color = if sound.is_threat { hud.palette().throw } else { WHITE };
        let at = |reach: f32| painter.clip_rect().center() + way * reach * vec2(1.35, 1.0);
        let arrow = vec![at(200.0), at(187.0) + way.rot90() * 10.0, at(187.0) - way.rot90() * 10.0];
        painter.add(Shape::convex_polygon(arrow, color, Stroke::new(1.5, INK)));
        let tag = Rect::from_center_size(at(187.0) - way * vec2(46.0, 16.0), vec2(76.0, 20.0));
        painter.add(slanted_rect(tag, PANEL));
        painter.text(tag.center(), Align2::CENTER_CENTER, sound.name, display(13.0), color);
    }
}
