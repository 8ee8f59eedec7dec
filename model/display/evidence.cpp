#include "model/display/evidence.h"

#include "storage/wording.h"

#include <QRegularExpression>

namespace skein {

Name evidence::source()
{
    static const Name key("evidence source");
    return key;
}

Name evidence::note()
{
    static const Name key("evidence note");
    return key;
}

Name evidence::status()
{
    static const Name key("evidence status");
    return key;
}

std::string_view evidence::spelling(Standing standing)
{
    return std::array{"confirmed", "", "suspected", "disproved"}.at(size_t(standing));
}

Standing standingOf(ContentView content)
{
    const std::string_view status = content.find(evidence::status()).value_or(ValueView()).text();
    for (const Standing standing : {Standing::Confirmed, Standing::Suspected, Standing::Disproved}) {
        if (!status.empty() &&
            toQString(status).compare(toQString(evidence::spelling(standing)), Qt::CaseInsensitive) == 0)
            return standing;
    }
    return Standing::Unmarked;
}

QList<QUrl> linksIn(ContentView content)
{
    constexpr size_t longestSearched = 20'000;
    static const QRegularExpression address(QStringLiteral(R"(\bhttps?://[^\s<>"]*[^\s<>".,;)])"),
                                            QRegularExpression::CaseInsensitiveOption);
    QList<QUrl> links;
    for (const Property& property : content) {
        for (const ValueView value :
             hasItems(property.value.kind()) ? property.value.items() : std::vector{property.value}) {
            const QString text =
                isSpelledAsText(value.kind()) ? toQString(value.text().substr(0, longestSearched)) : QString();
            for (const QRegularExpressionMatch& match : address.globalMatch(text)) {
                if (const QUrl link(match.captured());
                    link.isValid() && !link.host().isEmpty() && !links.contains(link))
                    links << link;
            }
        }
    }
    return links;
}

} // namespace skein
