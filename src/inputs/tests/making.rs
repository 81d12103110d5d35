use std::collections::HashSet;

use super::{EDGES, EXAMPLES, STACK, domain, input};
use crate::inputs::{Domain, Random, Shape};
use crate::text::Fingerprint;
use crate::value::{Input, KNOWN, Value};

fn assert_legal(domain: &Domain, made: &[Value]) {
    assert_eq!(domain.signature().conform_arguments(made.to_vec()).as_deref(), Ok(made));
    assert_eq!(domain.check(made), Ok(()), "{made:?}");
}

fn spelt(inputs: &[Vec<Value>]) -> Vec<String> {
    inputs.iter().map(|input| input.iter().map(Value::to_string).collect::<Vec<_>>().join(" ")).collect()
}

fn large(domain: &Domain, shape: &str, size: usize) -> Vec<Value> {
    domain.large(shape.parse().unwrap(), size, 1).unwrap()
}

fn numbers(list: &Value) -> Vec<i64> {
    list.as_array().unwrap().iter().filter_map(Value::as_int).collect()
}

#[test]
fn every_example_can_be_drawn_enumerated_enlarged_varied_and_shrunk_within_its_rules() {
    let nodes: Vec<_> =
        KNOWN.iter().flat_map(|node| [format!("{} a", node.name), format!("{}[] a", node.name)]).collect();
    let all =
        EXAMPLES.iter().map(|example| (example[0], example[1])).chain(nodes.iter().map(|declared| (&**declared, "")));
    for (seed, (declared, rules)) in (0..).zip(all) {
        let (domain, random) = (domain(declared, rules), &mut Random::new(seed));
        let made =
            |made: Option<Vec<Value>>| made.unwrap_or_else(|| panic!("nothing was made for {declared}: {rules}"));
        let mut inputs: Vec<_> = [2, 5, 12].map(|size| made(domain.draw(random, size))).into();
        inputs.push(made(domain.vary(random, &inputs[2])));
        inputs.extend(domain.candidates(&inputs[1]).filter_map(|it| domain.settle(it)).take(20).collect::<Vec<_>>());
        inputs.extend(domain.shapes().into_iter().map(|shape| made(domain.large(shape, 60, seed))));
        inputs.extend([domain.smallest(12).inputs, domain.at_bounds(random)].concat());
        inputs.iter().for_each(|input| assert_legal(&domain, input));
    }
}

#[test]
fn rules_that_contradict_each_other_give_nothing() {
    for rules in ["5 <= a.length <= 3", "a.length == 3 & a[i] is 0 or 1 & a is strictly increasing", "a.length >= 10^9"]
    {
        let domain = domain("int[] a", rules);
        assert!(domain.draw(&mut Random::new(1), 5).is_none() && domain.smallest(5).inputs.is_empty(), "{rules}");
    }
}

#[test]
fn a_small_domain_is_gone_through_whole() {
    for (declared, rules, count) in [
        ("int n, int k", "1 <= k <= n <= 4", 10),
        ("string s", "1 <= s.length <= 3 & s[i] is '0' or '1'", 14),
        ("int[] a", "a.length == 3 & a is a permutation of 1..n", 6),
        ("TreeNode root", "nodes(root) <= 3 & Node.val == 0", 9),
    ] {
        let smallest = domain(declared, rules).smallest(100);
        assert_eq!((smallest.inputs.len(), smallest.is_whole), (count, true), "{rules}");
    }
    let cut = domain("int[] a", "a.length >= 1").smallest(4);
    assert_eq!((spelt(&cut.inputs).join(" "), cut.is_whole), ("[0] [1] [-1] [0,0]".to_owned(), false));
}

#[test]
fn every_stated_bound_is_met() {
    let domain = domain("int[] a, int k", "2 <= k <= a.length <= 40 & -7 <= a[i] <= 10^9");
    let inputs = domain.at_bounds(&mut Random::new(1));
    let seen = |of: fn(&[Value]) -> Vec<i64>| inputs.iter().flat_map(|input| of(input)).collect::<HashSet<_>>();
    assert!(seen(|input| numbers(&input[0])).is_superset(&[-7, 1_000_000_000].into()));
    assert!(seen(|input| vec![numbers(&input[0]).len() as i64]).is_superset(&[2, 40].into()));
    assert!(seen(|input| vec![input[1].as_int().unwrap()]).is_superset(&[2, 40].into()));
}

