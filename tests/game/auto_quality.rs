//! Auto quality, against simulated devices.

use std::time::Duration;

use systemflare_core::{RngStream, Seed};
use systemflare_game::{AutoQuality, FrameReport};
use systemflare_scene::{Graphics, Quality};

/// What is drawn: a preset, and a render scale.
type Setting = (Quality, f64);

/// Times are in milliseconds.
#[derive(Clone, Copy)]
struct Device {
    /// A frame on Low at full scale. Medium takes twice that, and High three times.
    gpu: f64,
    cpu: f64,
    hertz: f64,
    vsync: bool,
}

const LAPTOP: Device = Device { gpu: 7.0, cpu: 2.0, hertz: 60.0, vsync: true };

struct Run {
    auto: AutoQuality,
    seed: u64,
    seconds: f64,
    /// When the picture changed, and to what.
    changes: Vec<(f64, Setting)>,
    /// The last `play`'s time in frames that came late, as a share of its length.
    late: f64,
}

impl Run {
    fn new(best: Quality, seed: u64) -> Self {
        Self { auto: AutoQuality::new(best), seed, seconds: 0.0, changes: Vec::new(), late: 0.0 }
    }

    fn setting(&self) -> Setting {
        let graphics = self.auto.apply(Graphics::default());
        (graphics.quality, graphics.render_scale)
    }

    /// The player is dead for 2 s in each 15. Frames vary by a tenth, and one in 300 is a hitch of 150 ms.
    fn play(&mut self, device: Device, seconds: f64) -> &mut Self {
        let (mut rng, end, refresh) =
            (Seed(self.seed).stream(RngStream::World), self.seconds + seconds, 1000.0 / device.hertz);
        self.late = 0.0;
        while self.seconds < end {
            let before @ (quality, scale) = self.setting();
            let preset = [Quality::Low, Quality::Medium, Quality::High].iter().position(|&it| it == quality).unwrap();
            let gpu = device.gpu * (preset + 1) as f64 * (0.2 + 0.8 * scale * scale);
            let work = gpu.max(device.cpu) * rng.range(0.9, 1.1);
            let shown = if device.vsync { (work / refresh).ceil() * refresh } else { work };
            let elapsed = if rng.range(0.0, 300.0) < 1.0 { 150.0 } else { shown };
            let [elapsed, target] = [elapsed, refresh].map(|time| Duration::from_secs_f64(time / 1000.0));
            self.seconds += elapsed.as_secs_f64();
            self.late += if shown > refresh * 1.1 { shown / 1000.0 / seconds } else { 0.0 };
            self.auto.update(FrameReport { elapsed, target }, is_dead(self.seconds));
            if self.setting() != before {
                self.changes.push((self.seconds, self.setting()));
            }
        }
        self
    }

    fn changes_after(&self, seconds: f64) -> usize {
        self.changes.iter().filter(|(at, _)| *at > seconds).count()
    }
}

fn is_dead(seconds: f64) -> bool {
    seconds % 15.0 > 13.0
}

fn each_seed(test: impl Fn(&mut Run)) {
    for seed in 1..=8 {
        test(&mut Run::new(Quality::High, seed));
    }
}

#[test]
fn a_fast_device_stays_on_high_through_hitches() {
    for vsync in [true, false] {
        each_seed(|run| assert_eq!(run.play(Device { gpu: 1.0, vsync, ..LAPTOP }, 600.0).changes, []));
    }
}

#[test]
fn each_device_gets_the_best_step_that_holds_its_display_within_seconds() {
    let cases = [
        (7.0, 60.0, (Quality::Medium, 1.0)),
        (10.0, 60.0, (Quality::Medium, 0.8)),
        (14.0, 60.0, (Quality::Low, 1.0)),
        (24.0, 60.0, (Quality::Low, 0.7)),
        (36.0, 60.0, (Quality::Low, 0.5)),
        (3.0, 144.0, (Quality::Medium, 1.0)),
        (6.0, 144.0, (Quality::Low, 1.0)),
    ];
    for (gpu, hertz, expected) in cases {
        for vsync in [true, false] {
            let device = Device { gpu, hertz, vsync, ..LAPTOP };
            each_seed(|run| {
                assert_eq!(run.play(device, 8.0).setting(), expected, "{gpu} ms at {hertz} Hz");
                assert!(run.play(device, 600.0).late < 0.01, "{gpu} ms at {hertz} Hz: {} late", run.late);
            });
        }
    }
}

#[test]
fn no_device_makes_it_flicker() {
    // Some of these are on the very edge of a step.
    for half_milliseconds in (8..100).step_by(3) {
        for vsync in [true, false] {
            let device = Device { gpu: f64::from(half_milliseconds) / 2.0, vsync, ..LAPTOP };
            let mut run = Run::new(Quality::High, 1);
            run.play(device, 1800.0);
            // At most four tries of a better step in half an hour, each undone, and two in the last 25 minutes.
            assert!(run.changes_after(15.0) <= 9, "{} ms: {:?}", device.gpu, run.changes);
            assert!(run.changes_after(300.0) <= 4, "{} ms: {:?}", device.gpu, run.changes);
        }
    }
}

#[test]
fn it_steps_up_only_out_of_the_fight() {
    each_seed(|run| {
        let tries = run.play(LAPTOP, 600.0).changes.iter().filter(|(_, (quality, _))| *quality == Quality::High);
        let times: Vec<f64> = tries.map(|(at, _)| *at).collect();
        assert!(!times.is_empty() && times.iter().all(|&at| is_dead(at)), "{times:?}");
    });
}

#[test]
fn it_climbs_back_when_a_load_has_passed() {
    let fast = Device { gpu: 3.0, ..LAPTOP };
    each_seed(|run| {
        assert_eq!(run.play(fast, 30.0).play(Device { gpu: 24.0, ..fast }, 10.0).setting(), (Quality::Low, 0.7));
        assert_eq!(run.play(fast, 150.0).setting(), (Quality::High, 1.0));
    });
}

#[test]
fn it_keeps_the_picture_when_the_processor_is_the_limit() {
    for vsync in [true, false] {
        each_seed(|run| {
            run.play(Device { gpu: 2.0, cpu: 25.0, vsync, ..LAPTOP }, 600.0);
            assert_eq!((run.setting(), run.changes_after(10.0)), ((Quality::High, 1.0), 0));
        });
    }
}

#[test]
fn a_device_that_can_never_keep_up_stays_on_the_cheapest_step() {
    each_seed(|run| {
        run.play(Device { gpu: 150.0, ..LAPTOP }, 600.0);
        assert_eq!((run.setting(), run.changes_after(15.0)), ((Quality::Low, 0.5), 0));
    });
}

#[test]
fn it_never_goes_above_the_renderers_own_choice() {
    assert_eq!(Run::new(Quality::Low, 1).play(Device { gpu: 1.0, ..LAPTOP }, 300.0).setting(), (Quality::Low, 1.0));
}
