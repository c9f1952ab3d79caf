//! Two homes, each behind its own masquerading router, and an internet that has only a relay and a rendezvous.
//!
//! ```text
//! 192.168.1.2 ── router 203.0.113.11 ──┬── router 203.0.113.12 ── 192.168.2.2
//!                             services 203.0.113.1
//! ```
//!
//! It is built inside one machine of a private LAN, so nothing leaves it.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use mocks::InviteServices;
use serde_json::Value;

use crate::hosting::namespace::ip;
use crate::hosting::rig::{GameProcess, game, home};
use crate::support::TempFolder;
use crate::transport::rig::eventually;

pub(super) const SERVICES_IP: [u8; 4] = [203, 0, 113, 1];

/// As a home router does, it drops whatever comes from outside unasked.
const ROUTER_RULES: &str = "table ip router {
    chain translate { type nat hook postrouting priority srcnat; oifname wan masquerade; }
    chain inbound { type filter hook input priority 0; iifname wan drop; }
    chain through { type filter hook forward priority 0; iifname wan ct state new drop; }
    chain faults { type filter hook forward priority -1; }
}";

/// Notes whom the machine sends to, and counts the UDP packets from the other home. Name lookups fail at once.
const MACHINE_RULES: &str = "table inet machine {
    set contacts4 { type ipv4_addr . inet_proto . inet_service; flags dynamic; }
    set contacts6 { type ipv6_addr . inet_proto . inet_service; flags dynamic; }
    counter direct {}
    chain outbound {
        type filter hook output priority 0;
        meta l4proto { tcp, udp } add @contacts4 { ip daddr . meta l4proto . th dport };
        meta l4proto { tcp, udp } add @contacts6 { ip6 daddr . meta l4proto . th dport };
        th dport 53 drop;
    }
    chain inbound {
        type filter hook input priority 0;
        ip saddr 203.0.113.11-203.0.113.12 meta l4proto udp counter name direct;
    }
}";

pub(super) struct TwoHomes {
    pub(super) services: InviteServices,
    pub(super) host: Home,
    pub(super) guest: Home,
}

pub(super) struct Home {
    router: Namespace,
    machine: Namespace,
    folder: TempFolder,
    service_options: [String; 4],
}

impl TwoHomes {
    /// Call it inside `on_a_lan`.
    pub(super) fn build() -> Self {
        ip("link add name internet up type bridge");
        ip("address add 203.0.113.1/24 dev internet");
        let services = InviteServices::start(SERVICES_IP.into());
        let [host, guest] = [1, 2].map(|number| Home::build(number, &services));
        for namespace in [&host.router, &host.machine, &guest.router, &guest.machine] {
            eventually(|| (!namespace.run("ip link show up").contains("state DOWN")).then_some(()));
        }
        Self { services, host, guest }
    }

    /// Drops that share of the UDP packets between the homes. Those to and from the services still pass.
    pub(super) fn lose_direct_packets(&self, percent: u32) {
        let chance = if percent < 100 { format!("numgen random mod 100 lt {percent}") } else { String::new() };
        for home in [&self.host, &self.guest] {
            let rule = format!("iifname wan ip saddr != 203.0.113.1 meta l4proto udp {chance} drop");
            home.router.run(&format!("nft add rule ip router faults {rule}"));
        }
    }
}

impl Home {
    fn build(number: u8, services: &InviteServices) -> Self {
        let (router, machine) = (Namespace::new(), Namespace::new());
        ip(&format!("link add name home{number} type veth peer name wan netns {}", router.0.id()));
        ip(&format!("link set dev home{number} master internet up"));
        router.run(&format!(
            "ip link add name lan type veth peer name eth0 netns {machine}
            ip address add 203.0.113.1{number}/24 dev wan
            ip address add 192.168.{number}.1/24 dev lan
            ip link set dev wan up
            ip link set dev lan up
            echo 1 > /proc/sys/net/ipv4/ip_forward
            echo '{ROUTER_RULES}' | nft -f -",
            machine = machine.0.id(),
        ));
        machine.run(&format!(
            "ip address add 192.168.{number}.2/24 dev eth0
            ip link set dev lo up
            ip link set dev eth0 up
            ip route add default via 192.168.{number}.1
            echo '{MACHINE_RULES}' | nft -f -"
        ));
        Self { router, machine, folder: home(), service_options: services.arguments() }
    }

    /// Starts the game on this home's machine, with the services named.
    pub(super) fn start(&self, args: &[&str]) -> GameProcess {
        let game = game(&self.folder, args);
        let mut command = self.machine.command();
        command.arg(game.get_program()).args(game.get_args()).args(&self.service_options);
        for (name, value) in game.get_envs() {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        GameProcess::start(command.env("SYSTEMFLARE_NO_PUBLIC", "1").current_dir(self.folder.path("")))
    }

    /// How many UDP packets have come from the other home.
    pub(super) fn direct_packets(&self) -> u64 {
        self.list("counter", "direct")["packets"].as_u64().unwrap()
    }

    /// The address and port of everything that this machine has tried to send to.
    pub(super) fn contacts(&self) -> BTreeSet<(String, u64)> {
        let sets = ["contacts4", "contacts6"].map(|set| self.list("set", set));
        let contact = |it: &Value| (it["concat"][0].as_str().unwrap().to_owned(), it["concat"][2].as_u64().unwrap());
        sets.iter().filter_map(|set| set["elem"].as_array()).flatten().map(contact).collect()
    }

    fn list(&self, kind: &str, name: &str) -> Value {
        let listing = self.machine.run(&format!("nft --json --numeric list {kind} inet machine {name}"));
        serde_json::from_str::<Value>(&listing).unwrap()["nftables"][1][kind].take()
    }
}

/// A process that keeps a network namespace alive until its input closes, as it does even if the test is killed.
struct Namespace(Child);

impl Namespace {
    fn new() -> Self {
        let mut unshare = Command::new("unshare");
        unshare.args(["--net", "sh", "-c", "echo; read _"]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut holder = Self(unshare.spawn().unwrap());
        assert_eq!(BufReader::new(holder.0.stdout.take().unwrap()).read_line(&mut String::new()).unwrap(), 1);
        holder
    }

    fn command(&self) -> Command {
        let mut command = Command::new("nsenter");
        command.args(["--target", &self.0.id().to_string(), "--net"]);
        command
    }

    /// Runs a shell script here, and returns its output. Debian keeps `nft` off an ordinary user's path.
    #[track_caller]
    fn run(&self, script: &str) -> String {
        let output = self.command().args(["sh", "-ec", &format!("PATH=$PATH:/usr/sbin\n{script}")]).output().unwrap();
        assert!(output.status.success(), "{script}\n{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }
}

impl Drop for Namespace {
    fn drop(&mut self) {
        // Waiting closes its input.
        let _ = self.0.wait();
    }
}
