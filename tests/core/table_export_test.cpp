#include "model/history/diff.h"
#include "storage/exchange/tables/table_export.h"
#include "tests/support/imports.h"

namespace skein::test {

class TableExportTest : public QObject {
    Q_OBJECT

    static std::unique_ptr<Store> awkwardStore(const Sandbox& box)
    {
        auto store = box.create();
        save(
            *store,
            lines(
                R"({'kind':'node','id':'0042','labels':['Person','Witness'],'props':{'name':'Zoë; \'Z\'','Id':'x','source':'a','target':'b'}}
{'kind':'node','id':'42.0','props':{'name':'=SUM(A1)','born':{'$date':'1815'},'seen':{'$date':'2020-01-05'},'note':'two\nlines\b_x0041_'}}
{'kind':'node','id':'+47','props':{'name':'+47','born':{'$date':'1816-06'},'ok':true,'big':9007199254740993}}
{'kind':'edge','id':'9007199254740993','type':'PAID','from':'0042','to':'42.0','props':{'Sum':{'$decimal':'-100.10'},'type':'@cash'}}
{'kind':'edge','id':'e','type':'KNOWS','from':'+47','to':'0042','props':{'$directed':false,'Sum':{'$decimal':'3.125'}}})"));
        return store;
    }
    static std::function<Status(std::string_view)> into(QByteArray& bytes)
    {
        return [&bytes](std::string_view piece) {
            bytes.append(piece.data(), qsizetype(piece.size()));
            return Status();
        };
    }

private slots:
    void anExportImportsAsTheSameGraph_data()
    {
        QTest::addColumn<QString>("format");
        for (const char* format : {"csv", "tsv", "xlsx"})
            QTest::newRow(format) << format;
    }
    void anExportImportsAsTheSameGraph()
    {
        QFETCH(QString, format);
        const Sandbox box;
        const auto store = awkwardStore(box);
        const SnapshotPtr graph = store->snapshot();
        QStringList files;
        for (const Kind kind : format == "xlsx" ? std::vector{Kind::Edge} : std::vector{Kind::Edge, Kind::Node}) {
            QByteArray bytes;
            must(format == "xlsx" ? writeXlsx(*graph, into(bytes))
                                  : writeCsv(*graph, kind, into(bytes), {}, format == "csv" ? ',' : '\t'));
            files << toQString(kindName(kind)) + u'.' + format;
            box.write(files.last(), bytes);
        }
        const auto copy = box.create("copy");
        QCOMPARE(importFiles(box, *copy, files).warnings, QStringList());
        QVERIFY2(Diff::between(graph, overlaid(graph, *copy->snapshot())).elements.empty(),
                 qPrintable(dump(*copy->snapshot())));
        QVERIFY(importFiles(box, *store, files).changesNothing());
    }

    void textThatWouldRunIsGuardedAndNumbersAreNot()
    {
        const Sandbox box;
        const SnapshotPtr graph = awkwardStore(box)->snapshot();
        QByteArray text;
        for (const Kind kind : {Kind::Node, Kind::Edge})
            must(writeCsv(*graph, kind, into(text)));
        QVERIFY(text.startsWith("\xef\xbb\xbfId,Name,Labels,"));
        for (const char* cell : {"\n'+47,'+47,", ",'=SUM(A1),", ",-100.10,'@cash\n"})
            QVERIFY2(text.contains(cell), text);
    }

    void aFailedWriteOrACancellationEndsTheExport()
    {
        const Sandbox box;
        const auto store = awkwardStore(box);
        const auto full = [](std::string_view) -> Status { return Error{ErrorCode::Io, "full"}; };
        QCOMPARE(writeCsv(*store->snapshot(), Kind::Edge, full).error().message, "full");
        QCOMPARE(writeXlsx(*store->snapshot(), full).error().message, "full");
        Progress progress;
        progress.cancel();
        QCOMPARE(writeCsv(*store->snapshot(), Kind::Edge, full, progress).error().code, ErrorCode::Cancelled);
        QCOMPARE(writeXlsx(*store->snapshot(), full, progress).error().code, ErrorCode::Cancelled);
        setValue(*store, "0042", "note", u'\'' + QString(40'000, u'x') + u'\'');
        QCOMPARE(writeXlsx(*store->snapshot(), full).error().code, ErrorCode::TooLarge);
    }
};

SKEIN_TEST(TableExportTest)

} // namespace skein::test

#include "table_export_test.moc"
