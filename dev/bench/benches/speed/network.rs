//! The cost of a server's tick and of a client's prediction, with bots as clients on a simulated 100 ms link.

use std::time::Duration;

use systemflare_arena::Arena;
use systemflare_core::{DT, Skill, TICK_RATE, Tuning};
use systemflare_net::{Client, Hello};
use systemflare_server::{Server, ServerRules};
use systemflare_sim::{Level, Mode};
use systemflare_tools::BotClient;
use testkit::network::{LinkConditions, SimulatedNetwork, full_horde};

use crate::reference::ReferenceStep;
use crate::{BenchResult, Budgets, Timings, cpu_timed};

/// In reference steps.
const PREDICTION_BUDGET: f64 = 7.0;

pub(crate) fn run(budgets: &mut Budgets) -> BenchResult {
    for count in [2, 8, 16] {
        let ((server, correction, clients), step) = ReferenceStep::around(|| play(count, roam()));
        let mean = server.0.iter().sum::<Duration>() / server.0.len() as u32;
        let name = format!("server tick: {count} clients");
        println!("{name:<56} mean   {mean:>9.1?}   p99 {:>9.1?}", server.percentile(99));
        if count == 16 {
            correction.print("prediction: read a snapshot, re-simulate 12+ ticks");
            budgets.require_steps("prediction, p99", correction.percentile(99), step.cpu, PREDICTION_BUDGET);
            print_traffic("the busiest of 16 clients", &clients);
        }
    }
    let (server, correction, clients) = play(4, full_horde(Arena::default().text()));
    server.print("server tick: 4 clients, 60 enemies");
    correction.print("prediction: the same");
    print_traffic("the busiest of those clients", &clients);
    Ok(())
}

fn print_traffic(name: &str, clients: &[Client]) {
    let most = |rate: fn(&Client) -> u64| clients.iter().map(rate).max().unwrap_or_default() as f64 / 1000.0;
    let (down, up) = (most(|it| it.report().bytes_down_per_second), most(|it| it.report().bytes_up_per_second));
    println!("{name:<56} {down:.1} kB/s down, {up:.1} kB/s up");
}

fn roam() -> ServerRules {
    ServerRules { mode: Mode::Roam, ..ServerRules::new(Level::new(Arena::default(), Tuning::default())) }
}

/// Half a minute: the CPU time of each tick of the server, and of each correction of the first client.
fn play(count: u8, rules: ServerRules) -> (Timings, Timings, Vec<Client>) {
    let (mut server, network) = (Server::new(rules), SimulatedNetwork::default());
    let join = |machine| {
        let [near, far] = network.connect(&LinkConditions::typical(), machine, machine.into());
        server.accept(Box::new(far));
        (Client::new(Box::new(near), &Hello::new("Bot")), BotClient::new(Skill::Normal))
    };
    let mut clients: Vec<_> = (0..count).map(join).collect();
    let (step, mut ticks, mut corrections) = (Duration::from_secs_f64(DT), Vec::new(), Vec::new());
    for tick in 0..32 * TICK_RATE {
        let is_warm = tick >= 2 * TICK_RATE;
        network.advance(step);
        let (_, time) = cpu_timed(|| server.tick());
        ticks.extend(is_warm.then_some(time));
        for (index, (client, bot)) in clients.iter_mut().enumerate() {
            let (due, time) = cpu_timed(|| client.advance(step));
            corrections.extend((is_warm && index == 0 && client.silence().is_zero()).then_some(time));
            for _ in 0..due.0 {
                client.step(bot.command(client));
            }
        }
    }
    (ticks.into_iter().collect(), corrections.into_iter().collect(), clients.into_iter().map(|it| it.0).collect())
}