#[test]
fn arguments_often_have_to_do_with_each_other() {
    let share = |domain: Domain, is_related: fn(&[Value]) -> bool| {
        let random = &mut Random::new(1);
        (0..100).filter(|_| is_related(&domain.draw(random, 12).unwrap())).count()
    };
    let target = domain("int[] a, int x", "a.length >= 1 & -10^9 <= a[i], x <= 10^9");
    assert!((30..90).contains(&share(target, |input| numbers(&input[0]).contains(&input[1].as_int().unwrap()))));
    let pattern = domain("string s, string p", "3 <= p.length <= s.length");
    assert!(
        (10..90).contains(&share(pattern, |input| input[0].as_str().unwrap().contains(input[1].as_str().unwrap())))
    );
}

#[test]
fn a_large_input_has_its_shape_and_its_size() {
    let window = domain("int[] a, int k", "1 <= k <= a.length <= 1000 & 1 <= a[i] <= 10^6");
    let [sorted, equal] = ["sorted", "equal-high"].map(|shape| large(&window, shape, 5000));
    assert!(numbers(&sorted[0]).is_sorted() && numbers(&sorted[0]).len() == 1000 && sorted[1] == 501.into());
    assert!(numbers(&equal[0]).windows(2).all(|pair| pair[0] == pair[1]) && equal[1] == 1000.into());
    let tree = domain(EDGES, "1 <= n <= 10^5 & edges[i] = [a, b] & 1 <= a, b <= n & edges form a tree");
    assert_eq!(
        spelt(&["chain", "star"].map(|shape| large(&tree, shape, 4))),
        ["4 [[1,2],[2,3],[3,4]]", "4 [[1,2],[1,3],[1,4]]"]
    );
    let grid = domain("int[][] g", "1 <= m, n <= 10^5 & m * n <= 900 & m == g.length & n == g[i].length");
    let rows = |shape| large(&grid, shape, 900)[0].as_array().unwrap().len();
    assert_eq!(["random", "wide", "tall"].map(rows), [30, 1, 900]);
    let class = domain(STACK, "At most 3000 calls will be made to put, get and pop.");
    assert_eq!(Input::of(large(&class, "runs", class.largest_size())).size(Some(class.signature())), 3001);
    assert!("sortd".parse::<Shape>().unwrap_err().contains("sorted"));
}

/// Recipes store only a shape, a size and a seed, so a change here would change users' cases.
#[test]
fn large_inputs_stay_the_same() {
    let mut hash = Fingerprint::default();
    for [declared, rules, ..] in EXAMPLES {
        let domain = domain(declared, rules);
        let inputs: Vec<_> = domain.shapes().into_iter().filter_map(|shape| domain.large(shape, 20, 7)).collect();
        hash = hash.with(spelt(&inputs).concat());
    }
    assert_eq!(&hash.finish()[..16], "11543cd2e440fb8d");
}

#[test]
fn growth_keeps_to_the_rules_and_goes_beyond_only_their_sizes() {
    let domain = domain("int[][] v, int k", "1 <= v.length <= 9 & v[i] = [a, b] & 0 <= a < b <= 50 & 5 <= k <= 7");
    let grown = |domain: &Domain| domain.grown("equal".parse().unwrap(), 40, &[0]).unwrap();
    assert_eq!((grown(&domain)[0].as_array().unwrap().len(), domain.ceiling(0)), (9, Some(9)));
    let beyond = grown(&domain.stretched(&[0]));
    let rows = beyond[0].as_array().unwrap();
    assert!(
        rows.len() == 40
            && rows.iter().map(numbers).all(|row| row[0] < row[1] && row[1] <= 50)
            && beyond[1] == 5.into()
    );
}

#[test]
fn a_variation_stays_near() {
    let domain = domain("int[] a", "a is sorted");
    let (given, random) = (input(&domain, "[10,20,30,40,50,60,70,80]"), &mut Random::new(1));
    let kept = |_| {
        numbers(&domain.vary(random, &given).unwrap()[0]).iter().filter(|it| numbers(&given[0]).contains(it)).count()
    };
    assert!((0..20).map(kept).sum::<usize>() >= 20 * 6);
}
