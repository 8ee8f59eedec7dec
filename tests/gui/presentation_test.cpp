#include "model/export/private_fields.h"
#include "model/views/exploring.h"
#include "tests/gui/workbench.h"
#include "ui/drawing/node_icons.h"

#include <QLineEdit>

namespace skein::test {

class PresentationTest : public QObject {
    Q_OBJECT

    static const Scene& scene(Workbench& bench)
    {
        bench.settle();
        return *bench.canvas().frame()->scene;
    }
    static QString legend(Workbench& bench)
    {
        QStringList entries;
        for (const LegendEntry& entry : scene(bench).legend)
            entries << entry.name + u':' + QString::number(entry.count);
        return entries.join(u'|');
    }
    static void group(Workbench& bench, const QString& name, const QStringList& members)
    {
        std::vector<ElementRef> nodes;
        for (const QString& id : members)
            nodes.push_back(bench.graph().find(Kind::Node, id.toStdString()));
        bench.document().select(Selection::of(nodes));
        bench.trigger("groups.new");
        QTest::keyClicks(&bench.find("answer"), name + u'\r');
        bench.settle();
    }
    /// "Outer:2 Inner:1<Outer", with the number of each one's own members.
    static QString groups(Workbench& bench)
    {
        QStringList all;
        const Scene& drawn = scene(bench);
        for (const SceneGroup& one : drawn.groups)
            all << one.name + u':' + QString::number(one.nodes.size()) +
                       (one.parent ? u'<' + drawn.groups[*one.parent].name : QString());
        all.sort();
        return all.join(u' ');
    }

private slots:
    void rulesColourByPropertyJoinTheLegendAndKeepSecrets()
    {
        Workbench bench;
        save(*bench.box.create(), lines("{'kind':'node','id':'ada','labels':['Person'],'props':{'home':'Elm Street'}}\n"
                                        "{'kind':'node','id':'bo','labels':['Person'],'props':{'home':'Ash Row'}}\n"
                                        "{'kind':'node','id':'hale','labels':['Company']}\n"
                                        "{'kind':'edge','id':'e','type':'OWNS','from':'ada','to':'hale'}\n"));
        bench.open();
        const auto look = [&](const char* id) { return scene(bench).nodes[bench.graph().find(Kind::Node, id).index]; };
        QVERIFY(look("ada").icon == iconNamed("person") && look("hale").icon == iconNamed("building"));
        bench.trigger("style.rules");
        bench.press("Add a Rule…");
        bench.choose("ruleSort", "Person");
        bench.choose("ruleProperty", "home");
        bench.choose("ruleTest", "is not");
        bench.find<QLineEdit>("ruleValue").setText("ash row");
        bench.choose("ruleColour", "Red");
        bench.choose("ruleIcon", "Star");
        bench.press("Save");
        bench.press("Add a Rule…");
        bench.choose("ruleSort", "OWNS");
        bench.choose("ruleColour", "Teal");
        bench.press("Save");
        QCOMPARE(legend(bench), "Company:1|Person:1|Person, home is not ash row:1|OWNS:1");
        QVERIFY(look("ada").icon == iconNamed("star") && look("ada").colour != look("bo").colour);
        QVERIFY(bench.canvas().frame()->edges.at(0).colour == 0xff0e9aa7);
        QTRY_COMPARE(bench.rows("styleRules").size(), 2);
        bench.press("Remove");
        bench.press("Close");
        QCOMPARE(legend(bench), "Company:1|Person:1|Person, home is not ash row:1");

        bench.trigger("file.export");
        QVERIFY(bench.exported("open.svg", "svg").contains("ash row"));
        bench.document().edit("Hide", [](const Snapshot&) -> Result<ChangeSet> {
            ChangeSet changes;
            markPrivate(changes, Name("home"), true);
            return changes;
        });
        bench.settle();
        bench.trigger("file.export");
        const QByteArray picture = bench.exported("careful.svg", "svg");
        QVERIFY(picture.contains(">ada<") && !picture.contains("ash row"));
    }

    void groupsNestFoldAndKeepTheirEdges()
    {
        Workbench bench("a>b b>c a>x b>x x>y");
        group(bench, "Pair", {"a", "b"});
        group(bench, "Three", {"a", "b", "c"});
        group(bench, "Lone", {"a"});
        QCOMPARE(groups(bench), "Lone:1<Pair Pair:1<Three Three:1");
        bench.trigger("groups.dissolve");
        QCOMPARE(groups(bench), "Pair:2<Three Three:1");

        bench.trigger("select.none");
        bench.trigger("view.fit");
        bench.settle();
        bench.doubleClick(bench.canvas().frame()->groups.at(0).title.center().toPoint());
        QTRY_COMPARE(scene(bench).byImportance.size(), 3U);
        QCOMPARE(scene(bench).captionOf(scene(bench).byImportance[0]), "Three (3)");
        QCOMPARE(scene(bench).edges.size(), 3U);
        QCOMPARE(bench.document().views().graph()->count(Kind::Node), 5U);

        const auto placeOfC = [&] {
            return (*bench.document().views().placement())[bench.graph().find(Kind::Node, "c").index].position();
        };
        const Point before = placeOfC();
        bench.drag(bench.positionOf("a"), bench.positionOf("a") + QPoint(0, 40));
        bench.settle();
        QCOMPARE(bench.selectedIds(), "a b c");
        QVERIFY(placeOfC().y > before.y + 20);

        bench.restart();
        bench.open();
        QCOMPARE(scene(bench).byImportance.size(), 3U);
        bench.trigger("groups.unfoldAll");
        bench.settle();
        bench.clickNode("c");
        bench.trigger("groups.move");
        bench.choose("groupChoice", "Pair");
        bench.press("Move");
        QCOMPARE(groups(bench), "Pair:3<Three Three:0");
        createView(bench.document(), "Other", Selection::allOf(bench.graph()));
        QTRY_COMPARE(groups(bench), "");
    }

    void aMergeInAViewLeavesTheKeptNodeThere()
    {
        Workbench bench("a>x b>x");
        const auto node = [&](const char* id) { return bench.graph().find(Kind::Node, id); };
        createView(bench.document(), "Lead", Selection::of({node("b"), node("x")}));
        QTRY_COMPARE(ids(*bench.document().views().graph()), "b x");
        bench.document().select(Selection::of({node("a"), node("b")}));
        bench.trigger("duplicates.merge");
        bench.press("As “a”");
        QTRY_COMPARE(ids(*bench.document().views().graph()), "a x");
        bench.trigger("edit.undo");
        QTRY_COMPARE(ids(*bench.document().views().graph()), "b x");
    }
};

SKEIN_TEST(PresentationTest)

} // namespace skein::test

#include "presentation_test.moc"
