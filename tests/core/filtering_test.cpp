#include "model/editing/fields.h"
#include "model/history/erasing.h"
#include "model/layout/pins.h"
#include "model/table/exact_sum.h"
#include "model/table/totals.h"
#include "model/views/exploring.h"
#include "model/views/style_rules.h"
#include "model/views/view_style.h"
#include "storage/formats.h"
#include "storage/json/line_parser.h"
#include "tests/support/graph_samples.h"
#include "tests/support/put.h"
#include "tests/support/sandbox.h"

#include <numeric>
#include <random>

namespace skein::test {

class FilteringTest : public QObject {
    Q_OBJECT

    static TimeSpan during(const char* date) { return TimeSpan::of(Value::text(date)).value_or(TimeSpan()); }
    static QString countsOf(const FacetCounts& counts)
    {
        QStringList parts;
        for (const auto& [value, count] : counts.values)
            parts << toQString(value.view().text()) + '=' + QString::number(count);
        return parts.join(u' ');
    }
    static QString edgeLine(const QString& id, const QString& props)
    {
        return "{'kind':'edge','id':'" + id + "','type':'T','from':'a','to':'b','props':{" + props + "}}\n";
    }

private slots:
    void eachFacetCountsWhatTheOthersLetThrough()
    {
        const Sandbox box;
        const auto store = box.create();
        const SnapshotPtr graph =
            save(*store, lines("{'kind':'node','id':'a','labels':['Person','Donor'],'props':{'city':'Oslo'}}\n{'kind':'"
                               "node','id':'b','labels':['Person'],'props':{'city':{'$several':['Oslo','Bergen']}}}\n"
                               "{'kind':'node','id':'c','labels':['Firm']}\n{'kind':'edge','id':'ab','type':'KNOWS','"
                               "from':'a','to':'b'}\n{'kind':'edge','id':'bc','type':'OWNS','from':'b','to':'c'}"))
                .after;
        Filters filters{{{Kind::Node, fields::labels(), {Value::text("Person")}},
                         {Kind::Node, Name("city")},
                         {Kind::Edge, fields::type()}}};
        const Filtered people = Filtered::of(graph, filters);
        QCOMPARE(ids(*people.graph) + " / " + ids(*people.graph, Kind::Edge), "a b / ab");
        QCOMPARE(countsOf(people.facets[0]), "Person=2 Donor=1 Firm=1");
        QCOMPARE(countsOf(people.facets[1]), "Oslo=2 Bergen=1 =0");
        QCOMPARE(countsOf(people.facets[2]), "KNOWS=1 OWNS=0");

        filters = filters.opened();
        filters.facets[2].chosen = {Value::text("OWNS")};
        filters.hidesUnconnected = true;
        const Filtered owners = Filtered::of(graph, filters, {}, people.columns);
        QCOMPARE(ids(*owners.graph), "b c");
        QVERIFY(owners.columns == people.columns);
        QCOMPARE(ids(*Filtered::of(graph, {}, graph->find(Kind::Node, "b")).graph, Kind::Edge), "");

        const SnapshotPtr later = setValue(*store, "c", "city", "'Bergen'").after;
        QCOMPARE(countsOf(Filtered::of(later, filters.opened(), {}, people.columns).facets[1]), "Bergen=2 Oslo=2");
    }

    void aRangeAgreesWithAPlainScan()
    {
        std::mt19937 chance(3);
        std::vector<int> amounts(400);
        QString text = "{'kind':'node','id':'a'}\n{'kind':'node','id':'b'}\n" + edgeLine("none", "") +
                       edgeLine("huge", "'amount':1e12");
        for (size_t at = 0; at < amounts.size(); ++at)
            text += edgeLine(QString::number(at), QString("'amount':%1").arg(amounts[at] = int(chance() % 1000) - 100));
        const Sandbox box;
        const SnapshotPtr graph = save(*box.create(), lines(text)).after;
        for (int round = 0; round < 20; ++round) {
            const Filtered open = Filtered::of(graph, {{{Kind::Edge, Name("amount")}}});
            const Axis& axis = open.facets[0].column->axis;
            QVERIFY(axis.holdsOutliers(axis.binCount() - 1) && open.facets[0].bins.back() == 1 && axis.binCount() > 15);
            QCOMPARE(open.facets[0].without, 1U);
            const int low = int(chance() % 500) - 100;
            const int high = low + int(chance() % 500);
            const TimeSpan range{axis.parse(QString::number(low), false).value_or(0),
                                 axis.parse(QString::number(high), true).value_or(0)};
            QCOMPARE(
                qsizetype(Filtered::of(graph, {{{Kind::Edge, Name("amount"), {}, range}}}).graph->count(Kind::Edge)),
                std::count_if(amounts.begin(), amounts.end(),
                              [&](int amount) { return amount >= low && amount <= high; }));
        }
    }

