//! The names of feedback pages.

use std::collections::{HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;

use crate::text::Fingerprint;

/// Well under every file system's 255 bytes, even after macOS has decomposed the accents.
const LONGEST: usize = 80;

/// One file name per candidate, without its ending: the id itself where that is safe, else what is
/// safe of it, `~` and a hash. They differ even where letter case and Unicode forms are not told apart.
pub fn for_candidates(ids: &[&str]) -> Vec<String> {
    let mut uses = HashMap::<String, usize>::new();
    for id in ids {
        *uses.entry(folded(id)).or_default() += 1;
    }
    let mut taken = HashSet::new();
    let name = |id: &&str| {
        if is_safe(id) && uses[&folded(id)] == 1 {
            return (*id).to_owned();
        }
        let stem: String = id.chars().map(|c| if c.is_alphanumeric() { c } else { '_' }).take(LONGEST / 4).collect();
        let mut hash = (*id).to_owned();
        loop {
            hash = Fingerprint::default().with(&hash).finish();
            let name = format!("{stem}~{}", &hash[..8]);
            if taken.insert(folded(&name)) {
                return name;
            }
        }
    };
    ids.iter().map(name).collect()
}

fn folded(name: &str) -> String {
    name.nfkd().flat_map(char::to_uppercase).flat_map(char::to_lowercase).collect()
}

fn is_safe(id: &str) -> bool {
    let stem = id.split('.').next().unwrap_or(id).trim_end().to_ascii_lowercase();
    let is_device = matches!(stem.as_str(), "con" | "prn" | "aux" | "nul")
        || stem.len() == 4 && matches!(stem.trim_end_matches(|c: char| c.is_ascii_digit()), "com" | "lpt");
    let is_plain = id.nfc().all(|c| c.is_alphanumeric() || " -_.,'@+()".contains(c));
    id.starts_with(char::is_alphanumeric) && id.len() <= LONGEST && is_plain && !is_device
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_ordinary_id_is_its_own_name() {
        let ids = ["c01", "Table 2", "候选人", "c03@example.org"];
        assert_eq!(for_candidates(&ids), ids);
    }

    #[test]
    fn any_ids_get_distinct_names_inside_the_folder() {
        let long = "é".repeat(300);
        let ids = ["../x", ".._x", "a/b", "a\\b", "C01", "c01", "c01", "é", "e\u{301}", "", ".", "NUL", "a\0", &long];
        let names = for_candidates(&ids);
        assert_eq!(names.iter().map(|name| folded(name)).collect::<HashSet<_>>().len(), ids.len());
        for name in names {
            assert!(name.contains('~') && name.len() < 100 && !name.contains(['/', '\\', '.', '\0']), "{name}");
        }
    }
}
