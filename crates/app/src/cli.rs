//! The command line's arguments, parsed by clap. A doc comment on an argument is its `--help` text.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use clap::builder::PossibleValue;
use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};
use systemflare_arena::Arena;
use systemflare_core::{BodyClass, Mutator, Mutators, Skill, Tuning};
use systemflare_scene::{Quality, Size};
use systemflare_server::ServiceArgs;
use systemflare_sim::{Mode, ModeInfo};

use crate::clip::ClipArgs;
use crate::console;
use crate::error::CliError;
pub(crate) use crate::join_args::JoinArgs;
use crate::renderers::RendererArg;
use crate::servers::ServersArgs;

/// The limit of a window's or a screenshot's side, in pixels.
const MAX_SIDE: u32 = 8192;
/// The most players who share a screen.
const MAX_VIEWS: i64 = 4;

/// A first-person arena game in which speed is the weapon. With no command, it opens at its main menu.
#[derive(Parser)]
#[command(name = "systemflare", version, args_conflicts_with_subcommands = true)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Option<CliCommand>,
    #[command(flatten)]
    pub(crate) window: WindowArgs,
}

#[derive(Subcommand)]
pub(crate) enum CliCommand {
    /// Go straight into a match or a challenge, or onto a course
    Play {
        #[command(flatten)]
        args: PlayArgs,
        #[command(flatten)]
        window: WindowArgs,
    },
    /// Run a scenario with no window, and print its trace
    Sim(SimArgs),
    /// Play bots against each other with no window, and print a summary
    Match(MatchArgs),
    /// Watch a replay, export a clip of it, or print its summary
    Replay(ReplayArgs),
    /// Host matches with no window
    Host(systemflare_server::HostArgs),
    /// Join a server, by its address or an invite code
    Join(JoinArgs),
    /// Ask the master servers for the public list, and print it as JSON lines
    Servers(ServersArgs),
    /// List the built-in arenas, the default first
    Arenas,
    /// List the built-in time trials, the easiest set first
    Trials,
    /// List the mutators, each with what it does
    Mutators,
    /// List the challenges of the career's ladder, the first rung first
    Challenges,
    /// Write a .map file as an arena or a course in TOML
    Convert {
        /// The map
        #[arg(value_name = "IN.map")]
        input: PathBuf,
        /// The file to write
        #[arg(value_name = "OUT.toml")]
        output: PathBuf,
    },
    /// Install the game's configuration for the TrenchBroom level editor
    Trenchbroom {
        /// TrenchBroom's `games` folder [default: the one in its user data]
        dir: Option<PathBuf>,
    },
    /// Validate an arena, a course, a challenge, a .map, a tuning, a scenario or any other file that the game stores
    Check {
        /// The file to validate, or a built-in trial's or challenge's name
        file: PathBuf,
    },
}

/// What a game is played on, and against whom.
#[derive(Args)]
pub(crate) struct GameArgs {
    /// A built-in arena's name, or the path of an arena file or a .map [default: halo, or in a duel the small ones in
    /// turn]
    #[arg(long)]
    arena: Option<String>,
    /// The kind of game [default: deathmatch, or roam with no bots]
    #[arg(long, ignore_case = true)]
    mode: Option<ModeArg>,
    /// The players on each side of a duel; any others queue [default: 2 with four players, or else 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=2))]
    team_size: Option<u32>,
    /// The bots' skill: easy, normal or hard, or several with commas, dealt out in turn
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pub(crate) skill: Vec<Skill>,
    /// A tuning file, laid over the defaults
    #[arg(long, value_name = "FILE")]
    tuning: Option<PathBuf>,
    /// A mutator, laid over the tuning; repeat it for more. `systemflare mutators` lists them
    #[arg(long = "mutator", value_name = "NAME", value_delimiter = ',')]
    mutators: Vec<String>,
}

impl GameArgs {
    pub(crate) fn mode_or(&self, default: Mode) -> Mode {
        self.mode.map_or(default, |ModeArg(mode)| mode)
    }

    pub(crate) fn mutators(&self) -> Result<Mutators, CliError> {
        self.mutators.iter().map(|name| name.parse::<Mutator>().map_err(CliError::Usage)).collect()
    }

