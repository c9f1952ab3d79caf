//! The command-line options that name relays, a rendezvous and masters. The game and the server share them.

use clap::Args;
use systemflare_transport::{NamedServices, ServerAddress, ServiceUrl};

#[derive(Args)]
pub struct ServiceArgs {
    /// A relay for invites; repeat it for several. Naming any service turns off all the public ones
    #[arg(long, value_name = "URL")]
    relay: Vec<ServiceUrl>,
    /// Where invite codes are published and looked up
    #[arg(long, value_name = "URL")]
    rendezvous: Option<ServiceUrl>,
    /// A master for the server list, with a port unless it is 27950; repeat it for several
    #[arg(long, value_name = "ADDR", value_parser = ServerAddress::parse_master)]
    master: Vec<ServerAddress>,
}

impl ServiceArgs {
    pub fn named(&self) -> NamedServices {
        NamedServices { relays: self.relay.clone(), rendezvous: self.rendezvous.clone(), masters: self.master.clone() }
    }
}
