//! Cutscenes: the killcam, and the ending of a match. They replace a viewer's picture and never touch the match.
//!
//! A screen keeps one [`MatchLog`] for its match, and a [`Cutscenes`] for each viewer. Both observe every tick.

mod chase_camera;
mod ending;
mod history;
mod kill_replay;
mod match_log;
mod schedule;

use ending::Ending;
use history::RecordedKill;
use kill_replay::KillReplay;
pub(super) use match_log::MatchLog;
use systemflare_analysis::awards::Award;
use systemflare_analysis::survival::{is_friend_approaching, is_rescue_near};
use systemflare_audio::AudioListener;
use systemflare_core::{PlayerId, TICK_RATE, Ticks};
use systemflare_input::{Bindings, Control, InputAction, InputEvent, MenuKey};
use systemflare_scene::{Renderer, Scene};
use systemflare_settings::Settings;
use systemflare_sim::{LifeState, MatchPhase, World};
use systemflare_ui::{CutsceneHud, CutsceneView, KillReplayKind, Overlay, UiFeedback};
use systemflare_view::{ViewShape, WorldView};

use super::AfterTick;
use crate::context::GameContext;
use crate::seats::SeatId;

/// How long a player sees their own death before the killcam. It is also all the aftermath that the killcam has.
const KILLCAM_DELAY: Ticks = Ticks(TICK_RATE / 4);
/// With fewer seconds than this until the respawn, there is no killcam.
const MIN_KILLCAM_SECONDS: f64 = 0.7;
/// A killcam that has ended stays up for this many seconds, so that a respawn which is a little late leaves no gap.
const KILLCAM_OVERTIME: f64 = 0.5;
/// How long the outcome shows over the arena before the ending. The final kill's aftermath is recorded meanwhile.
const OUTCOME_TIME: Ticks = Ticks(TICK_RATE * 5 / 4);

/// What a cutscene may use on one frame.
pub(super) struct CutsceneFrame<'a, 'b> {
    /// Real time since the last frame.
    pub(super) seconds: f64,
    /// The viewer.
    pub(super) seat: SeatId,
    /// The live match.
    pub(super) world: &'a World,
    pub(super) world_view: &'a WorldView,
    pub(super) log: &'a MatchLog,
    pub(super) context: &'a mut GameContext,
    /// Gets each tick that is played back.
    pub(super) after_tick: &'a mut AfterTick<'b>,
    pub(super) is_online: bool,
    pub(super) is_menu_open: bool,
}

#[derive(Default)]
enum State {
    #[default]
    Live,
    /// The viewer has died, and their killcam is yet to start.
    Died(RecordedKill),
    Killcam(Box<KillReplay>),
    /// The viewer has seen this much of the match since it ended.
    Outcome(Ticks),
    Ending(Box<Ending>),
}

/// One viewer's cutscenes, for one match in one level.
#[derive(Default)]
pub(super) struct Cutscenes {
    state: State,
    /// The viewer's player, as of the last tick before the match ended. `None` for a spectator or a latecomer.
    player: Option<PlayerId>,
    /// The other local players, who watch this viewer's ending too.
    companions: Vec<PlayerId>,
    awards: Vec<Award>,
    /// The view that the last replay used.
    spare_view: Option<WorldView>,
}

impl Cutscenes {
    /// Call after every tick, once `log` has observed it. `player` is the viewer's, unless they are spectating.
    pub(super) fn observe(&mut self, world: &World, log: &MatchLog, player: Option<PlayerId>) {
        if matches!(world.referee().phase(), MatchPhase::Over(_)) {
            match &mut self.state {
                State::Live | State::Died(_) | State::Killcam(_) => self.set_state(State::Outcome(Ticks::ZERO)),
                State::Outcome(seen) => seen.count_up(),
                State::Ending(_) => {}
            }
            // Their slot may go to somebody else before the ending copies the world.
            self.player = self.player.filter(|_| self.has_ending() || player == self.player);
            return;
        }
        self.player = player;
        let dead = player.filter(|&id| !world.player(id).is_alive() && !world.is_queued(id));
        // Somebody who is about to be revived needs to see where they are.
        match dead.filter(|&id| !is_rescue_near(world.player(id), world)).map(|id| log.death_of(id)) {
            None => self.set_state(State::Live),
            Some(Some(death)) => self.set_state(State::Died(death)),
            Some(None) => {}
        }
    }

    /// Give it the match's awards before its ending starts.
    pub(super) fn set_awards(&mut self, awards: &[Award]) {
        awards.clone_into(&mut self.awards);
    }

    /// Give it the other local players before its ending starts.
    pub(super) fn set_companions(&mut self, companions: Vec<PlayerId>) {
        self.companions = companions;
    }

    fn new_ending(&self, world: &World) -> Option<Ending> {
        let audience: Vec<PlayerId> = self.player.iter().chain(&self.companions).copied().collect();
        Ending::new(world, &audience, &self.awards)
    }

    /// Call once a frame, after its ticks.
    pub(super) fn update(&mut self, mut frame: CutsceneFrame) {
        match &mut self.state {
            State::Died(death) if frame.log.history.age(*death) >= KILLCAM_DELAY => {
                let death = *death;
                self.state = self.start_killcam(death, &mut frame).map_or(State::Live, State::Killcam);
            }
            State::Killcam(replay) => {
                replay.update(&mut frame);
                if replay.overtime() >= KILLCAM_OVERTIME {
                    self.set_state(State::Live);
                }
            }
            State::Outcome(seen) if *seen >= OUTCOME_TIME => {
                if let Some(mut ending) = self.new_ending(frame.world) {
                    ending.play_from_start(&mut self.spare_view, &mut frame);
                    self.state = State::Ending(Box::new(ending));
                }
            }
            State::Ending(ending) => ending.update(&mut self.spare_view, &mut frame),
            State::Live | State::Died(_) | State::Outcome(_) => {}
        }
    }

