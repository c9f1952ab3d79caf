//! The open menu, with a cache of the game's data that its pages show.

use std::path::Path;
use std::time::Duration;

use systemflare_course::CourseKind;
use systemflare_input::InputEvent;
use systemflare_scene::Size;
use systemflare_settings::ProfileId;
use systemflare_ui::{
    ArenaList, CareerInfo, ChallengeInfo, ClipInfo, ContentInfo, CourseList, LobbyInfo, LobbyStage, Menu, MenuContext,
    MenuEvent, OnlineInfo, Page, ReplayList, SeatsInfo, ShownLevel,
};

use crate::capture::preset_list;
use crate::catalog::ReplayCatalog;
use crate::context::GameContext;
use crate::network::Network;
use crate::screens::{ActiveScreen, Screen};

const NO_REPLAYS: &ReplayList = &ReplayList { entries: Vec::new(), current: None, best_run: None, clip: None };

pub(super) struct OpenMenu {
    pub(super) menu: Menu,
    /// Whether it opens in its operator's own view, if the screen is split and cannot be paused.
    pub(super) is_private: bool,
    data: MenuData,
}

struct MenuData {
    content: ContentInfo,
    arenas: ArenaList,
    courses: CourseList,
    challenge: Option<ChallengeInfo>,
    /// The revisions of the library, the times and the ghosts that those two lists are of.
    revisions: Option<[u64; 3]>,
    /// It comes from disk, so it is `None` until a page needs it.
    replays: Option<ReplayCatalog>,
    online: OnlineInfo,
    seats: SeatsInfo,
    /// Whose records and runs are in the lists.
    profile: ProfileId,
    /// Whether they have any record.
    has_records: bool,
    /// The page at the last refresh.
    page: Option<Page>,
}

impl MenuData {
    fn context<'a>(&'a self, context: &'a GameContext) -> MenuContext<'a> {
        MenuContext {
            settings: context.menu_settings(),
            content: &self.content,
            arenas: &self.arenas,
            pictures: context.pictures.textures(),
            courses: &self.courses,
            career: CareerInfo {
                earned: context.careers.of(context.operator_profile()),
                unseen: context.careers.unseen(context.operator_profile()),
                files: &context.challenges.files,
            },
            challenge: self.challenge,
            replays: self.replays.as_ref().map_or(NO_REPLAYS, |catalog| &catalog.list),
            online: &self.online,
            seats: &self.seats,
        }
    }
}

impl OpenMenu {
    /// Call [`Self::refresh`] before using it.
    pub(super) fn new(page: Page, context: &GameContext) -> Self {
        let content = context.content.info(&context.library, context.user_dir.as_ref());
        Self {
            menu: Menu::new(page, context.window_size),
            is_private: page == Page::Pause,
            data: MenuData {
                content,
                arenas: ArenaList::default(),
                courses: CourseList::default(),
                challenge: None,
                revisions: None,
                replays: None,
                online: OnlineInfo::default(),
                seats: SeatsInfo::default(),
                profile: context.operator_profile(),
                has_records: false,
                page: None,
            },
        }
    }

    pub(super) fn context<'a>(&'a self, context: &'a GameContext) -> MenuContext<'a> {
        self.data.context(context)
    }

    pub(super) fn handle_input(&mut self, event: InputEvent, context: &GameContext) -> Vec<MenuEvent> {
        self.menu.handle_input(event, self.data.context(context))
    }

    pub(super) fn handle_pointer(&mut self, pixel: [f32; 2], context: &GameContext) -> Vec<MenuEvent> {
        self.menu.handle_pointer(pixel, self.data.context(context))
    }

    pub(super) fn update(&mut self, elapsed: Duration, size: Size, context: &GameContext) -> Vec<MenuEvent> {
        self.menu.update(elapsed, size, self.data.context(context))
    }

