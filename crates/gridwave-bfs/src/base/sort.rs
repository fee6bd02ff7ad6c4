/// An unstable heapsort, for lists that are short or seldom sorted. The standard library's sort is
/// faster, but each copy of it takes as long to compile as a small kernel.
pub(crate) fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    // The first rounds build the heap, and each later one moves its top to the end.
    for round in (0..items.len() + items.len() / 2).rev() {
        let (mut parent, len) = (round.saturating_sub(items.len()), round.min(items.len()));
        if round < items.len() {
            items.swap(0, round);
        }
        while 2 * parent + 1 < len {
            let left = 2 * parent + 1;
            let child =
                left + usize::from(left + 1 < len && key(&items[left]) < key(&items[left + 1]));
            if key(&items[child]) <= key(&items[parent]) {
                break;
            }
            items.swap(parent, child);
            parent = child;
        }
    }
}

#[test]
fn sorts_as_the_standard_library_does() {
    for len in 0..40_u32 {
        let mut items = Vec::from_iter((0..len).map(|i| i.wrapping_mul(2_654_435_761) % 23));
        let mut expected = items.clone();
        expected.sort_unstable();
        sort_by_key(&mut items, |&item| item);
        assert_eq!(items, expected);
    }
}
