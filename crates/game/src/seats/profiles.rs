//! Each seat's own settings, name and colour.

use systemflare_settings::{Accent, ColorVision, ProfileId, Settings};
use systemflare_store::UserDir;
use systemflare_ui::{SeatInfo, SeatsInfo};

use super::{SeatId, cycle};
use crate::context::GameContext;

/// The folder with a profile's career, records and runs, given the player's folder.
pub(crate) fn profile_dir(main: &UserDir, profile: ProfileId) -> UserDir {
    if profile == ProfileId::MAIN {
        main.clone()
    } else {
        UserDir::at(main.join("profiles").join(profile.number().to_string()))
    }
}

impl GameContext {
    /// The shared settings, with that seat's profile laid over them.
    pub(crate) fn settings_of(&self, seat: SeatId) -> &Settings {
        self.seats.seat(seat).settings.as_deref().unwrap_or(&self.settings)
    }

    /// Those of whoever works the menu.
    pub(crate) fn menu_settings(&self) -> &Settings {
        self.settings_of(self.seats.operator())
    }

    /// Keeps each change in the seat's profile or for everybody, as it belongs.
    pub(crate) fn edit_settings(&mut self, seat: SeatId, edit: impl FnOnce(&mut Settings)) {
        self.settings.edit_profile(self.seats.profile(seat), edit);
        self.refresh_seat_settings();
    }

    /// Brings [`Self::settings_of`] up to date, after a change to the seats or to the shared settings.
    pub(crate) fn refresh_seat_settings(&mut self) {
        for seat in &mut self.seats.list {
            seat.settings = (seat.profile != ProfileId::MAIN).then(|| self.settings.with_profile(seat.profile).into());
            seat.settings.as_deref_mut().unwrap_or(&mut self.settings).labels.pad = seat.pad_brand;
        }
    }

    /// It is empty only for somebody who is alone, and has not chosen one.
    pub(crate) fn name_of(&self, seat: SeatId) -> String {
        let name = &self.settings_of(seat).online.name;
        if self.seats.count() > 1 { self.shown_name(seat) } else { name.clone() }
    }

    /// Their name, or else their profile's number.
    pub(crate) fn shown_name(&self, seat: SeatId) -> String {
        let name = systemflare_net::sanitize_text(&self.settings_of(seat).online.name, systemflare_net::MAX_NAME_CHARS);
        if name.is_empty() { format!("Player {}", self.seats.profile(seat).number()) } else { name }
    }

    /// The colour that they chose, or else their profile's. If an earlier seat has that, it is the next free one.
    pub(crate) fn accent_of(&self, seat: SeatId) -> Accent {
        let earlier = &self.seats.list[..self.seats.index_of(seat).unwrap_or(0)];
        let taken: Vec<Accent> = earlier.iter().map(|other| self.accent_of(other.id)).collect();
        let chosen = self.settings_of(seat).accent;
        let start = chosen.map_or(self.seats.profile(seat).index(), |accent| accent.tones()[0].index());
        let mut wishes = chosen.into_iter().chain(Accent::free().cycle().skip(start));
        wishes.find(|accent| !taken.contains(accent)).expect("the cycle has no end")
    }

    /// Skips the colours that the others wear.
    pub(crate) fn cycle_accent(&mut self, seat: SeatId, forward: bool) {
        let others = self.seats.ids().into_iter().filter(|&other| other != seat);
        let taken: Vec<Accent> = others.map(|other| self.accent_of(other)).collect();
        let free: Vec<Accent> = Accent::free().filter(|accent| !taken.contains(accent)).collect();
        let worn = self.accent_of(seat);
        let accent = if worn.is_free() { cycle(&free, worn, forward) } else { free[0] };
        self.edit_settings(seat, |settings| settings.accent = Some(accent));
    }

    /// One for each seat.
    pub(crate) fn color_visions(&self) -> Vec<ColorVision> {
        self.seats.list.iter().map(|seat| self.settings_of(seat.id).comfort.colors).collect()
    }

    /// `None` if the player has no folder.
    pub(crate) fn profile_dir(&self, profile: ProfileId) -> Option<UserDir> {
        Some(profile_dir(self.user_dir.as_ref()?, profile))
    }

    /// What the menu shows of the seats, short of what the screen knows.
    pub(crate) fn seats_info(&self) -> SeatsInfo {
        let info = |seat: SeatId| SeatInfo {
            name: self.shown_name(seat),
            profile: self.seats.profile(seat),
            accent: self.accent_of(seat),
            body_class: self.settings_of(seat).setup.body_class,
            team: self.seats.team(seat),
            device: self.seats.device(seat).map(|device| device.kind()),
            is_unplugged: self.seats.is_unplugged(seat),
            player: None,
        };
        SeatsInfo {
            list: self.seats.ids().into_iter().map(info).collect(),
            operator: self.seats.index_of(self.seats.operator()).unwrap_or(0),
            race: Vec::new(),
            has_queue: false,
            has_waves: false,
        }
    }
}