    /// Updates the seats and the online data, and loads any list that the current page needs.
    pub(super) fn refresh(&mut self, screen: &mut dyn Screen, network: &Network, context: &mut GameContext) {
        let page = self.menu.page();
        let operator = context.seats.operator();
        self.data.online = network.online_info(screen.online_info(operator));
        self.data.challenge = screen.status().challenge;
        let has_queue = screen.player_of(operator).is_some_and(|(world, _)| !world.referee().queue().is_empty());
        let has_waves = screen.player_of(operator).is_some_and(|(world, _)| world.referee().mode().info().has_waves);
        self.data.seats =
            SeatsInfo { race: screen.race_results(context), has_queue, has_waves, ..context.seats_info() };
        for (info, seat) in self.data.seats.list.iter_mut().zip(context.seats.ids()) {
            info.player = screen.player_of(seat).map(|(_, id)| id);
        }
        let profile = context.seats.profile(operator);
        if self.data.profile != profile
            && (page.needs_courses() || page.is_main() || matches!(page, Page::Replays | Page::Profile))
        {
            (self.data.profile, self.data.revisions, self.data.replays) = (profile, None, None);
        }
        if self.data.replays.is_none() && page.needs_replays() {
            // Every such page comes after the end of a match, whose replay belongs in the list.
            screen.stop_recording(&mut context.toasts);
            let (user_dir, profile_dir) = (context.user_dir.as_ref(), context.profile_dir(profile));
            self.data.replays = Some(ReplayCatalog::load(user_dir, profile_dir.as_ref(), screen.replay_file()));
        }
        if self.data.page.replace(page) != Some(page) && page == Page::Career {
            context.challenges.rescan(context.user_dir.as_ref());
        }
        self.refresh_levels(screen, context);
    }

    fn refresh_levels(&mut self, screen: &dyn Screen, context: &mut GameContext) {
        let (page, status, data) = (self.menu.page(), screen.status(), &mut self.data);
        // Online, a lesson would take the player off the server, so the offer waits for the main menu.
        let may_offer = matches!(page, Page::Results | Page::TutorialComplete | Page::Title) && !status.is_online;
        if may_offer && data.courses.offer.is_none() && data.revisions.is_none() {
            data.courses.offer = context.take_lesson_offer(data.profile);
        }
        if data.revisions.is_none() {
            data.has_records = context.profile_dir(data.profile).is_some_and(|dir| dir.has_records());
        }
        // Launch stays quick for a player who has no record yet, and for one who is past the tutorial.
        let may_be_learning = data.has_records && context.careers.of(data.profile).stars.total() == 0;
        if matches!(page, Page::Lessons | Page::Profile) || (page.is_main() && may_be_learning) {
            context.read_lessons(data.profile);
        }
        let is_voting = matches!(data.online.lobby, Some(LobbyInfo { stage: LobbyStage::Vote { .. }, .. }));
        if let (true, None, ActiveScreen::Online(session)) = (is_voting, &data.arenas.played, screen.as_active()) {
            data.arenas.played = Some(context.library.add_unlisted(session.world().level().arena()));
        }
        let revisions = Some([context.library.revision(), context.progress.revision(), context.ghosts.revision()]);
        if std::mem::replace(&mut data.revisions, revisions) != revisions {
            let shelf = &context.library.arenas;
            data.arenas.entries = shelf.listed().map(|level| level.entry.clone()).collect();
            data.arenas.unlisted = shelf.unlisted();
            data.courses = CourseList { offer: data.courses.offer, ..context.course_list(data.profile, status.course) };
        }
    }

    pub(super) fn shown_levels(&self, context: &GameContext) -> Vec<ShownLevel> {
        let mut shown = self.menu.shown_levels(self.context(context));
        // Both pages count the medals and the lessons. A medal is the next goal once every star is won.
        let (page, stars) = (self.menu.page(), &context.careers.of(self.data.profile).stars);
        if page == Page::Profile || (page.is_main() && (self.data.has_records || stars.next_goal().is_none())) {
            let built_in =
                [CourseKind::Lesson, CourseKind::Trial].into_iter().flat_map(|it| self.data.courses.built_in(it));
            shown.extend(built_in.map(|entry| ShownLevel { id: entry.level.id, picture: None, is_featured: false }));
        }
        shown
    }

    /// Whose records it shows.
    pub(super) fn profile(&self) -> ProfileId {
        self.data.profile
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
        self.data.content = context.content.info(&context.library, context.user_dir.as_ref());
    }

    /// The next [`Self::refresh`] lists the folder again.
    pub(super) fn invalidate_replays(&mut self) {
        self.data.replays = None;
    }

    pub(super) fn replay_path(&self, index: usize) -> Option<&Path> {
        self.data.replays.as_ref()?.path(index)
    }
}
