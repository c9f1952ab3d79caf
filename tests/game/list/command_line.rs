//! `host --public` and `servers`, and a real browser of other games.

use serde_json::{Value, json};

use super::*;
use crate::hosting::namespace::on_a_lan;
use crate::hosting::rig::{GameProcess, QuicTestClient, home};
use crate::interface::home_with;
use crate::support::TempFolder;
use crate::support::binary::ProcessOutput;
use crate::transport::rig::eventually;

fn servers(options: &[&str]) -> ProcessOutput {
    servers_in(&home(), options)
}

fn servers_in(home: &TempFolder, options: &[&str]) -> ProcessOutput {
    let folder = home.path("");
    let env = [("SYSTEMFLARE_NO_PUBLIC", "1"), ("SYSTEMFLARE_HOME", folder.to_str().unwrap())];
    home.run_with(&[&["servers"], options].concat(), &env)
}

#[cfg(target_os = "linux")]
#[test]
fn qstat_shows_a_running_servers_name_arena_and_players() {
    let home = home();
    let (_host, address) =
        GameProcess::host(&home, &["--name", "Sofa \\clients\\9", "--arena", "yard", "--players", "6"]);
    let _clients = ["Ada", "Bo\" 0 \"Cy"].map(|name| QuicTestClient::join(address, name));
    let shown = eventually(|| {
        let mut qstat = std::process::Command::new("quakestat");
        let output = qstat.args(["-json", "-P", "-q3s", &address.to_string()]).output().expect("qstat is installed");
        let shown = serde_json::from_slice::<Value>(&output.stdout).unwrap()[0].take();
        (shown["players"].as_array()?.len() == 2).then_some(shown)
    });
    let fields = ["name", "map", "numplayers", "maxplayers"].map(|field| shown[field].clone());
    assert_eq!(fields, [json!("Sofa /clients/9"), json!("Yard"), json!(2), json!(6)]);
    let mut players = [0, 1].map(|index| shown["players"][index]["name"].as_str().unwrap());
    players.sort_unstable();
    assert_eq!(players, ["Ada", "Bo' 0 'Cy"]);
}

#[test]
fn servers_prints_a_public_server_and_not_one_that_only_names_the_master() {
    let (home, master) = (home(), Master::start(LOOPBACK));
    let options = ["--master", &master.address().to_string(), "--arena", "yard", "--mode", "teams", "--bots", "4"];
    let _private = GameProcess::host(&home, &options);
    let (_host, address) = GameProcess::host(&home, &[&options[..], &["--public", "--name", "Двор"]].concat());
    let _client = QuicTestClient::join(address, "Ada");
    let mut line = eventually(|| {
        let lines = servers(&options[..2]).expect_success();
        serde_json::from_str::<Value>(&lines).ok().filter(|line| line["players"] == 1 && line["bots"] == 3)
    });
    assert!(line["ping_ms"].take().is_u64());
    let expected = json!({
        "address": address, "name": "Двор", "arena": "Yard", "mode": "teams", "players": 1, "max_players": 16,
        "bots": 3, "password": false, "ping_ms": null, "protocol": PROTOCOL,
    });
    assert_eq!((line, master.servers()), (expected, vec![address]));
}

#[test]
fn servers_keeps_a_hostile_name_on_its_line_and_out_of_the_terminal() {
    let master = Master::start(LOOPBACK);
    let _server = listed(&master, info("a\"}\n{\u{1b}[2J\u{9b}\u{202e}b", 0, ""));
    let lines = servers(&["--master", &master.address().to_string()]).expect_success();
    assert_eq!(serde_json::from_str::<Value>(&lines).unwrap()["name"], "a\"} {[2Jb");
}

#[test]
fn servers_asks_the_master_in_the_settings_and_says_so() {
    let master = Master::start(LOOPBACK);
    let _server = listed(&master, info("Yard", 0, ""));
    let home = home_with(&format!("[online]\nmasters = [\"{}\"]", master.address()));
    let output = servers_in(&home, &[]);
    assert!(output.stderr.contains(&format!("contacts the master {}", master.address())), "{output:?}");
    assert_eq!(output.expect_success().lines().count(), 1);
}

#[test]
fn servers_fails_only_if_no_master_answers() {
    let (empty, silent) = (Master::start(LOOPBACK), UdpPeer::start(LOOPBACK, |_, _| Vec::new()));
    let [empty_address, silent_address] = [empty.address(), silent.address].map(|address| address.to_string());
    let cause = format!("no answer from the master {silent_address}");
    assert_eq!(servers(&["--master", &silent_address]).expect_error(), format!("error: {cause}"));
    let output = servers(&["--master", &silent_address, "--master", &empty_address]);
    assert_eq!((output.code, output.stdout, output.stderr), (Some(0), String::new(), format!("warning: {cause}\n")));
}

/// On a private LAN, so that even a broken switch reaches nobody.
#[test]
fn servers_says_why_it_has_no_master_to_ask() {
    on_a_lan(&[|| {
        let error = servers(&[]).expect_error();
        assert!(error.contains("SYSTEMFLARE_NO_PUBLIC") && error.contains("--master"), "{error}");
    }]);
}

#[test]
fn a_ban_stops_the_answers_even_after_a_restart_and_lifting_it_brings_them_back() {
    let home = home().with("bans.toml", "format = 1\n[[ban]]\naddress = \"127.0.0.1\"\n");
    let (mut host, address) = GameProcess::host(&home, &["--arena", "yard"]);
    assert_eq!(ask(address, "getinfo"), None);
    host.types("unban 127.0.0.1").prints("unbanned");
    eventually(|| ask(address, "getinfo"));
    host.types("ban 127.0.0.1").prints("banned");
    assert_eq!(ask(address, "getinfo"), None);
}
