//! UPnP, against a mock router on a private LAN.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream, UdpSocket};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use systemflare_transport::lan::{ForwardError, Forwarding, ForwardingState};

use super::rig::eventually;
use crate::hosting::namespace::{Lan, on_a_lan};

const ARGUMENTS: [&str; 5] =
    ["NewProtocol", "NewExternalPort", "NewInternalClient", "NewInternalPort", "NewLeaseDuration"];

#[derive(Default)]
pub(crate) struct Router {
    pub(crate) outside: &'static str,
    /// The UPnP errors that it gives to the next requests for a port, the last first.
    refusals: Vec<u16>,
    /// Each request about a port, with its arguments.
    pub(crate) requests: Vec<String>,
}

impl Router {
    /// Only for machine 0 of a private LAN. It runs until the process ends.
    pub(crate) fn start(outside: &'static str) -> Arc<Mutex<Self>> {
        let router = Arc::new(Mutex::new(Self { outside, ..Self::default() }));
        let (web, search) =
            (TcpListener::bind((Lan::address(0), 0)).unwrap(), UdpSocket::bind("0.0.0.0:1900").unwrap());
        search.join_multicast_v4(&[239, 255, 255, 250].into(), &Lan::address(0)).unwrap();
        let reply = format!("HTTP/1.1 200 OK\r\nLOCATION: http://{}/root\r\n\r\n", web.local_addr().unwrap());
        std::thread::spawn(move || {
            while let Ok((_, asker)) = search.recv_from(&mut [0; 1500]) {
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
        let Some(action) = ["AddPortMapping", "DeletePortMapping"].into_iter().find(|action| request.contains(action))
        else {
            return tag("GetExternalIPAddressResponse", &tag("NewExternalIPAddress", self.outside));
        };
        let values = ARGUMENTS.iter().filter_map(|name| request.split_once(&format!("<{name}>"))?.1.split('<').next());
        self.requests.push([action].into_iter().chain(values).collect::<Vec<_>>().join(" "));
        let Some(code) = self.refusals.pop() else { return tag(&format!("{action}Response"), "") };
        let error = tag("errorCode", &code.to_string()) + &tag("errorDescription", "no");
        tag("Fault", &tag("detail", &tag("UPnPError", &error)))
    }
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

fn outcome(forwarding: &Forwarding) -> ForwardingState {
    eventually(|| Some(forwarding.state()).filter(|state| *state != ForwardingState::Asking))
}

#[test]
fn a_port_is_forwarded_renewed_and_closed_again() {
    on_a_lan(&[|| {
        let router = Router::start("203.0.113.7");
        let forwarding = Forwarding::with_lease("[::]:4000".parse().unwrap(), Duration::from_secs(1));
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
        let ask = || outcome(&Forwarding::start("0.0.0.0:4000".parse().unwrap()));
        assert_eq!(ask(), ForwardingState::Failed(ForwardError::NoRouter));

        let router = Router::start("100.64.0.9");
        assert_eq!(ask(), ForwardingState::Failed(ForwardError::NotPublic([100, 64, 0, 9].into())));

        *router.lock().unwrap() = Router { outside: "203.0.113.7", refusals: vec![725, 606, 718], ..Router::default() };
        assert_eq!(ask(), ForwardingState::Failed(ForwardError::PortTaken));
        assert_eq!(ask(), ForwardingState::Failed(ForwardError::Refused));
        // This one takes only leases with no end. Until now there was no port of ours to close.
        assert!(matches!(ask(), ForwardingState::Open(_)));
        let last = ["AddPortMapping UDP 4000 192.168.77.10 4000 0", "DeletePortMapping UDP 4000"];
        assert_eq!(router.lock().unwrap().requests[3..], last);
    }]);
}
