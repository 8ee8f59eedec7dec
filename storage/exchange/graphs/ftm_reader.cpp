#include "storage/exchange/graphs/collector.h"
#include "storage/exchange/graphs/ftm_schemata.h"
#include "storage/exchange/graphs/json_objects.h"
#include "storage/exchange/graphs/readers.h"
#include "storage/exchange/input_file.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

namespace skein {

namespace {

void setValues(Content& content, Name key, const std::vector<Value>& values)
{
    if (values.empty())
        content.remove(key);
    else
        content.set(key, values.size() == 1 ? values[0] : Value::ofItems(ValueKind::Several, values));
}

/// In the order in which they first came.
class DistinctValues {
public:
    void add(Value value)
    {
        // Most properties have one value, and need no set.
        if (m_values.size() == 1)
            m_seen.emplace(m_values[0].view().packed());
        if (m_values.empty() || m_seen.emplace(value.view().packed()).second)
            m_values.push_back(std::move(value));
    }
    const std::vector<Value>& all() const { return m_values; }

private:
    std::vector<Value> m_values;
    absl::flat_hash_set<std::string> m_seen;
};

/// References point forward too, and an entity may come in fragments, so all are gathered before any is drawn.
class EntityReader {
public:
    explicit EntityReader(const QString& path) : m_collector(path, "ftm", false) {}

    Status addLine(std::string_view text, qint64 line)
    {
        SKEIN_LET(object, m_parser.read(text));
        ++m_lineCount;
        const std::string id = idText(memberOf(object, "id"));
        const std::string schema(withoutOuterSpace(idText(memberOf(object, "schema"))));
        if (id.empty() || schema.empty()) {
            m_collector.reject(line, id.empty() ? QObject::tr("The entity has no id.")
                                                : QObject::tr("The entity has no schema."));
            return {};
        }
        const Index position = m_ids.add(Uuid::fromHash(id, 0));
        const bool isNew = position == m_entities.size();
        if (isNew) {
            m_entities.push_back({m_bytes.keep(id), Name(schema), {}, line});
        } else {

            m_collector.warn(
                QT_TRANSLATE_NOOP("QObject", "Line %3 adds to the earlier entity %2, and was merged with it."),
                QT_TRANSLATE_NOOP("QObject",
                                  "%1 lines add to earlier entities, the first %2 on line %3. They were merged."),
                id, line);
        }
        Entity& entity = m_entities[position];
        if (entity.schema.text() == "LegalEntity" || entity.schema.text() == "Thing")
            entity.schema = Name(schema);
        Content content;
        for (const auto& [key, value] : object) {
            const std::string_view name = key.text();
            if (name == "properties")
                forEachMember(value, [&](std::string_view property, ValueView values) {
                    addValues(content, property, values, line);
                });
            else if (name == "skein")
                content.labels = labelsIn(value.member("labels").value_or(ValueView()));
            if (name != "id" && name != "schema" && name != "properties")
                content.set(Name(std::string(ftm::outerFieldPrefix).append(name)), value);
        }
        (isNew ? entity.content : m_laterFragments[position].emplace_back()) =
            ContentView(m_bytes.keep(content.packed()));
        return {};
    }

    Result<ImportedGraph> finish(ProgressSpan progress)
    {
        for (const auto& [position, fragments] : m_laterFragments)
            merge(m_entities[position], fragments);
        for (Entity& entity : m_entities)
            entity.drawnAs = edgeSchemaFor(entity);
        for (const Entity& entity : m_entities) {
            for (const std::string_view end : entity.drawnAs ? endsOf(entity) : std::array<std::string_view, 2>())
                if (const Index other = find(end); other != noIndex)
                    m_entities[other].isAnEnd = true;
        }
        for (size_t at = 0; at < m_entities.size(); ++at) {
            SKEIN_TRY(progress.check());
            progress.report(at, m_entities.size());
            add(m_entities[at]);
        }
        ImportedGraph graph = m_collector.finish();
        graph.rows = m_lineCount;
        return graph;
    }

private:
    struct Entity {
        std::string_view id;
        Name schema;
        ContentView content;
        qint64 line = 0;
        const ftm::EdgeSchema* drawnAs = nullptr;
        bool isAnEnd = false;

