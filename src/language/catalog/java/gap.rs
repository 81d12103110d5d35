//! Tells when javac refused a file only because it was written for a newer JDK.

/// Words in javac's message about syntax, and the JDK that has that syntax.
const SYNTAX: [(&str, u32); 14] = [
    ("switch expressions", 14),
    ("switch rules", 14),
    ("multiple case labels", 14),
    ("text blocks", 15),
    ("records are", 16),
    ("pattern matching in instanceof", 16),
    ("sealed classes", 17),
    ("patterns in switch statements", 21),
    ("null in switch cases", 21),
    ("deconstruction patterns", 21),
    ("'_' is a keyword", 22),
    ("unnamed variables", 22),
    ("module imports", 25),
    ("flexible constructors", 25),
];

/// Types, the methods that they gained, and the JDK in which they did.
const METHODS: [(&str, &str, u32); 11] = [
    ("Stream", "toList mapMulti", 16),
    ("Math", "ceilDiv ceilMod divideExact", 18),
    ("HashMap", "newHashMap", 19),
    ("HashSet", "newHashSet", 19),
    ("Math", "clamp", 21),
    ("StringBuilder StringBuffer", "repeat", 21),
    (
        "List ArrayList Vector Stack LinkedHashSet SortedSet NavigableSet TreeSet",
        "getFirst getLast addFirst addLast removeFirst removeLast reversed",
        21,
    ),
    ("Deque ArrayDeque LinkedList TreeMap NavigableMap SortedMap", "reversed", 21),
    ("LinkedHashMap SortedMap", "firstEntry lastEntry pollFirstEntry pollLastEntry putFirst putLast reversed", 21),
    ("Stream", "gather", 24),
    ("Math", "powExact", 25),
];

const CLASSES: [(&str, u32); 5] =
    [("SequencedCollection", 21), ("SequencedSet", 21), ("SequencedMap", 21), ("Gatherers", 24), ("IO", 25)];

/// The gap, if every error in `complaint` is one that a newer JDK would not give. `version` is like `javac 17.0.2`.
pub fn find(complaint: &str, version: &str) -> Option<String> {
    let installed: u32 = version.split(|c: char| !c.is_ascii_digit()).find(|part| !part.is_empty())?.parse().ok()?;
    let mut newest = None;
    for error in complaint.split(": error: ").skip(1) {
        newest = newest.max(Some(needs(error).filter(|(release, _)| *release > installed)?));
    }
    let (release, what) = newest?;
    Some(format!("{what} needs JDK {release}, and JDK {installed} is installed; put a newer JDK first on PATH"))
}

/// The JDK that one error calls for, and what for.
fn needs(error: &str) -> Option<(u32, String)> {
    let mut lines = error.lines().map(str::trim);
    let (message, excerpt) = (lines.next()?, lines.next()?);
    if let Some((_, release)) = SYNTAX.iter().find(|(words, _)| message.contains(words)) {
        return Some((*release, "the file's syntax".to_owned()));
    }
    if message == "'.' expected" && excerpt.contains("import module ") {
        return Some((25, "`import module`".to_owned()));
    }
    let field = |label: &str| error.lines().find_map(|line| line.trim().strip_prefix(label)).map(str::trim);
    let (kind, symbol) = field("symbol:")?.split_once(' ')?;
    if kind != "method" {
        return CLASSES
            .iter()
            .find(|(class, _)| *class == symbol)
            .map(|(_, release)| (*release, format!("`{symbol}`")));
    }
    // As in `variable path of type List<Integer>` and `interface List<Integer>`.
    let owner = field("location:")?.split('<').next()?.rsplit(' ').next()?;
    let method = symbol.split('(').next()?;
    let lists = |words: &str, word: &str| words.split(' ').any(|listed| listed == word);
    let (.., release) = METHODS.iter().find(|(owners, methods, _)| lists(owners, owner) && lists(methods, method))?;
    Some((*release, format!("`{owner}.{method}`")))
}

#[cfg(test)]
mod tests {
    use super::find;

    #[test]
    fn only_what_a_newer_jdk_mends_is_a_gap() {
        let error = |method: &str| {
            format!(
                "A.java:1: error: cannot find symbol\n x\n ^\n  symbol:   method {method}()\n  \
                location: variable a of type List<Integer>\n"
            )
        };
        assert!(find(&error("getLast"), "javac 17.0.2").unwrap().starts_with("`List.getLast` needs JDK 21"));
        assert_eq!(find(&error("getLast"), "javac 21"), None);
        assert_eq!(find(&(error("getLast") + &error("last")), "javac 17.0.2"), None);
    }
}
