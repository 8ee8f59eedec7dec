#include "storage/exchange/graphs/json_objects.h"
#include "storage/exchange/graphs/writers.h"
#include "storage/json/record_json.h"
#include "storage/wording.h"

namespace skein {

namespace {

class TedRecordWriter {
public:
    void append(GraphOutput& out, Change change, Micros now)
    {
        m_outerFields.clear();
        if (change.kind == Kind::Vector)
            appendMember(m_outerFields, "property", change.type.text());
        m_packed.clear();
        packing::putLabels(m_packed, change.content.labels());
        for (const auto& [key, value] : change.content) {
            if (const std::string_view name = key.text();
                name.starts_with(tedFieldPrefix) && !isRecordField(name.substr(tedFieldPrefix.size()))) {
                appendMember(m_outerFields, name.substr(tedFieldPrefix.size()), value);
            } else {
                packing::putKey(m_packed, key);
                m_packed += value.packed();
            }
        }
        change.content = ContentView(m_packed);
        out << R"({"type":")" << kindName(change.kind) << R"(","record":)";
        m_writer.append(out.text, {change, now, 0, {}, {}});
        out.text.resize(out.text.rfind('}'));
        out << m_outerFields << "}}\n";
    }

private:
    RecordWriter m_writer;
    std::string m_outerFields;
    std::string m_packed;
};

} // namespace

void writeTedExport(GraphOutput& out)
{
    const Micros now = systemTime();
    out << R"({"export":"graph-ted-db","format_version":4)";
    appendMember(out.text, "name", out.title);
    appendMember(out.text, "exported_at", formatTimestamp(now));
    out << "}\n";
    std::atomic<size_t> misnamedVectors = 0;
    for (const Kind kind : graphKinds) {
        out.inPieces(kind, out.graph.indexLimit(kind), [&](GraphOutput& piece, size_t begin, size_t end) {
            TedRecordWriter writer;
            out.graph.forEachLive(kind, begin, end, [&](const Version& version) {
                if (kind == Kind::Vector && !isVectorPropertyName(version.type().text()))
                    ++misnamedVectors;
                else
                    writer.append(piece, out.graph.change({kind, version.element}), now);
            });
        });
    }
    if (misnamedVectors > 0) {
        out.warnings << counted(
            misnamedVectors, QObject::tr("%1 vector was left out, since graph-ted-db does not allow its name."),
            QObject::tr("%1 vectors were left out, since graph-ted-db does not allow their names."));
    }
}

} // namespace skein
