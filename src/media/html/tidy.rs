//! Rewrites what browsers and word processors say with styles into the plain elements that have
//! a Markdown form, and drops what has none.

use dom_query::{Document, NodeRef};

const UNSEEN: &str = "head, script, style, noscript, template, iframe, object, svg, canvas, \
    button, select, textarea, [hidden], li[aria-checked] > img, input:not(li input[type=checkbox])";
const CODE_FONTS: [&str; 5] = ["mono", "courier", "consolas", "menlo", "monaco"];

pub fn tidy(html: &str) -> String {
    let page = Document::from(html);
    page.select(UNSEEN).remove();
    for node in all(&page, "[style]").iter().filter(|node| style(node, "display") == "none") {
        node.remove_from_parent();
    }
    super::word::rebuild_lists(&page);
    code_blocks(&page);
    emphasis(&page);
    links(&page);
    lists(&page);
    tables(&page);
    page.html().replace("&nbsp;", " ")
}

pub(super) fn all<'a>(page: &'a Document, selector: &str) -> Vec<NodeRef<'a>> {
    page.select(selector).nodes().to_vec()
}

/// One property of an element's own `style`, in lower case; empty if it is not set.
pub(super) fn style(node: &NodeRef, property: &str) -> String {
    let declarations = node.attr_or("style", "").to_ascii_lowercase();
    let mut pairs = declarations.rsplit(';').filter_map(|pair| pair.split_once(':'));
    pairs.find(|(name, _)| name.trim() == property).unwrap_or_default().1.trim().to_owned()
}

fn in_code_font(node: &NodeRef) -> bool {
    let family = style(node, "font-family");
    CODE_FONTS.iter().any(|font| family.contains(font))
}

/// Leaves the children of an element in its place.
fn dissolve(node: &NodeRef) {
    node.children().iter().for_each(|child| node.insert_before(child));
    node.remove_from_parent();
}

fn wrap_children(node: &NodeRef, name: &str) {
    let wrapper = node.tree.new_element(name);
    node.children().iter().for_each(|child| wrapper.append_child(child));
    node.append_child(&wrapper);
}

fn code_blocks(page: &Document) {
    // Code editors copy a block of one `div` a line.
    for block in all(page, "div[style]") {
        if style(&block, "white-space") == "pre" && in_code_font(&block) {
            block.rename("pre");
        }
    }
    for block in all(page, "pre:not(pre pre)") {
        let holders = [block.first_element_child(), Some(block), block.parent()];
        let language = holders.iter().flatten().find_map(language_of);
        for node in block.descendants() {
            let ends_line = |div: &NodeRef| !div.text().ends_with('\n') && !div.is(":has(br, div)");
            if node.has_name("br") || node.has_name("div") && ends_line(&node) {
                node.insert_after(&page.tree.new_text("\n"));
            }
        }
        let code = page.tree.new_element("code");
        code.set_text(block.text());
        code.set_attr("class", &format!("language-{}", language.unwrap_or_default()));
        block.remove_children();
        block.append_child(&code);
    }
}

fn language_of(node: &NodeRef) -> Option<String> {
    let prefixes = ["language-", "lang-", "highlight-source-"];
    let name = |class: &str| prefixes.iter().find_map(|it| class.strip_prefix(it)).map(Into::into);
    node.class()?.split_ascii_whitespace().find_map(name)
}

fn emphasis(page: &Document) {
    page.select("s, strike").rename("del");
    page.select("kbd, samp, tt").rename("code");
    // Google Docs wraps all that it copies in a `b` that is styled not to be bold.
    for node in all(page, "b[style]") {
        if matches!(&*style(&node, "font-weight"), "normal" | "400") {
            dissolve(&node);
        }
    }
    for span in all(page, "span[style]:not(code *)").iter().filter(|span| span.has_only_text()) {
        let weight = style(span, "font-weight");
        let bold = weight == "bold" || weight.parse().is_ok_and(|weight: u32| weight >= 600);
        let marks = [
            ("code", in_code_font(span)),
            ("del", style(span, "text-decoration").contains("line-through")),
            ("em", style(span, "font-style") == "italic" && !span.is("i *, em *")),
            ("strong", bold && !span.is("b *, strong *")),
        ];
        for (name, _) in marks.iter().filter(|(_, on)| *on && !span.text().trim().is_empty()) {
            wrap_children(span, name);
        }
    }
    all(page, "span, font").iter().for_each(dissolve);
    // Headings are bold already.
    all(page, ":is(h1, h2, h3, h4, h5, h6) :is(b, strong)").iter().for_each(dissolve);
}

