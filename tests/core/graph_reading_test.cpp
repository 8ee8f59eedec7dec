#include "storage/exchange/graphs/conventions.h"
#include "storage/exchange/graphs/graph_files.h"

#include "tests/support/graph_samples.h"

namespace skein::test {

class GraphReadingTest : public QObject {
    Q_OBJECT

    Sandbox m_sandbox;

    ReadGraph read(const QString& name, QByteArray text)
    {
        m_sandbox.write(name, text.replace('\'', '"'));
        return ReadGraph::of(m_sandbox.path(name));
    }
    /// Enough for several of the pieces that are parsed side by side, one to a line.
    static QByteArray manyNodes(char prefix)
    {
        QByteArray text;
        for (int node = 0; node < 20'000; ++node)
            text += "<node id='" + (prefix + QByteArray::number(node)) + "' label='Someone &amp; someone else'/>\r\n";
        return text;
    }
    static Look lookOf(const ReadGraph& file, const char* id) { return Look::of(*file.graph, Uuid::forId(id)); }
    /// "outer:a,b inner<outer:c"
    static QString groupsOf(const ReadGraph& file)
    {
        QStringList all;
        std::map<Uuid, QString> names;
        for (const NodeGroup& group : NodeGroup::allOf(*file.graph)) {
            QStringList members;
            for (const Uuid& member : group.members)
                members << toQString(file.graph->id(file.graph->find(Kind::Node, member)));
            names[group.id] = toQString(group.name);
            all << names[group.id] + (group.parent ? '<' + names[*group.parent] : "") + ':' + members.join(u',');
        }
        all.sort();
        return all.join(u' ');
    }

private slots:
    void countsOfRealFiles_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("counts");
        QTest::newRow("gexf") << "data/les-miserables/les-miserables.gexf"
                              << "77 nodes, 254 edges, 254 undirected, top degree 36, 0 groups";
        QTest::newRow("graphml") << "data/les-miserables/lesmis.graphml"
                                 << "77 nodes, 254 edges, 254 undirected, top degree 36, 0 groups";
        QTest::newRow("yEd") << "data/yed-nested-groups/yed_created_edges_deeper.graphml"
                             << "5 nodes, 4 edges, 0 undirected, top degree 3, 2 groups";
        QTest::newRow("canvas") << "data/json-canvas/sample.canvas"
                                << "4 nodes, 1 edges, 0 undirected, top degree 1, 1 groups";
    }
    void countsOfRealFiles()
    {
        SKEIN_NEED_SHARED_DATA();
        QFETCH(QString, path);
        const ReadGraph file = ReadGraph::of(sharedPath(path));
        const Snapshot& graph = *file.graph;
        std::vector<int> degrees(graph.indexLimit(Kind::Node));
        int undirected = 0;
        graph.forEachLive(Kind::Edge, [&](const Version& edge) {
            ++degrees[edge.from];
            ++degrees[edge.to];
            undirected += edge.undirected;
        });
        QTEST(QStringLiteral("%1 nodes, %2 edges, %3 undirected, top degree %4, %5 groups")
                  .arg(graph.count(Kind::Node))
                  .arg(graph.count(Kind::Edge))
                  .arg(undirected)
                  .arg(*std::max_element(degrees.begin(), degrees.end()))
                  .arg(NodeGroup::allOf(graph).size()),
              "counts");
        QCOMPARE(file.warnings + file.rejected, QStringList());
    }

    void aMisspeltNamespaceLosesNoDrawing()
    {
        SKEIN_NEED_SHARED_DATA();
        const ReadGraph file = ReadGraph::of(sharedPath("data/les-miserables/les-miserables.gexf"));
        QCOMPARE(described(*file.graph, Kind::Node, "11"), "{'name':'Valjean','modularity_class':1}");
        QCOMPARE(lookOf(file, "11").colour, Rgb(0xf55b5b));
        QCOMPARE(lookOf(file, "11").centre, (Spot{-87.93029, -6.8120565}));
    }

