pub fn run(_: crate::ops::Notebook, _: Option<&str>) -> crate::error::Result<()> {
    Ok(())
}
