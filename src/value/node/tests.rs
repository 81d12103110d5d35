use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn conformed(ty: &str, text: &str) -> Result<String, String> {
    known(ty).unwrap().conform(text.parse()?, Reading::Typed).map(|value| value.to_string())
}

#[test]
fn every_notation_comes_back_from_its_table() {
    for (ty, text) in [
        ("TreeNode", "[1,null,2,3]"),
        ("ListNode", "[1,2,3]"),
        ("NaryNode", "[1,null,3,2,4,null,null,5,6]"),
        ("GraphNode", "[[2,3],[1],[1]]"),
        ("GraphNode", "[[]]"),
        ("RandomListNode", "[[7,null],[13,0],[2,2]]"),
        ("MultilevelNode", "[1,2,3,null,null,null,7,8,null,9]"),
        ("ParentTreeNode", "[1,2,3,null,4]"),
        ("QuadNode", "[[0,1],[1,0],[0,1],[1,1],[1,0],null,null,null,null,[1,0],[1,1],[1,1],[1,1]]"),
        ("NestedInteger", "[[1,[]],2]"),
        ("NestedInteger", "5"),
        ("DoublyListNode", "[]"),
    ] {
        known(ty).unwrap().check().unwrap();
        assert_eq!(conformed(ty, text).unwrap(), text);
    }
}

#[test]
fn what_is_not_of_a_shape_says_why() {
    for (ty, text, why) in [
        ("NaryNode", "[1,2]", "no parent"),
        ("GraphNode", "[[2],[1],[]]", "reached"),
        ("GraphNode", "[[3],[1]]", "from 1 to 2"),
        ("RandomListNode", "[[1,1]]", "position 1"),
        ("MultilevelNode", "[1,null,null,2]", "beyond the end"),
    ] {
        assert!(conformed(ty, text).unwrap_err().contains(why), "{ty} {text}");
    }
}

#[test]
fn a_link_back_that_is_wrong_is_named() {
    let ty = known("DoublyListNode").unwrap();
    let mut table = Table::new(&ty.record);
    let root = ty.read(vec![1, 2, 3].into(), Reading::Typed, &mut table).unwrap();
    table.join(2, ty.record.link("prev").unwrap(), 0);
    assert_eq!(
        ty.write(&table, root).unwrap_err(),
        "has a wrong `prev` in the node with value 3: it should lead to the node with value 2"
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_links_are_written_or_refused(links in prop::collection::vec(-1..4i64, 24)) {
        let levels = NodeType { notation: Notation::Levels, ..NodeType::clone(known("NextTreeNode").unwrap()) };
        let ring = NodeType { notation: Notation::Ring, ..NodeType::clone(known("TreeNode").unwrap()) };
        for ty in KNOWN.iter().map(|known| &**known).chain([&levels, &ring]) {
            let mut links = links.chunks(4);
            let column = |field: &Field| match (&field.holds, links.next().unwrap()) {
                (Holds::Links, links) => links.iter().map(|link| vec![*link.max(&0), 3]).collect::<Vec<_>>().into(),
                (_, links) => Value::from(links.to_vec()),
            };
            let mut written = [vec![-1; 4].into()].into_iter().chain(ty.record.fields.iter().map(column));
            let table = Table::received(&ty.record, &mut written).unwrap();
            if let Ok(value) = ty.write(&table, Some(0)) {
                prop_assert!(ty.conform(value.clone(), Reading::Returned).is_ok(), "{}: {value}", ty.name);
            }
        }
    }
}
