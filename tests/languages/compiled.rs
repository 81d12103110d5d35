//! Java, Go and Rust: what a function is charged for, submissions of several files, and gaps in the toolchain.

use serde_json::Value;

use crate::problems;
use crate::support::{Desk, installed, say};

const PAIRS: usize = 200_000;

/// A desk with the small problems.
fn desk() -> Desk {
    let desk = Desk::new();
    problems::write_small_ones(&desk);
    desk
}

/// Grades `file` on `echo`, whose one case is to give back many pairs, and returns that case.
fn echo(file: &str, text: &str) -> Value {
    let desk = Desk::new();
    let pairs = format!("[[1,2]{}]", ",[300,4]".repeat(PAIRS - 1));
    let function =
        "[function]\nname = \"echo\"\nparams = [{ name = \"a\", type = \"int[][]\" }]\nreturns = \"int[][]\"\n";
    problems::write(&desk, "echo", function, &[("pairs".to_owned(), pairs.clone(), pairs)]);
    let mut result = desk.write(file, text).grade(&[file, "--problem", "echo"]);
    assert!(result["cases"][0].is_object(), "{result:#}");
    result["cases"][0].take()
}

/// `template` has `WORK` before it returns its argument. `spin` keeps another thread busy, and `hoard` takes 400 MiB.
fn only_the_call_is_charged(file: &str, template: &str, spin: &str, hoard: &str) {
    let [idle, busy, greedy] = ["", spin, hoard].map(|work| echo(file, &template.replace("WORK", work)));
    assert_eq!([&idle["verdict"], &busy["verdict"], &greedy["verdict"]], ["AC", "AC", "MLE"], "{greedy:#}");
    // The pairs alone take over 4 MiB.
    assert!(idle["memory_kib"].as_u64().unwrap() < 4096, "{}", idle["memory_kib"]);
    let [idle, busy] = [idle, busy].map(|case| case["cpu_ms"].as_f64().unwrap());
    assert!(idle * 10.0 < busy, "{idle} ms against {busy} ms");
}

/// `text` defines `Log`, whose `add` returns the one list that it keeps changing.
fn results_are_kept_as_they_were(file: &str, text: &str) {
    let desk = Desk::new();
    let class = format!("[class]\nname = \"Log\"\n{}", problems::method("add", "int", "int[]"));
    let case = ("two".into(), "[\"Log\",\"add\",\"add\"]\n[[],[1],[2]]".into(), "[null,[1],[3]]".into());
    problems::write(&desk, "log", &class, &[case]);
    let result = desk.write(file, text).grade(&[file, "--problem", "log"]);
    assert_eq!(result["verdict"], "AC", "{result:#}");
}

/// Grades the files as one folder.
fn grade_folder(problem: &str, files: &[(&str, &str)]) -> Value {
    let desk = desk();
    for (name, text) in files {
        desk.write(&format!("work/{name}"), text);
    }
    desk.grade(&["work", "--problem", problem])
}

fn grade(problem: &str, file: &str, text: &str) -> Value {
    desk().write(file, text).grade(&[file, "--problem", problem])
}

/// Asserts the verdict, and that a note or a message holds `words`.
#[track_caller]
fn is(result: &Value, verdict: &str, words: &str) {
    assert_eq!(result["verdict"], verdict, "{result:#}");
    let said = format!("{} {} {}", result["notes"], result["message"], result["cases"][0]["message"]);
    assert!(said.contains(words), "{said}");
}

/// Asserts that code is accepted where the machine has what it needs, and else gets the remedy and no score.
#[track_caller]
fn is_accepted_or_a_gap(result: &Value, remedy: &str) {
    if result["verdict"] != "AC" {
        assert!(result["score"].is_null() && result["message"].as_str().unwrap().contains(remedy), "{result:#}");
    }
}

mod java {
    use super::*;

    const SUM: &str = "Scanner in = new Scanner(System.in); System.out.println(in.nextInt() + in.nextInt());";

