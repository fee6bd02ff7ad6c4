//! Each adapter against a tick-by-tick simulation that shares no code with it.

use std::collections::{BTreeMap, BTreeSet};

use gridwave_problems::{Size, all, find};

use crate::solve;

type At = [i32; 3];
type Board = BTreeMap<At, char>;

const SIX: [At; 6] = [[0, 1, 0], [0, 0, 1], [0, -1, 0], [0, 0, -1], [1, 0, 0], [-1, 0, 0]];

fn plus(a: At, b: At) -> At {
    [a[0] + b[0], a[1] + b[1], a[2] + b[2]]
}

fn marked(board: &Board, symbols: &str) -> BTreeSet<At> {
    board.iter().filter(|(_, symbol)| symbols.contains(**symbol)).map(|(at, _)| *at).collect()
}

fn near(board: &Board, at: At, walls: &str) -> Vec<At> {
    let is_open = |next: &At| board.get(next).is_some_and(|&symbol| !walls.contains(symbol));
    SIX.map(|step| plus(at, step)).into_iter().filter(is_open).collect()
}

fn grown(board: &Board, cells: &BTreeSet<At>, walls: &str) -> BTreeSet<At> {
    cells.iter().flat_map(|&at| near(board, at, walls)).chain(cells.iter().copied()).collect()
}

/// The first tick at which the set of all possible states is done.
fn ticks<S: Ord>(
    start: impl IntoIterator<Item = S>,
    mut step: impl FnMut(&BTreeSet<S>, i32) -> BTreeSet<S>,
    is_done: impl Fn(&BTreeSet<S>) -> bool,
) -> Option<i32> {
    let mut states = BTreeSet::from_iter(start);
    (0..200).find(|&tick| is_done(&states) || (states = step(&states, tick + 1), false).1)
}

fn walk(board: &Board, from: &str, to: &str, walls: &str) -> Option<i32> {
    ticks(
        marked(board, from),
        |cells, _| grown(board, cells, walls),
        |cells| !cells.is_disjoint(&marked(board, to)),
    )
}

fn race(board: &Board, den: Option<char>) -> Option<i32> {
    let mut fire = marked(board, "*FM");
    let step = |cells: &BTreeSet<At>, _| {
        fire = grown(board, &fire, "#XD");
        &grown(board, cells, "#X") - &fire
    };
    let is_on_border = |at: &At| SIX[..4].iter().any(|&step| !board.contains_key(&plus(*at, step)));
    ticks(marked(board, "@JSA"), step, |cells| {
        cells.iter().any(|at| den.map_or(is_on_border(at), |den| board[at] == den))
    })
}

fn areas(board: &Board, floor: &str, wall: &str) -> Vec<usize> {
    let region = |at| (0..60).fold(BTreeSet::from([at]), |cells, _| grown(board, &cells, wall));
    BTreeSet::from_iter(marked(board, floor).into_iter().map(region))
        .iter()
        .map(BTreeSet::len)
        .collect()
}

fn with_state(
    board: &Board,
    start: At,
    rule: impl Fn(i32, char) -> Option<i32>,
    is_goal: impl Fn(At) -> bool,
) -> Option<i32> {
    let step = |states: &BTreeSet<(At, i32)>, _| {
        let moves = states.iter().flat_map(|&(at, state)| {
            near(board, at, "#").into_iter().map(move |next| (next, state))
        });
        moves.filter_map(|(next, state)| Some((next, rule(state, board[&next])?))).collect()
    };
    ticks([([start[0], start[1], start[2]], 0)], step, |states| {
        states.iter().any(|state| is_goal(state.0))
    })
}

fn breaking(board: &Board, most: i32) -> Option<i32> {
    let rule =
        |broken, symbol| Some(broken + i32::from(symbol == '1')).filter(|&broken| broken <= most);
    with_state(board, [0; 3], rule, |at| Some(&at) == board.keys().last())
}

