//! Scripted attempts at the built-in lessons: one that does as the prompt says, and one for each way to fail.

use systemflare_core::Vec3;
use systemflare_course::Mistake::{self, *};
use systemflare_sim::Action::{Catch, Dash, Hook, Jump, Primary, Secondary, Slide, Turbo};

use super::player::ScriptedPlayer;

pub(super) type Attempt = for<'a, 'b> fn(&'a mut ScriptedPlayer<'b>) -> &'a mut ScriptedPlayer<'b>;

const LANTERNS: [[f64; 3]; 2] = [[0.0, 29.0, 14.0], [0.0, 23.0, -108.0]];
const STOMP_BEAM: [f64; 3] = [0.0, 7.0, -29.0];
const DOCK_CRATES: [[f64; 3]; 2] = [[-5.0, 0.4, 13.0], [5.0, 0.4, 13.0]];
const DOCK_DUMMY: [f64; 3] = [0.0, 1.2, 6.0];
const RAIL_DUMMY: [f64; 3] = [0.0, 1.2, 2.0];
const WHIP_CRATE: [f64; 3] = [-7.0, 0.4, 12.0];
const WHIP_PANE: [f64; 3] = [-8.0, 2.5, -8.0];
const TETHER_DUMMY: [f64; 3] = [0.0, 1.2, -12.0];
const SKY: [f64; 3] = [0.0, 200.0, -100.0];

/// A lesson, the index of a goal, and how it is met by somebody who knows only its prompt and its cues.
#[rustfmt::skip]
pub(super) const SOLUTIONS: &[(&str, usize, Attempt)] = &[
    ("Dash and slide", 0, |it| it.walk().follow_cues(None, 9.0)),
    ("Dash and slide", 1, |it| it.tap(Dash)),
    ("Dash and slide", 2, |it| it.walk().follow_cues(None, 15.0)),
    ("Swing", 0, |it| it.look_at(LANTERNS[0]).walk().follow_cues(Some(LANTERNS[0].into()), 15.0)),
    ("Swing", 1, |it| it.look_at(LANTERNS[1]).walk().follow_cues(Some(LANTERNS[1].into()), 20.0)),
    ("Stomp", 0, |it| it.look_at(STOMP_BEAM).walk().follow_cues(Some(STOMP_BEAM.into()), 15.0)),
    ("Rail", 0, |it| it.shoot(RAIL_DUMMY)),
    ("Rail", 1, |it| it.shoot([10.0, 8.0, -18.0]).wait(0.5)),
    ("Rail", 2, shoot_the_dummy),
    ("Fetch and throw", 0, |it| it.fetch(DOCK_CRATES[0])),
    ("Fetch and throw", 1, throw_at_the_dummy),
    ("Slide-jump", 0, |it| it.walk().follow_cues(None, 9.0)),
    ("Slide-jump", 1, |it| it.rush().follow_cues(None, 9.0)),
    ("Slide-jump", 2, |it| it.rush().follow_cues(None, 9.0)),
    ("Boost jump", 0, |it| it.walk().follow_cues(None, 9.0)),
    ("Boost jump", 1, |it| it.rush().follow_cues(None, 9.0)),
    ("Turbo", 0, |it| it.rush().follow_cues(None, 9.0)),
    ("Turbo", 1, |it| it.rush().follow_cues(None, 9.0)),
    ("Speed lines", 0, |it| it.walk().follow_cues(None, 9.0)),
    ("Traps and flow", 0, |it| it.walk().follow_cues(None, 9.0)),
    ("Traps and flow", 1, |it| it.walk().follow_cues(None, 9.0)),
    ("Whip", 0, |it| hook_a_flail(it).turn([-120.0, 0.0], 0.3).follow_cues(None, 2.0)),
    ("Catch", 0, |it| wake(it).follow_cues(None, 9.0)),
    ("Re-route", 0, |it| wake(it).hold(Primary).follow_cues(None, 9.0)),
];

