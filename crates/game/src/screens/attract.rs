//! Attract mode: a silent match between bots, behind the main menu. The career's pages can show the player instead.

use std::time::Duration;

use systemflare_bots::{BotProfile, Match};
use systemflare_career::Cosmetic;
use systemflare_core::{BodyClass, Cosmetics, FixedTimestep, Skill};
use systemflare_scene::{Renderer, Scene};
use systemflare_settings::Accent;
use systemflare_sim::Mode;
use systemflare_ui::CosmeticPreview;
use systemflare_view::{FrameTime, PlayerView, Podium, PodiumFraming, ViewShape, Viewpoint, WorldView};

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
    /// The figure that was last shown for a page of cosmetics, and how it looks.
    showcase: Option<((BodyClass, Accent, Cosmetics), Podium)>,
    /// How long that page has been open.
    showcase_seconds: f64,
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
            showcase: None,
            showcase_seconds: 0.0,
        }
    }
}

impl Screen for AttractScreen {
    fn update(
        &mut self,
        elapsed: Duration,
        context: &mut GameContext,
        _: &mut dyn Renderer,
        _: &mut AfterTick,
    ) -> Transition {
        self.showcase_seconds =
            context.careers.preview().map_or(0.0, |_| self.showcase_seconds + elapsed.as_secs_f64());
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
        if let Some(CosmeticPreview { cosmetic, area }) = context.careers.preview() {
            let (wearer, size) = (context.seats.operator(), context.window_size);
            let (accent, cosmetics) = context.look_with(wearer, cosmetic);
            let look = (context.menu_settings().setup.body_class, accent, cosmetics);
            self.showcase.take_if(|(shown, _)| *shown != look);
            let (_, podium) =
                self.showcase.get_or_insert_with(|| (look, Podium::showcase(world, look.0, accent, cosmetics)));
            podium.feature_trail(matches!(cosmetic, Some(Cosmetic::Trail(_))));
            let aspect = f64::from(size.width) / f64::from(size.height.max(1));
            return podium.scene(world, &self.world_view, self.showcase_seconds, PodiumFraming { aspect, area });
        }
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
