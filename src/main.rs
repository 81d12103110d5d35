//! The `deskjudge` command.

fn main() -> std::process::ExitCode {
    deskjudge::run_command_line()
}
