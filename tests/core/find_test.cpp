#include "model/find/element_filter.h"
#include "model/find/traversal.h"
#include "tests/support/put.h"
#include "tests/support/sandbox.h"

#include <random>
#include <set>

namespace skein::test {

class FindTest : public QObject {
    Q_OBJECT

    using Path = std::vector<Index>;

    /// Every simple path from the last node of `path`, by trying each edge at each step.
    static void tryEverything(const Snapshot& graph, const Walk& walk, const Path& path, std::set<Path>& all)
    {
        if (!all.insert(path).second || path.size() > walk.depth)
            return;
        graph.forEachLive(Kind::Edge, [&](const Version& edge) {
            for (const bool isForward : {true, false}) {
                Path longer = path;
                longer.push_back(isForward ? edge.to : edge.from);
                if ((isForward ? edge.from : edge.to) == path.back() &&
                    std::count(path.begin(), path.end(), longer.back()) == 0 &&
                    (edge.undirected || walk.direction != (isForward ? Walk::Direction::In : Walk::Direction::Out)) &&
                    (walk.types.empty() || walk.types[0] == edge.type()))
                    tryEverything(graph, walk, longer, all);
            }
        });
    }

    static SnapshotPtr randomGraph(const Sandbox& box, std::mt19937& chance, int number)
    {
        ChangeSet changes = sketch("0 1 2 3 4 5 6 7");
        for (int edge = 0; edge < 8 + number; ++edge) {
            const std::string from = std::to_string(chance() % 8);
            const std::string to = std::to_string(chance() % 8);
            const char* type = chance() % 3 ? "A" : "B";
            putEdge(changes, "e" + std::to_string(edge), type, from, to,
                    chance() % 5 ? Content() : Content().set(keys::directed(), Value::boolean(false)));
        }
        return must(box.create(QString::number(number))->commit(std::move(changes))).after;
    }

private slots:
    void pathsAndTraversalsAgreeWithTryingEverything()
    {
        std::mt19937 chance(1);
        const Sandbox box;
        for (int number = 0; number < 12; ++number) {
            const SnapshotPtr graph = randomGraph(box, chance, number);
            for (int turn = 0; turn < 60; ++turn) {
                const Walk walk{Walk::Direction(chance() % 3), std::vector<Name>(chance() % 2, Name("A")),
                                chance() % 2 ? UINT32_MAX : uint32_t(chance() % 5)};
                const auto from = Index(chance() % 8);
                const auto to = Index(chance() % 8);
                std::set<Path> expected;
                tryEverything(*graph, walk, {from}, expected);
                std::map<Index, size_t> distances;
                for (const Path& path : expected)
                    distances[path.back()] =
                        std::min(distances.try_emplace(path.back(), SIZE_MAX).first->second, path.size() - 1);
                QCOMPARE(must(depthFirst(*graph, from, walk)).size(), distances.size() - 1);
                const std::vector<Reached> near = must(breadthFirst(*graph, from, walk));
                QCOMPARE(near.size(), distances.size() - 1);
                for (const Reached& step : near)
                    QCOMPARE(step.depth, distances.at(step.node));

                const auto sorted = [](Paths paths) {
                    std::sort(paths.found.begin(), paths.found.end());
                    return paths.found;
                };
                std::erase_if(expected, [&](const Path& path) { return path.back() != to; });
                QCOMPARE(sorted(must(allPaths(*graph, from, to, walk, SIZE_MAX))),
                         std::vector(expected.begin(), expected.end()));
                QCOMPARE(must(allPaths(*graph, from, to, walk, 2)).isCapped, expected.size() > 2);
                std::erase_if(expected, [&](const Path& path) { return path.size() > distances[to] + 1; });
                QCOMPARE(sorted(must(shortestPaths(*graph, from, to, walk, SIZE_MAX))),
                         std::vector(expected.begin(), expected.end()));
            }
        }
    }

    void aSearchCanBeCancelled()
    {
        const Sandbox box;
        Progress progress;
        progress.cancel();
        const auto paths = allPaths(*save(*box.create(), sketch("a>b")).after, 0, 1, {}, 10, progress);
        QVERIFY(!paths && paths.error().code == ErrorCode::Cancelled);
    }

    void conditionsReadTheirTextAsTheValuesKind()
    {
        using Test = Condition::Test;
        const Sandbox box;
        const SnapshotPtr graph =
            save(*box.create(), lines("{'kind':'node','id':'a','labels':['X','P'],'props':{'n':9,'t':'Zoë','d':{'$date'"
                                      ":'1998-03-02'},'big':123456789012345678901}}\n"
                                      "{'kind':'node','id':'b','labels':['P'],'props':{'n':10.5,'t':['x','item "
                                      "10'],'d':{'$date':'1999'},'big':123456789012345678902}}\n"
                                      "{'kind':'node','id':'c','props':{'n':100,'ok':true}}"))
                .after;
        const auto found = [&](const ElementFilter& filter) {
            QString names;
            for (const Index node : must(filter.apply(*graph)))
                names += toQString(graph->id({Kind::Node, node}));
            return names;
        };
        const std::initializer_list<std::tuple<const char*, Test, const char*, const char*>> cases = {
            {"n", Test::AtLeast, "10", "bc"},
            {"n", Test::Is, "9.0", "a"},
            {"n", Test::AtMost, "many", ""},
            {"t", Test::Is, "zoe", "a"},
            {"t", Test::IsNot, "x", "ac"},
            {"t", Test::Contains, "TEM", "b"},
            {"t", Test::IsMissing, "", "c"},
            {"d", Test::AtMost, "1998", "a"},
            {"d", Test::AtLeast, "1999-06-01", "b"},
            {"ok", Test::Is, "yes", "c"},
            {"big", Test::Is, "123456789012345678902", "b"}};
        for (const auto& [key, test, text, expected] : cases)
            QCOMPARE(found({.conditions = {{Name(key), test, text}}}), expected);
        QCOMPARE(
            found({.labelOrType = Name("P"), .order = SortOrder{{TableColumn::Source::Property, Name("n")}, true}}),
            "ba");
    }
};

SKEIN_TEST(FindTest)

} // namespace skein::test

#include "find_test.moc"
