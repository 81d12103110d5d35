//! An author's Markdown as HTML that runs nothing and loads nothing.

use pulldown_cmark::{Alignment, Event, Options, Parser, Tag, TagEnd};

/// Elements without attributes that statements use, since Markdown has nothing like them.
const PLAIN_TAGS: [&str; 7] = ["<sup>", "</sup>", "<sub>", "</sub>", "<br>", "<br/>", "<br />"];

/// Other HTML stays text, an image becomes its description, and only a link to the web stays a link.
pub fn html(markdown: &str) -> String {
    let mut events = Vec::new();
    let mut is_in_web_link = false;
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH) {
        match event {
            Event::InlineHtml(tag) if PLAIN_TAGS.contains(&&*tag) => events.push(Event::InlineHtml(tag)),
            Event::Html(text) | Event::InlineHtml(text) => events.push(Event::Text(text)),
            Event::Start(Tag::HtmlBlock) => events.push(Event::Start(Tag::Paragraph)),
            Event::End(TagEnd::HtmlBlock) => events.push(Event::End(TagEnd::Paragraph)),
            Event::Start(Tag::Image { .. }) | Event::End(TagEnd::Image) => {}
            Event::Start(Tag::Link { ref dest_url, .. }) => {
                is_in_web_link = dest_url.starts_with("https://") || dest_url.starts_with("http://");
                if is_in_web_link {
                    events.push(event);
                }
            }
            Event::End(TagEnd::Link) if !is_in_web_link => {}
            // An alignment would be a `style` attribute.
            Event::Start(Tag::Table(columns)) => {
                events.push(Event::Start(Tag::Table(vec![Alignment::None; columns.len()])));
            }
            other => events.push(other),
        }
    }
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events.into_iter());
    html
}

#[cfg(test)]
mod tests {
    #[test]
    fn nothing_runs_or_loads() {
        let text =
            "<script>x</script>\n\n2<sup>n</sup> <b onclick=x> [a](javascript:x) ![b](c.png) [d](https://e.example)";
        let expected = "<p>&lt;script&gt;x&lt;/script&gt;\n</p>\n\
            <p>2<sup>n</sup> &lt;b onclick=x&gt; a b <a href=\"https://e.example\">d</a></p>\n";
        assert_eq!(super::html(text), expected);
    }
}