    fn start_killcam(&mut self, death: RecordedKill, frame: &mut CutsceneFrame) -> Option<Box<KillReplay>> {
        let seconds = time_to_respawn(frame.world, death.kill.victim)?.seconds();
        if !frame.context.settings_of(frame.seat).comfort.killcam || frame.is_menu_open || seconds < MIN_KILLCAM_SECONDS
        {
            return None;
        }
        // It would be cut off as soon as it had begun.
        if is_friend_approaching(frame.world.player(death.kill.victim), frame.world) {
            return None;
        }
        let footage = frame.log.history.footage(death, frame.world)?;
        let replay = KillReplay::start((footage, KillReplayKind::Killcam), seconds, &mut self.spare_view, frame)?;
        frame.context.feedback.push(UiFeedback::Killcam);
        Some(Box::new(replay))
    }

    fn set_state(&mut self, state: State) {
        if let State::Killcam(replay) = std::mem::replace(&mut self.state, state) {
            self.spare_view = Some(replay.into_view());
        }
    }

    /// Jump skips the killcam, and one part of the ending, which a click or the menu's confirm skips too.
    pub(super) fn handle_input(&mut self, event: InputEvent, bindings: &Bindings) {
        let Some(control) = event.pressed() else { return };
        let is_jump = bindings.actions(control).any(|action| action == InputAction::Jump);
        let is_confirm = control == Control::CLICK || MenuKey::from_control(control) == Some(MenuKey::Confirm);
        match &mut self.state {
            State::Killcam(_) if is_jump => self.set_state(State::Live),
            State::Ending(ending) if is_jump || is_confirm => ending.skip(),
            State::Live | State::Died(_) | State::Killcam(_) | State::Outcome(_) | State::Ending(_) => {}
        }
    }

    /// Call as the menu opens. It ends a killcam, and if the match is over, goes straight to its results.
    pub(super) fn skip_all(&mut self, world: &World) {
        match &mut self.state {
            State::Live | State::Died(_) | State::Killcam(_) => self.set_state(State::Live),
            State::Outcome(_) => {
                if let Some(ending) = self.new_ending(world) {
                    self.state = State::Ending(Box::new(ending));
                }
            }
            State::Ending(ending) => ending.skip_to_results(),
        }
    }

    fn ending(&self) -> Option<&Ending> {
        if let State::Ending(ending) = &self.state { Some(ending) } else { None }
    }

    /// Whether the ending has started. It lasts until the next match.
    pub(super) fn has_ending(&self) -> bool {
        self.ending().is_some()
    }

    pub(super) fn shows_podium(&self) -> bool {
        self.ending().is_some_and(Ending::shows_podium)
    }

    pub(super) fn is_at_results(&self) -> bool {
        self.ending().is_some_and(Ending::is_at_results)
    }

    /// What hears a live tick: `own`, unless a cutscene has taken the picture.
    pub(super) fn live_listener(&self, own: AudioListener) -> AudioListener {
        match self.state {
            State::Live | State::Died(_) | State::Outcome(_) => own,
            State::Killcam(_) | State::Ending(_) => AudioListener::MatchOnly(self.player),
        }
    }

    /// `None` while the live match is to be shown. `world_view` must have uploaded its meshes.
    pub(super) fn build_scene(
        &mut self,
        world_view: &WorldView,
        settings: &Settings,
        shape: ViewShape,
        context: &GameContext,
        renderer: &mut dyn Renderer,
    ) -> Option<Scene> {
        match &mut self.state {
            State::Live | State::Died(_) | State::Outcome(_) => None,
            State::Killcam(replay) => Some(replay.build_scene(settings.comfort, shape, renderer)),
            State::Ending(ending) => Some(ending.build_scene(world_view, settings, context, renderer)),
        }
    }

    /// Adds the cutscene, if there is one, to the overlay of the live match.
    pub(super) fn overlay<'a>(
        &'a self,
        live: Overlay<'a>,
        scene: &Scene,
        settings: &'a Settings,
        context: &GameContext,
    ) -> Overlay<'a> {
        let (view, hud) = match &self.state {
            State::Live | State::Died(_) | State::Outcome(_) => return live,
            State::Killcam(replay) => {
                (CutsceneView::KillReplay(Box::new(replay.hud(scene, self.player, settings))), live.hud)
            }
            State::Ending(ending) => {
                (ending.view(scene, settings, context), live.hud.and_then(|hud| ending.final_hud(hud)))
            }
        };
        Overlay { cutscene: Some(CutsceneHud { view, can_skip: !self.is_at_results() }), hud, ..live }
    }
}

/// `None` unless `player` is dead, or a round is over.
fn time_to_respawn(world: &World, player: PlayerId) -> Option<Ticks> {
    if let Some(left) = world.referee().duel().and_then(|duel| duel.time_to_next_round(world.level().tuning())) {
        return Some(left);
    }
    let LifeState::Dead(since) = world.visible_state().players.get(player.index())?.life else { return None };
    Some(Ticks(world.level().tuning().match_.respawn.0.saturating_sub(since.0)))
}
