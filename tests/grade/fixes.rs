//! `--fix`: the smallest edit that makes a submission right.

use serde_json::Value;

use super::support::{Desk, installed};

pub const RIGHT: &str = "\
class Solution:
    def bestRun(self, nums):
        best = run = nums[0]
        for i in range(1, len(nums)):
            run = max(nums[i], run + nums[i])
            best = max(best, run)
        return best
";

const CASES: [(&str, i32); 7] = [
    ("[1]", 1),
    ("[-2,5,-1,4]", 8),
    ("[-3,-1]", -1),
    ("[4,-9,2]", 4),
    ("[1,2,3]", 6),
    ("[2,-8,7]", 7),
    ("[5,-2,6,-9,1]", 9),
];

/// A desk with the problem `best`: the greatest sum of neighbouring elements. It has the first so many cases.
pub fn desk(cases: usize, can_generate: bool) -> Desk {
    let desk = Desk::new();
    let (reference, bounds) = match can_generate {
        true => ("reference = 'solutions/right.py'\n", ", min = -9, max = 9, min_length = 1, max_length = 8"),
        false => ("", ""),
    };
    let function = format!("name = 'bestRun'\nparams = [{{ name = 'nums', type = 'int[]'{bounds} }}]\nreturns = 'int'");
    desk.write(
        "problems/best/problem.toml",
        format!("format = 1\ntitle = 'Best'\n{reference}[function]\n{function}\n"),
    );
    desk.write("problems/best/statement.md", "The best run.");
    if can_generate {
        desk.write("problems/best/solutions/right.py", RIGHT);
    }
    for (group, cases) in [("sample", &CASES[..1]), ("hidden", &CASES[1..cases])] {
        let case = |(index, (nums, best))| {
            format!("[[case]]\nname = 'c{index}'\ninput = {{ nums = {nums} }}\nexpected = {best}\n")
        };
        desk.write(
            &format!("problems/best/cases/{group}.toml"),
            cases.iter().copied().enumerate().map(case).collect::<String>(),
        );
    }
    desk
}

/// `right` with each first text replaced by the second.
pub fn broken(right: &str, slips: &[(&str, &str)]) -> String {
    slips.iter().fold(right.to_owned(), |text, (from, to)| {
        assert!(text.contains(from), "{from}");
        text.replacen(from, to, 1)
    })
}

fn fix_of(desk: &Desk, file: &str, text: &str) -> Value {
    desk.write(file, text).grade(&[file, "-p", "best", "--fix"])["fix"].take()
}

/// The lines that a fix adds, as they are indented.
fn added(fix: &Value) -> Vec<&str> {
    let lines = fix["diff"].as_str().unwrap_or_default().lines().skip(2);
    lines.filter_map(|line| line.strip_prefix('+')).collect()
}

/// Asserts that the fix of `right` with these slips gives back the lines that they changed.
#[track_caller]
fn assert_restored(desk: &Desk, file: &str, right: &str, slips: &[(&str, &str)]) {
    let wrong = broken(right, slips);
    let fix = fix_of(desk, file, &wrong);
    let lost: Vec<_> = right.lines().filter(|line| wrong.lines().all(|kept| kept != *line)).collect();
    assert_eq!(added(&fix), lost, "{wrong}\n{fix:#}");
    assert_eq!((&fix["score"], &fix["only_builds"]), (&100.0.into(), &Value::Null), "{fix:#}");
    assert!(fix["stressed"].as_u64() > Some(100), "{fix:#}");
}

#[test]
fn the_usual_slips_in_python_are_undone() {
    let desk = desk(7, true);
    for slip in [
        ("max(best", "min(best"),
        ("max(best", "max(bset"),
        ("run + ", "run - "),
        ("range(1", "range(0"),
        ("len(nums))", "len(nums) + 1)"),
        ("        return", "            return"),
        ("        return best\n", ""),
        ("return best", "print(best)"),
        ("return best", "return run"),
        ("len(nums)):", "len(nums))"),
        ("len(nums)):", "len(nums):"),
        ("            best = max", "             best = max"),
        ("bestRun", "bestRn"),
        ("= max(best", "= self.max(best"),
    ] {
        assert_restored(&desk, "a.py", RIGHT, &[slip]);
    }
}

