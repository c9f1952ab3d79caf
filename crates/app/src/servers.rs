//! `systemflare servers`: prints the public list as JSON lines.

use std::io::{Write, stderr, stdout};
use std::net::SocketAddr;

use clap::Args;
use serde::Serialize;
use systemflare_game::player_services;
use systemflare_server::ServiceArgs;
use systemflare_settings::SettingsFile;
use systemflare_store::UserDir;
use systemflare_tools::write_json_line;
use systemflare_transport::Purpose;
use systemflare_transport::list::{ListedServer, ServerSearch};

use crate::error::CliError;

#[derive(Args)]
pub(crate) struct ServersArgs {
    #[command(flatten)]
    services: ServiceArgs,
}

/// One line of the output.
#[derive(Serialize)]
struct ServerLine<'a> {
    address: SocketAddr,
    name: &'a str,
    arena: &'a str,
    mode: &'a str,
    players: u16,
    max_players: u16,
    bots: u16,
    password: bool,
    ping_ms: u128,
    protocol: u32,
}

pub(crate) fn run(args: &ServersArgs) -> Result<(), CliError> {
    let (named, settings) = (args.services.named(), SettingsFile::open(UserDir::find().as_ref()));
    let has_named_masters = !named.masters.is_empty();
    let (services, errors) = player_services(named, &settings.settings().online, false);
    for error in errors {
        let _ = writeln!(stderr(), "warning: a service in your settings was left out: {error}");
    }
    let notice = services.notice(Purpose::ServerList).map_err(|cause| CliError::Usage(cause.to_string()))?;
    if !has_named_masters {
        let _ = writeln!(stderr(), "{notice}");
    }
    let results = ServerSearch::start(services.masters()).wait();
    let errors: Vec<String> = results.errors.iter().map(ToString::to_string).collect();
    if !results.has_list {
        return Err(CliError::Usage(errors.join("; ")));
    }
    for error in errors {
        let _ = writeln!(stderr(), "warning: {error}");
    }
    Ok(results.servers.iter().try_for_each(|server| write_json_line(&line(server), stdout().lock()))?)
}

fn line(ListedServer { address, ping, info, bots, .. }: &ListedServer) -> ServerLine<'_> {
    ServerLine {
        address: *address,
        name: &info.name,
        arena: &info.arena,
        mode: &info.mode,
        players: info.players,
        max_players: info.max_players,
        bots: *bots,
        password: info.has_password,
        ping_ms: ping.as_millis(),
        protocol: info.protocol,
    }
}
