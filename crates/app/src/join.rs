//! `systemflare join`.

use std::io::stdout;
use std::path::PathBuf;
use std::thread::sleep;
use std::time::{Duration, Instant};

use clap::Args;
use indicatif::{ProgressBar, ProgressFinish};
use systemflare_bots::Skill;
use systemflare_net::{Client, Hello};
use systemflare_server::read_password_file;
use systemflare_store::UserDir;
use systemflare_tools::{BotClient, write_json_line};
use systemflare_transport::{Connecting, KnownServers, ServerAddress};

use crate::CliError;
use crate::cli::{WindowArgs, parse_seconds};

/// A bot looks as often as a player at 60 frames a second.
const FRAME_TIME: Duration = Duration::from_micros(16_667);

#[derive(Args)]
pub(crate) struct JoinArgs {
    /// The server: a host name, an IPv4 address or an IPv6 one, with a port unless it is 27650
    #[arg(value_name = "ADDR:PORT")]
    pub(crate) address: ServerAddress,
    /// What to be called [default: from the settings]
    #[arg(long)]
    name: Option<String>,
    /// The server's password; it shows in the process list, and --password-file does not
    #[arg(long, default_value = "", hide_default_value = true)]
    password: String,
    /// A file that only you can read, with the password as its one line
    #[arg(long, value_name = "FILE", conflicts_with = "password")]
    password_file: Option<PathBuf>,
    /// Watch, and do not play
    #[arg(long)]
    spectate: bool,
    /// Have a bot play, with no window, and print a summary
    #[arg(long)]
    bot: bool,
    /// How long the bot plays
    #[arg(long, value_name = "S", default_value = "60", value_parser = parse_seconds, requires = "bot")]
    seconds: f64,
    /// The bot's skill: easy, normal or hard
    #[arg(long, default_value = "normal", requires = "bot")]
    skill: Skill,
    #[command(flatten)]
    pub(crate) window: WindowArgs,
}

impl JoinArgs {
    pub(crate) fn hello(&self, usual_name: &str) -> Result<Hello, CliError> {
        let mut hello = Hello::new(self.name.as_deref().unwrap_or(usual_name));
        hello.password = match &self.password_file {
            Some(path) => read_password_file(path)?,
            None => self.password.clone(),
        };
        hello.spectate = self.spectate;
        Ok(hello)
    }
}

pub(crate) fn run(args: &JoinArgs) -> Result<(), CliError> {
    if !args.bot {
        return crate::play::join(args);
    }
    let hello = args.hello("Bot")?;
    // A bot leaves the player's list of servers alone, but must not give a password to an impostor.
    let known = UserDir::find().filter(|_| !hello.password.is_empty()).map(|home| KnownServers::of(&home).read_only());
    let mut dial = Connecting::start(&args.address, known.as_ref());
    let link = loop {
        match dial.poll() {
            Some(outcome) => break outcome?,
            None => sleep(FRAME_TIME / 4),
        }
    };
    let (mut client, mut bot) = (Client::new(link, &hello), BotClient::new(args.skill));

    let (start, mut last) = (Instant::now(), Duration::ZERO);
    let (mut played, mut progress) = (Duration::ZERO, None);
    while played.as_secs_f64() < args.seconds {
        sleep((last + FRAME_TIME).saturating_sub(start.elapsed()));
        let before = std::mem::replace(&mut last, start.elapsed());
        if client.world().is_some() {
            played += last - before;
        }
        for _ in 0..client.advance(last - before).0 {
            client.step(bot.command(&client));
        }
        show_download(&client, &mut progress);
        if let Some(ending) = client.disconnected() {
            return Err(ending.clone().into());
        }
    }
    Ok(write_json_line(&client.report(), stdout().lock())?)
}

/// The bar is drawn on standard error, and only if that is a terminal.
fn show_download(client: &Client, bar: &mut Option<ProgressBar>) {
    match client.download() {
        Some(download) => {
            let new = || ProgressBar::new(download.total as u64).with_finish(ProgressFinish::AndClear);
            bar.get_or_insert_with(new).set_position(download.received as u64);
        }
        None => *bar = None,
    }
}
