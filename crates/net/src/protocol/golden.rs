//! Golden tests of the wire format. If one fails, old and new builds can no longer talk to each other: raise
//! [`PROTOCOL`], and record the new values here.

use systemflare_core::{Aim, PlayerId, Seed, Team, Tick, Ticks};
use systemflare_sim::{Action, ActionSet, Command, Enemy, Event, GlobalState, Level, Mode, Player, Prop, World};

use super::{PROTOCOL, schema};
use crate::{
    Ballot, Candidate, ClientMessage, CommandPacket, DisconnectReason, EncodedEvent, ForwardedInput, Hello,
    InputTiming, LobbyRequest, MutatorBallot, QuantizedWorld, ServerMessage, SnapshotHeader, SnapshotWriter, Stage,
};

const RECORDED_PROTOCOL: u16 = 6;
const RECORDED_LAYOUTS: &[&str] = &[
    "Hello 68f443f7",
    "ClientMessage 2f205960",
    "ServerMessage 49f20a6d",
    "Command aa1464e1",
    "Event 77fb7aa7",
    "GlobalState 59fab660",
    "Player 33703a2a",
    "Prop 6a3d091f",
    "Enemy 588429e1",
];
const RECORDED_PACKETS: &[&str] = &[
    "hello 53797374656d466c61726506000341646102707701010001090000",
    "request 02010101",
    "ballot 07020104596172640201030105010202010201",
    "events 0301e80704020206804e",
    "commands 15fa84c58747201dcaa8cf7bc801",
    "snapshot 15fae3a28385d2a1f0f0a84319f5790f39c8c409310000",
];

#[track_caller]
fn assert_recorded(actual: &[(&str, String)], recorded: &[&str]) {
    assert_eq!(PROTOCOL, RECORDED_PROTOCOL, "record the new protocol's values in this file");
    let actual: Vec<String> = actual.iter().map(|(name, value)| format!("{name} {value}")).collect();
    assert_eq!(actual, recorded, "the wire format has changed: raise PROTOCOL, and record the new values");
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Catches a field or a variant that is added, removed or retyped, at any depth.
#[test]
fn the_replicated_types_have_the_recorded_layout() {
    let checksums = [
        ("Hello", schema::checksum::<Hello>()),
        ("ClientMessage", schema::checksum::<ClientMessage>()),
        ("ServerMessage", schema::checksum::<ServerMessage>()),
        ("Command", schema::checksum::<Command>()),
        ("Event", schema::checksum::<Event>()),
        ("GlobalState", schema::checksum::<GlobalState>()),
        ("Player", schema::checksum::<Player>()),
        ("Prop", schema::checksum::<Prop>()),
        ("Enemy", schema::checksum::<Enemy>()),
    ];
    assert_recorded(&checksums.map(|(name, checksum)| (name, format!("{checksum:08x}"))), RECORDED_LAYOUTS);
}

/// Catches a change to the framing, the quantization or the bit packing.
#[test]
fn sample_packets_have_the_recorded_bytes() {
    let command = Command::new(Aim::new(90.0, -10.0), [0.0, 1.0], ActionSet::NONE.set(Action::Jump, true));
    let commands = vec![Command::default(), command, command];
    let event = Event::Land { player: PlayerId(3), speed: 12.5 };
    let hello = Hello { password: "pw".to_owned(), spectate: true, accent: Some(9), ..Hello::new("Ada") };
    let ballot = Ballot {
        arenas: vec![Candidate { choice: "Yard".to_owned(), votes: 2 }],
        modes: vec![Candidate { choice: Mode::Teams, votes: 1 }],
        mutators: MutatorBallot { offered: 5.into(), usual: 1.into(), voters: 2, votes: vec![1, 2] },
        has_duel_arenas: true,
    };
    let packets = [
        ("hello", hello.encode()),
        ("request", ClientMessage::Lobby(LobbyRequest::Team(Some(Team::Dusk))).encode()),
        ("ballot", ServerMessage::Stage(Stage::Vote(ballot)).encode()),
        ("events", ServerMessage::Events(Vec::from_iter(EncodedEvent::new(Tick(1000), &event))).encode()),
        ("commands", CommandPacket { acked_snapshot: Tick(988), first_tick: Tick(1000), commands }.encode()),
        ("snapshot", snapshot(ForwardedInput { player: PlayerId(1), delay: Ticks(2), command })),
    ];
    assert_recorded(&packets.map(|(name, bytes)| (name, hex(&bytes))), RECORDED_PACKETS);
}

/// The world is empty, so that the bytes do not depend on the default tuning.
fn snapshot(forwarded_input: ForwardedInput) -> Vec<u8> {
    let arena = "format = 1\nname = 'Yard'\nblock = [{ center = [0, -1, 0], size = [9, 2, 9] }]\n\
                 spawn = [{ position = [0, 0, 0] }]";
    let world = World::new(Level::from_texts(arena, "format = 1").unwrap(), Mode::Roam, Seed(1));
    let header = SnapshotHeader {
        tick: Tick(1000),
        match_number: 7,
        round: 3,
        player: None,
        next_command: Tick(1004),
        input_timing: Some(InputTiming { command: Tick(1002), ticks_late: -3 }),
    };
    SnapshotWriter::default().write(header, &QuantizedWorld::new(&world, &[forwarded_input]))
}

/// These never change, even with [`PROTOCOL`], so that any two versions can explain why they cannot connect.
#[test]
fn the_hello_prefix_and_the_close_codes_are_the_same_in_every_version() {
    assert!(Hello::new("").encode().starts_with(&[b"SystemFlare".as_slice(), &PROTOCOL.to_le_bytes()].concat()));
    let names = (1..=11).filter_map(DisconnectReason::from_repr).map(|reason| format!("{reason:?}"));
    assert_eq!(
        names.collect::<Vec<_>>().join(" "),
        "Version Full NoPassword WrongPassword Guessing Banned Kicked Stopped Malformed Flooding Silent"
    );
}
