//! A challenge from its countdown to its results, with a bot at the keys.

use driver::{GameDriver, launch};
use systemflare_career::Rung;
use systemflare_core::Skill;
use systemflare_game::{ChallengeSource, Launch};
use systemflare_sim::Level;

use crate::tour::{ESCAPE, Step};
use crate::{BenchResult, Gallery, STANDARD};

/// The start of each picture's name, and the rung that it shows.
const RUNGS: [(&str, &str); 3] =
    [("challenge", "bell-ringer"), ("challenge-duel", "first-light"), ("challenge-survival", "the-swarm")];
const STEPS: [(&str, Step); 4] = [
    ("countdown", |driver| driver.wait(1.0)),
    ("hud", |driver| driver.play_as_bot(Skill::Hard, 22.0)),
    ("pause", |driver| driver.tap(ESCAPE).wait(0.5)),
    ("results", |driver| driver.tap(ESCAPE).play_as_bot(Skill::Hard, 200.0).wait(6.0).tap(ESCAPE).wait(2.0)),
];

pub(crate) fn render(gallery: &Gallery) -> BenchResult {
    RUNGS.into_iter().try_for_each(|(prefix, rung)| render_rung(gallery, prefix, rung))
}

fn render_rung(gallery: &Gallery, prefix: &str, rung: &str) -> BenchResult {
    let steps = STEPS.map(|(name, step)| (format!("{prefix}-{name}"), step));
    let Some(last) = steps.iter().rposition(|(name, _)| gallery.wants(name)) else { return Ok(()) };
    let (home, level) = (tempfile::tempdir()?, Level::new(Default::default(), Default::default()));
    let challenge = Rung::find(rung).map(ChallengeSource::Rung);
    let mut launch = Launch { challenge, ..launch(home.path(), level) };
    launch.settings.override_for_run(|settings| settings.video.graphics.quality = gallery.quality);
    let mut driver = GameDriver::new(launch, STANDARD, gallery.open_renderer(STANDARD)?);
    for (name, step) in &steps[..=last] {
        step(&mut driver).scene();
        if gallery.wants(name) {
            let scene = driver.scene();
            gallery.add(name, &scene, &mut driver.renderer)?;
        }
    }
    Ok(())
}
