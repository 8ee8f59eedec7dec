#include "storage/fileset/kept_history.h"

#include "storage/fileset/step_bytes.h"
#include "storage/wording.h"

namespace skein {

namespace {

// Stored, so never renumber. A step is any number of parts, then one frame that closes it.
enum HistoryFrame : uint32_t { StepPart = 1, StepEnd };
constexpr uint64_t historyVersion = 1;
constexpr size_t stepPartBytes = 8 << 20;

Error historyRewritten(const QString& path)
{
    return {ErrorCode::Rewritten, QObject::tr("This graph's history was rewritten. Open the graph again."), path};
}

void putStamp(std::string& out, const Stamp& stamp)
{
    packing::putNumber(out, uint64_t(stamp.time));
    packing::putNumber(out, stamp.counter);
    packing::putBytes(out, stamp.writer.text());
}

Stamp takeStamp(LabelReader& in)
{
    return {Micros(in.number()), in.number(), Name(in.bytes())};
}

} // namespace

KeptHistory::KeptHistory(FileSystem& files, const QString& directory)
    : m_files(files), m_path(directory.isEmpty() ? QString() : directory + "/history"),
      m_writer(fileNameOf(directory).toStdString())
{
    reset();
}

void KeptHistory::reset()
{
    if (!m_path.isEmpty())
        m_log.emplace(m_files, m_path);
    m_builder = std::make_unique<GraphBuilder>();
    m_steps.clear();
    m_versionCounts = {};
    m_filed = {};
    m_lastForFiles = m_filed.publishedUpTo;
}

std::string KeptHistory::labelOf(const Step& step)
{
    std::string label;
    packing::putNumber(label, historyVersion);
    putStamp(label, step.stamp);
    packing::putBytes(label, step.author.text());
    putStamp(label, step.filed.publishedUpTo);
    packing::putNumber(label, step.filed.hadNotices);
    for (const FileMark& mark : step.filed.marks) {
        packing::putNumber(label, uint64_t(mark.size));
        packing::putNumber(label, mark.hash);
    }
    return label;
}

std::optional<KeptHistory::Step> KeptHistory::stepOf(std::string_view label)
{
    LabelReader in(label);
    if (in.number() != historyVersion)
        return std::nullopt;
    Step step{takeStamp(in), Name(in.bytes())};
    step.filed.publishedUpTo = takeStamp(in);
    step.filed.hadNotices = in.number() != 0;
    while (!in.atEnd())
        step.filed.marks.push_back({qint64(in.number()), in.number()});
    return step;
}

FiledGraph KeptHistory::lastSeenIn(FileSystem& files, const QString& directory)
{
    const auto frames = FrameLog(files, directory + "/history").catchUp();
    const auto last = frames && !frames->empty() ? stepOf(frames->back().label) : std::nullopt;
    return last ? last->filed : FiledGraph();
}

Result<KeptHistory::Session> KeptHistory::open()
{
    Session session{std::unique_lock(m_mutex), {}};
    if (m_failure)
        return *m_failure;
    if (!m_log)
        return session;
    SKEIN_LET(lock, m_files.lock(m_path + ".lock", true));
    session.lock = std::move(lock);
    const bool isFirst = isBlank();
    if (const Status caughtUp = catchUp(); !caughtUp) {
        // Frames were taken and not applied, so only opening the store again gives the whole history.
        m_failure = historyRewritten(m_path);
        return caughtUp.error();
    }
    if (isFirst && (std::exchange(m_hasBadBody, false) || m_log->damageEnd() > 0)) {
        m_wasDamaged = true;
        // Without marks, the files are compared with what is left, and the difference becomes a step.
        m_filed.marks.clear();
        SKEIN_TRY(m_log->setCopyAside());
        SKEIN_TRY(erase({}));
        m_failure.reset();
        reset();
        SKEIN_TRY(catchUp());
    }
    return session;
}

Status KeptHistory::catchUp()
{
    SKEIN_LET(frames, m_log->catchUp());
    size_t first = 0;
    for (size_t at = 0; at < frames.size(); ++at) {
        // Parts that a crash left without their end are passed over.
        if (frames[at].label != frames[first].label)
            first = at;
        if (frames[at].type != StepEnd)
            continue;
        auto step = stepOf(frames[at].label);
        if (!step)
            return Error{ErrorCode::Unsupported,
                         QObject::tr("A newer Skein has kept this graph's history. Update Skein to open it."), m_path};
        // Another process may have kept the very step that this one began with.
        const auto unkept = std::exchange(m_unkept, {});
        if (unkept && labelOf(*unkept) != frames[at].label)
            return historyRewritten(m_path);
        if (!unkept)
            SKEIN_TRY(replay(std::move(*step), std::span(frames).subspan(first, at + 1 - first)));
        first = at + 1;
    }
    return {};
}

Status KeptHistory::replay(Step step, std::span<const FrameLog::Frame> parts)
{
    Status outcome;
    apply(std::move(step), [&](const ElementSink& take) {
        for (const FrameLog::Frame& part : parts) {
            const auto bytes = part.bodySize > 0 ? m_log->body(part) : std::string();
            if (!bytes && bytes.error().code == ErrorCode::BadInput)
                m_hasBadBody = true;
            else if (!bytes)
                outcome = bytes.error();
            else if (!bytes->empty())
                decodeStep(*bytes, take.take);
        }
    });
    return outcome;
}

void KeptHistory::apply(Step step, const Changes& changes)
{

    const bool isFound = step.stamp.writer == FiledGraph::finder();
    // Another program wrote over what the files held, and never saw an edit that was waiting.
    const std::optional<FiledGraph> unaware = isFound && hasWaiting() ? std::optional(filed()) : std::nullopt;
    const uint64_t transaction = hashBytes(step.stamp.toString()) | 1;
    Record record{{}, step.stamp.time, step.stamp.counter, {step.stamp.writer, step.author, 1, transaction, 1}, {}};
    step.begin = m_versionCounts;
    const auto take = [&](std::span<const Change> batch) {
        m_builder->addEach(batch, [&](const Change& change) {
            record.change = change;
            if (unaware) {
                const Index over = unaware->versionOf(unaware->history->find(change.kind, change.id));
                record.replaces =
                    over == noIndex ? std::nullopt : std::optional(unaware->history->record(change.kind, over).stamp());
            }
            const GraphBuilder::Added added =
                unaware || m_steps.empty() ? m_builder->add(record) : m_builder->addInLine(record);
            m_versionCounts[change.kind] += added.isNew;
            if (!isFound && belongsInFiles(change.kind, change.key))
                m_lastForFiles = step.stamp;
        });
    };
    changes({take, [&](Kind kind, size_t count) { m_builder->reserve(kind, count); },
             [&] { return m_builder->knownCount(Kind::Node) == m_versionCounts[Kind::Node]; }});
    step.end = m_versionCounts;
    m_filed = step.filed;
    m_lastForFiles = std::max(m_lastForFiles, m_filed.publishedUpTo);
    if (step.begin.items != step.end.items)
        m_steps.push_back(std::move(step));
}

FiledGraph KeptHistory::filed()
{
    FiledGraph filed = m_filed;
    filed.history = graph();
    return filed;
}

std::vector<std::vector<VersionRef>> KeptHistory::waitingTransactions()
{
    const FiledGraph now = filed();
    std::vector<std::vector<VersionRef>> transactions;
    const auto first = std::partition_point(m_steps.begin(), m_steps.end(),
                                            [&](const Step& step) { return step.stamp <= now.publishedUpTo; });
    const bool isLastWord =
        std::none_of(first, m_steps.end(), [](const Step& step) { return step.stamp.writer == FiledGraph::finder(); });
    for (const Step& step : std::span(first, m_steps.end())) {
        std::vector<VersionRef> versions;
        for (const Kind kind : allKinds) {
            const ElementTable& table = now.history->table(kind);
            for (Index version = step.begin[kind]; version < step.end[kind]; ++version) {
                const Index element = table.versions[version].element;
                const Index over = isLastWord ? noIndex : now.versionOf({kind, element});
                if ((over == noIndex || over < version) && belongsInFiles(kind, table.key(element)))
                    versions.push_back({kind, version});
            }
        }
        if (!versions.empty())
            transactions.push_back(std::move(versions));
    }
    return transactions;
}

Status KeptHistory::begin(Micros time, const std::function<Status(const ElementSink&, FiledGraph&)>& read)
{
    Step step{{time, 0, FiledGraph::finder()}, Name("Another program")};
    Status outcome;
    apply(step, [&](const ElementSink& take) { outcome = read(take, step.filed); });
    const SnapshotPtr first = graph();
    for (const Kind kind : allKinds) {
        const Column<Version>& versions = first->table(kind).versions;
        for (Index at = 0;
             versions.size() != first->count(kind) && at < versions.size() && outcome && !step.filed.marks.empty();
             ++at) {
            if (versions[at].arrivedAfter != noIndex)
                outcome = repeatedIdError(first->changeOf(kind, at));
        }
    }
    if (!outcome) {
        reset();
        return outcome;
    }
    m_filed = step.filed;
    step.end = m_versionCounts;
    if (!m_steps.empty())
        m_steps.back() = step;
    m_unkept = std::move(step);
    return {};
}

KeptHistory::Changes KeptHistory::changesOf(const Step& step)
{
    return [begin = step.begin, end = step.end, graph = graph()](const ElementSink& take) {
        constexpr size_t batchSize = 256;
        std::vector<Change> batch;
        for (const Kind kind : allKinds) {
            for (Index version = begin[kind]; version < end[kind];) {
                for (batch.clear(); batch.size() < batchSize && version < end[kind]; ++version)
                    batch.push_back(graph->changeOf(kind, version));
                take(batch);
            }
        }
    };
}

Status KeptHistory::append(FrameLog& log, const Step& step, const Changes& changes)
{
    const std::string label = labelOf(step);
    StepEncoder encoder;
    Status outcome;
    changes({[&](std::span<const Change> batch) {
        for (size_t at = 0; at < batch.size() && outcome; ++at) {
            encoder.add(batch[at]);
            if (encoder.size() < stepPartBytes)
                continue;
            if (const auto written = log.appendPieces(StepPart, label, encoder.take()); !written)
                outcome = written.error();
        }
    }});
    SKEIN_TRY(std::move(outcome));
    SKEIN_TRY(log.appendPieces(StepEnd, label, encoder.take()));
    return {};
}

Status KeptHistory::keep()
{
    if (m_unkept && m_log)
        SKEIN_TRY(append(*m_log, *m_unkept, changesOf(*m_unkept)));
    m_unkept.reset();
    return {};
}

Status KeptHistory::add(const Step& step, const ChangeSet& changes)
{
    const Changes all = [&](const ElementSink& take) { take(changes.changes()); };
    SKEIN_TRY(keep());
    if (m_log)
        SKEIN_TRY(append(*m_log, step, all));
    apply(step, all);
    return {};
}

Result<Stamp> KeptHistory::addEdit(const ChangeSet& changes, Name author, Micros now)
{
    const Step step{m_builder->nextStamp(now, m_writer), author, m_filed};
    SKEIN_TRY(add(step, changes));
    return step.stamp;
}

Status KeptHistory::addFound(const ChangeSet& changes, const FiledGraph& filed, Micros time)
{
    Step step{m_builder->nextStamp(time, FiledGraph::finder()), Name("Another program"), filed};
    step.filed.history.reset();
    return add(step, changes);
}

Status KeptHistory::rewrite(const std::function<Status(FrameLog&)>& write)
{
    const QString staged = m_path + ".new";
    SKEIN_TRY(m_files.remove(staged));
    FrameLog log(m_files, staged);
    // Other processes tell a rewritten log by its last frame having moved.
    SKEIN_TRY(log.append(StepPart, std::string(1 + randomNumber() % 4096, ' ')));
    SKEIN_TRY(write(log));
    SKEIN_TRY(append(log, {{0, 0, FiledGraph::finder()}, {}, m_filed}, [](const ElementSink&) {}));
    SKEIN_TRY(m_files.rename(staged, m_path, true));
    m_failure = historyRewritten(m_path);
    return m_files.syncDirectory(parentOf(m_path));
}

Status KeptHistory::erase(const Erasures& erasures)
{
    return rewrite([&](FrameLog& log) -> Status {
        for (const Step& step : m_steps) {
            SKEIN_TRY(append(log, step, [&](const ElementSink& take) {
                changesOf(step)({[&](std::span<const Change> batch) {
                    for (const Change& change : batch) {
                        Record record{change, step.stamp.time, step.stamp.counter, {step.stamp.writer, {}}, {}};
                        erasures.apply(record);
                        take({&record.change, 1});
                    }
                }});
            }));
        }
        return {};
    });
}

Status KeptHistory::forgetThePast()
{
    const SnapshotPtr present = graph();
    const Step only{m_builder->nextStamp(0, FiledGraph::finder()), {}, m_filed};
    return rewrite([&](FrameLog& log) {
        return append(log, only, [&](const ElementSink& take) {
            for (const Kind kind : allKinds) {
                for (Index index = 0; index < present->indexLimit(kind); ++index) {
                    // Hidden edges stay, and so do the names of their lost nodes.
                    const Index version = present->winner({kind, index});
                    const bool stands = version != noIndex && !present->table(kind).versions[version].deleted;
                    const bool isLostEnd = version != noIndex && kind == Kind::Node && present->danglingCount() > 0;
                    if ((stands || isLostEnd) &&
                        (kind == Kind::View || belongsInFiles(kind, present->table(kind).key(index))))
                        take(std::array{present->changeOf(kind, version)});
                }
            }
        });
    });
}

} // namespace skein
