#include "model/find/search.h"
#include "model/find/text_folding.h"
#include "model/layout/placement.h"
#include "model/layout/shapes.h"
#include "model/selection.h"
#include "model/table/table_rows.h"
#include "tests/support/put.h"
#include "tests/support/sandbox.h"

#include <random>

namespace skein::test {

class ExploreTest : public QObject {
    Q_OBJECT

    /// Communities of fifty, with one edge in ten between them.
    static QStringList communityEdges(unsigned nodes)
    {
        std::mt19937 chance(1);
        QStringList edges;
        for (unsigned edge = 0; edge < nodes * 6; ++edge) {
            const unsigned from = edge % nodes;
            edges << QString("%1>%2").arg(from).arg(chance() % 10 ? from - from % 50 + chance() % 50
                                                                  : chance() % nodes);
        }
        return edges;
    }

    static SnapshotPtr graphOf(ChangeSet changes) { return must(Sandbox().create()->commit(std::move(changes))).after; }

    static QString idsOf(const Snapshot& graph, const std::vector<Index>& nodes)
    {
        QStringList found;
        for (const Index node : nodes)
            found << toQString(graph.id({Kind::Node, node}));
        return found.join(u' ');
    }

private slots:
    void searchIgnoresCaseAndAccentsAndPutsNamesFirst()
    {
        const auto graph = graphOf(lines(
            "{'kind':'node','id':'a','props':{'name':'Bo','notes':['met ZOE']}}\n"
            "{'kind':'node','id':'b','props':{'name':'Zoë Østersø'}}\n{'kind':'node','id':'c','props':{'name':'Zoe'}}\n"
            "{'kind':'edge','id':'e','type':'PAID','from':'a','to':'b','props':{'sum':4200}}"));
        const auto found = [&](const QString& text) {
            QStringList best;
            for (const ElementRef element : search(*graph, text, 10).best)
                best << toQString(graph->id(element));
            return best.join(u' ');
        };
        QCOMPARE(found("zoe"), "c b a");
        QCOMPARE(found("OSTERSO zoë"), "b");
        QCOMPARE(found("paid 4200"), "e");
        QCOMPARE(found("nobody"), "");
    }

    void tablesSortAsPeopleCount()
    {
        const auto graph = graphOf(
            lines("{'kind':'node','id':'none'}\n{'kind':'node','id':'t10','props':{'v':'item 10'}}\n"
                  "{'kind':'node','id':'t2','props':{'v':'Item 2'}}\n{'kind':'node','id':'ten','props':{'v':10}}\n"
                  "{'kind':'node','id':'minus','props':{'v':-1.5}}\n{'kind':'node','id':'nine','props':{'v':{'$decimal'"
                  ":'9.50'}}}"));
        const auto sorted = [&](bool descending) {
            return idsOf(*graph, TableRows::of(*graph, Kind::Node,
                                               SortOrder{{TableColumn::Source::Property, Name("v")}, descending})
                                     .elements);
        };
        QCOMPARE(sorted(false), "minus nine ten t2 t10 none");
        QCOMPARE(sorted(true), "t10 t2 ten nine minus none");
    }

    void aLargeSortAgreesWithTheStandardOne()
    {
        std::mt19937_64 chance(2);
        ChangeSet changes;
        std::vector<int64_t> values(50'000);
        for (size_t node = 0; node < values.size(); ++node)
            putNode(changes, std::to_string(node),
                    Content().set(keys::value(), Value::integer(values[node] = int64_t(chance()) >> (chance() % 64))));
        const auto graph = graphOf(std::move(changes));
        std::vector<int64_t> sorted;
        for (const Index node :
             TableRows::of(*graph, Kind::Node, SortOrder{{TableColumn::Source::Property, keys::value()}}).elements)
            sorted.push_back(graph->content({Kind::Node, node}).find(keys::value()).value_or(ValueView()).toInteger());
        std::sort(values.begin(), values.end());
        QVERIFY(sorted == values);
    }

    void layoutIsRepeatableAndKeepsNeighboursClose()
    {
        for (const unsigned size : {300U, 5000U}) {
            QStringList edges = communityEdges(size);
            const auto graph = graphOf(sketch(edges.join(u' ')));
            std::reverse(edges.begin(), edges.end());
            const auto reversed = graphOf(sketch(edges.join(u' ')));
            const Placement places = must(layOut(*graph, {}));
            const Placement again = must(layOut(*reversed, {}));
            for (Index node = 0; node < size; ++node)
                QVERIFY(places[node] == again[reversed->find(Kind::Node, graph->uuid({Kind::Node, node})).index]);

            std::mt19937 chance(3);
            const auto distance = [&](size_t a, size_t b) {
                return (places[Index(a)].home - places[Index(b)].home).length();
            };
            size_t shorter = 0;
            graph->forEachLive(Kind::Edge, [&](const Version& edge) {
                shorter += distance(edge.from, edge.to) < distance(chance() % size, chance() % size);
            });
            QVERIFY(double(shorter) > 0.82 * double(graph->count(Kind::Edge)));
        }
    }

    void anEdgeThatSkipsLayersPassesNoNode()
    {
        const auto graph = graphOf(sketch("a>b b>c c>d d>e a>c a>e b>e a>f f>g g>d a>g"));
        const std::vector<Point> points = arrangedAs(Shape::Layers, *graph, liveIndices(*graph, Kind::Node), {});
        graph->forEachLive(Kind::Edge, [&](const Version& edge) {
            const Point along = points[edge.to] - points[edge.from];
            QVERIFY(along.y > 0);
            for (const Point point : points) {
                const Point offset = point - points[edge.from];
                QVERIFY(offset.y < 1 || offset.y > along.y - 1 ||
                        std::abs(offset.x * along.y - offset.y * along.x) > largestNodeRadius * along.length());
            }
        });
    }

    void foldingLowersOnlyCapitalsWhereverTheyStand()
    {
        for (size_t lead = 0; lead < 17; ++lead) {
            const std::string spaces(lead, ' ');
            QCOMPARE(folded(spaces + "@AZ[`az{ ÅNGSTRÖM AND SONS, ØST"), spaces + "@az[`az{ angstrom and sons, ost");
        }
    }

    void newNodesMoveNoOldOnesAndNothingOverlaps()
    {
        const Sandbox box;
        const auto store = box.create();
        const Placement before = must(layOut(*save(*store, sketch("a>b b>c c>a d>e f")).after, {}));
        const Placement after = must(layOut(*save(*store, sketch("a>g h>i j")).after, before));
        QCOMPARE(after.size(), 10U);
        for (Index node = 0; node < after.size(); ++node) {
            QVERIFY(node >= before.size() || after[node] == before[node]);
            for (Index other = 0; other < node; ++other)
                QVERIFY((after[node].home - after[other].home).length() > 2 * smallestNodeRadius);
        }
    }
};

SKEIN_TEST(ExploreTest)

} // namespace skein::test

#include "explore_test.moc"
