#include "storage/exchange/graphs/collector.h"
#include "storage/exchange/graphs/json_objects.h"
#include "storage/exchange/graphs/readers.h"
#include "storage/exchange/input_file.h"
#include "storage/json/plain_value.h"
#include "storage/json/record_json.h"

#include <absl/container/flat_hash_map.h>

namespace skein {

namespace {

class TedExportReader {
public:
    explicit TedExportReader(const QString& path) : collector(path, "ted", false) {}

    Status addLine(std::string_view text, qint64 line)
    {
        SKEIN_LET(object, m_parser.read(text));
        if (memberOf(object, "export").kind() != ValueKind::Null)
            return {};
        const std::string_view type = memberOf(object, "type").text();
        Content record;
        forEachMember(memberOf(object, "record"),
                      [&](std::string_view key, ValueView value) { record.properties.emplace_back(Name(key), value); });
        const auto field = [&](std::string_view key) {
            const auto found = std::find_if(record.properties.begin(), record.properties.end(),
                                            [&](const auto& one) { return one.first.text() == key; });
            return found == record.properties.end() ? ValueView() : found->second.view();
        };
        const auto id = Uuid::parse(field("id").text());
        if (type != "node" && type != "edge" && type != "vector") {
            collector.reject(line, QObject::tr("The record’s type must be “node”, “edge” or “vector”."));
        } else if (!id) {
            collector.reject(line, QObject::tr("The record’s id is not a UUID."));
        } else if (type == "vector") {
            addVector(*id, idText(field("property")), field("vec").text(), line);
        } else {
            if (const std::string_view key = field("key").text(); !key.empty() && Uuid::forId(key) == *id)
                m_keys[*id] = key;
            Content content = contentOf(record);
            Look look;
            if (type == "node")
                collector.addNode(keyOf(id), content, look, line);
            else
                collector.addEdge({keyOf(id), keyOf(Uuid::parse(field("from").text())),
                                   keyOf(Uuid::parse(field("to").text())), Name(idText(field("type")))},
                                  content, look, line);
        }
        return {};
    }

    GraphCollector collector;

private:
    std::string keyOf(const std::optional<Uuid>& id) const
    {
        const auto found = id ? m_keys.find(*id) : m_keys.end();
        return found != m_keys.end() ? found->second : id ? id->toString() : std::string();
    }

    static Content contentOf(const Content& record)
    {
        Content content;
        for (const auto& [key, value] : record.properties) {
            if (key.text() == "labels")
                content.labels = labelsIn(value);
            else if (key.text() == "props")
                forEachMember(value, [&](std::string_view name, ValueView held) {
                    content.properties.emplace_back(Name(name), held);
                });
            else if (!isRecordField(key.text()))
                content.set(Name(std::string(tedFieldPrefix).append(key.text())), value);
        }
        return content;
    }

    void addVector(const Uuid& owner, std::string_view property, std::string_view base64, qint64 line)
    {
        const std::string floats = fromBase64(base64).value_or("");
        if (!isVectorPropertyName(property) || floats.empty() || floats.size() % sizeof(float) != 0) {
            collector.reject(line, QObject::tr("The vector’s “property” or “vec” is not valid."));
            return;
        }
        std::vector<float> values(floats.size() / sizeof(float));
        std::memcpy(values.data(), floats.data(), floats.size());
        collector.addVector(keyOf(owner), Name(property), Value::vector(values), line);
    }

    JsonObjectReader m_parser;
    absl::flat_hash_map<Uuid, std::string, UuidHash> m_keys; // of ids that stand for text
};

} // namespace

Result<ImportedGraph> readTedExport(const QString& path, ProgressSpan progress)
{
    TedExportReader reader(path);
    SKEIN_TRY(
        forEachLineOf(path, progress, [&](std::string_view text, qint64 line) { return reader.addLine(text, line); }));
    return reader.collector.finish();
}

} // namespace skein
