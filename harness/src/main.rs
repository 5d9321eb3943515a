fn main() -> std::process::ExitCode {
    mcp_touchstone::main()
}
