//! The race screen: a time trial for several seats at once.
//!
//! Each racer has a world and a clock of their own, exactly as if they were alone, and sees the others as ghosts. So
//! nobody can block, help or hurt another's run, and every time counts as a record.

use std::time::Duration;

use systemflare_audio::AudioListener;
use systemflare_core::{FixedTimestep, PlayerId, TICK_RATE, Ticks};
use systemflare_course::CourseRun;
use systemflare_input::{InputAction, InputEvent, Rumble};
use systemflare_scene::{Renderer, Scene};
use systemflare_sim::{Command, World};
use systemflare_ui::{Hud, LevelId, MenuRequest, Overlay, Page, RaceHud, RaceResult, SeatsPage, UiFeedback};
use systemflare_view::{RivalGhost, ViewShape, WorldView};

use super::LocalSession;
use super::racer::Racer;
use crate::context::GameContext;
use crate::screens::{ActiveScreen, AfterTick, Hotkey, Screen, ScreenStatus};
use crate::seats::SeatId;
use crate::transition::{NextScreen, Transition};

const COUNTDOWN: Ticks = Ticks(3 * TICK_RATE);
const RESULTS_PAGE: Page = Page::Seats(SeatsPage::RaceResults);

/// A time trial that several local players run together.
pub struct Race {
    course: LevelId,
    /// In the order of the views. Never empty.
    racers: Vec<Racer>,
    timestep: FixedTimestep,
    /// Until it runs out, racers can only look around.
    countdown: Ticks,
    is_paused: bool,
}

impl Race {
    pub(crate) fn new(context: &mut GameContext, renderer: &mut dyn Renderer) -> Self {
        let colors = context.settings_of(context.seats.first()).comfort.colors;
        let first = Racer::new(context.seats.first(), context, |world| WorldView::new(world, colors, renderer));
        let (course, timestep) = (first.attempt().id, FixedTimestep::default());
        let mut race = Self { course, racers: vec![first], timestep, countdown: COUNTDOWN, is_paused: false };
        race.update_seats(context);
        race
    }

    /// Each racer's, in the order of the views.
    pub fn sessions(&self) -> impl Iterator<Item = &LocalSession> {
        self.racers.iter().map(|racer| &racer.session)
    }

    fn index_of(&self, seat: SeatId) -> Option<usize> {
        self.racers.iter().position(|racer| racer.seat() == seat)
    }

    fn racer(&self, seat: SeatId) -> &Racer {
        &self.racers[self.index_of(seat).unwrap_or(0)]
    }

    /// From 1. Finishers are ranked by their best time, and the rest by goals left and then by who is nearer a gate.
    fn place_of(&self, racer: &Racer) -> usize {
        let rank = |racer: &Racer| match racer.time {
            Some(time) => (0, time.seconds()),
            None => (racer.run().remaining_goals().count(), racer.distance_to_gate()),
        };
        1 + self.racers.iter().filter(|other| rank(other) < rank(racer)).count()
    }

    fn step(&mut self, context: &mut GameContext, after_tick: &mut AfterTick) {
        let (is_held, count) = (self.countdown.is_running(), self.racers.len());
        if is_held {
            context.feedback.extend(self.countdown.0.is_multiple_of(TICK_RATE).then_some(UiFeedback::CountdownTick));
            self.countdown = Ticks(self.countdown.0 - 1);
            context.feedback.extend((!self.countdown.is_running()).then_some(UiFeedback::Checkpoint));
        }
        for (index, racer) in self.racers.iter_mut().enumerate() {
            racer.session.step(|command| if is_held { Command::idle(command.aim()) } else { command });
            racer.world_view.update(racer.session.world());
            after_tick(racer.session.world(), AudioListener::from(CourseRun::PLAYER).in_view(index, count));
        }
    }

    fn is_over(&self) -> bool {
        self.racers.iter().all(|racer| racer.run().is_finished())
    }
}

impl Screen for Race {
    fn update(
        &mut self,
        elapsed: Duration,
        context: &mut GameContext,
        _: &mut dyn Renderer,
        after_tick: &mut AfterTick,
    ) -> Transition {
        if self.is_paused {
            return Transition::Stay;
        }
        for racer in &mut self.racers {
            racer.session.turn_views(elapsed);
        }
        for _ in 0..self.timestep.advance(FixedTimestep::clamp_frame_time(elapsed)).0 {
            self.step(context, after_tick);
        }
        for racer in &mut self.racers {
            racer.follow_run(context);
        }
        if self.racers.iter().all(Racer::is_done) { self.pause(context) } else { Transition::Stay }
    }

    fn viewers(&self, _: &GameContext) -> Vec<SeatId> {
        self.racers.iter().map(Racer::seat).collect()
    }

    fn build_scene(
        &mut self,
        seat: SeatId,
        shape: ViewShape,
        context: &GameContext,
        renderer: &mut dyn Renderer,
    ) -> Scene {
        let (index, alpha) = (self.index_of(seat).unwrap_or(0), self.timestep.alpha());
        let (before, rest) = self.racers.split_at_mut(index);
        let (racer, after) = rest.split_first_mut().expect("the index is that of a racer");
        let rivals = before.iter().chain(after.iter()).filter_map(|rival| {
            let (ghost, seconds) = rival.run().live_ghost(alpha)?;
            Some(RivalGhost { ghost, seconds, accent: context.accent_of(rival.seat()) })
        });
        racer.world_view.upload_meshes_for(racer.session.world(), &context.color_visions(), renderer);
        let comfort = context.settings_of(seat).comfort;
        racer.session.build_scene(seat, &racer.world_view, (alpha, shape), comfort, rivals.collect())
    }

