//! UPnP, against a mock router on a private LAN.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream, UdpSocket};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use systemflare_transport::lan::{ForwardError, ForwardingState, PortForwarding};

use super::rig::eventually;
use crate::hosting::namespace::{TestLan, on_a_lan};

const ARGUMENTS: [&str; 5] =
    ["NewProtocol", "NewExternalPort", "NewInternalClient", "NewInternalPort", "NewLeaseDuration"];

#[derive(Default)]
pub(crate) struct MockRouter {
    pub(crate) outside: &'static str,
    /// The UPnP errors that it gives to the next requests for a port, the last first.
    pub(crate) refusals: Vec<u16>,
    /// Whether it refuses every lease that has an end. Those requests are not listed.
    pub(crate) is_permanent_only: bool,
    /// The machine that its list of forwarded ports gives for UDP port 4000.
    pub(crate) listed_target: Option<&'static str>,
    /// How long it waits before it answers a search.
    search_delay: Duration,
    /// Each request about a port, with its arguments.
    pub(crate) requests: Vec<String>,
}

impl MockRouter {
    /// Only for machine 0 of a private LAN. It runs until the process ends.
    pub(crate) fn start(outside: &'static str) -> Arc<Mutex<Self>> {
        let router = Arc::new(Mutex::new(Self { outside, ..Self::default() }));
        let (web, search) =
            (TcpListener::bind((TestLan::address(0), 0)).unwrap(), UdpSocket::bind("0.0.0.0:1900").unwrap());
        search.join_multicast_v4(&[239, 255, 255, 250].into(), &TestLan::address(0)).unwrap();
        let reply = format!("HTTP/1.1 200 OK\r\nLOCATION: http://{}/root\r\n\r\n", web.local_addr().unwrap());
        let searched = router.clone();
        std::thread::spawn(move || {
            while let Ok((_, asker)) = search.recv_from(&mut [0; 1500]) {
                let delay = searched.lock().unwrap().search_delay;
                std::thread::sleep(delay);
                search.send_to(reply.as_bytes(), asker).unwrap();
            }
        });
        let serving = router.clone();
        std::thread::spawn(move || web.incoming().for_each(|call| serving.lock().unwrap().serve(call.unwrap())));
        router
    }

    fn serve(&mut self, mut call: TcpStream) {
        let mut reader = BufReader::new(&call);
        let head: Vec<String> = (&mut reader).lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
        let length = head.iter().find_map(|line| line.to_lowercase().strip_prefix("content-length: ")?.parse().ok());
        let mut request = String::new();
        reader.take(length.unwrap_or(0)).read_to_string(&mut request).unwrap();
        let body = match head[0].split(' ').nth(1).unwrap() {
            "/root" => description(),
            "/actions" => actions(),
            _ => tag("Envelope", &tag("Body", &self.act(&request))),
        };
        write!(call, "HTTP/1.1 200 OK\r\nContent-Length: {}\r\nConnection: close\r\n\r\n{body}", body.len()).unwrap();
    }

    fn act(&mut self, request: &str) -> String {
        if request.contains("GetGenericPortMappingEntry") {
            let target = self.listed_target.filter(|_| request.contains("<NewPortMappingIndex>0<"));
            return target.map_or_else(|| fault(713), list_entry);
        }
        let Some(action) = ["AddPortMapping", "DeletePortMapping"].into_iter().find(|action| request.contains(action))
        else {
            return tag("GetExternalIPAddressResponse", &tag("NewExternalIPAddress", self.outside));
        };
        let values = ARGUMENTS.iter().filter_map(|name| request.split_once(&format!("<{name}>"))?.1.split('<').next());
        let summary = [action].into_iter().chain(values).collect::<Vec<_>>().join(" ");
        if self.is_permanent_only && action == "AddPortMapping" && !summary.ends_with(" 0") {
            return fault(725);
        }
        self.requests.push(summary);
        self.refusals.pop().map_or_else(|| tag(&format!("{action}Response"), ""), fault)
    }
}

