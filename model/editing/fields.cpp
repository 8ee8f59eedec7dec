#include "model/editing/fields.h"

#include "model/editing/text_diff.h"
#include "storage/exchange/provenance.h"
#include "storage/wording.h"

namespace skein {

namespace {

// No UTF-8 text starts so.
constexpr char builtInMark = '\xff';

Name builtIn(const char* title)
{
    return Name(builtInMark + std::string(title));
}

bool isText(const std::optional<Value>& value)
{
    return value && value->view().kind() == ValueKind::Text;
}

QString textOf(const std::optional<Value>& value)
{
    return toQString(value.value_or(Value()).view().text());
}

} // namespace

Name fields::existence()
{
    return builtIn(QT_TRANSLATE_NOOP("QObject", "Deletion"));
}
Name fields::labels()
{
    return builtIn(QT_TRANSLATE_NOOP("QObject", "Labels"));
}
Name fields::type()
{
    return builtIn(QT_TRANSLATE_NOOP("QObject", "Type"));
}
Name fields::ends()
{
    return builtIn(QT_TRANSLATE_NOOP("QObject", "Ends"));
}

bool fields::isBuiltIn(Name field)
{
    return field.text().starts_with(builtInMark);
}

std::array<Uuid, 2> fields::endsIn(ValueView value)
{
    return packing::load<std::array<Uuid, 2>>(value.text().data());
}

Value fields::endsValue(const Uuid& from, const Uuid& to)
{
    return Value::bytes(packing::bytesOf(std::array{from, to}));
}

Fields::Fields(const Change& change) : m_exists(!change.deleted)
{
    if (!m_exists)
        return;
    std::vector<Value> labels;
    change.content.forEachLabel([&](Name label) { labels.push_back(Value::text(label.text())); });
    if (!labels.empty())
        m_values.set(fields::labels(), Value::ofItems(ValueKind::List, labels));
    if (change.kind == Kind::Edge)
        m_values.set(fields::type(), Value::text(change.type.text()))
            .set(fields::ends(), fields::endsValue(change.from, change.to));
    for (const Property& property : change.content)
        m_values.properties.emplace_back(property.key, property.value);
}

Fields Fields::of(const Snapshot& graph, Kind kind, Index version)
{
    return version == noIndex ? Fields() : Fields(graph.changeOf(kind, version));
}

std::optional<Value> Fields::operator[](Name field) const
{
    const auto found =
        std::find_if(all().begin(), all().end(), [&](const auto& entry) { return entry.first == field; });
    return found == all().end() ? std::nullopt : std::optional(found->second);
}

void Fields::set(Name field, const std::optional<Value>& value)
{
    if (value)
        m_values.set(field, *value);
    else
        m_values.remove(field);
}

std::vector<Name> Fields::differencesFrom(const Fields& other) const
{
    std::vector<Name> differing;
    const auto& others = other.all();
    std::vector<bool> isShared(others.size());
    // Both mostly have their fields in one order, so each search goes on from the last find.
    size_t next = 0;
    for (const auto& [field, value] : all()) {
        bool isSame = false;
        for (size_t tried = 0; tried < others.size(); ++tried) {
            if (const size_t at = (next + tried) % others.size(); others[at].first == field) {
                isSame = others[at].second == value;
                isShared[at] = true;
                next = at + 1;
                break;
            }
        }
        if (!isSame && !isProvenanceKey(field))
            differing.push_back(field);
    }
    for (size_t at = 0; at < others.size(); ++at) {
        if (!isShared[at] && !isProvenanceKey(others[at].first))
            differing.push_back(others[at].first);
    }
    return differing;
}

void Fields::addTo(ChangeSet& changes, const Change& identity) const
{
    Change change = identity.asDeletion();
    change.deleted = !m_exists;
    Content content;
    for (const auto& [field, value] : all()) {
        if (!fields::isBuiltIn(field)) {
            content.properties.emplace_back(field, value);
        } else if (field == fields::labels()) {
            for (const ValueView label : change.kind == Kind::Node ? value.view().items() : std::vector<ValueView>())
                content.labels.emplace_back(label.text());
        } else if (change.kind == Kind::Edge && field == fields::type()) {
            change.type = Name(value.view().text());
        } else if (change.kind == Kind::Edge) {
            change.from = fields::endsIn(value)[0];
            change.to = fields::endsIn(value)[1];
        }
    }
    changes.add(change, content);
}

Merge Merge::of(const Fields& base, const Fields& mine, const Fields& theirs)
{
    if (mine == base || mine == theirs)
        return {theirs, {}};
    if (theirs == base)
        return {mine, {}};
    if (!mine.exists() || !theirs.exists())
        return {theirs, {fields::existence()}};

    Merge merge{theirs, {}};
    for (const Name field : mine.differencesFrom(base)) {
        if (theirs[field] == base[field] || theirs[field] == mine[field]) {
            merge.merged.set(field, mine[field]);
            continue;
        }
        const bool isProse =
            isText(base[field]) && isText(mine[field]) && isText(theirs[field]) && !fields::isBuiltIn(field);
        if (const auto text = isProse ? mergeParagraphs(textOf(base[field]), textOf(mine[field]), textOf(theirs[field]))
                                      : std::nullopt)
            merge.merged.set(field, Value::text(text->toStdString()));
        else
            merge.clashes.push_back(field);
    }
    return merge;
}

Fields Merge::favouring(const Fields& mine) const
{
    if (!clashes.empty() && clashes.front() == fields::existence())
        return mine;
    Fields result = merged;
    for (const Name field : clashes)
        result.set(field, mine[field]);
    return result;
}

} // namespace skein