    void partialDatesAndIntervalsCountForTheirWholeSpan()
    {
        const Sandbox box;
        const SnapshotPtr graph =
            save(*box.create(), lines("{'kind':'node','id':'a'}\n{'kind':'node','id':'b'}\n" +
                                      edgeLine("year", "'paid':{'$date':'2018'}") +
                                      edgeLine("day", "'paid':{'$date':'2019-03-04'},'left':{'$date':'2020-06'}") +
                                      edgeLine("undated", "")))
                .after;
        const auto edgesIn = [&](const TimeFilter& time) {
            return ids(*Filtered::of(graph, {{}, time}).graph, Kind::Edge);
        };
        QCOMPARE(TimeFields::keysIn(*graph), (std::vector{Name("paid"), Name("left")}));
        QCOMPARE(edgesIn({{Name("paid")}, during("2018-12-31")}), "year");
        QCOMPARE(edgesIn({{Name("paid")}, during("2019"), true}), "day undated");
        QCOMPARE(edgesIn({{Name("paid"), Name("left")}, during("2020-06-30")}), "day year");
        QCOMPARE(edgesIn({{Name("paid"), Name("left")}, during("2020-07")}), "year");
        const FacetCounts counts = Filtered::of(graph, {{}, TimeFilter{{Name("paid")}}}).time;
        QCOMPARE(counts.without, 1U);
        const auto [first, last] = counts.column->axis.binsOf(during("2018"));
        QVERIFY(last > first + 10 &&
                std::all_of(&counts.bins[first], &counts.bins[last], [](size_t count) { return count == 1; }));
        QCOMPARE(counts.column->axis.text(during("2018-10").end, true), "2018-10");
    }

    void aColumnOfManyPiecesCountsEveryEdgeOnce()
    {
        constexpr size_t count = 2 * FieldColumn::versionsInPiece + 5;
        ChangeSet changes = sketch("a b");
        for (size_t edge = 0; edge < count; ++edge)
            putEdge(changes, std::to_string(edge), edge % 2 == 0 ? "EVEN" : "ODD", "a", "b",
                    Content().set(Name("rank"), Value::integer(int64_t(edge))));
        const Filtered last = Filtered::of(graphOf(changes), {{{Kind::Edge, Name("rank"), {}, {count - 10, HUGE_VAL}},
                                                               {Kind::Edge, fields::type(), {Value::text("ODD")}}}});
        QCOMPARE(last.graph->count(Kind::Edge), 5U);
        QCOMPARE(std::accumulate(last.facets[0].bins.begin(), last.facets[0].bins.end(), size_t(0)), count / 2);
        QCOMPARE(last.facets[0].without, 0U);
        QCOMPARE(countsOf(last.facets[1]), "EVEN=5 ODD=5");
    }

    void erasingReachesTheFiltersAndRulesThatNameIt_data()
    {
        QTest::addColumn<QString>("format");
        for (const StoreFormat& one : storeFormats())
            QTest::newRow(one.name) << one.name;
    }
    void erasingReachesTheFiltersAndRulesThatNameIt()
    {
        QFETCH(QString, format);
        const Sandbox box;
        auto store =
            must(Store::create(box.path("case"), {.device = box.device(), .format = format, .compression = "none"}));
        save(*store, lines("{'kind':'node','id':'a','props':{'name':'Informant','city':'Oslo'}}\n"
                           "{'kind':'node','id':'b','props':{'name':'Clerk','city':'Oslo'}}\n"));
        const auto choose = [&](const ViewId& view, const char* key, const char* text) {
            ChangeSet changes;
            Filters{{{Kind::Node, Name(key), {Value::text(text)}}}}.addTo(changes);
            StyleRule{"1", {.conditions = {{Name(key), Condition::Test::Is, text}}}}.addTo(changes);
            save(*store, addressedTo(view, std::move(changes)));
        };
        choose("now", "name", "Informant");
        choose("once", "name", "Informant");
        choose("once", "name", "Clerk");
        choose("shared", "city", "Oslo");

        const Selection node = store->snapshot()->find(Kind::Node, "a");
        box.write(QDir(box.path({})).relativeFilePath(store->info().appDataPath) + "/views.damaged-1", "Informant");
        must(store->facts() ? excise(*store, node) : erasePermanently(*store, node, {}));
        store.reset();
        for (const auto& [name, bytes] : box.files({}).toStdMap())
            QVERIFY2(!bytes.contains("Informant"), qPrintable(name));
        store = box.open();
        const auto settingsIn = [&](const ViewId& view) {
            const SnapshotPtr seen = seenThrough(store->snapshot(), view);
            return Filters::of(*seen).facets.size() + StyleRule::allOf(*seen).size();
        };
        QCOMPARE(settingsIn("now"), 0U);
        QCOMPARE(settingsIn("once"), 0U);
        QCOMPARE(settingsIn("shared"), 2U);
    }

