//! The console's commands for the invite and the public list.

use systemflare_invite::InviteState;
use systemflare_transport::Purpose;
use tracing::info;

use super::{CommandResult, Console, ConsoleAction, reply};

impl Console {
    /// A new code takes a moment, and is printed when it is ready.
    pub(super) fn invite(&mut self, operand: &str) -> CommandResult {
        match (operand.to_lowercase().as_str(), self.server.invite()) {
            ("", Some(InviteState::Open(code) | InviteState::Interrupted(code, _))) => reply(code.to_string()),
            ("", Some(InviteState::Pending)) => Ok(ConsoleAction::Print(Vec::new())),
            ("", Some(InviteState::Failed(_)) | None) | ("new", _) => {
                self.log_notice(Purpose::Invite)?;
                self.server.replace_invite().map_err(|error| error.to_string())?;
                Ok(ConsoleAction::Print(Vec::new()))
            }
            ("off", _) => {
                self.server.stop_invite();
                reply("there is no invite now".to_owned())
            }
            _ => Err("expected `invite`, `invite new` or `invite off`".to_owned()),
        }
    }

    pub(super) fn public(&mut self, operand: &str) -> CommandResult {
        let is_public = match operand.to_lowercase().as_str() {
            "" => self.server.is_public(),
            "on" => self.log_notice(Purpose::ServerList).map(|()| true)?,
            "off" => false,
            _ => return Err("expected `public`, `public on` or `public off`".to_owned()),
        };
        self.server.set_public(is_public).map_err(|error| error.to_string())?;
        let heading = if is_public { "sending heartbeats" } else { "not sending heartbeats" };
        let masters = self.server.listings().into_iter().map(|listing| listing.to_string());
        Ok(ConsoleAction::Print(std::iter::once(heading.to_owned()).chain(masters).collect()))
    }

    /// Says whom the server is about to contact.
    fn log_notice(&self, purpose: Purpose) -> Result<(), String> {
        let notice = self.server.services().notice(purpose).map_err(|error| error.to_string())?;
        info!("{notice}");
        Ok(())
    }
}