fn valley(board: &Board) -> String {
    let (floor, last) = (marked(board, "."), *board.keys().last().unwrap());
    let (top, bottom) = (*floor.first().unwrap(), *floor.last().unwrap());
    let trip = |from: At, to: At, start: i32| -> i32 {
        let step = |cells: &BTreeSet<At>, tick: i32| {
            let blown = |(at, symbol): (&At, &char)| {
                let step = SIX["v>^<".find(*symbol)?];
                let wrap =
                    |i: usize| (at[i] - 1 + step[i] * (start + tick)).rem_euclid(last[i] - 1) + 1;
                Some([0, wrap(1), wrap(2)])
            };
            &grown(board, cells, "#") - &board.iter().filter_map(blown).collect()
        };
        start + ticks([from], step, |cells| cells.contains(&to)).unwrap()
    };
    let there = trip(top, bottom, 0);
    format!("{there} {}", trip(top, bottom, trip(bottom, top, there)))
}

/// The answer's words for one case, without the letters of a path.
fn simulate(name: &str, input: &str) -> String {
    let has_count = ["boj-5427", "uva-11624", "boj-7562"].contains(&name);
    let mut lines = input
        .lines()
        .filter(|line| !line.is_empty() && (name != "boj-6593" || *line != "0 0 0"))
        .skip(has_count.into());
    let numbers =
        |line: &str| line.split(' ').map(|word| word.parse().unwrap()).collect::<Vec<i32>>();
    let header = if name == "aoc-2022-24" { Vec::new() } else { numbers(lines.next().unwrap()) };
    let rows: Vec<String> = lines.map(|line| line.replace("-1", "#")).collect();
    let height = if ["boj-7569", "boj-6593"].contains(&name) { header[1] } else { i32::MAX };
    let cells = |(line, row): (i32, &String)| {
        Vec::from_iter(
            (0..)
                .zip(row.replace(' ', "").chars())
                .map(|(col, symbol)| ([line / height, line % height, col], symbol)),
        )
    };
    let board: &Board = &(0..).zip(&rows).flat_map(cells).collect();
    let or =
        |answer: Option<i32>, none: &str| answer.map_or(none.into(), |answer| answer.to_string());
    let yes = |steps: Option<i32>| steps.map_or("NO".into(), |steps| format!("YES {steps}"));
    match name {
        "boj-1926" => format!(
            "{} {}",
            areas(board, "1", "0").len(),
            areas(board, "1", "0").into_iter().max().unwrap_or(0)
        ),
        "cses-1192" => areas(board, ".", "#").len().to_string(),
        "boj-2178" => or(
            with_state(
                board,
                [0; 3],
                |_, symbol| (symbol == '1').then_some(0),
                |at| Some(&at) == board.keys().last(),
            )
            .map(|n| n + 1),
            "no path was promised",
        ),
        "boj-5427" | "boj-4179" | "uva-11624" => {
            or(race(board, None).map(|ticks| ticks + 1), "IMPOSSIBLE")
        }
        "boj-3055" => or(race(board, Some('D')), "KAKTUS"),
        "boj-7576" | "boj-7569" => or(
            ticks(
                marked(board, "1"),
                |ripe, _| grown(board, ripe, "#"),
                |ripe| ripe.is_superset(&marked(board, "0")),
            ),
            "-1",
        ),
        "boj-6593" => walk(board, "S", "E", "#")
            .map_or("Trapped!".into(), |n| format!("Escaped in {n} minute(s).")),
        "boj-2206" | "boj-14442" => {
            or(breaking(board, *header.get(2).unwrap_or(&1)).map(|steps| steps + 1), "-1")
        }
        "boj-1261" => or((0..).find(|&most| breaking(board, most).is_some()), ""),
        "boj-1194" => {
            let rule =
                |keys: i32, symbol: char| match ("abcdef".find(symbol), "ABCDEF".find(symbol)) {
                    (Some(key), _) => Some(keys | 1 << key),
                    (_, door) => door.is_none_or(|door| keys >> door & 1 == 1).then_some(keys),
                };
            or(
                with_state(board, *marked(board, "0").first().unwrap(), rule, |at| {
                    board[&at] == '1'
                }),
                "-1",
            )
        }
        "boj-7562" => {
            let squares =
                || (0..header[0]).flat_map(|row| (0..header[0]).map(move |col| vec![row, col]));
            let jump = |from: &BTreeSet<Vec<i32>>, _| {
                squares()
                    .filter(|to| {
                        from.iter().any(|from| ((to[0] - from[0]) * (to[1] - from[1])).abs() == 2)
                    })
                    .collect()
            };
            or(
                ticks([numbers(&rows[0])], jump, |squares| squares.contains(&numbers(&rows[1]))),
                "-1",
            )
        }
        "cses-1193" => yes(walk(board, "A", "B", "#")),
        "cses-1194" => yes(race(board, None)),
        "aoc-2022-24" => valley(board),
        _ => panic!("{name} has no simulation"),
    }
}

