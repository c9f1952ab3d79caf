//! The options of `systemflare join`. A doc comment on an argument is its `--help` text.

use std::path::PathBuf;

use clap::Args;
use systemflare_core::Skill;
use systemflare_invite::JoinTarget;

use crate::cli::{WindowArgs, parse_seconds};

#[derive(Args)]
pub(crate) struct JoinArgs {
    /// An invite code, or a server: a host name or an IP address, with a port unless it is 27650
    #[arg(value_name = "CODE|ADDR:PORT")]
    pub(crate) target: JoinTarget,
    /// What to be called [default: from the settings]
    #[arg(long)]
    pub(crate) name: Option<String>,
    /// The server's password; it shows in the process list, and --password-file does not
    #[arg(long, default_value = "", hide_default_value = true)]
    pub(crate) password: String,
    /// A file that only you can read, with the password as its one line
    #[arg(long, value_name = "FILE", conflicts_with = "password")]
    pub(crate) password_file: Option<PathBuf>,
    /// Watch, and do not play
    #[arg(long)]
    pub(crate) spectate: bool,
    /// Have a bot play, with no window, and print a summary
    #[arg(long)]
    pub(crate) bot: bool,
    /// How long the bot plays
    #[arg(long, value_name = "S", default_value = "60", value_parser = parse_seconds, requires = "bot")]
    pub(crate) seconds: f64,
    /// The bot's skill: easy, normal or hard
    #[arg(long, default_value = "normal", requires = "bot")]
    pub(crate) skill: Skill,
    #[command(flatten)]
    pub(crate) window: WindowArgs,
}