    /// Whether a match in `mode` goes through the small arenas.
    pub(crate) fn rotates_arenas(&self, mode: Mode) -> bool {
        mode.info().has_rounds && self.arena.is_none()
    }

    /// The size of a duel's sides among this many `players`, unless it is left to the tuning.
    pub(crate) fn team_size(&self, mode: Mode, players: usize) -> Result<Option<u32>, CliError> {
        if self.team_size.is_some() && !mode.info().has_rounds {
            return Err(CliError::Usage("`--team-size` is for `--mode duel`".to_owned()));
        }
        Ok(self.team_size.or((mode.info().has_rounds && players == 4).then_some(2)))
    }

    /// The tuning is without the mutators.
    pub(crate) fn load(&self) -> Result<(Arena, Tuning), CliError> {
        let arena = match &self.arena {
            Some(name) => Arena::find(name, Path::new("")).map_err(CliError::Usage)??,
            None => Arena::default(),
        };
        console::warn(arena.notes());
        Ok((arena, self.tuning.as_deref().map(Tuning::read).transpose()?.unwrap_or_default()))
    }

    /// The files that `load` reads the arena and the tuning from.
    pub(crate) fn files(&self) -> [Option<PathBuf>; 2] {
        [self.arena.as_ref().and_then(|name| Arena::locate(name, Path::new(""))), self.tuning.clone()]
    }
}

/// Refuses more `players`, people and bots together, than `mode` holds.
pub(crate) fn check_player_count(mode: Mode, players: usize) -> Result<(), CliError> {
    let ModeInfo { name, max_players, .. } = mode.info();
    if players > *max_players {
        return Err(CliError::Usage(format!(
            "{name} is for at most {max_players} players, bots included, and not {players}"
        )));
    }
    Ok(())
}

/// A value of `--mode`. Its name and its help come from the table of modes.
#[derive(Clone, Copy)]
struct ModeArg(Mode);

impl ValueEnum for ModeArg {
    fn value_variants<'a>() -> &'a [Self] {
        static SOLO_MODES_FIRST: LazyLock<Vec<ModeArg>> = LazyLock::new(|| {
            let mut modes = Mode::PLAYABLE.map(ModeArg).to_vec();
            modes.sort_by_key(|ModeArg(mode)| mode.has_teams());
            modes
        });
        &SOLO_MODES_FIRST
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let info = self.0.info();
        Some(PossibleValue::new(info.name).help(info.cli_help))
    }
}

#[derive(Args)]
pub(crate) struct MatchArgs {
    #[command(flatten)]
    pub(crate) game: GameArgs,
    /// How many bots [default: 8, or 1 in survival, or one for each place in a duel]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=16))]
    pub(crate) bots: Option<u8>,
    /// The bots' frames, dealt out in turn: `light`, `standard` or `heavy` [default: a mix]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pub(crate) frames: Vec<BodyClass>,
    /// How long they play, in game time; no score or time limit applies [default: 300, or in survival until all are
    /// down, for up to 3600]
    #[arg(long, value_name = "S", value_parser = parse_seconds)]
    pub(crate) seconds: Option<f64>,
    /// The seed of everything left to chance
    #[arg(long, value_name = "K", default_value_t = 0)]
    pub(crate) seed: u64,
    /// Also write a replay of it
    #[arg(long, value_name = "OUT")]
    pub(crate) record: Option<PathBuf>,
}

#[derive(Args)]
pub(crate) struct ReplayArgs {
    /// The replay
    pub(crate) file: PathBuf,
    /// Print its summary, as `match` does, and open no window
    #[arg(long)]
    pub(crate) summary: bool,
    #[command(flatten)]
    pub(crate) window: WindowArgs,
    #[command(flatten)]
    pub(crate) clip: ClipArgs,
}

