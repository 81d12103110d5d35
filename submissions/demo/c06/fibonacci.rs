// Sample submission: a function, as typed on LeetCode.
impl Solution {
    pub fn find_game_winner(n: i32) -> bool {
        n % 6 != 1
    }
}