#[test]
fn a_method_that_is_outdented_as_a_whole_is_one_edit() {
    let fix = fix_of(&desk(7, true), "a.py", &RIGHT.replace("\n    ", "\n"));
    assert_eq!((added(&fix), &fix["edits"]), (RIGHT.lines().skip(1).collect(), &1.into()));
}

#[test]
fn a_second_edit_follows_one_that_made_progress() {
    let desk = desk(7, true);
    assert_restored(&desk, "a.py", RIGHT, &[("len(nums)):", "len(nums))"), ("max(best", "min(best")]);
    assert_restored(&desk, "a.py", RIGHT, &[("len(nums))", "len(nmus))"), ("run + ", "run - ")]);
    assert_eq!(fix_of(&desk, "a.py", &desk.read("a.py"))["edits"], 2);
}

#[test]
fn every_language_is_mended_whether_it_builds_or_not() {
    let braced = |head: &str, declare: &str, length: &str, tail: &str| {
        format!(
            "{head} {{\n    {declare} best = nums[0], run = 0;\n    for ({declare} i = 0; i < {length}; i++) {{\n        \
             run = nums[i] + (run > 0 ? run : 0);\n        if (run > best) best = run;\n    }}\n    return best;\n}}\n{tail}"
        )
    };
    let go = "func bestRun(nums []int) int {\n\tbest, run := nums[0], 0\n\tfor _, x := range nums {\n\t\tif run < 0 {\n\
              \t\t\trun = 0\n\t\t}\n\t\trun += x\n\t\tif run > best {\n\t\t\tbest = run\n\t\t}\n\t}\n\treturn best\n}\n";
    let rust = "impl Solution {\npub fn best_run(nums: Vec<i32>) -> i32 {\n    let (mut best, mut run) = (nums[0], 0);\n    \
                for x in nums {\n        run = x.max(run + x);\n        if run > best { best = run; }\n    }\n    return best;\n}\n}\n";
    let desk = desk(7, true);
    for (tool, file, right) in [
        ("gcc", "a.c", braced("int bestRun(int* nums, int numsSize)", "int", "numsSize", "")),
        (
            "g++",
            "a.cpp",
            braced("class Solution {\npublic:\nint bestRun(vector<int>& nums)", "int", "nums.size()", "};\n"),
        ),
        ("javac", "A.java", braced("class Solution {\npublic int bestRun(int[] nums)", "int", "nums.length", "}\n")),
        (
            "dotnet",
            "a.cs",
            braced("public class Solution {\npublic int BestRun(int[] nums)", "int", "nums.Length", "}\n"),
        ),
        ("node", "a.js", braced("function bestRun(nums)", "let", "nums.length", "")),
        ("esbuild", "a.ts", braced("function bestRun(nums: number[]): number", "let", "nums.length", "")),
        ("go", "a.go", go.to_owned()),
        ("rustc", "a.rs", rust.to_owned()),
    ] {
        if installed(tool) {
            // So many edits come before the second that only a build of many variants gets to it.
            assert_restored(&desk, file, &right, &[("nums[0]", "nums[0"), ("return best", "return run")]);
        }
    }
}

#[test]
fn a_program_is_mended_too() {
    let right = "import json\nbest, run = -99, 0\nfor x in json.loads(input()):\n    run = max(x, run + x)\n    \
                 best = max(best, run)\nprint(best)\n";
    assert_restored(&desk(7, true), "a.py", right, &[("print(best)", "print(run)")]);
}

