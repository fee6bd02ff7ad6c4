use gridwave_io::Reader;
use insta::assert_snapshot;

use crate::{error, read};

pub(crate) fn npy(descr: &str, order: &str, shape: &str, values: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': {descr}, 'fortran_order': {order}, 'shape': {shape}, }}\n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), values]
        .concat()
}

#[test]
fn nonzero_is_open_in_any_type_and_order() {
    let grid = |descr, order, shape, values: &[u8]| {
        read(npy(descr, order, shape, values)).grid.to_string()
    };
    assert_eq!(grid("'|b1'", "False", "(2, 3)", &[1, 1, 0, 0, 1, 1]), "..#\n#..\n");
    assert_eq!(grid("'|u1'", "True", "(2, 3)", &[9, 0, 9, 9, 0, 9]), "..#\n#..\n");
    assert_eq!(grid("'|i1'", "True", "(2, 1, 2)", &[1, 0, 0, 0]), ".#\n\n##\n");
    assert_eq!(grid("'>i2'", "False", "(1, 3)", &[1, 0, 0, 0, 0x80, 0]), ".#.\n");
    let floats = [-0.0, 0.5, f32::NAN, 0.0];
    assert_eq!(grid("'<f4'", "False", "(1, 4)", &floats.map(f32::to_le_bytes).concat()), "#.##\n");
    assert_eq!(
        grid("'>c8'", "False", "(1, 2)", &[0.0, -0.0, 0.0, 1.0].map(f32::to_be_bytes).concat()),
        "#.\n"
    );
}

#[test]
fn values_keep_their_number_in_every_type() {
    let values = |descr, bytes: &[u8]| {
        let map =
            Reader::new().keep_values().read(&npy(descr, "False", "(1, 2)", bytes)[..]).unwrap();
        Vec::from_iter(map.values.unwrap().iter().map(|value| value.to_string())).join(" ")
    };
    assert_eq!(values("'|i1'", &[0xff, 100]), "-1 100");
    assert_eq!(values("'<u2'", &[0xff, 0xff, 1, 1]), "65535 257");
    assert_eq!(values("'<f2'", &[0x00, 0xbe, 0x00, 0x7c]), "-1.5 inf");
    if cfg!(target_arch = "x86_64") {
        let three = [0, 0, 0, 0, 0, 0, 0, 0xc0, 0x00, 0x40, 9, 9, 9, 9, 9, 9];
        assert_eq!(values("'<f16'", &[three, [0; 16]].concat()), "3 0");
    }
    let floats = npy("'<f4'", "False", "(1, 2)", &[0.1, 0.0].map(f32::to_le_bytes).concat());
    assert_eq!(Reader::new().wall_chars("0.1").read(&floats[..]).unwrap().grid.to_string(), "#.\n");
}

#[test]
fn errors_say_what_is_wrong() {
    let files = [
        npy("'<U3'", "False", "(1, 1)", &[]),
        npy("[('a', '<i4')]", "False", "(1, 1)", &[]),
        npy("'|b1'", "False", "(4,)", &[0; 4]),
        npy("'|b1'", "False", "(0, 4)", &[]),
        npy("'<f8'", "False", "(16000, 16000)", &[0; 8]),
    ];
    assert_snapshot!(files.map(error).join("\n"), @"
    .npy: the values must be numbers, not <U3
    .npy: the values must be numbers, not a record
    .npy: a map has 2 or 3 dimensions, not 1
    the grid is empty
    .npy: the file ends within the values of a 16000x16000 array
    ");
}
