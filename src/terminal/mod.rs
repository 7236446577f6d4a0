pub(crate) fn is_available() -> bool {
    false
}
pub(crate) fn run(
    _: crate::Siamese,
    _: Option<std::path::PathBuf>,
    _: crate::check::Requirements,
) -> anyhow::Result<()> {
    Ok(())
}
