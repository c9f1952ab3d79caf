//! The alarm for a lethal player or prop that is coming from where the listener is not looking.

use systemflare_analysis::threats::{Threat, ThreatSource, Warnings};
use systemflare_core::math::with_length;
use systemflare_sim::Player;

use super::context::{SoundContext, SoundEmitter};
use crate::patches::condition::{WARNING, WARNING_HELD};
use crate::sound::{Loop, LoopOwner};

/// The alarm is placed this many AU toward its threat, so that a far one is as loud as a near one.
const ALARM_DISTANCE: f64 = 12.0;

#[derive(Debug, Default)]
pub(super) struct WarningSounds {
    warnings: Warnings,
    /// The current warnings whose alarm has sounded.
    announced: Vec<ThreatSource>,
}

impl WarningSounds {
    pub(super) fn play(&mut self, context: &mut SoundContext, me: &Player) {
        self.warnings.observe(context.world, me.id());
        let warnings = self.warnings.as_slice();
        self.announced.retain(|&source| warnings.iter().any(|warning| warning.threat.source == source));
        // An enemy's wind-up is its own alarm, and says which kind it is.
        let mut unheard = warnings.iter().filter(|warning| !matches!(warning.threat.source, ThreatSource::Enemy(_)));
        // Only the most urgent, since two alarms at once would point nowhere.
        let Some(warning) = unheard.find(|warning| !warning.threat.is_in_front_of(me, context.tuning)) else {
            return;
        };
        let (threat, strength) = (warning.threat, warning.strength() as f32);
        if !self.announced.contains(&threat.source) {
            // It is already fading, so it has left the view by going past.
            if strength < 1.0 {
                return;
            }
            self.announced.push(threat.source);
            context.play_at(emitter(context, &threat), &WARNING, 1.0);
        }
        let held = Loop::new(&WARNING_HELD, threat.urgency() as f32, strength * strength);
        context.play_loop_at(emitter(context, &threat), LoopOwner::Listener, held);
    }
}

/// It moves with the listener, so that its direction holds and its pitch is not shifted.
fn emitter(context: &SoundContext, threat: &Threat) -> SoundEmitter {
    let listener = context.listener;
    let position = listener.position + with_length(threat.approach, ALARM_DISTANCE);
    SoundEmitter { position, velocity: listener.velocity, threat: 1.0 }
}
