#include "storage/fileset/filed_graph.h"
#include "storage/wording.h"

namespace skein {

Name FiledGraph::finder()
{
    static const Name name("files");
    return name;
}

bool FiledGraph::isWaiting(const Version& version) const
{
    return history->origin(version).writer != finder() && history->stamp(version) > publishedUpTo;
}

Index FiledGraph::versionOf(ElementRef element) const
{
    const Column<Version>& versions = history->table(element.kind).versions;
    Index version = history->winner(element);
    while (version != noIndex && isWaiting(versions[version]))
        version = versions[version].arrivedAfter;
    return version;
}

Result<ChangeSet> FiledGraph::differencesFrom(const std::function<Status(const ElementSink&)>& read) const
{
    ChangeSet differences;
    // How each element first came: a position among the differences, or one of these.
    constexpr Index absent = noIndex;
    constexpr Index asFiled = noIndex - 1;
    PerKind<std::vector<Index>> firstOf; // by element, and then by new id
    PerKind<IdIndex> newIds;
    Status repeat;
    for (const Kind kind : allKinds)
        firstOf[kind].resize(history->indexLimit(kind), absent);
    const auto compare = [&](std::span<const Change> batch) {
        for (const Change& change : batch) {
            const ElementRef element = history->find(change.kind, change.id);
            const size_t place =
                element ? element.index : history->indexLimit(change.kind) + newIds[change.kind].add(change.id);
            Index& first = place < firstOf[change.kind].size() ? firstOf[change.kind][place]
                                                               : firstOf[change.kind].emplace_back(absent);
            const Index filed = versionOf(element);
            const bool isAsFiled = filed != noIndex && change.isSameAs(history->changeOf(change.kind, filed));
            if (first == absent) {
                first = isAsFiled ? asFiled : Index(differences.changes().size());
                if (!isAsFiled)
                    differences.add(change);
            } else if (first == asFiled ? !isAsFiled : !change.isSameAs(differences.changes()[first])) {
                repeat = repeatedIdError(change);
            }
        }
    };
    SKEIN_TRY(read({compare}));
    SKEIN_TRY(std::move(repeat));
    for (const Kind kind : allKinds) {
        const ElementTable& table = history->table(kind);
        for (Index index = 0; index < history->indexLimit(kind); ++index) {
            const Index filed = firstOf[kind][index] == absent ? versionOf({kind, index}) : noIndex;
            if (filed != noIndex && !table.versions[filed].deleted && belongsInFiles(kind, table.key(index)))
                differences.add(history->changeOf(kind, filed).asDeletion());
        }
    }
    return differences;
}

ChangeSet FiledGraph::reconciled(const ChangeSet& differences) const
{
    const Snapshot& graph = *history;
    // After a crash, our own waiting edits may turn out to be in the files already.
    const auto isOurs = [&](const Change& change) {
        const Column<Version>& versions = graph.table(change.kind).versions;
        for (Index at = graph.winner(graph.find(change.kind, change.id)); at != noIndex && isWaiting(versions[at]);
             at = versions[at].arrivedAfter) {
            if (change.isSameAs(graph.changeOf(change.kind, at)))
                return true;
        }
        return false;
    };
    ChangeSet theirs;
    PerKind<IdIndex> settled;
    const auto take = [&](const Change& change) {
        if (const size_t known = settled[change.kind].size(); settled[change.kind].add(change.id) == known)
            theirs.add(change);
    };
    const auto keepFiled = [&](Kind kind, const Uuid& id) {
        const ElementRef element = graph.find(kind, id);
        if (const Index filed = versionOf(element);
            filed != noIndex && filed != graph.winner(element) && !graph.isLive(element))
            take(graph.changeOf(kind, filed));
    };
    for (const Change& change : differences.changes()) {
        if (!isOurs(change))
            take(change);
    }
    for (size_t at = 0; at < theirs.changes().size(); ++at) {
        const Change change = theirs.changes()[at];
        const ElementRef element = graph.find(change.kind, change.id);
        if (!change.deleted && (change.kind == Kind::Edge || change.kind == Kind::Vector)) {
            keepFiled(Kind::Node, change.from);
            change.kind == Kind::Edge ? keepFiled(Kind::Node, change.to) : keepFiled(Kind::Edge, change.from);
        } else if (change.deleted && change.kind <= Kind::Edge && graph.isLive(element)) {
            const auto dropIfWaiting = [&](ElementRef attached) {
                if (isWaiting(graph.version(attached)))
                    take(graph.change(attached).asDeletion());
            };
            if (change.kind == Kind::Node)
                graph.forEachEdgeOf(element.index,
                                    [&](const Version& edge) { dropIfWaiting({Kind::Edge, edge.element}); });
            for (const ElementRef vector : graph.vectorsOf(change.id))
                dropIfWaiting(vector);
        }
    }
    return theirs;
}

Error repeatedIdError(const Change& change)
{
    return {ErrorCode::Damaged,
            QObject::tr("Two different elements have the id %1.")
                .arg(inQuotes(change.key.empty() ? change.id.toString() : std::string(change.key)))};
}

bool wasEverSo(const Snapshot& graph, const Change& change)
{
    const std::vector<Index> versions = graph.versionsOf(graph.find(change.kind, change.id));
    return std::any_of(versions.rbegin(), versions.rend(),
                       [&](Index version) { return change.isSameAs(graph.changeOf(change.kind, version)); });
}

} // namespace skein