fn fault(code: u16) -> String {
    let error = tag("errorCode", &code.to_string()) + &tag("errorDescription", "no");
    tag("Fault", &tag("detail", &tag("UPnPError", &error)))
}

fn list_entry(target: &str) -> String {
    let names = ARGUMENTS.into_iter().chain(["NewRemoteHost", "NewEnabled", "NewPortMappingDescription"]);
    let fields = names.zip(["UDP", "4000", target, "4000", "0", "", "1", ""]).map(|(name, value)| tag(name, value));
    tag("GetGenericPortMappingEntryResponse", &fields.collect::<String>())
}

fn tag(name: &str, contents: &str) -> String {
    format!("<{name}>{contents}</{name}>")
}

fn description() -> String {
    let kind = tag("serviceType", "urn:schemas-upnp-org:service:WANIPConnection:1");
    let service = kind + &tag("SCPDURL", "/actions") + &tag("controlURL", "/control");
    tag("root", &tag("device", &tag("serviceList", &tag("service", &service))))
}

fn actions() -> String {
    let action = |name, arguments: &[&str]| {
        let argument = |name: &&str| tag("argument", &(tag("name", name) + &tag("direction", "in")));
        tag("action", &(tag("name", name) + &tag("argumentList", &arguments.iter().map(argument).collect::<String>())))
    };
    tag(
        "scpd",
        &tag("actionList", &(action("AddPortMapping", &ARGUMENTS) + &action("DeletePortMapping", &ARGUMENTS[..2]))),
    )
}

fn outcome(forwarding: &PortForwarding) -> ForwardingState {
    eventually(|| Some(forwarding.state()).filter(|state| *state != ForwardingState::Pending))
}

#[test]
fn a_port_is_forwarded_renewed_and_closed_again() {
    on_a_lan(&[|| {
        let router = MockRouter::start("203.0.113.7");
        let forwarding = PortForwarding::with_lease("[::]:4000".parse().unwrap(), None, Duration::from_secs(1));
        assert_eq!(outcome(&forwarding), ForwardingState::Open("203.0.113.7:4000".parse().unwrap()));
        eventually(|| (router.lock().unwrap().requests.len() >= 2).then_some(()));
        drop(forwarding);

        let mut requests = router.lock().unwrap().requests.clone();
        requests.dedup();
        assert_eq!(requests, ["AddPortMapping UDP 4000 192.168.77.10 4000 1", "DeletePortMapping UDP 4000"]);
    }]);
}

#[test]
fn each_way_that_forwarding_fails_is_told_apart() {
    on_a_lan(&[|| {
        let ask = || outcome(&PortForwarding::start("0.0.0.0:4000".parse().unwrap(), None));
        let router = MockRouter::start("100.64.0.9");
        assert_eq!(ask(), ForwardingState::Failed(ForwardError::NotPublic([100, 64, 0, 9].into())));

        *router.lock().unwrap() =
            MockRouter { outside: "203.0.113.7", refusals: vec![725, 606, 718], ..MockRouter::default() };
        assert_eq!(ask(), ForwardingState::Failed(ForwardError::PortTaken));
        assert_eq!(ask(), ForwardingState::Failed(ForwardError::Refused));
        // This one takes only leases with no end, and there is no folder to record one in.
        assert_eq!(ask(), ForwardingState::Failed(ForwardError::CannotRecord));
        // There was never a port of ours to close.
        assert_eq!(router.lock().unwrap().requests, ["AddPortMapping UDP 4000 192.168.77.10 4000 1200"; 3]);
    }]);
}

#[test]
fn a_search_that_fails_is_repeated_and_a_router_may_take_its_three_seconds_to_answer() {
    on_a_lan(&[|| {
        let forwarding = PortForwarding::start("0.0.0.0:4000".parse().unwrap(), None);
        assert_eq!(outcome(&forwarding), ForwardingState::Failed(ForwardError::NoRouter));
        MockRouter::start("203.0.113.7").lock().unwrap().search_delay = Duration::from_millis(3100);
        eventually(|| (forwarding.state() == ForwardingState::Open("203.0.113.7:4000".parse().unwrap())).then_some(()));
    }]);
}
