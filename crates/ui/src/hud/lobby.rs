//! What the lobby shows without the menu: a banner in the score's place during a warm-up, which says what everybody is
//! waiting for and what to press, and the prompt to vote.

use egui::{Align2, Painter, Pos2, Rect, vec2};
use systemflare_input::{DeviceKind, InputAction, MenuKey};
use systemflare_settings::Settings;

use super::compact::{full_or_compact, is_compact};
use crate::menu::{LobbyInfo, LobbyStage};
use crate::theme::{AMBER, CYAN, INK, MUTED, PANEL, WHITE, body_font, display_font};
use crate::widgets::{control_label, key_cap, slanted_rect, truncated_text};

#[derive(Clone, Copy)]
pub struct WarmUpBanner<'a> {
    pub lobby: &'a LobbyInfo,
    /// The [number](crate::LobbySeat::number) of the local player whose view it is in.
    pub seat: usize,
    pub device: DeviceKind,
    /// The host's invite code.
    pub code: Option<&'a str>,
}

impl WarmUpBanner<'_> {
    /// Whose control makes a player ready. It has no other use online.
    pub const READY_ACTION: InputAction = InputAction::Restart;

    /// In `area`, with the prompts under it.
    pub(super) fn draw(&self, painter: &Painter, area: Rect, settings: &Settings) {
        let own = self.lobby.at_seat(self.seat).filter(|own| own.is_playing);
        let is_ready = own.is_some_and(|own| own.is_ready);
        self.draw_status(painter, area, is_ready);

        let ready = settings.input.bindings.first(Self::READY_ACTION, self.device).filter(|_| own.is_some());
        let menu_label = if own.is_some_and(|own| own.is_host) { "START OR SET UP" } else { "LOBBY" };
        let prompts = [
            (ready, if is_ready { "NOT READY" } else { "READY UP" }),
            (MenuKey::Menu.control(self.device), menu_label),
        ];
        let mut corner = area.left_bottom() + vec2(-8.0, 4.0);
        for (control, label) in prompts.into_iter().filter(|(control, _)| control.is_some()) {
            corner.x = draw_prompt(painter, corner, &control_label(control, settings), label).right() + 6.0;
        }
    }

    fn draw_status(&self, painter: &Painter, area: Rect, is_ready: bool) {
        let (badge_width, badge_size) = full_or_compact(painter, (112.0, 20.0), (76.0, 14.0));
        let (badge, rest) = area.split_left_right_at_x(area.left() + badge_width);
        painter.add(slanted_rect(area, PANEL));
        painter.add(slanted_rect(badge, if is_ready { CYAN } else { AMBER }));
        let word = if is_ready { "READY" } else { "WARM-UP" };
        painter.text(badge.center(), Align2::CENTER_CENTER, word, display_font(badge_size), INK);

        let line = |text: &str, y: f32, font, color| {
            let anchor = (rest.left_center() + vec2(14.0, y), Align2::LEFT_CENTER);
            truncated_text(painter, anchor, text, font, color, rest.width() - 24.0);
        };
        let [headline, detail] = self.lines();
        if is_compact(painter) {
            line(&headline, 0.0, display_font(14.0), WHITE);
        } else {
            line(&headline, -9.0, display_font(17.0), WHITE);
            line(&detail, 12.0, body_font(13.0), MUTED);
        }
    }

    fn lines(&self) -> [String; 2] {
        let lobby = self.lobby;
        let players = || lobby.members.iter().filter(|member| member.is_playing);
        let count = match players().count() {
            0 => "Nobody is playing yet".to_owned(),
            all => format!("{} of {all} ready", players().filter(|member| member.is_ready).count()),
        };
        let is_alone = lobby.members.len() == lobby.local_count();
        match (&lobby.stage, self.code) {
            (LobbyStage::WarmUp { starts_in: Some(seconds) }, _) => [format!("The match starts in {seconds}"), count],
            (_, Some(code)) if is_alone => ["Waiting for friends".to_owned(), format!("Their code is {code}")],
            (_, Some(code)) => [lobby.waiting_for(self.seat), format!("{count}  ·  Code {code}")],
            (_, None) => [lobby.waiting_for(self.seat), count],
        }
    }
}

/// Under the countdown to the next match, while the ending plays.
pub(crate) fn draw_vote_prompt(painter: &Painter, settings: &Settings, device: DeviceKind) {
    let corner = painter.clip_rect().left_top() + vec2(22.0, 62.0);
    draw_prompt(painter, corner, &control_label(MenuKey::Menu.control(device), settings), "VOTE");
}

/// A key cap and what it does. Returns their rectangle.
fn draw_prompt(painter: &Painter, corner: Pos2, key: &str, label: &str) -> Rect {
    let (cap_size, font_size) = full_or_compact(painter, (vec2(58.0, 24.0), 14.0), (vec2(46.0, 19.0), 12.0));
    let text = painter.layout_no_wrap(label.to_owned(), display_font(font_size), WHITE);
    let row = Rect::from_min_size(corner, cap_size + vec2(text.size().x + 22.0, 0.0));
    painter.add(slanted_rect(row, PANEL));
    key_cap(painter, Rect::from_min_size(corner, cap_size), key);
    painter.galley(row.left_center() + vec2(cap_size.x + 9.0, -text.size().y / 2.0), text, WHITE);
    row
}
