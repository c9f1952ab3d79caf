//! The open menu, with a cache of the game's data that its pages show.

use std::path::Path;
use std::time::Duration;

use systemflare_input::InputEvent;
use systemflare_scene::Size;
use systemflare_settings::{ProfileId, Settings};
use systemflare_ui::{
    ClipInfo, ContentInfo, CourseList, Menu, MenuContext, MenuEvent, OnlineInfo, Page, ReplayList, SeatsInfo,
};

use crate::capture::preset_list;
use crate::catalog::ReplayCatalog;
use crate::context::GameContext;
use crate::network::Network;
use crate::screens::{ActiveScreen, Screen};

const NO_COURSES: &CourseList = &CourseList { entries: Vec::new(), playing: None };
const NO_REPLAYS: &ReplayList = &ReplayList { entries: Vec::new(), current: None, best_run: None, clip: None };

pub(super) struct OpenMenu {
    pub(super) menu: Menu,
    /// Whether it opens in its operator's own view, if the screen is split and cannot be paused.
    pub(super) is_private: bool,
    data: MenuData,
}

/// The lists come from disk, so each is `None` until a page needs it.
struct MenuData {
    content: ContentInfo,
    courses: Option<CourseList>,
    replays: Option<ReplayCatalog>,
    online: OnlineInfo,
    seats: SeatsInfo,
    /// Whose records and runs are in the lists.
    profile: ProfileId,
}

impl MenuData {
    fn context<'a>(&'a self, settings: &'a Settings) -> MenuContext<'a> {
        MenuContext {
            settings,
            content: &self.content,
            courses: self.courses.as_ref().unwrap_or(NO_COURSES),
            replays: self.replays.as_ref().map_or(NO_REPLAYS, |catalog| &catalog.list),
            online: &self.online,
            seats: &self.seats,
        }
    }
}

impl OpenMenu {
    /// Call [`Self::refresh`] before using it.
    pub(super) fn new(page: Page, context: &GameContext) -> Self {
        let content = context.content.info(context.user_dir.as_ref());
        Self {
            menu: Menu::new(page, context.window_size),
            is_private: page == Page::Pause,
            data: MenuData {
                content,
                courses: None,
                replays: None,
                online: OnlineInfo::default(),
                seats: SeatsInfo::default(),
                profile: context.seats.profile(context.seats.operator()),
            },
        }
    }

    pub(super) fn context<'a>(&'a self, context: &'a GameContext) -> MenuContext<'a> {
        self.data.context(context.menu_settings())
    }

    pub(super) fn handle_input(&mut self, event: InputEvent, context: &GameContext) -> Vec<MenuEvent> {
        self.menu.handle_input(event, self.data.context(context.menu_settings()))
    }

    pub(super) fn handle_pointer(&mut self, pixel: [f32; 2], context: &GameContext) -> Vec<MenuEvent> {
        self.menu.handle_pointer(pixel, self.data.context(context.menu_settings()))
    }

    pub(super) fn update(&mut self, elapsed: Duration, size: Size, context: &GameContext) -> Vec<MenuEvent> {
        self.menu.update(elapsed, size, self.data.context(context.menu_settings()))
    }

    /// Updates the seats and the online data, and loads any list that the current page needs.
    pub(super) fn refresh(&mut self, screen: &mut dyn Screen, network: &Network, context: &mut GameContext) {
        let page = self.menu.page();
        let operator = context.seats.operator();
        self.data.online = network.online_info(screen.online_info(operator));
        self.data.seats = SeatsInfo { race: screen.race_results(context), ..context.seats_info() };
        for (info, seat) in self.data.seats.list.iter_mut().zip(context.seats.ids()) {
            info.player = screen.player_of(seat).map(|(_, id)| id);
        }
        let profile = context.seats.profile(operator);
        if self.data.profile != profile && (page.needs_courses() || page == Page::Replays) {
            (self.data.profile, self.data.courses, self.data.replays) = (profile, None, None);
        }
        if self.data.replays.is_none() && page.needs_replays() {
            // Every such page comes after the end of a match, whose replay belongs in the list.
            screen.stop_recording(&mut context.toasts);
            let (user_dir, profile_dir) = (context.user_dir.as_ref(), context.profile_dir(profile));
            self.data.replays = Some(ReplayCatalog::load(user_dir, profile_dir.as_ref(), screen.replay_file()));
        }
        if self.data.courses.is_none() {
            self.data.courses = context.course_list(page, &screen.status());
        }
    }

    /// Updates what the menu shows of the clip in the replay under it.
    pub(super) fn refresh_clip(&mut self, screen: ActiveScreen, is_exporting: bool) {
        let (Some(ReplayCatalog { list, .. }), ActiveScreen::Replay(player)) = (&mut self.data.replays, screen) else {
            return;
        };
        let presets = list.clip.take().map_or_else(preset_list, |clip| clip.presets);
        list.clip = Some(ClipInfo { range: player.clip_range(), has_marks: player.has_marks(), presets, is_exporting });
    }

    pub(super) fn reload_content(&mut self, context: &GameContext) {
        self.data.content = context.content.info(context.user_dir.as_ref());
    }

    /// Each tuning has records of its own.
    pub(super) fn reload_courses(&mut self, context: &mut GameContext) {
        if let Some(list) = &mut self.data.courses {
            *list = context.courses().list(list.playing);
        }
    }

    /// The next [`Self::refresh`] lists the folder again.
    pub(super) fn invalidate_replays(&mut self) {
        self.data.replays = None;
    }

    pub(super) fn replay_path(&self, index: usize) -> Option<&Path> {
        self.data.replays.as_ref()?.path(index)
    }
}
