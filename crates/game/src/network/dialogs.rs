//! What the connection page says of each failure, and what it offers to do about it.

use std::fmt::Display;

use systemflare_invite::InviteError;
use systemflare_net::DownloadProgress;
use systemflare_transport::ConnectError;
use systemflare_ui::{OnlineAction, StatusDialog, TextField};

pub(crate) fn download_message(download: DownloadProgress) -> String {
    format!("Receiving the arena: {}% of {} kB", download.percent(), download.total / 1000)
}

/// `cause`, with a capital and a full stop.
pub(super) fn sentence(cause: &dyn Display) -> String {
    let cause = cause.to_string();
    let (first, rest) = cause.split_at(cause.chars().next().map_or(0, char::len_utf8));
    format!("{}{}.", first.to_uppercase(), rest.trim_end_matches('.'))
}

/// A dialog that shows `cause` as a sentence, and offers `action`.
pub(super) fn error_dialog(headline: &'static str, cause: &dyn Display, action: OnlineAction) -> StatusDialog {
    StatusDialog { headline, message: sentence(cause), action: Some(action) }
}

pub(super) fn connect_dialog(error: &ConnectError) -> StatusDialog {
    if let ConnectError::CertificateChanged { offered, .. } = error {
        let mut dialog = error_dialog("BE CAREFUL", error, OnlineAction::Trust);
        dialog.message += &format!(
            "\n\nAsk its host whether this is the fingerprint on their Server page, or in their log:\n{offered}"
        );
        dialog
    } else if let ConnectError::UnknownName(_) = error {
        error_dialog("NOT FOUND", error, OnlineAction::Edit(TextField::Address))
    } else {
        error_dialog("NOT JOINED", error, OnlineAction::Retry)
    }
}

pub(super) fn invite_dialog(error: &InviteError) -> StatusDialog {
    if matches!(error, InviteError::UnknownCode | InviteError::Expired | InviteError::Overwritten) {
        error_dialog("NOT FOUND", error, OnlineAction::Edit(TextField::InviteCode))
    } else {
        error_dialog("NOT JOINED", error, OnlineAction::Retry)
    }
}
