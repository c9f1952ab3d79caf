//! Builds a frame: a view for each seat, joined into one scene, and the interface over them.

use systemflare_scene::{Area, Renderer, Scene, Size};
use systemflare_ui::Overlay;
use systemflare_view::SplitLayout;

use super::Game;
use crate::seats::SeatId;

impl Game {
    /// The frame for a window of `size` pixels. It uploads any new mesh or texture to `renderer`.
    pub fn build_scene(&mut self, size: Size, renderer: &mut dyn Renderer) -> Scene {
        self.context.window_size = size;
        self.configure_renderer(size, renderer);
        let mut uploads = std::mem::take(&mut self.uploads);
        let renderer = &mut uploads.wrap(renderer);
        let viewers = self.screen.viewers(&self.context);
        let layout = SplitLayout::new(viewers.len(), size);
        let view = |&seat| self.screen.build_scene(seat, layout.shape(), &self.context, renderer);
        let mut scene = layout.join(viewers.iter().map(view));
        if std::mem::take(&mut self.captures.is_screenshot_due) {
            // Without the toasts, which would tell of the screenshot before.
            self.draw_interface(&mut scene, &viewers, false, renderer);
            self.take_screenshot(scene.clone(), renderer.cache().clone());
        }
        self.draw_interface(&mut scene, &viewers, true, renderer);
        self.uploads = uploads;
        scene
    }

    /// The seat in whose own view the menu or the text input is open, while the others play on. Only a match on a
    /// server needs that, since it cannot be paused.
    pub(super) fn private_interface(&self) -> Option<SeatId> {
        let is_private = self.menu.as_ref().map_or(self.text_input.is_some(), |open| open.is_private);
        let is_split = || self.is_online() && self.screen.viewers(&self.context).len() > 1;
        (is_private && is_split()).then(|| self.context.seats.operator())
    }

    /// Whether an open menu or text input would cover a seat's view, and stop them.
    pub(super) fn interface_covers(&self, seat: SeatId) -> bool {
        self.private_interface().is_none_or(|holder| holder == seat)
    }

    /// The part of the window that the menu and the text input are laid out in.
    pub(super) fn interface_area(&self) -> Area {
        let size = self.context.window_size;
        let own_view = self.private_interface().and_then(|seat| {
            let viewers = self.screen.viewers(&self.context);
            let index = viewers.iter().position(|&viewer| viewer == seat)?;
            Some(SplitLayout::new(viewers.len(), size).area(index as u32))
        });
        own_view.unwrap_or(Area::whole(size))
    }

    fn draw_interface(&mut self, scene: &mut Scene, viewers: &[SeatId], has_toasts: bool, renderer: &mut dyn Renderer) {
        let (context, operator, private) = (&self.context, self.context.seats.operator(), self.private_interface());
        let menu = self.menu.as_ref().map(|open| (&open.menu, open.context(context)));
        let text_input = self.text_input.as_ref();
        let quality = renderer.quality();
        let overlay_of = |seat: SeatId, view: &Scene| Overlay {
            device: Some(context.seats.device_kind(seat)),
            quality,
            ..self.network.with_lobby(self.screen.overlay(seat, view, context), seat, &context.seats)
        };
        let views = || viewers.iter().copied().zip(scene.views());

        // The menu's pages read the operator's HUD.
        let (seat, view) = views().find(|(seat, _)| *seat == operator).unwrap_or((viewers[0], &*scene));
        let mut overlay = Overlay {
            toasts: has_toasts.then_some(&context.toasts),
            frame_times: context.settings.video.frame_times.then_some(&self.frame_times),
            ..overlay_of(seat, view)
        };
        if private.is_none() && (menu.is_some() || text_input.is_some()) {
            (overlay.menu, overlay.text_input) = (menu, text_input);
            (overlay.settings, overlay.device) = (context.menu_settings(), Some(context.seats.device_kind(operator)));
        }
        if viewers.len() > 1 {
            let in_view = |(seat, view): (SeatId, &Scene)| Overlay {
                area: view.area,
                menu: menu.filter(|_| private == Some(seat)),
                text_input: text_input.filter(|_| private == Some(seat)),
                net: None,
                next_match: None,
                can_vote: false,
                ..overlay_of(seat, view)
            };
            overlay.views = views().map(in_view).collect();
        }
        scene.interface = self.canvas.draw(&overlay, context.window_size, renderer);
    }
}
