//! The schema of the tuning file. A line is `key: Type = "reader"`, where the reader is a function of `read.rs` that
//! checks the value's range. `assets/tuning.toml` explains each key.

use serde::Deserialize;

use super::read::*;
use super::write::{ListEntries, dotted_key};
use super::{OfTerminal, SurvivalTuning};
use crate::{Mutators, Ticks};

macro_rules! sections {
    ($(#[doc = $doc:literal] $name:ident {
        $($(#[$extra:meta])* $key:ident: $kind:ty = $reader:literal,)*
    })*) => {$(
        #[doc = $doc]
        #[derive(Debug, Clone, PartialEq, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $name {$(
            #[serde(deserialize_with = $reader)]
            $(#[$extra])*
            pub $key: $kind,
        )*}

        impl ListEntries for $name {
            fn list(&self, path: &str, entries: &mut Vec<(String, f64)>) {
                $(self.$key.list(&dotted_key(path, stringify!($key)), entries);)*
            }
        }
    )*};
}
pub(super) use sections;

sections! {
    /// Every gameplay constant.
    Tuning {
        /// Those that these numbers already include. See [`Tuning::mutated`].
        #[serde(default)]
        mutators: Mutators = "mutator_names",
        terminal: f64 = "terminal",
        gravity: OfTerminal = "multiple",
        tiers: TiersTuning = "table",
        soft_cap: SoftCapTuning = "table",
        body: BodyTuning = "table",
        frames: BodyClassesTuning = "table",
        carry: CarryTuning = "table",
        dash: DashTuning = "table",
        slide: SlideTuning = "table",
        air: AirTuning = "table",
        jump: JumpTuning = "table",
        boost: BoostTuning = "table",
        afterburner: AfterburnerTuning = "table",
        turbo: TurboTuning = "table",
        flow: FlowTuning = "table",
        line: SpeedLineTuning = "table",
        trap: TrapTuning = "table",
        hook: HookTuning = "table",
        props: PropsTuning = "table",
        cues: SpeedEffectsTuning = "table",
        view: ViewTuning = "table",
        attacks: AttacksTuning = "table",
        damage: DamageTuning = "table",
        knockback: KnockbackTuning = "table",
        crash: CrashTuning = "table",
        stun: StunTuning = "table",
        whip: WhipTuning = "table",
        flight: ProjectileTuning = "table",
        tether: TetherTuning = "table",
        hand: HandTuning = "table",
        catch: CatchTuning = "table",
        rail: RailTuning = "table",
        debris: DebrisTuning = "table",
        barrier: BarrierTuning = "table",
        #[serde(rename = "match")]
        match_: MatchTuning = "table",
        duel: DuelTuning = "table",
        bots: BotsTuning = "table",
        survival: SurvivalTuning = "table",
    }

    /// The named speeds and caps.
    TiersTuning {
        base: OfTerminal = "multiple",
        chained: OfTerminal = "multiple",
        high: OfTerminal = "multiple",
        rail_cap: OfTerminal = "multiple",
        whip_cap: OfTerminal = "multiple",
        counter_cap: OfTerminal = "multiple",
    }

    /// The soft speed cap.
    SoftCapTuning {
        above_chained: f64 = "fraction",
        above_high: f64 = "fraction",
        ease_from: f64 = "fraction",
    }

    /// A player's capsule.
    BodyTuning {
        height: f64 = "positive",
        radius: f64 = "positive",
        eye: f64 = "positive",
        slide_height: f64 = "positive",
        slide_eye: f64 = "positive",
        health: f64 = "positive",
        easing: f64 = "amount",
    }

    /// The body classes.
    BodyClassesTuning {
        light: BodyClassTuning = "table",
        standard: BodyClassTuning = "table",
        heavy: BodyClassTuning = "table",
    }

    /// One body class.
    BodyClassTuning {
        mass: f64 = "positive",
        thrust: OfTerminal = "multiple",
        afterburner: f64 = "factor",
        reel: f64 = "positive",
        recharge: f64 = "positive",
    }

    /// Momentum: speed bleed on the ground, steps, ledges and wall deflection.
    CarryTuning {
        bleed: f64 = "amount",
        grace: Ticks = "seconds",
        idle_brake: OfTerminal = "multiple",
        step: f64 = "amount",
        ledge: f64 = "amount",
        steepest_floor: f64 = "acute_angle",
        graze: f64 = "angle",
        head_on: f64 = "angle",
        renewal: Ticks = "seconds",
    }

    /// The dash.
    DashTuning {
        impulse: OfTerminal = "multiple",
        ceiling: f64 = "fraction",
        charges: u32 = "count",
        recharge: Ticks = "period",
        turn: f64 = "angle",
        sideways: f64 = "angle",
        backward: f64 = "angle",
        least_sideways: f64 = "fraction",
    }

    /// The slide.
    SlideTuning {
        friction: f64 = "amount",
        steering: f64 = "amount",
        crawl: OfTerminal = "multiple",
    }

    /// Control in the air.
    AirTuning {
        steering: f64 = "amount",
        nudge_limit: OfTerminal = "multiple",
        nudge: OfTerminal = "multiple",
    }

    /// The jump.
    JumpTuning {
        height: f64 = "positive",
        rise: Ticks = "period",
        hang: Ticks = "seconds",
        fall: Ticks = "period",
        smoothing: f64 = "fraction",
        buffer: Ticks = "seconds",
        coyote: Ticks = "seconds",
    }

    /// The hook and its rope.
    HookTuning {
        range: f64 = "positive",
        retry: Ticks = "seconds",
        reel: OfTerminal = "multiple",
        turn: f64 = "amount",
        swing_gain: f64 = "factor",
        swing_limit: OfTerminal = "multiple",
        tightest_swing: f64 = "positive",
        arrival: f64 = "amount",
        lasts: Ticks = "period",
        revolution: f64 = "positive",
        tires_from: f64 = "fraction",
        drag: f64 = "amount",
        same_anchor: f64 = "amount",
        recovery: Ticks = "period",
    }

    /// The boost jump.
    BoostTuning {
        height: f64 = "positive",
        high_height: f64 = "positive",
        rise: Ticks = "period",
        fall: Ticks = "period",
        late: Ticks = "seconds",
        bonus: OfTerminal = "multiple",
        onset: Ticks = "period",
        held_until: Ticks = "seconds",
        ceiling: f64 = "fraction",
    }

    /// The afterburner: a sprint.
    AfterburnerTuning {
        run_limit: f64 = "fraction",
    }

    /// The turbo: braking to charge a burst of speed.
    TurboTuning {
        brake: OfTerminal = "multiple",
        least: OfTerminal = "multiple",
        threshold: Ticks = "period",
        full: Ticks = "period",
        gain: f64 = "factor",
        ceiling: f64 = "fraction",
        time: Ticks = "seconds",
        full_time: Ticks = "seconds",
        decay: f64 = "amount",
        drain: f64 = "amount",
    }

    /// Flow: the meter that tricks fill.
    FlowTuning {
        levels: u32 = "positive_count",
        spare: f64 = "amount",
        boost_jump: f64 = "amount",
        line: f64 = "amount",
        disarm: f64 = "amount",
        catch: f64 = "amount",
        repeat: f64 = "fraction",
        least_share: f64 = "fraction",
        top_run: f64 = "fraction",
        turbo_gauge: f64 = "positive",
        idle_below: OfTerminal = "multiple",
        idle_after: Ticks = "seconds",
        idle_drain: f64 = "amount",
        knockdown_drain: f64 = "amount",
    }

    /// Speed lines: grind rails.
    SpeedLineTuning {
        reach: f64 = "positive",
        thrust: OfTerminal = "multiple",
        regrab: Ticks = "seconds",
        shortest_ride: f64 = "amount",
        settling: f64 = "amount",
    }

    /// Traps, which trip whoever crosses them.
    TrapTuning {
        disarmed: Ticks = "period",
    }

    /// Loose debris.
    PropsTuning {
        #[serde(rename = "crate")]
        crate_: PropTuning = "table",
        shard: PropTuning = "table",
        friction: f64 = "amount",
        bounce: f64 = "fraction",
        kick: f64 = "factor",
        kick_lift: f64 = "fraction",
        spread_keeps: f64 = "fraction",
        touching: f64 = "amount",
        scatter: f64 = "fraction",
    }

    /// One kind of prop.
    PropTuning {
        width: f64 = "positive",
        length: f64 = "positive",
        mass: f64 = "positive",
    }

    /// The screen effects of speed.
    SpeedEffectsTuning {
        fov_gain: f64 = "acute_angle",
        streaks_from: f64 = "fraction",
        streaks_at_high: f64 = "fraction",
        flare_at_high: f64 = "fraction",
    }

    /// The camera.
    ViewTuning {
        turn_time: Ticks = "period",
        cue_smoothing: f64 = "amount",
        eye_smoothing: f64 = "amount",
        landing_dip: f64 = "amount",
    }

    /// Which of a player's attacks work.
    AttacksTuning {
        rail: bool = "switch",
        debris: bool = "switch",
        body: bool = "switch",
    }

    /// Damage, and the reach of hits.
    DamageTuning {
        blunt: f64 = "amount",
        flat: f64 = "amount",
        pierce: f64 = "amount",
        tip_first: f64 = "fraction",
        most_below_high: f64 = "amount",
        least: f64 = "fraction",
        generosity: f64 = "amount",
        stomp_reach: f64 = "positive",
        lethal_stomp_reach: f64 = "positive",
        stomp_keeps: f64 = "fraction",
        equal_speed: f64 = "fraction",
        credit: Ticks = "seconds",
    }

    /// Knockback.
    KnockbackTuning {
        minor: f64 = "amount",
        high: f64 = "amount",
        massive: f64 = "amount",
        lift: f64 = "fraction",
    }

    /// Hitting the world too fast.
    CrashTuning {
        floor: OfTerminal = "multiple",
        damage: f64 = "amount",
        thrown: f64 = "amount",
        anchor_reach: f64 = "amount",
        anchor_grace: Ticks = "seconds",
    }

    /// Being knocked down.
    StunTuning {
        time: Ticks = "period",
        heartbeats: u32 = "count",
        immunity: Ticks = "seconds",
        friction: f64 = "amount",
        eye: f64 = "positive",
    }

    /// The flail and the swing.
    WhipTuning {
        snap: f64 = "acute_angle",
        yank: Ticks = "period",
        slowest_yank: OfTerminal = "multiple",
        tether: f64 = "positive",
        feed_rate: f64 = "amount",
        full_swing: f64 = "positive",
        longest_swing: f64 = "positive",
        twitch: f64 = "amount",
        stroke_gap: Ticks = "seconds",
        hold: Ticks = "seconds",
        decay: f64 = "amount",
        follow_through: Ticks = "seconds",
        wall_keeps: f64 = "fraction",
        assist_cone: f64 = "acute_angle",
        assist_wait: Ticks = "seconds",
        generosity: f64 = "amount",
        short_tether: f64 = "positive",
        settling: f64 = "amount",
    }

    /// A thrown prop.
    ProjectileTuning {
        drag: f64 = "amount",
        bounce: f64 = "fraction",
        skip: f64 = "fraction",
    }

    /// The hook on another player.
    TetherTuning {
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
    HandTuning {
        right: f64 = "amount",
        down: f64 = "amount",
        ahead: f64 = "amount",
        clearance: f64 = "positive",
        launch: f64 = "amount",
    }

    /// Catching.
    CatchTuning {
        window: Ticks = "period",
        reach: f64 = "positive",
        miss: Ticks = "seconds",
        skid_time: f64 = "amount",
        skid_shove: f64 = "amount",
        skid_friction: f64 = "amount",
    }

    /// The rail-shard.
    RailTuning {
        charge: Ticks = "period",
        reload: Ticks = "seconds",
        damage: f64 = "amount",
        spent_cap: OfTerminal = "multiple",
    }

    /// The limits on loose props, and shockwaves.
    DebrisTuning {
        limit: u32 = "large_count",
        idle: Ticks = "period",
        sleep: f64 = "amount",
        shockwave_reach: f64 = "positive",
        shockwave: OfTerminal = "multiple",
        top_shockwave: OfTerminal = "multiple",
        shockwave_lift: f64 = "fraction",
    }

    /// Breakable walls.
    BarrierTuning {
        keeps: f64 = "fraction",
        piece_area: f64 = "positive",
        shard_ratio: f64 = "factor",
        reform: Ticks = "period",
        min_pieces: u32 = "piece_count",
        max_pieces: u32 = "piece_count",
        min_shards: f64 = "fraction",
        burst: f64 = "fraction",
        burst_outward: f64 = "fraction",
        burst_time: Ticks = "seconds",
    }

    /// Limits, respawns and healing.
    MatchTuning {
        countdown: Ticks = "seconds",
        score_limit: u32 = "large_count",
        team_factor: u32 = "large_count",
        core_factor: u32 = "large_count",
        core_return: Ticks = "period",
        time_limit: Ticks = "period",
        respawn: Ticks = "seconds",
        protection: Ticks = "seconds",
        heal_after: Ticks = "seconds",
        heal_rate: f64 = "amount",
        safest_spawns: u32 = "large_count",
        spawn_notice: Ticks = "seconds",
        underside: Ticks = "period",
    }

    /// Rounds, and the flare that ends a long one.
    DuelTuning {
        team_size: u32 = "one_or_two",
        rounds_to_win: u32 = "large_count",
        aftermath: Ticks = "period",
        get_ready: Ticks = "period",
        shield: Ticks = "seconds",
        near_start: f64 = "amount",
        far_start: f64 = "amount",
        flare_after: Ticks = "seconds",
        flare_burn: f64 = "positive",
        flare_growth: f64 = "fraction",
        flare_exposure: f64 = "share",
    }

    /// The bots' skill levels.
    BotsTuning {
        easy: SkillTuning = "table",
        normal: SkillTuning = "table",
        hard: SkillTuning = "table",
    }

    /// One skill level.
    SkillTuning {
        reaction: Ticks = "seconds",
        aim_error: f64 = "acute_angle",
        rest: Ticks = "seconds",
        defence: f64 = "fraction",
        drive: f64 = "fraction",
    }
}
