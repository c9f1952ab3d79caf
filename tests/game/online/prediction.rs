//! Prediction error, event deduplication and error smoothing, at 100 ms with 2 % loss.

use systemflare_core::{DT, PlayerId, Seed};
use systemflare_net::PredictionErrorHistogram;
use systemflare_server::ServerRules;
use systemflare_sim::{Event, Mode};
use testkit::network::LinkConditions;

use super::harness::{NetHarness, arena};

type EventFilter<'a> = &'a dyn Fn(&Event) -> bool;

fn count(events: &[Event], chosen: impl Fn(&Event) -> bool) -> usize {
    events.iter().filter(|event| chosen(event)).count()
}

#[test]
fn a_player_alone_is_predicted_to_a_twentieth_of_a_unit_even_on_the_rope() {
    let rules = ServerRules { mode: Mode::Roam, ..arena() };
    let mut harness = NetHarness::of_bots(1, rules, LinkConditions::typical());
    let report = harness.run(60.0).client(0).report();
    println!("{report:?}");
    assert!(count(&harness.events, |event| matches!(event, Event::Hook { .. })) >= 5 && report.distance > 1000.0);
    assert!(report.prediction_error.p99 < 0.05, "{report:?}");
}

#[test]
fn in_eight_fights_of_eight_the_usual_error_is_nothing_and_few_are_half_a_unit() {
    let mut errors = PredictionErrorHistogram::default();
    for seed in 1..=8 {
        let rules = ServerRules { seed: Seed(seed), ..arena() };
        let mut harness = NetHarness::of_bots(8, rules, LinkConditions::typical());
        harness.run(60.0);
        assert!(count(&harness.events, |event| matches!(event, Event::Hit { .. })) > 25, "seed {seed}");
        for client in harness.clients.iter().map(|simulated| &simulated.client) {
            let report = client.report();
            println!("seed {seed}: {report:?}");
            assert!(report.prediction_error.p50 < 0.01, "{report:?}");
            assert!(report.bytes_down_per_second < 40_000 && report.bytes_up_per_second < 8_000, "{report:?}");
            errors.merge(client.prediction_errors());
        }
    }
    println!("together: {:?}", errors.percentiles());
    assert!(errors.percentiles().p99 < 0.5, "{:?}", errors.percentiles());
}

#[test]
fn corrections_play_no_sound_or_effect_twice_and_leave_none_out() {
    let mut harness = NetHarness::of_bots(
        6,
        arena(),
        LinkConditions { loss: 0.05, disorder: 0.03, jitter: 0.02, ..LinkConditions::typical() },
    );
    harness.run(40.0);
    let (me, shown, happened) = (harness.player(0), &harness.clients[0].world_events, &harness.events);
    let kinds: [(&str, EventFilter); 5] = [
        ("my dashes", &|event| *event == Event::Dash { player: me }),
        ("dashes", &|event| matches!(event, Event::Dash { .. })),
        ("throws", &|event| matches!(event, Event::Throw { .. })),
        ("hits", &|event| matches!(event, Event::Hit { .. })),
        ("deaths", &|event| matches!(event, Event::Death { .. })),
    ];
    for (name, kind) in kinds {
        // The last events are still in flight, and a mispredicted one has been shown once.
        let (shown, happened) = (count(shown, kind), count(happened, kind));
        println!("{name}: {shown} shown, {happened} happened");
        assert!(happened >= 4 && shown.abs_diff(happened) <= 1 + happened / 25, "{name}: {shown} for {happened}");
    }
}

#[test]
fn everybody_is_shown_moving_smoothly() {
    let mut harness = NetHarness::of_bots(6, arena(), LinkConditions::typical());
    harness.run(4.0);
    let look =
        |harness: &NetHarness| harness.client(0).world().map(|it| (it.next_tick(), it.players().to_vec())).unwrap();
    let (mut last, mut jolts) = (look(&harness), Vec::new());
    for _ in 0..1500 {
        let (tick, players) = look(harness.run(2.0 * DT));
        let time = (tick.0 - last.0.0) as f64 * DT;
        for (then, now) in last.1.iter().zip(&players).filter(|(then, now)| then.is_alive() && now.is_alive()) {
            let expected = then.position() + (then.velocity() + now.velocity()) / 2.0 * time;
            jolts.push(((now.position() - expected).norm(), now.id()));
        }
        last = (tick, players);
    }
    jolts.sort_by(|a: &(f64, PlayerId), b| b.0.total_cmp(&a.0));
    // A frame at Terminal is 1 AU long. Shown at once, one correction in twenty would be several times that.
    println!("{:?} {:?}", jolts[0], jolts[jolts.len() / 100]);
    assert!(jolts[jolts.len() / 100].0 < 1.0, "{:?}", &jolts[..10]);
}
