//! [`Overlay`]: the layers of the interface on one frame, and the order in which they are drawn.

use egui::Painter;
use systemflare_input::DeviceKind;
use systemflare_scene::{Area, Quality};
use systemflare_settings::Settings;

use crate::hud::cutscene::{CutsceneHud, draw_next_match};
use crate::hud::{Hud, NetOverlay, play_chat_rect};
use crate::menu::{DrawParams, Menu, MenuContext, Page};
use crate::widgets::{FrameTimes, TextInput, Toasts};

pub struct Overlay<'a> {
    pub settings: &'a Settings,
    /// The device that prompts are labelled for. With `None`, as in a screenshot, the HUD has no prompts.
    pub device: Option<DeviceKind>,
    pub hud: Option<Hud<'a>>,
    /// Drawn in place of the HUD.
    pub cutscene: Option<CutsceneHud<'a>>,
    /// In split-screen, each view's own `settings`, `device`, `hud` and `cutscene`, which are drawn in place of these.
    pub views: Vec<Overlay<'a>>,
    /// Where in the window it goes, if it is one of `views`.
    pub area: Option<Area>,
    /// Online between matches, the seconds until the next.
    pub next_match: Option<u32>,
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
            cutscene: None,
            views: Vec::new(),
            area: None,
            next_match: None,
            menu: None,
            net: None,
            text_input: None,
            quality: Quality::default(),
            toasts: None,
            frame_times: None,
        }
    }

    pub(crate) fn draw(&self, painter: &Painter) {
        if !self.text_input.is_some_and(TextInput::has_keyboard) {
            self.draw_menu_or_hud(painter);
        }
        if let Some(seconds) = self.next_match {
            draw_next_match(painter, seconds);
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

    fn draw_menu_or_hud(&self, painter: &Painter) {
        let hud = self.hud.as_ref();
        if let Some((menu, context)) = self.menu {
            let (device, has_chat) = (self.device.unwrap_or_default(), self.net.is_some());
            if let Some(cutscene) = self.cutscene.as_ref().filter(|_| menu.page() == Page::Results) {
                cutscene.draw_beside_menu(painter, hud, has_chat);
            }
            menu.draw(painter, DrawParams { context, hud, device, quality: self.quality, has_chat });
        } else if let Some(cutscene) = &self.cutscene {
            cutscene.draw(painter, hud, self.settings, self.device);
        } else if let Some(hud) = hud {
            hud.draw(painter, self.device);
        }
    }

    fn draw_net(&self, painter: &Painter, net: &NetOverlay) {
        if let Some((menu, context)) = self.menu {
            // The chat moves to the bottom right, so the network graph is hidden.
            net.chat.draw(painter, menu.chat_area(context), true);
        } else {
            net.chat.draw(painter, play_chat_rect(painter.clip_rect()), self.text_input.is_some());
            if self.settings.video.network_graph {
                // It shares a corner with the frame times, and stacks above them.
                let bottom_margin = if self.frame_times.is_some() { 243.0 } else { 165.0 };
                net.draw_graph(painter, bottom_margin);
            }
        }
        net.draw_stall_warning(painter);
    }
}
