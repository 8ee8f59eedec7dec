#include "model/find/element_filter.h"

#include "model/display/display_text.h"
#include "model/editing/value_entry.h"
#include "model/find/text_folding.h"
#include "model/table/sort_keys.h"
#include "storage/parallel.h"
#include "storage/wording.h"

#include <absl/container/flat_hash_set.h>
#include <map>

namespace skein {

namespace {

using Test = Condition::Test;

class Matcher {
public:
    explicit Matcher(const Condition& condition)
        : m_condition(condition), m_folded(folded(condition.text.trimmed().toStdString()))
    {
        appendTextSortKey(m_textKey, m_folded);
        for (const ValueKind kind : {ValueKind::Integer, ValueKind::Date, ValueKind::Boolean}) {
            if (auto value = parseEntry(kind, condition.text))
                m_typed[kind] = std::move(*value);
        }
    }

    bool accepts(ContentView content) const
    {
        const std::optional<ValueView> value = content.find(m_condition.key);
        if (!value || value->kind() == ValueKind::Null)
            return m_condition.test == Test::IsMissing || m_condition.test == Test::IsNot;
        if (m_condition.test == Test::IsSet || m_condition.test == Test::IsMissing)
            return m_condition.test == Test::IsSet;
        return matches(*value) != (m_condition.test == Test::IsNot);
    }

private:
    bool matches(ValueView value) const
    {
        if (value.kind() == ValueKind::List || value.kind() == ValueKind::Several) {
            const std::vector<ValueView> items = value.items();
            return std::any_of(items.begin(), items.end(), [this](ValueView item) { return matches(item); });
        }
        if (m_condition.test == Test::Contains)
            return foldedText(value).contains(m_folded);
        const std::partial_ordering order = compare(value);
        return m_condition.test == Test::AtLeast  ? std::is_gteq(order)
               : m_condition.test == Test::AtMost ? std::is_lteq(order)
                                                  : std::is_eq(order);
    }

    std::partial_ordering compare(ValueView value) const
    {
        const bool isDate = value.kind() == ValueKind::Date || value.kind() == ValueKind::Instant;
        const ValueKind kind = value.toNumber() ? ValueKind::Integer : isDate ? ValueKind::Date : value.kind();
        if (kind != ValueKind::Integer && kind != ValueKind::Date && kind != ValueKind::Boolean) {
            const std::string text = foldedText(value);
            std::string key;
            if (m_condition.test == Test::Is || m_condition.test == Test::IsNot)
                return text <=> m_folded;
            appendTextSortKey(key, text);
            return key <=> m_textKey;
        }
        const auto typed = m_typed.find(kind);
        if (typed == m_typed.end())
            return std::partial_ordering::unordered;
        const ValueView wanted = typed->second.view();
        if (isDate) {
            const size_t shared = std::min(value.text().size(), wanted.text().size());
            return value.text().substr(0, shared) <=> wanted.text().substr(0, shared);
        }
        if (kind == ValueKind::Boolean)
            return value.toBool() <=> wanted.toBool();
        if (value.kind() == ValueKind::Integer && wanted.kind() == ValueKind::Integer)
            return value.toInteger() <=> wanted.toInteger();
        const std::partial_ordering rounded = value.toNumber().value_or(0) <=> wanted.toNumber().value_or(0);
        return std::is_eq(rounded) && !value.text().empty() && !wanted.text().empty()
                   ? compareDigits(value.text(), wanted.text())
                   : rounded;
    }

    /// For two long numbers that round to the same double.
    static std::partial_ordering compareDigits(std::string_view a, std::string_view b)
    {
        const auto digitsOf = [](std::string_view number) {
            const size_t point = std::min(number.find('.'), number.size());
            const std::string_view fraction = number.substr(std::min(point + 1, number.size()));
            return std::tuple(point, number.substr(0, point), fraction.substr(0, fraction.find_last_not_of('0') + 1));
        };
        return a.starts_with('-') ? digitsOf(b) <=> digitsOf(a) : digitsOf(a) <=> digitsOf(b);
    }

    Condition m_condition;
    std::string m_folded;
    std::string m_textKey;
    std::map<ValueKind, Value> m_typed;
};

template <class Visit>
void forEachLabelOrType(Kind kind, const Version& version, const Visit& visit)
{
    if (kind == Kind::Node)
        version.content().forEachLabel(visit);
    else
        visit(version.type());
}

} // namespace

QStringList Condition::testNames()
{
    return {QObject::tr("is"),      QObject::tr("is not"), QObject::tr("contains"),  QObject::tr("at least"),
            QObject::tr("at most"), QObject::tr("is set"), QObject::tr("is missing")};
}

std::vector<char> ElementFilter::marks(const Snapshot& graph, ProgressSpan progress) const
{
    const std::vector<Matcher> matchers(conditions.begin(), conditions.end());
    std::vector<char> passes(graph.indexLimit(kind));
    parallelSlices(passes.size(), 32768, [&](size_t begin, size_t end) {
        graph.forEachLive(kind, begin, progress.isCancelled() ? begin : end, [&](const Version& version) {
            bool isOfThatSort = labelOrType.isEmpty();
            forEachLabelOrType(kind, version, [&](Name name) { isOfThatSort |= name == labelOrType; });
            passes[version.element] =
                char(isOfThatSort && std::all_of(matchers.begin(), matchers.end(), [&](const Matcher& matcher) {
                         return matcher.accepts(version.content());
                     }));
        });
    });
    return passes;
}

Result<std::vector<Index>> ElementFilter::apply(const Snapshot& graph, ProgressSpan progress) const
{
    const std::vector<char> passes = marks(graph, progress);
    SKEIN_TRY(progress.check());
    std::vector<Index> elements = TableRows::of(graph, kind, order).elements;
    std::erase_if(elements, [&](Index element) { return !passes[element]; });
    return elements;
}

QStringList labelsOrTypesIn(const Snapshot& graph, Kind kind)
{
    absl::flat_hash_set<Name> names;
    graph.forEachLive(kind, [&](const Version& version) {
        forEachLabelOrType(kind, version, [&](Name name) { names.insert(name); });
    });
    QStringList list;
    for (const Name name : names)
        list << toQString(name.text());
    list.sort(Qt::CaseInsensitive);
    return list;
}

Result<Index> nodeCalled(const Snapshot& graph, const QString& text)
{
    const std::string wanted = text.toStdString();
    if (const ElementRef node = graph.find(Kind::Node, wanted); graph.isLive(node))
        return node.index;
    const std::string loosely = folded(wanted);
    std::vector<Index> exact;
    std::vector<Index> alike;
    std::string scratch;
    graph.forEachLive(Kind::Node, [&](const Version& node) {
        if (const std::string_view name = nodeName(graph, node.element, scratch); folded(name) == loosely)
            (name == wanted ? exact : alike).push_back(node.element);
    });
    const std::vector<Index>& named = exact.empty() ? alike : exact;
    if (named.size() == 1)
        return named.front();
    if (named.empty())
        return Error{ErrorCode::NotFound, QObject::tr("No node has the id or the name %1.").arg(inQuotes(text))};
    return Error{ErrorCode::BadInput,
                 QObject::tr("%1 are called %2. Give an id instead, such as %3 or %4.")
                     .arg(countedNodes(named.size()), inQuotes(text), toQString(graph.id({Kind::Node, named[0]})),
                          toQString(graph.id({Kind::Node, named[1]})))};
}

} // namespace skein
