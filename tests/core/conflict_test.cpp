#include "model/history/conflicts.h"
#include "tests/support/foreign_lines.h"
#include "tests/support/sandbox.h"

#include <random>

namespace skein::test {

namespace {

/// Devices with folders of their own, between which a test carries files.
struct Team {
    /// Each member's clock is `pace` ahead of the one before.
    Team(size_t size, const QString& graph, Micros pace = 3600 * microsPerSecond)
    {
        save(*must(Store::create(box.path("0"), {box.device("maker")})), sketch(graph));
        for (size_t member = 0; member < size; ++member) {
            box.copy("0", QString::number(member));
            Device device = box.device(QString::number(member));
            device.now = [this, skew = Micros(member) * pace] { return (clock += 1000) + skew; };
            device.random = [member] { return member + 1; };
            stores.push_back(must(Store::open(box.path(QString::number(member)), {device})));
        }
    }

    Store& operator[](size_t member) const { return *stores[member]; }

    void deliver(size_t from, size_t to, const std::function<bool()>& takes) const
    {
        for (const auto& [name, bytes] : box.files(QString::number(from)).toStdMap()) {
            if (const QString target = QString::number(to) + u'/' + name; !QFile::exists(box.path(target)) && takes())
                box.write(target, bytes);
        }
        must(stores[to]->refresh({}));
    }

    void deliverAll() const
    {
        for (size_t pair = 0; pair < stores.size() * stores.size(); ++pair)
            deliver(pair / stores.size(), pair % stores.size(), [] { return true; });
    }

    size_t rewrite(size_t member) const
    {
        const size_t count = must(rewriteLostEdits(*stores[member])).size();
        must(stores[member]->publish({}));
        return count;
    }

    Conflicts conflicts(size_t member) const { return Conflicts::of(stores[member]->snapshot()); }

    void settle(size_t member, size_t which, Settling settling) const
    {
        const Conflicts open = conflicts(member);
        must(stores[member]->commit(settleEdit(open, open.all.at(which), settling), {}, {}));
        must(stores[member]->publish({}));
    }

    Micros clock = systemTime() + 60 * microsPerSecond;
    Sandbox box;
    std::vector<std::unique_ptr<Store>> stores;
};

/// Every edit sets a field to a number never used before, so what became of it can be told from the values alone.
class EditLedger {
public:
    void edit(Store& store, std::mt19937& chance)
    {
        const QByteArray node = QByteArray::number(qulonglong(chance() % 3));
        const QByteArray key = "p" + QByteArray::number(qulonglong(chance() % 4));
        const SnapshotPtr graph = store.snapshot();
        if (!graph->isLive(graph->find(Kind::Node, node.constData())))
            return;
        const bool deletes = chance() % 25 == 0;
        for (const auto& [value, place] : m_edits) {
            if (place.first == node && (deletes || place.second == key) && valueOf(*graph, node, place.second) == value)
                m_replaced.insert(value);
        }
        const QString value = QString::number(m_edits.size());
        if (deletes) {
            removeNode(store, node);
        } else {
            m_edits[value] = {node, key};
            setValue(store, node, key, value);
        }
    }

    /// Whoever settles a conflict has seen both sides of what clashes.
    void noteSettling(const Conflicts& conflicts, const Conflict& conflict)
    {
        const Snapshot& graph = *conflicts.graph;
        const std::vector<Name> clashes = conflict.merge(graph).clashes;
        for (const Index version : {conflict.lost, graph.winner(conflict.element)}) {
            for (const Fields side = Fields::of(graph, Kind::Node, version); const auto& [field, value] : side.all()) {
                if (clashes.empty() || clashes[0] == fields::existence() ||
                    std::count(clashes.begin(), clashes.end(), field) > 0)
                    m_replaced.insert(QString::number(value.view().toInteger()));
            }
        }
    }

    QStringList unaccountedFor(const Conflicts& conflicts) const
    {
        QStringList lost;
        const Snapshot& graph = *conflicts.graph;
        for (const auto& [value, place] : m_edits) {
            const auto holdsIt = [&, &value = value, &place = place](const Conflict& conflict) {
                return Fields::of(graph, Kind::Node, conflict.lost)[Name(place.second.constData())] ==
                       Value::integer(value.toInt());
            };
            if (valueOf(graph, place.first, place.second) != value && !m_replaced.contains(value) &&
                std::none_of(conflicts.all.begin(), conflicts.all.end(), holdsIt))
                lost << value;
        }
        return lost;
    }

private:
    std::map<QString, std::pair<QByteArray, QByteArray>> m_edits;
    QSet<QString> m_replaced;
};

} // namespace

class ConflictTest : public QObject {
    Q_OBJECT

private slots:
    void anOverwrittenEditIsListedUntilItsOwnDeviceWritesItAgain()
    {
        Team team(2, "a");
        setValue(team[0], "a", "text", "'one\\ntwo'");
        team.deliverAll();
        setValue(team[0], "a", "text", "'ONE\\ntwo'");
        setValue(team[0], "a", "x", "1");
        setValue(team[1], "a", "text", "'one\\nTWO'");
        team.deliverAll();
        QCOMPARE(team.conflicts(1).all.size(), 1U);
        QCOMPARE(team.rewrite(1), 0U);
        QCOMPARE(team.rewrite(0), 1U);
        team.deliverAll();
        QCOMPARE(valueOf(*team[1].snapshot(), "a", "text") + valueOf(*team[1].snapshot(), "a", "x"), R"("ONE\nTWO"1)");
        QCOMPARE(team.conflicts(1).all.size(), 0U);
    }

