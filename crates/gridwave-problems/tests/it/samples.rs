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