/// A lesson, the index of a goal, a mistake, and an attempt that makes it. A lesson's first is a new player's fumble.
#[rustfmt::skip]
pub(super) const FAILURES: &[(&str, usize, Mistake, Attempt)] = &[
    ("Dash and slide", 2, HitWall, |it| it.walk().until_z(-20.0).tap(Dash)),
    ("Dash and slide", 1, Skipped, |it| it.walk().until_z(-30.0).hold(Slide)),
    ("Dash and slide", 2, TooSlow, |it| it.walk().on_cue().hold(Slide)),
    ("Dash and slide", 2, NoDashes, |it| it.tap(Dash).tap(Dash).tap(Dash)),
    ("Swing", 0, LetGoEarly, |it| hook_the_lantern(it).wait(0.4).release(Hook)),
    ("Swing", 0, NoHook, |it| it.walk().until_z(41.0).tap(Jump)),
    ("Swing", 0, HookMissed, |it| it.look_at([90.0, 60.0, 0.0]).tap(Hook)),
    ("Swing", 0, LetGoLate, hook_the_lantern),
    ("Stomp", 0, TooSlow, |it| it.walk().on_cue().wait(2.0).tap(Dash).hold(Slide)),
    ("Stomp", 0, HookedPlayer, |it| it.walk().until_z(30.0).look_at([0.0, 1.2, -22.0]).hold(Hook)),
    ("Stomp", 0, HookMissed, |it| it.look_at(SKY).tap(Hook)),
    ("Stomp", 0, Missed, |it| it.turn([-90.0, 0.0], 0.1).walk().wait(1.0).stop().look_at([7.6, 7.0, -29.0]).walk().wait(0.3).hold(Hook).wait(0.5).tap(Dash)),
    ("Rail", 0, Missed, |it| it.shoot([4.0, 1.2, 2.0])),
    ("Rail", 0, Undercharged, |it| it.look_at([4.0, 1.2, 2.0]).tap(Secondary)),
    ("Rail", 0, Reloading, |it| it.look_at(SKY).tap(Secondary).wait(0.1).tap(Secondary)),
    ("Fetch and throw", 1, FlickFurther, |it| take_a_crate(it).wind_up(DOCK_DUMMY, 35.0, 0.15).release(Primary)),
    ("Fetch and throw", 1, FlickFaster, |it| take_a_crate(it).wind_up(DOCK_DUMMY, 100.0, 1.5).release(Primary)),
    ("Fetch and throw", 1, FlickFaded, |it| take_a_crate(it).wind_up(DOCK_DUMMY, 100.0, 0.3).wait(1.0).release(Primary)),
    ("Fetch and throw", 1, Missed, |it| take_a_crate(it).wind_up([9.0, 1.2, 6.0], 100.0, 0.3).release(Primary)),
    ("Fetch and throw", 0, EmptyHanded, |it| it.tap(Primary)),
    ("Fetch and throw", 0, HookMissed, |it| it.look_at([0.0, 0.0, 16.0]).tap(Hook)),
    ("Fetch and throw", 0, HookedPlayer, |it| it.look_at(DOCK_DUMMY).tap(Hook)),
    ("First fight", 0, Killed, |it| wake(it).wait_for(240.0, |it| !it.me().is_alive())),
    ("First fight", 0, FlickFurther, |it| it.fetch([-12.0, 0.4, 14.0]).tap(Primary)),
    ("Slide-jump", 0, NoJump, |it| it.walk()),
    ("Slide-jump", 0, TooEarly, |it| it.walk().until_z(109.0).tap(Jump)),
    ("Slide-jump", 0, TooLate, |it| it.walk().until_z(102.0).tap(Jump)),
    ("Slide-jump", 1, TooSlow, |it| it.walk().on_cue().tap(Jump)),
    ("Boost jump", 0, NoBoost, |it| it.walk().on_cue().tap(Jump)),
    ("Boost jump", 1, NoJump, |it| it.rush()),
    ("Boost jump", 1, TooSlow, |it| it.walk().on_cue().hold(Catch).tap(Jump)),
    ("Boost jump", 1, TooEarly, |it| it.rush().until_z(14.0).hold(Catch).tap(Jump)),
    ("Boost jump", 1, TooLate, |it| it.rush().until_z(-14.0).hold(Catch).tap(Jump)),
    ("Turbo", 0, HitWall, |it| it.rush()),
    ("Turbo", 0, Undercharged, |it| it.rush().on_cue().tap(Turbo)),
    ("Turbo", 0, Skipped, |it| it.walk().until_z(9.0).turn([90.0, 0.0], 0.1).wait_for(15.0, |it| it.me().position().x < -47.0).turn([-90.0, 0.0], 0.1)),
    ("Speed lines", 0, TooEarly, |it| it.walk().until_z(56.0).tap(Catch)),
    ("Speed lines", 0, Fell, |it| it.walk()),
    ("Traps and flow", 0, TooEarly, |it| it.walk().until_z(45.0).tap(Catch)),
    ("Traps and flow", 0, TooLate, |it| it.walk()),
    ("Whip", 0, HookMissed, |it| it.look_at(SKY).tap(Hook)),
    ("Whip", 0, LetGoEarly, |it| it.look_at(WHIP_CRATE).tap(Hook)),
    ("Whip", 0, EmptyHanded, |it| it.tap(Primary)),
    ("Whip", 0, FlickFurther, |it| hook_a_flail(it).turn([-35.0, 0.0], 0.15).tap(Primary)),
    ("Whip", 0, FlickFaster, |it| hook_a_flail(it).turn([-100.0, 0.0], 1.5).tap(Primary)),
    ("Whip", 0, Missed, |it| hook_a_flail(it).look_beside(WHIP_PANE, 60.0).turn([-120.0, 0.0], 0.3).tap(Primary)),
    ("Tether", 0, HookMissed, |it| it.look_at(SKY).tap(Hook)),
    ("Tether", 0, LetGoEarly, |it| it.look_at(TETHER_DUMMY).tap(Hook)),
    ("Tether", 0, FlickFurther, |it| it.look_at(TETHER_DUMMY).hold(Hook).wait_for(4.0, |it| !it.run().world().players()[1].is_standing()).tap(Primary)),
    ("Catch", 0, TooEarly, catch_early),
    ("Catch", 0, TooLate, wake),
    ("Catch", 0, FacingAway, |it| wake(it).turn([180.0, 0.0], 1.0).on_cue().tap(Catch)),
    ("Re-route", 0, TooEarly, catch_early),
    ("Re-route", 0, TooLate, wake),
    ("Re-route", 0, FacingAway, |it| wake(it).turn([180.0, 0.0], 1.0).on_cue().tap(Catch)),
    ("Re-route", 0, NoReroute, |it| wake(it).on_cue().tap(Catch)),
    ("Re-route", 0, Missed, |it| wake(it).look_at([0.0, 20.0, -4.0]).hold(Primary).on_cue().tap(Catch)),
];

