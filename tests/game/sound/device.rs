//! Devices that come and go. Each test stands in for the device, and pulls the samples itself.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use systemflare_audio::{AudioDevice, AudioOutput, DeviceRequest};

use super::*;

/// Only a hang takes this long.
const TIMEOUT: Duration = Duration::from_secs(60);
/// A pace well above real time.
const FAST_PACE: usize = 8;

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
struct FakeDeviceHandle {
    request: DeviceRequest,
    is_lost: Arc<AtomicBool>,
    open: Receiver<()>,
}

impl FakeDeviceHandle {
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
        assert!((0..TIMEOUT.div_duration_f64(PERIOD) as u32).any(is_closed));
    }
}

/// Each try at opening a device hangs until the test answers it.
struct FakeAudioSystem(Receiver<(DeviceRequest, Sender<Option<FakeDevice>>)>);

impl FakeAudioSystem {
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
        self.0.recv_timeout(TIMEOUT).unwrap().1.send(None).unwrap();
    }

    fn plug_in(&self) -> FakeDeviceHandle {
        let (request, answer) = self.0.recv_timeout(TIMEOUT).unwrap();
        let (is_lost, (_open, open)) = (Arc::new(AtomicBool::new(false)), channel());
        answer.send(Some(FakeDevice { is_lost: Arc::clone(&is_lost), _open })).unwrap();
        FakeDeviceHandle { request, is_lost, open }
    }
}

fn play_without_pulling(output: &mut AudioOutput, setup: &ScenarioBuilder, ticks: u32) {
    let mut scenario = setup.load(ticks);
    while let Some(world) = scenario.step() {
        output.play_tick(world, ME);
    }
}

fn pull_menu_second(output: &mut AudioOutput, device: &mut FakeDeviceHandle) -> AudioClip {
    let tick = |_| {
        output.idle();
        device.pull(1)
    };
    (0..120).flat_map(tick).collect()
}

#[test]
fn play_goes_on_with_no_device_and_a_new_one_plays_none_of_what_it_missed() {
    let (system, mut output) = FakeAudioSystem::new();
    system.refuse();
    play_without_pulling(&mut output, &pile_up(weightless()), 120);
    let mut device = system.plug_in();
    assert_within(pull_menu_second(&mut output, &mut device).peak(), 0.02..0.15);
}

#[test]
fn a_device_that_fails_or_is_no_longer_the_default_is_replaced_at_the_same_volume() {
    let (system, mut output) = FakeAudioSystem::new();
    output.set_volumes(volumes(0.4, 1.0, 1.0));
    let mut first = system.plug_in();
    let before = pull_menu_second(&mut output, &mut first).rms();
    first.is_lost.store(true, Ordering::Relaxed);
    first.wait_until_closed(FAST_PACE);
    system.refuse();

    let mut second = system.plug_in();
    assert_within(pull_menu_second(&mut output, &mut second).rms() / before, 0.9..1.1);
    drop(output);
    second.wait_until_closed(FAST_PACE);
}

#[test]
fn a_device_that_stops_pulling_samples_is_replaced() {
    let (system, mut output) = FakeAudioSystem::new();
    system.plug_in().wait_until_closed(0);
    assert!(pull_menu_second(&mut output, &mut system.plug_in()).peak() > 0.02);
}

#[test]
fn a_device_that_cannot_keep_up_is_reopened_with_a_longer_buffer() {
    let (system, _output) = FakeAudioSystem::new();
    for frames in [512, 1024] {
        let device = system.plug_in();
        assert_eq!(device.request.buffer_frames, frames);
        device.wait_until_closed(1);
    }
    assert_eq!(system.plug_in().request.buffer_frames, 2048);
}

#[test]
fn nothing_sounds_before_the_first_tick_and_the_wind_stops_if_the_game_hangs() {
    let (system, mut output) = FakeAudioSystem::new();
    let mut device = system.plug_in();
    assert_eq!(AudioClip::from_iter(device.pull(60)).peak(), 0.0);
    output.set_volumes(EFFECTS_ONLY);
    play_without_pulling(&mut output, &weightless().speed(TERMINAL), 1);
    let clip = AudioClip::from_iter(device.pull(240));
    assert!(clip.during(30..60).rms() > 0.03 && clip.during(210..240).peak() == 0.0);
}

#[test]
fn ticks_that_come_in_bursts_neither_clip_nor_click() {
    let (system, mut output) = FakeAudioSystem::new();
    let (mut game, mut device, mut samples) = (bot_match(), system.plug_in(), Vec::new());
    output.set_volumes(FULL_VOLUME);
    // Frames at 30 a second, and now and then a stall of half a second.
    for frame in 0..240 {
        let ticks = if frame % 60 == 59 { 60 } else { 4 };
        samples.extend(device.pull(ticks));
        for _ in 0..ticks {
            output.play_tick(game.step(), ME);
        }
    }
    let clip = AudioClip::from_iter(samples);
    assert!(clip.rms() > 0.05);
    clip.assert_clean();
}