    void yedLabelsGeometryAndGroups()
    {
        SKEIN_NEED_SHARED_DATA();
        const ReadGraph file = ReadGraph::of(sharedPath("inputs/12-yed-groups.graphml"));
        QCOMPARE(ids(*file.graph), "n0 n1::n0 n1::n1");
        QCOMPARE(described(*file.graph, Kind::Node, "n0"), "{'name':'Ferryman'}");
        QCOMPARE(described(*file.graph, Kind::Node, "n1::n1"), "{'name':'Lighthouse'}");
        QCOMPARE(groupsOf(file), "Act One:n1::n0,n1::n1");
        QCOMPARE(lookOf(file, "n1::n0").centre, (Spot{240, 20}));
        QCOMPARE(described(*file.graph, Kind::Edge, "e0"), "n0 waits at n1::n0 {'$directed':false}");
        const QString nested =
            groupsOf(ReadGraph::of(sharedPath("data/yed-nested-groups/yed_created_edges_deeper.graphml")));
        QVERIFY2(nested.contains("<Northern Italy:n2::n2::n0") && !nested.contains("Folder"), qPrintable(nested));
    }

    void followTheMoneyLinksAreEdges()
    {
        SKEIN_NEED_SHARED_DATA();
        const ReadGraph file = ReadGraph::of(sharedPath("inputs/19-mixed-dates.ijson"));
        QCOMPARE(ids(*file.graph) + ", " + ids(*file.graph, Kind::Edge), "c1 p1, o1 t1 t2 t3");
        QCOMPARE(described(*file.graph, Kind::Node, "p1"),
                 "Person {'name':{'$several':['Edda Voss','E. Voss']},'proof':'doc9'}");
        QCOMPARE(described(*file.graph, Kind::Edge, "o1"),
                 "p1 Ownership c1 "
                 "{'startDate':{'$date':'2018'},'endDate':{'$date':'2020-06'},'percentage':{'$decimal':'60'}}");
        QCOMPARE(file.warnings, {"The source document “doc9”, named on line 2, is missing from the file."});
    }

    void followTheMoneyFragmentsReferencesAndSharedPayments()
    {
        const ReadGraph file = read(
            "leak.ftm.json", "{'id':'a','schema':'LegalEntity','properties':{'name':['A'],'addressEntity':['home']},'"
                             "datasets':['leak']}\r\n\r\n"
                             "{'id':'a','schema':'Person','properties':{'name':['A','Ann']}}\n"
                             "{'id':'home','schema':'Address','properties':{}}\n"
                             "{'id':'pay','schema':'Payment','properties':{'payer':['a'],'beneficiary':['a','home']}}\n"
                             "{'schema':'Person'}");
        QCOMPARE(described(*file.graph, Kind::Node, "a"),
                 "Person {'name':{'$several':['A','Ann']},'ftm:datasets':['leak']}");
        QCOMPARE(described(*file.graph, Kind::Edge, "#0"), "a addressEntity home {}");
        QCOMPARE(ids(*file.graph), "a home pay");
        QCOMPARE(file.graph->count(Kind::Edge), 4U);
        QCOMPARE(file.rejected, {"6: The entity has no id."});
    }

    void canvasGroupsByGeometry()
    {
        SKEIN_NEED_SHARED_DATA();
        const ReadGraph file = ReadGraph::of(sharedPath("inputs/20-no-sides.canvas"));
        QCOMPARE(groupsOf(file), "Suspects:a");
        QCOMPARE(described(*file.graph, Kind::Node, "a"), "{'name':'Cook','text':'Cook\\nhas the key'}");
        QCOMPARE(described(*file.graph, Kind::Node, "b"), "{'name':'Pantry','mood':'tense'}");
        QCOMPARE(described(*file.graph, Kind::Edge, "e1"), "a seen near b {}");
        QCOMPARE(described(*file.graph, Kind::Edge, "e2"), "a LINKS_TO b {'$directed':false}");
    }

