#include "model/story/files/passage_merge.h"

#include "model/display/display_text.h"
#include "model/editing/text_diff.h"
#include "model/story/files/passage_history.h"
#include "storage/exchange/story/source_text.h"
#include "storage/wording.h"

namespace skein {

namespace {

// Signs that no story format gives a meaning.
constexpr std::string_view clashOpening = "▼▼▼ ";
constexpr std::string_view clashClosing = "▲▲▲";

QString clashBlock(const QStringList& ours, const QStringList& theirs)
{
    const QString opening = toQString(clashOpening);
    return (QStringList{opening + QObject::tr("In Skein")} << ours << opening + QObject::tr("In the imported file")
                                                           << theirs << toQString(clashClosing))
        .join(u'\n');
}

SettleParagraphs settlingBy(ClashChoice choice)
{
    return [choice](const QStringList& ours, const QStringList& theirs) {
        return choice == ClashChoice::Store  ? ours
               : choice == ClashChoice::File ? theirs
                                             : QStringList{clashBlock(ours, theirs)};
    };
}

class PassageMerger {
public:
    explicit PassageMerger(const PassageMerge::Sides& sides)
        : m_sides(sides), m_ours(sides.graph.content(sides.passage)), m_merge{m_ours, {}}
    {
    }

    PassageMerge merge()
    {
        const PassageHashes ours = PassageHashes::of(m_ours, m_sides.syntax);
        const PassageHashes theirs = PassageHashes::of(m_sides.filed, m_sides.syntax);
        for (const PassagePart part : allPassageParts) {
            const uint64_t base = m_sides.base ? (*m_sides.base)[part] : 0;
            if (theirs[part] == base || theirs[part] == ours[part])
                continue;
            if (ours[part] == base)
                mergeFields(part, &m_ours);
            else if (!history().cameTo(part, theirs[part], m_sides.base))
                mergeBothChanged(part, base == 0 ? nullptr : history().find(part, base));
        }
        if (ours[PassagePart::Text] == theirs[PassagePart::Text])
            takeIndentation();
        if (!m_filedFields.isEmpty() && m_sides.choice == ClashChoice::Both)
            setText(std::string(textIn(m_merge.content, keys::text())) + '\n' +
                    clashBlock(m_storedFields, m_filedFields).toStdString());
        return std::move(m_merge);
    }

private:
    const PassageHistory& history()
    {
        return m_history ? *m_history : m_history.emplace(m_sides.graph, m_sides.passage, m_sides.syntax);
    }

    void setText(std::string_view text) { m_merge.content.set(keys::text(), Value::text(text)); }

    /// Blank space that the file has lost was only trimmed on the way. Any that it has gained was meant.
    void takeIndentation()
    {
        if (const std::string_view theirs = textIn(m_sides.filed, keys::text());
            !textIn(m_ours, keys::text()).contains(theirs))
            setText(theirs);
    }

    void mergeBothChanged(PassagePart part, const Content* base)
    {
        if (part == PassagePart::Text)
            mergeText(base);
        else if (part == PassagePart::Tags)
            mergeTags(base);
        else if (part != PassagePart::Position)
            mergeFields(part, base);
    }

    void mergeFields(PassagePart part, const Content* base)
    {
        std::vector<Name> seen;
        for (const Content* side : {&m_ours, &m_sides.filed}) {
            for (const auto& entry : side->properties) {
                const Name key = entry.first;
                if (partOf(key) != part || !isFiledKey(key, m_sides.syntax) || !m_sides.fileCanHold(key) ||
                    std::count(seen.begin(), seen.end(), key) > 0)
                    continue;
                seen.push_back(key);
                mergeField(key, base ? findIn(*base, key) : std::nullopt);
            }
        }
    }

    void mergeField(Name key, const std::optional<ValueView>& base)
    {
        const auto ours = findIn(m_ours, key);
        const auto theirs = findIn(m_sides.filed, key);
        if (theirs == base || theirs == ours)
            return;
        if (ours != base) {
            const auto told = [&](const std::optional<ValueView>& value) {
                return displayKey(key) + ": " + (value ? displayValue(*value) : QObject::tr("none"));
            };
            m_storedFields << told(ours);
            m_filedFields << told(theirs);
            m_merge.clashes << (key == keys::name()
                                    ? QObject::tr("Both sides renamed it")
                                    : QObject::tr("Both sides changed %1").arg(inQuotes(displayKey(key))));
            if (m_sides.choice != ClashChoice::File)
                return;
        }
        if (theirs)
            m_merge.content.set(key, *theirs);
        else
            m_merge.content.remove(key);
    }

    void mergeTags(const Content* base)
    {
        const auto has = [](const std::vector<std::string_view>& tags, std::string_view tag) {
            return std::count(tags.begin(), tags.end(), tag) > 0;
        };
        const auto old = base ? textsIn(*base, keys::tags()) : std::vector<std::string_view>();
        const auto theirs = textsIn(m_sides.filed, keys::tags());
        auto tags = textsIn(m_ours, keys::tags());
        std::erase_if(tags, [&](std::string_view tag) { return has(old, tag) && !has(theirs, tag); });
        for (const std::string_view tag : theirs) {
            if (!has(old, tag) && !has(tags, tag))
                tags.push_back(tag);
        }
        setTexts(m_merge.content, keys::tags(), tags);
    }

    void mergeText(const Content* recorded)
    {
        const std::string_view whole = textIn(m_ours, keys::text());
        const std::string_view core = source::trimmed(whole);
        const std::string_view filed = source::trimmed(textIn(m_sides.filed, keys::text()));
        const QString ours = toQString(m_sides.withNewNames(core));
        const QString theirs = toQString(m_sides.withNewNames(filed));
        auto base = recorded ? std::optional(textIn(*recorded, keys::text())) : std::nullopt;
        const auto baseText = [&] { return toQString(m_sides.withNewNames(source::trimmed(base.value_or("")))); };
        auto merged = base ? mergeParagraphs(baseText(), ours, theirs) : std::nullopt;
        // The file may come from an export that another device made.
        if (const auto later = merged ? std::nullopt : history().sourceOf(filed, base.value_or(""))) {
            base = later;
            merged = mergeParagraphs(baseText(), ours, theirs);
        }
        if (!merged) {
            m_merge.clashes << (base ? QObject::tr("Both sides changed the same paragraph")
                                     : QObject::tr("Both sides wrote it differently"));
            const SettleParagraphs settle = settlingBy(m_sides.choice);
            merged = base ? mergeParagraphs(baseText(), ours, theirs, settle) : settleDifferences(ours, theirs, settle);
        }
        setText(std::string(whole).replace(size_t(core.data() - whole.data()), core.size(), merged->toStdString()));
    }

    const PassageMerge::Sides& m_sides;
    const Content m_ours;
    PassageMerge m_merge;
    std::optional<PassageHistory> m_history;
    QStringList m_storedFields;
    QStringList m_filedFields;
};

} // namespace

bool hasClashMarks(std::string_view text)
{
    const size_t opening = text.find(clashOpening);
    return opening != std::string_view::npos && text.find(clashClosing, opening) != std::string_view::npos;
}

PassageMerge PassageMerge::of(const Sides& sides)
{
    return PassageMerger(sides).merge();
}

} // namespace skein