#[test]
fn every_adapter_agrees() {
    for problem in all() {
        let (name, mut answers) = (problem.name(), BTreeSet::new());
        for seed in 0..120 {
            let sample = problem.sample(Size::Small, 1, seed).unwrap();
            let (input, output) = (sample.to_string(), solve(name, &sample.to_string()));
            let words = output.split_whitespace().take(if output.starts_with("YES") {
                2
            } else {
                usize::MAX
            });
            assert_eq!(
                words.collect::<Vec<_>>().join(" "),
                simulate(name, &input),
                "{name}\n{input}"
            );
            assert_eq!(sample.fault(&output).unwrap(), None, "{name}\n{input}");
            assert!(!sample.drawing().unwrap().is_empty());
            answers.insert(output);
        }
        assert!(answers.len() > 3, "{name}'s inputs are too alike");
    }
}

#[test]
fn every_trial_reads_back() {
    for problem in all() {
        let (count, trials) = problem.trials(20, 1);
        let check = |sample: Result<gridwave_problems::Sample<'_>, _>| {
            let sample = sample.unwrap();
            assert!(
                solve(problem.name(), &sample.to_string()) == sample.expected().unwrap(),
                "{}",
                problem.name()
            );
        };
        assert_eq!(trials.map(check).count(), count);
    }
}

#[test]
fn a_path_is_replayed() {
    let fault = |name, input: &str, output| {
        let mut trials = find(name).unwrap().trials(0, 0).1.map(Result::unwrap);
        trials
            .find(|sample| sample.to_string().ends_with(input))
            .unwrap()
            .fault(output)
            .unwrap()
            .unwrap_or_default()
    };
    let room = "A...\n.B..\n....\n....\n";
    assert_eq!(
        fault("cses-1193", room, "YES 2 RD") + &fault("cses-1193", room, "YES\r\n2\r\nDR\r\n"),
        ""
    );
    assert_eq!(fault("cses-1193", room, "YES 4 RRDL"), "the shortest path has 2 steps, not 4");
    assert_eq!(fault("cses-1193", room, "YES 2 RR"), "the path does not end on B");
    assert_eq!(fault("cses-1193", room, "YES 2 UR"), "step 1 goes into a wall or off the map");
    assert_eq!(
        fault("cses-1193", room, "YES 3 RD"),
        "the length is given as 3, but the path has 2 letters"
    );
    let hall = "#M#A...\n#######\n";
    assert_eq!(fault("cses-1194", hall, "YES 5 RLRRR"), "");
    assert_eq!(fault("cses-1194", hall, "YES 1 R"), "the path does not end on the border");
    assert_eq!(
        fault("cses-1194", "#MA..\n#####\n", "YES 4 RLRR"),
        "a monster can be on 1,2 by step 2"
    );
}
