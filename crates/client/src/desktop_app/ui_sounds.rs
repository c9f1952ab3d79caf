//! Maps the interface's feedback to sounds, since neither of their crates knows the other.

use systemflare_audio::UiSound;
use systemflare_ui::UiFeedback;

pub(super) fn sound_of(feedback: UiFeedback) -> UiSound {
    match feedback {
        UiFeedback::Move => UiSound::Move,
        UiFeedback::Adjust => UiSound::Adjust,
        UiFeedback::Confirm => UiSound::Confirm,
        UiFeedback::Back => UiSound::Back,
        UiFeedback::Refused => UiSound::Refused,
        UiFeedback::Checkpoint => UiSound::Checkpoint,
        UiFeedback::Finish => UiSound::Finish,
        UiFeedback::Medal => UiSound::Medal,
    }
}
