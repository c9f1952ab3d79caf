//! The real path, through rodio and ALSA, to a sound card that is a named pipe.

use std::io::Read;

use systemflare_audio::AudioOutput;

use super::*;
use crate::support::subprocess::{assert_passes, fifo, parent_folder, this_test};

/// It takes any rate and format, and only one channel.
const MONO_CARD: &str = r#"
pcm.!default {
    type multi
    slaves.only { channels 1, pcm { type file, file "card", format raw, slave.pcm { type null } } }
    bindings.0 { slave only, channel 0 }
}"#;

#[test]
fn on_a_device_with_one_channel_a_sound_on_the_right_is_as_loud_as_one_on_the_left() {
    let Some(folder) = parent_folder() else {
        let folder = TempFolder::new().with("alsa.conf", MONO_CARD);
        let mut child = this_test(&folder);
        return assert_passes(child.env("ALSA_CONFIG_PATH", folder.path("alsa.conf")).current_dir(folder.path("")));
    };
    let (sender, ticks) = std::sync::mpsc::sync_channel(0);
    let mut card = fifo(folder.join("card"));
    std::thread::spawn(move || {
        let mut tick = [0; 400 * size_of::<f32>()];
        while card.read_exact(&mut tick).is_ok() && sender.send(tick).is_ok() {}
    });
    let mut output = AudioOutput::open(Seed(0));
    output.set_volumes(EFFECTS_ONLY);
    let mut rms = |setup: ScenarioBuilder| {
        let mut scenario = setup.load(120);
        while scenario.step().is_some() {}
        let mut hear_a_tick = || {
            output.play_tick(scenario.world(), ME);
            let bytes = ticks.recv_timeout(std::time::Duration::from_secs(60)).unwrap();
            bytes.as_chunks().0.iter().map(|sample| f64::from(f32::from_ne_bytes(*sample)).powi(2)).sum::<f64>()
        };
        // The pipe still holds what came before, and a device that is reopened is silent for a moment.
        let mut energies: Vec<_> = (0..600).map(|_| hear_a_tick()).skip(200).collect();
        energies.sort_by(f64::total_cmp);
        energies[energies.len() / 2].sqrt()
    };
    let charging = |x: f64| scenario().other_player([x, 0.0, 0.0]).hold("secondary", ALWAYS);
    let [quiet, left, right] = [scenario(), charging(-3.0), charging(3.0)].map(&mut rms);
    assert!(left > 2.0 * quiet, "{left} {quiet}");
    assert_within(right / left, 0.8..1.25);
}
