/// Shell's unstable sort, which is quick on lists that are short or nearly in order. The standard
/// library's is faster on others, but each copy of it is as large as a small kernel.
pub fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    let mut gap = if items.is_sorted_by_key(&key) { 1 } else { items.len() };
    while gap > 1 {
        // Odd gaps that shrink at this rate seldom share a factor.
        gap = (gap / 7 * 3) | 1;
        for mut place in gap..items.len() {
            while place >= gap && key(&items[place]) < key(&items[place - gap]) {
                items.swap(place, place - gap);
                place -= gap;
            }
        }
    }
}

#[test]
fn sorts_as_the_standard_library_does() {
    for len in (0..40_u32).chain([1000]) {
        let mut items = Vec::from_iter((0..len).map(|i| i.wrapping_mul(2_654_435_761) % 23));
        let mut expected = items.clone();
        expected.sort_unstable();
        sort_by_key(&mut items, |&item| item);
        assert_eq!(items, expected);
    }
}
