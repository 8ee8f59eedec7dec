#include "ui/story/markup_colours.h"

#include "ui/theme.h"

#include <QTextBlock>
#include <QTextLayout>

namespace skein {

namespace {

enum class Ink : uint8_t { Prose, Code, Comment, Variable, Link, BrokenLink, ComputedLink };

std::array<QTextCharFormat, 7> inkFormats(const QPalette& palette)
{
    std::array<QTextCharFormat, 7> formats;
    const auto of = [&](Ink ink) -> QTextCharFormat& { return formats[size_t(ink)]; };
    of(Ink::Code).setForeground(palette.placeholderText());
    of(Ink::Comment).setForeground(palette.placeholderText());
    of(Ink::Comment).setFontItalic(true);
    of(Ink::Variable).setForeground(theme::colourOf(theme::Tone::Good));
    of(Ink::Link).setForeground(palette.link());
    of(Ink::Link).setFontUnderline(true);
    of(Ink::BrokenLink).setForeground(theme::colourOf(theme::Tone::Danger));
    of(Ink::BrokenLink).setUnderlineStyle(QTextCharFormat::WaveUnderline);
    of(Ink::ComputedLink).setForeground(theme::colourOf(theme::Tone::Warning));
    return formats;
}

std::vector<Ink> inksOf(std::string_view text, const Markup& markup, const Story& story)
{
    std::vector<Ink> inks(text.size());
    const auto paint = [&](TextSpan span, Ink ink) {
        std::fill(inks.begin() + span.begin, inks.begin() + span.end, ink);
    };
    for (const Markup::Hidden& hidden : markup.hidden)
        paint(hidden.span, hidden.isComment ? Ink::Comment : Ink::Code);
    for (const VariableUse& use : markup.variables)
        paint({use.name.begin - size_t(use.name.begin > 0 && text[use.name.begin - 1] == '$'), use.name.end},
              Ink::Variable);
    for (const Link& link : markup.links) {
        const bool isFound = !link.name.empty() && !story.named(link.name).empty();
        if (link.kind < LinkKind::Back)
            paint(link.target, isFound ? Ink::Link : link.isComputed ? Ink::ComputedLink : Ink::BrokenLink);
    }
    return inks;
}

} // namespace

void colourMarkup(QTextDocument& document, std::string_view text, const Markup& markup, const Story& story,
                  const QPalette& palette)
{
    const auto formats = inkFormats(palette);
    const std::vector<Ink> inks = inksOf(text, markup, story);
    size_t at = 0;
    int firstChanged = -1;
    int lastChanged = 0;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next(), ++at) {
        QList<QTextLayout::FormatRange> ranges;
        const size_t end = std::min(text.find('\n', at), text.size());
        for (int unit = 0; at < end;) {
            const Ink ink = inks[at];
            const int start = unit;
            for (; at < end && inks[at] == ink; ++at) {
                const auto byte = uint8_t(text[at]);
                unit += int((byte & 0xc0) != 0x80) + int(byte >= 0xf0);
            }
            if (ink != Ink::Prose)
                ranges.append({start, unit - start, formats[size_t(ink)]});
        }
        if (block.layout()->formats() == ranges)
            continue;
        block.layout()->setFormats(ranges);
        firstChanged = firstChanged < 0 ? block.position() : firstChanged;
        lastChanged = block.position() + block.length();
    }
    if (firstChanged >= 0)
        document.markContentsDirty(firstChanged, lastChanged - firstChanged);
}

} // namespace skein