    void totalsPutTheLargestSumFirst()
    {
        const SnapshotPtr graph = graphOf(
            lines("{'kind':'node','id':'a'}\n{'kind':'node','id':'b'}\n" + edgeLine("1", "'for':'rent','sum':2") +
                  edgeLine("2", "'for':'fees','sum':4") + edgeLine("3", "'sum':1") +
                  edgeLine("4", "'for':'fees','sum':0.5") + edgeLine("5", "'for':'rent'")));
        const Totals totals =
            must(Totals::of(*graph, Kind::Edge, {TableColumn::Source::Property, Name("for")}, Name("sum")));
        QStringList rows;
        for (const Totals::Group& group : totals.groups)
            rows << QString("%1 %2 %3").arg(group.title).arg(group.elements.size()).arg(group.sum.text());
        QCOMPARE(rows.join(u'|'), "fees 2 4.5|rent 2 2| 1 1");
        QCOMPARE(totals.sum.text(), "7.5");
        QCOMPARE(totals.count, 5U);
    }

    void sumsAreExact_data()
    {
        QTest::addColumn<QString>("terms");
        QTest::addColumn<QString>("sum");
        QTest::newRow("floats") << "0.1,0.2,'x',null"
                                << "0.3";
        QTest::newRow("money") << "{'$decimal':'1200.50'},{'$several':[-1,{'$decimal':'0.10'}]}"
                               << "1,199.60";
        QTest::newRow("negative") << "-1000,0.25"
                                  << "-999.75";
        QTest::newRow("nought") << "5,-5"
                                << "0";
        QTest::newRow("long") << "99999999999999999999,1,{'$decimal':'1.5E+3'},1e-5"
                              << "100,000,000,000,000,001,500.00001";
        QTest::newRow("none") << "'x'"
                              << "";
    }

    void sumsAreExact()
    {
        QFETCH(QString, terms);
        ExactSum total;
        total.add(LineParser::parseValue(QString("{'$several':[" + terms + "]}").replace(u'\'', u'"').toStdString())
                      .value_or(Value()));
        QTEST(total.text(), "sum");
    }

    void viewsKeepTheirOwnPinsStylesAndFiltersAndMergeByNode()
    {
        const Sandbox box;
        const auto ours = box.create();
        save(*ours, sketch("a>b b>c"));
        const auto theirs = box.open("case", "desk");
        const NamedView view{NamedView::newId(), "Suspects"};
        const Filters filters{{{Kind::Edge, fields::type(), {Value::text("T"), Value()}}},
                              TimeFilter{{Name("when")}, {0, HUGE_VAL}},
                              true};
        const auto pin = [&](Store& store, const ViewId& id, const char* node, ChangeSet changes = {}) {
            addPin(changes, Uuid::forId(node), {1, 2});
            save(store, addressedTo(id, std::move(changes)));
        };
        ChangeSet start;
        view.addTo(start);
        filters.addTo(start);
        ViewStyle{.showNames = false}.addTo(start);
        pin(*ours, view.id, "a", std::move(start));
        pin(*theirs, view.id, "b");
        pin(*theirs, {}, "c");
        const SnapshotPtr graph = box.open("case", "newcomer")->snapshot();
        const SnapshotPtr seen = seenThrough(graph, view.id);
        const auto pinned = [&](const Snapshot& one) {
            return unplacedNodes(one, {}).size() - unplacedNodes(one, placementByPins(one)).size();
        };
        QCOMPARE(NamedView::allOf(*graph), std::vector{view});
        QVERIFY(pinned(*seen) == 2 && pinned(*graph) == 1);
        QVERIFY(Filters::of(*seen) == filters && Filters::of(*graph) == Filters());
        QVERIFY(!ViewStyle::of(*seen).showNames && ViewStyle::of(*graph).showNames);
    }
};

SKEIN_TEST(FilteringTest)

} // namespace skein::test

#include "filtering_test.moc"
