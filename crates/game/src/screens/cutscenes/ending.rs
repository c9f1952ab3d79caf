//! The sequence after a match: its final kill, the podium with the awards, its best kill, and then the results.

use systemflare_analysis::awards::{Award, shortlist};
use systemflare_analysis::survival::Outcome;
use systemflare_core::{PlayerId, damp_toward};
use systemflare_scene::{Renderer, Scene};
use systemflare_settings::Settings;
use systemflare_sim::{PredictedWorld, World};
use systemflare_ui::{CutsceneView, Hud, KillReplayKind, PodiumHud, PodiumLayout, PodiumTag, UiFeedback};
use systemflare_view::{Podium, PodiumFraming, ViewShape, WorldView};

use super::CutsceneFrame;
use super::history::{KillFootage, player_labels};
use super::kill_replay::{KillReplay, copy_world};
use crate::context::GameContext;

const FINAL_KILL_SECONDS: f64 = 4.2;
const PODIUM_SECONDS: f64 = 6.5;
const BEST_KILL_SECONDS: f64 = 4.5;
/// A part ignores a skip for this many seconds, so that hammering a key does not strobe through them all.
const SKIP_DELAY: f64 = 0.4;
/// The damping rate at which the podium slides aside for the scores, per second.
const SLIDE_RATE: f64 = 9.0;

enum Part {
    FinalKill(Box<KillReplay>),
    Podium,
    BestKill(Box<KillReplay>),
    /// The podium again, with the scores. It lasts until the next match.
    Results,
}

pub(super) struct Ending {
    part: Part,
    /// The world as the match left it, since players can come and go afterwards.
    final_world: PredictedWorld,
    /// The best placed of the local players, if any played in the match.
    player: Option<PlayerId>,
    /// The player to whom it says "you". With local players on different sides, it speaks to none of them.
    addressee: Option<PlayerId>,
    podium: Podium,
    /// How long the podium has been shown.
    podium_seconds: f64,
    /// The podium's part of the screen. `None` after a cut, so that it does not slide into place.
    area: Option<[f64; 4]>,
    awards: Vec<Award>,
    best_kill: Option<KillFootage>,
    wants_skip: bool,
}

impl Ending {
    /// Starts at the results. [`Self::play_from_start`] goes back for the rest. `audience` is the local players.
    pub(super) fn new(world: &World, audience: &[PlayerId], awards: &[Award]) -> Option<Self> {
        let mut ranked: Vec<PlayerId> = world.referee().standings().into_iter().map(|(id, _)| id).collect();
        ranked.retain(|id| audience.contains(id) && !world.is_queued(*id));
        ranked.sort_by_key(|&id| !world.referee().is_leading(id));
        let player = ranked.first().copied();
        let is_one_side = |best| ranked[1..].iter().all(|&id| !world.player(id).is_enemy_of(world.player(best)));
        let is_present = |award: &&Award| world.players().get(award.player.index()).is_some_and(|it| it.is_present());
        let awards: Vec<Award> = awards.iter().filter(is_present).copied().collect();
        Some(Self {
            part: Part::Results,
            final_world: copy_world(world, world.visible_state(), &player_labels(world))?,
            player,
            addressee: player.filter(|&best| is_one_side(best)),
            podium: Podium::new(world, player),
            podium_seconds: 0.0,
            area: None,
            awards: shortlist(&awards, player, PodiumHud::MAX_AWARDS),
            best_kill: None,
            wants_skip: false,
        })
    }

    pub(super) fn play_from_start(&mut self, spare_view: &mut Option<WorldView>, frame: &mut CutsceneFrame) {
        self.best_kill = frame.log.best_kill.clone();
        let footage = frame.log.final_kill.clone().map(|footage| (footage, KillReplayKind::FinalKill));
        match footage.and_then(|footage| KillReplay::start(footage, FINAL_KILL_SECONDS, spare_view, frame)) {
            Some(replay) => self.part = Part::FinalKill(Box::new(replay)),
            None => {
                self.start_podium(frame.context);
                self.update_podium(frame);
            }
        }
    }

    pub(super) fn is_at_results(&self) -> bool {
        matches!(self.part, Part::Results)
    }

    pub(super) fn shows_podium(&self) -> bool {
        matches!(self.part, Part::Podium | Part::Results)
    }

    /// Goes on to the next part, on the next update.
    pub(super) fn skip(&mut self) {
        self.wants_skip = match &self.part {
            Part::FinalKill(replay) | Part::BestKill(replay) => replay.age() >= SKIP_DELAY,
            Part::Podium => self.podium_seconds >= SKIP_DELAY,
            Part::Results => false,
        };
    }

    pub(super) fn skip_to_results(&mut self) {
        self.part = Part::Results;
    }

