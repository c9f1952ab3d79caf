//! Devices that come and go. The test plays the sound card, and pulls the samples itself.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use systemflare_audio::{AudioDevice, AudioOutput, DeviceRequest};

use super::*;

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(60);
/// A pace well above real time.
const AMPLE: usize = 8;

struct FakeDevice {
    is_lost: Arc<AtomicBool>,
    _open: Sender<()>,
}

impl AudioDevice for FakeDevice {
    fn is_current(&self) -> bool {
        !self.is_lost.load(Ordering::Relaxed)
    }
}

/// The test's end of a [`FakeDevice`].
struct Card {
    request: DeviceRequest,
    is_lost: Arc<AtomicBool>,
    open: Receiver<()>,
}

impl Card {
    fn pull(&mut self, ticks: usize) -> Vec<i16> {
        self.request.mix.by_ref().take(ticks * 800).map(|sample| (sample * 32767.0) as i16).collect()
    }

    /// Meanwhile it pulls this many ticks in every 20 ms or more.
    fn wait_until_closed(mut self, pace: usize) {
        const PERIOD: Duration = Duration::from_millis(20);
        let is_closed = |_| {
            self.pull(pace);
            self.open.recv_timeout(PERIOD) == Err(RecvTimeoutError::Disconnected)
        };
        assert!((0..PATIENCE.div_duration_f64(PERIOD) as u32).any(is_closed));
    }
}

/// Each try at opening a device hangs until the test answers it.
struct System(Receiver<(DeviceRequest, Sender<Option<FakeDevice>>)>);

impl System {
    fn new() -> (Self, AudioOutput) {
        let (tries, system) = channel();
        let open = move |request| {
            let (answer, answered) = channel();
            tries.send((request, answer)).ok()?;
            answered.recv().ok()?
        };
        (Self(system), AudioOutput::with_device(Seed(0), open))
    }

    fn refuse(&self) {
        self.0.recv_timeout(PATIENCE).unwrap().1.send(None).unwrap();
    }

    fn plug_in(&self) -> Card {
        let (request, answer) = self.0.recv_timeout(PATIENCE).unwrap();
        let (is_lost, (_open, open)) = (Arc::new(AtomicBool::new(false)), channel());
        answer.send(Some(FakeDevice { is_lost: Arc::clone(&is_lost), _open })).unwrap();
        Card { request, is_lost, open }
    }
}

fn play_unheard(speakers: &mut AudioOutput, setup: &ScenarioBuilder, ticks: u32) {
    let mut scenario = setup.load(ticks);
    while let Some(world) = scenario.step() {
        speakers.play_tick(world, ME);
    }
}

/// A second in the menu.
fn listen(speakers: &mut AudioOutput, card: &mut Card) -> Tape {
    let tick = |_| {
        speakers.idle();
        card.pull(1)
    };
    (0..120).flat_map(tick).collect()
}

#[test]
fn play_goes_on_with_no_device_and_a_new_one_plays_none_of_what_it_missed() {
    let (system, mut speakers) = System::new();
    system.refuse();
    play_unheard(&mut speakers, &pile_up(weightless()), 120);
    let mut card = system.plug_in();
    assert_within(listen(&mut speakers, &mut card).peak(), 0.02..0.15);
}

#[test]
fn a_device_that_fails_or_is_no_longer_the_default_is_replaced_at_the_same_volume() {
    let (system, mut speakers) = System::new();
    speakers.set_volumes(Volumes::new(0.4, 1.0, 1.0));
    let mut first = system.plug_in();
    let before = listen(&mut speakers, &mut first).loudness();
    first.is_lost.store(true, Ordering::Relaxed);
    first.wait_until_closed(AMPLE);
    system.refuse();

    let mut second = system.plug_in();
    assert_within(listen(&mut speakers, &mut second).loudness() / before, 0.9..1.1);
    drop(speakers);
    second.wait_until_closed(AMPLE);
}

#[test]
fn a_device_that_stops_without_a_word_is_replaced() {
    let (system, mut speakers) = System::new();
    system.plug_in().wait_until_closed(0);
    assert!(listen(&mut speakers, &mut system.plug_in()).peak() > 0.02);
}

#[test]
fn a_device_that_cannot_keep_up_is_reopened_with_a_longer_buffer() {
    let (system, _speakers) = System::new();
    for frames in [512, 1024] {
        let card = system.plug_in();
        assert_eq!(card.request.buffer_frames, frames);
        card.wait_until_closed(1);
    }
    assert_eq!(system.plug_in().request.buffer_frames, 2048);
}

#[test]
fn nothing_sounds_before_the_game_speaks_and_the_wind_drops_if_it_hangs() {
    let (system, mut speakers) = System::new();
    let mut card = system.plug_in();
    assert_eq!(Tape::from_iter(card.pull(60)).peak(), 0.0);
    speakers.set_volumes(EFFECTS_ALONE);
    play_unheard(&mut speakers, &weightless().speed(TERMINAL), 1);
    let tape = Tape::from_iter(card.pull(240));
    assert!(tape.during(30..60).loudness() > 0.03 && tape.during(210..240).peak() == 0.0);
}

#[test]
fn ticks_that_come_in_bursts_neither_clip_nor_click() {
    let (system, mut speakers) = System::new();
    let (mut game, mut card, mut samples) = (bot_match(), system.plug_in(), Vec::new());
    speakers.set_volumes(FULL);
    // Frames at 30 a second, and now and then a stall of half a second.
    for frame in 0..240 {
        let ticks = if frame % 60 == 59 { 60 } else { 4 };
        samples.extend(card.pull(ticks));
        (0..ticks).for_each(|_| speakers.play_tick(game.step(), ME));
    }
    let tape = Tape::from_iter(samples);
    assert!(tape.loudness() > 0.05);
    tape.assert_clean();
}
