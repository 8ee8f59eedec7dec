#include "tests/support/random_graph.h"

#include "storage/json/json_writer.h"
#include "storage/json/line_parser.h"
#include "storage/wording.h"
#include "tests/support/put.h"

#include <QStringList>

namespace skein::test {

namespace {

const std::vector<std::string> awkwardNames = {
    "name", "Person", "a b",    "ns/attr", "skein:id",  "skein::x", "(none)",
    "#4",   "Ø海😀",  "\"\\\n", "$weight", "$directed", "type",     "a rather long name"};
const std::vector<std::string> awkwardIds = {"0",
                                             "1",
                                             "7",
                                             "007",
                                             "40",
                                             "#1",
                                             "ada",
                                             "a\"b\n",
                                             "海",
                                             "550e8400-e29b-41d4-a716-446655440000",
                                             "550E8400-E29B-41D4-A716-446655440000"};
const std::vector<std::string> awkwardValues = {"null",
                                                "true",
                                                "false",
                                                "0",
                                                "-9007199254740993",
                                                "1.0",
                                                "-0.0",
                                                "1e300",
                                                "170141183460469231731687303715884105728",
                                                "-170141183460469231731687303715884105728",
                                                R"("")",
                                                R"("ten bytes!")",
                                                R"("eleven \u0000\n海")",
                                                "[]",
                                                R"([1,"a",[null]])",
                                                R"({"b":1,"a":{"$date":"2018"}})",
                                                R"({"$map":{"$date":"2018"}})",
                                                R"({"$float":"nan"})",
                                                R"({"$bigint":"7"})",
                                                R"({"$decimal":"1200.50"})",
                                                R"({"$float128":"1.5"})",
                                                R"({"$date":"2018-06"})",
                                                R"({"$date":"0001-01-01"})",
                                                R"({"$instant":"1960-06-30T12:00:00Z"})",
                                                R"({"$instant":"2018-06-30T12:00:00.5+02:00"})",
                                                R"({"$time":"23:59"})",
                                                R"({"$time":"00:00:01.25"})",
                                                R"({"$duration":"-5"})",
                                                R"({"$duration":"0.5"})",
                                                R"({"$uuid":"550e8400-e29b-41d4-a716-446655440000"})",
                                                R"({"$hash":""})",
                                                R"({"$hash":"00ff"})",
                                                R"({"$geo":"59.9,10.7"})",
                                                R"({"$url":"x"})",
                                                R"({"$bytes":"AP8="})",
                                                R"({"$vector":[0.5]})",
                                                R"({"$several":[]})",
                                                R"({"$several":[1]})",
                                                R"({"$several":["a",null,"a"]})",
                                                R"({"$several":[[1],2]})",
                                                R"({"$timed":[{"value":1,"start":"2018"}]})"};

} // namespace

Content RandomEdits::content(bool withLabels)
{
    Content content;
    for (auto left = m_chance() % 4; left > 0 && withLabels; --left)
        content.labels.emplace_back(pick(awkwardNames));
    for (auto left = m_chance() % 4; left > 0; --left) {
        const Name key(pick(awkwardNames));
        content.set(key, LineParser::parseValue(pick(awkwardValues)).value_or(Value::text("unreadable")));
    }
    return content;
}

ChangeSet RandomEdits::next(const Snapshot& graph, int count)
{
    ChangeSet changes;
    std::vector<std::string> nodes;
    const std::string doomed = pick(awkwardIds);
    for (const std::string& id : awkwardIds) {
        if (id != doomed && graph.isLive(graph.find(Kind::Node, id)))
            nodes.push_back(id);
    }
    changes.remove(Kind::Node, doomed);
    for (; count > 0; --count) {
        const auto choice = m_chance() % 10;
        const std::string edge = Uuid::fromHash(pick(awkwardIds), 1).toString();
        if (const std::string id = pick(awkwardIds); (choice < 4 || nodes.empty()) && id != doomed) {
            putNode(changes, nodes.emplace_back(id), content(true));
        } else if (choice < 8 && !nodes.empty()) {
            const std::array ends{pick(nodes), pick(nodes)};
            const std::string type = pick(awkwardNames);
            const Content values = choice == 4 ? Content() : content(false);
            putEdge(changes, values.properties.empty() ? edge : 'e' + id, type, ends[0], ends[1], values);
        } else if (choice == 8 && !nodes.empty()) {
            putVector(changes, pick(nodes), "embedding", std::array{float(m_chance() % 100) / 7, -1.0F});
        } else {
            changes.remove(Kind::Edge, m_chance() % 2 ? edge : 'e' + id);
        }
    }
    return changes;
}

QStringList comparable(const Snapshot& graph, bool withPlainEdgeIds)
{
    QStringList elements;
    for (const Kind kind : graphKinds) {
        graph.forEachLive(kind, [&](const Version& version) {
            QStringList properties;
            for (const auto& [key, value] : version.content())
                properties << toQString(std::string(key.text()) + '=' + json::toText(value));
            properties.sort();
            std::string line = kind == Kind::Edge && properties.isEmpty() && !withPlainEdgeIds
                                   ? ""
                                   : graph.id({kind, version.element});
            json::appendLabels(line.append(" ").append(version.type().text()), version.content());
            if (kind == Kind::Edge)
                line += graph.id({Kind::Node, version.from}) + '>' + graph.id({Kind::Node, version.to});
            elements << toQString(line) + properties.join(u',');
        });
    }
    elements.sort();
    return elements;
}

} // namespace skein::test
