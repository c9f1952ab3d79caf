//! The requests about practice and ghosts, from the menu and from a file that is dropped on the window.

use std::path::Path;

use systemflare_store::UserDir;
use systemflare_ui::TrialAction;

use super::Game;
use crate::capture::create_folder;
use crate::catalog::TrialPlan;
use crate::transition::{NextScreen, Transition};

impl Game {
    /// Races the record file that has been dropped on the window.
    pub fn handle_dropped_file(&mut self, path: &Path) {
        if self.is_online() {
            return self.context.toasts.warn("Leave the server first, to race a ghost.");
        }
        self.text_input = None;
        let transition = self.race_ghost(path);
        self.apply(transition);
    }

    pub(super) fn handle_trial_action(&mut self, action: TrialAction) -> Transition {
        match action {
            TrialAction::Practice { course, goal } => {
                self.context.trial_plan = Some(TrialPlan::practice(course, goal));
                return Transition::Switch(NextScreen::Course(course));
            }
            TrialAction::RaceGhost(index) => {
                let path = self.context.ghosts.path(index).map(Path::to_owned);
                return path.map_or(Transition::Stay, |path| self.race_ghost(&path));
            }
            TrialAction::OpenGhostFolder => self.open_ghost_folder(),
            TrialAction::Share(course) => match self.context.share_record(course) {
                Ok(path) => {
                    self.open_ghost_folder();
                    let name = path.file_name().unwrap_or_default().display();
                    self.context.toasts.notify_long(&format!("Send your friend this file from that folder:\n{name}"));
                }
                Err(error) => self.context.toasts.warn(&format!("Your run was not copied.\n{error}")),
            },
        }
        Transition::Stay
    }

    fn race_ghost(&mut self, path: &Path) -> Transition {
        self.context.plan_race(path).map_or(Transition::Stay, |id| Transition::Switch(NextScreen::Course(id)))
    }

    fn open_ghost_folder(&mut self) {
        self.open_folder(create_folder(UserDir::GHOSTS, self.context.user_dir.as_ref()));
    }
}
