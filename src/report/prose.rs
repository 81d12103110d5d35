//! An author's Markdown as HTML that runs nothing and loads nothing.

use pulldown_cmark::{Alignment, Event, Options, Parser, Tag, TagEnd};

use crate::files::File;

/// Elements without attributes that statements use, since Markdown has nothing like them.
const PLAIN_TAGS: [&str; 7] = ["<sup>", "</sup>", "<sub>", "</sub>", "<br>", "<br/>", "<br />"];

/// Other HTML stays text, an image becomes its description, and only a link to the web stays a link.
pub fn html(markdown: &str) -> String {
    illustrated(markdown, &[])
}

/// The path or address of each image.
pub fn images(markdown: &str) -> Vec<String> {
    let target = |event| match event {
        Event::Start(Tag::Image { dest_url, .. }) => Some(dest_url.to_string()),
        _ => None,
    };
    Parser::new(markdown).filter_map(target).collect()
}

/// The media type of a picture that a page can show.
pub fn picture_type(path: &str) -> Option<&'static str> {
    Some(match path.rsplit_once('.')?.1.to_lowercase().as_str() {
        "png" => "image/png",
        "jpg" | "jpeg" => "image/jpeg",
        "gif" => "image/gif",
        "webp" => "image/webp",
        "svg" => "image/svg+xml",
        _ => return None,
    })
}

/// Like [`html`], but an image that is among `pictures` goes into the page itself.
pub fn illustrated(markdown: &str, pictures: &[File]) -> String {
    let inline = |path: &str| {
        let bytes = &pictures.iter().find(|picture| picture.name == path)?.bytes;
        let escaped: String = bytes.iter().map(|byte| format!("%{byte:02X}")).collect();
        Some(format!("data:{},{escaped}", picture_type(path)?))
    };
    let mut are_images_shown = Vec::new();
    let mut events = Vec::new();
    let mut is_in_web_link = false;
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH) {
        match event {
            Event::InlineHtml(tag) if PLAIN_TAGS.contains(&&*tag) => events.push(Event::InlineHtml(tag)),
            Event::Html(text) | Event::InlineHtml(text) => events.push(Event::Text(text)),
            Event::Start(Tag::HtmlBlock) => events.push(Event::Start(Tag::Paragraph)),
            Event::End(TagEnd::HtmlBlock) => events.push(Event::End(TagEnd::Paragraph)),
            Event::Start(Tag::Image { link_type, dest_url, title, id }) => {
                let address = inline(&dest_url);
                are_images_shown.push(address.is_some());
                if let Some(address) = address {
                    events.push(Event::Start(Tag::Image { link_type, dest_url: address.into(), title, id }));
                }
            }
            Event::End(TagEnd::Image) => {
                if are_images_shown.pop() == Some(true) {
                    events.push(event);
                }
            }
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