    void canvasNestingAndEdgesToGroups()
    {
        const ReadGraph file =
            read("acts.canvas", "{'nodes':[\n"
                                "{'id':'in','type':'group','label':'Scene','x':10,'y':10,'width':200,'height':200},\n"
                                "{'id':'out','type':'group','label':'Act','x':0,'y':0,'width':900,'height':900},\n"
                                "{'id':'a','type':'text','text':'# A','x':20,'y':20,'width':50,'height':50},\n"
                                "{'id':'b','type':'file','file':'notes/b.md','x':500,'y':500,'width':50,'height':50},\n"
                                "{'id':'a','type':'text','text':'again, [with] \\\\ marks'}],\n"
                                "'edges':[{'id':'e','fromNode':'in','toNode':'b','fromEnd':'arrow','toEnd':'none'}]}");
        QCOMPARE(groupsOf(file), "Act:b Scene<Act:a,in");
        QCOMPARE(described(*file.graph, Kind::Edge, "e"), "b LINKS_TO in {}");
        QCOMPARE(described(*file.graph, Kind::Node, "b"), "{'name':'b.md','file':'notes/b.md'}");
        QCOMPARE(file.rejected, {"6: The node on line 4 has the id “a” already."});
    }

    void gexfOfEveryVersion()
    {
        const ReadGraph file = read(
            "odd.gexf",
            "<gexf><graph timeformat='double' defaultedgetype='directed'>\n"
            "<attributes class='node'><attribute id='0' title='age' type='integer'><default>7</default></attribute>"
            "<attribute id='1' title='tags' type='liststring'/></attributes><nodes>\n"
            "<node id='a' label='A' timestamps='&lt;[1, 2.5]&gt;' mood='calm'><attvalues><attvalue id='0' value='old'/>"
            "<attvalue for='1' value='x|y'/></attvalues><viz:color hex='#f80'/><viz:position x='0.1' y='0.2'/>\n"
            "<nodes><node id='b' startopen='3'><attvalues><attvalue for='1' value='[p, &apos;q, "
            "r&apos;]'/></attvalues><viz:position x='0.9' y='0.2'/></node></nodes></node>\n"
            "</nodes><edges><edge id='e' source='a' target='b' kind='pays' label='rent' weight='2.5' type='mutual'/>\n"
            "<edge id='e' source='a' target='ghost'/>\n<edge source='a'/></edges></graph></gexf>");
        QCOMPARE(described(*file.graph, Kind::Node, "a"),
                 "{'name':'A','mood':'calm','age':'old','tags':['x','y'],'spells':{'$timed':[{'value':true,'start':1,'"
                 "end':1},{'value':true,'start':2.5,'end':2.5}]}}");
        QCOMPARE(described(*file.graph, Kind::Node, "b"),
                 "{'tags':['p','q, r'],'age':7,'spells':{'$timed':[{'value':true,'start':3,'excludes_start':true}]}}");
        QCOMPARE(described(*file.graph, Kind::Edge, "e"), "a pays b {'$weight':2.5,'label':'rent','$directed':false}");
        QCOMPARE(ids(*file.graph), "a b ghost");
        QCOMPARE(groupsOf(file), "A:a,b");
        QCOMPARE(lookOf(file, "a").colour, Rgb(0xff8800));
        QVERIFY(lookOf(file, "b").centre->x - lookOf(file, "a").centre->x > 50);
        QCOMPARE(file.rejected, {"7: The edge has no target."});
        QCOMPARE(file.warnings.size(), 3);
    }

