//! The shape of the tuning file: each key, its type, and the reader that checks it.

use serde::Deserialize;

use super::OfTerminal;
use super::read::*;
use crate::Ticks;

macro_rules! sections {
    ($(#[doc = $doc:literal] $name:ident {
        $($(#[$extra:meta])* $key:ident: $kind:ty = $reader:literal,)*
    })*) => {$(
        #[doc = $doc]
        #[derive(Debug, Clone, PartialEq, Deserialize)]
        #[serde(deny_unknown_fields)]
        #[non_exhaustive]
        pub struct $name {$(
            #[doc = concat!("`", stringify!($key), "`, as the tuning file explains it.")]
            #[serde(deserialize_with = $reader)]
            $(#[$extra])*
            pub $key: $kind,
        )*}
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
        hook: Hook = "table",
        props: Props = "table",
        respawn: Respawn = "table",
        cues: Cues = "table",
        view: View = "table",
        controls: Controls = "table",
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
        arrival: f64 = "amount",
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
    }

    /// One kind of prop.
    PropBody {
        width: f64 = "size",
        length: f64 = "size",
        mass: f64 = "size",
    }

    /// Coming back after a fall.
    Respawn {
        delay: Ticks = "seconds",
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
        fov: f64 = "slope",
        cue_smoothing: f64 = "amount",
        eye_smoothing: f64 = "amount",
        landing_dip: f64 = "amount",
    }

    /// Mouse and pad.
    Controls {
        mouse_sensitivity: f64 = "amount",
        stick_dead_zone: f64 = "share",
        stick_turn: f64 = "amount",
        stick_pitch: f64 = "amount",
        stick_curve: f64 = "factor",
        trigger_press: f64 = "share",
        quick_turn: Ticks = "period",
    }
}
