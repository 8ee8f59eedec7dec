#include "model/story/writing/draft_file.h"

#include "model/editing/text_diff.h"
#include "storage/exchange/story/passage.h"
#include "storage/wording.h"

#include <QDataStream>
#include <QIODevice>

namespace skein {

namespace {

constexpr qint32 draftVersion = 1;

std::optional<Typing> typingIn(const std::string& bytes)
{
    const QByteArray stored = QByteArray::fromStdString(bytes);
    QDataStream in(stored);
    qint32 version = 0;
    QByteArray id;
    Typing typing;
    if (in >> version;
        version != draftVersion || (in >> id >> typing.base >> typing.sent >> typing.text).status() != QDataStream::Ok)
        return std::nullopt;
    typing.passage = Uuid::forId(id.toStdString());
    return typing;
}

QStringList draftPathsIn(const QString& appData)
{
    QStringList paths;
    const auto entries = FileSystem::real().list(appData);
    for (const sync::DirectoryEntry& entry : entries ? *entries : std::vector<sync::DirectoryEntry>()) {
        if (entry.name.endsWith(u".draft"))
            paths << appData + u'/' + entry.name;
    }
    return paths;
}

} // namespace

Result<ChangeSet> Typing::onto(const Snapshot& graph) const
{
    const ElementRef node = graph.find(Kind::Node, passage);
    if (graph.winner(node) == noIndex || graph.lastContent(node) == noIndex)
        return Error{ErrorCode::BadInput,
                     QObject::tr("The passage is no longer in this store. What you typed is kept on this device.")};
    const Change change = graph.changeOf(Kind::Node, graph.lastContent(node));
    const QString present = toQString(passageText(change.content));
    const QString merged = present == sent ? text : mergeKeepingBoth(base, text, present);
    ChangeSet changes;
    if (merged != present)
        changes.add(change, Content(change.content).set(keys::text(), Value::text(merged.toStdString())));
    return changes;
}

DraftFile::DraftFile(const QString& appData) : m_path(appData + u'/' + toQString(toHex(randomNumber())) + ".draft") {}

Status DraftFile::write(const Typing& typing)
{
    if (!m_lock) {
        SKEIN_LET(lock, FileSystem::real().lock(m_path + ".lock", true));
        m_lock = std::move(lock);
    }
    QByteArray bytes;
    QDataStream(&bytes, QIODevice::WriteOnly) << draftVersion << QByteArray::fromStdString(typing.passage.toString())
                                              << typing.base << typing.sent << typing.text;
    return FileSystem::real().writeWhole(m_path, {bytes.data(), size_t(bytes.size())}, true);
}

Status DraftFile::remove()
{
    FileSystem& files = FileSystem::real();
    if (!m_lock)
        return {};
    if (files.exists(m_path)) {
        SKEIN_TRY(files.remove(m_path));
    }
    SKEIN_TRY(files.syncDirectory(parentOf(m_path)));
    m_lock.reset();
    std::ignore = files.remove(m_path + ".lock");
    return {};
}

std::vector<std::pair<std::shared_ptr<DraftFile>, Typing>> DraftFile::abandonedIn(const QString& appData,
                                                                                  QStringList& damaged)
{
    FileSystem& files = FileSystem::real();
    std::vector<std::pair<std::shared_ptr<DraftFile>, Typing>> drafts;
    for (const QString& path : draftPathsIn(appData)) {
        auto file = std::make_shared<DraftFile>(appData);
        file->m_path = path;
        auto lock = files.lock(file->m_path + ".lock", false);
        const auto bytes = lock && *lock ? files.readAll(file->m_path, SIZE_MAX) : Error();
        if (!bytes)
            continue;
        file->m_lock = std::move(*lock);
        if (const auto typing = typingIn(*bytes))
            drafts.emplace_back(file, *typing);
        else if (files.rename(file->m_path, file->m_path + ".damaged", true))
            damaged << file->m_path + ".damaged";
    }
    return drafts;
}

size_t DraftFile::countIn(const QString& appData)
{
    return size_t(draftPathsIn(appData).size());
}

} // namespace skein
