//! The chat that all the local players read, and whom they have muted.

use std::collections::BTreeSet;
use std::time::Duration;

use systemflare_net::ClientEvent;
use systemflare_ui::ChatLog;

#[derive(Default)]
pub(super) struct Chat {
    log: ChatLog,
    /// By name, so that reconnecting does not unmute.
    muted: BTreeSet<String>,
}

impl Chat {
    pub(super) fn log(&self) -> &ChatLog {
        &self.log
    }

    pub(super) fn update(&mut self, elapsed: Duration) {
        self.log.update(elapsed);
    }

    /// Every connection gets what is meant for everybody, so only the first one's is shown. `addressee` is the name of
    /// the connection's player, if the screen is shared.
    pub(super) fn receive(&mut self, event: ClientEvent, is_first: bool, addressee: Option<&str>) {
        match event {
            ClientEvent::Chat { .. } | ClientEvent::Notice(_) if !is_first => {}
            ClientEvent::Chat { name, .. } if self.is_muted(&name) => {}
            ClientEvent::Chat { name, text, .. } => self.log.push(Some(name), text),
            ClientEvent::Notice(text) => self.log.push(None, text),
            ClientEvent::PrivateNotice(text) => match addressee {
                Some(name) => self.log.push(None, format!("To {name}: {text}")),
                None => self.log.push(None, text),
            },
        }
    }

    pub(super) fn is_muted(&self, name: &str) -> bool {
        self.muted.contains(name)
    }

    pub(super) fn toggle_mute(&mut self, name: &str) {
        if !self.muted.remove(name) {
            self.muted.insert(name.to_owned());
            self.log.remove_speaker(name);
        }
    }
}
