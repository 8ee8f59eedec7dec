#include "storage/folder/file_layout.h"

#include "storage/wording.h"

namespace skein {
namespace {

bool isLowerHex(QStringView text)
{
    return std::all_of(text.begin(), text.end(),
                       [](QChar c) { return (c >= u'0' && c <= u'9') || (c >= u'a' && c <= u'f'); });
}

/// Takes the parts of the format's names from the start of `rest`, as far as they go.
std::optional<RecordFileName> takeNameParts(QStringView& rest, const RecordPlace& place)
{
    RecordFileName parts;
    const auto takeWriter = [&](QStringView lead) {
        const qsizetype end = lead.size() + 16;
        if (rest.size() < end || !rest.startsWith(lead) || !isLowerHex(rest.sliced(lead.size(), 16)))
            return false;
        parts.writer = rest.sliced(lead.size() - 1, 17).toString();
        rest = rest.sliced(end);
        if (rest.size() >= 7 && rest[0] == u'.' && rest[1].isDigit() && rest.sliced(1, 6).toInt() > 0) {
            parts.sequence = rest.sliced(1, 6).toInt();
            rest = rest.sliced(7);
        }
        return true;
    };
    if (place.holdsTombstones) {
        if (!rest.startsWith(u"deleted"))
            return std::nullopt;
        rest = rest.sliced(7);
    } else if (rest.size() >= 2 && isLowerHex(rest.first(2))) {
        parts.shard = rest.first(2).toInt(nullptr, 16);
        rest = rest.sliced(2);
    } else {
        return takeWriter(u"w") && parts.sequence > 0 ? std::optional(parts) : std::nullopt;
    }
    takeWriter(u".w");
    return parts;
}

} // namespace

std::optional<RecordFileName> RecordFileName::parse(const QString& name, const RecordPlace& place)
{
    QStringView rest = name;
    auto parts = takeNameParts(rest, place);
    return rest == u".jsonl" ? parts : std::nullopt;
}

std::optional<RecordFileName> RecordFileName::parseCopy(const QString& name, const RecordPlace& place)
{
    const QString lower = name.toLower();
    QStringView rest = lower;
    auto parts = takeNameParts(rest, place);
    if (parts && (rest.isEmpty() || !rest[0].isLetterOrNumber()))
        return parts;
    // "Copy of 00.jsonl" and the like.
    if (lower.contains(u".jsonl") && (!place.holdsTombstones || lower.contains(u"deleted")))
        return RecordFileName();
    return std::nullopt;
}

QString RecordFileName::toString(const RecordPlace& place) const
{
    QStringList parts;
    if (place.holdsTombstones)
        parts << QStringLiteral("deleted");
    else if (shard != everyShard)
        parts << QStringLiteral("%1").arg(shard, 2, 16, QChar(u'0'));
    if (!writer.isEmpty())
        parts << writer;
    if (sequence > 0)
        parts << QStringLiteral("%1").arg(sequence, 6, 10, QChar(u'0'));
    return parts.join(u'.') + ".jsonl";
}

} // namespace skein
