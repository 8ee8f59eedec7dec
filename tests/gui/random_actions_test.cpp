#include "model/history/timeline.h"
#include "tests/gui/workbench.h"
#include "tests/support/put.h"

#include <random>

namespace skein::test {

namespace {

/// One person's part of the graph. No two nodes have more than one edge between them.
struct ModelPart {
    std::map<int, QString> nodes;
    std::set<std::pair<int, int>> edges;

    void remove(int node)
    {
        nodes.erase(node);
        std::erase_if(edges, [node](const auto& edge) { return edge.first == node || edge.second == node; });
    }
    QStringList lines() const
    {
        QStringList all;
        for (const auto& node : nodes)
            all << node.second;
        for (const auto& [from, to] : edges)
            all << nodes.at(from) + u'>' + nodes.at(to);
        return all;
    }
};

QString nameAt(const Snapshot& graph, Index node)
{
    return toQString(graph.content({Kind::Node, node}).find(keys::name()).value_or(ValueView()).text());
}

QString inOrder(QStringList lines)
{
    lines.sort();
    return lines.join(u' ');
}

QString outlineOf(const Snapshot& graph)
{
    QStringList all;
    graph.forEachLive(Kind::Node, [&](const Version& node) { all << nameAt(graph, node.element); });
    graph.forEachLive(Kind::Edge,
                      [&](const Version& edge) { all << nameAt(graph, edge.from) + u'>' + nameAt(graph, edge.to); });
    return inOrder(all);
}

/// Does seeded things in the window, and the same to a model. The user and a colleague each keep to their own nodes.
class RandomUser {
public:
    RandomUser(const QString& format, unsigned seed) : m_chance(seed)
    {
        m_bench.box.createAs(format);
        m_bench.open();
    }

    void run(int rounds)
    {
        using Step = std::pair<const char*, void (RandomUser::*)()>;
        std::vector<Step> deck = {
            {"add", &RandomUser::add},          {"add", &RandomUser::add},          {"add", &RandomUser::add},
            {"connect", &RandomUser::connect},  {"connect", &RandomUser::connect},  {"rename", &RandomUser::rename},
            {"reverse", &RandomUser::reverse},  {"delete", &RandomUser::remove},    {"undo", &RandomUser::undoAndRedo},
            {"undo", &RandomUser::undoAndRedo}, {"travel", &RandomUser::travel},    {"arrival", &RandomUser::receive},
            {"arrival", &RandomUser::receive},  {"look", &RandomUser::look},        {"look", &RandomUser::look},
            {"look", &RandomUser::look},        {"close", &RandomUser::closeMidJob}};
        for (int round = 0; round < rounds; ++round) {
            for (size_t left = deck.size(); left > 0 && !QTest::currentTestFailed(); --left) {
                std::swap(deck[below(left)], deck[left - 1]);
                m_done << deck[left - 1].first;
                (this->*deck[left - 1].second)();
                compare();
            }
        }
        if (QTest::currentTestFailed()) {
            qInfo("After: %s", qPrintable(m_done.join(u' ')));
            return;
        }
        m_bench.restart();
        QCOMPARE(outlineOf(*m_bench.box.open("case", "stranger")->snapshot()), expected());
    }

private:
    size_t below(size_t limit) { return m_chance() % limit; }
    template <class Items>
    auto pick(const Items& items)
    {
        return *std::next(items.begin(), std::ptrdiff_t(below(items.size())));
    }
    Document& document() const { return m_bench.document(); }
    QString expected() const { return inOrder(m_ours.lines() + m_theirs.lines()); }
    QString newName() { return u'n' + QString::number(++m_names); }

    Index indexOf(int node) const
    {
        Index found = noIndex;
        m_bench.graph().forEachLive(Kind::Node, [&](const Version& version) {
            if (nameAt(m_bench.graph(), version.element) == m_ours.nodes.at(node))
                found = version.element;
        });
        return found;
    }
    void act(const char* action, const Selection& selection)
    {
        m_bench.canvas().setFocus();
        document().select(selection);
        m_bench.trigger(action);
    }
    void beginEdit()
    {
        m_undo.push_back(m_ours);
        m_redo.clear();
    }
    void enterName(const QString& name) { QTest::keyClicks(&m_bench.find("nameEditor"), name + u'\r'); }

