#include "model/export/exporting.h"
#include "model/history/diff_report.h"
#include "model/layout/layout_keeper.h"
#include "model/monitor/doctor.h"
#include "model/views/filtering.h"
#include "tests/support/graph_samples.h"

namespace skein::test {

class HandingOverTest : public QObject {
    Q_OBJECT

    static TimeSpan during(const char* date) { return *TimeSpan::of(Value::text(date)); }
    static SnapshotPtr shownOn(const SnapshotPtr& graph, const char* date, bool showsUndated = false)
    {
        return Filtered::of(graph, {{}, TimeFilter{{}, during(date), showsUndated}}).graph;
    }
    static void makePrivate(Store& store, const char* field)
    {
        ChangeSet marks;
        markPrivate(marks, Name(field), true);
        save(store, std::move(marks));
    }

private slots:
    void spellsSayWhoWasTiedWhen()
    {
        SKEIN_NEED_SHARED_DATA();
        const SnapshotPtr graph = ReadGraph::of(sharedPath("inputs/09-timed-edges.gexf")).graph;
        const auto on = [&](const char* date) {
            return ids(*shownOn(graph, date)) + "; " + ids(*shownOn(graph, date), Kind::Edge);
        };
        QCOMPARE(on("2010-06-01"), "d p; e3");
        QCOMPARE(on("2013-01-01"), "d p; ");
        QCOMPARE(on("2016-06-01"), "c d p; e1 e3");
        QCOMPARE(on("2017-02-28T23:59:59"), "c p; e1");
        QCOMPARE(on("2017-02-28"), "c p; e1");
        QCOMPARE(on("2018-01-01"), "c p; ");
        QCOMPARE(on("2024-01-01"), "c p; e2");
        const auto role = [&](const char* edge, const char* date) {
            const auto held =
                valuesDuring(*graph->content(graph->find(Kind::Edge, edge)).find(Name("role")), during(date));
            return held.empty() ? QString() : toQString(held[0].text());
        };
        QCOMPARE(role("e1", "2016-06-01"), "secretary");
        QCOMPARE(role("e2", "2024-01-01"), "director");
        QCOMPARE(role("e2", "2018"), "");
    }

    void partialDatesCountForTheirWholeSpan()
    {
        SKEIN_NEED_SHARED_DATA();
        const SnapshotPtr graph = ReadGraph::of(sharedPath("inputs/19-mixed-dates.ijson")).graph;
        QCOMPARE(ids(*shownOn(graph, "2019"), Kind::Edge), "o1 t1");
        QCOMPARE(ids(*shownOn(graph, "2020-06-30"), Kind::Edge), "o1");
        QCOMPARE(ids(*shownOn(graph, "2020-07-01"), Kind::Edge), "");
        QCOMPARE(ids(*shownOn(graph, "2019", true), Kind::Edge), "o1 t1 t3");
    }

    void reportsHoldNoPrivateValue()
    {
        const Sandbox box;
        const auto store = box.create();
        save(*store, lines("{'kind':'node','id':'a','props':{'name':'Ada','home':'SECRET one'}}\n"
                           "{'kind':'node','id':'SECRET two','props':{'home':'SECRET two'}}\n"
                           "{'kind':'edge','id':'SECRET road','type':'T','from':'a','to':'SECRET "
                           "two','props':{'home':'SECRET road'}}"));
        const SnapshotPtr first = store->snapshot();
        setValue(*store, "a", "home", "'SECRET three'");
        removeNode(*store, "SECRET two");
        makePrivate(*store, "home");
        const SnapshotPtr now = store->snapshot();
        const SnapshotPtr past = now->restrictedTo([&](Kind, const Version& version) {
            return now->stamp(version) <= first->stamp(first->version({Kind::Node, 0}));
        });
        const auto report = [&](const std::vector<Name>& ticked) {
            must(saveDiffReport(Diff::between(past, now), Redaction(*now, ticked), "case", box.path("report.html")));
            return box.read("report.html");
        };
        QVERIFY(report({}).contains("Ada") && !report({}).contains("SECRET"));
        QVERIFY(report({Name("home")}).contains("three"));

        const Notice finding{NoticeCode::DanglingEdges,
                             "The edge “SECRET road” leads nowhere.",
                             {},
                             0,
                             now->find(Kind::Edge, "SECRET road")};
        const std::string doctor = doctorReport(*now, "case", {finding});
        QVERIFY(doctor.contains("leads nowhere") && !doctor.contains("SECRET"));
    }

    void colleaguesMarksMerge()
    {
        const Sandbox box;
        const auto mine = box.create();
        const auto theirs = box.open("case", "desktop");
        makePrivate(*mine, "home");
        makePrivate(*theirs, "phone");
        must(mine->refresh({}));
        QVERIFY(privateFieldsOf(*mine->snapshot()) == std::vector({Name("home"), Name("phone")}));
    }

    void cancellingLeavesNothingBehind()
    {
        const Sandbox box;
        const auto store = box.create();
        save(*store, sketch("a>b"));
        Progress progress;
        progress.cancel();
        box.write("out/old", "old");
        for (const ExportFormat& format : ExportFormat::all())
            QCOMPARE(
                exportGraph({store->snapshot(), {}}, format, store->info(), box.path("out/old"), progress).error().code,
                ErrorCode::Cancelled);
        QVERIFY(!saveCleanCopy(*store->snapshot(), box.path("out/copy"), {box.device()}, progress));
        QCOMPARE(QDir(box.path("out")).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot), {"old"});
        QCOMPARE(box.read("out/old"), "old");
    }
};

SKEIN_TEST(HandingOverTest)

} // namespace skein::test

#include "handing_over_test.moc"
#include <QDir>
