//! Every option, and every two options, with every query. Each gives the reference's answer or
//! is refused with a reason. The snapshot shows the plan, and the manual repeats it.

mod allocations;
mod options;
mod queries;
mod surfaces;

use std::collections::BTreeMap;
use std::fmt::Write;

use gridwave_bfs::{Backend, Error, Kernel, Scratch};

use self::options::{Case, OPTIONS, TERRAINS};
use self::queries::{QUERIES, Query};

/// The kernels that others hand over to, depending on the map and the processor.
const QUEUES: [Kernel; 2] = [Kernel::UnitQueue, Kernel::BucketQueue];

/// Returns the kernels that the plan chose, or the reason for a refusal.
fn check(query: &Query, case: &Case, name: &str) -> Result<Vec<Kernel>, Error> {
    // A check that fails inside a query does not know its case.
    println!("{} with {name}", query.name);
    let mut reference = Scratch::preferring(query.reference, Backend::default());
    let expected = (query.answer)(case, &mut reference);
    let mut kernels = Vec::new();
    // A query that runs no kernel of the scratch's has checked its own answer.
    let has_kernels = !reference.take_kernels().is_empty();
    for backend in Backend::available().filter(|_| has_kernels) {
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

/// Each of a surface's own options, alone and with every other. The snapshot lists what is refused.
#[test]
fn every_option_of_a_surface() {
    let all = Vec::from_iter(OPTIONS.iter().chain(TERRAINS));
    let mut refusals = BTreeMap::<String, Vec<String>>::new();
    for (number, &first) in all.iter().enumerate() {
        let others = if number < OPTIONS.len() { &all[..1] } else { &all[..number] };
        for (other, &second) in others.iter().enumerate() {
            let name = if other == 0 {
                first.name.into()
            } else {
                format!("{} and {}", first.name, second.name)
            };
            let case = Case::new(&[second, first], (number * all.len() + other) as u64).unwrap();
            if let Err(refusal @ Error::Unsupported { .. }) = case.surface() {
                refusals.entry(refusal.to_string()).or_default().push(name);
                continue;
            }
            for query in surfaces::QUERIES {
                if let (Err(refusal), 0) = (check(query, &case, &name), other) {
                    refusals
                        .entry(refusal.to_string())
                        .or_default()
                        .push(format!("{} with {name}", query.name));
                }
            }
        }
    }
    let lines = refusals.iter().map(|(reason, cases)| format!("{reason}:\n  {}", cases.join("; ")));
    insta::assert_snapshot!(Vec::from_iter(lines).join("\n"));
}