/// Keeps addresses that still lead somewhere from a note.
fn links(page: &Document) {
    let leads_out = |node: &NodeRef, attribute: &str| {
        let address = node.attr_or(attribute, "").trim().to_ascii_lowercase();
        ["http://", "https://", "mailto:"].iter().any(|scheme| address.starts_with(scheme))
    };
    for image in all(page, "img").iter().filter(|image| !leads_out(image, "src")) {
        image.replace_with(&page.tree.new_text(image.attr_or("alt", "")));
    }
    for link in all(page, "a") {
        let empty = link.text().trim().is_empty() && !link.is(":has(img)");
        if empty || !leads_out(&link, "href") {
            dissolve(&link);
        }
    }
    page.select("a, img").remove_attr("title");
}

fn lists(page: &Document) {
    // Google Docs puts a nested list beside its item, not in it.
    for list in all(page, ":is(ul, ol) > :is(ul, ol)") {
        if let Some(item) = list.prev_element_sibling().filter(|item| item.has_name("li")) {
            item.append_child(&list);
        }
    }
    all(page, "li > p:only-of-type").iter().for_each(dissolve);
    for item in all(page, "li[aria-checked]") {
        let done = &*item.attr_or("aria-checked", "") == "true";
        item.prepend_html(if done { "<input checked>" } else { "<input>" });
    }
    for text in all(page, "li input").iter().filter_map(NodeRef::next_sibling) {
        if text.is_text() {
            text.set_text(text.text().trim_start());
        }
    }
}

/// A Markdown table has a header row, one line a cell, and no merged cells.
fn tables(page: &Document) {
    // A table around another, or around code, is there for layout.
    for table in all(page, "table:has(table, pre), table[role=presentation]") {
        let sections = table.element_children();
        let rows: Vec<_> = sections.iter().flat_map(NodeRef::element_children).collect();
        let cells: Vec<_> = rows.iter().flat_map(NodeRef::element_children).collect();
        [vec![table], sections, rows, cells].concat().iter().for_each(|part| part.rename("div"));
    }
    all(page, "thead, tbody, tfoot").iter().for_each(split_merged_cells);
    for block in all(page, ":is(td, th) :is(p, div, br, ul, ol, li, h1, h2, h3, h4, h5, h6)") {
        block.insert_after(&page.tree.new_text(" "));
        dissolve(&block);
    }
    page.select("thead, tfoot").rename("tbody");
    page.select("th").rename("td");
    page.select("tbody:first-of-type > tr:first-of-type > td").rename("th");
    all(page, "th :is(b, strong)").iter().for_each(dissolve);
}

/// Puts empty cells where a merged one reached, so that the others stay in their columns.
fn split_merged_cells(section: &NodeRef) {
    let span = |cell: &NodeRef, name| cell.attr_or(name, "").parse().unwrap_or(1).clamp(1, 100);
    let empty = || section.tree.new_element("td");
    // For each column, the first row that no cell from above reaches.
    let mut free_from = Vec::<usize>::new();
    for (row, cells) in section.element_children().iter().map(NodeRef::element_children).enumerate()
    {
        let mut column = 0;
        for cell in cells {
            while free_from.get(column).is_some_and(|&free| free > row) {
                cell.insert_before(&empty());
                column += 1;
            }
            let end = column + span(&cell, "colspan");
            (column + 1..end).for_each(|_| cell.insert_after(&empty()));
            free_from.resize(free_from.len().max(end), 0);
            free_from[column..end].fill(row + span(&cell, "rowspan"));
            column = end;
        }
    }
}