/// A step forward, which starts a launcher or a rival.
fn wake<'a, 'b>(it: &'a mut ScriptedPlayer<'b>) -> &'a mut ScriptedPlayer<'b> {
    it.walk().wait(0.1).stop()
}

fn hook_the_lantern<'a, 'b>(it: &'a mut ScriptedPlayer<'b>) -> &'a mut ScriptedPlayer<'b> {
    it.look_at(LANTERNS[0]).walk().watch(LANTERNS[0], |it| it.me().position().z < 44.0).hold(Hook)
}

fn hook_a_flail<'a, 'b>(it: &'a mut ScriptedPlayer<'b>) -> &'a mut ScriptedPlayer<'b> {
    it.look_at(WHIP_CRATE).hold(Hook).wait(0.7)
}

fn catch_early<'a, 'b>(it: &'a mut ScriptedPlayer<'b>) -> &'a mut ScriptedPlayer<'b> {
    wake(it).wait_for(9.0, |it| it.run().cue().is_some_and(|cue| cue.progress > 0.65)).tap(Catch)
}

/// Fetches a crate that is still in its place, unless one is in hand.
fn take_a_crate<'a, 'b>(it: &'a mut ScriptedPlayer<'b>) -> &'a mut ScriptedPlayer<'b> {
    let is_there = |place: &&[f64; 3]| {
        it.run().world().props().iter().any(|prop| (prop.motion.position - Vec3::from(**place)).norm() < 0.5)
    };
    match DOCK_CRATES.iter().find(is_there).filter(|_| it.me().held_prop().is_none()) {
        Some(&place) => it.fetch(place),
        None => it,
    }
}

fn throw_at_the_dummy<'a, 'b>(it: &'a mut ScriptedPlayer<'b>) -> &'a mut ScriptedPlayer<'b> {
    take_a_crate(it).wind_up(DOCK_DUMMY, 95.0, 0.35).on_cue().release(Primary).wait(0.5)
}

fn shoot_the_dummy<'a, 'b>(it: &'a mut ScriptedPlayer<'b>) -> &'a mut ScriptedPlayer<'b> {
    for _ in 0..3 {
        if !it.run().is_finished() {
            let dummy = it.enemy();
            it.shoot(dummy);
        }
    }
    it
}
