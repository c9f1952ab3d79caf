//! The schema of the tuning file's `[survival]` table, written as in `sections.rs`.

use serde::Deserialize;

use super::OfTerminal;
use super::read::*;
use super::sections::sections;
use super::write::{ListEntries, dotted_key};
use crate::Ticks;

sections! {
    /// Waves, enemies, revives and the score.
    SurvivalTuning {
        first_wave: u32 = "large_count",
        last_wave: u32 = "large_count",
        pause: Ticks = "seconds",
        max_enemies: u32 = "enemy_count",
        per_player: f64 = "fraction",
        featured: f64 = "factor",
        set_piece_every: u32 = "large_count",
        escort: f64 = "fraction",
        pack_gap: Ticks = "seconds",
        arrival_distance: f64 = "positive",
        arrival: Ticks = "period",
        fury_growth: f64 = "fraction",
        patience: Ticks = "seconds",
        impatience: f64 = "fraction",
        max_fury: f64 = "factor",
        catch_up_from: f64 = "positive",
        catch_up: f64 = "factor",
        lost_distance: f64 = "positive",
        lost_time: Ticks = "period",
        mercy: Ticks = "seconds",
        flinch: Ticks = "period",
        stun: Ticks = "period",
        shield_arc: f64 = "angle",
        shield_top: f64 = "angle",
        shield_bounce: f64 = "fraction",
        prop_keeps: f64 = "fraction",
        dodge: DodgeTuning = "table",
        shockwave_damage: f64 = "amount",
        crates: u32 = "large_count",
        revive_reach: f64 = "positive",
        revive_after: Ticks = "seconds",
        revive_health: f64 = "share",
        fall_damage: f64 = "amount",
        chained_multiplier: u32 = "positive_count",
        high_multiplier: u32 = "positive_count",
        variety_time: Ticks = "period",
        swarmer: EnemyTuning = "table",
        thrower: EnemyTuning = "table",
        brute: EnemyTuning = "table",
        flyer: EnemyTuning = "table",
        colossus: EnemyTuning = "table",
    }

    /// An enemy's sidestep.
    DodgeTuning {
        notice: Ticks = "seconds",
        time: Ticks = "period",
        speed: OfTerminal = "multiple",
        rest: Ticks = "seconds",
    }

    /// One kind of enemy.
    EnemyTuning {
        health: f64 = "positive",
        radius: f64 = "positive",
        mass: f64 = "positive",
        hover: f64 = "positive",
        speed: OfTerminal = "multiple",
        agility: f64 = "positive",
        turn: f64 = "amount",
        distance: f64 = "positive",
        range: f64 = "amount",
        rest: Ticks = "seconds",
        wind_up: Ticks = "period",
        attack: Ticks = "period",
        recovery: Ticks = "period",
        attack_speed: OfTerminal = "multiple",
        reach: f64 = "amount",
        lead: f64 = "fraction",
        damage: f64 = "amount",
        at_once: u32 = "count",
        stomped_from: OfTerminal = "multiple",
        stomp_keeps: f64 = "fraction",
        points: u32 = "large_count",
        from_wave: u32 = "large_count",
        count: f64 = "amount",
        growth: f64 = "amount",
        pack: u32 = "enemy_count",
        set_piece: f64 = "factor",
    }
}
