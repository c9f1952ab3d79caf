//! Each seat's cutscenes in an offline match. A killcam is in its own view, and the ending is shared.

use std::collections::BTreeMap;

use systemflare_analysis::awards::AwardTally;
use systemflare_audio::AudioListener;
use systemflare_core::{PlayerId, Ticks};
use systemflare_input::{Bindings, InputEvent};
use systemflare_sim::{MatchPhase, World};
use systemflare_view::WorldView;

use super::LocalSession;
use crate::context::GameContext;
use crate::screens::AfterTick;
use crate::screens::cutscenes::{CutsceneFrame, Cutscenes, MatchLog};
use crate::seats::SeatId;

/// It observes only a match, so a course has no cutscenes.
#[derive(Default)]
pub(super) struct Viewers {
    log: MatchLog,
    /// The first has the ending.
    cutscenes: BTreeMap<SeatId, Cutscenes>,
}

impl Viewers {
    /// Call after every tick of a match.
    pub(super) fn observe(&mut self, world: &World, seats: &[(SeatId, PlayerId)], awards: &AwardTally) {
        self.log.observe(world);
        self.cutscenes.retain(|seat, _| seats.iter().any(|(kept, _)| kept == seat));
        for &(seat, player) in seats {
            self.cutscenes.entry(seat).or_default().observe(world, &self.log, Some(player));
        }
        if world.referee().phase() == MatchPhase::Over(Ticks::ZERO)
            && let Some(first) = self.cutscenes.values_mut().next()
        {
            first.set_awards(&awards.awards());
            first.set_companions(seats[1..].iter().map(|(_, player)| *player).collect());
        }
    }

    /// Call once a frame, after its ticks.
    pub(super) fn update(
        &mut self,
        seconds: f64,
        (session, world_view): (&LocalSession, &WorldView),
        context: &mut GameContext,
        after_tick: &mut AfterTick,
    ) {
        let count = self.shown_count(session.world());
        for (index, (&seat, cutscenes)) in self.cutscenes.iter_mut().take(count).enumerate() {
            cutscenes.update(CutsceneFrame {
                seconds,
                seat,
                world: session.world(),
                world_view,
                log: &self.log,
                context,
                after_tick: &mut |world, listener| after_tick(world, listener.in_view(index, count)),
                is_online: false,
                is_menu_open: session.is_paused(),
            });
        }
    }

    /// Anybody may skip a part of the ending.
    pub(super) fn handle_input(&mut self, seat: SeatId, event: InputEvent, bindings: &Bindings) {
        let cutscenes =
            if self.ending().is_some() { self.cutscenes.values_mut().next() } else { self.cutscenes.get_mut(&seat) };
        if let Some(cutscenes) = cutscenes {
            cutscenes.handle_input(event, bindings);
        }
    }

    /// Call as the menu opens.
    pub(super) fn skip_all(&mut self, world: &World) {
        let count = self.shown_count(world);
        for cutscenes in self.cutscenes.values_mut().take(count) {
            cutscenes.skip_all(world);
        }
    }

    /// The cutscenes that hold the ending, once it has started.
    pub(super) fn ending(&self) -> Option<&Cutscenes> {
        self.cutscenes.values().next().filter(|first| first.has_ending())
    }

    pub(super) fn get(&self, seat: SeatId) -> Option<&Cutscenes> {
        self.cutscenes.get(&seat)
    }

    pub(super) fn get_mut(&mut self, seat: SeatId) -> Option<&mut Cutscenes> {
        self.cutscenes.get_mut(&seat)
    }

    /// What hears a live tick for `seat`, whose `own` ears a cutscene may have taken.
    pub(super) fn live_listener(&self, seat: SeatId, own: AudioListener) -> AudioListener {
        self.get(seat).map_or(own, |cutscenes| cutscenes.live_listener(own))
    }

    /// Once the match is over, only the first has anything to show.
    fn shown_count(&self, world: &World) -> usize {
        if matches!(world.referee().phase(), MatchPhase::Over(_)) { 1 } else { self.cutscenes.len() }
    }
}
