//! Drops the second copy of a pad that the system lists twice, as it does under Steam Input.
//!
//! The copy would otherwise press everything twice, and join as a second player. It is known by its first deliberate
//! input, which repeats another pad's at the same instant.

use std::collections::BTreeMap;
use std::time::{Duration, SystemTime};

use gilrs::Axis;

use crate::{Control, DeviceId, InputEvent, InputKind, PadId};

/// A copy's input comes within this time of the original's.
const MAX_DELAY: Duration = Duration::from_millis(40);

/// A deliberate input.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Signal {
    Press(Control),
    /// With whether it is toward the axis's positive end.
    Tilt(Axis, bool),
}

#[derive(Debug, Default)]
struct PadHistory {
    /// The pad that it repeats.
    original: Option<PadId>,
    /// When each signal was last given.
    signals: Vec<(Signal, SystemTime)>,
}

impl PadHistory {
    fn time_of(&self, signal: Signal) -> Option<SystemTime> {
        self.signals.iter().find(|(given, _)| *given == signal).map(|(_, time)| *time)
    }

    /// Whether it gave `signal` at about `time`, or later.
    fn has_given(&self, signal: Signal, time: SystemTime) -> bool {
        self.time_of(signal).is_some_and(|given| time.duration_since(given).unwrap_or_default() <= MAX_DELAY)
    }
}

#[derive(Debug, Default)]
pub(crate) struct EchoFilter(BTreeMap<PadId, PadHistory>);

impl EchoFilter {
    /// The events to pass on for one that happened at `time`.
    pub(crate) fn filter(&mut self, event: InputEvent, time: SystemTime) -> Vec<InputEvent> {
        let DeviceId::Pad(pad) = event.device else { return vec![event] };
        match event.kind {
            InputKind::Disconnect => self.0.retain(|id, history| *id != pad && history.original != Some(pad)),
            InputKind::Press(control) => self.record(pad, Signal::Press(control), time),
            InputKind::Axis(axis, value) if event.active_device().is_some() => {
                self.record(pad, Signal::Tilt(axis, value > 0.0), time);
            }
            // Two people began at the same instant. The press that tells them apart comes late, and is not lost.
            InputKind::Release(control) if self.was_own_press(pad, control) => {
                self.0.entry(pad).or_default().original = None;
                return vec![InputEvent { kind: InputKind::Press(control), ..event }, event];
            }
            InputKind::Release(_) | InputKind::Axis(..) | InputKind::MouseMotion(_) => {}
        }
        if self.0.get(&pad).is_some_and(|history| history.original.is_some()) { Vec::new() } else { vec![event] }
    }

    fn record(&mut self, pad: PadId, signal: Signal, time: SystemTime) {
        let is_original = |history: &PadHistory| history.original.is_none() && history.has_given(signal, time);
        let original = self.0.iter().find(|(_, history)| is_original(history)).map(|(id, _)| *id);
        let history = self.0.entry(pad).or_insert_with(|| PadHistory { original, signals: Vec::new() });
        history.signals.retain(|(given, _)| *given != signal);
        history.signals.push((signal, time));
    }

    /// Whether `pad` is taken for a copy, and its original did not join in its last press of `control`.
    fn was_own_press(&self, pad: PadId, control: Control) -> bool {
        let signal = Signal::Press(control);
        let Some(copy) = self.0.get(&pad) else { return false };
        let original = copy.original.and_then(|id| self.0.get(&id));
        original.zip(copy.time_of(signal)).is_some_and(|(original, time)| !original.has_given(signal, time))
    }
}
