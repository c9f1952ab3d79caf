//! The one thing that the game's thread and the audio thread share.

use std::mem::{swap, take};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::Volumes;
use crate::cue::{Cue, Situation};

/// The most cues that wait at once.
pub(crate) const MOST_CUES: usize = 32;

/// What passes from the game to the synthesiser.
#[derive(Default)]
pub(crate) struct Mail {
    pub(crate) cues: Vec<Cue>,
    pub(crate) situation: Situation,
    pub(crate) volumes: Volumes,
    /// Whether the situation is one that the synthesiser has not seen.
    pub(crate) is_news: bool,
    pub(crate) match_began: bool,
}

#[derive(Default)]
struct Contents {
    mail: Mail,
    collections: u32,
}

#[derive(Clone, Default)]
pub(crate) struct Mailbox(Arc<Mutex<Contents>>);

impl Mailbox {
    fn open(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Leaves `cues`, the most important first. When there is no room, the last of the lowest rank gives way.
    pub(crate) fn post(&self, cues: impl IntoIterator<Item = Cue>) {
        let waiting = &mut self.open().mail.cues;
        for cue in cues {
            if waiting.len() < MOST_CUES {
                waiting.push(cue);
            } else if let Some(least) = waiting.iter_mut().rev().min_by_key(|waiting| waiting.rank)
                && least.rank < cue.rank
            {
                *least = cue;
            }
        }
    }

    pub(crate) fn describe(&self, situation: Situation) {
        let mail = &mut self.open().mail;
        (mail.situation, mail.is_news) = (situation, true);
    }

    pub(crate) fn begin_match(&self) {
        self.open().mail.match_began = true;
    }

    pub(crate) fn set_volumes(&self, volumes: Volumes) {
        self.open().mail.volumes = volumes;
    }

    /// For the audio thread. It never waits, and it trades buffers so that it neither allocates nor frees.
    /// Returns whether it got in.
    pub(crate) fn collect(&self, into: &mut Mail) -> bool {
        into.cues.clear();
        (into.is_news, into.match_began) = (false, false);
        let Ok(mut contents) = self.0.try_lock() else { return false };
        contents.collections = contents.collections.saturating_add(1);
        let mail = &mut contents.mail;
        swap(&mut mail.cues, &mut into.cues);
        (into.volumes, into.is_news, into.match_began) =
            (mail.volumes, take(&mut mail.is_news), take(&mut mail.match_began));
        if into.is_news {
            swap(&mut mail.situation, &mut into.situation);
        }
        true
    }

    /// How many blocks have been played since this was last asked. If none, the cues are stale, and are thrown away.
    pub(crate) fn take_collections(&self) -> u32 {
        let mut contents = self.open();
        if contents.collections == 0 {
            contents.mail.cues.clear();
        }
        take(&mut contents.collections)
    }
}
