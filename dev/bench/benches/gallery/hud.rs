//! Pictures of hits, kills and callouts.

use systemflare_core::PlayerId;
use systemflare_sim::{Event, Mode, World};

use crate::moment::Moment;

pub(crate) const MOMENTS: &[Moment] = &[
    Moment { name: "hit", is_now: has_wounded, seconds: &[0.15, 0.8], ..Moment::DEFAULT },
    Moment { name: "kill", is_now: has_killed, seconds: &[0.1, 0.6], ..Moment::DEFAULT },
    Moment {
        name: "kill-streak",
        arena: "crucible",
        is_now: |world, id| {
            let score = world.referee().score(id);
            has_killed(world, id) && score.kills >= 3 * (score.deaths + 1)
        },
        seconds: &[0.4],
        ..Moment::DEFAULT
    },
    Moment {
        name: "lead-taken",
        arena: "meridian",
        mode: Mode::Teams,
        is_now: |world, id| has_killed(world, id) && team_lead(world, id) == Some(1),
        seconds: &[0.4],
        ..Moment::DEFAULT
    },
    Moment {
        name: "lead-lost",
        mode: Mode::Teams,
        is_now: |world, id| {
            let is_ally_killed = |event: &Event| matches!(*event, Event::Death { player, killer: Some(_), .. } if !world.player(player).is_enemy_of(world.player(id)));
            team_lead(world, id) == Some(-1)
                && world.player(id).is_standing()
                && world.events().iter().any(is_ally_killed)
        },
        seconds: &[0.4],
        ..Moment::DEFAULT
    },
];

/// Whether `id` has just hurt somebody who lives, and is well ahead of them.
fn has_wounded(world: &World, id: PlayerId) -> bool {
    world.events().iter().any(|event| {
        let Event::Hit { victim, attacker, damage, .. } = *event else { return false };
        let (victim, me) = (world.player(victim), world.player(id));
        let offset = victim.position() - me.position();
        let is_ahead = offset.dot(&me.aim().look()) > (0.98 * offset.norm()).max(16.0);
        attacker == Some(id) && victim.is_alive() && me.is_standing() && damage > 20.0 && is_ahead
    })
}

fn has_killed(world: &World, id: PlayerId) -> bool {
    let is_own_kill = |event: &Event| matches!(event, Event::Death { killer, .. } if *killer == Some(id));
    world.player(id).is_standing() && world.events().iter().any(is_own_kill)
}

fn team_lead(world: &World, id: PlayerId) -> Option<i64> {
    let (team, referee) = (world.player(id).team()?, world.referee());
    Some(i64::from(referee.points(team)) - i64::from(referee.points(team.opponent())))
}
