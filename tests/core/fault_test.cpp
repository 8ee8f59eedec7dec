#include "storage/crystal_directory.h"
#include "tests/support/fault_file_system.h"
#include "tests/support/put.h"
#include "tests/support/sandbox.h"

namespace skein::test {

/// One fault at every step of opening, committing and publishing two transactions.
class FaultTest : public QObject {
    Q_OBJECT

    static ChangeSet transaction(size_t number)
    {
        return number == 0 ? sketch("a>b b>c")
                           : lines("{'kind':'node','id':'a','delete':true}\n{'kind':'node','id':'d'}\n"
                                   "{'kind':'vector','id':'d','property':'v','values':[1]}");
    }

    /// Returns how many transactions were acknowledged.
    static size_t work(const Sandbox& box, const Device& device)
    {
        const auto store = Store::open(box.path("case"), {device});
        size_t acknowledged = 0;
        for (; store && acknowledged < 2 && (*store)->commit(transaction(acknowledged)); ++acknowledged)
            std::ignore = (*store)->publish({});
        return acknowledged;
    }

private slots:
    void aLargeTransactionThatIsNotSavedLeavesNoTrace()
    {
        const Sandbox box;
        save(*box.create(), sketch("a>b"));
        FaultFileSystem files;
        Device device = box.device();
        device.files = &files;
        const auto store = must(Store::open(box.path("case"), {device}));
        const auto large = [] {
            // Text that does not compress, so that the journal takes several writes.
            ChangeSet changes;
            std::string text;
            for (uint64_t node = 0; node < 20'000; ++node) {
                text.clear();
                while (text.size() < 500)
                    text += toHex(hashBytes(text, node));
                putNode(changes, std::to_string(node), Content().set(Name("text"), Value::text(text)));
            }
            return changes;
        };
        files.arm(Fault::ShortWrite, 1);
        QVERIFY(!store->commit(large()));
        files.disarm();
        QCOMPARE(ids(*save(*store, sketch("b>c")).after), "a b c");
        must(store->commit(large()));
        QCOMPARE(dump(*box.open()->snapshot()), dump(*store->snapshot()));
        QCOMPARE(store->snapshot()->count(Kind::Node), 20'003U);
    }

    void acknowledgedWorkSurvivesWhole_data()
    {
        QTest::addColumn<QString>("kind");
        QTest::addColumn<int>("fault");
        QTest::addColumn<bool>("losesPower");
        for (const char* kind : {"folder 2", "folder 4", "crystal", "crystal checkpoints", "mgraph"}) {
            QTest::addRow("crash %s", kind) << kind << int(Fault::Crash) << false;
            QTest::addRow("power cut %s", kind) << kind << int(Fault::Crash) << true;
            QTest::addRow("full disk %s", kind) << kind << int(Fault::FullDisk) << false;
            QTest::addRow("short write %s", kind) << kind << int(Fault::ShortWrite) << true;
        }
    }

    void acknowledgedWorkSurvivesWhole()
    {
        QFETCH(QString, kind);
        QFETCH(int, fault);
        QFETCH(bool, losesPower);
        const Sandbox clean;
        const auto reference = clean.create();
        QStringList states{QString()};
        for (const size_t number : {0U, 1U})
            states << dump(*save(*reference, transaction(number)).after);

        int step = 0;
        for (bool struck = true; struck; ++step) {
            const Sandbox box;
            must(Store::create(box.path("case"),
                               {box.device("maker"), {}, kind.section(u' ', 1).toInt(), kind.section(u' ', 0, 0)}));
            if (kind.endsWith(u"checkpoints"))
                must(box.open()->crystal()->setSettings({0, 1}));
            FaultFileSystem files;
            Device device = box.device();
            device.files = &files;
            files.arm(Fault(fault), step);
            const size_t acknowledged = work(box, device);
            struck = files.hasStruck();
            if (losesPower)
                files.losePower();

            const QByteArray where = "at step " + QByteArray::number(step);
            // Records of a folder travel separately; the other formats hold the old graph or the new one by themselves.
            QVERIFY2(kind.startsWith(u"folder") || states.contains(dump(*box.open("case", "onlooker")->snapshot())),
                     where);
            const auto store = box.open();
            QVERIFY2(states.indexOf(dump(*store->snapshot())) >= qsizetype(acknowledged), where);
            save(*store, sketch("later"));
            const auto other = box.open("case", "other");
            QVERIFY2(dump(*other->snapshot()) == dump(*store->snapshot()), where);
            QVERIFY2(noticeCodes(*other).isEmpty(), where + noticeCodes(*other).join(u' ').toUtf8());
        }
        QVERIFY(step > 12);
    }
};

SKEIN_TEST(FaultTest)

} // namespace skein::test

#include "fault_test.moc"
