#include "storage/exchange/graphs/json_objects.h"
#include "storage/exchange/graphs/writers.h"
#include "storage/json/record_json.h"
#include "storage/wording.h"

namespace skein {

void writeTedExport(GraphOutput& out)
{
    const Micros now = systemTime();
    out << R"({"export":"graph-ted-db","format_version":4)";
    appendMember(out.text, "name", out.title);
    appendMember(out.text, "exported_at", formatTimestamp(now));
    out << "}\n";
    RecordWriter writer;
    std::string outerFields;
    std::string packed;
    size_t misnamedVectors = 0;
    for (const Kind kind : graphKinds) {
        out.forEach(kind, [&](const Version& version) {
            Change change = out.graph.change({kind, version.element});
            outerFields.clear();
            if (kind == Kind::Vector && !isVectorPropertyName(change.type.text())) {
                ++misnamedVectors;
                return;
            }
            if (kind == Kind::Vector)
                appendMember(outerFields, "property", change.type.text());
            packed.clear();
            packing::putLabels(packed, change.content.labels());
            for (const auto& [key, value] : change.content) {
                if (const std::string_view name = key.text();
                    name.starts_with(tedFieldPrefix) && !isRecordField(name.substr(tedFieldPrefix.size()))) {
                    appendMember(outerFields, name.substr(tedFieldPrefix.size()), value);
                } else {
                    packing::putKey(packed, key);
                    packed += value.packed();
                }
            }
            change.content = ContentView(packed);
            out << R"({"type":")" << kindName(kind) << R"(","record":)";
            writer.append(out.text, {change, now, 0, {}, {}});
            out.text.resize(out.text.rfind('}'));
            out << outerFields << "}}\n";
        });
    }
    if (misnamedVectors > 0) {
        out.warnings << counted(
            misnamedVectors, QObject::tr("%1 vector was left out, since graph-ted-db does not allow its name."),
            QObject::tr("%1 vectors were left out, since graph-ted-db does not allow their names."));
    }
}

} // namespace skein
