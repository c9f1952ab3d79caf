//! The requests from the career's pages.

use systemflare_career::ChallengeFile;
use systemflare_ui::CareerAction;

use super::Game;
use crate::capture::create_folder;
use crate::transition::{NextScreen, Transition};

impl Game {
    pub(super) fn handle_career_action(&mut self, action: CareerAction) -> Transition {
        match action {
            CareerAction::Open => return Transition::Switch(NextScreen::Career(None)),
            CareerAction::OpenCosmetics(kind) => return Transition::Switch(NextScreen::Career(Some(kind))),
            CareerAction::Wear(cosmetic) => self.context.wear(self.context.seats.operator(), cosmetic),
            CareerAction::OpenFolder => {
                self.open_folder(create_folder(ChallengeFile::FOLDER, self.context.user_dir.as_ref()));
            }
        }
        Transition::Stay
    }
}