    void graphMlOfOtherPrograms()
    {
        const ReadGraph file = read(
            "odd.graphml", "<?xml version='1.0' encoding='windows-1252'?><graphml>"
                           "<key id='k' for='edge' attr.name='sure' attr.type='boolean'><default>true</default></key>"
                           "<key id='l' for='edge' attr.name='label'/><key id='m' for='node' attr.name='entity'/>\n"
                           "<graph edgedefault='undirected'><edge source='a' target='a' directed='true'><data "
                           "key='l'>OWES</data></edge>"
                           "<node id='a' labels=':Firm:Donor'><data key='m'><p:Entity type='x'>1 &lt; "
                           "2</p:Entity></data><data key='sum'>5 \x80</data></node>\n"
                           "<hyperedge><endpoint node='a'/></hyperedge></graph></graphml>");
        QCOMPARE(described(*file.graph, Kind::Node, "a"),
                 R"(Firm Donor {'entity':'<Entity type=\'x\'>1 &lt; 2</Entity>','sum':'5 €'})");
        QCOMPARE(described(*file.graph, Kind::Edge, "#0"), "a OWES a {'sure':true}");
        QCOMPARE(file.rejected.size(), 1);
    }

    void badFilesNameLineAndCause_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("error");
        const auto row = [](const char* name, const QByteArray& text, const char* error) {
            QTest::newRow(name) << name << text << error;
        };
        row("cut.gexf", "<gexf>\n<graph>\n<nodes>", "line 3: The file ends too early");
        row("ampersand.graphml", "<graphml>\n<node id='R&D'/></graphml>", "line 2: This is not valid XML");
        row("other.graphml", "<html/>", "line 1: This is not a GraphML file");
        row("entity.gexf", "<!DOCTYPE gexf [\n<!ENTITY a 'aaaa'>]><gexf>&a;</gexf>",
            "line 2: The file uses the XML entity “a”");
        row("outside.gexf", "<!DOCTYPE gexf [<!ENTITY b SYSTEM 'beside.txt'>]><gexf>&b;</gexf>",
            "line 1: The file uses the XML entity “b”");
        row("deep.graphml", "<graphml>" + QByteArray("<node><graph>").repeated(5000),
            "line 1: Elements are nested more than 256");
        row("deep.canvas", "{\"a\":" + QByteArray(5000, '[') + QByteArray(5000, ']') + '}',
            "line 1: A value is nested more than 200");
        row("comma.canvas", "{\n\"nodes\":[\n{\"id\" \"a\"}]}", "line 3: This is not valid JSON");
        row("cut.ijson",
            "{\"id\":\"a\",\"schema\":\"Person\"}\n{\"id\":", "line 2: The line is not a valid JSON object");
        row("empty.canvas", "\n", "The file is empty");
        row("empty.ijson", "", "The file is empty");
        row("mac.ijson", "{\"id\":\"a\",\"schema\":\"Person\"}\r\r{", "line 3: The line is not a valid JSON object");
        row("late.gexf", "<gexf>\n" + manyNodes('a') + "<node id='R&D'/>" + manyNodes('b'),
            "line 20002: This is not valid XML");
        row("other.jsonl", "\n{\"a\":1}", "line 2: This is neither");
    }
    void badFilesNameLineAndCause()
    {
        QFETCH(QString, name);
        QFETCH(QByteArray, text);
        QFETCH(QString, error);
        m_sandbox.write(name, text);
        const auto result = readGraphFile(m_sandbox.path(name), {});
        QVERIFY(!result);
        QVERIFY2(result.error().text().contains(name + (error.startsWith("line") ? ", " : ": ") + error),
                 qPrintable(result.error().text()));
    }