    #[test]
    fn a_function_is_charged_for_its_own_work() {
        if installed("javac") {
            only_the_call_is_charged(
                "a.java",
                "class Solution { static long x = 1; int[][] echo(int[][] a) throws Exception { WORK return a; } }",
                "Thread t = new Thread(() -> { for (int i = 0; i < 300_000_000; i++) x = x * 31 + (x >> 7) + i; }); t.start(); t.join();",
                "long[][] kept = new long[400][1 << 17]; x = kept[399][0];",
            );
        }
    }

    #[test]
    fn garbage_beside_large_arguments_is_not_over_the_limit() {
        if installed("javac") {
            let text = "class Solution { int[][] echo(int[][] a) { long[][] ring = new long[40][]; \
                for (int i = 0; i < 800; i++) ring[i % 40] = new long[1 << 17]; return a; } }";
            assert_eq!(echo("a.java", text)["verdict"], "AC");
        }
    }

    #[test]
    fn a_later_call_does_not_change_a_result() {
        if installed("javac") {
            let text = "class Log { int[] sum = {0}; int[] add(int value) { sum[0] += value; return sum; } }";
            results_are_kept_as_they_were("a.java", text);
        }
    }

    #[test]
    fn the_main_that_java_would_run_is_run() {
        if installed("javac") {
            let text = format!(
                "class Reader {{ public static void main(String[] a) {{ System.out.println(0); }} }}\n\
                 class Adder {{ public static void main(String[] a) {{ {SUM} }} }}"
            );
            is(&grade("add", "Adder.java", &text), "AC", "");
            is(&grade("add", "Reader.java", &text), "WA", "");
        }
    }

    #[test]
    fn helpers_are_built_with_or_without_a_package() {
        if !installed("javac") {
            return;
        }
        let main = "public class Main { public static void main(String[] a) { new Solution().run(); } }";
        let helper = format!("public class Solution {{ void run() {{ {SUM} }} }}");
        is(&grade_folder("add", &[("Main.java", main), ("Solution.java", &helper)]), "AC", "");
        let function = "package app; import static util.Trees.walk;\n\
            public class Solution { int sumLeft(app.TreeNode root) { return walk(root); } }";
        let trees = "package util; import app.TreeNode;\n\
            public class Trees { public static int walk(TreeNode n) { return n == null ? 0 : n.val + walk(n.left); } }";
        let node = "package app; public class TreeNode { public int val; public TreeNode left, right; }";
        let files = |trees| [("Solution.java", function), ("util/Trees.java", trees), ("TreeNode.java", node)];
        is(&grade_folder("left", &files(trees)), "AC", "");
        is(&grade_folder("left", &files(&trees.replace("n == null", "false"))), "RE", "(Trees.java:2)");
    }

    #[test]
    fn scaffolding_earns_a_note() {
        if installed("javac") {
            let text = "import org.junit.jupiter.api.*; import static org.junit.jupiter.api.Assertions.*;\n\
                class Solution { int sumLeft(TreeNode n) { return n == null ? 0 : n.val + sumLeft(n.left); }\n\
                @ValueSource(ints = {1, 2}) @ParameterizedTest void none(int n) { assertEquals(0, sumLeft(null)); } }";
            is(&grade("left", "a.java", text), "AC", "unit tests");
            is(
                &grade("left", "a.java", &text.replace("return n ==", "assertNull(n); return n ==")),
                "CE",
                "assertNull",
            );
        }
    }

    #[test]
    fn a_failure_is_explained() {
        if installed("javac") {
            is(&grade("left", "a.java", "class Solution { int sumLef(TreeNode n) { return 0; } }"), "CE", "`sumLef`");
            let text = "void main() throws Exception { new PrintWriter(\"out.txt\").close(); }";
            is(&grade("add", "a.java", text), "WA", "writes to a file");
        }
    }

    #[test]
    fn a_newer_jdk_is_asked_for_only_if_it_would_help() {
        if installed("javac") {
            let text = "void main() { var words = List.of(IO.readln().split(\" \"));\n\
                IO.println(Integer.parseInt(words.getFirst()) + Integer.parseInt(words.getLast())); }";
            is_accepted_or_a_gap(&grade("add", "a.java", text), "needs JDK 25");
            is(&grade("add", "a.java", &format!("{text}\nint none() {{ return last(); }}")), "CE", "last()");
        }
    }
}

