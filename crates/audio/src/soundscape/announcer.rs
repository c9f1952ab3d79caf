//! The sounds that name the listener's kills, and the match's callouts. They go with what the HUD says.

use systemflare_analysis::callouts::{Callout, CalloutTracker};
use systemflare_analysis::kills::{Feat, Kill, KillKind, KillTracker, MIN_STREAK};
use systemflare_core::{TICK_RATE, Tick};

use super::context::SoundContext;
use super::rounds::RoundSounds;
use super::waves::WaveSounds;
use crate::dsp::lerp;
use crate::patch::Patch;
use crate::patches::{callouts, kills};
use crate::sound::{OneShot, Topic};

/// A longer jump between ticks is a seek or another match. An online clock makes shorter ones.
const MAX_TICK_JUMP: u64 = TICK_RATE as u64;
/// For a listener at rest, and in the wind at Terminal.
const GAIN: [f32; 2] = [1.1, 1.9];
/// An octave of pitches. A feat climbs them with each further kill, and stays at the top.
pub(super) const PENTATONIC: [f32; 5] = [1.0, 1.189, 1.335, 1.498, 2.0];

#[derive(Debug, Default)]
pub(super) struct Announcer {
    last_tick: Tick,
    kills: KillTracker,
    callouts: CalloutTracker,
    rounds: RoundSounds,
    waves: WaveSounds,
}

impl Announcer {
    /// Call after every live tick.
    pub(super) fn play(&mut self, context: &mut SoundContext) {
        let world = context.world;
        if world.next_tick().0.abs_diff(self.last_tick.0) > MAX_TICK_JUMP {
            *self = Self::default();
        }
        self.last_tick = world.next_tick();
        self.rounds.play(context);
        self.waves.play(context);
        let kills = self.kills.observe(world);
        let Some(me) = context.me.map(|me| me.id()) else { return };
        // Of several on one tick, the last counts them all.
        if let Some(kill) = kills.iter().rfind(|kill| kill.killer == Some(me) && kill.victim != me) {
            play_kill(context, kill);
        }
        if let Some(callout) = self.callouts.observe(world, me) {
            let is_good = matches!(callout, Callout::LeadTaken | Callout::NearlyWon);
            announce(context, OneShot::news(callout_patch(callout), Topic::Callout, is_good));
        }
    }
}

fn play_kill(context: &mut SoundContext, kill: &Kill) {
    let patch = match kill.kind {
        KillKind::Whip => &kills::WHIP,
        KillKind::Reroute => &kills::REROUTE,
        KillKind::BodySlam | KillKind::Stomp | KillKind::Crash => &kills::BODY,
        KillKind::Rail | KillKind::Shard => &kills::BLADE,
        KillKind::Debris => &kills::DEBRIS,
        KillKind::RingOut | KillKind::Fall | KillKind::Flare => &kills::RING_OUT,
    };
    announce(context, OneShot::new(patch, 1.0));
    // Only the rarest, since two tunes at once would be noise.
    let Some(feat) = kill.feats().next() else { return };
    let (patch, further_kills) = match feat {
        Feat::AtOnce(count) | Feat::MultiKill(count) => (&kills::MULTI_KILL, count.saturating_sub(2)),
        Feat::Streak(count) => (&kills::STREAK, count.saturating_sub(MIN_STREAK)),
        Feat::Revenge => (&kills::REVENGE, 0),
        Feat::StreakEnded => (&kills::STREAK_ENDED, 0),
    };
    let pitch = PENTATONIC[(further_kills as usize).min(PENTATONIC.len() - 1)];
    announce(context, OneShot { pitch, ..OneShot::new(patch, 1.0) });
}

/// Plays `sound` loudly enough to be heard over the wind.
pub(super) fn announce(context: &mut SoundContext, sound: OneShot) {
    let gain = lerp(GAIN, context.force(context.listener.velocity.norm()));
    context.play(OneShot { gain, ..sound });
}

fn callout_patch(callout: Callout) -> &'static Patch {
    match callout {
        Callout::LeadTaken => &callouts::LEAD_TAKEN,
        Callout::LeadLost | Callout::RivalLeads => &callouts::LEAD_LOST,
        Callout::LeadTied => &callouts::LEAD_TIED,
        Callout::LastMinute => &callouts::LAST_MINUTE,
        Callout::NearlyWon => &callouts::NEARLY_WON,
        Callout::NearlyLost => &callouts::NEARLY_LOST,
    }
}
