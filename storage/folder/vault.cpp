#include "storage/folder/vault.h"

#include "storage/folder/transaction_encoder.h"
#include "storage/io/compression.h"
#include "storage/wording.h"

namespace skein {

namespace {

// Stored, so never renumber.
enum VaultFrame : uint32_t { KeptParts = 1, Sources };

VersionSet joined(VersionSet set, const VersionSet& more)
{
    set.add(more);
    set.tidy();
    return set;
}

std::string groupOf(const RecordFile& file)
{
    return file.place.directory() + '/' + file.name.writer.toStdString();
}

/// A label of kept parts starts with their group and whether they are orphans.
std::string keptLabel(std::string_view group, bool areOrphans, const std::vector<EncodedPart>& parts, std::string& body)
{
    std::string label;
    packing::putBytes(label, group);
    packing::putNumber(label, areOrphans);
    return label + describeParts(0, parts, body);
}

} // namespace

Vault::Vault(FileSystem& files, const QString& directory, SharedGraph& graph)
    : m_files(files), m_log(files, directory + "/seen"), m_graph(graph)
{
}

bool Vault::hasSeenAnything() const
{
    return m_files.exists(m_log.path());
}

void Vault::follow(const FolderLoader& loader, const IsOwn& isOwn)
{
    std::map<std::string, Group> now;
    m_present = {};
    for (const RecordFile& file : loader.scan().files) {
        const FolderLoader::KnownFile* known = loader.known(file.path);
        if (known && known->versions)
            m_present.add(*known->versions);
        if (isOwn(file))
            continue;
        Group& group = now[groupOf(file)];
        if (known && known->versions && !known->reading.failure)
            group.files[file.path] = {{file.status.size, file.status.modified}, known->versions};
        else
            group.isObscured = true;
    }
    m_present.tidy();
    for (const auto& entry : now)
        m_groups.try_emplace(entry.first);
    for (auto& [name, group] : m_groups) {
        Group& found = now[name];
        group.isObscured = found.isObscured || !loader.scan().sawEverything;
        if (group.files == found.files)
            continue;
        group.files = std::move(found.files);
        group.present = {};
        for (const auto& file : group.files)
            group.present.add(*file.second.second);
        group.present.tidy();
        group.seen = joined(std::move(group.seen), group.present);
        group.needsKeeping = true;
    }
}

Status Vault::apply(const FrameLog::Frame& frame)
{
    LabelReader label(frame.label);
    if (frame.type == KeptParts) {
        Group& group = m_groups[std::string(label.bytes())];
        const bool areOrphans = label.number() != 0;
        for (const JournalPart& part : partsDescribedBy(label, frame.bodyOffset))
            group.parts.push_back({part, areOrphans});
    } else if (frame.type == Sources) {
        while (!label.atEnd()) {
            auto& sources = m_groups[std::string(label.bytes())].sources;
            const QString path = label.text();
            if (const auto size = qint64(label.number()); size >= 0)
                sources[path] = {{size, qint64(label.number())}};
            else
                sources.erase(path);
        }
    } else {
        return Error{ErrorCode::Unsupported, QObject::tr("A newer Skein wrote this."), m_log.path()};
    }
    return {};
}

Status Vault::catchUp()
{
    SKEIN_LET(frames, m_log.catchUp());
    for (const auto& frame : frames)
        SKEIN_TRY(apply(frame));
    Status outcome;
    if (m_log.damageEnd() > 0)
        outcome = Error{ErrorCode::BadInput, QObject::tr("Part of the file is damaged."), m_log.path()};
    for (auto& entry : m_groups) {
        if (Status merged = mergeWhatIsNeeded(entry.second); !merged)
            outcome = std::move(merged);
    }
    return outcome;
}

Status Vault::recall()
{
    if (!hasSeenAnything())
        return {};
    SKEIN_LET(lock, m_files.lock(m_log.path() + ".lock", true));
    Q_UNUSED(lock);
    return catchUp();
}

Status Vault::mergeWhatIsNeeded(Group& group)
{
    bool isStale = false;
    for (auto& [path, source] : group.sources) {
        if (std::exchange(source.isAccountedFor, true))
            continue;
        if (const auto file = group.files.find(path); file != group.files.end() && file->second.first == source.mark)
            group.kept.add(*file->second.second);
        else
            isStale = group.needsKeeping = true;
    }
    Status outcome;
    RecordBatch batch;
    for (KeptPart& kept : group.parts) {
        if (kept.isMerged || !(isStale || kept.holdsOrphans))
            continue;
        kept.isMerged = true;
        std::string lines;
        if (Status read = readPart(m_log, kept.part, lines); !read) {
            outcome = std::move(read);
            continue;
        }
        batch.parseUnpadded(std::move(lines), kept.part.place);
        VersionSet versions;
        m_graph.merge(batch, &versions);
        group.kept.add(versions);
        if (kept.holdsOrphans)
            group.orphans.add(versions);
    }
    group.kept.tidy();
    group.orphans.tidy();
    return outcome;
}

VersionSet Vault::missingOf(const Group& group, const Snapshot& graph) const
{
    VersionSet missing;
    joined(group.seen, group.kept).without(m_present).forEach([&](Kind kind, Index index) {
        const ElementTable& table = graph.table(kind);
        if (index >= table.versions.size())
            return;
        const ElementRef element{kind, table.versions[index].element};
        // A rewrite may leave out what is hidden: an edge without its nodes, or a vector without its owner.
        const bool counts = table.versions[index].deleted ||
                            (graph.isLive(element) && (kind != Kind::Vector || graph.ownerOf(element)));
        if (table.winner[element.index] == index && counts)
            missing.add(kind, index);
    });
    return missing;
}

bool Vault::hasShrunk(const RecordFile& file) const
{
    const auto group = m_groups.find(groupOf(file));
    return group != m_groups.end() && group->second.sources.contains(file.path) &&
           group->second.sources.at(file.path).mark.first > file.status.size && !file.isCloudOnly;
}

std::map<QString, VersionSet> Vault::missing(const Snapshot& graph) const
{
    std::map<QString, VersionSet> byFile;
    for (const auto& [name, group] : m_groups) {
        VersionSet versions = group.isObscured ? VersionSet() : missingOf(group, graph);
        if (versions.isEmpty())
            continue;
        const auto gone =
            std::find_if(group.sources.rbegin(), group.sources.rend(), [&files = group.files](const auto& source) {
                const auto file = files.find(source.first);
                return file == files.end() || file->second.first.first < source.second.mark.first;
            });
        byFile[gone == group.sources.rend() ? parentOf(toQString(name)) : gone->first].add(versions);
    }
    return byFile;
}

VersionSet Vault::toPutBack(const Snapshot& graph) const
{
    VersionSet versions;
    for (const auto& entry : missing(graph))
        versions.add(entry.second);
    for (const auto& [name, group] : m_groups) {
        (group.isObscured ? VersionSet() : joined(group.seen, group.kept).without(m_present))
            .forEach([&](Kind kind, Index version) {
                if (graph.record(kind, version).origin.transaction != 0)
                    versions.add(kind, version);
            });
    }
    versions.tidy();
    return versions;
}

Status Vault::keep(size_t mostVersions)
{
    if (std::none_of(m_groups.begin(), m_groups.end(), [](const auto& entry) { return entry.second.needsKeeping; }))
        return {};
    SKEIN_LET(lock, m_files.lock(m_log.path() + ".lock", true));
    Q_UNUSED(lock);
    if (Status read = catchUp(); !read && read.error().code != ErrorCode::BadInput)
        return read;
    const SnapshotPtr graph = m_graph.publish();
    m_sourcesToAdd.clear();
    std::vector<Group*> done;
    for (auto& [name, group] : m_groups) {
        if (const size_t count = group.seen.without(group.kept).size(); group.needsKeeping && count <= mostVersions) {
            mostVersions -= count;
            SKEIN_TRY(keepGroup(name, group, *graph));
            done.push_back(&group);
        }
    }
    if (!m_sourcesToAdd.empty()) {
        SKEIN_LET(frame, m_log.append(Sources, m_sourcesToAdd));
        SKEIN_TRY(apply(frame));
    }
    for (Group* group : done) {
        group->needsKeeping = false;
        for (auto& source : group->sources)
            source.second.isAccountedFor = true;
    }
    return {};
}

Status Vault::keepGroup(const std::string& name, Group& group, const Snapshot& graph)
{
    SKEIN_TRY(keepVersions(name, group.seen.without(group.kept), false, graph));
    group.kept = joined(std::move(group.kept), group.seen);
    const auto noteSource = [&](const QString& path, std::optional<FileMark> mark) {
        packing::putBytes(m_sourcesToAdd, name);
        packing::putBytes(m_sourcesToAdd, path.toStdString());
        packing::putNumber(m_sourcesToAdd, uint64_t(mark ? mark->first : -1));
        if (mark)
            packing::putNumber(m_sourcesToAdd, uint64_t(mark->second));
    };
    // While something is awaited the old sources stay, and every open reads all of the group.
    const bool hasEmptiedFile = std::any_of(group.files.begin(), group.files.end(),
                                            [](const auto& file) { return file.second.first.first == 0; });
    const bool isSettled = !group.isObscured && !hasEmptiedFile && missingOf(group, graph).isEmpty();
    if (isSettled) {
        const VersionSet dropped = group.kept.without(group.present).without(group.orphans);
        SKEIN_TRY(keepVersions(name, dropped, true, graph));
        group.orphans = joined(std::move(group.orphans), dropped);
        for (const auto& source : group.sources) {
            if (!group.files.contains(source.first))
                noteSource(source.first, std::nullopt);
        }
    }
    for (const auto& [path, file] : group.files) {
        if (const auto source = group.sources.find(path);
            source == group.sources.end() || (isSettled && source->second.mark != file.first))
            noteSource(path, file.first);
    }
    return {};
}

Status Vault::keepVersions(const std::string& name, const VersionSet& versions, bool areOrphans, const Snapshot& graph)
{
    return encodeVersions(graph, versions, [&](const std::vector<EncodedPart>& parts) -> Status {
        std::string body;
        std::string label = keptLabel(name, areOrphans, parts, body);
        SKEIN_LET(frame, m_log.append(KeptParts, std::move(label), body));
        SKEIN_TRY(apply(frame));
        for (KeptPart& kept : std::span(m_groups[name].parts).last(parts.size()))
            kept.isMerged = true;
        return {};
    });
}

Status Vault::rewrite(const RecordRewrite& change)
{
    SKEIN_LET(lock, m_files.lock(m_log.path() + ".lock", true));
    Q_UNUSED(lock);
    return m_log.rewrite([&](FrameLog::Frame& frame, std::string& body) -> Status {
        if (frame.type != KeptParts)
            return {};
        LabelReader label(frame.label);
        const std::string group(label.bytes());
        const bool areOrphans = label.number() != 0;
        std::vector<EncodedPart> parts;
        for (const JournalPart& part : partsDescribedBy(label, 0)) {
            parts.push_back({part.place, body.substr(size_t(part.offset), part.size), part.lineBytes});
            SKEIN_TRY(rewritePart(parts.back(), change));
        }
        frame.label = keptLabel(group, areOrphans, parts, body);
        return {};
    });
}

} // namespace skein
