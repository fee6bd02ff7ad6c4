//! Input that would take all the memory or time there is, were it believed.

use std::io::{Read, repeat};

use gridwave_io::Reader;

use crate::npy::npy;

fn assert_limited(input: impl Read) {
    let error = Reader::new().read(input).unwrap_err().to_string();
    assert!(error.contains("limit"), "{error}");
}

#[test]
fn lying_headers() {
    assert_limited(&b"P5 900000 900000 255\n"[..]);
    assert_limited(&b"P1 99999999999999999999999 2\n"[..]);
    assert_limited(&npy("'|b1'", "False", "(99999999999999999999, 9, 9)", &[])[..]);
    assert_limited(&b"\x93NUMPY\x02\x00\xff\xff\xff\xff"[..]);
}

#[test]
fn endless_input() {
    assert_limited(repeat(b'.'));
    assert_limited(b"P2 #".chain(repeat(b'x')));
    assert!(Reader::new().read(repeat(0)).is_err());
}

#[test]
fn deep_nesting() {
    assert_limited(repeat(b'[').take(1 << 20));
    assert!(Reader::new().read(&npy(&"[".repeat(9000), "False", "(1, 1)", &[])[..]).is_err());
}

#[test]
fn the_limit_can_be_set() {
    assert!(Reader::new().max_cells(6).read(&b"...\n..."[..]).is_ok());
    assert!(
        Reader::new()
            .max_cells(5)
            .read(&b"...\n..."[..])
            .unwrap_err()
            .to_string()
            .contains("limit of 5")
    );
}