#[test]
fn an_edit_that_passes_the_cases_but_not_the_stress_run_is_not_shown() {
    // With `min` mended it passes every case, since none is as long as 6.
    let flawed = broken(
        RIGHT,
        &[("        best = run", "        nums = (nums[:5] * 2)[:min(len(nums), 5)]\n        best = run")],
    );
    let desk = desk(7, true);
    assert_eq!(desk.write("a.py", &flawed).grade(&["a.py", "-p", "best"])["verdict"], "AC");
    let fix = fix_of(&desk, "a.py", &broken(&flawed, &[("max(best", "min(best")]));
    assert!(fix.is_null() || fix["edits"] == 2, "{fix:#}");
}

#[test]
fn if_only_the_build_can_be_mended_its_score_is_told() {
    let desk = desk(7, true);
    let wrong = "class Solution:\n    def bestRun(self, nums):\n        return max(nums)\n";
    let score = desk.write("a.py", wrong).grade(&["a.py", "-p", "best"])["score"].take();
    let fix = fix_of(&desk, "a.py", &broken(wrong, &[("nums):", "nums)")]));
    assert_eq!((&fix["score"], &fix["only_builds"]), (&score, &true.into()), "{fix:#}");
    assert!(score.as_f64() > Some(0.0));
    let printed = desk.run(&["grade", "a.py", "-p", "best", "--fix"]);
    printed
        .exits(1)
        .prints("score 0,")
        .prints("With one edit it would build and score")
        .prints("+    def bestRun(self, nums):");
}

#[test]
fn a_few_cases_and_no_stress_run_vouch_only_for_a_slip() {
    let (few, enough) = (desk(3, false), desk(7, false));
    let (guess, slip) = (broken(RIGHT, &[("max(best", "min(best")]), broken(RIGHT, &[("max(best", "max(bset")]));
    assert_eq!(fix_of(&few, "a.py", &guess), Value::Null);
    assert_eq!(added(&fix_of(&few, "a.py", &slip)), ["            best = max(best, run)"]);
    let fix = fix_of(&enough, "a.py", &guess);
    assert_eq!((added(&fix), &fix["stressed"]), (vec!["            best = max(best, run)"], &0.into()));
    enough.run(&["grade", "a.py", "-p", "best", "--fix"]).prints("There was no further input");
}

#[test]
fn no_fix_is_sought_unasked_or_on_part_of_the_cases() {
    let desk = desk(7, true);
    desk.write("a.py", broken(RIGHT, &[("max(best", "min(best")]));
    let [mut plain, mut fixed] =
        [&[][..], &["--fix"]].map(|flags| desk.grade(&[&["a.py", "-p", "best"], flags].concat()));
    assert!(plain["fix"].is_null() && fixed["fix"].is_object());
    for key in ["verdict", "score", "passed"] {
        assert_eq!(plain[key].take(), fixed[key].take());
    }
    desk.run(&["grade", "a.py", "-p", "best", "--fix", "--samples"]).exits(2);
}

#[test]
fn variants_stay_out_of_the_cache() {
    let desk = desk(7, true);
    let entries = |flags: &[&str]| {
        let mut command = desk.command(&[&["grade", "a.py", "-p", "best"], flags].concat());
        command.env("DESKJUDGE_CACHE", desk.path("cache")).output().unwrap();
        let builds = std::fs::read_dir(desk.path("cache/v1/builds")).unwrap();
        builds.filter(|entry| entry.as_ref().unwrap().path().is_dir()).count()
    };
    desk.write("a.py", broken(RIGHT, &[("return best", "return run")]));
    let before = entries(&[]);
    // The reference and the mended code are one and the same build.
    assert!(entries(&["--fix"]) <= before + 1);
}

#[test]
fn a_misspelt_member_is_mended_although_nothing_complains_of_it() {
    let right = "function bestRun(nums) {\n  let best = nums[0], run = 0;\n  for (let i = 0; i < nums.length; i++) {\n    \
                 run = nums[i] + (run > 0 ? run : 0);\n    if (run > best) best = run;\n  }\n  return best;\n}\n";
    if installed("python3") && installed("node") {
        assert_restored(&desk(7, true), "a.js", right, &[("length", "lenght")]);
    }
}
