#include "tests/support/foreign_lines.h"
#include "tests/support/sandbox.h"

namespace skein::test {

class FolderReadingTest : public QObject {
    Q_OBJECT

private slots:
    void everyNamingIsRead_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<bool>("isCopy");
        for (const char* name : {"00.jsonl", "00.w0123456789abcdef.jsonl", "00.w0123456789abcdef.000001.jsonl",
                                 "w0123456789abcdef.000001.jsonl"})
            QTest::newRow(name) << QString("nodes/") + name << false;
        for (const char* name : {"nodes/00-LAPTOP.jsonl", "nodes/00 (Ana's conflicted copy 2026-01-01).jsonl",
                                 "nodes/00.jsonl.conflict1", "nodes/00.sync-conflict-20260101-101010-ABCDEFG.jsonl",
                                 "nodes/w0123456789abcdef.000001 2.jsonl", "nodes (1)/00.jsonl"})
            QTest::newRow(name) << name << true;
    }

    void everyNamingIsRead()
    {
        QFETCH(QString, file);
        QFETCH(bool, isCopy);
        const Sandbox box;
        box.create();
        box.write("case/" + file, nodeLine(1, 10, "Ada"));
        const auto store = box.open();
        QCOMPARE(store->snapshot()->count(Kind::Node), 1U);
        QCOMPARE(noticeCodes(*store), isCopy ? QStringList{"conflict-copy"} : QStringList());
    }

    void anEditThatCouldNotBeDatedIsRefused()
    {
        const Sandbox box;
        box.create();
        box.write("case/nodes/00.jsonl", nodeLine(1, 10, "Ada", R"("writer":"wa","counter":18446744073709551615,)")
                                             .replace("2026-01-01T00:00:10", "9999-12-31T23:59:59.999999"));
        const auto commit = box.open()->commit(sketch("b"));
        QVERIFY(!commit && commit.error().message.contains("9999"));
    }

    void theLastWriteWins_data()
    {
        QTest::addColumn<QByteArray>("loser");
        QTest::addColumn<QByteArray>("winner");
        QTest::newRow("time") << nodeLine(1, 10, "z", R"("writer":"wb","counter":9,)") << nodeLine(1, 11, "won");
        QTest::newRow("counter") << nodeLine(1, 10, "z", R"("writer":"wb","counter":9,)")
                                 << nodeLine(1, 10, "won", R"("writer":"wa","counter":10,)");
        QTest::newRow("writer") << nodeLine(1, 10, "z", R"("writer":"wa",)")
                                << nodeLine(1, 10, "won", R"("writer":"wb",)");
        QTest::newRow("schema") << nodeLine(1, 10, "z", R"("v":9,)") << nodeLine(1, 10, "won", R"("v":10,)");
        QTest::newRow("text") << nodeLine(1, 10, "a") << nodeLine(1, 10, "won");
    }

    void theLastWriteWins()
    {
        QFETCH(QByteArray, loser);
        QFETCH(QByteArray, winner);
        const Sandbox box;
        box.create();
        for (const QByteArray& both : {QByteArray(loser + winner), QByteArray(winner + loser)}) {
            box.write("case/nodes/00.jsonl", both);
            QCOMPARE(valueOf(*box.open()->snapshot(), foreignId(1), "name"), R"("won")");
        }
    }

    void aTombstoneWinsATieAndHidesEdgesUntilTheNodeReturns()
    {
        const Sandbox box;
        box.create();
        box.write("case/nodes/00.jsonl", nodeLine(1, 10, "Ada") + nodeLine(2, 10, "Bo"));
        box.write("case/edges/00.jsonl", edgeLine(3, 10, 1, 2));
        box.write("case/meta/deleted.jsonl", tombstoneLine(1, 10, "node"));
        const auto store = box.open();
        QCOMPARE(store->snapshot()->count(Kind::Node), 1U);
        QCOMPARE(store->snapshot()->count(Kind::Edge), 0U);
        QCOMPARE(noticeCodes(*store), {"dangling-edges"});

        box.write("case/nodes/00.w0123456789abcdef.jsonl", nodeLine(1, 11, "Ada"));
        must(store->refresh({}));
        QCOMPARE(store->snapshot()->count(Kind::Edge), 1U);
        QCOMPARE(noticeCodes(*store), {});
    }

    void whatIsSkippedIsNamed()
    {
        const Sandbox box;
        box.create();
        box.write("case/nodes/00.jsonl", nodeLine(1, 10, "Ada") + "<<<<<<< mine\n\n" + nodeLine(2, 10, "Bo") +
                                             nodeLine(3, 10, "Zoë").chopped(5));
        const auto store = box.open();
        QCOMPARE(store->snapshot()->count(Kind::Node), 2U);
        QCOMPARE(noticeCodes(*store), QStringList({"invalid-line", "torn-tail"}));
        QVERIFY(store->notices()[0].text().startsWith("nodes/00.jsonl, line 2: "));
        QVERIFY(store->notices()[1].text().startsWith("nodes/00.jsonl, line 5: "));
        QVERIFY(!isComplete(store->notices()));
    }

    void linesAcrossSlicesAreReadOnce()
    {
        const Sandbox box;
        box.create();
        QByteArray all;
        for (int node = 0; node < 3000; ++node)
            all += nodeLine(node, 10, QByteArray(node == 1000 ? 900'000 : node % 700, 'x'));
        box.write("case/nodes/00.jsonl", all + "junk\n");
        const auto store = box.open();
        QCOMPARE(store->snapshot()->count(Kind::Node), 3000U);
        QCOMPARE(store->notices().size(), 1U);
        QCOMPARE(store->notices()[0].line, 3001);
    }

    void edgesWithoutTheirNodesMeanIncomplete()
    {
        const Sandbox box;
        box.create();
        box.remove("case/nodes");
        box.write("case/edges/00.jsonl", edgeLine(3, 10, 1, 2));
        QCOMPARE(noticeCodes(*box.open()), {"arriving"});
    }

    void partOfATransactionMeansIncomplete()
    {
        const Sandbox box;
        save(*box.create(), sketch("a>b"));
        box.remove("case/edges");
        QCOMPARE(noticeCodes(*box.open("case", "other")), {"arriving"});
    }

    void foreignAndNewerFoldersAreRefusedByName()
    {
        const Sandbox box;
        box.create();
        const auto refusal = [&](const QByteArray& manifest) {
            box.write("case/graph.json", manifest);
            const auto store = Store::open(box.path("case"), {box.device()});
            return store ? QString() : store.error().text();
        };
        QVERIFY(refusal(box.read("case/graph.json").replace("\"format_version\": 4", "\"format_version\": 5"))
                    .contains("version 5"));
        QVERIFY(refusal(R"({"format":"other-db"})").contains("other-db"));
    }

    void lookingChangesNothing()
    {
        SKEIN_NEED_SHARED_DATA();
        const Sandbox box;
        box.copy(sharedPath("stores/folder-miserables"), "case");
        const auto store = box.open("case/meta/labels.json");
        must(store->publish({}));
        must(store->restoreOwnWork());
        QCOMPARE(store->snapshot()->count(Kind::Node), 76U);
        QCOMPARE(store->snapshot()->count(Kind::Edge), 253U);
        QCOMPARE(box.files("case"), box.files(sharedPath("stores/folder-miserables")));
    }
};

SKEIN_TEST(FolderReadingTest)

} // namespace skein::test

#include "folder_reading_test.moc"
