//! Every option, and every two options, with every query. Each gives the reference's answer or
//! is refused with a reason. The snapshot shows the plan, and the manual repeats it.

mod options;
mod queries;

use std::fmt::Write;

use gridwave_bfs::{Backend, Error, Kernel, Scratch};

use self::options::{Case, OPTIONS};
use self::queries::{QUERIES, Query};

/// The kernels that others hand over to, depending on the map and the processor.
const QUEUES: [Kernel; 2] = [Kernel::UnitQueue, Kernel::BucketQueue];

/// Returns the kernels that the plan chose, or the reason for a refusal.
fn check(query: &Query, case: &Case, name: &str) -> Result<Vec<Kernel>, Error> {
    let mut reference = Scratch::preferring(query.reference, Backend::default());
    let expected = (query.answer)(case, &mut reference);
    let mut kernels = Vec::new();
    for backend in Backend::available() {
        let mut scratch = Scratch::forcing(None, backend);
        let found = (query.answer)(case, &mut scratch);
        assert!(found == expected, "{} with {name} on {}", query.name, backend.name());
        kernels = scratch.take_kernels();
    }
    match expected {
        Ok(_) => Ok(kernels),
        Err(refusal @ (Error::Unsupported { .. } | Error::OneWay { .. })) => Err(refusal),
        Err(error) => panic!("{} with {name}: {error}", query.name),
    }
}

fn names(mut kernels: Vec<Kernel>) -> String {
    if !kernels.iter().all(|kernel| QUEUES.contains(kernel)) {
        kernels.retain(|kernel| !QUEUES.contains(kernel));
    }
    let names = Vec::from_iter(
        kernels
            .iter()
            .map(|kernel| format!("{kernel:?}").to_lowercase().replace("queue", " queue")),
    );
    if names.is_empty() { "yes".into() } else { names.join(", ") }
}

#[test]
fn the_plan() {
    let mut table = String::from("| Option |");
    QUERIES.iter().for_each(|query| write!(table, " {} |", query.name).unwrap());
    write!(table, "\n|{}", "---|".repeat(QUERIES.len() + 1)).unwrap();
    let mut reasons = Vec::new();
    for option in OPTIONS {
        write!(table, "\n| {} |", option.name).unwrap();
        let case = Case::new(&[option], 1).unwrap();
        for query in QUERIES {
            let entry = match check(query, &case, option.name) {
                _ if option.is_of_search && !query.takes_search => String::new(),
                Ok(kernels) => names(kernels),
                Err(refusal) => {
                    // What follows names the cells of this one grid.
                    let reason = refusal.to_string().split(", but").next().unwrap().to_owned();
                    if !reasons.contains(&reason) {
                        reasons.push(reason.clone());
                    }
                    format!("no ({})", 1 + reasons.iter().position(|r| *r == reason).unwrap())
                }
            };
            write!(table, " {entry} |").unwrap();
        }
    }
    table.push('\n');
    (1..).zip(reasons).for_each(|(number, reason)| write!(table, "\n{number}. {reason}").unwrap());
    insta::assert_snapshot!(table);
}

#[test]
fn every_two_options() {
    for (number, first) in OPTIONS.iter().enumerate() {
        for (other, second) in OPTIONS[..number].iter().enumerate() {
            let name = format!("{} and {}", first.name, second.name);
            match Case::new(&[second, first], (number * OPTIONS.len() + other) as u64) {
                Ok(case) => QUERIES.iter().for_each(|query| _ = check(query, &case, &name)),
                Err(Error::Unsupported { .. }) => {}
                Err(error) => panic!("{name}: {error}"),
            }
        }
    }
}
