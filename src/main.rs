//! The `biosphere` program.

fn main() -> std::process::ExitCode {
    biosphere::internal::main()
}