mod go {
    use super::*;

    #[test]
    fn a_function_is_charged_for_its_own_work() {
        if installed("go") {
            only_the_call_is_charged(
                "a.go",
                "var x = 1\nfunc echo(a [][]int) [][]int { WORK; return a }",
                "done := make(chan int); go func() { for i := 0; i < 3e8; i++ { x = x*31 + x>>7 + i }; done <- 0 }(); <-done",
                "x = len(bytes.Repeat([]byte{1}, 400<<20))",
            );
        }
    }

    #[test]
    fn a_later_call_does_not_change_a_result() {
        if installed("go") {
            let text = "type Log struct { sum []int }\nfunc Constructor() Log { return Log{[]int{0}} }\n\
                func (l *Log) Add(value int) []int { l.sum[0] += value; return l.sum }";
            results_are_kept_as_they_were("a.go", text);
        }
    }

    #[test]
    fn helpers_of_the_same_package_are_built() {
        if !installed("go") {
            return;
        }
        let main =
            "package main\nimport \"fmt\"\nfunc main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(add(a, b)) }";
        let helper = "package main\nfunc add(a, b int) int { return a + b }";
        is(&grade_folder("add", &[("main.go", main), ("solution.go", helper)]), "AC", "");
        let function = "package trees\nfunc sumLeft(root *TreeNode) int { return walk(root) }";
        let walk =
            "package trees\nfunc walk(n *TreeNode) int { if n == nil { return 0 }; return n.Val + walk(n.Left) }";
        is(&grade_folder("left", &[("a.go", function), ("walk.go", walk)]), "AC", "");
        let careless = walk.replace("n == nil", "false");
        is(&grade_folder("left", &[("a.go", function), ("walk.go", &careless)]), "RE", "(walk.go:2)");
    }

    #[test]
    fn scaffolding_earns_a_note() {
        if installed("go") {
            let text = "package main\nimport (\n. \"example.com/leetgo/testutils\"\n\"testing\"\n)\n\
                func flipRows(grid [][]byte) { for _, row := range grid { slices.Reverse(row) } }\n\
                func TestFlip(t *testing.T) { flipRows(nil) }\nfunc main() { flipRows(Deserialize(ReadLine())) }";
            is(&grade("flip", "a.go", text), "AC", "example.com/leetgo/testutils");
            is(&grade("flip", "a.go", &text.replace("slices.Reverse", "Reverse")), "CE", "undefined: Reverse");
        }
    }

    #[test]
    fn a_failure_is_explained() {
        if installed("go") {
            is(&grade("left", "a.go", "func sumLef(root *TreeNode) int { return 0 }"), "CE", "`sumLef`");
            is(&grade("add", "a.go", "func main() { os.Create(\"out.txt\") }"), "WA", "writes to a file");
        }
    }

    #[test]
    fn gods_is_used_or_asked_for() {
        if !installed("go") {
            return;
        }
        let text = "func sumLeft(n *TreeNode) (sum int) { s := arraystack.New()\n\
            for ; n != nil; n = n.Left { s.Push(n.Val) }; for _, v := range s.Values() { sum += any(v).(int) }; return }";
        if std::path::Path::new("/usr/share/gocode/src/github.com/emirpasic/gods").is_dir() {
            is(&grade("left", "a.go", text), "AC", "");
        } else {
            say("gods is not installed, so only its absence is tested");
        }
        let generic = text.replace("New()", "New[int]()");
        is_accepted_or_a_gap(&grade("left", "a.go", &generic), "gods/v2/stacks/arraystack");
        is(&grade("left", "a.go", &generic.replace("n.Left", "n.Lfet")), "CE", "Lfet");
    }
}

mod rust {
    use super::*;

    const LEFT: &str = "fn sum_left(n: Option<Rc<RefCell<TreeNode>>>) -> i32 { \
        n.map_or(0, |n| n.borrow().val + sum_left(n.borrow().left.clone())) }";

