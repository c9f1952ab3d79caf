//! Attract mode: a silent match between bots, behind the main menu.

use std::time::Duration;

use systemflare_bots::{BotProfile, Match};
use systemflare_core::{FixedTimestep, Skill};
use systemflare_scene::{Renderer, Scene};
use systemflare_sim::Mode;
use systemflare_view::{FrameTime, PlayerView, ViewShape, Viewpoint, WorldView};

use super::{ActiveScreen, AfterTick, Screen};
use crate::context::GameContext;
use crate::seats::SeatId;
use crate::transition::Transition;

const BOTS: usize = 10;

pub(crate) struct AttractScreen {
    bot_match: Match,
    timestep: FixedTimestep,
    world_view: WorldView,
    view: PlayerView,
}

impl AttractScreen {
    pub(crate) fn new(context: &GameContext, renderer: &mut dyn Renderer) -> Self {
        let mut bot_match = Match::new(context.content.level(), Mode::Roam, context.seed);
        bot_match.spawn_bots(&BotProfile::round_robin(BOTS, &[Skill::Hard, Skill::Normal], &[]));
        let comfort = context.settings.comfort;
        Self {
            timestep: FixedTimestep::default(),
            world_view: WorldView::new(bot_match.world(), comfort.colors, renderer),
            view: PlayerView::new(bot_match.world(), Viewpoint::Orbit, comfort),
            bot_match,
        }
    }
}

impl Screen for AttractScreen {
    fn update(
        &mut self,
        elapsed: Duration,
        _: &mut GameContext,
        _: &mut dyn Renderer,
        _: &mut AfterTick,
    ) -> Transition {
        for _ in 0..self.timestep.advance(elapsed).0 {
            let world = self.bot_match.step([]);
            self.world_view.update(world);
            self.view.update(world);
        }
        Transition::Stay
    }

    fn build_scene(&mut self, seat: SeatId, _: ViewShape, context: &GameContext, renderer: &mut dyn Renderer) -> Scene {
        let (world, comfort) = (self.bot_match.world(), context.settings_of(seat).comfort);
        self.world_view.upload_meshes(world, comfort.colors, renderer);
        self.view.set_comfort(comfort);
        self.view.scene(world, &self.world_view, FrameTime { alpha: self.timestep.alpha(), aim: None })
    }

    fn as_active(&self) -> ActiveScreen<'_> {
        ActiveScreen::Attract
    }

    fn reload_content(&mut self, context: &mut GameContext, renderer: &mut dyn Renderer) {
        *self = Self::new(context, renderer);
    }
}