#[derive(Args)]
pub(crate) struct PlayArgs {
    #[command(flatten)]
    pub(crate) game: GameArgs,
    /// A time trial or a lesson in place of a match: a built-in one's name, or the path of a course file or a .map
    #[arg(long, conflicts_with_all = ["arena", "mode", "skill", "bots", "team_size"])]
    pub(crate) course: Option<String>,
    /// A record file to race as a ghost, on the trial that it was run on
    #[arg(long, value_name = "RECORD", conflicts_with_all = ["course", "arena", "mode", "skill", "bots", "team_size"])]
    pub(crate) ghost: Option<PathBuf>,
    /// A challenge in place of a match: the name of one on the ladder, or the path of a challenge file
    #[arg(long, value_name = "NAME|FILE")]
    #[arg(conflicts_with_all = ["course", "ghost", "arena", "mode", "skill", "bots", "team_size"])]
    #[arg(conflicts_with_all = ["tuning", "mutators", "players"])]
    pub(crate) challenge: Option<String>,
    /// How many bots [default: 7, or none in survival; in a duel, bots also take any empty places]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(0..=15))]
    pub(crate) bots: Option<u8>,
    /// How many people share the screen; keyboard and mouse are one, and each pad another
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u8).range(1..=MAX_VIEWS))]
    pub(crate) players: u8,
}

#[derive(Args)]
pub(crate) struct WindowArgs {
    /// Degrees of turn for each count of the mouse [default: from the settings]
    #[arg(long, value_name = "DEGREES", value_parser = parse_sensitivity)]
    pub(crate) sensitivity: Option<f64>,
    /// The seed of everything left to chance [default: from the clock]
    #[arg(long)]
    pub(crate) seed: Option<u64>,
    /// The window's size [default: 1280x720, or less on a small screen]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    pub(crate) size: Option<Size>,
    /// Start in fullscreen; F11 switches
    #[arg(long)]
    pub(crate) fullscreen: bool,
    /// Picture quality [default: from the settings]
    #[arg(long, ignore_case = true)]
    pub(crate) quality: Option<QualityArg>,
    /// What draws the game
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    pub(crate) renderer: RendererArg,
    /// Print the trace of every tick, as `sim` does
    #[arg(long)]
    pub(crate) trace: bool,
    #[command(flatten)]
    pub(crate) services: ServiceArgs,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum QualityArg {
    Low,
    Medium,
    High,
}

impl From<QualityArg> for Quality {
    fn from(quality: QualityArg) -> Self {
        match quality {
            QualityArg::Low => Self::Low,
            QualityArg::Medium => Self::Medium,
            QualityArg::High => Self::High,
        }
    }
}

#[derive(Args)]
pub(crate) struct SimArgs {
    /// The scenario
    pub(crate) file: PathBuf,
    /// Also draw player 0's view after the last tick; needs no display
    #[arg(long, value_name = "OUT.png")]
    pub(crate) screenshot: Option<PathBuf>,
    /// Split the screenshot and the sound between the first N players
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u8).range(1..=MAX_VIEWS))]
    pub(crate) views: u8,
    /// The screenshot's size
    #[arg(long, value_name = "WxH", value_parser = parse_size, default_value = "1280x720")]
    pub(crate) size: Size,
    /// What draws the screenshot
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    pub(crate) renderer: RendererArg,
    /// Also write what player 0 heard, as 16-bit stereo
    #[arg(long, value_name = "OUT.wav")]
    pub(crate) wav: Option<PathBuf>,
}

fn parse_size(text: &str) -> Result<Size, String> {
    let side = |side: &str| side.trim().parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    (text.split_once(['x', 'X', '×']))
        .and_then(|(width, height)| Some(Size { width: side(width)?, height: side(height)? }))
        .ok_or_else(|| format!("expected a size such as 1280x720, with sides from 1 to {MAX_SIDE}"))
}

pub(crate) fn parse_seconds(text: &str) -> Result<f64, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.01..=86_400.0).contains(seconds));
    seconds.ok_or_else(|| "expected a number from 0.01 to 86400".to_owned())
}

fn parse_sensitivity(text: &str) -> Result<f64, String> {
    let degrees = text.parse().ok().filter(|degrees| (0.001..=1.0).contains(degrees));
    degrees.ok_or_else(|| "expected a number from 0.001 to 1".to_owned())
}