    #[test]
    fn a_function_is_charged_for_its_own_work() {
        if installed("rustc") {
            only_the_call_is_charged(
                "a.rs",
                "use std::hint::black_box;\nfn echo(a: Vec<Vec<i32>>) -> Vec<Vec<i32>> { WORK a }",
                "std::thread::spawn(|| for i in 0..500_000_000 { black_box(i); }).join();",
                "black_box(vec![1u8; 400 << 20]);",
            );
        }
    }

    #[test]
    fn a_later_call_does_not_change_a_result() {
        if installed("rustc") {
            let text = "struct Log([i32; 1]);\nimpl Log { fn new() -> Self { Log([0]) }\n\
                fn add(&mut self, value: i32) -> &[i32] { self.0[0] += value; &self.0 } }";
            results_are_kept_as_they_were("a.rs", text);
        }
    }

    #[test]
    fn a_graph_has_no_starter() {
        let desk = Desk::new();
        let function =
            "[function]\nname = \"size\"\nparams = [{ name = \"a\", type = \"GraphNode\" }]\nreturns = \"int\"\n";
        problems::write(&desk, "size", function, &[("two".into(), "[[2],[1]]".into(), "2".into())]);
        desk.run(&["start", "size", "--lang", "rust"]).notes("no form for the links of a `GraphNode`");
        desk.run(&["start", "size", "--lang", "go"]).prints("Neighbors []*Node");
    }

    #[test]
    fn modules_are_built() {
        if !installed("rustc") {
            return;
        }
        let main = "mod solution;\nfn main() { solution::run(std::io::read_to_string(std::io::stdin()).unwrap()) }";
        let helper = "pub fn run(text: String) {\n\
            println!(\"{}\", text.split_whitespace().map(|word| word.parse::<i32>().unwrap()).sum::<i32>()) }";
        is(&grade_folder("add", &[("main.rs", main), ("solution.rs", helper)]), "AC", "");
        let function = "mod rows;\nuse rows::flip;\nfn flip_rows(grid: &mut Vec<Vec<char>>) { flip(grid) }";
        let rows = "pub fn flip(grid: &mut Vec<Vec<char>>) {\nfor row in grid { row.reverse() } }";
        is(&grade_folder("flip", &[("a.rs", function), ("rows.rs", rows)]), "AC", "");
        let careless = rows.replace("reverse()", "swap(0, 9)");
        is(&grade_folder("flip", &[("a.rs", function), ("rows.rs", &careless)]), "RE", "rows.rs:2");
    }

    #[test]
    fn scaffolding_earns_a_note() {
        if installed("rustc") {
            let text = format!(
                "use anyhow::Result;\nuse itertools::Itertools;\nuse leetgo_rs::*;\n{LEFT}\n\
                 fn main() -> Result<()> {{ sum_left(deserialize(&read_line()?)?); Ok(()) }}"
            );
            is(&grade("left", "a.rs", &text), "AC", "`leetgo_rs`");
            is(&grade("left", "a.rs", &(text + "\nfn other() -> Result<()> { Ok(()) }")), "CE", "anyhow");
        }
    }

    #[test]
    fn a_failure_is_explained() {
        if installed("rustc") {
            is(&grade("left", "a.rs", &LEFT.replace("sum_left", "sum_lef")), "CE", "`sum_lef`");
            is(&grade("add", "a.rs", "fn main() { std::fs::write(\"out.txt\", \"3\"); }"), "WA", "writes to a file");
        }
    }

    #[test]
    fn a_crate_is_asked_for_only_if_leetcode_has_it() {
        if installed("rustc") {
            let text = format!("{LEFT}\nfn coin() -> bool {{ rand::random() }}");
            is_accepted_or_a_gap(&grade("left", "a.rs", &text), "the crate `rand`");
            is(&grade("left", "a.rs", &text.replace("rand::", "dice::")), "CE", "dice");
            let chain = format!(
                "{LEFT}\nfn big(n: Option<i32>) -> bool {{ if let Some(n) = n && n > 9 {{ true }} else {{ false }} }}"
            );
            is_accepted_or_a_gap(&grade("left", "a.rs", &chain), "needs Rust 1.88");
        }
    }
}