        bool isEdge() const { return drawnAs && !isAnEnd; }
    };

    Value typed(std::string_view property, std::string_view text, qint64 line)
    {
        if (auto value = ftm::typedValue(property, text))
            return std::move(*value);
        m_collector.warn(
            QT_TRANSLATE_NOOP("QObject", "The value %2 on line %3 is not a clear date or amount. It was kept as text."),
            QT_TRANSLATE_NOOP(
                "QObject",
                "%1 values are not clear dates or amounts, the first %2 on line %3. They were kept as text."),
            text, line);
        return Value::text(text);
    }

    void addValues(Content& content, std::string_view property, ValueView given, qint64 line)
    {
        DistinctValues values;
        for (const ValueView item : ftm::valuesUnder(given)) {
            // An entity written inside another stands for its id.
            const ValueView plain = item.member("schema") ? item.member("id").value_or(item) : item;
            values.add(plain.kind() == ValueKind::Text ? typed(property, plain.text(), line) : Value(plain));
        }
        setValues(content, Name(property), values.all());
    }

    /// Properties gather their values. Of the fields beside them, the last counts.
    void merge(Entity& entity, std::span<const ContentView> later)
    {
        Content content;
        absl::flat_hash_map<Name, DistinctValues> gathered;
        const auto take = [&](ContentView fragment) {
            if (fragment.find(ownKey()))
                content.labels = fragment.labels();
            for (const auto& [key, value] : fragment) {
                content.set(key, value);
                if (key.text().starts_with(ftm::outerFieldPrefix))
                    continue;
                for (const ValueView one : ftm::valuesUnder(value))
                    gathered[key].add(one);
            }
        };
        take(entity.content);
        std::ranges::for_each(later, take);
        for (const auto& [key, values] : gathered)
            setValues(content, key, values.all());
        entity.content = ContentView(m_bytes.keep(content.packed()));
    }

    static Name ownKey()
    {
        static const Name key(std::string(ftm::outerFieldPrefix) + "skein");
        return key;
    }

    Index find(std::string_view id) const { return m_ids.find(Uuid::fromHash(id, 0)); }

    static std::array<std::string_view, 2> endsOf(const Entity& entity)
    {
        return {memberOf(entity.content, entity.drawnAs->source).text(),
                memberOf(entity.content, entity.drawnAs->target).text()};
    }

    /// As an edge for each pair of ends, a payment would count several times, so it stays a node.
    const ftm::EdgeSchema* edgeSchemaFor(const Entity& entity)
    {
        const ftm::EdgeSchema* schema = ftm::edgeSchemaNamed(entity.schema.text());
        const auto isOneId = [&](std::string_view key) {
            const ValueView end = memberOf(entity.content, key);
            return end.kind() == ValueKind::Text && !end.text().empty();
        };
        if (!schema || (isOneId(schema->source) && isOneId(schema->target)))
            return schema;
        m_collector.warn(
            QT_TRANSLATE_NOOP("QObject", "The link %2 on line %3 does not have exactly two ends, so it became a node."),
            QT_TRANSLATE_NOOP("QObject",
                              "%1 links do not have exactly two ends, the first %2 on line %3. They became nodes."),
            entity.id, entity.line);
        return nullptr;
    }

