#include "model/monitor/sync_report.h"

#include "model/display/display_text.h"
#include "storage/wording.h"

namespace skein {

SyncState syncStateOf(const std::vector<Notice>& notices, bool isReachable)
{
    if (!isReachable || isComplete(notices))
        return isReachable ? SyncState::UpToDate : SyncState::Unreachable;
    const bool onlyWaits = std::all_of(notices.begin(), notices.end(), [](const Notice& notice) {
        return !notice.meansIncomplete() || notice.code == NoticeCode::Arriving || notice.code == NoticeCode::TornTail;
    });
    return onlyWaits ? SyncState::Arriving : SyncState::Incomplete;
}

QString displaySyncState(SyncState state)
{
    return QObject::tr(std::array{QT_TRANSLATE_NOOP("QObject", "Up to date"), QT_TRANSLATE_NOOP("QObject", "Arriving"),
                                  QT_TRANSLATE_NOOP("QObject", "Incomplete"),
                                  QT_TRANSLATE_NOOP("QObject", "Unreachable")}
                           .at(size_t(state)));
}

QString WriterActivity::title() const
{
    const QString name =
        author.isEmpty() ? QObject::tr("Unnamed (%1)").arg(toQString(writer.text()).left(7)) : displayAuthor(author);
    return isThisDevice ? QObject::tr("%1, on this device").arg(name)
           : usesSkein  ? name
                        : QObject::tr("%1, with another program").arg(name);
}

std::vector<WriterActivity> writersOf(const Snapshot& graph, const std::vector<Name>& ownWriters)
{
    std::vector<Micros> latest(graph.origins().size(), std::numeric_limits<Micros>::min());
    for (const Kind kind : allKinds) {
        const Column<Version>& versions = graph.table(kind).versions;
        for (size_t at = 0; at < versions.size(); ++at)
            latest[versions[at].origin] = std::max(latest[versions[at].origin], versions[at].time);
    }
    std::map<uint32_t, WriterActivity> byWriter;
    for (size_t index = 0; index < latest.size(); ++index) {
        const Origin& origin = graph.origins()[index];
        const bool isOwn = std::count(ownWriters.begin(), ownWriters.end(), origin.writer) > 0;
        const Name writer = isOwn ? ownWriters.back() : origin.writer;
        WriterActivity& activity =
            byWriter.try_emplace(writer.number(), WriterActivity{writer, {}, latest[index], isOwn}).first->second;
        if (!origin.author.isEmpty() && (activity.author.isEmpty() || latest[index] >= activity.lastWrite))
            activity.author = origin.author;
        activity.lastWrite = std::max(activity.lastWrite, latest[index]);
        activity.usesSkein |= origin.transaction != 0;
    }
    std::vector<WriterActivity> writers;
    writers.reserve(byWriter.size());
    for (const auto& entry : byWriter)
        writers.push_back(entry.second);
    std::sort(writers.begin(), writers.end(), [](const auto& a, const auto& b) { return a.lastWrite > b.lastWrite; });
    return writers;
}

} // namespace skein
