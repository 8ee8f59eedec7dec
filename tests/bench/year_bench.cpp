// Simulates a year of three people's work in one folder: 250 days of 130 published edits each.
// Usage: skein-year-bench DIRECTORY

#include "storage/store.h"
#include "tests/support/put.h"

#include <cstdio>
#include <random>

namespace {

using namespace skein;

ChangeSet randomEdit(std::mt19937& chance, const Snapshot& graph)
{
    ChangeSet changes;
    const auto anyNode = [&] { return graph.id({Kind::Node, Index(chance() % graph.indexLimit(Kind::Node))}); };
    const auto act = graph.count(Kind::Node) < 2 ? 0 : chance() % 10;
    const Value note = Value::text(std::string(chance() % 300, 'x'));
    if (act < 2)
        test::putNode(changes, Uuid::random().toString(), Content().set(keys::name(), Value::text("A name")));
    else if (act < 5)
        test::putEdge(changes, Uuid::random().toString(), "KNOWS", anyNode(), anyNode());
    else if (act < 8)
        test::putNode(changes, anyNode(), Content().set(keys::name(), Value::text("A name")).set(Name("note"), note));
    else
        changes.add(Change{.kind = Kind::View}.named("pin/" + anyNode()),
                    Content().set(Name("x"), Value::integer(int64_t(chance()))));
    return changes;
}

Status simulate(const QString& directory)
{
    constexpr int days = 250;
    constexpr int editsADay = 130;
    SKEIN_TRY(Store::create(directory + "/case"));
    std::vector<std::unique_ptr<Store>> people;
    for (const char* name : {"ana", "ben", "cy"}) {
        Device device = Device::current();
        device.appDataRoot = directory + u'/' + name + "/skein";
        SKEIN_LET(store, Store::open(directory + "/case", {device}));
        people.push_back(std::move(store));
    }
    std::mt19937 chance(1);
    for (int day = 0; day < days; ++day) {
        for (const auto& store : people) {
            SKEIN_TRY(store->refresh({}));
            store->keepSeen(SIZE_MAX);
            for (int edit = 0; edit < editsADay; ++edit) {
                SKEIN_TRY(store->commit(randomEdit(chance, *store->snapshot())));
                SKEIN_TRY(store->publish({}));
            }
        }
    }
    return {};
}

} // namespace

int main(int argc, char** argv)
{
    const Status done =
        argc == 2 ? simulate(QString::fromLocal8Bit(argv[1])) : Error{ErrorCode::BadInput, "Give a directory."};
    if (!done)
        std::fprintf(stderr, "%s\n", qUtf8Printable(done.error().text()));
    return done ? 0 : 1;
}
