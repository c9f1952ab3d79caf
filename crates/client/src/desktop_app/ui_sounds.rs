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
        UiFeedback::TimingCue => UiSound::TimingCue,
        UiFeedback::AttemptFailed => UiSound::AttemptFailed,
        UiFeedback::Killcam => UiSound::Killcam,
        UiFeedback::SlowMotion => UiSound::SlowMotion,
        UiFeedback::PodiumWin => UiSound::PodiumWin,
        UiFeedback::PodiumLoss => UiSound::PodiumLoss,
        UiFeedback::Award => UiSound::Award,
        UiFeedback::CountdownTick => UiSound::CountdownTick,
        UiFeedback::Shutter => UiSound::Shutter,
        UiFeedback::ExportDone => UiSound::ExportDone,
    }
}
