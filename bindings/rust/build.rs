fn main() -> Result<(), pkg_config::Error> {
    let version = env!("CARGO_PKG_VERSION");
    pkg_config::Config::new().range_version(version.."2").probe("kriga")?;
    Ok(())
}
