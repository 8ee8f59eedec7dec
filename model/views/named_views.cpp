#include "model/views/named_views.h"

#include "storage/graph/graph_builder.h"
#include "storage/wording.h"

namespace skein {

namespace {

constexpr std::string_view namedViewPrefix = "view/";
constexpr std::string_view insideViewPrefix = "in/";
constexpr std::string_view notesKey = "notes";

std::string prefixOf(const ViewId& view)
{
    return std::string(insideViewPrefix) + view + '/';
}

bool isPerView(std::string_view key)
{
    return !key.starts_with(namedViewPrefix) && !key.starts_with(insideViewPrefix) && !key.starts_with("look/");
}

} // namespace

std::vector<NamedView> NamedView::allOf(const Snapshot& graph)
{
    std::vector<NamedView> views;
    graph.forEachLive(Kind::View, [&](const Version& version) {
        if (const std::string_view key = graph.table(Kind::View).key(version.element);
            key.starts_with(namedViewPrefix) && key != namedViewPrefix)
            views.push_back({ViewId(key.substr(namedViewPrefix.size())),
                             toQString(version.content().find(keys::name()).value_or(ValueView()).text())});
    });
    std::sort(views.begin(), views.end(), [](const NamedView& a, const NamedView& b) { return a.id < b.id; });
    return views;
}

ViewId NamedView::newId()
{
    return toHex(uint64_t(systemTime())) + toHex(randomNumber()).substr(8);
}

void NamedView::addTo(ChangeSet& changes) const
{
    changes.add(Change{.kind = Kind::View}.named(std::string(namedViewPrefix) + id),
                Content().set(keys::name(), Value::text(name.toStdString())));
}

SnapshotPtr seenThrough(const SnapshotPtr& graph, const ViewId& view)
{
    if (view.empty())
        return graph;
    const std::string prefix = prefixOf(view);
    GraphBuilder builder(graph);
    for (const bool isOwn : {false, true}) {
        const Stamp stamp = builder.nextStamp(0, {});
        graph->forEachLive(Kind::View, [&](const Version& version) {
            Change change = graph->change({Kind::View, version.element});
            if (isOwn ? change.key.starts_with(prefix) : isPerView(change.key))
                builder.add({isOwn ? change.named(change.key.substr(prefix.size())) : change.asDeletion(),
                             stamp.time,
                             stamp.counter,
                             {},
                             {}});
        });
    }
    return builder.snapshot();
}

ChangeSet addressedTo(const ViewId& view, ChangeSet changes)
{
    const auto isOfAView = [](const Change& change) { return change.kind == Kind::View && isPerView(change.key); };
    if (!view.empty())
        changes.rename(
            [&](const Change& change) { return isOfAView(change) ? keyInView(view, change.key) : std::string(); });
    return changes;
}

std::string keyInView(const ViewId& view, std::string_view key)
{
    return prefixOf(view).append(key);
}

std::string_view keyOutsideView(std::string_view key)
{
    return key.starts_with(insideViewPrefix) ? key.substr(key.find('/', insideViewPrefix.size()) + 1) : key;
}

void deleteView(ChangeSet& changes, const Snapshot& graph, const ViewId& view)
{
    const std::string prefix = prefixOf(view);
    changes.remove(Kind::View, std::string(namedViewPrefix) + view);
    graph.forEachLive(Kind::View, [&](const Version& version) {
        if (const std::string_view key = graph.table(Kind::View).key(version.element); key.starts_with(prefix))
            changes.remove(Kind::View, key);
    });
}

QString notesOf(const Snapshot& graph)
{
    const ElementRef notes = graph.find(Kind::View, notesKey);
    return graph.isLive(notes) ? toQString(graph.content(notes).find(keys::value()).value_or(ValueView()).text())
                               : QString();
}

void setNotes(ChangeSet& changes, const QString& notes)
{
    if (notes.isEmpty())
        changes.remove(Kind::View, notesKey);
    else
        changes.add(Change{.kind = Kind::View}.named(notesKey),
                    Content().set(keys::value(), Value::text(notes.toStdString())));
}

} // namespace skein