    void add(const Entity& entity)
    {

        const ValueView own = entity.content.find(ownKey()).value_or(ValueView());
        Content content(entity.content);
        content.remove(ownKey());
        Look look;
        if (entity.isEdge()) {
            const auto [from, to] = endsOf(entity);
            for (const std::string_view end : {entity.drawnAs->source, entity.drawnAs->target}) {
                content.remove(Name(end));
                for (auto& property : content.properties) {
                    if (const std::string_view name = property.first.text();
                        name.ends_with('_') && name.substr(0, name.size() - 1) == end)
                        property.first = Name(end);
                }
            }
            const auto type = own.member("type");
            if (type && valueIn(content, Name("role")) == *type)
                content.remove(Name("role"));
            const auto directed = own.member("directed");
            followReferences(entity, content);
            m_collector.addEdge({std::string(entity.id), std::string(from), std::string(to),
                                 type ? Name(type->text()) : entity.schema, false,
                                 directed ? directed->toBool() : entity.drawnAs->isDirected},
                                content, look, entity.line);
            return;
        }
        if (ftm::nodeSchemaNamed(entity.schema.text()).empty() && !ftm::edgeSchemaNamed(entity.schema.text())) {
            m_collector.warn(
                QT_TRANSLATE_NOOP("QObject", "The schema %2 on line %3 is not known, so its entity became a node."),
                QT_TRANSLATE_NOOP(
                    "QObject",
                    "%1 entities have a schema that is not known, the first %2 on line %3. They became nodes."),
                entity.schema.text(), entity.line);
        }
        if (!own.member("labels"))
            content.labels = {entity.schema};
        if (!own.member("labels") && ftm::nodeSchemaNamed(entity.schema.text()) != entity.schema.text())
            content.set(Name(std::string(ftm::outerFieldPrefix) + "schema"), Value::text(entity.schema.text()));
        followReferences(entity, content);
        m_collector.addNode(entity.id, content, look, entity.line);
    }

    /// A node's reference to a node becomes an edge. Any other stays a property.
    void followReferences(const Entity& entity, Content& content)
    {
        for (const auto& [key, value] : entity.content) {
            if (!ftm::isReference(key.text()) || valueIn(content, key) != value)
                continue;
            std::vector<Value> kept;
            for (const ValueView target : ftm::valuesUnder(value)) {
                const Index other = find(target.text());
                if (other == noIndex || entity.isEdge() || m_entities[other].isEdge()) {
                    kept.emplace_back(target);
                } else {
                    Content none;
                    Look look;
                    m_collector.addEdge({{}, std::string(entity.id), std::string(target.text()), key}, none, look,
                                        entity.line);
                }
                if (other == noIndex && key.text() == "proof") {
                    m_collector.warn(
                        QT_TRANSLATE_NOOP("QObject",
                                          "The source document %2, named on line %3, is missing from the file."),
                        QT_TRANSLATE_NOOP(
                            "QObject",
                            "%1 source documents are missing from the file, the first %2, named on line %3."),
                        target.text(), entity.line);
                } else if (other == noIndex) {
                    m_collector.warn(
                        QT_TRANSLATE_NOOP(
                            "QObject",
                            "Line %3 refers to %2, which is not in the file. The reference was kept as text."),
                        QT_TRANSLATE_NOOP(
                            "QObject",
                            "%1 references lead out of the file, the first to %2 on line %3. They were kept as text."),
                        target.text(), entity.line);
                }
            }
            setValues(content, key, kept);
        }
    }

    GraphCollector m_collector;
    JsonObjectReader m_parser;
    Arena m_bytes;
    IdIndex m_ids;
    std::vector<Entity> m_entities;
    std::map<Index, std::vector<ContentView>> m_laterFragments;
    size_t m_lineCount = 0;
};

} // namespace

Result<ImportedGraph> readFollowTheMoney(const QString& path, ProgressSpan progress)
{
    EntityReader reader(path);
    SKEIN_TRY(forEachLineOf(path, progress.part(0, 0.7),
                            [&](std::string_view text, qint64 line) { return reader.addLine(text, line); }));
    return reader.finish(progress.part(0.7, 1));
}

} // namespace skein
