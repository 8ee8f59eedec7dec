#include "model/history/erasing.h"

#include "model/duplicates/merging.h"
#include "model/editing/undo_log.h"
#include "model/export/conversion.h"
#include "model/history/moment.h"
#include "model/new_store.h"
#include "model/views/erased_values.h"
#include "storage/fact_file.h"
#include "storage/fileset/file_set.h"
#include "storage/wording.h"

namespace skein {

namespace {

constexpr std::string_view erasePrefix = "erase/";
constexpr std::string_view successorKey = "continued-in";

std::vector<ValueView> listIn(ContentView content, const char* key)
{
    return content.find(Name(key)).value_or(ValueView()).items();
}

/// A request is its first answer: "erase/<request>/<answer>", with the ids and the answering device's writers.
void addAnswer(ChangeSet& changes, const Snapshot& graph, const std::string& request, const std::vector<Uuid>& ids,
               const std::vector<Name>& ownWriters)
{
    std::vector<Value> idTexts;
    for (const Uuid& id : ids) {
        idTexts.push_back(Value::text(id.toString()));
        for (const Kind kind : {Kind::Node, Kind::Edge, Kind::Property, Kind::View}) {
            if (const ElementRef element = graph.find(kind, id))
                changes.add(graph.stateOf(element).asDeletion());
        }
    }
    std::vector<Value> writers;
    writers.reserve(ownWriters.size());
    for (const Name writer : ownWriters)
        writers.push_back(Value::text(writer.text()));
    changes.add(Change{.kind = Kind::Property}.named(std::string(erasePrefix) + request + '/' + toHex(randomNumber())),
                Content()
                    .set(Name("ids"), Value::ofItems(ValueKind::List, idTexts))
                    .set(Name("writers"), Value::ofItems(ValueKind::List, writers)));
}

PerKind<std::vector<Uuid>> idsToErase(const Snapshot& graph, const Selection& elements)
{
    PerKind<std::vector<Uuid>> ids;
    const Selection all = withEdgesEver(graph, elements);
    all.forEach([&](ElementRef element) { ids[element.kind].push_back(graph.uuid(element)); });
    ids[Kind::View] = viewsNamingValuesOf(graph, all);
    // The record of a merge, even of one that was taken apart, holds a copy of a node. That node may have no history
    // here.
    const ElementTable& properties = graph.table(Kind::Property);
    std::set<Uuid> records;
    for (const Uuid& node : ids[Kind::Node])
        records.insert(mergeRecordId(node));
    for (const MergedNode& merged : MergedNode::allOf(graph)) {
        if (all.contains(liveHeirOf(graph, merged.id)) || all.contains(graph.find(Kind::Node, merged.into)))
            records.insert(mergeRecordId(merged.id));
    }
    std::copy_if(records.begin(), records.end(), std::back_inserter(ids[Kind::Property]),
                 [&](const Uuid& id) { return properties.ids.find(id) != noIndex; });
    return ids;
}

Status answerAndPurge(Store& store, const Edit& answer, Name author, ProgressSpan progress)
{
    SKEIN_TRY(store.refresh({}));
    SKEIN_LET(commit, store.commit(answer, author, {}));
    Erasures erasures;
    for (const EraseRequest& request : eraseRequests(*commit.after)) {
        const auto own = store.ownWriters();
        if (std::find_first_of(own.begin(), own.end(), request.answeredBy.begin(), request.answeredBy.end()) ==
            own.end())
            continue;
        for (const Uuid& id : request.ids)
            erasures.add(id, request.cutOff);
    }
    SKEIN_TRY(UndoLog(store).forgetAll());
    return store.purge(erasures, progress);
}

} // namespace

std::vector<EraseRequest> eraseRequests(const Snapshot& graph)
{
    std::map<std::string, EraseRequest> byName;
    forEachStoreProperty(graph, erasePrefix, [&](ElementRef answer, std::string_view rest) {
        const std::string name(rest.substr(0, rest.find('/')));
        const Record record = graph.record(Kind::Property, graph.liveVersion(answer));
        EraseRequest& request = byName[name];
        if (request.name.empty() || record.time < request.time) {
            request = {name, record.origin.author, record.time, {}, request.cutOff, request.answeredBy};
            for (const ValueView id : listIn(record.change.content, "ids")) {
                if (const auto parsed = Uuid::parse(id.text()); parsed && *parsed != Uuid())
                    request.ids.push_back(*parsed);
            }
        }
        request.cutOff = std::max(request.cutOff, record.stamp());
        request.answeredBy.push_back(record.origin.writer);
        for (const ValueView writer : listIn(record.change.content, "writers"))
            request.answeredBy.emplace_back(writer.text());
    });
    std::vector<EraseRequest> requests;
    requests.reserve(byName.size());
    for (auto& entry : byName)
        requests.push_back(std::move(entry.second));
    return requests;
}

Erasures requestedErasures(const Snapshot& graph)
{
    Erasures erasures;
    for (const EraseRequest& request : eraseRequests(graph)) {
        for (const Uuid& id : request.ids)
            erasures.add(id, request.cutOff);
    }
    return erasures;
}

bool EraseRequest::isDoneOn(const Snapshot& graph, const std::vector<Name>& ownWriters) const
{
    if (std::find_first_of(answeredBy.begin(), answeredBy.end(), ownWriters.begin(), ownWriters.end()) ==
        answeredBy.end())
        return false;
    for (const Uuid& id : ids) {
        const Erasures one{{{id, cutOff}}};
        for (const Kind kind : {Kind::Node, Kind::Edge}) {
            for (const Index version : graph.versionsOf(graph.find(kind, id))) {
                // The key belongs to the element, and may have come with a later version.
                Record record = graph.record(kind, version);
                record.change.key = {};
                if (one.apply(record))
                    return false;
            }
        }
    }
    return true;
}

std::vector<Name> EraseRequest::awaitedWriters(const Snapshot& graph) const
{
    std::vector<Name> awaited;
    for (size_t origin = 0; origin < graph.origins().size(); ++origin) {
        const Name writer = graph.origins()[origin].writer;
        if (std::count(answeredBy.begin(), answeredBy.end(), writer) +
                std::count(awaited.begin(), awaited.end(), writer) ==
            0)
            awaited.push_back(writer);
    }
    return awaited;
}

Selection withEdgesEver(const Snapshot& graph, const Selection& elements)
{
    std::vector<ElementRef> edges;
    std::multimap<Uuid, Index> parts;
    for (const MergedNode& merged : MergedNode::allOf(graph))
        parts.emplace(merged.into, graph.find(Kind::Node, merged.id).index);
    std::vector<Index> nodes(elements.nodes().begin(), elements.nodes().end());
    for (size_t at = 0; at < nodes.size(); ++at) {
        while (const auto part = parts.extract(graph.uuid({Kind::Node, nodes[at]}))) {
            if (part.mapped() != noIndex)
                nodes.push_back(part.mapped());
        }
    }
    for (const Index node : nodes) {
        graph.adjacency().forEachVersion(node, [&](Index version) {
            if (const ElementRef edge{Kind::Edge, graph.table(Kind::Edge).versions[version].element};
                graph.lastContent(edge) == version)
                edges.push_back(edge);
        });
    }
    return elements.joined({nodes, {}}).joined(Selection::of(edges));
}

Status excise(Store& store, const Selection& elements)
{
    SKEIN_TRY(UndoLog(store).forgetAll());
    return store.facts()->excise(idsToErase(*store.snapshot(), elements));
}

Status erasePermanently(Store& store, const Selection& elements, Name author, ProgressSpan progress)
{
    const Edit request = [&](const Snapshot& graph) -> Result<ChangeSet> {
        std::set<Uuid> ids;
        for (const std::vector<Uuid>& ofKind : idsToErase(graph, elements).items)
            ids.insert(ofKind.begin(), ofKind.end());
        ChangeSet changes;
        addAnswer(changes, graph, toHex(randomNumber()), {ids.begin(), ids.end()}, store.ownWriters());
        return changes;
    };
    return answerAndPurge(store, request, author, progress);
}

Status answerEraseRequests(Store& store, Name author, ProgressSpan progress)
{
    const Edit answer = [&](const Snapshot& graph) -> Result<ChangeSet> {
        ChangeSet changes;
        for (const EraseRequest& request : eraseRequests(graph)) {
            if (!request.isDoneOn(graph, store.ownWriters()))
                addAnswer(changes, graph, request.name, request.ids, store.ownWriters());
        }
        return changes;
    };
    return answerAndPurge(store, answer, author, progress);
}

Status compactStore(Store& store, ProgressSpan progress)
{
    SKEIN_TRY(store.checkCompactable());
    SKEIN_TRY(UndoLog(store).forgetAll());
    return store.compact(progress);
}

Result<std::unique_ptr<Store>> archiveAndContinue(Store& store, const QString& path, const CreateOptions& options,
                                                  Name author, ProgressSpan progress)
{
    SKEIN_TRY(store.refresh({}));
    if (!isComplete(store.notices()))
        return Error{ErrorCode::Unsupported,
                     QObject::tr("Part of the graph is missing or still arriving, and would be left behind.")};
    SKEIN_LET(fresh, createStoreWith(presentElements(*store.snapshot()), path, options, author, progress,
                                     [&](Store& copy) { return copyLayout(store.info().appDataPath, copy); }));

    ChangeSet word;
    word.add(Change{.kind = Kind::Property}.named(successorKey),
             Content().set(keys::name(), Value::text(fresh->info().name.toStdString())));
    SKEIN_TRY(store.commit(std::move(word), author));
    SKEIN_TRY(store.publish({}));
    return std::move(fresh);
}

bool speaksOfThePast(const Change& change)
{
    return change.kind == Kind::Property && (change.key == successorKey || change.key.starts_with(erasePrefix) ||
                                             !belongsInFiles(change.kind, change.key));
}

QString successorOf(const Snapshot& graph)
{
    const ElementRef word = graph.find(Kind::Property, successorKey);
    return graph.isLive(word) ? toQString(graph.content(word).find(keys::name()).value_or(ValueView()).text())
                              : QString();
}

} // namespace skein