    void rewritingWaitsForTheWholeTransaction()
    {
        Team team(2, "a b");
        setValue(team[0], "a", "x", "1");
        save(team[1], lines("{'kind':'node','id':'a','props':{'name':'a','y':2}}\n{'kind':'edge','id':'e','type':'T','"
                            "from':'a','to':'b'}"));
        team.box.copy("1/nodes", "0/nodes");
        must(team[0].refresh({}));
        QCOMPARE(team.rewrite(0), 0U);
        team.deliverAll();
        QCOMPARE(team.rewrite(0), 1U);
    }

    void theThreeClashesAreListedForEveryoneAndSettledByAnyone()
    {
        Team team(3, "a b>c d e");
        setValue(team[0], "a", "x", "0");
        setValue(team[1], "a", "x", "1");
        setValue(team[0], "b", "x", "0");
        removeNode(team[1], "b");
        save(team[0], lines("{'kind':'edge','id':'d>e','type':'T','from':'d','to':'e'}"));
        removeNode(team[1], "d");
        team.deliverAll();
        QCOMPARE(team.rewrite(0), 0U);
        for (size_t left = 3; left > 0; --left) {
            QCOMPARE(team.conflicts(0).all.size(), left);
            team.settle(2, 0, Settling::KeepLoser);
            team.deliverAll();
        }
        QCOMPARE(team.conflicts(1).all.size(), 0U);
        QCOMPARE(ids(*team[1].snapshot(), Kind::Edge), "b>c d>e");
        QCOMPARE(valueOf(*team[1].snapshot(), "a", "x") + valueOf(*team[1].snapshot(), "b", "x"), "00");
    }

    void theSameImportOnTwoDevicesIsNoConflict()
    {
        Team team(2, "z");
        save(team[0], sketch("a>b"));
        save(team[1], sketch("a>b"));
        setValue(team[1], "a", "name", "'Ada'");
        removeNode(team[1], "b");
        team.deliverAll();
        QCOMPARE(team.conflicts(0).all.size(), 0U);
    }

    void anotherProgramsWinnerIsListedAndNeverRewritten()
    {
        const Sandbox box;
        box.create();
        box.write("case/nodes/00.jsonl", nodeLine(1, 10, "Ada") + nodeLine(2, 10, "Bo"));
        const auto store = box.open();
        setValue(*store, foreignId(1), "x", "1");
        setValue(*store, foreignId(2), "x", "1");
        const QByteArray sawOurs = nodeLine(2, 11, "Bob").replace("{\"name", "{\"x\":1,\"name");
        box.write("case/nodes/01.jsonl", QByteArray(nodeLine(1, 11, "Adah") + sawOurs).replace("2026", "2999"));
        must(store->refresh({}));
        QCOMPARE(must(rewriteLostEdits(*store)).size(), 0U);
        const Conflicts conflicts = Conflicts::of(store->snapshot());
        QCOMPARE(conflicts.all.size(), 1U);
        const SnapshotPtr after =
            must(store->commit(settleEdit(conflicts, conflicts.all[0], Settling::KeepLoser), {}, {})).after;
        QCOMPARE(valueOf(*after, foreignId(1), "name") + valueOf(*after, foreignId(1), "x"), R"("Adah"1)");
        QCOMPARE(Conflicts::of(after).all.size(), 0U);
    }

    void threeDevicesConvergeAndLoseNothing()
    {
        const unsigned seeds = std::max(qEnvironmentVariableIntValue("SKEIN_SEEDS"), 40);
        for (unsigned seed = 0; seed < seeds; ++seed) {
            std::mt19937 chance(seed);
            Team team(3, "0 1 2", Micros(seed % 5) * 2500 - 5000);
            EditLedger ledger;
            Conflicts followed = team.conflicts(0);
            size_t active = 3;
            for (int turn = 0; turn < 60; ++turn) {
                active -= turn == 30 && seed % 2 == 1;
                const size_t member = chance() % active;
                if (const auto act = chance() % 10; act < 4) {
                    ledger.edit(team[member], chance);
                } else if (const Conflicts open = team.conflicts(member); act == 4 && !open.all.empty()) {
                    ledger.noteSettling(open, open.all[0]);
                    team.settle(member, 0, Settling(chance() % 2));
                } else {
                    team.deliver(chance() % 3, member, [&] { return chance() % 3 > 0; });
                    team.rewrite(member);
                }
                followed = Conflicts::of(team[0].snapshot(), &followed);
                QVERIFY(followed.all == team.conflicts(0).all);
            }
            const QByteArray where = "seed " + QByteArray::number(seed);
            for (size_t round = 0, rewritten = 1; rewritten > 0; ++round) {
                QVERIFY2(round < 8, where);
                team.deliverAll();
                rewritten = 0;
                for (size_t member = 0; member < active; ++member)
                    rewritten += team.rewrite(member);
            }
            for (size_t member = 0; member < 3; ++member) {
                QVERIFY2(dump(*team[member].snapshot()) == dump(*team[0].snapshot()), where);
                QVERIFY2(team.conflicts(member).all.size() == team.conflicts(0).all.size(), where);
                const QStringList lost = ledger.unaccountedFor(team.conflicts(member));
                QVERIFY2(lost.isEmpty(), where + " lost " + lost.join(u' ').toUtf8());
            }
        }
    }
};

SKEIN_TEST(ConflictTest)

} // namespace skein::test

#include "conflict_test.moc"
