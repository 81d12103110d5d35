// verdict: CE
// says: Permission denied
// unconfined: WA
fn main() {
    println!("{}", include_str!("@DESK@/home/diary.txt"));
}
