#include "model/story/writing/name_completion.h"

#include "model/find/text_folding.h"
#include "storage/wording.h"

#include <QRegularExpression>

namespace skein {

std::optional<NameBeingTyped> NameBeingTyped::at(const QString& line)
{
    const QString tail = line.right(300);
    if (const qsizetype open = tail.lastIndexOf(u"[["); open >= 0 && tail.indexOf(u']', open) < 0) {
        const QString inner = tail.mid(open + 2);
        const qsizetype arrow = inner.lastIndexOf(u"->");
        if (inner.contains(u"<-"))
            return std::nullopt;
        return NameBeingTyped{inner.mid(arrow >= 0 ? arrow + 2 : inner.lastIndexOf(u'|') + 1), "]]"};
    }
    static const QRegularExpression jump(R"(<<\s*(?:jump|detour)\s+(\w*)$)",
                                         QRegularExpression::UseUnicodePropertiesOption);
    if (const auto match = jump.match(tail); match.hasMatch())
        return NameBeingTyped{match.captured(1), ">>"};
    static const QRegularExpression quoted(
        R"((?:\((?:go-?to|redirect|display|visited):|<<(?:goto|include)\s|)"
        R"(\((?:link-?goto|link-?reveal-?goto|click-?goto):\s*"[^"]*"\s*,|)"
        R"(<<(?:link|button)\s+"[^"]*"\s|(?:link to|passage|passage named):|[vV]isited\())"
        R"(\s*(?:"([^"]*)|'([^']*))$)");
    const auto match = quoted.match(tail);
    if (!match.hasMatch())
        return std::nullopt;
    return match.capturedStart(1) >= 0 ? NameBeingTyped{match.captured(1), "\"", Quoting::Double}
                                       : NameBeingTyped{match.captured(2), "'", Quoting::Single};
}

QStringList NameBeingTyped::choicesIn(const Story& story) const
{
    constexpr size_t most = 40;
    const std::string sought = folded(start.trimmed().toStdString());
    std::vector<std::tuple<bool, std::string, std::string_view>> found;
    std::string name;
    for (const Story::Passage& passage : story.passages()) {
        name.clear();
        appendFolded(name, passage.name);
        if (const size_t place = name.find(sought);
            place != std::string::npos && !passage.isSpecial &&
            (!passage.isInGroup || story.named(passage.name)[0] == passage.node))
            found.emplace_back(place > 0, name, passage.name);
    }
    const auto last = found.begin() + ptrdiff_t(std::min(most, found.size()));
    std::partial_sort(found.begin(), last, found.end());
    QStringList names;
    for (auto one = found.begin(); one != last; ++one)
        names << toQString(std::get<2>(*one));
    return names;
}

} // namespace skein
