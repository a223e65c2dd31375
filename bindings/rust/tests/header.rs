/// With `KRIGA_REGENERATE=1`, this writes the declarations afresh.
#[test]
fn the_raw_declarations_are_those_of_the_header() {
    let wanted = bindgen::builder()
        .header("../../include/kriga/kriga.h")
        .allowlist_item("(kriga|KRIGA)_.*")
        .blocklist_item("KRIGA_KRIGA_H")
        .prepend_enum_name(false)
        .generate_comments(false)
        .layout_tests(false)
        .merge_extern_blocks(true)
        .disable_header_comment()
        .raw_line("// Generated from kriga.h by tests/header.rs.")
        .formatter(bindgen::Formatter::Prettyplease)
        .generate()
        .unwrap()
        .to_string();
    if std::env::var_os("KRIGA_REGENERATE").is_some() {
        std::fs::write("src/sys.rs", &wanted).unwrap();
    }
    assert!(std::fs::read_to_string("src/sys.rs").unwrap() == wanted, "src/sys.rs is out of date");
}
