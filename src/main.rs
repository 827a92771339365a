//! The `keymaze` command.

fn main() -> std::process::ExitCode {
    keymaze::cli::main()
}
