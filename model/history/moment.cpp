#include "model/history/moment.h"

#include "model/display/display_text.h"
#include "model/history/diff.h"
#include "storage/wording.h"

namespace skein {

namespace {

constexpr std::string_view versionPrefix = "version/";

ValueView versionField(const Snapshot& graph, ElementRef property, const char* key)
{
    return graph.content(property).find(Name(key)).value_or(ValueView());
}

SnapshotPtr upTo(const Snapshot& graph, const Stamp& last)
{
    return graph.restrictedTo([&](Kind, const Version& version) {
        return version.time != last.time ? version.time < last.time : graph.stamp(version) <= last;
    });
}

} // namespace

Moment Moment::at(const Stamp& stamp)
{
    return {displayTime(stamp.time), stamp};
}

Moment Moment::justBefore(const Stamp& stamp)
{
    // No writer's name comes between a name and this one, which is the greatest below it.
    std::string writer(stamp.writer.text());
    if (!writer.empty()) {
        --writer.back();
        return {QObject::tr("Before"), Stamp{stamp.time, stamp.counter, Name(writer + '\xff')}};
    }
    return {QObject::tr("Before"), Stamp{stamp.time - (stamp.counter == 0), stamp.counter - 1, Name("\xff")}};
}

Result<Moment> Moment::parse(const Snapshot& graph, const QString& text)
{
    const std::vector<NamedVersion> versions = namedVersions(graph);
    if (const auto named =
            std::find_if(versions.rbegin(), versions.rend(), [&](const NamedVersion& one) { return one.name == text; });
        named != versions.rend())
        return named->moment;
    if (const auto stamp = Stamp::parse(text.toStdString()))
        return at(*stamp);
    if (const auto time = parseTimestamp(text.toUpper().toStdString()))
        return at({*time, std::numeric_limits<uint64_t>::max(), {}});
    if (text == u"now")
        return Moment();
    return Error{ErrorCode::BadInput,
                 QObject::tr("%1 is not a revision, the name of a version, or a time such as 2026-12-31T14:30:00Z.")
                     .arg(inQuotes(text))};
}

SnapshotPtr Moment::in(const SnapshotPtr& present) const
{
    if (const auto* stamp = std::get_if<Stamp>(&source))
        return upTo(*present, *stamp);
    if (const auto* frontier = std::get_if<std::shared_ptr<const Frontier>>(&source))
        return (*frontier)->applyTo(*present);
    return isForeign() ? overlaid(present, *std::get<SnapshotPtr>(source)) : present;
}

bool Moment::isWholeIn(const Snapshot& graph) const
{
    const auto* frontier = std::get_if<std::shared_ptr<const Frontier>>(&source);
    return !frontier || (*frontier)->isMetBy(graph);
}

std::vector<NamedVersion> namedVersions(const Snapshot& graph)
{
    std::vector<NamedVersion> versions;
    forEachStoreProperty(graph, versionPrefix, [&](ElementRef property, std::string_view) {
        auto frontier = Frontier::fromBytes(versionField(graph, property, "arrived").text());
        if (!frontier)
            return;
        const QString name = toQString(versionField(graph, property, "name").text());
        const Version& version = graph.version(property);
        versions.push_back({property,
                            name,
                            graph.origin(version).author,
                            parseTimestamp(versionField(graph, property, "time").text()).value_or(version.time),
                            {inQuotes(name), std::make_shared<const Frontier>(std::move(*frontier))}});
    });
    std::stable_sort(versions.begin(), versions.end(),
                     [](const NamedVersion& a, const NamedVersion& b) { return a.time < b.time; });
    return versions;
}

Edit nameVersionEdit(const std::shared_ptr<Store>& store, const QString& name, const std::optional<Stamp>& until)
{
    return [store, name, until](const Snapshot& graph) -> Result<ChangeSet> {
        for (const NamedVersion& version : namedVersions(graph)) {
            if (version.name == name)
                return Error{ErrorCode::AlreadyExists,
                             QObject::tr("There is a version called %1 already.").arg(inQuotes(name))};
        }
        Frontier frontier = store->frontier(graph);
        if (until)
            frontier.cutAt(graph, *until);
        const Micros time = until ? until->time : systemTime();
        ChangeSet changes;
        changes.add(Change{.kind = Kind::Property}.named(std::string(versionPrefix) + toHex(randomNumber())),
                    Content()
                        .set(keys::name(), Value::text(name.toStdString()))
                        .set(Name("time"), Value::text(formatTimestamp(time)))
                        .set(Name("arrived"), Value::bytes(frontier.toBytes())));
        return changes;
    };
}

void forEachStoreProperty(const Snapshot& graph, std::string_view prefix,
                          const std::function<void(ElementRef, std::string_view)>& visit)
{
    graph.forEachLive(Kind::Property, [&](const Version& version) {
        if (const std::string_view key = graph.table(Kind::Property).key(version.element); key.starts_with(prefix))
            visit({Kind::Property, version.element}, key.substr(prefix.size()));
    });
}

} // namespace skein
