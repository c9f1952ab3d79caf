//! The trace: the state after each tick, as JSON Lines. Its field names are a stable interface.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::Value;
use serde_json::ser::Formatter;
use systemflare_core::{PlayerId, PropId, PropKind, Team, Tuning};
use systemflare_sim::{
    Enemy, EnemyId, EnemyKind, EnemyState, Event, Player, PlayerState, Prop, SpeedEffects, Tether, World,
};

#[derive(Serialize)]
struct TraceLine {
    tick: u64,
    players: Vec<TracePlayer>,
    props: Vec<TraceProp>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    enemies: Vec<TraceEnemy>,
    events: Vec<TraceEvent>,
}

#[derive(Serialize)]
struct TraceEvent {
    #[serde(rename = "type")]
    name: String,
    #[serde(flatten)]
    fields: Value,
}

#[derive(Serialize)]
struct TracePlayer {
    id: PlayerId,
    team: Option<Team>,
    position: [f64; 3],
    velocity: [f64; 3],
    yaw: f64,
    pitch: f64,
    health: f64,
    state: PlayerState,
    hook: &'static str,
    anchor: Option<[f64; 3]>,
    holding: Option<PropId>,
    dash_charges: u32,
    boosting: bool,
    afterburner: bool,
    turbo_charge: f64,
    turbo_left: f64,
    turbo_gauge: f64,
    flow: u32,
    cues: SpeedEffects,
}

#[derive(Serialize)]
struct TraceProp {
    id: PropId,
    kind: PropKind,
    position: [f64; 3],
    velocity: [f64; 3],
    tip: [f64; 3],
}

#[derive(Serialize)]
struct TraceEnemy {
    id: EnemyId,
    kind: EnemyKind,
    position: [f64; 3],
    velocity: [f64; 3],
    yaw: f64,
    health: f64,
    state: EnemyState,
}

/// Writes the line for the tick that `world` has just run.
pub fn write_trace_line(world: &World, out: impl Write) -> io::Result<()> {
    let line = TraceLine {
        tick: world.next_tick().0.saturating_sub(1),
        players: world.players().iter().map(|player| trace_player(player, world.level().tuning())).collect(),
        props: world.props().iter().map(trace_prop).collect(),
        enemies: world.enemies().iter().map(trace_enemy).collect(),
        events: world.events().iter().filter_map(trace_event).collect(),
    };
    write_json_line(&line, out)
}

/// Writes anything as one line of JSON, with numbers rounded as in the trace.
pub fn write_json_line(line: &impl Serialize, mut out: impl Write) -> io::Result<()> {
    line.serialize(&mut serde_json::Serializer::with_formatter(&mut out, NineDecimals))?;
    writeln!(out)
}

fn trace_player(player: &Player, tuning: &Tuning) -> TracePlayer {
    let anchor = player.body().anchor();
    TracePlayer {
        id: player.id(),
        team: player.team(),
        position: player.position().into(),
        velocity: player.velocity().into(),
        yaw: player.aim().yaw(),
        pitch: player.aim().pitch(),
        health: player.health(),
        state: player.state(),
        hook: match player.tether() {
            None => "none",
            Some(Tether::World(_)) => "world",
            Some(Tether::Prop(_)) => "prop",
            Some(Tether::Player(_)) => "player",
            Some(Tether::Enemy(_)) => "enemy",
        },
        anchor: anchor.map(Into::into),
        holding: player.held_prop(),
        dash_charges: player.body().dash_charges(tuning) as u32,
        boosting: player.body().is_boosting(),
        afterburner: player.is_afterburning(),
        turbo_charge: player.body().turbo_charge(),
        turbo_left: player.body().turbo_left().seconds(),
        turbo_gauge: player.flow().turbo_gauge(),
        flow: player.flow().level(tuning),
        cues: player.speed_effects(tuning),
    }
}

fn trace_event(event: &Event) -> Option<TraceEvent> {
    let value =
        if let Event::Survival(inner) = event { serde_json::to_value(inner) } else { serde_json::to_value(event) };
    let Ok(Value::Object(named)) = value else { return None };
    named.into_iter().next().map(|(name, fields)| TraceEvent { name, fields })
}

fn trace_prop(prop: &Prop) -> TraceProp {
    TraceProp {
        id: prop.id,
        kind: prop.kind,
        position: prop.motion.position.into(),
        velocity: prop.motion.velocity.into(),
        tip: prop.tip().into(),
    }
}

fn trace_enemy(enemy: &Enemy) -> TraceEnemy {
    let &Enemy { id, kind, position, velocity, yaw, health, state, .. } = enemy;
    TraceEnemy { id, kind, position: position.into(), velocity: velocity.into(), yaw, health, state }
}

/// Rounds floats to nine decimals, so that a floor at 0 reads `0.0` and not `-2.7e-17`.
struct NineDecimals;

impl Formatter for NineDecimals {
    fn write_f64<W: Write + ?Sized>(&mut self, writer: &mut W, value: f64) -> io::Result<()> {
        // Adding zero turns a negative zero into a plain one.
        serde_json::ser::CompactFormatter.write_f64(writer, (value * 1e9).round() / 1e9 + 0.0)
    }
}