    void longXmlMeansTheSameInPieces()
    {
        const ReadGraph file =
            read("long.gexf", "<gexf><graph><nodes>\n" + manyNodes('a') + "<!--" + manyNodes('b') + "--><![CDATA[" +
                                  manyNodes('c') + "]]><node id='parent'><nodes>" + manyNodes('d') +
                                  "</nodes></node><node id='d10000'/>" + manyNodes('e') + "</nodes></graph></gexf>");
        QCOMPARE(file.graph->count(Kind::Node), 60'001U);
        QCOMPARE(described(*file.graph, Kind::Node, "e15000"), "{'name':'Someone & someone else'}");
        QCOMPARE(NodeGroup::allOf(*file.graph).at(0).members.size(), 20'001U);
        QCOMPARE(file.rejected, {"80002: The node on line 70002 has the id “d10000” already."});
    }

    void aTagOfManyPiecesIsReadWholeWhereverItStands()
    {
        const QByteArray label(3'000'000, 'x');
        for (const QByteArray& after : {QByteArray(), manyNodes('b')}) {
            const ReadGraph file =
                read("long-tag.gexf", "<gexf><graph><nodes>" + manyNodes('a') + "<node id='long' label='" + label +
                                          "'/>" + after + "</nodes></graph></gexf>");
            QCOMPARE(file.graph->count(Kind::Node), after.isEmpty() ? 20'001U : 40'001U);
            QVERIFY(valueOf(*file.graph, "long", "name") == '"' + label + '"');
        }
    }
    void whatAPrologSaysHoldsInEveryPiece()
    {
        const QByteArray body =
            "<gexf>" + manyNodes('a') + "<node id='z' label='\xc3\xa9'/>" + manyNodes('b') + "</gexf>";
        const ReadGraph latin = read("latin.gexf", "<?xml version='1.0' encoding='ISO-8859-1'?>" + body);
        QCOMPARE(described(*latin.graph, Kind::Node, "z"), "{'name':'Ã©'}");
        const ReadGraph typed = read("typed.gexf", "<!DOCTYPE gexf [<!ATTLIST node mood CDATA 'calm'>]>" + body);
        QCOMPARE(described(*typed.graph, Kind::Node, "z"), "{'name':'é','mood':'calm'}");
    }

    void anEntityInManyFragmentsHasEachValueOnce()
    {
        QByteArray text;
        for (int line = 0; line < 40'000; ++line)
            text += "{'id':'a','schema':'Person','properties':{'alias':['" + QByteArray::number(line / 2) + "']}}\r";
        const ReadGraph file = read("fragments.ijson", text);
        const ContentView content = file.graph->content(file.graph->find(Kind::Node, "a"));
        QCOMPARE(content.find(Name("alias")).value_or(ValueView()).items().size(), 20'000U);
    }

    void eachCardOfAWideCanvasFindsItsGroup()
    {
        QString cards;
        QStringList expected;
        for (int at = 0; at < 100; ++at) {
            const QString place = QString("'x':%1,'y':%2").arg(at % 10 * 100).arg(at / 10 * 100);
            cards += QString("{'id':'g%1','type':'group','label':'G%1',%2,'width':90,'height':90},{'id':'c%1',%2,'"
                             "width':9,'height':9},")
                         .arg(at)
                         .arg(place);
            expected << QString("G%1:c%1").arg(at);
        }
        expected.sort();
        QCOMPARE(groupsOf(read("wide.canvas", "{'nodes':[" + cards.chopped(1).toUtf8() + "]}")), expected.join(u' '));
    }

    void followTheMoneyTypedByHand()
    {
        const ReadGraph file = read("hand.ijson", "{'id':'a','schema':' Person','properties':{'birthDate':['4 Mar "
                                                  "1970'],'deathDate':['04/03/2019']}}\n{'id':'b','schema':'Persn'}");
        QCOMPARE(described(*file.graph, Kind::Node, "a"),
                 "Person {'birthDate':{'$date':'1970-03-04'},'deathDate':'04/03/2019'}");
        QCOMPARE(file.warnings.size(), 2);
    }

    void readingCanBeCancelled()
    {
        Progress progress;
        progress.cancel();
        for (const QString& pattern : graphFileFilter().split(u' ')) {
            m_sandbox.write("stop" + pattern.mid(1), R"({"id":"a","schema":"Person"})");
            QCOMPARE(readGraphFile(m_sandbox.path("stop" + pattern.mid(1)), progress).error().code,
                     ErrorCode::Cancelled);
        }
    }
};

SKEIN_TEST(GraphReadingTest)

} // namespace skein::test

#include "graph_reading_test.moc"