    fn overlay<'a>(&'a self, seat: SeatId, scene: &Scene, context: &'a GameContext) -> Overlay<'a> {
        let (racer, settings) = (self.racer(seat), context.settings_of(seat));
        let hud = racer.session.local_player(seat).and_then(|it| it.hud(racer.session.world(), scene, settings));
        let (course, tuning_label) = (Some(racer.attempt().hud()), context.content.tuning_label());
        let race = if self.countdown.is_running() {
            RaceHud::Countdown(self.countdown.0.div_ceil(TICK_RATE))
        } else if racer.run().is_finished() && !self.is_over() {
            RaceHud::Waiting(self.place_of(racer))
        } else {
            RaceHud::Running(self.place_of(racer))
        };
        Overlay { hud: hud.map(|hud| Hud { course, tuning_label, ..hud }), race: Some(race), ..Overlay::new(settings) }
    }

    fn status(&self) -> ScreenStatus {
        ScreenStatus {
            is_paused: self.is_paused,
            course: Some(self.course),
            waits_for_pads: !self.is_over(),
            ..ScreenStatus::default()
        }
    }

    fn as_active(&self) -> ActiveScreen<'_> {
        ActiveScreen::Race(self)
    }

    fn player_of(&self, seat: SeatId) -> Option<(&World, PlayerId)> {
        Some((self.racers[self.index_of(seat)?].session.world(), CourseRun::PLAYER))
    }

    fn rumble(&self, seat: SeatId) -> Rumble {
        self.racer(seat).session.local_player(seat).map(|player| player.rumble()).unwrap_or_default()
    }

    fn handle_input(&mut self, seat: SeatId, event: InputEvent, _: &GameContext) {
        for racer in &mut self.racers {
            racer.session.handle_seat_input(seat, event);
        }
    }

    /// A restart from play is for that racer alone.
    fn handle_hotkey(&mut self, hotkey: Hotkey, context: &mut GameContext) -> Option<Transition> {
        if hotkey.action != InputAction::Restart || hotkey.page.is_some() {
            return None;
        }
        let index = self.index_of(context.seats.operator())?;
        if !context.is_current_course(self.racers[index].run().course()) {
            return Some(Transition::Switch(NextScreen::Course(self.course)));
        }
        self.racers[index].restart(context);
        Some(Transition::Stay)
    }

    fn handle_request(&mut self, request: MenuRequest, _: &mut GameContext) -> Transition {
        if request == MenuRequest::Restart {
            Transition::Switch(NextScreen::Course(self.course))
        } else {
            Transition::Stay
        }
    }

    /// Somebody who has finished sees the results so far, and so need not wait for a racer who has given up.
    fn pause(&mut self, context: &mut GameContext) -> Transition {
        for racer in &mut self.racers {
            racer.save_replay(context);
        }
        if self.is_over() && self.racers.iter().any(|racer| racer.attempt().has_new_medal()) {
            context.feedback.push(UiFeedback::Medal);
        }
        let has_finished = self.racer(context.seats.operator()).run().is_finished();
        Transition::OpenMenu(if has_finished { RESULTS_PAGE } else { Page::Pause })
    }

    fn set_menu_open(&mut self, _: SeatId, is_open: bool, context: &GameContext) {
        self.is_paused = is_open;
        for racer in &mut self.racers {
            racer.session.apply_input_settings(context);
            racer.session.set_paused(is_open);
        }
    }

    /// Somebody who joins late starts at once, on their own clock.
    fn update_seats(&mut self, context: &mut GameContext) {
        for seat in context.seats.ids() {
            if self.index_of(seat).is_none() {
                let racer = Racer::new(seat, context, |world| self.racers[0].world_view.sibling(world));
                self.racers.push(racer);
            }
        }
        self.racers.retain(|racer| context.seats.index_of(racer.seat()).is_some());
        for racer in &mut self.racers {
            racer.follow_seat(context);
        }
    }

    /// Times must be set on one course under one tuning, so a change starts the race again, unless it is over.
    fn reload_content(&mut self, context: &mut GameContext, renderer: &mut dyn Renderer) {
        if !self.is_over() && !context.is_current_course(self.racers[0].run().course()) {
            *self = Self { is_paused: self.is_paused, ..Self::new(context, renderer) };
        }
    }

    fn race_results(&self, context: &GameContext) -> Vec<RaceResult> {
        let result = |racer: &Racer| RaceResult {
            name: context.shown_name(racer.seat()),
            accent: context.accent_of(racer.seat()),
            place: self.place_of(racer),
            time: racer.time,
            earlier_best: racer.earlier_best,
            is_running: !racer.run().is_finished(),
        };
        let mut results: Vec<RaceResult> = self.racers.iter().map(result).collect();
        results.sort_by_key(|result| result.place);
        results
    }
}
