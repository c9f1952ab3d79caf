//! A private LAN made of network namespaces, for tests that listen everywhere or use multicast. Nothing leaves it.

use std::io::{self, BufRead, BufReader, Write};
use std::net::Ipv4Addr;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

/// Tells a copy of the test binary which machine it is on.
const MACHINE: &str = "SYSTEMFLARE_TEST_MACHINE";

/// Machines joined by a switch. They vanish with it.
pub(crate) struct TestLan {
    _switch: Namespace,
    machines: Vec<Namespace>,
}

impl TestLan {
    /// The address of machine `index`, counting from 0.
    pub(crate) fn address(index: usize) -> Ipv4Addr {
        Ipv4Addr::new(192, 168, 77, 10 + index as u8)
    }

    /// A command that runs `program` on machine `index`. It keeps the process id that it starts with.
    fn command(&self, index: usize, program: impl AsRef<std::ffi::OsStr>) -> Command {
        self.machines[index].command(program)
    }

    fn build(count: usize) -> io::Result<Self> {
        let switch = Namespace::spawn_holder(Command::new("unshare").args(["--user", "--map-root-user"]))?;
        switch.ip("link add name switch up type bridge mcast_snooping 0")?;
        let mut machines = Vec::new();
        for index in 0..count {
            let machine = Namespace::spawn_holder(&mut switch.command("unshare"))?;
            switch.ip(&format!("link add name port{index} type veth peer name eth0 netns {}", machine.0.id()))?;
            switch.ip(&format!("link set dev port{index} master switch up"))?;
            machine.ip(&format!("address add {}/24 dev eth0", Self::address(index)))?;
            for step in ["link set dev lo up", "link set dev eth0 up", "route add default dev eth0"] {
                machine.ip(step)?;
            }
            machines.push(machine);
        }
        // The kernel takes up to a second to bring a link up.
        let start = Instant::now();
        for namespace in machines.iter().chain([&switch]) {
            while namespace.ip("link show up")?.contains("state DOWN") {
                assert!(start.elapsed() < Duration::from_secs(20), "the private LAN did not come up");
                std::thread::sleep(Duration::from_millis(20));
            }
        }
        Ok(Self { _switch: switch, machines })
    }
}

/// Runs each of `parts` at once on a machine of its own, by running the calling test again there.
///
/// Where there are no namespaces, the test fails under CI on Linux, and elsewhere says that it was skipped.
pub(crate) fn on_a_lan(parts: &[fn()]) {
    if let Ok(index) = std::env::var(MACHINE) {
        return parts[index.parse::<usize>().unwrap()]();
    }
    let test = std::thread::current().name().unwrap().to_owned();
    let lan = match TestLan::build(parts.len()) {
        Ok(lan) => lan,
        Err(cause) => {
            let is_required = cfg!(target_os = "linux") && std::env::var_os("CI").is_some_and(|ci| !ci.is_empty());
            assert!(!is_required, "CI must allow network namespaces: {cause}");
            // The test harness hides what the print macros write, but not this.
            let notice = format!("\nSKIPPED {test}, for want of network namespaces: {cause}\n");
            return io::stderr().write_all(notice.as_bytes()).unwrap();
        }
    };
    let start = |index: usize| {
        let mut command = lan.command(index, std::env::current_exe().unwrap());
        command.args(["--exact", &test]).env(MACHINE, index.to_string()).env("NO_PROXY", "*").env("no_proxy", "*");
        command.stdout(Stdio::piped()).spawn().unwrap()
    };
    let running: Vec<Child> = (0..parts.len()).map(start).collect();
    let report = |part: Child| String::from_utf8_lossy(&part.wait_with_output().unwrap().stdout).into_owned();
    let reports: Vec<String> = running.into_iter().map(report).collect();
    assert!(reports.iter().all(|report| report.contains("ok. 1 passed")), "{}", reports.concat());
}

/// Runs `ip` on the machine that this part of a test is on.
pub(crate) fn ip(arguments: &str) {
    assert!(std::env::var_os(MACHINE).is_some(), "this is not a machine of a private LAN");
    assert!(Command::new("ip").args(arguments.split(' ')).status().unwrap().success(), "ip {arguments}");
}

/// Gives this machine an address outside the LAN's subnet, as a client on the internet has.
pub(crate) fn leave_the_subnet() {
    for step in
        ["address flush dev eth0 scope global", "address add 203.0.113.9/24 dev eth0", "route replace default dev eth0"]
    {
        ip(step);
    }
}

/// A process that keeps a namespace alive until its input closes, as it does even if the test is killed.
struct Namespace(Child);

impl Namespace {
    fn spawn_holder(unshare: &mut Command) -> io::Result<Self> {
        unshare.args(["--net", "sh", "-c", "echo; read _"]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut holder = Self(unshare.spawn()?);
        match BufReader::new(holder.0.stdout.take().unwrap()).read_line(&mut String::new())? {
            0 => Err(io::Error::other("`unshare` was refused")),
            _ => Ok(holder),
        }
    }

    fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new("nsenter");
        command.args(["--target", &self.0.id().to_string(), "--user", "--net", "--preserve-credentials"]).arg(program);
        command
    }

    fn ip(&self, arguments: &str) -> io::Result<String> {
        let output = self.command("ip").args(arguments.split(' ')).output()?;
        let error = || io::Error::other(format!("ip {arguments}: {}", String::from_utf8_lossy(&output.stderr)));
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into_owned()).ok_or_else(error)
    }
}

impl Drop for Namespace {
    fn drop(&mut self) {
        // Waiting closes its input.
        let _ = self.0.wait();
    }
}

#[test]
fn without_namespaces_a_lan_test_fails_under_ci_on_linux_and_is_seen_to_be_skipped_elsewhere() {
    const TEST: &str = "transport::forwarding::a_port_is_forwarded_renewed_and_closed_again";
    let no_programs = crate::support::TempFolder::new();
    let run = |ci: &str| {
        let mut command = Command::new(std::env::current_exe().unwrap());
        let output = command.args(["--exact", TEST]).env("PATH", no_programs.path("")).env("CI", ci).output().unwrap();
        (output.status.success(), String::from_utf8_lossy(&output.stderr).contains(&format!("SKIPPED {TEST}")))
    };
    assert_eq!(run(""), (true, true));
    assert_eq!(run("true"), if cfg!(target_os = "linux") { (false, false) } else { (true, true) });
}
