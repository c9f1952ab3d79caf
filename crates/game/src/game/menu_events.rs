//! Dispatches the menu's events to the settings, the content, the network and the running screen.

mod seats;

use systemflare_core::{Mutator, Mutators};
use systemflare_ui::{ChoiceList, MenuEvent, MenuRequest, OnlineAction};

use super::Game;
use crate::capture::create_folder;
use crate::context::GameContext;
use crate::hot_reload::cycle_index;
use crate::library::folder_name;
use crate::transition::{NextScreen, Transition};

impl Game {
    pub(super) fn handle_menu_events(&mut self, events: Vec<MenuEvent>) {
        for event in events {
            match event {
                MenuEvent::Feedback(feedback) => self.context.feedback.push(feedback),
                MenuEvent::SetSettings(settings) => {
                    self.context.edit_settings(self.context.seats.operator(), |own| *own = *settings);
                }
                MenuEvent::Request(request) => {
                    let transition = self.handle_request(request);
                    self.apply(transition);
                }
            }
        }
        self.refresh_menu();
    }

    fn handle_request(&mut self, request: MenuRequest) -> Transition {
        match request {
            MenuRequest::Resume => Transition::CloseMenu,
            MenuRequest::Leave => Transition::Switch(NextScreen::Attract),
            MenuRequest::Quit => Transition::Quit,
            MenuRequest::StartMatch => Transition::Switch(self.context.new_match()),
            MenuRequest::StartCourse(id) => {
                self.context.trial_plan = None;
                Transition::Switch(NextScreen::Course(id))
            }
            MenuRequest::StartChallenge(id) => match self.context.challenges.source(id) {
                Some(source) => Transition::Switch(NextScreen::Challenge(source)),
                None => Transition::Stay,
            },
            MenuRequest::Career(action) => self.handle_career_action(action),
            MenuRequest::Trial(action) => self.handle_trial_action(action),
            MenuRequest::SelectArena(id) => {
                if self.context.select_arena(id)
                    && let Some(open) = &mut self.menu
                {
                    self.context.leave_rotation();
                    open.menu.pop_page();
                }
                self.stay(Self::reload_menu_content)
            }
            MenuRequest::OpenFolder(folder) => {
                self.stay(|it| it.open_folder(create_folder(folder_name(folder), it.context.user_dir.as_ref())))
            }
            MenuRequest::WatchReplay(index) => match self.menu.as_ref().and_then(|menu| menu.replay_path(index)) {
                Some(path) => Transition::Switch(NextScreen::Replay(path.to_owned())),
                None => Transition::Stay,
            },

            MenuRequest::Restart | MenuRequest::Online(OnlineAction::ToggleSpectate | OnlineAction::ToggleMute(_)) => {
                self.screen.handle_request(request, &mut self.context)
            }
            MenuRequest::KeepReplay => {
                if let Some(menu) = &mut self.menu {
                    menu.invalidate_replays();
                }
                self.screen.handle_request(request, &mut self.context)
            }

            MenuRequest::Clip(action) => self.handle_clip_action(action),

            MenuRequest::Seat(action) => self.handle_seat_action(action),
            MenuRequest::Cycle { list: ChoiceList::Seat(choice), forward } => self.cycle_seat_choice(choice, forward),

            MenuRequest::Cycle { list: ChoiceList::Filter(filter), forward } => {
                self.stay(|it| it.network.cycle_filter(filter, forward))
            }
            MenuRequest::Online(action) => self.network.handle_action(action, &mut self.context),
            MenuRequest::Cycle { list: ChoiceList::Access, forward } => {
                self.stay(|it| it.network.cycle_access(forward))
            }
            MenuRequest::Cycle { list: ChoiceList::Listing, .. } => {
                self.stay(|it| it.network.toggle_listing(&mut it.context))
            }
            MenuRequest::Host(action) => {
                let transition = self.network.handle_host_action(action, &mut self.context);
                // It may have selected the arena that is being played.
                self.reload_menu_content();
                transition
            }
            MenuRequest::Lobby(action) => self.stay(|it| it.handle_lobby_action(action)),
            MenuRequest::Cycle { list: ChoiceList::Team, forward } => self.stay(|it| it.cycle_team(forward)),
            MenuRequest::Cycle { list: ChoiceList::Frame, forward } => self.stay(|it| it.cycle_frame(forward)),

            MenuRequest::Cycle { list: ChoiceList::Arenas, forward } => self.edit_content(|it| {
                // The first step shows the arena that was selected all along.
                if !it.leave_rotation() {
                    it.cycle_arena(forward);
                }
            }),
            MenuRequest::Cycle { list: ChoiceList::Tunings, forward } => {
                self.edit_content(|it| it.content.cycle_tuning(forward, it.user_dir.as_ref(), &mut it.settings))
            }
            MenuRequest::Cycle { list: ChoiceList::Mutators, forward } => {
                self.edit_mutators(|chosen| step_mutators(chosen, forward))
            }
            MenuRequest::Cycle { list: ChoiceList::Mutator(mutator), .. } => {
                self.edit_mutators(|chosen| chosen.toggled(mutator))
            }
            MenuRequest::SetTuning { key, value } => {
                self.edit_content(|it| it.content.set_tuning_value(key, value, &mut it.toasts))
            }
            MenuRequest::RevertTuning => self.edit_content(|it| it.content.revert_tuning()),
            MenuRequest::SaveTuning => {
                self.edit_content(|it| it.content.save_tuning(it.user_dir.as_ref(), &mut it.settings, &mut it.toasts))
            }
        }
    }

    /// The menu shows the edit at once. The screen gets it in a later update.
    fn edit_content(&mut self, edit: impl FnOnce(&mut GameContext)) -> Transition {
        edit(&mut self.context);
        self.reload_menu_content();
        Transition::Stay
    }

    fn edit_mutators(&mut self, edit: impl FnOnce(Mutators) -> Mutators) -> Transition {
        let chosen = &mut self.context.settings.setup.mutators;
        *chosen = edit(*chosen);
        Transition::Stay
    }

    pub(super) fn reload_menu_content(&mut self) {
        if let Some(menu) = &mut self.menu {
            menu.reload_content(&self.context);
        }
    }

    /// For a request that leaves the screen and the page as they are.
    fn stay(&mut self, handle: impl FnOnce(&mut Self)) -> Transition {
        handle(self);
        Transition::Stay
    }
}

/// Steps through none and each mutator alone. Several are left as they are, so that one press cannot lose them.
fn step_mutators(chosen: Mutators, forward: bool) -> Mutators {
    let alone = Mutator::all().map(|mutator| Mutators::NONE.toggled(mutator));
    let choices: Vec<_> = [Mutators::NONE].into_iter().chain(alone).collect();
    let current = choices.iter().position(|&choice| choice == chosen);
    if current.is_some() { choices[cycle_index(current, choices.len(), forward)] } else { chosen }
}
