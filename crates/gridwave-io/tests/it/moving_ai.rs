use insta::assert_snapshot;

use crate::{error, read};

const HEADER: &str = "type octile\nheight 2\nwidth 4\nmap\n";

#[test]
fn no_letter_is_a_marker() {
    let clean = format!("{HEADER}.GSE\n@OTW\n");
    let map = read(&clean);
    assert_eq!(map.grid.to_string(), "....\n####\n");
    assert!(map.sources.is_empty() && map.goals.is_empty());
    assert_eq!(read(clean.trim_end().replace('\n', "\r\n")), map);
}

#[test]
fn errors_name_the_place() {
    assert_snapshot!(error(format!("{HEADER}....\n")), @"line 5: the map ends after 1 of 2 rows");
    assert_snapshot!(error(format!("{HEADER}....\n....\n....")), @"line 7: the header gives 2 rows, but there are more");
    assert_snapshot!(error("type octile\nheight two"), @"line 2: expected a size");
    assert_snapshot!(
        error("type octile\nheight 99999\nwidth 99999\nmap\n"),
        @"a 99999x99999 grid is over the limit of 268435456 cells"
    );
}
