//! The reference as a library, beside the raw pipe, bare rmcp and Hermes' `registry.dispatch`. They
//! take turns at short samples, so that the noise of the machine falls on each alike.
//!
//! Set `$HERMES_PYTHON` to a Python that has Hermes, or Hermes is left out.

use std::cell::RefCell;
use std::env;
use std::process::{Command, ExitCode};
use std::time::{Duration, Instant};

use futures::future::try_join_all;
use hdrhistogram::Histogram;
use serde_json::json;
use touchstone_benches::Outcome;
use touchstone_benches::clients::{
    BareRmcp, Library, Lines, QUESTION, RawPipe, home_with, public_name, run_helper,
};

const ROUNDS: usize = 30;
const TURN: Duration = Duration::from_millis(100);
const IN_FLIGHT: usize = 64;

const NAMES: [&str; 5] = ["raw pipe", "bare rmcp", "library", "library, 10,000 tools", "Hermes"];
const RMCP: usize = 1;
const LIBRARY: usize = 2;
const CROWDED: usize = 3;
const HERMES: usize = 4;

/// The time of each call in nanoseconds, and of the whole turn.
type Sample = (Vec<u64>, Duration);

struct Tally {
    times: Histogram<u64>,
    busy: Duration,
}

struct Contenders {
    pipe: RefCell<RawPipe>,
    rmcp: BareRmcp,
    library: Library,
    crowded: Library,
    hermes: Option<Lines>,
}

fn main() -> Outcome<ExitCode> {
    if let Some(status) = run_helper() {
        return Ok(status);
    }
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(compare())?;
    Ok(ExitCode::SUCCESS)
}

async fn compare() -> Outcome<()> {
    let parallel = json!({"supports_parallel_tool_calls": true});
    let homes = [home_with(2, parallel.clone())?, home_with(10_000, parallel)?];
    let start_hermes = |python| {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/hermes_dispatch.py");
        let mut command = Command::new(python);
        command.args(["-I", script, &public_name(), QUESTION]).env("HERMES_HOME", homes[0].path());
        Lines::start(&mut command)
    };
    let mut all = Contenders {
        pipe: RawPipe::start()?.into(),
        rmcp: BareRmcp::start().await?,
        library: Library::start(&homes[0]).await?,
        crowded: Library::start(&homes[1]).await?,
        hermes: env::var_os("HERMES_PYTHON").map(start_hermes).transpose()?,
    };
    let (alone, together) = (all.measure(1).await?, all.measure(IN_FLIGHT).await?);
    tokio::join!(all.library.host.shutdown(), all.crowded.host.shutdown());

    let at =
        |who: usize, share| Some(alone[who].as_ref()?.times.value_at_quantile(share) as f64 / 1e3);
    let rate =
        |who: usize| together[who].as_ref().map(|it| it.times.len() as f64 / it.busy.as_secs_f64());
    let shown = |figure: Option<f64>, decimals: usize| {
        figure.map_or("-".to_owned(), |it| format!("{it:.decimals$}"))
    };
    println!(
        "{:22} {:>8} {:>8} {:>8}  calls/s, {IN_FLIGHT} in flight",
        "in µs", "p50", "p99", "p99.9"
    );
    for (who, name) in NAMES.iter().enumerate() {
        let [p50, p99, p999] = [0.5, 0.99, 0.999].map(|share| shown(at(who, share), 1));
        println!("{name:22} {p50:>8} {p99:>8} {p999:>8}  {:>7}", shown(rate(who), 0));
    }
    println!();
    for (name, one, other) in [
        ("p50, library / bare rmcp", at(LIBRARY, 0.5), at(RMCP, 0.5)),
        ("p50, Hermes / library", at(HERMES, 0.5), at(LIBRARY, 0.5)),
        ("p50, 10,000 tools / 2 tools", at(CROWDED, 0.5), at(LIBRARY, 0.5)),
        ("calls/s, library / bare rmcp", rate(LIBRARY), rate(RMCP)),
        ("calls/s, library / Hermes", rate(LIBRARY), rate(HERMES)),
    ] {
        println!("{name:30} {:>7}", shown(one.zip(other).map(|(one, other)| one / other), 2));
    }
    Ok(())
}

impl Contenders {
    async fn measure(&mut self, in_flight: usize) -> Outcome<[Option<Tally>; NAMES.len()]> {
        let mut tallies = [const { None }; NAMES.len()];
        // The first round warms up.
        for round in 0..=ROUNDS {
            for who in (0..NAMES.len()).map(|place| (place + round) % NAMES.len()) {
                let sample = self.sample(who, in_flight).await?;
                let Some((times, busy)) = sample.filter(|_| round > 0) else { continue };
                let tally = tallies[who]
                    .get_or_insert(Tally { times: Histogram::new(3)?, busy: Duration::ZERO });
                times.into_iter().try_for_each(|time| tally.times.record(time))?;
                tally.busy += busy;
            }
        }
        Ok(tallies)
    }

    async fn sample(&mut self, who: usize, in_flight: usize) -> Outcome<Option<Sample>> {
        Ok(Some(match (who, &mut self.hermes) {
            (RMCP, _) => keep_calling(in_flight, async || self.rmcp.call().await).await?,
            (LIBRARY, _) => keep_calling(in_flight, async || self.library.call().await).await?,
            (CROWDED, _) => keep_calling(in_flight, async || self.crowded.call().await).await?,
            (HERMES, Some(hermes)) => {
                let reply = hermes.ask(&format!("{}\n", json!([in_flight, TURN.as_secs_f64()])))?;
                let (times, busy) = serde_json::from_str(reply)?;
                (times, Duration::from_nanos(busy))
            }
            (HERMES, None) => return Ok(None),
            _ if in_flight > 1 => return Ok(None),
            _ => keep_calling(1, async || self.pipe.borrow_mut().call()).await?,
        }))
    }
}

async fn keep_calling(in_flight: usize, call: impl AsyncFn() -> Outcome<()>) -> Outcome<Sample> {
    let start = Instant::now();
    let caller = async |_| -> Outcome<Vec<u64>> {
        let (mut times, mut sent) = (Vec::new(), Instant::now());
        while sent - start < TURN {
            call().await?;
            let ended = Instant::now();
            times.push((ended - std::mem::replace(&mut sent, ended)).as_nanos() as u64);
        }
        Ok(times)
    };
    let times = try_join_all((0..in_flight).map(caller)).await?;
    let busy = start.elapsed();
    Ok((times.concat(), busy))
}
