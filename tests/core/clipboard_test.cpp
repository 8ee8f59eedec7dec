#include "model/editing/element_clip.h"
#include "model/editing/table_clip.h"
#include "model/editing/value_entry.h"
#include "storage/json/json_writer.h"
#include "tests/support/sandbox.h"

namespace skein::test {

class ClipboardTest : public QObject {
    Q_OBJECT

    static SnapshotPtr paste(Store& store, const QString& text, const PasteTarget& target = {})
    {
        return must(store.commit([&](const Snapshot& graph) { return pasteTable(graph, text, target); }, {}, {})).after;
    }

private slots:
    void elementsKeepTheirIdsInAnotherStoreAndDoubleInTheSame()
    {
        const Sandbox box;
        const auto store = box.create();
        save(*store, sketch("a>b"));
        const SnapshotPtr graph = save(*store, lines("{'kind':'vector','id':'a','property':'v','values':[1]}")).after;
        const QByteArray clip = clipElements(*graph, Selection({0, 1}, {}), nullptr);
        const Edit edit = [&](const Snapshot& target) { return pasteElements(target, clip, {}); };
        QCOMPARE(dump(*must(box.create("other")->commit(edit, {}, {})).after), dump(*graph));
        const SnapshotPtr doubled = must(store->commit(edit, {}, {})).after;
        QCOMPARE(dump(*doubled).count(u'\n'), 8);
        QCOMPARE(doubled->version({Kind::Edge, 1}).from, 2U);
    }

    void aTableGoesToASpreadsheetAndBack()
    {
        const Sandbox box;
        const auto store = box.create();
        const SnapshotPtr graph =
            save(*store, lines("{'kind':'node','id':'a','labels':['P','Q'],'props':{'name':'=1+1','n':-5,'code':'007',"
                               "'text':'one\\n\\ttwo "
                               "\\\"q\\\"','when':{'$date':'2018'},'list':['x','y']}}\n{'kind':'node','id':'b'}"))
                .after;
        QString table = clipTable(*graph, Selection::allOf(*graph));
        QVERIFY(table.contains("\n'=1+1\tP, Q\t-5\t"));
        QVERIFY(paste(*store, table) == graph);
        const SnapshotPtr after = paste(*store, table.replace("-5", "6").replace("2018", "June 2019"));
        QCOMPARE(valueOf(*after, "a", "n") + valueOf(*after, "a", "when"), R"(6{"$date":"2019-06"})");
    }

    void rowsBecomeEdgesNodesOrCells()
    {
        const Sandbox box;
        const auto store = box.create();
        save(*store, sketch("a b c"));
        const TableColumn age{TableColumn::Source::Property, Name("age")};
        SnapshotPtr graph = paste(*store, "41\n\n43\n", {Kind::Node, {0, 1, 2}, {age}});
        QCOMPARE(valueOf(*graph, "a", "age") + valueOf(*graph, "b", "age") + valueOf(*graph, "c", "age"), "4143");
        graph = paste(*store, "Source\tTarget\tSum\r\na\tNew one\t1,200.50\r\n");
        QVERIFY(dump(*graph).contains(R"("from":"a")") && dump(*graph).contains(R"("Sum":{"$decimal":"1200.50"})"));
        QCOMPARE(paste(*store, "Ada\nBo\n")->count(Kind::Node), 6U);
        QVERIFY(pasteTable(*graph, "From\tTo\na\tb\nb\t\n", {}).error().text().contains("line 3"));
    }

    void typedValuesAreReadOrRefused()
    {
        const auto typed = [](ValueKind kind, const char* text) {
            const auto value = parseEntry(kind, text);
            return value ? toQString(json::toText(*value)) : "refused";
        };
        QCOMPARE(typed(ValueKind::Integer, " 1,200 "), "1200");
        QCOMPARE(typed(ValueKind::Integer, "twelve"), "refused");
        QCOMPARE(typed(ValueKind::Date, "31 Jan 2024"), R"({"$date":"2024-01-31"})");
        QCOMPARE(typed(ValueKind::Date, "01/02/2024"), "refused");
        QCOMPARE(typed(ValueKind::Boolean, "Yes"), "true");
        QCOMPARE(typed(ValueKind::List, "a\n\nb"), R"(["a","b"])");
    }
};

SKEIN_TEST(ClipboardTest)

} // namespace skein::test

#include "clipboard_test.moc"
