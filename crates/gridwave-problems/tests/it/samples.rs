//! Small inputs whose answers can be checked by eye.

use crate::solve;

#[test]
fn boj_1926() {
    assert_eq!(solve("boj-1926", "2 4\n1 1 0 1\n0 1 0 0\n"), "2\n3\n");
    assert_eq!(solve("boj-1926", "1 2\n0 0\n"), "0\n0\n");
}

#[test]
fn boj_2178() {
    assert_eq!(solve("boj-2178", "3 5\n10111\n10101\n11101\n"), "11\n");
    assert_eq!(solve("boj-2178", "2 2\n10\n01\n"), "-1\n");
    assert_eq!(solve("boj-2178", "2 2\n01\n11\n"), "-1\n");
}

#[test]
fn boj_5427() {
    let (tie, ahead) = ("5 3\n#####\n#@.*#\n##.##\n", "6 3\n######\n#@..*#\n##.###\n");
    assert_eq!(solve("boj-5427", &format!("3\n{tie}{ahead}1 1\n@\n")), "IMPOSSIBLE\n3\n1\n");
}

#[test]
fn answers_that_the_judges_promise_away() {
    assert_eq!(solve("boj-7562", "2\n3\n0 0\n1 1\n1\n0 0\n0 0\n"), "-1\n0\n");
    assert_eq!(solve("boj-1194", "1 2\n0.\n"), "-1\n");
    assert_eq!(solve("aoc-2022-24", "#.#\n#>#\n#.#\n"), "-1\n-1\n");
    assert_eq!(solve("boj-14442", "1 3 99999999999\n010\n"), "3\n");
}

#[test]
fn a_start_on_the_border_has_an_empty_path() {
    assert_eq!(solve("cses-1194", "1 2\nAM\n"), "YES\n0\n\n");
}

#[test]
fn aliases_and_typed_input() {
    assert_eq!(solve("Kattis-Fire3", "1 1\nJ"), "1\n");
    let maze = "..#.\n.##.".parse().unwrap();
    assert_eq!(gridwave_problems::boj_2206::solve(&maze), Ok(Some(5)));
}
