//! The shape of the tuning file: each key, its type, and the reader that checks it.

use serde::Deserialize;

use super::OfTerminal;
use super::read::*;
use super::write::{ListEntries, dotted_key};
use crate::Ticks;

macro_rules! sections {
    ($(#[doc = $doc:literal] $name:ident {
        $($(#[$extra:meta])* $key:ident: $kind:ty = $reader:literal,)*
    })*) => {$(
        #[doc = $doc]
        #[derive(Debug, Clone, PartialEq, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $name {$(
            #[doc = concat!("`", stringify!($key), "`, as the tuning file explains it.")]
            #[serde(deserialize_with = $reader)]
            $(#[$extra])*
            pub $key: $kind,
        )*}

        impl ListEntries for $name {
            fn list(&self, path: &str, numbers: &mut Vec<(String, f64)>) {
                $(self.$key.list(&dotted_key(path, stringify!($key)), numbers);)*
            }
        }
    )*};
}

sections! {
    /// Every number of the game.
    Tuning {
        terminal: f64 = "master",
        gravity: OfTerminal = "multiple",
        tiers: Tiers = "table",
        soft_cap: SoftCap = "table",
        body: Body = "table",
        frames: Frames = "table",
        carry: Carry = "table",
        dash: Dash = "table",
        slide: Slide = "table",
        air: Air = "table",
        jump: Jump = "table",
        boost: Boost = "table",
        afterburner: Afterburner = "table",
        turbo: Turbo = "table",
        flow: Flow = "table",
        line: Line = "table",
        trap: Trap = "table",
        hook: Hook = "table",
        props: Props = "table",
        cues: Cues = "table",
        view: View = "table",
        damage: Damage = "table",
        knockback: Knockback = "table",
        crash: Crash = "table",
        stun: Stun = "table",
        whip: Whip = "table",
        flight: Flight = "table",
        tether: Tether = "table",
        hand: Hand = "table",
        catch: Catch = "table",
        rail: Rail = "table",
        debris: Debris = "table",
        barrier: Barrier = "table",
        #[serde(rename = "match")]
        match_: Match = "table",
        bots: Bots = "table",
    }

    /// The named speeds and caps.
    Tiers {
        base: OfTerminal = "multiple",
        chained: OfTerminal = "multiple",
        high: OfTerminal = "multiple",
        rail_cap: OfTerminal = "multiple",
        whip_cap: OfTerminal = "multiple",
        counter_cap: OfTerminal = "multiple",
    }

    /// How speed gets harder to gain.
    SoftCap {
        above_chained: f64 = "share",
        above_high: f64 = "share",
        ease_from: f64 = "share",
    }

    /// A player's capsule.
    Body {
        height: f64 = "size",
        radius: f64 = "size",
        eye: f64 = "size",
        slide_height: f64 = "size",
        slide_eye: f64 = "size",
        health: f64 = "size",
        easing: f64 = "amount",
    }

    /// The three frames.
    Frames {
        light: Build = "table",
        standard: Build = "table",
        heavy: Build = "table",
    }

    /// One frame.
    Build {
        mass: f64 = "size",
        thrust: OfTerminal = "multiple",
        afterburner: f64 = "factor",
        reel: f64 = "size",
        recharge: f64 = "size",
    }

    /// How speed survives the ground and walls.
    Carry {
        bleed: f64 = "amount",
        grace: Ticks = "seconds",
        idle_brake: OfTerminal = "multiple",
        step: f64 = "amount",
        ledge: f64 = "amount",
        steepest_floor: f64 = "slope",
        graze: f64 = "angle",
        head_on: f64 = "angle",
        renewal: Ticks = "seconds",
    }

    /// The dash.
    Dash {
        impulse: OfTerminal = "multiple",
        ceiling: f64 = "share",
        charges: u32 = "count",
        recharge: Ticks = "period",
        turn: f64 = "angle",
        sideways: f64 = "angle",
        backward: f64 = "angle",
        least_sideways: f64 = "share",
    }

    /// The slide.
    Slide {
        friction: f64 = "amount",
        steering: f64 = "amount",
        crawl: OfTerminal = "multiple",
    }

    /// Control in the air.
    Air {
        steering: f64 = "amount",
        nudge_limit: OfTerminal = "multiple",
        nudge: OfTerminal = "multiple",
    }

    /// The jump.
    Jump {
        height: f64 = "size",
        rise: Ticks = "period",
        hang: Ticks = "seconds",
        fall: Ticks = "period",
        smoothing: f64 = "share",
        buffer: Ticks = "seconds",
        coyote: Ticks = "seconds",
    }

    /// The hook and its rope.
    Hook {
        range: f64 = "size",
        retry: Ticks = "seconds",
        reel: OfTerminal = "multiple",
        turn: f64 = "amount",
        swing_gain: f64 = "factor",
        swing_limit: OfTerminal = "multiple",
        tightest_swing: f64 = "size",
        arrival: f64 = "amount",
        lasts: Ticks = "period",
        revolution: f64 = "size",
        tires_from: f64 = "share",
        drag: f64 = "amount",
        same_anchor: f64 = "amount",
        recovery: Ticks = "period",
    }

    /// The boost jump.
    Boost {
        height: f64 = "size",
        high_height: f64 = "size",
        rise: Ticks = "period",
        fall: Ticks = "period",
        late: Ticks = "seconds",
        bonus: OfTerminal = "multiple",
        onset: Ticks = "period",
        held_until: Ticks = "seconds",
        ceiling: f64 = "share",
    }

    /// Running harder.
    Afterburner {
        run_limit: f64 = "share",
    }

    /// Braking for a burst.
    Turbo {
        brake: OfTerminal = "multiple",
        least: OfTerminal = "multiple",
        threshold: Ticks = "period",
        full: Ticks = "period",
        gain: f64 = "factor",
        ceiling: f64 = "share",
        time: Ticks = "seconds",
        full_time: Ticks = "seconds",
        decay: f64 = "amount",
        drain: f64 = "amount",
    }

    /// What tricks earn.
    Flow {
        levels: u32 = "few",
        spare: f64 = "amount",
        boost_jump: f64 = "amount",
        line: f64 = "amount",
        disarm: f64 = "amount",
        catch: f64 = "amount",
        repeat: f64 = "share",
        least_share: f64 = "share",
        top_run: f64 = "share",
        turbo_gauge: f64 = "size",
        idle_below: OfTerminal = "multiple",
        idle_after: Ticks = "seconds",
        idle_drain: f64 = "amount",
        knockdown_drain: f64 = "amount",
    }

    /// Speed lines.
    Line {
        reach: f64 = "size",
        thrust: OfTerminal = "multiple",
        regrab: Ticks = "seconds",
        shortest_ride: f64 = "amount",
        settling: f64 = "amount",
    }

    /// Traps.
    Trap {
        disarmed: Ticks = "period",
    }

    /// Loose debris.
    Props {
        #[serde(rename = "crate")]
        crate_: PropBody = "table",
        shard: PropBody = "table",
        friction: f64 = "amount",
        bounce: f64 = "share",
        kick: f64 = "factor",
        kick_lift: f64 = "share",
        spread_keeps: f64 = "share",
        touching: f64 = "amount",
        scatter: f64 = "share",
    }

    /// One kind of prop.
    PropBody {
        width: f64 = "size",
        length: f64 = "size",
        mass: f64 = "size",
    }

    /// What speed looks like.
    Cues {
        fov_gain: f64 = "slope",
        streaks_from: f64 = "share",
        streaks_at_high: f64 = "share",
        flare_at_high: f64 = "share",
    }

    /// The camera.
    View {
        turn_time: Ticks = "period",
        cue_smoothing: f64 = "amount",
        eye_smoothing: f64 = "amount",
        landing_dip: f64 = "amount",
    }

    /// What a hit does, and how near it must come.
    Damage {
        blunt: f64 = "amount",
        flat: f64 = "amount",
        pierce: f64 = "amount",
        tip_first: f64 = "share",
        most_below_high: f64 = "amount",
        generosity: f64 = "amount",
        stomp_reach: f64 = "size",
        lethal_stomp_reach: f64 = "size",
        stomp_keeps: f64 = "share",
        equal_speed: f64 = "share",
        credit: Ticks = "seconds",
    }

    /// How far a hit pushes.
    Knockback {
        minor: f64 = "amount",
        high: f64 = "amount",
        massive: f64 = "amount",
        lift: f64 = "share",
    }

    /// Hitting the world too fast.
    Crash {
        floor: OfTerminal = "multiple",
        damage: f64 = "amount",
        thrown: f64 = "amount",
        anchor_reach: f64 = "amount",
        anchor_grace: Ticks = "seconds",
    }

    /// Being knocked down.
    Stun {
        time: Ticks = "period",
        heartbeats: u32 = "count",
        immunity: Ticks = "seconds",
        friction: f64 = "amount",
        eye: f64 = "size",
    }

    /// The flail and the swing.
    Whip {
        snap: f64 = "slope",
        yank: Ticks = "period",
        slowest_yank: OfTerminal = "multiple",
        tether: f64 = "size",
        feed_rate: f64 = "amount",
        full_swing: f64 = "size",
        longest_swing: f64 = "size",
        twitch: f64 = "amount",
        stroke_gap: Ticks = "seconds",
        hold: Ticks = "seconds",
        decay: f64 = "amount",
        follow_through: Ticks = "seconds",
        wall_keeps: f64 = "share",
        assist_cone: f64 = "slope",
        assist_wait: Ticks = "seconds",
        generosity: f64 = "amount",
        short_tether: f64 = "size",
        settling: f64 = "amount",
    }

    /// A thrown prop.
    Flight {
        drag: f64 = "amount",
        bounce: f64 = "share",
        skip: f64 = "share",
    }

    /// The hook on another player.
    Tether {
        pull: OfTerminal = "multiple",
        slack: f64 = "amount",
        blocked: Ticks = "period",
        facing: f64 = "angle",
        faced_away: Ticks = "period",
        break_angle: f64 = "angle",
        arrival: f64 = "amount",
        memory: Ticks = "seconds",
    }

    /// Where a prop is held, and where a throw starts.
    Hand {
        right: f64 = "amount",
        down: f64 = "amount",
        ahead: f64 = "amount",
        clearance: f64 = "size",
        launch: f64 = "amount",
    }

    /// Catching.
    Catch {
        window: Ticks = "period",
        reach: f64 = "size",
        miss: Ticks = "seconds",
        skid_time: f64 = "amount",
        skid_shove: f64 = "amount",
        skid_friction: f64 = "amount",
    }

    /// The rail-shard.
    Rail {
        charge: Ticks = "period",
        reload: Ticks = "seconds",
        damage: f64 = "amount",
        spent_cap: OfTerminal = "multiple",
    }

    /// The limits on loose props, and shockwaves.
    Debris {
        limit: u32 = "tally",
        idle: Ticks = "period",
        sleep: f64 = "amount",
        shockwave_reach: f64 = "size",
        shockwave: OfTerminal = "multiple",
        top_shockwave: OfTerminal = "multiple",
        shockwave_lift: f64 = "share",
    }

    /// Breakable walls.
    Barrier {
        keeps: f64 = "share",
        piece_area: f64 = "size",
        shard_ratio: f64 = "factor",
        reform: Ticks = "period",
        min_pieces: u32 = "pieces",
        max_pieces: u32 = "pieces",
        min_shards: f64 = "share",
        burst: f64 = "share",
        burst_outward: f64 = "share",
        burst_time: Ticks = "seconds",
    }

    /// The rules around a fight.
    Match {
        countdown: Ticks = "seconds",
        score_limit: u32 = "tally",
        team_factor: u32 = "tally",
        core_factor: u32 = "tally",
        core_return: Ticks = "period",
        time_limit: Ticks = "period",
        respawn: Ticks = "seconds",
        protection: Ticks = "seconds",
        heal_after: Ticks = "seconds",
        heal_rate: f64 = "amount",
        safest_spawns: u32 = "tally",
        spawn_notice: Ticks = "seconds",
        underside: Ticks = "period",
    }

    /// The three skills.
    Bots {
        easy: Skill = "table",
        normal: Skill = "table",
        hard: Skill = "table",
    }

    /// How well a bot plays.
    Skill {
        reaction: Ticks = "seconds",
        aim_error: f64 = "slope",
        rest: Ticks = "seconds",
        defence: f64 = "share",
        drive: f64 = "share",
    }
}