    pub(super) fn update(&mut self, spare_view: &mut Option<WorldView>, frame: &mut CutsceneFrame) {
        let is_over = match &mut self.part {
            Part::FinalKill(replay) | Part::BestKill(replay) => {
                replay.update(frame);
                replay.overtime() >= 0.0
            }
            Part::Podium => self.podium_seconds >= PODIUM_SECONDS,
            Part::Results => false,
        };
        if std::mem::take(&mut self.wants_skip) || is_over {
            self.start_next_part(spare_view, frame);
        }
        if self.shows_podium() {
            self.update_podium(frame);
        }
    }

    fn start_next_part(&mut self, spare_view: &mut Option<WorldView>, frame: &mut CutsceneFrame) {
        match std::mem::replace(&mut self.part, Part::Results) {
            Part::FinalKill(replay) => {
                *spare_view = Some(replay.into_view());
                self.start_podium(frame.context);
            }
            Part::Podium => {
                let footage = self.best_kill.take().map(|footage| (footage, KillReplayKind::BestKill));
                if let Some(replay) = footage.and_then(|it| KillReplay::start(it, BEST_KILL_SECONDS, spare_view, frame))
                {
                    frame.context.feedback.push(UiFeedback::Killcam);
                    self.part = Part::BestKill(Box::new(replay));
                    self.area = None;
                }
            }
            Part::BestKill(_) | Part::Results => {}
        }
    }

    fn start_podium(&mut self, context: &mut GameContext) {
        let has_failed = Outcome::of(&self.final_world) == Some(Outcome::Failed);
        let has_lost = self.player.is_some_and(|player| has_failed || !self.final_world.referee().is_leading(player));
        context.feedback.push(if has_lost { UiFeedback::PodiumLoss } else { UiFeedback::PodiumWin });
        self.part = Part::Podium;
    }

    fn update_podium(&mut self, frame: &mut CutsceneFrame) {
        let shown_before = PodiumHud::awards_shown(self.podium_seconds).min(self.awards.len());
        self.podium_seconds += frame.seconds;
        if PodiumHud::awards_shown(self.podium_seconds).min(self.awards.len()) > shown_before {
            frame.context.feedback.push(UiFeedback::Award);
        }
        let target = self.target_area(frame.is_menu_open, frame.is_online, frame.context);
        let from = self.area.unwrap_or(target);
        self.area = Some([0, 1, 2, 3].map(|side| damp_toward(from[side], target[side], SLIDE_RATE, frame.seconds)));
    }

    fn target_area(&self, has_menu: bool, is_online: bool, context: &GameContext) -> [f64; 4] {
        let layout = PodiumLayout {
            // Offline, the results are a menu page, which opens just after this part starts.
            has_menu: has_menu || (self.is_at_results() && !is_online),
            has_scores: has_menu || self.is_at_results(),
            has_ping: is_online,
            mode: self.final_world.referee().mode(),
        };
        layout.podium_area(context.window_size, &context.settings)
    }

    fn framing(&self, context: &GameContext) -> PodiumFraming {
        let size = context.window_size;
        let aspect = f64::from(size.width) / f64::from(size.height.max(1));
        PodiumFraming { aspect, area: self.area.unwrap_or([0.0, 0.0, 1.0, 1.0]) }
    }

    /// `world_view` must have uploaded its meshes.
    pub(super) fn build_scene(
        &mut self,
        world_view: &WorldView,
        settings: &Settings,
        context: &GameContext,
        renderer: &mut dyn Renderer,
    ) -> Scene {
        let framing = self.framing(context);
        match &mut self.part {
            Part::FinalKill(replay) | Part::BestKill(replay) => {
                replay.build_scene(settings.comfort, ViewShape::default(), renderer)
            }
            Part::Podium | Part::Results => {
                self.podium.scene(&self.final_world, world_view, self.podium_seconds, framing)
            }
        }
    }

    pub(super) fn view<'a>(&'a self, scene: &Scene, settings: &'a Settings, context: &GameContext) -> CutsceneView<'a> {
        match &self.part {
            Part::FinalKill(replay) | Part::BestKill(replay) => {
                CutsceneView::KillReplay(Box::new(replay.hud(scene, self.addressee, settings)))
            }
            Part::Podium | Part::Results => {
                let labels = self.podium.labels(self.podium_seconds, self.framing(context)).into_iter();
                let tags = labels.map(|label| PodiumTag {
                    player: label.player,
                    place: label.place,
                    position: label.position,
                    width: label.width,
                    opacity: label.opacity,
                });
                CutsceneView::Podium(PodiumHud {
                    tags: tags.collect(),
                    awards: &self.awards,
                    age: self.podium_seconds,
                    has_scores: self.is_at_results(),
                })
            }
        }
    }

    /// `live`, with the scores and the names as the match left them. Who did not play sees them as the winner does.
    pub(super) fn final_hud<'a>(&'a self, live: Hud<'a>) -> Option<Hud<'a>> {
        let world: &World = &self.final_world;
        let id = self.player.or_else(|| Some(world.referee().standings().first()?.0))?;
        Some(Hud { world, player: world.player(id), local_player: self.addressee, spectator: None, ..live })
    }
}
