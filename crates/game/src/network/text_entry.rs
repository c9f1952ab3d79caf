//! What the online pages' text inputs start from, and what is done with their text.

use systemflare_input::DeviceKind;
use systemflare_invite::{InviteCode, JoinTarget, JoinTargetError};
use systemflare_net::{MAX_CHAT_CHARS, MAX_NAME_CHARS, MAX_SERVER_NAME_CHARS, sanitize_text};
use systemflare_settings::Settings;
use systemflare_transport::Purpose;
use systemflare_ui::{CodeEntry, OnlineAction, TextField, TextInput};

use super::dialogs::error_dialog;
use super::{Network, hellos, services};
use crate::context::GameContext;
use crate::transition::Transition;

/// The limit of a typed address or password.
const MAX_TYPED_CHARS: usize = 255;

impl Network {
    /// `settings` and `device` are those of the player who opened it.
    pub(crate) fn text_input(&self, field: TextField, settings: &Settings, device: DeviceKind) -> TextInput {
        let plain = |text: &str, max_chars| TextInput::new(field, text, max_chars, device);
        match field {
            TextField::Name => plain(&settings.online.name, MAX_NAME_CHARS),
            TextField::ServerName => plain(&settings.online.server_name(), MAX_SERVER_NAME_CHARS),
            TextField::ServerPassword => plain(&self.host_options.password, MAX_TYPED_CHARS),
            TextField::Address => plain(&self.last_address, MAX_TYPED_CHARS),
            TextField::InviteCode => {
                let notice = services::notice(&self.services, Purpose::Invite).text;
                let entry = CodeEntry { symbols: InviteCode::SYMBOLS, length: InviteCode::LENGTH, notice };
                TextInput::for_code(entry, &self.last_code, device)
            }
            TextField::Password => plain("", MAX_TYPED_CHARS),
            TextField::Chat => plain("", MAX_CHAT_CHARS),
        }
    }

    pub(crate) fn submit_text(&mut self, field: TextField, text: String, context: &mut GameContext) -> Transition {
        match field {
            TextField::Name => {
                let name = sanitize_text(&text, MAX_NAME_CHARS);
                context.edit_settings(context.seats.operator(), |settings| settings.online.name = name);
            }
            TextField::ServerName => context.settings.online.server = sanitize_text(&text, MAX_SERVER_NAME_CHARS),
            TextField::ServerPassword => self.host_options.password = text,
            TextField::Address | TextField::InviteCode if text.trim().is_empty() => {}
            TextField::Address => return self.submit_address(text, context),
            TextField::InviteCode => {
                let code = text.parse::<InviteCode>();
                self.last_code = text;
                return match code {
                    Ok(code) => self.join(code.into(), hellos::first(context), context),
                    Err(error) => self.fail_to_start(error_dialog("NOT A CODE", &error, OnlineAction::Edit(field))),
                };
            }
            TextField::Password => {
                if let Some(attempt) = &mut self.attempt {
                    attempt.set_password(text);
                    attempt.retry(|first| hellos::with_others(first, context));
                }
            }
            // The online screen sends it.
            TextField::Chat => {}
        }
        Transition::Stay
    }

    fn submit_address(&mut self, text: String, context: &GameContext) -> Transition {
        let transition = match text.parse() {
            Ok(JoinTarget::Address(address)) => self.join(address.into(), hellos::first(context), context),
            // The code's own input says whom joining by it will contact.
            Ok(JoinTarget::Code(_)) | Err(JoinTargetError::Code(_)) => {
                self.last_code = text;
                return Transition::EditText(TextField::InviteCode);
            }
            Err(JoinTargetError::Address(error)) => {
                self.fail_to_start(error_dialog("NOT FOUND", &error, OnlineAction::Edit(TextField::Address)))
            }
        };
        self.last_address = text;
        transition
    }
}
