//! What holds on every tick, however players come, go and fall.

use systemflare_core::RngStream;
use systemflare_sim::{PredictedWorld, RoundStage};

use super::*;

#[test]
fn sides_stay_legal_rounds_keep_ending_and_a_copy_follows_the_level() {
    for seed in 0..12 {
        let size = 1 + seed as usize % 2;
        let tuning =
            format!("duel.team_size = {size}\nduel.rounds_to_win = 2\nduel.flare_after = 1\nduel.flare_burn = 1");
        let levels = LevelSet::new([50.0, 46.0, 44.0].map(|size| floor(size, &tuning).into()).into()).unwrap();
        let (mut bout, mut rng) = (Bout::new(levels.clone(), 4, seed), Seed(seed).stream(RngStream::Bots));
        let mut copy = PredictedWorld::new(levels, Mode::Duel, Seed(seed));
        bout.world.disable_limits();
        for _ in 0..40 * 120 {
            let present: Vec<PlayerId> = bout.world.referee().standings().iter().map(|(id, _)| *id).collect();
            if rng.chance(0.001) {
                bout.join();
            } else if let Some(&id) = rng.choose(&present).filter(|_| rng.chance(0.0008)) {
                bout.world.leave(id);
            }
            bout.step(&present[..present.len().min(seed as usize % 3)], [0.0, -1.0], &[]);

            let (world, duel) = (&bout.world, bout.duel());
            let sizes = Team::BOTH.map(|team| world.referee().team_size(team));
            let present = world.referee().standings().len();
            assert_eq!(duel.stage == RoundStage::Waiting, present < 2, "seed {seed}");
            assert!(sizes.iter().all(|&it| it <= size && (it > 0 || present < 2)), "seed {seed}: {sizes:?}");
            assert!(world.players().iter().all(|player| player.team().is_some() || !player.is_alive()), "seed {seed}");
            assert!(duel.wins.iter().all(|&wins| wins <= 2) && duel.clock.seconds() < 7.0, "seed {seed}");
            copy.load_visible_state(world.visible_state()).unwrap();
            assert!(std::sync::Arc::ptr_eq(copy.level(), world.level()));
            assert_eq!(copy.referee().queue(), world.referee().queue());
        }
        assert!(bout.duel().rounds > 0, "seed {seed}");
    }
}

#[test]
fn a_state_in_a_level_that_the_set_lacks_is_refused() {
    let mut state = Bout::on_ledge(2, "").world.visible_state();
    state.duel.as_mut().unwrap().level = 1;
    assert!(PredictedWorld::new(floor(50.0, ""), Mode::Duel, Seed(1)).load_visible_state(state).is_err());
}
