//! Input as people save it, and bad input.

use insta::assert_snapshot;

use crate::solve;

#[test]
fn line_ends_and_blanks_make_no_difference() {
    for input in
        ["2 2\r\n11\r\n01\r\n", "2 2\r11\r01\r", "\u{feff}2 2 \n11  \n\n01", "2\n2\n11\n01\n\n"]
    {
        assert_eq!(solve("boj-2178", input), "3\n", "{input:?}");
    }
}

#[test]
fn each_kind_of_line_end_counts_once() {
    for end in ["\n", "\r\n", "\r"] {
        let message = solve("boj-2178", &["2 2", "11", "", "1"].join(end));
        assert_eq!(message, "case 1, line 4: row 2 has 1 cells, not 2");
    }
}

#[test]
fn errors_name_the_case_and_line() {
    let second = |case: &str| solve("boj-5427", &format!("2\n1 1\n@\n{case}"));
    assert_snapshot!(second(""), @"case 2, line 3: the input ends before the number of columns");
    assert_snapshot!(second("2 x"), @r#"case 2, line 4: expected the number of rows, found "x""#);
    assert_snapshot!(second("2 2\n@.\n"), @"case 2, line 5: the input ends before row 2 of 2");
    assert_snapshot!(second("2 1\n@..\n"), @"case 2, line 5: row 1 has 3 cells, not 2");
    assert_snapshot!(second("2 1\n@x\n"), @"case 2, line 5: cell 2 of row 1 is none of . # @ *");
    assert_snapshot!(second("2 1\n@@\n"), @"case 2, line 5: expected one @, found 2");
    assert_snapshot!(second("0 1\n"), @"case 2, line 4: the grid is empty");
    assert_snapshot!(second("1 1\n@\n."), @"case 2, line 6: the input goes on after the last row of the last case");
    assert_snapshot!(second("99999 99999\n"), @"case 2, line 4: a 99999x99999 grid is over the limit of 268435456 cells");
}
