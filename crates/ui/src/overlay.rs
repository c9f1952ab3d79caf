//! [`Overlay`]: the layers of the interface on one frame, and the order in which they are drawn.

use egui::{Painter, Pos2, Rect, vec2};
use systemflare_input::DeviceKind;
use systemflare_scene::{Area, Quality, Size};
use systemflare_settings::Settings;

use crate::canvas::Panes;
use crate::hud::compact::view_layout;
use crate::hud::cutscene::{CutsceneHud, draw_next_match};
use crate::hud::{Hud, NetOverlay, RaceHud, lobby, play_chat_rect, split, view_chat_rect};
use crate::menu::{DrawParams, Menu, MenuContext, Page};
use crate::widgets::{FrameTimes, TextInput, Toasts, screen_layout};

pub struct Overlay<'a> {
    pub settings: &'a Settings,
    /// The device that prompts are labelled for. With `None`, as in a screenshot, the HUD has no prompts.
    pub device: Option<DeviceKind>,
    pub hud: Option<Hud<'a>>,
    /// Drawn over the HUD.
    pub race: Option<RaceHud>,
    /// Drawn in place of the HUD.
    pub cutscene: Option<CutsceneHud<'a>>,
    /// In split-screen, the layers of each view, which are drawn in its `area` in place of `hud` and `cutscene`.
    pub views: Vec<Overlay<'a>>,
    /// Where in the window it goes, if it is one of `views`.
    pub area: Option<Area>,
    /// Online between matches, the seconds until the next.
    pub next_match: Option<u32>,
    /// Whether the next match is being voted on.
    pub can_vote: bool,
    /// Drawn in place of the HUD and the cutscene.
    pub menu: Option<(&'a Menu, MenuContext<'a>)>,
    pub net: Option<NetOverlay<'a>>,
    pub text_input: Option<&'a TextInput>,
    /// What the renderer chose for [`Quality::Auto`].
    pub quality: Quality,
    pub toasts: Option<&'a Toasts>,
    pub frame_times: Option<&'a FrameTimes>,
}

impl<'a> Overlay<'a> {
    /// With no layers. Add them with struct update syntax.
    pub fn new(settings: &'a Settings) -> Self {
        Self {
            settings,
            device: None,
            hud: None,
            race: None,
            cutscene: None,
            views: Vec::new(),
            area: None,
            next_match: None,
            can_vote: false,
            menu: None,
            net: None,
            text_input: None,
            quality: Quality::default(),
            toasts: None,
            frame_times: None,
        }
    }

    pub(crate) fn draw(&self, panes: &mut Panes, window: Size) {
        let areas: Vec<_> = self.views.iter().filter_map(|view| view.area).collect();
        if !areas.is_empty() {
            let pixels = Rect::from_min_size(Pos2::ZERO, vec2(window.width as f32, window.height as f32));
            panes.paint(Area::whole(window), (pixels, 1.0), |painter| split::draw_dividers(painter, &areas));
            if self.shows_play() {
                self.draw_views(panes, &areas);
            }
        }
        panes.paint(Area::whole(window), screen_layout(window, self.settings), |painter| {
            if self.shows_play() && areas.is_empty() {
                self.draw_play(painter);
            }
            self.draw_over_play(painter);
        });
    }

    fn draw_views(&self, panes: &mut Panes, areas: &[Area]) {
        for (view, area) in self.views.iter().filter_map(|view| Some((view, view.area?))) {
            if view.shows_play() {
                panes.paint(area, view_layout(area.size, view.settings), |painter| {
                    view.draw_play(painter);
                    if let Some(hud) = &view.hud {
                        split::draw_name_tag(painter, hud);
                    }
                    view.draw_over_play(painter);
                });
            } else {
                panes.paint(area, screen_layout(area.size, view.settings), |painter| view.draw_over_play(painter));
            }
        }
        // The chat shows once: where somebody is typing, or else in the last view that has no menu over it.
        let typing = self.views.iter().find(|view| view.text_input.is_some() && view.shows_play());
        if let Some(view) = typing.or_else(|| self.views.iter().rfind(|view| view.shows_play()))
            && let (Some(net), Some(area)) = (&self.net, view.area)
        {
            panes.paint(area, view_layout(area.size, view.settings), |painter| {
                net.chat.draw(painter, view_chat_rect(painter.clip_rect(), typing.is_some()), typing.is_some());
            });
        }
        if let Some(spare) = split::spare_area(areas) {
            panes.paint(spare, view_layout(spare.size, self.settings), |painter| {
                split::draw_standings(painter, &self.views)
            });
        }
    }

    /// Whether neither a menu nor the on-screen keyboard has taken the HUD's place.
    fn shows_play(&self) -> bool {
        self.menu.is_none() && !self.has_keyboard()
    }

    fn has_keyboard(&self) -> bool {
        self.text_input.is_some_and(TextInput::has_keyboard)
    }

    fn draw_play(&self, painter: &Painter) {
        if let Some(cutscene) = &self.cutscene {
            cutscene.draw(painter, self.hud.as_ref(), self.settings, self.device);
        } else if let Some(hud) = &self.hud {
            hud.draw(painter, self.device);
            if let Some(race) = &self.race {
                race.draw(painter);
            }
        }
    }

    fn draw_over_play(&self, painter: &Painter) {
        if !self.has_keyboard() {
            self.draw_menu(painter);
        }
        if let Some(seconds) = self.next_match {
            draw_next_match(painter, seconds);
            if let Some(device) = self.device.filter(|_| self.can_vote && self.menu.is_none()) {
                lobby::draw_vote_prompt(painter, self.settings, device);
            }
        }
        if let Some(net) = &self.net {
            self.draw_net(painter, net);
        }
        if let Some(text_input) = self.text_input {
            text_input.draw(painter, self.settings, self.device.unwrap_or_default());
        }
        if let Some(frame_times) = self.frame_times {
            frame_times.draw(painter);
        }
        if let Some(toasts) = self.toasts {
            toasts.draw(painter);
        }
    }

    fn draw_menu(&self, painter: &Painter) {
        let hud = self.hud.as_ref();
        if let Some((menu, context)) = self.menu {
            let (device, has_chat) = (self.device.unwrap_or_default(), self.net.is_some());
            if let Some(cutscene) = self.cutscene.as_ref().filter(|_| menu.page() == Page::Results) {
                cutscene.draw_beside_menu(painter, hud, has_chat);
            }
            menu.draw(painter, DrawParams { context, hud, device, quality: self.quality, has_chat });
        }
    }

    fn draw_net(&self, painter: &Painter, net: &NetOverlay) {
        if let Some((menu, context)) = self.menu {
            // The chat moves to the bottom right, so the network graph is hidden.
            net.chat.draw(painter, menu.chat_area(context), true);
        } else {
            if self.views.is_empty() {
                net.chat.draw(painter, play_chat_rect(painter.clip_rect()), self.text_input.is_some());
            }
            if self.settings.video.network_graph {
                // It shares a corner with the frame times, and stacks above them.
                let bottom_margin = if self.frame_times.is_some() { 243.0 } else { 165.0 };
                net.draw_graph(painter, bottom_margin);
            }
        }
        net.draw_stall_warning(painter);
    }
}