    void compare()
    {
        std::ignore = QTest::qWaitFor(
            [&] { return document().edits().isEmpty() && outlineOf(m_bench.graph()) == expected(); }, 30'000);
        QCOMPARE(outlineOf(m_bench.graph()), expected());
        QCOMPARE(m_bench.isShowing("message") ? m_bench.dialogText() : QString(), QString());
        if (const Timeline timeline = Timeline::of(document().present(), Timeline::Bursts::Apart);
            !timeline.revisions().empty())
            m_past.emplace_back(timeline.revisions().back().stamp, expected());
    }

    void add()
    {
        beginEdit();
        const QString name = newName();
        m_ours.nodes[m_names] = name;
        act("edit.add", {});
        enterName(name);
    }

    void connect()
    {
        if (m_ours.nodes.size() < 2)
            return add();
        int from = pick(m_ours.nodes).first;
        int to = pick(m_ours.nodes).first;
        if (indexOf(to) < indexOf(from))
            std::swap(from, to);
        if (from == to || m_ours.edges.contains({from, to}) || m_ours.edges.contains({to, from}))
            return;
        beginEdit();
        m_ours.edges.emplace(from, to);
        act("edit.connect", Selection({indexOf(from), indexOf(to)}, {}));
    }

    void rename()
    {
        if (m_ours.nodes.empty())
            return;
        beginEdit();
        const int node = pick(m_ours.nodes).first;
        act("edit.rename", ElementRef{Kind::Node, indexOf(node)});
        enterName(m_ours.nodes[node] = newName());
    }

    void reverse()
    {
        if (m_ours.edges.empty())
            return connect();
        beginEdit();
        const auto [from, to] = pick(m_ours.edges);
        ElementRef edge;
        m_bench.graph().forEachEdgeOf(indexOf(from), [&, end = indexOf(to)](const Version& version) {
            if (version.to == end)
                edge = {Kind::Edge, version.element};
        });
        act("edit.reverse", edge);
        m_ours.edges.erase({from, to});
        m_ours.edges.emplace(to, from);
    }

    void remove()
    {
        if (m_ours.nodes.empty())
            return;
        beginEdit();
        const int node = pick(m_ours.nodes).first;
        act("edit.delete", ElementRef{Kind::Node, indexOf(node)});
        m_bench.press("Delete");
        m_ours.remove(node);
    }

    void undoAndRedo()
    {
        const auto take = [&](const char* action, std::vector<ModelPart>& from, std::vector<ModelPart>& to) {
            for (size_t steps = below(3) + (&from == &m_undo); steps > 0 && !from.empty(); --steps) {
                m_bench.trigger(action);
                to.push_back(std::exchange(m_ours, from.back()));
                from.pop_back();
                compare();
            }
        };
        take("edit.undo", m_undo, m_redo);
        take("edit.redo", m_redo, m_undo);
    }

    void travel()
    {
        if (m_past.empty())
            return;
        // The first journey is overtaken by the second.
        document().show({Moment::at(pick(m_past).first), Moment::at(pick(m_past).first)});
        const auto [stamp, outline] = pick(m_past);
        document().show({Moment::at(stamp)});
        QTRY_VERIFY_WITH_TIMEOUT(!document().isTravelling(), 30'000);
        QCOMPARE(outlineOf(m_bench.graph()), outline);
        QVERIFY(!m_bench.window->commands()["edit.add"]->isEnabled());
        m_bench.trigger("history.now");
    }

    void receive()
    {
        // Two versions of an fgraph file wait for the user to merge them. The other formats merge by themselves.
        if (document().facts()) {
            document().sync().syncNow();
            QTRY_VERIFY_WITH_TIMEOUT(!document().store()->hasUnpublished(), 30'000);
        }
        const auto idOf = [](int node) { return "theirs" + std::to_string(node); };
        ChangeSet changes;
        const int other = m_theirs.nodes.empty() ? 0 : pick(m_theirs.nodes).first;
        const QString name = newName();
        m_theirs.nodes[m_names] = name;
        putNode(changes, idOf(m_names), Content().set(keys::name(), Value::text(name.toStdString())));
        if (other != 0 && below(3) == 0) {
            m_theirs.remove(other);
            changes.remove(Kind::Node, idOf(other));
        } else if (other != 0) {
            m_theirs.edges.emplace(other, m_names);
            putEdge(changes, idOf(m_names) + "edge", "KNOWS", idOf(other), idOf(m_names));
        }
        save(*m_bench.colleague(), std::move(changes), "Ben");
        document().sync().syncNow();
    }

    void look()
    {
        static constexpr std::array actions = {
            "show.history", "show.diff",      "show.conflicts", "show.sync",  "show.nodes", "show.edges", "show.search",
            "show.totals",  "show.inspector", "store.doctor",   "select.all", "view.fit",   "view.zoomIn"};
        m_bench.window->commands()[pick(actions)]->trigger();
    }

    /// With an edit still queued, and a check and a journey under way.
    void closeMidJob()
    {
        add();
        m_bench.window->commands()["store.doctor"]->trigger();
        if (!m_past.empty())
            document().show({Moment::at(pick(m_past).first)});
        if (below(2) == 0) {
            m_bench.restart();
        } else {
            m_bench.window->commands()["file.close"]->trigger();
            QTRY_VERIFY_WITH_TIMEOUT(!document().isOpen(), 30'000);
        }
        m_bench.open();
    }

    Workbench m_bench;
    std::mt19937 m_chance;
    int m_names = 0;
    ModelPart m_ours;
    ModelPart m_theirs;
    std::vector<ModelPart> m_undo;
    std::vector<ModelPart> m_redo;
    std::vector<std::pair<Stamp, QString>> m_past;
    QStringList m_done;
};

} // namespace

/// SKEIN_WINDOW_SEEDS=20 runs more seeds.
class RandomActionsTest : public QObject {
    Q_OBJECT

private slots:
    void theStoreEqualsTheModel_data()
    {
        QTest::addColumn<QString>("format");
        QTest::addColumn<unsigned>("seed");
        unsigned seed = 0;
        for (int left = std::max(qEnvironmentVariableIntValue("SKEIN_WINDOW_SEEDS"), 1); left > 0; --left) {
            for (const char* format : {"folder", "fgraph", "crystal", "mgraph"}) {
                ++seed;
                QTest::addRow("%s %u", format, seed) << format << seed;
            }
        }
    }

    void theStoreEqualsTheModel()
    {
        QFETCH(QString, format);
        QFETCH(unsigned, seed);
        RandomUser(format, seed).run(3);
    }
};

SKEIN_TEST(RandomActionsTest)

} // namespace skein::test

#include "random_actions_test.moc"
