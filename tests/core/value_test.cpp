#include "storage/json/json_writer.h"
#include "storage/json/line_parser.h"
#include "storage/limits.h"
#include "tests/support/put.h"
#include "tests/support/sandbox.h"

#include <random>

namespace skein::test {

class ValueTest : public QObject {
    Q_OBJECT

    static Value randomValue(std::mt19937_64& chance, int depth)
    {
        const std::array<std::pair<ValueKind, const char*>, 13> spellings = {
            {{ValueKind::Text, "a\"\\\n\x01 Zoë 🙂"},
             {ValueKind::Text, "$date"},
             {ValueKind::BigInteger, "-170141183460469231731687303715884105728"},
             {ValueKind::BigInteger, "7"},
             {ValueKind::Decimal, "1200.50"},
             {ValueKind::Float128, "1.000000000000000000000000000000001"},
             {ValueKind::Date, "2018-06"},
             {ValueKind::Instant, "2018-06-30T12:00:00.000000001+02:00"},
             {ValueKind::Time, "23:59:01"},
             {ValueKind::Duration, "0.5"},
             {ValueKind::Hash, "00ff"},
             {ValueKind::Geo, "59.9,10.7"},
             {ValueKind::Url, "https://example.org/"}}};
        const auto item = [&] { return randomValue(chance, depth + 1); };
        switch (chance() % (depth < 3 ? 11 : 7)) {
        case 0:
            return {};
        case 1:
            return Value::boolean(chance() % 2);
        case 2:
            return Value::integer(int64_t(chance()) >> (chance() % 64));
        case 3:
            return Value::number(std::bit_cast<double>(chance() & ~(uint64_t(1) << 52)));
        case 4:
            return Value::bytes(packing::bytesOf(chance()).substr(chance() % 9));
        case 5:
            return Value::vector(std::array{0.1F, std::bit_cast<float>(uint32_t(chance() >> 34))});
        case 6: {
            const auto& [kind, text] = spellings[chance() % spellings.size()];
            return Value::spelled(kind, text).value_or(Value());
        }
        case 7:
            return Value::ofItems(ValueKind::List, {item(), item()});
        case 8:
            return Value::ofItems(ValueKind::Several, {item(), item()});
        case 9:
            return Value::ofItems(ValueKind::Timed, {Value::ofItems(ValueKind::Map, {Value::text("value"), item()})});
        default:
            return Value::ofItems(ValueKind::Map, {Value::text(chance() % 2 ? "$date" : "$several"),
                                                   chance() % 2 ? Value::text("2018") : item()});
        }
    }

private slots:
    void idsOfOneHashBlockAndOfTwoGiveVersion5Uuids()
    {
        QCOMPARE(Uuid::forId(std::string(39, 'x')).toString(), "e2aa2f43-482b-5fc5-941d-986ffa25bb76");
        QCOMPARE(Uuid::forId(std::string(40, 'x')).toString(), "01b15685-0209-5e31-8136-2ae5a55dc4b2");
    }

    void everyValueSurvivesAFolder()
    {
        std::mt19937_64 chance(1);
        std::vector<Value> values(3000);
        ChangeSet changes;
        for (size_t node = 0; node < values.size(); ++node)
            putNode(changes, std::to_string(node), Content().set(keys::value(), values[node] = randomValue(chance, 0)));
        const Sandbox box;
        save(*box.create(), std::move(changes));
        const SnapshotPtr graph = box.open("case", "other")->snapshot();
        for (size_t node = 0; node < values.size(); ++node) {
            const auto read = graph->content(graph->find(Kind::Node, std::to_string(node))).find(keys::value());
            QVERIFY2(read == values[node].view(), json::toText(values[node]).c_str());
        }
    }

    void whatJsonHasStaysPlain()
    {
        for (const char* text :
             {"1", "1.0", "-0.0", "1e+16", "18446744073709551616", R"({"$date":"June"})", R"([null,{"a":true}])"})
            QCOMPARE(json::toText(LineParser::parseValue(text).value_or(Value())), text);
    }

    void everyByteIsEscapedOrNotWhereverItStands()
    {
        for (int byte = 0; byte < 0x80; ++byte) {
            for (size_t at = 0; at < 20; ++at) {
                const std::string text = std::string(at, 'a') + char(byte) + "é, and so on";
                const std::string spelt = json::toText(Value::text(text));
                QCOMPARE(spelt.size() > text.size() + 2, byte < ' ' || byte == '"' || byte == '\\');
                QVERIFY(LineParser::parseValue(spelt) == Value::text(text));
            }
        }
    }

    void deepNestingIsRefused()
    {
        const auto nested = [](size_t depth) { return std::string(depth, '[') + std::string(depth, ']'); };
        QVERIFY(LineParser::parseValue(nested(limits::valueDepth)));
        QVERIFY(!LineParser::parseValue(nested(1'000'000)));
    }
};

SKEIN_TEST(ValueTest)

} // namespace skein::test

#include "value_test.moc"
